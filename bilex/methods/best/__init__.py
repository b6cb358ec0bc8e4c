"""`best`: candidates pooled from every signal, and ordered by a small learned ranker."""

"""Build a bilingual dictionary for a language pair that has none."""

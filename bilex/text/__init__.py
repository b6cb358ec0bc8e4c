"""Languages, analysers, vocabularies, and corpora as integer arrays."""

"""Build a bilingual dictionary for a language pair that has none."""

__version__ = "0.1.0"

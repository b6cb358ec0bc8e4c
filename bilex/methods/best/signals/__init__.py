"""Each signal is a file with its `measures` and the `REASON` that a lexicographer is shown."""

from importlib import import_module

NAMES = (
    "pivot",
    "direct",
    "phrases",
    "company",
    "contexts",
    "characters",
    "loanwords",
    "word_class",
    "standing",
    "corrections",
    "encoder",
)
SIGNALS = {name: import_module(f"{__name__}.{name}") for name in NAMES}

"""All that the signals may look at."""

from typing import NamedTuple

from scipy.sparse import csr_array

from bilex.methods.best.spaces import Mapped, Neighbours
from bilex.methods.best.units import Lexicon, Links
from bilex.methods.known import Known

FAINTEST = 0.001


class Clues(NamedTuple):
    source: Lexicon
    target: Lexicon
    up: Links
    """From source to pivot."""
    down: Links
    """From pivot to target."""
    direct: Links
    soundalikes: csr_array
    """Source units by target units."""
    pivot_soundalikes: csr_array
    """Source units by pivot units."""
    mapped: Mapped
    by_encoder: Neighbours | None
    known: Known
    seed: csr_array
    """People's pairs, and the probable pairs of the epoch before, each with its probability."""
    foreseen: csr_array
    """The probability that the epoch before gave each decided pair, and at least `FAINTEST`."""

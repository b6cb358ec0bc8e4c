"""What people said, as the methods take it."""

from typing import NamedTuple

from scipy.sparse import csr_array


class Known(NamedTuple):
    """People's pairs, each as source words by target words."""

    given: csr_array
    """Imported as seed, or accepted."""
    accepted: csr_array
    rejected: csr_array
    hinted: csr_array
    """The content words of given translations that are longer than a word."""

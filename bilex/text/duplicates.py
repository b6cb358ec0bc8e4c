"""Remembers which rows have been seen, in eight bytes each."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np


class Seen:
    """Keeps hashes in a few sorted runs, which merge as they grow."""

    def __init__(self) -> None:
        self._runs: list[np.ndarray] = []

    def add(self, rows: Iterable[Hashable]) -> list[int]:
        """Remember the rows, and return the places of those that are new, in order."""
        hashes, places = self._new(rows)
        if len(hashes):
            while self._runs and len(self._runs[-1]) <= 4 * len(hashes):
                hashes = np.concatenate((self._runs.pop(), hashes))
                hashes.sort(kind="stable")
            self._runs.append(hashes)
        return np.sort(places).tolist()

    def new_among(self, rows: Sequence[Hashable]) -> Sequence[int]:
        """Of rows that all differ, return the places of the new ones, without remembering them."""
        return np.sort(self._new(rows)[1]).tolist() if self._runs else range(len(rows))

    def _new(self, rows: Iterable[Hashable]) -> tuple[np.ndarray, np.ndarray]:
        hashes, places = np.unique(np.fromiter(map(hash, rows), np.int64), return_index=True)
        for run in self._runs:
            new = run.take(np.searchsorted(run, hashes), mode="clip") != hashes
            hashes, places = hashes[new], places[new]
        return hashes, places

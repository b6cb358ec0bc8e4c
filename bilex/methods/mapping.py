"""Two languages' word vectors in one space.

A linear map (Artetxe, Labaka and Agirre 2018) places the words by their contexts. Vectors for
character n-grams are then learned on top of it, so that each seed word picks out its translation
among others (the InfoNCE loss of van den Oord, Li and Vinyals 2018).
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import has_cells, normalise, row_numbers, with_values
from bilex.methods.ranking import Parts, nearest, parts
from bilex.methods.threads import in_parallel, kernel, spans
from bilex.methods.vectors import add_products, projected, times

DIMENSIONS = 224
RIDGE = 0.05
SHARPNESS = 12
BATCH = 512
DECOYS = 512
RATE = 0.12
PASSES = 4
MOST_DRAWS = 130_000
HUB_SAMPLE = 3000


def teaching(seed: csr_array) -> csr_array:
    """Return the pairs that are likely enough to learn from."""
    return with_values(seed, seed.data * (seed.data >= 0.1))


def map_together(
    sources: np.ndarray, targets: np.ndarray, seed: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """Whiten, rotate, reweight and de-whiten, and keep the axes on which the languages agree."""
    weighted = (sources, seed.sum(axis=1)), (targets, seed.sum(axis=0))
    roots, inverses = zip(*in_parallel(lambda end: _whitening(*end), weighted), strict=True)
    rows, columns = np.flatnonzero(has_cells(seed)), np.unique(seed.indices)
    joint = sources[rows].astype(np.float32).T @ times(seed[rows][:, columns], targets[columns])
    u, agreement, vt = np.linalg.svd(inverses[0] @ joint @ inverses[1], full_matrices=False)
    maps = [
        (inverse @ turn * np.sqrt(agreement) @ (turn.T @ root @ turn))[:, :DIMENSIONS]
        for inverse, root, turn in zip(inverses, roots, (u, vt.T), strict=True)
    ]
    return projected(sources, maps[0]), projected(targets, maps[1])


def _whitening(vectors: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the square root of the weighted vectors' covariance, and its inverse."""
    known = vectors[weights > 0] * np.sqrt(weights[weights > 0], dtype=np.float32)[:, None]
    spread, axes = np.linalg.eigh((known.T @ known).astype(float))
    spread = np.sqrt(np.maximum(spread, 0) + RIDGE * spread.mean() + 1e-6)
    return axes * spread @ axes.T, axes / spread @ axes.T


def hubness(targets: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """Return each target's mean similarity to its nearest sources, as in CSLS, from a sample."""
    sample = np.ascontiguousarray(sources[:: len(sources) // HUB_SAMPLE + 1])
    return nearest(targets, sample, 3).scores.mean(axis=1)


class Tower:
    """A word's vector is its place by context, plus those of its n-grams."""

    def __init__(self, places: np.ndarray, grams: csr_array, taught: np.ndarray) -> None:
        holders = np.bincount(grams[np.unique(taught)].indices, minlength=grams.shape[1])
        self.grams = grams[:, np.flatnonzero(holders > 1)]
        self.places, self.cells = places, parts(self.grams)
        self.parts = np.zeros((self.grams.shape[1], places.shape[1]), np.float32)
        self.travelled = np.full(self.grams.shape[1], 1e-4, np.float32)

    def forward(self, words: np.ndarray) -> np.ndarray:
        vectors = self.places[words]
        add_products(self.cells, self.parts, words, vectors)
        self.words = words
        self.lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 0.1)[:, None]
        self.outputs = vectors / self.lengths
        return self.outputs

    def backward(self, gradient: np.ndarray) -> None:
        gradient -= self.outputs * np.einsum("ij,ij->i", gradient, self.outputs)[:, None]
        _adagrad(self.cells, self.words, gradient / self.lengths, self.parts, self.travelled, RATE)

    def vectors(self) -> np.ndarray:
        vectors = times(self.grams, self.parts)
        vectors += self.places
        return normalise(vectors)


def learn_from_spelling(
    places: tuple[np.ndarray, np.ndarray],
    grams: tuple[csr_array, csr_array],
    seed: csr_array,
    decoys: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return both languages' vectors, improved by what their n-grams say about the seed pairs."""
    rows, columns = row_numbers(seed).astype(np.int64), seed.indices.astype(np.int64)
    source, target = map(Tower, places, grams, (rows, columns))
    random = np.random.default_rng(0)
    # Pairs are drawn by their weight, so that no time goes on the many doubtful ones.
    marks = np.linspace(0, seed.data.sum(dtype=float), min(PASSES * len(rows), MOST_DRAWS), False)
    drawn = random.permutation(np.searchsorted(np.cumsum(seed.data, dtype=float), marks, "right"))
    for batch in (drawn[span] for span in spans(len(drawn), BATCH)):
        x = source.forward(rows[batch])
        z = target.forward(np.append(columns[batch], random.choice(decoys, DECOYS)))
        halves = in_parallel(partial(_gradients, x, z), spans(len(batch), BATCH // 2))
        of_x, of_z = zip(*halves, strict=True)
        source.backward(np.vstack(of_x))
        target.backward(sum(of_z[1:], of_z[0]))
    x, z = in_parallel(Tower.vectors, (source, target))
    return x, z


def _gradients(x: np.ndarray, z: np.ndarray, rows: slice) -> tuple[np.ndarray, np.ndarray]:
    """Row i of z is the translation of row i of x, and all its other rows are wrong."""
    x = x[rows]
    errors = np.exp((SHARPNESS * x) @ z.T)
    errors *= (SHARPNESS / errors.sum(axis=1))[:, None]
    errors[np.arange(len(x)), np.arange(rows.start, rows.stop)] -= SHARPNESS
    return errors @ z, errors.T @ x


@kernel
def _adagrad(
    cells: Parts,
    words: np.ndarray,
    gradient: np.ndarray,
    vectors: np.ndarray,
    travelled: np.ndarray,
    rate: float,
) -> None:
    ends, grams, values = cells
    for place in range(np.uint64(len(words))):
        square = np.float32(0)
        for k in range(np.uint64(gradient.shape[1])):
            square += gradient[place, k] ** 2
        for cell in range(ends[words[place]], ends[words[place] + 1]):
            gram = grams[cell]
            travelled[gram] += square * values[cell] ** 2
            step = np.float32(rate * values[cell] / np.sqrt(travelled[gram] + 1))
            for k in range(np.uint64(gradient.shape[1])):
                vectors[gram, k] -= step * gradient[place, k]

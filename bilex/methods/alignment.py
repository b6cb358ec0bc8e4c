"""Word alignment: IBM model 1, then an HMM, with both directions trained to agree.

Brown et al. (1993); Vogel, Ney and Tillmann (1996); Liang, Taskar and Klein (2006).
Model 1 leaves each token a short list of possible partners, and the HMM looks at no others.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import hmm, model1
from bilex.methods.cooccurrence import sentence_cooccurrence
from bilex.methods.matrices import with_values
from bilex.methods.ranking import parts
from bilex.methods.threads import cores, even_spans, in_parallel
from bilex.progress import Progress, silent
from bilex.text.encoding import Text

SHORTLIST = 4
UNLINKED = 1.5
UNSEEN = 1000
"""Unlinked words that the text happens to lack. Without them a tiny text would get no links."""
SMOOTHING = 5.0
PRUNE = 0.002


class Alignment(NamedTuple):
    links: csr_array
    """Expected link counts, left words by right words."""
    partners: tuple[np.ndarray, np.ndarray]
    """For each token of each side, the position of its partner in the other sentence, or -1."""


def align(
    left: Text, right: Text, shape: tuple[int, int], progress: Progress = silent
) -> Alignment:
    """Run two rounds of model 1 and one of the HMM. More rounds give worse dictionaries."""
    progress("Aligning words", 0)
    texts = [Text(np.array(t.tokens, "i4"), np.array(t.starts, "i8")) for t in (left, right)]
    frequency = [np.bincount(t.tokens, minlength=n) for t, n in zip(texts, shape, strict=True)]
    links = _first_estimate(left, right, frequency)
    partners = np.full(len(left.tokens), -1, np.int16), np.full(len(right.tokens), -1, np.int16)
    shortlists = model1.Shortlists.blank(len(left.tokens), SHORTLIST)
    blocks = even_spans(left.lengths * right.lengths, cores())

    def reestimate(count_links: Callable[..., None], *model: object) -> None:
        sides = list(map(_side, texts, frequency, (links.sum(axis=1), links.sum(axis=0))))

        def count(block: slice) -> np.ndarray:
            counts = np.zeros(links.nnz, np.int64)
            count_links(*sides, shortlists, *model, block.start, block.stop, counts)
            return counts

        links.data = (np.sum(in_parallel(count, blocks), axis=0) / model1.UNIT).astype(np.float32)

    progress("Aligning words", 0.3)
    reestimate(model1.count_links, parts(links))
    model1.choose_partners(*texts, shortlists, partners)
    progress("Aligning words", 0.7)
    jumps = [hmm.count_jumps(partners[1 - side], texts[1 - side].starts) for side in (0, 1)]
    reestimate(hmm.count_links, links.data, hmm.jump_weights(np.array(jumps)), partners)
    return Alignment(with_values(links, links.data * (links.data >= PRUNE)), partners)


def _first_estimate(left: Text, right: Text, frequency: list[np.ndarray]) -> csr_array:
    """Model 1's first round, less the pairs that meet no more often than chance."""
    share = 1 / np.maximum(np.maximum(left.lengths, right.lengths), 1)
    pairs = max(len(left.tokens) * len(right.tokens), 1)
    chance = (share * left.lengths * right.lengths).sum() / pairs

    def worth_keeping(counts: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        one, other = frequency[0][rows], frequency[1][columns]
        likely = counts > PRUNE * np.minimum(one, other)
        return np.where(likely & (counts >= chance * one * other), counts, 0)

    shape = len(frequency[0]), len(frequency[1])
    return sentence_cooccurrence(left, right, shape, share, worth_keeping)


def _side(text: Text, frequency: np.ndarray, linked: np.ndarray) -> model1.Side:
    alone = np.maximum(frequency - linked, 0) + 0.1 * frequency + 1e-3
    scale, unlinked = 1 / (linked + SMOOTHING), UNLINKED * alone / (alone.sum() + UNSEEN)
    return model1.Side(*text, scale.astype(np.float32), unlinked.astype(np.float32))

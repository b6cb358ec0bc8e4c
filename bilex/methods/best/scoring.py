"""From clues to ranked candidates, a block of headwords at a time."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Pool
from bilex.methods.best.ranker import Ranker
from bilex.methods.best.signals import SIGNALS
from bilex.methods.matrices import without
from bilex.methods.ranking import DEPTH, Ranking, top_cells
from bilex.methods.threads import in_parallel, spans
from bilex.progress import Progress, silent

Result = TypeVar("Result")
BLOCK = 700
BLOCKS_BETWEEN_REPORTS = 24
EXPLAINED = 9


class Verdicts(NamedTuple):
    ranking: Ranking
    reasons: np.ndarray
    """What each signal adds to the first candidates' log odds: headwords by ranks by signals."""


class Evidence:
    """Every signal's measures for one epoch."""

    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        found = in_parallel(lambda signal: signal.measures(clues), SIGNALS.values())
        self.measures = {
            f"{signal}: {name}": measure
            for signal, measures in zip(SIGNALS, found, strict=True)
            for name, measure in measures.items()
        }
        self.names = [
            name + suffix
            for name, measure in self.measures.items()
            for suffix in ("", ", gap")[: 1 + measure.compared]
        ]

    def features(self, pool: Pool) -> np.ndarray:
        """Return features by pairs."""
        features, filled = np.empty((len(self.names), len(pool.rows)), np.float32), 0
        for measure in self.measures.values():
            values = features[filled]
            values[:] = measure.values(pool)
            if measure.compared:
                best = np.maximum.reduceat(values, pool.ends[:-1])
                np.subtract(values, pool.spread(best), out=features[filled + 1])
            filled += 1 + measure.compared
        return features

    def over_pools(
        self, headwords: np.ndarray, work: Callable[[Pool], Result], progress: Progress = silent
    ) -> list[Result]:
        def in_block(block: slice) -> Result:
            rows = headwords[block]
            proposed = np.hstack([m.propose(rows) for m in self.measures.values() if m.propose])
            cells = Ranking(proposed, np.ones(1)).as_matrix(len(self.clues.target))
            return work(Pool.of(rows, without(cells, self.clues.known.rejected[rows])))

        results, blocks = [], spans(len(headwords), BLOCK)
        for stretch in spans(len(blocks), BLOCKS_BETWEEN_REPORTS):
            progress("Weighing the evidence", stretch.start / len(blocks))
            results += in_parallel(in_block, blocks[stretch])
        return results

    def rank(
        self,
        headwords: np.ndarray,
        ranker: Ranker,
        explain: bool = False,
        progress: Progress = silent,
    ) -> Verdicts:
        """Rank the candidates of distinct headwords by the probability that they are right."""
        ranker, depth = ranker.taking(self.names), EXPLAINED * explain
        ranking = Ranking.blank(len(headwords), DEPTH)
        reasons = np.zeros((len(headwords), depth, len(SIGNALS)), np.float16)
        place_of = np.zeros(headwords.max(initial=0) + 1, np.int64)
        place_of[headwords] = np.arange(len(headwords))
        by_signal = np.equal.outer([name.partition(":")[0] for name in self.names], list(SIGNALS))

        def work(pool: Pool) -> None:
            features, places = self.features(pool), place_of[pool.headwords]
            chances = np.maximum(expit(ranker.log_odds(features.T)), 1e-9)
            cells = csr_array(
                (chances, np.arange(len(chances)), pool.ends), (len(places), len(chances))
            )
            best = top_cells(cells)
            ranking.columns[places], ranking.scores[places] = best.among(pool.columns)
            if explain and len(places):
                rows, ranks = np.nonzero(best.columns[:, :depth] >= 0)
                chosen = features.T[best.columns[rows, ranks]]
                usual = (
                    np.add.reduceat(features, pool.ends[:-1], axis=1)
                    / np.diff(pool.ends).astype("f4")
                ).T[rows]
                chosen, usual = map(ranker.within_bounds, (chosen, usual))
                shares = ranker.slopes((chosen + usual) / 2) * (chosen - usual)
                reasons[places[rows], ranks] = shares @ by_signal.astype(np.float32)

        self.over_pools(headwords, work, progress)
        return Verdicts(ranking, reasons)

    def examples(self, headwords: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the rows, columns and features of all the headwords' candidates."""
        found = self.over_pools(headwords, lambda p: (p.rows, p.columns, self.features(p).T))
        rows, columns, features = map(np.concatenate, zip(*found, strict=True))
        return rows, columns, features

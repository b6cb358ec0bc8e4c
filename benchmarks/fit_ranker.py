"""Fit the default weights of `best` on the seed dictionaries' headwords. No gold is read.

python benchmarks/fit_ranker.py WORK [--targets es fr] [--out FILE]

WORK keeps the projects and their lessons, so only the first run is slow; delete WORK/lessons after
changing a signal.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import expit
from situations import BIBLE_COLUMNS, feature_names, gather, read_lessons

from bilex.methods.best.learning import Lessons
from bilex.methods.best.ranker import WEIGHTS, Ranker
from bilex.methods.threads import in_parallel, single_threaded_blas

PHRASE_WEIGHT = 3
"""Dictionaries list few of the phrases that are right, so a listed one stands for several."""
FREQUENT = 150
"""More frequent headwords count twice, since every dictionary needs them."""
PASSES, RATE, DECAY = 10, 0.005, 0.3
TEACHERS = 6
UNDERSTATED = ("direct", "loanwords")
"""Korean has few cognates here and little direct text, so other pairs give far greater values."""


def emphasis(names: list[str], found: Lessons, phrase_weight: float = PHRASE_WEIGHT) -> np.ndarray:
    is_phrase = found.features[:, names.index("phrases: content words")] > 0
    is_frequent = found.features[:, names.index("standing: headword count")] > np.log(FREQUENT)
    favour = np.where(is_phrase & (found.right > 0), phrase_weight, 1)
    return (found.weights * (1 + is_frequent) * favour).astype(np.float32)


def network(names: list[str], found: Lessons, seed: int = 0, decay: float = DECAY) -> Ranker:
    start = Ranker.untrained(names, found.features[::20], seed)
    return start.trained(found.features, found.right, found.weights, PASSES, RATE, decay, False)


def fit(names: list[str], found: Lessons) -> Ranker:
    """A network varies much with its random start, so the last learns from the mean of several."""
    favoured = found._replace(weights=emphasis(names, found))
    with single_threaded_blas():
        odds = in_parallel(
            lambda seed: network(names, favoured, seed).log_odds(found.features), range(TEACHERS)
        )
    taught = found._replace(right=expit(odds).mean(axis=0), weights=emphasis(names, found, 1))
    understated = [name.partition(":")[0] in UNDERSTATED for name in names]
    return network(names, taught, TEACHERS, DECAY / 10).bounded(found.features[::3], understated)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--targets", nargs="+", choices=BIBLE_COLUMNS, default=["es", "fr"])
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    gathered = [gather(options.work, target) for target in options.targets]
    paths = [path for found in gathered for epochs in found.values() for path in epochs.values()]
    names = feature_names(paths)
    ranker = fit(names, read_lessons(paths, names))
    options.out.write_text(ranker.as_json(), encoding="utf-8")


if __name__ == "__main__":
    main()

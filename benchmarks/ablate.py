"""Print what each signal of `best` adds: the MRR that is lost without it and its candidates.

python benchmarks/ablate.py WORK

WORK is as for fit_ranker.py. A network is fitted on two thirds of the seed dictionaries' headwords,
trained further without each signal, and scored on the other third. Networks fitted from scratch
would differ more by chance than by most signals. Where it can, this takes epoch 0, since a later
epoch's seed carries every signal's evidence.
"""

import argparse
from pathlib import Path

import numpy as np
from fit_ranker import DECAY, RATE, emphasis, network
from situations import feature_names, gather, read_lessons

from bilex.methods.best.learning import Lessons
from bilex.methods.best.ranker import Ranker
from bilex.methods.best.signals import SIGNALS
from bilex.methods.threads import in_parallel, single_threaded_blas

SHOWN = (
    *("pivot", "comparable", "full", "direct", "small", "small with a seed", "full with a seed"),
    *("full with decisions", "full with an encoder"),
)


def part(paths: list[Path], names: list[str], signal: str, tested: bool) -> Lessons:
    found = read_lessons(paths, names)
    found = found._replace(weights=emphasis(names, found))
    found.features[:, [name.startswith(f"{signal}:") for name in names]] = 0
    is_lost = np.concatenate([np.load(path)["proposers"] for path in paths]) == signal.encode()
    kept = ~is_lost & ((found.headwords % 3 == 0) == tested)
    return Lessons(*(array[kept] for array in found))


def mrr(ranker: Ranker, path: Path, signal: str) -> float:
    found = part([path], ranker.names, signal, True)
    order = np.lexsort((-ranker.log_odds(found.features), found.headwords))
    headwords = found.headwords[order]
    ranks = np.arange(len(order)) - np.searchsorted(headwords, headwords) + 1
    hits = np.flatnonzero(found.right[order])
    firsts = hits[np.unique(headwords[hits], return_index=True)[1]]
    everyone = np.unique(np.load(path)["headwords"])
    return (1 / ranks[firsts]).sum() / np.count_nonzero(everyone % 3 == 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    columns: dict[str, list[Path]] = {name: [] for name in SHOWN}
    for target in ("es", "fr"):
        for situation, epochs in gather(work, target).items():
            columns.get(situation.name, []).append(epochs[min(epochs)])
    taught = [path for paths in columns.values() for path in paths]
    names = feature_names(taught)
    start = network(names, part(taught, names, "nothing", False))

    def scores_without(signal: str) -> np.ndarray:
        ranker = start.trained(*part(taught, names, signal, False)[2:], 4, RATE / 2, DECAY, False)
        return np.array([np.mean([mrr(ranker, p, signal) for p in ps]) for ps in columns.values()])

    with single_threaded_blas():
        whole, *others = in_parallel(scores_without, ["nothing", *SIGNALS])
    print("| Without | " + " | ".join(columns) + " |\n|---" + "|--:" * len(columns) + "|")
    print("| (MRR with all) | " + " | ".join(f"{score:.3f}" for score in whole) + " |")
    for signal, scores in zip(SIGNALS, others, strict=True):
        print(f"| `{signal}` | " + " | ".join(f"{loss:.3f}" for loss in whole - scores) + " |")


if __name__ == "__main__":
    main()

"""Fit the default weights of `best` on the seed dictionaries' headwords. No gold is read.

python benchmarks/fit_ranker.py WORK [--targets es fr] [--encoder MODEL] [--out FILE] [--ablate]

WORK keeps the projects and their lessons, so only the first run is slow; delete WORK/lessons after
changing a signal. `--ablate` writes no weights, and prints what each signal adds instead.
"""

import argparse
import lzma
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from tasks import BENCH, Corpus, Task, comparable, parallel, read_pairs

from bilex import Project
from bilex.methods.best.learning import Lessons, lessons
from bilex.methods.best.ranker import WEIGHTS, Ranker, default_ranker
from bilex.methods.best.scoring import Evidence
from bilex.methods.best.signals import SIGNALS
from bilex.methods.known import Known
from bilex.methods.matrices import empty, has_cells, scale_rows, without
from bilex.methods.ranking import Ranking, strongest
from bilex.methods.threads import in_parallel, single_threaded_blas
from bilex.progress import silent
from bilex.project.evidence.inquiry import Inquiry, as_guess
from bilex.project.evidence.people import People, pair_matrix
from bilex.project.evidence.words import Words

BIBLE = BENCH / "parallel" / "bible-ko-en-es-fr.tsv.xz"
BIBLE_COLUMNS = {"es": [1, 3], "fr": [1, 4]}
SAMPLE_STEPS = {"small": 12, "tiny": 80}
PHRASE_WEIGHT = 3
"""Dictionaries list few of the phrases that are right, so a listed one stands for several."""
FREQUENT = 150
"""More frequent headwords count twice, since every dictionary needs them."""


class Situation(NamedTuple):
    """One kind of project that users have."""

    name: str
    corpora: tuple[str, ...]
    given: float = 0
    """The share of the seed's headwords that the project is given. The rest are learned from."""
    reviewed: bool = False
    """Those come as verdicts on the candidates of epoch 0, and not as a seed."""
    encoder: bool = False
    headwords: int = 3000


FULL = ("parallel", "comparable")
SITUATIONS = (
    Situation("pivot", ("parallel",), headwords=12000),
    Situation("comparable", ("comparable",), given=0.75, headwords=6000),
    Situation("full", FULL, headwords=16000),
    Situation("full with a seed", FULL, given=0.75),
    Situation("pivot with decisions", ("parallel",), given=0.2, reviewed=True),
    Situation("full with decisions", FULL, given=0.15, reviewed=True, headwords=9000),
    Situation("pivot and direct", ("parallel", "direct")),
    Situation("direct", ("direct",)),
    Situation("small", ("small parallel", "small comparable")),
    Situation("small with a seed", ("small comparable",), given=0.25, headwords=1500),
    Situation("tiny", ("tiny parallel", "tiny comparable")),
    Situation("pivot with an encoder", ("parallel",), encoder=True),
    Situation("comparable with an encoder", ("comparable",), 0.75, encoder=True, headwords=6000),
    Situation("full with an encoder", FULL, encoder=True, headwords=6000),
)


def sample(corpus: Corpus, step: int, path: Path) -> Path:
    """Take every so many lines, each marked, or the project would know them as repeats."""
    with lzma.open(corpus.path, "rt", encoding="utf-8", newline="\n") as lines:
        chosen = [f"{line.strip()} {step}\n" for line in islice(lines, 0, None, step)]
    path.write_text("".join(chosen), encoding="utf-8")
    return path


def open_project(work: Path, target: str) -> Project:
    """One project holds every corpus, and each situation sees some of them."""
    path = work / f"ko-{target}"
    project = Project(path) if path.exists() else Project.init(path, "ko", target)
    held = {(corpus.name, corpus.languages) for corpus in project.corpora()}
    for kind, make in (("parallel", parallel), ("comparable", comparable)):
        for corpus in map(make, ("ko", target)):
            for size, step in {"": 0, **SAMPLE_STEPS}.items():
                if (name := f"{size} {kind}".strip(), corpus.languages) not in held:
                    file = sample(corpus, step, work / corpus.path.stem) if step else corpus.path
                    project.add(file, corpus.languages, name=name)
    if ("direct", ("ko", target)) not in held:
        project.add(BIBLE, ("ko", target), name="direct", columns=BIBLE_COLUMNS[target])
    return project


def reviewed(ranking: Ranking, answers: Known) -> Known:
    """Judge five candidates a card. If none is right, a translation is typed."""
    right = answers.given
    shown = scale_rows(ranking.first(5).as_matrix(right.shape[1]).sign(), has_cells(right))
    accepted = shown.multiply(right).tocsr()
    typed = scale_rows(strongest(right, 1), ~has_cells(accepted))
    return Known(accepted + typed, without(shown, right), empty(*right.shape))


def collect(
    project: Project, situation: Situation, encoder: str
) -> Iterator[tuple[list[str], Lessons]]:
    """Yield the names of the features and the lessons, for epochs 0 and 1."""
    ends = project.folder.source, project.folder.target
    pairs = read_pairs(Task("comparable", *ends).seed)
    is_given = {word: zlib.crc32(word.encode()) < situation.given * 2**32 for word, _ in pairs}
    people = People([pair for pair in pairs if is_given[pair[0]]], [], [], [])
    corpora = [corpus for corpus in project.corpora() if corpus.name in situation.corpora]
    inquiry = Inquiry(
        Words(project.folder, {}, silent, corpora),
        *ends,
        [] if situation.reviewed else [word for word, _ in people.seed],
        encoder if situation.encoder else None,
    )
    units = inquiry.sources, inquiry.targets
    known = (People([], [], [], []) if situation.reviewed else people).known(*units)
    guess = inquiry.first_guess()
    answers = pair_matrix([pair for pair in pairs if not is_given[pair[0]]], *units)
    order = np.random.default_rng(0).permutation(np.flatnonzero(has_cells(answers)))
    answers = scale_rows(answers, np.isin(np.arange(len(units[0])), order[: situation.headwords]))
    for epoch in (0, 1):
        seed = inquiry.seed(guess, known)
        evidence = Evidence(inquiry.clues(seed, known, inquiry.map(seed)))
        found = lessons(evidence, answers, default_ranker())
        yield evidence.names, found._replace(features=found.features.astype(np.float16))
        if not epoch:
            ranking = evidence.rank(np.arange(len(inquiry.headwords)), default_ranker()).ranking
            guess = as_guess(ranking, *map(len, units))
            if situation.reviewed:
                known = reviewed(ranking, people.known(*units))
        del evidence


def gather(work: Path, targets: list[str], encoder: str) -> tuple[list[str], dict[str, Lessons]]:
    """Return all features' names, and each epoch of each situation with those as its columns."""
    stored = {}
    (work / "lessons").mkdir(parents=True, exist_ok=True)
    for target in targets:
        project = open_project(work, target)
        for situation in SITUATIONS:
            if situation.encoder and target != targets[0]:
                continue
            paths = [work / "lessons" / f"{situation.name}, ko-{target}, {n}.npz" for n in (0, 1)]
            if not paths[1].exists():
                print(f"Collecting {situation.name}, ko-{target}", flush=True)
                with single_threaded_blas():
                    for path, (names, found) in zip(
                        paths, collect(project, situation, encoder), strict=True
                    ):
                        np.savez(path, names=names, **found._asdict())
            stored |= {path.stem: np.load(path) for path in paths}
    names = sorted({str(name) for arrays in stored.values() for name in arrays["names"]})
    widened = {}
    for label, arrays in stored.items():
        found = Lessons(*(arrays[field] for field in Lessons._fields))
        features = np.zeros((len(found.right), len(names)), np.float32)
        features[:, np.searchsorted(names, arrays["names"])] = found.features
        widened[label] = found._replace(features=features)
    return names, widened


def fit(names: list[str], found: Lessons, passes: int, teachers: int = 0) -> Ranker:
    """One network varies much with its random start, so it can learn from the mean of several."""
    is_phrase = found.features[:, names.index("phrases: content words")] > 0
    is_frequent = found.features[:, names.index("standing: headword count")] > np.log(FREQUENT)
    weights = (found.weights * (1 + is_frequent)).astype(np.float32)

    def network(seed: int, right: np.ndarray, weights: np.ndarray, decay: float) -> Ranker:
        start = Ranker.untrained(names, found.features[::20], seed)
        return start.trained(found.features, right, weights, passes, 0.005, decay, False)

    def from_answers(seed: int) -> Ranker:
        favoured = np.where(is_phrase & (found.right > 0), PHRASE_WEIGHT * weights, weights)
        return network(seed, found.right, favoured, 0.3)

    if not teachers:
        return from_answers(0)
    with single_threaded_blas():
        odds = in_parallel(
            lambda seed: from_answers(seed).log_odds(found.features), range(teachers)
        )
    return network(teachers, expit(odds).mean(axis=0), weights, 0.03)


def joined(parts: list[Lessons]) -> Lessons:
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def accuracy(ranker: Ranker, found: Lessons) -> float:
    order = np.lexsort((-ranker.log_odds(found.features), found.headwords))
    return found.right[order[np.unique(found.headwords[order], return_index=True)[1]]].mean()


def ablate(names: list[str], gathered: dict[str, Lessons]) -> None:
    """Refit without each signal's features, and score on a third of the headwords.

    Where it can, this takes epoch 0, since a later epoch's seed carries every signal's evidence.
    """

    def part(found: Lessons, tested: bool, muted: str) -> Lessons:
        chosen = Lessons(*(array[(found.headwords % 3 == 0) == tested] for array in found))
        chosen.features[:, [name.startswith(f"{muted}:") for name in names]] = 0
        return chosen

    shown = ("pivot", "comparable", "full", "direct", "full with decisions")
    shown += ("full with an encoder",)
    groups = [
        [
            found
            for label, found in gathered.items()
            if label.startswith(f"{name}, ") and label.endswith("1") == ("decisions" in name)
        ]
        for name in shown
    ]
    print("| | " + " | ".join(shown) + " |\n|---" + "|--:" * len(shown) + "|")
    whole = np.zeros(len(shown))
    for signal in ("", *SIGNALS):
        ranker = fit(names, joined([part(f, False, signal) for g in groups for f in g]), 6)
        scores = [np.mean([accuracy(ranker, part(f, True, signal)) for f in g]) for g in groups]
        whole = whole if signal else np.array(scores)
        cells = (
            [f"{gain:+.3f}" for gain in whole - scores] if signal else map("{:.3f}".format, whole)
        )
        print(f"| {signal or 'ACC@1 with all'} | " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--targets", nargs="+", choices=BIBLE_COLUMNS, default=["es", "fr"])
    parser.add_argument("--encoder", default="sentence-transformers/LaBSE")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--ablate", action="store_true")
    options = parser.parse_args()
    names, gathered = gather(options.work, options.targets, options.encoder)
    if options.ablate:
        ablate(names, gathered)
    else:
        ranker = fit(names, joined(list(gathered.values())), 10, teachers=4)
        options.out.write_text(ranker.as_json(), encoding="utf-8")


if __name__ == "__main__":
    main()

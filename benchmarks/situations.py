"""The kinds of project that the ranker learns from, and the labelled candidates that each gives."""

import lzma
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tasks import BENCH, Corpus, Task, comparable, parallel, read_pairs

from bilex import Project
from bilex.methods.best.learning import Lessons, lessons
from bilex.methods.best.ranker import default_ranker
from bilex.methods.best.scoring import Evidence
from bilex.methods.known import Known
from bilex.methods.matrices import empty, has_cells, scale_rows, without
from bilex.methods.ranking import Ranking, strongest
from bilex.methods.threads import single_threaded_blas
from bilex.progress import silent
from bilex.project.evidence.inquiry import Inquiry, as_guess
from bilex.project.evidence.people import People, pair_matrix
from bilex.project.evidence.words import Words

BIBLE = BENCH / "parallel" / "bible-ko-en-es-fr.tsv.xz"
BIBLE_COLUMNS = {"es": [1, 3], "fr": [1, 4]}
SAMPLE_STEPS = {"small": 12, "tiny": 80}
ENCODER = "sentence-transformers/LaBSE"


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

    @property
    def epochs(self) -> tuple[int, ...]:
        """Those that are learned from. Verdicts come only after epoch 0."""
        return (1,) if self.reviewed else (0, 1)


FULL = ("parallel", "comparable")
SITUATIONS = (
    Situation("pivot", ("parallel",), headwords=12000),
    Situation("comparable", ("comparable",), given=0.75, headwords=6000),
    Situation("full", FULL, headwords=16000),
    Situation("full with a seed", FULL, given=0.75),
    Situation("pivot with decisions", ("parallel",), given=0.2, reviewed=True),
    Situation("full with decisions", FULL, given=0.15, reviewed=True, headwords=9000),
    Situation("full with few decisions", FULL, given=0.06, reviewed=True, headwords=9000),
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
    accepted += scale_rows(strongest(right, 1), ~has_cells(accepted))
    return Known(accepted, accepted, without(shown, right), empty(*right.shape))


def sole_proposers(evidence: Evidence, found: Lessons) -> np.ndarray:
    """Name, for each pair, the signal without which it would not be a candidate."""
    rows, places = np.unique(found.headwords, return_inverse=True)
    proposes: dict[str, np.ndarray] = {}
    for name, measure in evidence.measures.items():
        if measure.propose:
            offered = (measure.propose(rows)[places] == found.candidates[:, None]).any(axis=1)
            signal = name.partition(":")[0]
            proposes[signal] = proposes.get(signal, False) | offered
    votes = np.array(list(proposes.values()))
    return np.where(
        votes.sum(axis=0) == 1, np.array(list(proposes), "S")[votes.argmax(axis=0)], b""
    )


def collect(
    project: Project, situation: Situation, pairs: list[tuple[str, str]]
) -> Iterator[dict[str, np.ndarray]]:
    """Yield the arrays of the lessons of epochs 0 and 1."""
    is_given = {word: zlib.crc32(word.encode()) < situation.given * 2**32 for word, _ in pairs}
    people = People([pair for pair in pairs if is_given[pair[0]]], [], [], [])
    corpora = [corpus for corpus in project.corpora() if corpus.name in situation.corpora]
    inquiry = Inquiry(
        Words(project.folder, {}, silent, corpora),
        project.folder.source,
        project.folder.target,
        [] if situation.reviewed else [word for word, _ in people.seed],
        ENCODER if situation.encoder else None,
    )
    units = inquiry.sources, inquiry.targets
    known = (People([], [], [], []) if situation.reviewed else people).known(*units)
    guess = inquiry.first_guess()
    answers = pair_matrix([pair for pair in pairs if not is_given[pair[0]]], *units)
    order = np.random.default_rng(0).permutation(np.flatnonzero(has_cells(answers)))
    answers = scale_rows(answers, np.isin(np.arange(len(units[0])), order[: situation.headwords]))
    for epoch in (0, 1):
        evidence = Evidence(inquiry.clues(guess, known))
        if epoch in situation.epochs:
            found = lessons(evidence, answers, default_ranker())
            yield found._asdict() | {
                "features": found.features.astype(np.float16),
                "names": np.array(evidence.names),
                "proposers": sole_proposers(evidence, found),
            }
        if not epoch:
            ranking = evidence.rank(np.arange(len(inquiry.headwords)), default_ranker()).ranking
            guess = as_guess(ranking, *map(len, units))
            if situation.reviewed:
                known = reviewed(ranking, people.known(*units))
        del evidence


def stored(work: Path, project: Project, situation: Situation) -> dict[int, Path]:
    """Return the file of each epoch's lessons, and collect them first if they are not there."""
    task = Task("comparable", *project.folder.ends())
    label = f"{situation.name}, {task.source}-{task.target}"
    paths = {epoch: work / "lessons" / f"{label}, {epoch}.npz" for epoch in situation.epochs}
    if not paths[1].exists():
        print(f"Collecting {label}", flush=True)
        paths[1].parent.mkdir(exist_ok=True)
        with single_threaded_blas():
            found = collect(project, situation, read_pairs(task.seed))
            for path, arrays in zip(paths.values(), found, strict=True):
                np.savez(path, **arrays)
    return paths


def gather(work: Path, target: str) -> dict[Situation, dict[int, Path]]:
    """Encoding is slow, so only Spanish gets an encoder."""
    project = open_project(work, target)
    situations = [s for s in SITUATIONS if target == "es" or not s.encoder]
    return {situation: stored(work, project, situation) for situation in situations}


def feature_names(paths: list[Path]) -> list[str]:
    return sorted({str(name) for path in paths for name in np.load(path)["names"]})


def read_lessons(paths: list[Path], names: list[str]) -> Lessons:
    """Join the files' lessons, with the named features as columns."""
    files = [np.load(path) for path in paths]
    fields = (field for field in Lessons._fields if field != "features")
    joined = {field: np.concatenate([file[field] for file in files]) for field in fields}
    features, first = np.zeros((len(joined["right"]), len(names)), np.float32), 0
    for file in files:
        values = file["features"]
        features[first : first + len(values), np.searchsorted(names, file["names"])] = values
        first += len(values)
    return Lessons(features=features, **joined)

"""The orders in which headwords come up for review."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import lru_cache

import numpy as np

from bilex.project.folder import Folder
from bilex.project.lemmas import Lemmas
from bilex.project.run import Run
from bilex.project.runs import latest_run
from bilex.project.wording import tidy
from bilex.review.standing import Standing
from bilex.text.tokens import WordClass, fold

QUEUES = {
    "frequent": "Most frequent first",
    "surest": "Surest first",
    "useful": "Most useful to the learner",
    "sample": "Random sample",
    "names": "Names",
    "list": "My word list",
    "flagged": "Flagged",
    "second": "Second opinion",
    "bulk": "Accepted in bulk",
    "again": "Still without a translation",
}
CLASSES = {
    WordClass.NOUN: "Nouns",
    WordClass.VERB: "Verbs",
    WordClass.ADJECTIVE: "Adjectives",
    WordClass.ADVERB: "Adverbs",
    WordClass.UNKNOWN: "Class unknown",
    WordClass.FUNCTION: "Function words",
}
LIST_SEPARATOR = re.compile(r"[\r\n\t\0\ufeff,;，、،]")


@dataclass(frozen=True)
class Choice:
    """What a reviewer asks to be served."""

    queue: str = "frequent"
    method: str = ""
    reverse: bool = False
    classes: list[int] = field(
        default_factory=lambda: [int(kind) for kind in CLASSES if kind != WordClass.FUNCTION]
    )
    least_count: int | None = None
    most_count: int | None = None
    least_score: float | None = None
    most_score: float | None = None
    words: str = ""
    """The reviewer's own list, one word a line or with commas between."""
    shown: int = 5
    """Candidates on a card."""


def stored_choice(folder: Folder, reviewer: str) -> Choice:
    with folder.reading() as database:
        row = database.execute(
            "SELECT choice FROM queue_choices WHERE reviewer = ?", (reviewer,)
        ).fetchone()
    return Choice(**json.loads(row["choice"])) if row else Choice()


def choose(folder: Folder, reviewer: str, choice: Choice) -> None:
    """Remember the choice, and give up the headwords that the last one had set aside."""
    with folder.writing() as database:
        database.execute(
            "REPLACE INTO queue_choices VALUES (?, ?)", (reviewer, json.dumps(asdict(choice)))
        )
        database.execute("DELETE FROM claims WHERE reviewer = ?", (reviewer,))


def chosen_run(folder: Folder, choice: Choice) -> Run | None:
    """Prefer `best`, so that trying a baseline does not change what is being reviewed."""
    return (
        latest_run(folder, choice.reverse, choice.method or "best")
        or latest_run(folder, choice.reverse)
        or latest_run(folder)
    )


def passes_filters(run: Run, choice: Choice) -> np.ndarray:
    counts, scores = run.headwords.counts, run.scores[:, 0]
    classes = [WordClass.NAME] if choice.queue == "names" else choice.classes
    passes = np.isin(run.headwords.classes, classes) & (run.targets[:, 0] >= 0)
    limits: list[tuple[np.ndarray, float | None, float | None]]
    limits = [(counts, choice.least_count, choice.most_count)]
    if choice.queue != "sample":  # a sample cut by confidence would flatter the precision
        limits.append((scores, choice.least_score, choice.most_score))
    for values, least, most in limits:
        if least is not None:
            passes &= values >= least
        if most is not None:
            passes &= values <= most
    return passes


def among(run: Run, words: Iterable[str]) -> np.ndarray:
    """Mark the headwords that are among the words."""
    marks = np.zeros(len(run.headwords) + 1, bool)
    marks[run.headwords.find_all(list(words))] = True
    return marks[:-1]


def queue(folder: Folder, run: Run, standing: Standing, choice: Choice, reviewer: str) -> list[str]:
    """Return the headwords that wait for this reviewer. Those they skipped come last."""
    if choice.queue == "flagged":
        return _skipped_last([flag["word"] for flag in standing.flags.values()], standing, reviewer)
    if choice.queue == "list":
        listed = (standing.merges.get(fold(w), w) for w in _listed(folder, run, choice.words))
        closed = standing.decided | standing.flags.keys()
        words = {key: word for word in listed if (key := fold(word)) not in closed}
        return _skipped_last(list(words.values()), standing, reviewer)
    waiting = passes_filters(run, choice) & _waiting(run, standing, choice.queue, reviewer)
    waiting &= ~among(run, standing.struck_out | standing.flags.keys())
    priority = _priority(run, choice.queue)
    skipped = run.headwords.find_all(standing.marked("skipped", "reviewer = ?", reviewer))
    skipped = skipped[(skipped >= 0) & waiting[skipped]]
    waiting[skipped] = False
    rows = np.flatnonzero(waiting)
    rows = np.append(rows[np.argsort(-priority[rows], kind="stable")], skipped)
    spelt = run.headwords.words
    return [spelt[row] for row in rows.tolist()]


@lru_cache(maxsize=16)
def _listed(folder: Folder, run: Run, text: str) -> list[str]:
    """Return the lemmas of a pasted list, spelt as the run spells them."""
    lemmas = Lemmas(folder, run.languages[0])
    words = [lemmas.of(tidy(word)) for word in LIST_SEPARATOR.split(text) if word.strip()]
    rows = run.headwords.find_all(words).tolist()
    return [run.headwords.words[r] if r >= 0 else w for w, r in zip(words, rows, strict=True)]


def _skipped_last(words: list[str], standing: Standing, reviewer: str) -> list[str]:
    skipped = standing.marked("skipped", "reviewer = ?", reviewer)
    turn = {key: place for place, key in enumerate(skipped)}
    return sorted(words, key=lambda word: turn.get(fold(word), -1))


def _waiting(run: Run, standing: Standing, queue: str, reviewer: str) -> np.ndarray:
    if queue in ("second", "bulk"):
        wanted = standing.reviewed if queue == "second" else standing.with_status("bulk")
        return among(run, wanted.difference(standing.marked("reviewed", "reviewer = ?", reviewer)))
    if queue == "again":
        since_the_run = standing.marked("reviewed", "made_at >= ?", run.info.started_at)
        return among(run, standing.reviewed.difference(standing.translated, since_the_run))
    return ~among(run, standing.decided)


def _priority(run: Run, queue: str) -> np.ndarray:
    if queue == "surest":
        return run.scores[:, 0]
    if queue == "sample":
        return np.random.default_rng(run.info.id).random(len(run.headwords))
    if queue == "useful":
        return _usefulness(run)
    return run.headwords.counts


@lru_cache(maxsize=4)
def _usefulness(run: Run) -> np.ndarray:
    """A verdict teaches most where the run is in doubt about a word and about those like it."""
    first, second = run.scores[:, 0], run.scores[:, 1].clip(0)
    sure = (first if run.is_probability else 1 - second / first.clip(1e-9)).clip(0, 1)
    frequency = np.log1p(run.headwords.counts)
    weight = frequency * np.isin(run.headwords.classes, Choice().classes)
    helped = run.likeness_to(sure * (1 - sure) * weight)
    return (1 - sure) * np.sqrt(sure * (helped + 1e-4)) * frequency

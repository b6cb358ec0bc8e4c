"""How far the dictionary has come, how right the candidates are, and how well reviewers agree."""

import sqlite3
from datetime import datetime
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bilex.project.corpora import list_corpora, sides_in
from bilex.project.feedback import sampled_verdicts
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.review.queues import among
from bilex.review.standing import Standing

PACE_OVER = 100
BREAK_SECONDS = 300
Z_95 = 1.96


class Precision(NamedTuple):
    right: int
    judged: int
    low: float
    high: float
    """The ends of the 95% Wilson interval."""


class Agreement(NamedTuple):
    pairs: int
    """Those that two reviewers or more have checked."""
    share: float
    kappa: float | None
    """Fleiss's kappa, which has no value while all verdicts are the same."""


class Headway(NamedTuple):
    entries: int
    per_hour: float | None
    coverage: float
    """The share of the corpora's running words whose lemma has a translation."""
    precision: Precision | None
    flagged: int
    disputed: int


def progress(folder: Folder, run: Run, standing: Standing, reviewer: str) -> Headway:
    database = standing.database
    (entries,) = database.execute("SELECT count(*) FROM entries").fetchone()
    covered = coverage(folder, run, standing.translated)
    (disputed,) = database.execute(
        "SELECT count(*) FROM pairs WHERE status = 'disputed'"
    ).fetchone()
    per_hour, flagged = pace(database, reviewer), len(standing.flags)
    return Headway(entries, per_hour, covered, precision(database), flagged, disputed)


def coverage(folder: Folder, run: Run, translated: set[str]) -> float:
    """Phrases are left out, since their words would count twice."""
    language = run.languages[0]
    sides = sides_in(list_corpora(folder), language)
    covered = run.headwords.counts[among(run, (word for word in translated if " " not in word))]
    return min(int(covered.sum()) / max(sum(side.word_count for side in sides), 1), 1)


def pace(database: sqlite3.Connection, reviewer: str) -> float | None:
    """Return headwords an hour over the reviewer's latest cards, breaks left out."""
    rows = database.execute(
        "SELECT made_at FROM actions WHERE reviewer = ? AND kind IN ('review', 'sample')"
        " ORDER BY made_at DESC LIMIT ?",
        (reviewer, PACE_OVER),
    )
    times = [datetime.fromisoformat(made_at).timestamp() for (made_at,) in rows]
    gaps = [gap for later, earlier in pairwise(times) if (gap := later - earlier) < BREAK_SECONDS]
    seconds = sum(gaps)
    return 3600 * len(gaps) / seconds if len(gaps) >= 5 and seconds else None


def precision(database: sqlite3.Connection, least_score: float | None = None) -> Precision | None:
    """Estimate how often a first candidate is right, from the random-sample queue alone."""
    verdicts = [is_right for _, _, is_right in sampled_verdicts(database, least_score)]
    right, judged = sum(verdicts), len(verdicts)
    if not judged:
        return None
    centre = (right + Z_95**2 / 2) / (judged + Z_95**2)
    margin = Z_95 * sqrt(right * (judged - right) / judged + Z_95**2 / 4) / (judged + Z_95**2)
    return Precision(right, judged, max(centre - margin, 0), min(centre + margin, 1))


def agreement(database: sqlite3.Connection) -> Agreement | None:
    """Compare the reviewers' own verdicts, as they were before any was settled."""
    pairs, share, accepted = database.execute(
        "SELECT count(*), avg(1.0 * (accepts * (accepts - 1) + rejects * (rejects - 1))"
        "  / ((accepts + rejects) * (accepts + rejects - 1))),"
        " avg(1.0 * accepts / (accepts + rejects)) FROM pairs WHERE accepts + rejects > 1"
    ).fetchone()
    if not pairs:
        return None
    by_chance = accepted**2 + (1 - accepted) ** 2
    return Agreement(pairs, share, (share - by_chance) / (1 - by_chance) if by_chance < 1 else None)


def cards_by_reviewer(database: sqlite3.Connection) -> dict[str, int]:
    rows = database.execute(
        "SELECT reviewer, count(*) FROM standing_decisions WHERE kind = 'reviewed'"
        " GROUP BY reviewer ORDER BY 2 DESC"
    )
    return dict(rows.fetchall())

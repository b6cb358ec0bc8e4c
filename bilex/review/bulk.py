"""Undecided candidates as a table, and verdicts on many of them at once."""

import numpy as np
import pandas as pd

from bilex.project import log
from bilex.project.decisions import verdict_on
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.review.queues import Choice, among, passes_filters
from bilex.review.standing import Standing, side_of
from bilex.text.tokens import WordClass, fold

LABELS = np.array([kind.label for kind in WordClass], object)


def undecided(
    folder: Folder, run: Run, choice: Choice, top: int = 1, containing: str = ""
) -> pd.DataFrame:
    """Return the unjudged among each undecided headword's top candidates, most frequent first."""
    reverse = run.info.settings.reverse
    near, far = side_of(reverse), side_of(not reverse)
    with folder.reading() as database:
        standing = Standing(database, near)
        waiting = passes_filters(run, choice) & ~among(run, [*standing.decided, *standing.flags])
        struck_out = run.translations.find_all(list(Standing(database, far).struck_out))
        judged = database.execute(
            f"SELECT {near}_key, {far}_key FROM pairs WHERE status IN ('rejected', 'disputed')"
        ).fetchall()
    rows, places = np.nonzero((run.targets[:, :top] >= 0) & waiting[:, None])
    columns, width = run.targets[rows, places], len(run.translations)
    judged_rows = run.headwords.find_all([headword for headword, _ in judged]).astype(np.int64)
    judged_columns = run.translations.find_all([target for _, target in judged])
    closed = (judged_rows * width + judged_columns)[judged_columns >= 0]
    is_open = ~np.isin(rows * width + columns, closed) & ~np.isin(columns, struck_out)
    if key := fold(containing):
        in_headword, in_candidate = (
            np.array([key in word for word in words.keys])
            for words in (run.headwords, run.translations)
        )
        is_open &= in_headword[rows] | in_candidate[columns]
    rows, places, columns = rows[is_open], places[is_open], columns[is_open]
    return pd.DataFrame(
        {
            "headword": np.array(run.headwords.words, object)[rows],
            "candidate": np.array(run.translations.words, object)[columns],
            "score": run.scores[rows, places],
            "rank": places + 1,
            "class": LABELS[run.headwords.classes[rows]],
            "frequency": run.headwords.counts[rows],
        }
    )


def decide(folder: Folder, run: Run, rows: pd.DataFrame, verdict: str, reviewer: str) -> None:
    """Give rows of `undecided` one verdict, as one action, sparing any pair judged since."""
    reverse = run.info.settings.reverse
    sources, targets = (
        (rows.candidate, rows.headword) if reverse else (rows.headword, rows.candidate)
    )
    classes = [""] * len(rows) if reverse else rows["class"].replace(WordClass.FUNCTION.label, "")
    with folder.writing() as database:
        judged = set(map(tuple, database.execute("SELECT source_key, target_key FROM pairs")))
        decisions = [
            verdict_on(source, target, verdict, bulk=True, part_of_speech=kind)
            for source, target, kind in zip(sources, targets, classes, strict=True)
            if (fold(source), fold(target)) not in judged
        ]
        if decisions:
            log.append(
                database, decisions, reviewer, "bulk", f"{len(decisions):,} {verdict} in bulk"
            )

"""Run a method, measure its epochs, impose the decisions and store the result."""

from dataclasses import replace

import numpy as np

from bilex.errors import MissingInput
from bilex.evaluation import score
from bilex.methods.ranking import DEPTH, Ranking
from bilex.methods.threads import single_threaded_blas
from bilex.progress import Progress, silent
from bilex.project import published
from bilex.project.best import run_best
from bilex.project.evidence.people import People
from bilex.project.evidence.words import Words
from bilex.project.feedback import Feedback, feedback
from bilex.project.folder import Folder
from bilex.project.measurement import banded, gold_answers
from bilex.project.pipeline import Outcome, Pipeline, Task
from bilex.project.run import Run
from bilex.project.runs import new_run
from bilex.project.settings import Settings
from bilex.text.languages import language_name

PIPELINES: dict[str, Pipeline] = {
    "best": run_best,
    "pivot": published.run_pivot,
    "standard": published.run_standard,
    "iterative": published.run_iterative,
}
WATCHED_HEADWORDS = 1000
ENOUGH_TO_CHOOSE_BY = 100


def extract(folder: Folder, settings: Settings, progress: Progress = silent) -> Run:
    source, target = folder.ends(settings.reverse)
    decided = feedback(folder)
    words = Words(folder, decided.merges, progress)
    for language in (source, target):
        if not words.sides(language):
            raise MissingInput(
                f"The project has no {language_name(language)} text: add a corpus first."
            )
    people, headwords = People.read(folder, decided, settings.reverse), words.vocabulary(source)
    gold, _ = gold_answers(folder, settings.reverse, known := people.headwords(), headwords)
    chooses = settings.method == "iterative" and settings.preset != "published"
    learns = settings.method == "best"
    aside = people.set_aside(headwords) if chooses or learns or not gold else {}
    hidden = {*aside, *(people.sampled_headwords() if learns else ())}
    chooses &= len(aside) >= ENOUGH_TO_CHOOSE_BY
    answers = gold or banded(aside, headwords)
    watched = headwords.keys[:WATCHED_HEADWORDS]
    asked = list(dict.fromkeys([*watched, *aside, *(w for band in gold.values() for w in band)]))

    task = Task(words, settings, source, target, *people.split(hidden))
    measured_on = "gold" if gold else "set-aside" if aside else "convergence"
    with new_run(folder, settings, measured_on) as run, single_threaded_blas():
        firsts, best = np.empty(0), -1.0
        for number, epoch in enumerate(PIPELINES[settings.method](task)):
            candidates = epoch.candidates(asked)
            before, firsts = firsts, np.array([(candidates[word] or [""])[0] for word in watched])
            change = float(np.mean(firsts != before)) if len(before) else None
            run.add_epoch(number, change, score(candidates, answers))
            merit = score(candidates, {"": aside})[""].mrr if chooses else 0
            if epoch.finish and merit >= best:
                best, kept, finish, trial = merit, number, epoch.finish, candidates
        progress("Ranking every headword", 0)
        outcome = impose(finish(people), people, decided, (source, target))
        if not (outcome.ranking.columns >= 0).any():
            raise MissingInput("The corpora give no candidates at all: add more text.")
        arrays = {
            "headwords": outcome.headwords,
            "translations": outcome.translations,
            "targets": outcome.ranking.columns,
            "scores": outcome.ranking.scores,
            "known_headwords": sorted(known),
            "set_aside": [
                [word, sorted(right), trial.get(word, [])] for word, right in aside.items()
            ],
        }
        return run.finish(kept, arrays | outcome.explanation)


def impose(
    outcome: Outcome, people: People, decided: Feedback, languages: tuple[str, str]
) -> Outcome:
    """Put accepted pairs first, even of words that no corpus holds, and take out the non-words."""
    headwords = outcome.headwords.including([source for source, _ in people.accepted])
    translations = outcome.translations.including([target for _, target in people.accepted])
    columns, scores = ranking = Ranking.blank(len(headwords), DEPTH)
    ranked = len(outcome.headwords)
    columns[:ranked], scores[:ranked] = outcome.ranking
    no_rows, no_columns = (
        vocabulary.find_all(sorted(decided.non_words.get(language, ())))
        for vocabulary, language in zip((headwords, translations), languages, strict=True)
    )
    columns[no_rows[no_rows >= 0]] = -1
    rows = headwords.find_all([source for source, _ in people.accepted])
    accepted: dict[int, list[int]] = {}
    for row, column in zip(
        rows.tolist(), translations.find_all([t for _, t in people.accepted]).tolist(), strict=True
    ):
        accepted.setdefault(row, []).append(column)
    dropped = set(no_columns.tolist()) | {-1}
    touched = np.flatnonzero(np.isin(columns, no_columns[no_columns >= 0]).any(axis=1))
    for row in {*accepted, *touched.tolist()}:
        offered = dict(zip(columns[row].tolist(), scores[row].tolist(), strict=True))
        firsts = sorted(accepted.get(row, ()), key=lambda column: -offered.get(column, 0))
        merged = dict.fromkeys(firsts, max(1, scores[row, 0]))
        merged |= {c: s for c, s in offered.items() if c not in merged and c not in dropped}
        size = min(len(merged), DEPTH)
        columns[row] = -1
        columns[row, :size], scores[row, :size] = list(merged)[:size], list(merged.values())[:size]
    scores[columns < 0] = 0
    return replace(outcome, headwords=headwords, translations=translations, ranking=ranking)

"""The candidates that nobody has decided on, for exports and review sheets."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bilex.errors import MissingInput
from bilex.project.feedback import non_words
from bilex.project.folder import Folder
from bilex.project.log import SIDES
from bilex.project.run import Run
from bilex.project.runs import latest_run
from bilex.text.tokens import WordClass, fold


class Proposal(NamedTuple):
    headword: str
    word_class: WordClass
    candidates: list[tuple[str, float]]
    has_verdicts: bool


def run_for(folder: Folder, reverse: bool) -> Run:
    """Return the latest run in this direction or, failing that, in the other."""
    run = latest_run(folder, reverse=reverse) or latest_run(folder)
    if run is None:
        raise MissingInput("There are no candidates yet: run an extraction first.")
    return run


def undecided_candidates(folder: Folder, run: Run, top: int) -> Iterator[Proposal]:
    """Yield the run's headwords that have undecided candidates, most frequent first."""
    near, far = SIDES[::-1] if run.info.settings.reverse else SIDES
    with folder.reading() as database:
        decided = set(map(tuple, database.execute(f"SELECT {near}_key, {far}_key FROM pairs")))
        no_headwords, no_translations = non_words(database, near), non_words(database, far)
    started = {key for key, _ in decided}
    words = run.translations.words
    keys = list(map(fold, words))
    for row, headword in enumerate(run.headwords.words):
        key = fold(headword)
        ranked = zip(run.targets[row].tolist(), run.scores[row].tolist(), strict=True)
        open_ones = (
            (words[target], float(f"{score:.3g}"))
            for target, score in ranked
            if target >= 0 and (key, keys[target]) not in decided
            if keys[target] not in no_translations
        )
        if key not in no_headwords and (candidates := list(islice(open_ones, top))):
            word_class = WordClass(run.headwords.classes[row])
            yield Proposal(headword, word_class, candidates, key in started)

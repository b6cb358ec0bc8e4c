"""How far a project has come, and what to do next."""

from typing import NamedTuple

from bilex.project.corpora import list_corpora, parallel_corpora, unlinked_ends
from bilex.project.decisions import count_accepted
from bilex.project.folder import Folder
from bilex.project.runs import finished_runs
from bilex.text.languages import language_name
from bilex.text.plural import counted


class Step(NamedTuple):
    page: str
    task: str
    done: bool
    state: str


def steps(folder: Folder) -> list[Step]:
    """Return the steps in order. The next one is the first that is not done."""
    finished = finished_runs(folder)
    accepted = count_accepted(folder)
    with folder.reading() as database:
        (decided,) = database.execute("SELECT count(DISTINCT source_key) FROM pairs").fetchone()
    latest = f"The latest is {finished[0].label.lower()}." if finished else "No run yet."
    return [
        _loading(folder),
        Step("extract", "Extract candidates", bool(finished), latest),
        Step("review", "Review them", bool(decided), f"{counted(decided, 'headword')} decided."),
        Step(
            "dictionary", "Export the dictionary", False, f"{counted(accepted, 'pair')} accepted."
        ),
    ]


def _loading(folder: Folder) -> Step:
    corpora, ends = list_corpora(folder), folder.ends()
    with folder.reading() as database:
        seeded = database.execute(
            "SELECT 1 FROM word_lists WHERE kind = 'seed' UNION ALL SELECT 1 FROM pairs"
        ).fetchone()
    lacking = [
        f"{language_name(end)}-{language_name(folder.pivot)}"
        for end in unlinked_ends(folder, corpora)
    ]
    has_both = set(ends) <= {language for corpus in corpora for language in corpus.languages}
    done = bool(not lacking or parallel_corpora(corpora, *ends) or (has_both and seeded))
    sentences = counted(sum(corpus.sentences for corpus in corpora), "sentence")
    state = f"{sentences} loaded." if done else f"Needs {' and '.join(lacking)} parallel text."
    return Step("corpora", "Load corpora", done, state)

"""Candidates out to a colleague who works offline, and their verdicts back in."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bilex.errors import BadInput, MissingInput
from bilex.formats.dictionary.sheet import SheetRow, read_verdicts, write_sheet
from bilex.progress import Progress, silent
from bilex.project.atomic import replacing
from bilex.project.corpora import list_corpora
from bilex.project.dictionaries import ImportReport, reading_of, record_imported
from bilex.project.folder import Folder
from bilex.project.proposals import Proposal, run_for, undecided_candidates
from bilex.project.run import Run
from bilex.review.examples import example_pairs
from bilex.text.plural import counted
from bilex.text.tokens import WordClass

PIVOT_WORDS = 3
_LEFT_OUT = (WordClass.NAME, WordClass.FUNCTION, WordClass.NO_WORD)


def export_sheet(
    folder: Folder,
    path: Path,
    *,
    headwords: int = 200,
    skip: int = 0,
    top: int = 5,
    reverse: bool = False,
    progress: Progress = silent,
) -> str:
    """Write the most frequent headwords that have no verdict yet, after the first `skip`."""
    if path.suffix.lower() != ".xlsx":
        raise BadInput(f"A review sheet is a workbook, and {path.name} is not: end it in .xlsx.")
    if min(headwords, top) < 1 or skip < 0:
        raise BadInput("That sheet would be empty: ask for at least one headword and candidate.")
    run = run_for(folder, reverse)
    waiting = (
        proposal
        for proposal in undecided_candidates(folder, run, top)
        if not proposal.has_verdicts and proposal.word_class not in _LEFT_OUT
    )
    chosen = list(islice(waiting, skip, skip + headwords))
    if not chosen:
        raise MissingInput("No headword is left for a sheet: skip fewer, or extract again.")
    with replacing(path) as draft:
        write_sheet(draft, run.languages, _rows(folder, run, chosen, progress))
    return f"Wrote a review sheet of {counted(len(chosen), 'headword')} to {path}."


def _rows(
    folder: Folder, run: Run, proposals: list[Proposal], progress: Progress
) -> Iterator[SheetRow]:
    corpora = list_corpora(folder)
    for done, (headword, word_class, candidates, _) in enumerate(proposals):
        progress("Choosing examples", done / len(proposals))
        for word, score in candidates:
            pivots = [path.pivot for path in run.pivot_paths(headword, word)[:PIVOT_WORDS]]
            pair = dict(zip(run.languages, (headword, word), strict=True))
            found = example_pairs(corpora, pair, folder.pivot, pivots, count=1)
            quotations = (found[0].headword, found[0].translation) if found else (None, None)
            near, far = (quotation.line.text if quotation else "" for quotation in quotations)
            yield SheetRow(headword, word, word_class.label, score, ", ".join(pivots), near, far)


def import_sheet(folder: Folder, path: Path, reviewer: str) -> ImportReport:
    """Record a sheet's verdicts under the colleague's name, as one undo."""
    with reading_of(folder, path) as reading:
        verdicts = read_verdicts(reading)
    if not verdicts:
        raise BadInput(f"{path.name} holds no verdicts: fill in its Verdict column and save it.")
    tally = Counter(verdict for _, _, verdict in verdicts)
    description = (
        f"{tally['accepted']:,} accepted and {tally['rejected']:,} rejected by {reviewer} "
        f"from {path.name}"
    )
    id_ = record_imported(folder, verdicts, reviewer, description)
    return ImportReport(id_, len(verdicts), description, +reading.skipped, layout="")

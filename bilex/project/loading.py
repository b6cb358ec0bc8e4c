"""Loading corpus files into a project."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from bilex.errors import BadInput
from bilex.formats.corpus.content import nothing_usable
from bilex.formats.corpus.rows import Batch, clean_batches
from bilex.formats.corpus.sources import Sources
from bilex.formats.unpacking import unpack
from bilex.progress import Progress, silent
from bilex.project.corpora import (
    add_corpus,
    list_corpora,
    parallel_corpora,
    pivot_overlap,
    remove_corpus,
)
from bilex.project.folder import Folder
from bilex.text.analysers import PLAIN, analyser_name
from bilex.text.duplicates import Seen
from bilex.text.languages import language_code, language_name
from bilex.text.plural import counted, tallied
from bilex.text.tokens import Sentence

REPEATED = "repeated"
KNOWN = "already in the project"


@dataclass
class LoadReport:
    name: str
    languages: tuple[str, ...]
    kept: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    passed_over: list[str] = field(default_factory=list)
    """Why each unused file of a folder or archive was not used."""
    analysed_by_us: set[str] = field(default_factory=set)
    """The languages whose text came without lemmas."""

    def summary(self) -> str:
        unit = "pair" if len(self.languages) > 1 else "sentence"
        parts = [f"Kept {counted(self.kept, unit)} from {self.name}."]
        if self.skipped:
            parts.append(f"Skipped {tallied(self.skipped)}.")
        if self.passed_over:
            parts += [
                f"Passed over {counted(len(self.passed_over), 'file')}.",
                *self.passed_over[:3],
            ]
        parts += [
            f"{language_name(language)} is read by the plain tokeniser, which finds no lemmas."
            for language in sorted(self.analysed_by_us)
            if analyser_name(language) == PLAIN
        ]
        return " ".join(parts)


def load_corpus(
    folder: Folder,
    paths: Sequence[Path],
    languages: Sequence[str],
    *,
    name: str | None = None,
    columns: Sequence[int] | None = None,
    trust_languages: bool = False,
    progress: Progress = silent,
) -> LoadReport:
    """Load files, folders and archives as one corpus: parallel, or comparable with one language.

    `columns`, counted from 1, say where each language is. Rows that the project has are skipped.
    """
    codes = corpus_languages(folder, languages)
    report = LoadReport(name or default_name(paths), codes)
    progress("Opening", 0)
    with folder.exclusive(), unpack(paths, folder.languages) as files:
        sources = Sources(files, codes, folder.languages)
        given = [column - 1 for column in columns] if columns else None
        batches = chain.from_iterable(
            clean_batches(content, chosen, codes, report.skipped)
            for content, chosen in sources.with_columns(given, trust_languages)
        )

        def rows() -> Iterator[list[tuple[Sentence, ...]]]:
            for new_rows in _new_rows(folder, batches, report):
                progress("Reading and analysing", sources.share_read())
                yield new_rows

        new = chain.from_iterable(rows())
        if first := next(new, None):
            corpus = add_corpus(folder, report.name, codes, chain([first], new), progress)
            _keep_if_pivots_meet(folder, corpus.id, report)
        elif not report.skipped[KNOWN]:
            raise next(iter(sources.passed_over), nothing_usable(report.name, report.skipped))
    report.skipped = +report.skipped
    report.passed_over = list(map(str, sources.passed_over))
    return report


def corpus_languages(folder: Folder, names: Sequence[str]) -> tuple[str, ...]:
    codes = tuple(map(language_code, names))
    if not 1 <= len(set(codes)) == len(codes) <= 2:
        raise BadInput(
            "A corpus has one language or two different ones: name one for comparable text,"
            " or two for a parallel corpus."
        )
    for code in codes:
        if code not in folder.languages:
            raise BadInput(
                f"{language_name(code)} is not one of this project's languages:"
                f" choose among {', '.join(folder.languages)}."
            )
    return codes


def default_name(paths: Sequence[Path]) -> str:
    if not paths:
        raise BadInput("No file was given: name at least one.")
    names = [path.resolve().name for path in paths]
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} more"


def _new_rows(
    folder: Folder, batches: Iterator[Batch], report: LoadReport
) -> Iterator[list[tuple[Sentence, ...]]]:
    in_project, in_files = Seen(), Seen()
    for corpus in list_corpora(folder):
        if set(corpus.languages) == set(report.languages):
            sides = [corpus.side(language).sentences() for language in report.languages]
            in_project.add(zip(*sides, strict=True))
    for rows, texts in batches:
        unrepeated = in_files.add(texts)
        new = in_project.new_among([texts[place] for place in unrepeated])
        report.skipped[REPEATED] += len(rows) - len(unrepeated)
        report.skipped[KNOWN] += len(unrepeated) - len(new)
        report.kept += len(new)
        if new:
            cells = zip(report.languages, rows[0], strict=True)
            report.analysed_by_us |= {code for code, cell in cells if isinstance(cell, str)}
        yield [rows[unrepeated[place]] for place in new]


def _keep_if_pivots_meet(folder: Folder, corpus_id: int, report: LoadReport) -> None:
    if len(report.languages) == 1 or folder.pivot not in report.languages:
        return
    # Adding to a side that is there already cannot undo what the sides share.
    is_first = len(parallel_corpora(list_corpora(folder), *report.languages)) == 1
    if is_first and pivot_overlap(folder) == 0:
        remove_corpus(folder, corpus_id)
        pivot = language_name(folder.pivot)
        raise BadInput(
            f"The {pivot} side of {report.name} shares no words with the {pivot} side of the other"
            " corpus: check the languages, or choose corpora on more alike subjects."
        )

"""What loading would make of some files, judged by their first rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path

from bilex.errors import BadInput
from bilex.formats.corpus import read_corpus
from bilex.formats.corpus.columns import WrongLanguage
from bilex.formats.corpus.content import HEAD_ROWS, Content, nothing_usable, text_of
from bilex.formats.corpus.rows import clean_batches
from bilex.formats.corpus.sources import Sources
from bilex.formats.files import InputFile
from bilex.formats.unpacking import unpack
from bilex.project.folder import Folder
from bilex.project.loading import corpus_languages
from bilex.text.analysers import analyse_sentence, analyser_name
from bilex.text.languages import language_name
from bilex.text.tokens import Sentence, Token, WordClass

ROWS = 5
FILES_TRIED = 30
FILE_ANALYSIS = "the file's own lemmas and tags"


@dataclass(frozen=True)
class SidePreview:
    language: str
    column: int
    """Counted from 1."""
    analyser: str
    sentences: list[tuple[str, list[Token]]]
    """Each cleaned sentence, with its words."""


@dataclass(frozen=True)
class Preview:
    languages: tuple[str, ...]
    """In the order in which to load them."""
    file: str = ""
    labels: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)
    """The first rows, as the file has them."""
    sides: list[SidePreview] = field(default_factory=list)
    """Empty if the files would be refused."""
    problem: BadInput | None = None

    def summary(self) -> str:
        lines = [str(self.problem or f"The first rows of {self.file}:")]
        for side in self.sides:
            lines.append(f"{language_name(side.language)}: column {side.column}, {side.analyser}")
            for text, words in side.sentences:
                lines += [f"  {text}", f"    {' · '.join(word.lemma for word in words)}"]
        return "\n".join(lines)


def corpus_kinds(folder: Folder) -> list[tuple[str, ...]]:
    """Return the languages of the corpora that the methods can use."""
    source, pivot, target = folder.languages
    return [(source, pivot), (pivot, target), (source, target), (source,), (target,)]


def preview(
    folder: Folder,
    paths: Sequence[Path],
    languages: Sequence[str] | None = None,
    *,
    columns: Sequence[int] | None = None,
    trust_languages: bool = False,
) -> Preview:
    """Find the languages unless they are given, and their order unless the columns are."""
    kinds = [corpus_languages(folder, languages)] if languages else corpus_kinds(folder)
    given = [column - 1 for column in columns] if columns else None
    read = cache(read_corpus)
    failures: list[Preview] = []
    with unpack(paths, folder.languages) as files:
        for kind in kinds:
            if len(kind) == 1 and any(len(failure.labels) > 1 for failure in failures):
                break
            for order in dict.fromkeys([kind] if given else [kind, kind[::-1]]):
                sources = Sources(files, order, folder.languages, read)
                result = _attempt(sources, given, trust_languages)
                if not result.problem:
                    return result
                failures.append(result)
    return max(failures, key=lambda failure: isinstance(failure.problem, WrongLanguage))


def _attempt(sources: Sources, given: list[int] | None, trust_languages: bool) -> Preview:
    """Show the first content that would be loaded, or else the first and its problem."""
    failures = []
    try:
        for content, files in islice(sources.contents(), FILES_TRIED):
            failures.append(_of_content(sources, content, files, given, trust_languages))
            if not failures[-1].problem:
                return failures[-1]
    except BadInput as error:
        sources.passed_over.append(error)
    problem = next(iter(sources.passed_over), nothing_usable("The folder or archive", Counter()))
    return failures[0] if failures else Preview(tuple(sources.languages), problem=problem)


def _of_content(
    sources: Sources,
    content: Content,
    files: list[InputFile],
    given: list[int] | None,
    trust_languages: bool,
) -> Preview:
    shown = Preview(tuple(sources.languages), content.name, content.labels)
    skipped: Counter[str] = Counter()
    try:
        shown.cells.extend([*map(text_of, row)] for row in content.head[:ROWS])
        columns = sources.columns(content, files, given, trust_languages)
        head = replace(content, rest=iter(content.head))
        batches = clean_batches(head, columns, sources.languages, skipped)
        rows = [row for batch, _ in batches for row in batch][:ROWS]
        if not rows and len(content.head) < HEAD_ROWS:
            raise nothing_usable(content.name, skipped)
    except BadInput as error:
        return replace(shown, problem=error)
    sides = [
        _side(language, column + 1, [row[place] for row in rows])
        for place, (language, column) in enumerate(zip(sources.languages, columns, strict=True))
    ]
    return replace(shown, sides=sides)


def _side(language: str, column: int, sentences: list[Sentence]) -> SidePreview:
    def words(sentence: Sentence) -> list[Token]:
        tokens = analyse_sentence(language, sentence) if isinstance(sentence, str) else sentence[1]
        return [token for token in tokens if token.word_class != WordClass.NO_WORD]

    is_analysed = any(not isinstance(sentence, str) for sentence in sentences)
    analyser = FILE_ANALYSIS if is_analysed else analyser_name(language)
    return SidePreview(language, column, analyser, [(text_of(s), words(s)) for s in sentences])

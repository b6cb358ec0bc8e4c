"""The contents of many files, as one corpus."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from bilex.errors import BadInput
from bilex.formats.corpus import read_corpus
from bilex.formats.corpus.columns import (
    WrongLanguage,
    check_languages,
    choose_columns,
    text_columns,
)
from bilex.formats.corpus.content import Content, nothing_usable
from bilex.formats.corpus.moses import named_language, pair_files, side_by_side, unpaired
from bilex.formats.files import InputFile

_PAPERWORK = re.compile(r"(?:readme|licen[cs]e|copying|citation)(?:\..*)?|.*\.(?:ids|scores)")


@dataclass
class Sources:
    """A fault in a file that the user named is raised, but a file that was found is passed over."""

    files: list[InputFile]
    languages: Sequence[str]
    known: Sequence[str]
    """The project's languages."""
    read: Callable[[InputFile, Sequence[str]], Content] = read_corpus
    passed_over: list[BadInput] = field(default_factory=list)
    _current: Sequence[InputFile] = ()
    _bytes_done: int = 0

    def contents(self) -> Iterator[tuple[Content, list[InputFile]]]:
        """Yield each file that holds every language, then each pair of files."""
        sides = []
        for file in self._wanted_files():
            content = None
            with self._passing_over([file]):
                content = self._read(file)
            if content is None:
                continue
            if len(self.languages) > 1 and _is_one_side(content):
                sides.append(file)
            else:
                yield content, [file]
        pairs = pair_files(sides, self.languages, self.known)
        paired = {file for pair in pairs for file in pair}
        for file in sides:
            if file not in paired:
                with self._passing_over([file]):
                    raise unpaired(file, self.languages)
        for pair in pairs:
            yield side_by_side(*map(self._read, pair)), pair

    def with_columns(
        self, given: Sequence[int] | None = None, trust_languages: bool = False
    ) -> Iterator[tuple[Content, list[int]]]:
        """Yield each content with its column for each language.

        Given columns, counted from 0, hold for the contents that are laid out like the first.
        """
        layout = None
        for content, files in self.contents():
            columns = None
            with self._passing_over(files):
                applies = layout in (None, content.labels)
                columns = self.columns(content, files, given if applies else None, trust_languages)
            if columns:
                layout = layout or content.labels
                self._current = files
                yield content, columns
                self._bytes_done += sum(file.size for file in files)

    def share_read(self) -> float:
        return (self._bytes_done + sum(file.position for file in self._current)) / self._size

    @cached_property
    def _size(self) -> int:
        return sum(file.size for file in self.files) or 1

    def columns(
        self,
        content: Content,
        files: list[InputFile],
        given: Sequence[int] | None,
        trust_languages: bool,
    ) -> list[int]:
        columns = list(given or choose_columns(content, self.languages, self.known))
        valid = set(columns) & set(range(len(content.labels)))
        if not len(valid) == len(columns) == len(self.languages):
            raise BadInput(
                f"{content.name} has columns 1 to {len(content.labels)}:"
                " choose a different one of them for each language."
            )
        if not trust_languages:
            check_languages(content, columns, self.languages, self.known)
            names = [named_language(file, self.known)[0] for file in files]
            if len(files) > 1 and [names[c] for c in reversed(columns)] == list(self.languages):
                raise WrongLanguage(
                    f"The names of {content.name} show that the languages are swapped:"
                    " give the files in the order of the languages."
                )
        return columns

    def _wanted_files(self) -> list[InputFile]:
        """Of the files that were found, leave out paperwork and the partners in other languages."""
        names = [named_language(file, self.known) for file in self.files]
        stems = {stem for language, stem in names if language in self.languages}
        return [
            file
            for file, (language, stem) in zip(self.files, names, strict=True)
            if not file.found
            or not (
                _PAPERWORK.fullmatch(file.bare_name.name)
                # OPUS puts the alignment, news.en-ko.xml, beside news.en-ko.en and news.en-ko.ko.
                or (file.suffix == ".xml" and f"{file.bare_name.with_suffix('')}.*" in stems)
                or (len(self.languages) == 1 and stem in stems and language not in self.languages)
            )
        ]

    def _read(self, file: InputFile) -> Content:
        content = self.read(file, self.known)
        if not text_columns(content):
            raise nothing_usable(file.name, content.skipped)
        return content

    @contextmanager
    def _passing_over(self, files: list[InputFile]) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            if not files[0].found:
                raise
            self.passed_over.append(error.with_traceback(None))


def _is_one_side(content: Content) -> bool:
    return not content.declares_languages and len(text_columns(content)) == 1

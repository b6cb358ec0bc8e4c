"""Plain text: one sentence a line, or running text."""

from collections.abc import Sequence

from bilex.formats.corpus.content import Content
from bilex.formats.files import InputFile


def read(file: InputFile, languages: Sequence[str]) -> Content:
    return Content(file.name, [""], zip(file.lines("replace")))

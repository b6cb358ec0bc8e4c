"""The corpus formats. A new one is a module with a `FORMAT`, and a line in `MODULES`."""

from collections.abc import Sequence
from importlib import import_module

from bilex.errors import BadInput
from bilex.formats.corpus import text
from bilex.formats.corpus.content import Content, CorpusFormat
from bilex.formats.files import InputFile

MODULES = (
    "tmx",
    "xliff",
    "po",
    "html",
    "conllu",
    "vertical",
    "tabular",
)
FORMATS: list[CorpusFormat] = [import_module(f"{__name__}.{name}").FORMAT for name in MODULES]
_OTHER_SUFFIXES = {".xml", ".json", ".jsonl", ".rtf", ".tbx", ".tei", ".lift", ".css", ".js"}


def read_corpus(file: InputFile, languages: Sequence[str]) -> Content:
    """Read a file in the format that its ending names or, failing that, its first lines show."""
    for format_ in FORMATS:
        if file.suffix in format_.suffixes:
            return format_.read(file, languages)
    if file.suffix[1:] in languages:
        return text.read(file, languages)
    head = [line[:5_000] for line in next(file.line_blocks("replace"), [])[:200]]
    for format_ in FORMATS:
        if format_.recognises(head):
            return format_.read(file, languages)
    if file.suffix in _OTHER_SUFFIXES:
        raise BadInput(f"{file.name} is in no corpus format: save it as text, TSV, TMX or XLIFF.")
    return text.read(file, languages)

"""Every format that a dictionary is read from or written to."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from bilex.errors import BadInput
from bilex.formats import glossary, lift, stardict, tbx, tei, webpage
from bilex.formats.entry import Dictionary, Entry
from bilex.formats.reading import Reading
from bilex.formats.reversal import gathered
from bilex.formats.xml import root_name


class Format(NamedTuple):
    suffix: str
    name: str
    purpose: str
    write: Callable[[Path, Dictionary], None]
    read: Callable[[Reading], Iterable[Entry]] | None = None
    roots: tuple[str, ...] = ()
    """The root elements by which an XML format is known, whatever the file is called."""
    is_one_file: bool = True


FORMATS = (
    Format(".xlsx", "Excel", "spreadsheets", glossary.write_xlsx, glossary.read),
    Format(".csv", "CSV", "spreadsheets and scripts", glossary.write_csv, glossary.read),
    Format(".tsv", "TSV", "OmegaT and scripts", glossary.write_tsv, glossary.read),
    Format(".html", "Web page", "reading, searching and printing", webpage.write),
    Format(".tei", "TEI Lex-0", "Lexonomy and archives", tei.write, tei.read, ("TEI", "teiCorpus")),
    Format(".tbx", "TBX-Basic", "Trados and memoQ", tbx.write, tbx.read, ("tbx", "martif")),
    Format(".lift", "LIFT", "FLEx and The Combine", lift.write, lift.read, ("lift",)),
    Format(".zip", "StarDict", "GoldenDict and e-readers", stardict.write_zipped),
    Format(".ifo", "StarDict", "GoldenDict and e-readers", stardict.write, is_one_file=False),
)
OTHER_SUFFIXES = {".txt": ".tsv", ".tab": ".tsv", ".utf8": ".tsv", ".htm": ".html", ".xml": ".tei"}


def format_for(suffix: str) -> Format | None:
    suffix = OTHER_SUFFIXES.get(suffix.lower(), suffix.lower())
    return next((format for format in FORMATS if format.suffix == suffix), None)


def read_dictionary(reading: Reading) -> list[Entry]:
    return gathered(_reader(reading)(reading))


def _reader(reading: Reading) -> Callable[[Reading], Iterable[Entry]]:
    file = reading.file
    found = format_for(file.suffix)
    if file.suffix in (".xls", ".ods", ".numbers"):
        raise BadInput(f"{file.name} is a kind of workbook that is not read: save it as xlsx.")
    if file.suffix != ".xlsx" and (
        (found and found.roots) or next(file.text()).lstrip("\ufeff \r\n").startswith("<?xml")
    ):
        root = root_name(file)
        found = next((format for format in FORMATS if root in format.roots), None)
    elif found is None:
        return glossary.read
    if found is None or found.read is None:
        readable = ", ".join(format.name for format in FORMATS if format.read)
        raise BadInput(f"{file.name} is no dictionary that can be read: use one of {readable}.")
    return found.read

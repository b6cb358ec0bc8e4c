"""The dictionary formats. A new one is a module with `FORMATS`, and a line in `MODULES`."""

from functools import cache
from importlib import import_module

from bilex.errors import BadInput
from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.reading import Reading
from bilex.formats.dictionary.reversal import gathered
from bilex.formats.entry import Entry
from bilex.formats.files import InputFile
from bilex.formats.xml import root_name

MODULES = (
    "glossary",
    "webpage",
    "tei",
    "tbx",
    "lift",
    "stardict",
)


@cache
def all_formats() -> list[Format]:
    return [format for name in MODULES for format in import_module(f"{__name__}.{name}").FORMATS]


def format_for(suffix: str) -> Format | None:
    fitting = (f for f in all_formats() if suffix.lower() in (f.suffix, *f.other_suffixes))
    return next(fitting, None)


def read_dictionary(reading: Reading) -> list[Entry]:
    format = _format_of(reading.file)
    if format is None or format.read is None:
        readable = ", ".join(format.name for format in all_formats() if format.read)
        raise BadInput(
            f"{reading.file.name} is no dictionary that can be read: use one of {readable}."
        )
    return gathered(format.read(reading))


def _format_of(file: InputFile) -> Format | None:
    named = format_for(file.suffix)
    if file.suffix == ".xlsx":
        return named
    if (named and named.roots) or next(file.text()).lstrip("\ufeff \r\n").startswith("<?xml"):
        root = root_name(file)
        return next((format for format in all_formats() if root in format.roots), None)
    return named or format_for(".tsv")

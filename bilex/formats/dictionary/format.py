"""What a dictionary format declares about itself."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from bilex.formats.dictionary.reading import Reading
from bilex.formats.entry import Dictionary, Entry


class Format(NamedTuple):
    suffix: str
    name: str
    purpose: str
    write: Callable[[Path, Dictionary], None]
    read: Callable[[Reading], Iterable[Entry]] | None = None
    other_suffixes: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    """The root elements by which an XML format is known, whatever the file is called."""
    is_one_file: bool = True
    may_be_empty: bool = False

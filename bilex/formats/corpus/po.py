"""Gettext catalogues."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import polib

from bilex.errors import BadInput
from bilex.formats.corpus.content import (
    KEYED,
    MESSAGE_KEY,
    Content,
    CorpusFormat,
    content_of_units,
    sides_of,
)
from bilex.formats.files import InputFile
from bilex.text.languages import find_language

_ACCELERATOR = re.compile(r"\s?\([&_~][A-Za-z0-9]\)|(?<!\w)[_~](?=[^\W\d_])|&(?=[^\W\d_])(?!\w+;)")


def read(file: InputFile, languages: Sequence[str]) -> Content:
    # polib ends a line at any Unicode line separator, and takes a short text for a file name.
    text = "".join(f"\n{' '.join(line.splitlines())}" for line in file.lines("replace"))
    try:
        catalogue = polib.pofile(f"#\n{text}", encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        place = f" at line {int(line[1]) - 2}" if line else ""
        raise BadInput(f"{file.name} is not valid PO{place}: mend it or export it again.") from None
    tags = _languages(catalogue.metadata)
    skipped: Counter[str] = Counter()
    units = (dict(zip(tags, map(_plain, pair), strict=True)) for pair in _pairs(catalogue, skipped))
    return content_of_units(file, units, languages, skipped)


def _languages(header: dict[str, str]) -> tuple[str, str]:
    """Messages are English unless the header says otherwise."""
    source, target = (
        header.get(field, "").partition("@")[0] for field in ("X-Source-Language", "Language")
    )
    return sides_of("en" if source in ("C", "") else source, find_language(target) or "")


def _pairs(catalogue: polib.POFile, skipped: Counter[str]) -> Iterator[tuple[str, str]]:
    for entry in catalogue:
        if entry.obsolete:
            skipped["obsolete"] += 1
        elif entry.fuzzy:
            skipped["fuzzy or unfinished"] += 1
        elif (
            "." in entry.msgid and MESSAGE_KEY.fullmatch(entry.msgid)
        ) or entry.msgid == "translator-credits":
            skipped[KEYED] += 1
        else:
            yield entry.msgid, entry.msgstr or entry.msgstr_plural.get(0, "")


def _plain(message: str) -> str:
    return _ACCELERATOR.sub("", message)


FORMAT = CorpusFormat((".po",), read, lambda lines: 'msgid ""' in lines[:50])

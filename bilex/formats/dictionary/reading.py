"""What every dictionary reader is given, and what it reports."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

from bilex.formats.files import InputFile

NO_TRANSLATION = "without a word in both languages"

# Controls, and marks that nobody sees. Joiners stay: Persian and Indic spelling needs them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SCORE = re.compile(r"-?\d{1,20}(\.\d+)?(e[-+]?\d\d?)?", re.ASCII | re.IGNORECASE)


@dataclass
class Reading:
    file: InputFile
    languages: tuple[str, str]
    """The project's source and target. A reader returns entries in this direction."""
    pivot: str
    skipped: Counter[str] = field(default_factory=Counter)
    layout: str = ""
    """Where the words were found, if the file left any doubt."""


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def paragraphs(text: str) -> str:
    """Keep the line breaks of a note, and lose its indentation."""
    return text and "\n".join(map(one_line, text.splitlines())).strip()


def number_in(text: str) -> int:
    """A spreadsheet may have saved 2 as 2.0."""
    number = score_in(text) or 0.0
    return int(number) if number.is_integer() and 0 < number < 1000 else 0


def score_in(text: str) -> float | None:
    return float(text) if _SCORE.fullmatch(text) else None


@lru_cache(maxsize=1024)
def time_in(text: str) -> str:
    """Return a date or time in ISO 8601, or "" for anything else."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            return moment.astimezone(UTC).isoformat()
        return moment.isoformat() if len(text) > 10 else moment.date().isoformat()
    return ""


def status_in(text: str) -> str:
    """Only bilex's own marks count: any other pair is what the user imports it as."""
    return text.lower() if text.lower() in ("bulk", "candidate", "rejected") else "accepted"

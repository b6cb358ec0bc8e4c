"""A dictionary entry, as every dictionary format reads and writes it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Example:
    source: str = ""
    target: str = ""
    corpus: str = ""


@dataclass(frozen=True, slots=True)
class Translation:
    text: str
    gender: str = ""
    status: str = "accepted"
    """One of "accepted", "bulk" (accepted, but not individually checked) and "candidate"."""
    reviewer: str = ""
    decided_at: str = ""
    """ISO 8601, in UTC."""
    score: float | None = None
    band: str = ""
    """The frequency band that a gold dictionary gives the headword."""


@dataclass(frozen=True, slots=True)
class Sense:
    translations: tuple[Translation, ...]
    label: str = ""
    """A usage label, such as "informal"."""
    note: str = ""
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    headword: str
    senses: tuple[Sense, ...]
    id: str = ""
    """Stays the same when the headword is corrected."""
    part_of_speech: str = ""
    gender: str = ""
    homograph: int = 0
    """From 1 where several entries share a spelling, otherwise 0."""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Dictionary:
    languages: tuple[str, str]
    """Of the headwords, then of the translations."""
    entries: list[Entry]
    reverse: bool = False
    """Whether the headwords are in the project's target language."""

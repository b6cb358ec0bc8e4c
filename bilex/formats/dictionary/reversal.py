"""Turning entries round, and gathering the pieces of an entry."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bilex.errors import BadInput
from bilex.formats.entry import Entry, Example, Sense, Translation

MOST_HOMOGRAPHS = 100
_MARKS = ("part_of_speech", "gender", "note")


def turned(entry: Entry) -> Iterator[Entry]:
    """Yield an entry for each translation. It takes the headword's part of speech."""
    for sense in entry.senses:
        examples = tuple(Example(e.target, e.source, e.corpus) for e in sense.examples)
        note = "\n".join(filter(None, (sense.note, entry.note)))
        for t in sense.translations:
            back = Translation(
                entry.headword, entry.gender, t.status, t.reviewer, t.decided_at, t.score
            )
            senses = (Sense((back,), sense.label, note, examples),)
            yield Entry(t.text, senses, part_of_speech=entry.part_of_speech, gender=t.gender)


def gathered(pieces: Iterable[Entry]) -> list[Entry]:
    """Join the pieces that share a spelling and do not contradict each other.

    Entries that still share a spelling are numbered as homographs.
    """
    spellings: dict[str, list[list[Entry]]] = {}
    for piece in pieces:
        groups = spellings.setdefault(piece.headword, [])
        for group in groups:
            if _agree(group[0], piece):
                group[0] = _completed(group[0], piece)
                group.append(piece)
                break
        else:
            groups.append([piece])
            if len(groups) > MOST_HOMOGRAPHS:
                raise BadInput(
                    f"More than {MOST_HOMOGRAPHS} different entries are spelt "
                    f"“{piece.headword[:40]}”: check that the headwords are in the right column."
                )
    entries = []
    for groups in spellings.values():
        numbered = len(groups) in (1, len({group[0].homograph for group in groups} - {0}))
        for number, group in enumerate(groups, 1):
            entry = group[0] if numbered else replace(group[0], homograph=number)
            if len(group) > 1:
                entry = replace(entry, senses=tuple(s for piece in group for s in piece.senses))
            entries.append(entry)
    return entries


def _agree(entry: Entry, piece: Entry) -> bool:
    marks = ((getattr(entry, name), getattr(piece, name)) for name in _MARKS)
    return entry.homograph == piece.homograph and all(a == b for a, b in marks if a and b)


def _completed(entry: Entry, piece: Entry) -> Entry:
    missing = [name for name in _MARKS if getattr(piece, name) and not getattr(entry, name)]
    return replace(entry, **{name: getattr(piece, name) for name in missing}) if missing else entry

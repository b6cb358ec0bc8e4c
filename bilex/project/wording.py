"""How an entry is written: the plain data that the log stores and the entry editor changes."""

import hashlib
import unicodedata
from typing import NotRequired, TypedDict

from bilex.errors import BadInput
from bilex.formats.entry import Entry, Example, Sense, Translation
from bilex.text.tokens import fold


class TranslationWording(TypedDict):
    word: str
    """What the verdicts are about: it stays when `text` is corrected or inflected."""
    text: str
    gender: str
    status: NotRequired[str]
    reviewer: NotRequired[str]
    decided_at: NotRequired[str]


class SenseWording(TypedDict):
    label: str
    note: str
    examples: list[dict[str, str]]
    translations: list[TranslationWording]


class Wording(TypedDict):
    id: str
    headword: str
    part_of_speech: str
    gender: str
    note: str
    senses: list[SenseWording]


def tidy(word: str) -> str:
    if tidied := " ".join(unicodedata.normalize("NFC", word).replace("\0", " ").split()):
        return tidied
    raise BadInput("A word is empty: type it, or leave the pair out.")


def entry_id(word: str, number: int = 1) -> str:
    """Name a word's nth entry, so that reviewers who start it at once agree on its identifier."""
    return "e" + hashlib.blake2b(f"{number} {fold(word)}".encode(), digest_size=8).hexdigest()


def blank_wording(word: str, part_of_speech: str = "") -> Wording:
    return Wording(
        id=entry_id(word),
        headword=word,
        part_of_speech=part_of_speech,
        gender="",
        note="",
        senses=[],
    )


def translations_in(wording: Wording) -> list[TranslationWording]:
    return [translation for sense in wording["senses"] for translation in sense["translations"]]


def as_entry(wording: Wording, homograph: int = 0) -> Entry:
    senses = tuple(
        Sense(
            tuple(
                Translation(t["text"], t["gender"], t["status"], t["reviewer"], t["decided_at"])
                for t in sense["translations"]
            ),
            sense["label"],
            sense["note"],
            tuple(Example(**example) for example in sense["examples"]),
        )
        for sense in wording["senses"]
    )
    return Entry(
        wording["headword"],
        senses,
        wording["id"],
        wording["part_of_speech"],
        wording["gender"],
        homograph,
        wording["note"],
    )


def absorb(wording: Wording, entry: Entry) -> None:
    """Add what the entry says and the wording lacks. Nothing already written is replaced."""
    for field in ("part_of_speech", "gender", "note"):
        wording[field] = wording[field] or getattr(entry, field)
    unmatched = list(wording["senses"])
    for sense in entry.senses:
        texts = {fold(translation.text) for translation in sense.translations}
        written = next((old for old in unmatched if _is_same_sense(old, sense, texts)), None)
        if written is None:
            written = SenseWording(label="", note="", examples=[], translations=[])
            wording["senses"].append(written)
        else:
            unmatched.remove(written)
        written["label"] = written["label"] or sense.label
        written["note"] = written["note"] or sense.note
        for example in sense.examples:
            quoted = {"source": example.source, "target": example.target, "corpus": example.corpus}
            if quoted not in written["examples"]:
                written["examples"].append(quoted)
        known = {fold(translation["text"]): translation for translation in written["translations"]}
        for new in sense.translations:
            kept = known.setdefault(
                fold(new.text), {"word": tidy(new.text), "text": new.text, "gender": ""}
            )
            kept["gender"] = kept["gender"] or new.gender
        written["translations"] = list(known.values())


def _is_same_sense(written: SenseWording, sense: Sense, texts: set[str]) -> bool:
    if (written["label"], written["note"]) == (sense.label, sense.note) == ("", "") and not (
        written["examples"] or sense.examples
    ):
        return True
    shares_a_translation = any(fold(t["text"]) in texts for t in written["translations"])
    return shares_a_translation and all(
        not old or not new or old == new
        for old, new in ((written["label"], sense.label), (written["note"], sense.note))
    )

"""Whole entries from outside, as decisions that add to the project's own."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bilex.formats.entry import Entry, Translation
from bilex.project import log
from bilex.project.article import IN_DICTIONARY
from bilex.project.decisions import verdict_on
from bilex.project.folder import Folder
from bilex.project.log import Decision
from bilex.project.wording import (
    Wording,
    absorb,
    blank_wording,
    entry_id,
    tidy,
    translations_in,
)
from bilex.text.tokens import fold


def add_entries(folder: Folder, new: Iterable[Entry], reviewer: str, *, summary: str = "") -> int:
    """Accept whole entries as one action. They add to the project's entries and replace nothing."""
    incoming = [entry for entry in map(_without_candidates, new) if entry.senses]
    with folder.writing() as database:
        owners = {
            row["id"]: (row["source_key"], row["headword"])
            for row in database.execute("SELECT id, source_key, headword FROM entries")
        }
        by_word = defaultdict(list)
        for entry in incoming:
            key = fold(entry.headword)
            owner, headword = owners.setdefault(entry.id, (key, entry.headword))
            if entry.id and headword == entry.headword:
                by_word[owner].append(entry)
            else:
                by_word[key].append(replace(entry, id="") if entry.id else entry)
        articles = log.read_articles(database, by_word)
        decisions = []
        for key, group in by_word.items():
            article = articles.get(key)
            word = article.word if article else group[0].headword
            decisions += _additions(word, article.entries() if article else [], group)
        summary = summary or f"{len(incoming):,} entries added"
        return log.append(database, decisions, reviewer, "import", summary)


def _without_candidates(entry: Entry) -> Entry:
    senses = [
        replace(sense, translations=accepted) if accepted != sense.translations else sense
        for sense in entry.senses
        if (accepted := tuple(t for t in sense.translations if t.status in IN_DICTIONARY))
    ]
    return replace(entry, headword=tidy(entry.headword), senses=tuple(senses))


def _additions(word: str, wordings: list[Wording], group: list[Entry]) -> list[Decision]:
    """Return the decisions that add a group of entries to those that their word has."""
    before = {wording["id"]: log.to_json(wording) for wording in wordings}
    found_as = {fold(t["text"]): t["word"] for old in wordings for t in translations_in(old)}
    decisions = []
    for entry in group:
        wording = _wording_for(entry, word, wordings)
        absorb(wording, entry)
        decisions += [
            _acceptance(word, found_as.get(fold(new.text), new.text), new, wording["id"])
            for sense in entry.senses
            for new in sense.translations
        ]
    if len(wordings) == 1 and not before and _says_only_its_pairs(wordings[0], word):
        return decisions
    if before != {wording["id"]: log.to_json(wording) for wording in wordings}:
        decisions += [Decision("edited", word, "", new, new["id"]) for new in wordings]
    return decisions


def _acceptance(word: str, target: str, translation: Translation, entry: str) -> Decision:
    return verdict_on(
        word,
        target,
        "accepted",
        bulk=translation.status == "bulk",
        reviewer=translation.reviewer,
        decided_at=translation.decided_at,
    )._replace(entry=entry)


def _wording_for(entry: Entry, word: str, wordings: list[Wording]) -> Wording:
    """Find the wording that the entry continues, or add a homograph to the list."""
    alike = [wording for wording in wordings if wording["headword"] == entry.headword]
    if entry.homograph:
        alike = alike[entry.homograph - 1 : entry.homograph]
    matches = [wording for wording in wordings if wording["id"] == entry.id] or [
        wording
        for wording in alike
        if not entry.part_of_speech or wording["part_of_speech"] in ("", entry.part_of_speech)
    ]
    if matches:
        return matches[0]
    taken = {wording["id"] for wording in wordings}
    free = next(id_ for n in range(len(taken) + 1) if (id_ := entry_id(word, n + 1)) not in taken)
    wordings.append(blank_wording(entry.headword) | {"id": entry.id or free})
    return wordings[-1]


def _says_only_its_pairs(wording: Wording, word: str) -> bool:
    targets = [translation["word"] for translation in translations_in(wording)]
    translations = [{"word": target, "text": target, "gender": ""} for target in targets]
    sense = {"label": "", "note": "", "examples": [], "translations": translations}
    return wording == {**blank_wording(word), "senses": [sense]}

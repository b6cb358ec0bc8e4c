"""Record decisions, undo them, and read the dictionary and the feedback that they make."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from bilex.errors import BadInput
from bilex.formats.entry import Entry, Translation
from bilex.project import log
from bilex.project.article import IN_DICTIONARY, VERDICTS
from bilex.project.folder import Folder
from bilex.project.log import SIDES, Decision
from bilex.project.wording import (
    Wording,
    absorb,
    as_entry,
    blank_wording,
    entry_id,
    tidy,
    translations_in,
)
from bilex.text.tokens import fold


@dataclass(frozen=True)
class Feedback:
    """What a run learns from. A disputed pair is neither accepted nor rejected."""

    accepted: list[tuple[str, str]]
    rejected: list[tuple[str, str]]
    bulk: set[tuple[str, str]]
    """The accepted pairs that nobody checked one by one."""
    sampled: list[tuple[str, str, bool]]
    """Verdicts on first candidates in the random-sample queue, where none goes unjudged."""
    merges: dict[str, dict[str, str]]
    """For each language, the right lemma of each wrong one, which is folded."""
    non_words: dict[str, set[str]]
    """For each language, folded."""


def verdict_on(source: str, target: str, verdict: str, **detail: object) -> Decision:
    if verdict not in VERDICTS:
        raise BadInput(f"There is no verdict called {verdict!r}: say accepted or rejected.")
    given = {name: value for name, value in detail.items() if value}
    return Decision(verdict, tidy(source), tidy(target), given)


def record_verdicts(
    folder: Folder,
    verdicts: Iterable[tuple[str, str, str]],
    reviewer: str,
    *,
    bulk: bool = False,
    summary: str = "",
    kind: str = "verdicts",
) -> int:
    """Record (source, target, verdict) triples as one action, and return it for `undo`."""
    decisions = [verdict_on(*verdict, bulk=bulk) for verdict in verdicts]
    tally = Counter(decision.kind for decision in decisions)
    summary = summary or ", ".join(f"{count:,} {kind}" for kind, count in tally.items())
    with folder.writing() as database:
        return log.append(database, decisions, reviewer, kind, summary)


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


def undo(folder: Folder, action: int, reviewer: str | None = None) -> None:
    with folder.writing() as database:
        log.cancel(database, action, reviewer)


def entries(folder: Folder) -> list[Entry]:
    """Return the dictionary: every entry that has an accepted translation."""
    with folder.reading() as database:
        rows = database.execute(
            "SELECT headword, wording FROM entries ORDER BY source_key, position"
        ).fetchall()
    sharing, numbered = Counter(headword for headword, _ in rows), Counter[str]()
    found = []
    for headword, wording in rows:
        if sharing[headword] > 1:
            numbered[headword] += 1
        found.append(as_entry(json.loads(wording), numbered[headword]))
    return found


def feedback(folder: Folder) -> Feedback:
    """Return the decisions in the words of the corpora, however the entries write them."""
    with folder.reading() as database:
        database.execute("BEGIN")
        pairs = database.execute("SELECT * FROM pairs").fetchall()
        sampled = database.execute(
            "SELECT DISTINCT source, target, status != 'rejected' FROM pairs"
            " WHERE status != 'disputed' AND (source_key, target_key) IN ("
            "  SELECT source_key, target_key FROM standing_decisions"
            "  WHERE action_kind = 'sample' AND json_extract(detail, '$.rank') = 1)"
        ).fetchall()
        languages = dict(zip((folder.source, folder.target), SIDES, strict=True))
        merges = {language: log.merges(database, side) for language, side in languages.items()}
        unwords = {language: non_words(database, side) for language, side in languages.items()}
    accepted = _as_found(folder, [pair for pair in pairs if pair["status"] in IN_DICTIONARY])
    rejected = [(pair["source"], pair["target"]) for pair in pairs if pair["status"] == "rejected"]
    for pair in pairs:
        if pair["status"] not in IN_DICTIONARY:  # a verdict on the lemma itself counts for more
            accepted.pop((pair["source"], pair["target"]), None)
    return Feedback(
        accepted=list(accepted),
        rejected=rejected,
        bulk={pair for pair, status in accepted.items() if status == "bulk"},
        sampled=[(source, target, bool(right)) for source, target, right in sampled],
        merges=merges,
        non_words=unwords,
    )


def non_words(database: sqlite3.Connection, side: str) -> set[str]:
    """Return the words marked as no word, less those for which somebody's acceptance stands."""
    marked = database.execute(
        f"SELECT {side}_key FROM standing_decisions AS mark WHERE kind = 'no-word' AND {side} != ''"
        f" AND NOT EXISTS (SELECT 1 FROM pairs WHERE {side}_key = mark.{side}_key"
        "  AND status != 'rejected')"
    )
    return {key for (key,) in marked}


def _as_found(folder: Folder, pairs: list[sqlite3.Row]) -> dict[tuple[str, str], str]:
    """Map pairs of lemmas to their status. A typed form comes first, and then its lemma."""
    from bilex.project.lemmas import Lemmas  # recording a verdict needs no corpus, nor NumPy

    source, target = (cache(Lemmas(folder, end).behind) for end in (folder.source, folder.target))
    found: dict[tuple[str, str], str] = {}
    for pair in pairs:
        if (judged := (pair["source"], pair["target"])) == (pair["headword"], pair["translation"]):
            found[judged] = pair["status"]
        lemmas = source(judged[0], pair["headword"]), target(judged[1], pair["translation"])
        found.setdefault(lemmas, pair["status"])
    return found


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

"""Turn what a reviewer did in the browser into actions in the log, each exactly once.

A browser sends its outbox again until it hears that an item is saved. Every item has a `token`
and a `kind`; all but an undo have a `word` and its `side`.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

from bilex.errors import BadInput
from bilex.formats.entry import Entry, Example, Sense, Translation
from bilex.project import log
from bilex.project.decisions import verdict_on
from bilex.project.folder import Folder
from bilex.project.log import SIDES, Decision, on_word
from bilex.project.wording import (
    SenseWording,
    Wording,
    absorb,
    blank_wording,
    tidy,
    translations_in,
)
from bilex.review.claims import release
from bilex.review.standing import Standing
from bilex.text.tokens import fold

Item = Mapping[str, Any]
CROSSED = "Two edits of this entry crossed: compare them in its history."


def save(folder: Folder, reviewer: str, items: Iterable[Item]) -> dict[str, str]:
    """Map each token to "" once its item is on disk, or else to why it never will be."""
    outcomes = {}
    with folder.writing() as database:
        for item in items:
            database.execute("SAVEPOINT item")
            try:
                if log.action_with_token(database, item["token"]) is None:
                    _record(database, reviewer, item)
                outcomes[item["token"]] = ""
            except BadInput as refusal:
                database.execute("ROLLBACK TO item")
                outcomes[item["token"]] = str(refusal)
            database.execute("RELEASE item")
    return outcomes


def _record(database: sqlite3.Connection, reviewer: str, item: Item) -> None:
    kind, token = item["kind"], item["token"]
    if kind == "undo":
        if action := log.action_with_token(database, item["undoes"]):
            log.cancel(database, action, reviewer, token)
        return
    word, side = tidy(item["word"]), SIDES[SIDES.index(item["side"])]
    decisions = [verdict_on(**verdict) for verdict in item.get("verdicts", ())]
    if kind in ("review", "merge", "no-word") and fold(word) in Standing(database, side).flags:
        decisions.append(on_word("unflagged", side, word))
    if kind == "review":
        decisions.append(on_word("reviewed", side, word))
    elif kind == "skip":
        decisions.append(on_word("skipped", side, word))
    elif kind == "flag":
        decisions.append(on_word("flagged", side, word, note=item.get("note", "")))
    elif kind == "merge":
        decisions.append(_merger(database, side, word, tidy(item["into"])))
    elif kind == "no-word":
        decisions += [on_word("no-word", side, word), *_rejections(database, side, word)]
    if edit := item.get("edit"):
        decisions += _edits(database, edit)
    decisions += _kept_examples(database, item.get("examples", ()))
    release(database, reviewer, word)
    kind = "sample" if item.get("sample") else kind
    log.append(database, decisions, reviewer, kind, item.get("summary", word), token)


def _merger(database: sqlite3.Connection, side: str, wrong: str, right: str) -> Decision:
    if fold(log.merges(database, side).get(fold(right), right)) == fold(wrong):
        raise BadInput(f"{right} is {wrong} already: name another lemma, or undo that merge.")
    return on_word("merged", side, wrong, into=right)


def _rejections(database: sqlite3.Connection, side: str, word: str) -> list[Decision]:
    """Reject a non-word's pairs, so that anyone who accepted one is disagreed with openly."""
    pairs = database.execute(
        f"SELECT source, target FROM pairs WHERE {side}_key = ? AND status != 'rejected'",
        (fold(word),),
    )
    return [verdict_on(source, target, "rejected") for source, target in pairs]


def _edits(database: sqlite3.Connection, edit: Item) -> list[Decision]:
    word, wordings = tidy(edit["word"]), list(map(_checked, edit["wordings"]))
    article = next(iter(log.read_articles(database, [word]).values()), None)
    marks = []
    if article and article.revision > edit["revision"]:
        marks.append(on_word("flagged", "source", word, note=CROSSED))
    elif article:  # an entry that lost all its translations must not get one back unasked
        sent = {wording["id"] for wording in wordings}
        unseen = (old for old in article.wordings.values() if old["id"] not in sent)
        wordings += [old | {"senses": []} for old in unseen if old["senses"]]
    return [*(Decision("edited", word, "", new, new["id"]) for new in wordings), *marks]


def _checked(sent: Item) -> Wording:
    """Keep what a reviewer writes, and nothing that the verdicts decide."""
    senses = [
        SenseWording(
            label=sense["label"].strip(),
            note=sense["note"].strip(),
            examples=[
                {part: example[part] for part in ("source", "target", "corpus")}
                for example in sense["examples"]
            ],
            translations=[
                {"word": tidy(t["word"]), "text": tidy(t["text"]), "gender": t["gender"].strip()}
                for t in sense["translations"]
            ],
        )
        for sense in sent["senses"]
    ]
    return Wording(
        id=sent["id"],
        headword=tidy(sent["headword"]),
        part_of_speech=sent["part_of_speech"].strip(),
        gender=sent["gender"].strip(),
        note=sent["note"].strip(),
        senses=senses,
    )


def _kept_examples(database: sqlite3.Connection, kept: Iterable[Item]) -> list[Decision]:
    """Put each example into the sense that holds its translation."""
    wordings: dict[str, list[Wording]] = {}
    for choice in kept:
        word, target = tidy(choice["source"]), fold(choice["target"])
        if word not in wordings:
            written = [e for a in log.read_articles(database, [word]).values() for e in a.entries()]
            wordings[word] = written or [blank_wording(word, choice["part_of_speech"])]
        wording, text = next(
            (
                (wording, translation["text"])
                for wording in wordings[word]
                for translation in translations_in(wording)
                if fold(translation["word"]) == target
            ),
            (wordings[word][0], choice["target"]),
        )
        sense = Sense((Translation(text),), examples=(Example(**choice["example"]),))
        absorb(wording, Entry(word, (sense,)))
    return [
        Decision("edited", word, "", _checked(wording), wording["id"])
        for word, written in wordings.items()
        for wording in written
    ]

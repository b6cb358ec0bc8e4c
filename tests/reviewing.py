"""Act as a browser does, through the outbox."""

from uuid import uuid4

from bilex.project.decisions import entries
from bilex.review import outbox
from bilex.review.dictionary import open_entry


def post(folder, kind, word="", by="first", **fields):
    """Save one action, and return its token."""
    item = {"token": uuid4().hex, "kind": kind, "word": word, "side": "source", **fields}
    assert outbox.save(folder, by, [item]) == {item["token"]: ""}
    return item["token"]


def judged(word, accepted=(), rejected=(), **detail):
    return [
        {"source": word, "target": target, "verdict": verdict, **detail}
        for verdict, targets in (("accepted", accepted), ("rejected", rejected))
        for target in targets
    ]


def review(folder, word, accepted=(), rejected=(), by="first", **fields):
    return post(folder, "review", word, by, verdicts=judged(word, accepted, rejected), **fields)


def draft(folder, word):
    """Return what the editor opens with, and sends back as its edit."""
    opened = open_entry(folder, word)
    return {part: opened[part] for part in ("word", "revision", "wordings")}


def layout(folder):
    return [
        (entry.headword, [[t.text for t in sense.translations] for sense in entry.senses])
        for entry in entries(folder)
    ]


def in_bulk(folder):
    with folder.reading() as database:
        rows = database.execute("SELECT source, target FROM pairs WHERE status = 'bulk'")
        return set(map(tuple, rows))

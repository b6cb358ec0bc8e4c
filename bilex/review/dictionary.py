"""Find entries, open one for editing, and list the disagreements."""

import json
from typing import Any, NamedTuple

from bilex.project import log
from bilex.project.folder import Folder
from bilex.project.history import history
from bilex.project.wording import Wording, blank_wording
from bilex.text.tokens import fold

PAGE = 100


class Found(NamedTuple):
    word: str
    wording: Wording


class Disagreement(NamedTuple):
    source: str
    target: str
    accepted_by: list[str]
    rejected_by: list[str]


def search(folder: Folder, text: str, count: int = PAGE) -> tuple[int, list[Found]]:
    """Return how many words have the text in a headword or translation, and the closest."""
    with folder.reading() as database:
        if key := fold(text):
            keys = database.execute(
                "SELECT source_key FROM pairs WHERE status IN ('accepted', 'bulk')"
                " AND (instr(source_key, :key) OR instr(target_key, :key)"
                "  OR instr(lower(headword), :key) OR instr(lower(translation), :key)"
                "  OR instr(headword, :text) OR instr(translation, :text))"
                " ORDER BY :key NOT IN (source_key, target_key, headword, translation),"
                "  instr(source_key, :key) != 1 AND instr(target_key, :key) != 1, source_key",
                {"key": key, "text": text.strip()},
            )
            words = list(dict.fromkeys(word for (word,) in keys))
            total = len(words)
        else:
            (total,) = database.execute("SELECT count(DISTINCT source_key) FROM entries").fetchone()
            keys = database.execute(
                "SELECT DISTINCT source_key FROM entries ORDER BY source_key LIMIT ?", (count,)
            )
            words = [word for (word,) in keys]
        rows = database.execute(
            "SELECT source_key, wording FROM json_each(?) AS wanted"
            " JOIN entries ON source_key = wanted.value ORDER BY wanted.key, position",
            (log.to_json(words[:count]),),
        )
        return total, [Found(word, json.loads(wording)) for word, wording in rows]


def open_entry(folder: Folder, word: str) -> dict[str, Any]:
    """Return a source word's entries as the editor takes them, with their history."""
    with folder.reading() as database:
        database.execute("BEGIN")
        article = next(iter(log.read_articles(database, [word]).values()), None)
        (revision,) = database.execute("SELECT coalesce(max(id), 0) FROM actions").fetchone()
    word = article.word if article else word
    return {
        "word": word,
        "revision": revision,
        "wordings": (article and article.entries()) or [blank_wording(word)],
        "history": [action._asdict() for action in history(folder, word)],
    }


def disagreements(folder: Folder, count: int = PAGE) -> tuple[int, list[Disagreement]]:
    """Return how many pairs are disputed, and the first of them."""
    with folder.reading() as database:
        database.execute("BEGIN")
        keys = database.execute(
            "SELECT source_key, target_key FROM pairs WHERE status = 'disputed'"
        ).fetchall()
        articles = log.read_articles(database, [source for source, _ in keys[:count]])
    found = []
    for source, target in keys[:count]:
        pair = articles[source].pairs[target]
        against = [name for name, vote in pair.votes.items() if vote.status == "rejected"]
        for_it = [name for name in pair.votes if name not in against]
        found.append(Disagreement(articles[source].word, pair.target, for_it, against))
    return len(keys), found

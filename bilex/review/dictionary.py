"""Find entries, open one for editing, and list the disagreements."""

import json
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from bilex.project import log
from bilex.project.folder import Folder
from bilex.project.history import history
from bilex.project.wording import Wording, blank_wording
from bilex.review.standing import Standing
from bilex.text.tokens import fold

PAGE = 100
LONGEST_QUERY = 100
LAST_ACCENTED = 0x1FFF
"""Latin, Greek and Cyrillic letters with accents all come before this code point."""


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
        if key := fold(text)[:LONGEST_QUERY]:
            keys = database.execute(
                "SELECT source_key FROM pairs WHERE status IN ('accepted', 'bulk') AND"
                " source || ' ' || target || ' ' || headword || ' ' || translation GLOB :anywhere"
                " ORDER BY :key NOT IN (source_key, target_key, headword, translation),"
                "  headword NOT GLOB :start AND translation NOT GLOB :start,"
                "  length(headword) + length(translation), source_key",
                {"key": key, "start": f"{_pattern(key)}*", "anywhere": f"*{_pattern(key)}*"},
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


def _pattern(key: str) -> str:
    """Return a GLOB pattern that ignores case, and accents where none were typed."""
    return "".join(
        letter if letter in "]^" else f"[{letter}{_variants().get(letter, '')}]" for letter in key
    )


@cache
def _variants() -> dict[str, str]:
    variants: defaultdict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(LAST_ACCENTED + 1))):
        for plain in {letter.lower(), unicodedata.normalize("NFD", letter.lower())[0]}:
            variants[plain] += letter
    return variants


def open_entry(folder: Folder, word: str) -> dict[str, Any]:
    """Return a source word's entries as the editor takes them, with their history."""
    with folder.reading() as database:
        database.execute("BEGIN")
        article = next(iter(log.read_articles(database, [word]).values()), None)
        (revision,) = database.execute("SELECT coalesce(max(id), 0) FROM actions").fetchone()
        word = article.word if article else word
        flag = Standing(database, "source").flags.get(fold(word))
    return {
        "word": word,
        "revision": revision,
        "flag": flag,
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

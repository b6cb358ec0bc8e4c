"""What the columns of a word list hold, from its header or else from its cells."""

import re
from dataclasses import dataclass, field

from bilex.errors import BadInput
from bilex.formats.delimited import Row
from bilex.formats.dictionary.orientation import SAMPLE, find_sides, share_in_script
from bilex.formats.dictionary.reading import Reading
from bilex.text.identification import count_known
from bilex.text.languages import find_language, language_name, match_language
from bilex.text.tokens import fold

HEADER_WITHIN = 20
MOST_COLUMNS = 60
MOST_WORD_COLUMNS = 8

_HEADWORD = re.compile(
    "source|src|headword|words?|terms?|lemma|entry|palabra|término|lema|origen|mot|terme|wort"
    "|begriff|palavra|termo|parola|termine|woord|слово|термин|단어|표제어|용어|원어|원문"
    "|単語|見出し語|用語|单词|词语|术语"
)
_TRANSLATION = re.compile(
    "target|tgt|trg|translations?|meaning|gloss|equivalente?|traducción|significado|destino"
    "|traduction|cible|sens|übersetzung|bedeutung|tradução|traduzione|vertaling|перевод|значение"
    "|뜻|의미|번역어?|대역어|訳語?|意味|翻译|译文|释义"
)
_ROLES = ("headword", "translation")
_FILLERS = {"text", "language", "lang"}
_FIELDS = re.compile(
    r"band|part_of_speech|(source_|target_)?gender|homograph|sense|label|(entry_)?note|status|score"
    r"|rank|reviewer|decided_at|entry_id|verdict|other_translations|example(_\d\d?)?(_\w+)?"
)
_ALIASES = {
    "pos": "part_of_speech",
    "class": "part_of_speech",
    "word_class": "part_of_speech",
    "usage": "label",
    "notes": "note",
    "comment": "note",
    "comments": "note",
}


@dataclass(frozen=True)
class Layout:
    source: int
    target: int
    start: int = 0
    """The first row of words."""
    fields: dict[str, int] = field(default_factory=dict)
    turned: bool = False
    """The table's own headwords are in the project's target language."""
    synonyms: dict[int, list[int]] = field(default_factory=dict)
    """For a column such as "Translation 1", it and the others that are headed alike."""


def find_layout(reading: Reading, rows: list[Row]) -> Layout:
    return find_header(reading, rows) or _without_header(reading, rows)


def find_header(reading: Reading, rows: list[Row]) -> Layout | None:
    """Find a row near the top that names two columns of words, by language or by role."""
    ignored = _language_columns(reading, rows)
    roles = [
        ["" if at in ignored else _role(label, reading.languages) for at, label in enumerate(cells)]
        for cells in (cells[:MOST_COLUMNS] for _, cells in rows[:HEADER_WITHIN])
    ]
    # A note above the table, such as "Source language: Korean", mixes a role with a language.
    for wanted in (reading.languages, _ROLES, (*reading.languages, *_ROLES)):
        for start, row in enumerate(roles, 1):
            if len(places := [row.index(role) for role in wanted if role in row]) >= 2:
                return _under_header(reading, rows, start, places, wanted == reading.languages)
    return None


def _under_header(
    reading: Reading, rows: list[Row], start: int, places: list[int], are_named: bool
) -> Layout:
    header = rows[start - 1][1]
    source, target = places[0], places[-1]
    is_turned = target < source
    if not are_named:
        sides = find_sides(reading, [_column(rows[start:], place) for place in (source, target)])
        is_turned = sides == (1, 0)
        source, target = (target, source) if is_turned else (source, target)
    stems = [fold(label).rstrip(" _0123456789") for label in header[:MOST_COLUMNS]]
    synonyms = {
        first: [place for place, stem in enumerate(stems) if stem == stems[first]]
        for first in (source, target)
    }
    return Layout(source, target, start, _fields(header), is_turned, synonyms)


def _language_columns(reading: Reading, rows: list[Row]) -> set[int]:
    """Return the columns that give the language of a word on every row."""
    if len(rows) < 4:
        return set()
    last = zip(*(cells[:MOST_COLUMNS] for _, cells in rows[-3:]), strict=False)
    return {
        place
        for place, cells in enumerate(last)
        if len(set(cells)) == 1 and match_language(cells[0], reading.languages)
    }


def _field_columns(reading: Reading, rows: list[Row]) -> set[int]:
    """Under a header that names only one column of words, its other fields are still not words."""
    top = next((cells[:MOST_COLUMNS] for _, cells in rows if len(cells) > 1), [])
    is_header = any(_role(label, reading.languages) for label in top)
    return {place for name, place in _fields(top).items() if is_header and name != "sense"}


def _without_header(reading: Reading, rows: list[Row]) -> Layout:
    width = min(max((len(cells) for _, cells in rows), default=0), MOST_COLUMNS)
    columns = [_column(rows, place) for place in range(width)]
    ignored = _language_columns(reading, rows) | _field_columns(reading, rows)
    places = [at for at, column in enumerate(columns) if at not in ignored and _holds_words(column)]
    if len(places) < 2:
        raise BadInput(
            f"{reading.file.name} does not have two columns of words: put each word and its "
            "translation on one line, with a tab, comma or semicolon between them."
        )
    _refuse_other_language(reading, *next(row for row in rows if len(row[1]) > 1))
    places = places[:MOST_WORD_COLUMNS]
    source, target = (places[i] for i in find_sides(reading, [columns[p] for p in places]))
    top = next(i for i, (_, cells) in enumerate(rows) if len(cells) > max(source, target))
    fields = _fields(rows[top][1])
    if set(fields.values()) - {source, target}:
        return Layout(source, target, top + 1, fields)
    if _stands_apart(reading, rows[top:], {source: 0, target: 1}):
        return Layout(source, target, top + 1)
    # OmegaT's third column is a comment.
    return Layout(source, target, 0, {"note": 2} if width == 3 and source + target == 1 else {})


def _stands_apart(reading: Reading, rows: list[Row], sides: dict[int, int]) -> bool:
    """Whether the first row is a header in words of its own: it is unlike all the rows below."""
    top, below = rows[0][1], rows[1:SAMPLE]
    for place, label in enumerate(top[:MOST_COLUMNS]):
        cells = list(filter(None, _column(below, place)))
        if place in sides and len(cells) >= 5:
            language = reading.languages[sides[place]]
            unlike = (
                not share_in_script([label], language) and share_in_script(cells, language) == 1
            )
            if unlike and not label.isupper() and any(map(str.isalpha, label)):
                return True
        elif cells and all(map(str.isdecimal, cells)) and label and not label.isdecimal():
            return True
    return False


def _role(label: str, languages: tuple[str, str]) -> str:
    """Return the language that a label names, or "headword", "translation" or nothing."""
    if len(label) > 60:
        return ""
    if language := match_language(label, languages):
        return language
    words = set(re.findall(r"[^\W\d_]+", fold(label))) - _FILLERS
    rest = [w for w in words if not (_HEADWORD.fullmatch(w) or _TRANSLATION.fullmatch(w))]
    if rest:
        named = {match_language(word, languages) or "" for word in rest}
        return named.pop() if len(named) == 1 else ""
    return "translation" if any(map(_TRANSLATION.fullmatch, words)) else "headword" if words else ""


def _refuse_other_language(reading: Reading, line: int, cells: list[str]) -> None:
    """Refuse a header that names one of our languages and a third."""
    labels = [label for label in cells[:MOST_COLUMNS] if label]
    if not any(match_language(label, reading.languages) for label in labels):
        return
    if len("".join(labels[:2])) == 4 and all(
        any(count_known([label], code) for code in reading.languages) for label in labels[:2]
    ):
        return  # A pair such as "in" and "en".
    # Nearly any three letters are the code of some language, so those say nothing.
    others = [find_language(label) for label in labels if len(label) != 3]
    if other := next((code for code in others if code and code not in reading.languages), None):
        source, target = map(language_name, reading.languages)
        raise BadInput(
            f"Line {line} of {reading.file.name} names {language_name(other)}, but the project "
            f"pairs {source} with {target}: choose a file that has a column for each of them."
        )


def _fields(header: list[str]) -> dict[str, int]:
    names = (re.sub(r"[\s_-]+", "_", fold(label)) for label in header)
    named = [(_ALIASES.get(name, name), place) for place, name in enumerate(names)]
    return {name: place for name, place in reversed(named) if _FIELDS.fullmatch(name)}


def _column(rows: list[Row], place: int) -> list[str]:
    sample = rows[:: 1 + len(rows) // SAMPLE]
    return [cells[place] if place < len(cells) else "" for _, cells in sample if len(cells) > 1]


def _holds_words(column: list[str]) -> bool:
    return 3 * sum(any(map(str.isalpha, cell)) for cell in column) > len(column)

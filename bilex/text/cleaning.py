"""Text without the markup, placeholders and invisible characters that are not its words."""

import html
import re
from collections.abc import Iterable
from functools import partial
from unicodedata import normalize

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
TAG = re.compile(
    r"""</?([A-Za-z][A-Za-z0-9_:-]*+|\d{1,3})
    (?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+/?>""",
    re.VERBOSE,
)
_SPACING_TAGS = re.compile(r"br|p|div|li|[uod]l|d[dt]|t[dhr]|h[1-6r]|img|ph|x|tab", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"""%(?:\(\w++\)|\d++\$|(?=\.\d))[-+\#0]?\d*+(?:\.\d++)?l{0,2}[sdifuxXrcgS@]
    | %(?<![\d%]%)[-+\#0]?\d*+(?:\.\d++)?l{0,2}z?[sdifuxXrcgS@](?![A-Za-z])
    | %[A-Za-z_]\w*+%
    | \$(?<![\w$]\$)[A-Za-z_]\w*+(?:\.[a-z_]\w*+)*+[|$]?
    | [$%]?\{\{?\ ?[\w.$]*+(?:[:!|][^{}]{0,30}+)?\ ?\}\}?
    | \{\\[^{}]{1,60}+\}""",
    re.VERBOSE | re.ASCII,
)
# The syntax of ICU messages, as in {n, plural, one {# file} other {# files}}.
_CHOICE = re.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_CHOICE_SYNTAX = re.compile(rf"(?:{_CHOICE.pattern}|\}})\s*+=?\w++\s*+\{{|\{{\w++\}}|[}}#]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\xad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff]")


def clean_all(texts: Iterable[str]) -> list[str]:
    """Return each text in NFC, single-spaced. Text that is clean already is only looked at."""
    return [
        clean(text)
        if "<" in text
        or "&" in text
        or "%" in text
        or "{" in text
        or "$" in text
        or "\\" in text
        or "  " in text
        or not text.isprintable()
        else text.strip()
        for text in map(partial(normalize, "NFC"), texts)
    ]


def clean(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    if ":\\" not in text:  # Outside a path, this is a line break that was left escaped.
        text = text.replace("\\n", " ")
    if _CHOICE.search(text):
        text = _CHOICE_SYNTAX.sub(" ", text)
    text = _PLACEHOLDER.sub(" ", TAG.sub(_in_place_of_tag, text))
    return normalize("NFC", " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split()))


def _in_place_of_tag(tag: re.Match[str]) -> str:
    """Formatting may change in the middle of a word, but other tags stand between words."""
    before, after = tag.string[tag.start() - 1 : tag.start()], tag.string[tag.end() : tag.end() + 1]
    ends_sentence = before in (".", "!", "?", ":") and (after == "<" or after.isupper())
    return " " if ends_sentence or _SPACING_TAGS.fullmatch(tag[1]) else ""

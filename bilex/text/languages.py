"""Language codes and names, from the Unicode CLDR data that Babel ships."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from babel import localedata
from babel.core import get_global

from bilex.errors import BadInput
from bilex.text.tokens import fold

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")
_NOT_LANGUAGES = {"und", "mul", "mis", "zxx"}
_RIGHT_TO_LEFT = {"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
_SCRIPT_PARTS = {
    "Hans": ("Han",),
    "Hant": ("Han",),
    "Jpan": ("Hiragana", "Katakana"),
    "Kore": ("Hangul",),
}


def language_code(name: str) -> str:
    """Return the ISO 639 code for a code, tag or name: "ko" for "ko-KR", "KOR" or "한국어"."""
    if code := find_language(name):
        return code
    raise BadInput(f"“{name}” is not a known language: give its ISO 639 code, such as ko or es.")


def find_language(name: str) -> str | None:
    name = _bare(name)
    return _from_tag(name) or _english_names().get(name) or _own_names().get(name)


def match_language(label: str, among: Sequence[str]) -> str | None:
    """Return the one of these languages that a label names, in English or in any of them."""
    label = _bare(label)
    tagged = _from_tag(label)
    if tagged in among:
        return tagged
    for code in among:
        if any(label == fold(_names_in(locale).get(code, code)) for locale in ("en", *among)):
            return code
    return None


def labelled_language(label: str, among: Sequence[str]) -> str | None:
    """Like `match_language`, but also know other widely used codes and their English names."""
    code = _from_tag(_bare(label)) or _english_names().get(_bare(label), "")
    return match_language(label, among) or (code if len(code) == 2 else None)


def language_name(code: str) -> str:
    return _names_in("en").get(code, code)


def is_right_to_left(code: str) -> bool:
    return _script(code) in _RIGHT_TO_LEFT


def usual_scripts(code: str) -> tuple[str, ...]:
    """Return the Unicode scripts that mark text in a language, or none if they are uncertain."""
    if not localedata.exists(code):
        return ()
    variants = (name.split("_") for name in localedata.locale_identifiers())
    scripts = {parts[1] for parts in variants if parts[0] == code and len(parts) > 1}
    scripts = {script for script in scripts if len(script) == 4} | {_script(code)}
    return tuple(part for script in sorted(scripts) for part in _SCRIPT_PARTS.get(script, [script]))


def _script(code: str) -> str:
    return get_global("likely_subtags").get(code, "und_Latn").split("_")[1]


def _bare(name: str) -> str:
    return fold(name.partition("(")[0])


def _from_tag(tag: str) -> str | None:
    match = _TAG.fullmatch(tag)
    if not match or match[1] in _NOT_LANGUAGES:
        return None
    code = match[1]
    if code in _names_in("en"):
        return code
    code = get_global("language_aliases").get(code, code).split("_")[0]
    return code if code in _names_in("en") or code in get_global("likely_subtags") else None


@cache
def _names_in(locale: str) -> Mapping[str, str]:
    if not localedata.exists(locale):
        return {}
    return localedata.load(locale, merge_inherited=False)["languages"]


@cache
def _english_names() -> dict[str, str]:
    return {fold(name): code for code, name in _names_in("en").items() if _from_tag(code) == code}


@cache
def _own_names() -> dict[str, str]:
    """Reads every locale, which takes half a second, so it is the last resort."""
    codes = [code for code in localedata.locale_identifiers() if "_" not in code]
    return {fold(_names_in(code)[code]): code for code in codes if code in _names_in(code)}

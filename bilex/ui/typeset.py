"""Words, sentences and small tables as HTML, each text escaped and set in its own language."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from bilex.review.examples import Line, Quotation
from bilex.text.languages import is_right_to_left
from bilex.ui.text import plain

STYLE = Path(__file__).with_suffix(".css")


def use_style() -> None:
    st.html(STYLE)


def show(*parts: str) -> None:
    st.html(Markup('<div class="typeset">{}</div>').format(Markup().join(parts)))


def label(text: str) -> str:
    """Return Markdown for a word that, if it runs from right to left, leaves its line in order."""
    return f"\N{FIRST STRONG ISOLATE}{plain(text)}\N{POP DIRECTIONAL ISOLATE}"


def word(text: str, language: str) -> Markup:
    return Markup('<bdi lang="{}">{}</bdi>').format(language, text)


def tag(name: str, *parts: str) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(name, Markup(" ").join(parts))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("tr", *(tag("th", cell) for cell in header)), *body)


def show_quotations(found: Sequence[Quotation], if_none: str = "") -> None:
    show(*map(_quotation, found) if found else [tag("small", if_none)])


def _quotation(found: Quotation) -> Markup:
    gloss = tag("small", _line(found.translation)) if found.translation else ""
    lines = tag("blockquote", _line(found.line), gloss)
    return tag("figure", lines, tag("cite", tag("bdi", found.corpus)))


def _line(line: Line) -> Markup:
    parts, done = [], 0
    for start, end in line.spans:
        if start >= done:
            parts += [line.text[done:start], tag("mark", line.text[start:end])]
            done = end
    direction = "rtl" if is_right_to_left(line.language) else "ltr"
    text = Markup().join([*parts, line.text[done:]])
    return Markup('<div lang="{}" dir="{}">{}</div>').format(line.language, direction, text)

"""Words, sentences and small tables as HTML, each text escaped and set in its own language."""

from collections.abc import Iterable, Sequence

import streamlit as st
from markupsafe import Markup

from bilex.review.examples import Line, Quotation
from bilex.text.languages import is_right_to_left
from bilex.ui.text import plain

STYLE = """<style>
.typeset { overflow-x: auto; line-height: 1.4; }
.typeset :lang(ko) { word-break: keep-all; }
.typeset small, .typeset cite { opacity: 0.72; font-size: 0.87rem; font-style: normal; }
.typeset h2 { display: inline; margin-right: 0.6rem; font-size: 1.9rem; font-weight: 600; }
.typeset mark { padding: 0 2px; border-radius: 3px; background: #e6a81752; color: inherit; font-weight: 600; }
.typeset figure { margin: 0 0 0.55rem; padding-left: 0.6rem; border-left: 2px solid #8885; overflow-wrap: anywhere; }
.typeset table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.typeset :is(th, td) { padding: 0.15rem 0.7rem 0.15rem 0; border-bottom: 1px solid #8883; text-align: left; vertical-align: top; }
.typeset th { font-size: 0.93rem; font-weight: 600; vertical-align: bottom; }
</style>"""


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


def quotation(found: Quotation) -> Markup:
    gloss = tag("small", _line(found.translation)) if found.translation else ""
    return tag("figure", _line(found.line), gloss, tag("cite", tag("bdi", found.corpus)))


def _line(line: Line) -> Markup:
    parts, done = [], 0
    for start, end in line.spans:
        if start >= done:
            parts += [line.text[done:start], tag("mark", line.text[start:end])]
            done = end
    direction = "rtl" if is_right_to_left(line.language) else "ltr"
    text = Markup().join([*parts, line.text[done:]])
    return Markup('<div lang="{}" dir="{}">{}</div>').format(line.language, direction, text)

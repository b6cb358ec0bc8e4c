"""Why a run pairs two words: its reasons, the pivot path, examples and synonym vectors."""

from collections.abc import Sequence

import streamlit as st

from bilex.project.corpora import Corpus
from bilex.project.run import End, PivotPath, Run
from bilex.review.examples import example_pairs
from bilex.text.languages import language_name
from bilex.text.plural import counted
from bilex.text.tokens import fold
from bilex.ui import typeset
from bilex.ui.bars import bars, number
from bilex.ui.text import plain
from bilex.ui.typeset import label

ROWS = 6
FAINT = 0.01
"""What is less than this share of the strongest of its kind gets no row of its own."""


def show_evidence(
    corpora: Sequence[Corpus], pivot: str, run: Run, headword: str, target: str
) -> None:
    paths = run.pivot_paths(headword, target, FAINT)[:ROWS]
    links, sentences = st.columns([2, 3], gap="medium")
    with links:
        _reasons(run, headword, target)
        st.markdown(f"**Through {language_name(pivot)}**")
        _paths(pivot, run, headword, target, paths)
    with sentences:
        pair = dict(zip(run.languages, (headword, target), strict=True))
        _examples(corpora, pair, pivot, [path.pivot for path in paths])
    if run.checkpoints:
        _synonym_vectors(run, headword, target)
    else:
        st.caption(f"The {run.info.settings.method} method uses no synonym vectors.")


def _reasons(run: Run, headword: str, target: str) -> None:
    with st.container():
        if reasons := run.reasons(headword, target):
            reasons = sorted(reasons, key=lambda reason: -abs(reason[1]))[:ROWS]
            st.markdown("**Evidence for (+) and against (−)**")
            notes = [f"{share:+.0%}".replace("-", "−") for _, share in reasons]
            bars("The evidence, by its share in the score", reasons, notes)


def _paths(pivot: str, run: Run, headword: str, target: str, paths: list[PivotPath]) -> None:
    if not paths:
        st.caption(f"No {language_name(pivot)} word links the two.")
        return
    near, far = map(typeset.word, (headword, target), run.languages)
    rows = [
        (number(path.from_headword), typeset.word(path.pivot, pivot), number(path.to_target))
        for path in paths
    ]
    typeset.show(typeset.table([near + " →", "pivot word", "→ " + far], rows))
    st.caption("The strength of each step, from 0 to 1.")


def _examples(
    corpora: Sequence[Corpus], pair: dict[str, str], pivot: str, linking: list[str]
) -> None:
    found = example_pairs(corpora, pair, pivot, linking, count=2)
    shared = "” and “".join(map(label, dict.fromkeys(both.shared for both in found if both.shared)))
    st.markdown(f"**Examples{shared and f' that share “{shared}”'}**")
    quotations = [one for both in found for one in (both.headword, both.translation) if one]
    typeset.show_quotations(quotations, "No sentence holds either word.")


def _synonym_vectors(run: Run, headword: str, target: str) -> None:
    near, middle, far = st.columns(3, gap="medium")
    with near:
        _synonyms(run, headword, "source")
    with far:
        _synonyms(run, target, "target")
    with middle:
        terms = run.contributions(headword, target)
        total = sum(term.amount for term in terms)
        st.markdown(f"**What each gave** :gray[· {plain(number(total))} in all]")
        if not terms:
            st.caption(f"No word like {label(headword)} is translated as {label(target)}.")
            return
        shown = [term for term in terms[: ROWS - 1] if term.amount >= FAINT * terms[0].amount]
        amounts = [(term.synonym, term.amount) for term in shown]
        notes = [f"{t.similarity:.2f} × {t.weight:.2f} = {number(t.amount)}" for t in shown]
        if others := terms[len(shown) :]:
            amounts.append((counted(len(others), "other"), sum(term.amount for term in others)))
            notes.append(number(amounts[-1][1]))
        bars("What each synonym contributed", amounts, notes, ROWS)
        st.caption(f"Similarity × own weight for {label(target)}.")


def _synonyms(run: Run, word: str, end: End) -> None:
    st.markdown(f"**Words like {label(word)}**")
    if others := [found for found in run.synonyms(word, end) if fold(found[0]) != fold(word)]:
        bars("Synonyms, by similarity", others[:ROWS], rows=ROWS)
    else:
        st.caption("It is too rare to have any.")

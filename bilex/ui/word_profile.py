"""One word on the Word page: its candidates, the verdicts on them, and its sentences."""

from itertools import zip_longest
from math import ceil

import streamlit as st

from bilex.project.article import Pair
from bilex.project.decisions import undo
from bilex.project.times import local_time
from bilex.review.examples import concordance
from bilex.review.lookup import Word
from bilex.review.profile import Listing, Offer, Profile
from bilex.text.languages import language_name
from bilex.text.plural import counted
from bilex.ui import typeset
from bilex.ui.bars import number
from bilex.ui.text import plain
from bilex.ui.typeset import label, tag
from bilex.ui.word_evidence import show_evidence
from bilex.ui.word_search import go_to, word_links

MARKS = {"accepted": "✓", "bulk": "✓", "rejected": "✗", "disputed": "?"}
STATUSES = {"bulk": "accepted in bulk"}
NEIGHBOURS = 10
LINES = 10
DECIDED_SHOWN = 30


def show_profile(profile: Profile, reviewer: str) -> None:
    word = profile.word
    typeset.show(tag("h2", typeset.word(*word)), tag("small", _facts(profile)))
    word_links("Neighbours", [Word(w, word.language) for w, _ in profile.neighbours[:NEIGHBOURS]])
    offering = [listing for listing in profile.listings if listing.offers]
    with st.container():
        if not offering:
            st.info(f"**No candidates.** {plain(profile.why_empty())}")
        if profile.merged_into:
            right = Word(profile.merged_into, word.language)
            st.button(f"Open {label(right.text)}", on_click=go_to, args=(right,))
    with st.container():
        if offering or profile.decided or profile.last_verdict_by(reviewer):
            _candidates(profile, offering, reviewer)
    with st.container():
        if offering:
            _methods(profile)
    _history(profile)
    _sentences(profile, opened=not offering)


def _facts(profile: Profile) -> str:
    usage = profile.usage
    frequency = counted(usage.sentences, "sentence")
    if usage.place:
        frequency = f"{counted(usage.occurrences, 'occurrence')} in {frequency}"
        frequency += f" · frequency rank {usage.place:,}"
    facts = (language_name(profile.word.language), usage.word_class.label, frequency)
    return " · ".join(filter(None, facts))


def _name(listing: Listing) -> str:
    method = listing.run.info.settings.method.title()
    origin = language_name(listing.run.languages[0])
    return f"{method}, from {origin}" if listing.backwards else method


def _score(listing: Listing, offer: Offer) -> str:
    score = f"{offer.score:.0%}" if listing.run.is_probability else number(offer.score)
    return f"no. {offer.rank}, {score}" if listing.backwards else score


def _mark(profile: Profile, other: str) -> str:
    return MARKS[pair.status] if (pair := profile.verdict(other)) else ""


def _candidates(profile: Profile, offering: list[Listing], reviewer: str) -> None:
    choices, details = st.columns([1, 3.6], gap="medium")
    with choices:
        named = {_name(listing): listing for listing in offering}
        listing = None
        if named:
            listing = named[
                st.selectbox(
                    "Method", named, key="method", label_visibility="collapsed", filter_mode=None
                )
            ]
        scores = {o.text: _score(listing, o) for o in listing.offers} if listing else {}
        options = list(dict.fromkeys([*scores, *list(profile.decided)[:DECIDED_SHOWN]]))

        def describe(text: str) -> str:
            score = f":gray[:small[{plain(scores[text])}]]" if text in scores else ""
            return f"{label(text)} {score} {_mark(profile, text)}"

        title = "Headwords that propose it" if listing and listing.backwards else "Candidates"
        other = st.radio(title, options, format_func=describe, key=f"candidate {profile.word}")
    with details:
        _verdict(profile, other, reviewer)
        if listing and other:
            pair = (other, profile.word.text) if listing.backwards else (profile.word.text, other)
            show_evidence(profile.corpora, profile.folder.pivot, listing.run, *pair)


def _verdict(profile: Profile, other: str | None, reviewer: str) -> None:
    """Each key names its pair or action, so a click that comes late cannot land on another."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if other:
            pair = profile.verdict(other)
            typeset.show(tag("h3", typeset.word(other, profile.far_language)), _said(pair))
            own = pair.votes[reviewer].status if pair and reviewer in pair.votes else None
            for verb, verdict in (("Accept", "accepted"), ("Reject", "rejected")):
                st.button(
                    verb,
                    key=f"{verdict} {profile.word} {other}",
                    type="primary" if verdict == "accepted" else "secondary",
                    disabled=own == verdict,
                    on_click=profile.judge,
                    args=(other, verdict, reviewer),
                )
        last = profile.last_verdict_by(reviewer)
        st.button(
            "Undo",
            key=f"undo {last and last.id}",
            disabled=not last,
            help=last and f"Take back: {plain(last.summary)}",
            on_click=undo,
            args=(profile.folder, last and last.id, reviewer),
        )
        if other:
            st.button(
                "Look it up",
                type="tertiary",
                key=f"open {other}",
                on_click=go_to,
                args=(Word(other, profile.far_language),),
            )


def _said(pair: Pair | None) -> str:
    votes = [
        tag("span", MARKS[status], STATUSES.get(status, status), "by", tag("bdi", reviewer))
        for status, reviewer, _ in (pair.votes.values() if pair else ())
    ]
    if pair and pair.status == "disputed":
        votes.insert(0, tag("b", "Disputed:"))
    return tag("small", *votes) if votes else tag("small", "Undecided")


def _methods(profile: Profile) -> None:
    st.subheader("Under each method", anchor=False)
    offering = [listing for listing in profile.listings if listing.offers]
    header = [
        _name(listing) + tag("small", f" · run {listing.run.info.id}") for listing in offering
    ]
    columns = [
        [
            tag(
                "span",
                typeset.word(o.text, profile.far_language),
                tag("small", _score(listing, o)),
                _mark(profile, o.text),
            )
            for o in listing.offers
        ]
        for listing in offering
    ]
    typeset.show(typeset.table(header, zip_longest(*columns, fillvalue="")))
    notes = [
        f"**{_name(each)}** has none. {plain(profile.why_empty(each))}"
        for each in profile.listings
        if not each.offers
    ]
    if any(listing.backwards for listing in offering):
        far = language_name(profile.far_language)
        notes.append(
            f"A run from {far} lists the headwords that propose this word, and its rank there."
        )
    if notes:
        st.caption("  \n".join(notes))


def _history(profile: Profile) -> None:
    with st.expander(f"Decisions ({len(profile.history):,})"):
        rows = [
            (
                local_time(action.made_at),
                tag("bdi", action.reviewer),
                action.summary,
                action.undone_by or "",
            )
            for action in profile.history[:DECIDED_SHOWN]
        ]
        header = ("When", "Reviewer", "Decision", "Undone by")
        typeset.show(
            typeset.table(header, rows) if rows else "Nothing has been decided on this word."
        )


def _sentences(profile: Profile, opened: bool) -> None:
    word, total = profile.word, profile.usage.sentences
    if not total:
        return
    section = st.expander(
        f"Sentences ({total:,})", opened, key=f"sentences {word}", on_change="rerun"
    )
    if section.open:
        with section:
            lines = st.container()
            page = st.pagination(ceil(total / LINES), key=f"page {word}") if total > LINES else 1
            _, found = concordance(
                profile.corpora, word.language, word.text, (page - 1) * LINES, LINES
            )
            with lines:
                typeset.show_quotations(found)

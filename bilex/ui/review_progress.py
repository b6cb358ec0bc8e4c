"""The state of the review, and the latest actions, any of which can be undone."""

from datetime import datetime

import streamlit as st

from bilex.project.decisions import undo
from bilex.project.folder import Folder
from bilex.project.history import recent_actions
from bilex.project.run import Run
from bilex.review.progress import agreement, cards_by_reviewer, progress
from bilex.review.standing import Standing, side_of
from bilex.text.plural import counted
from bilex.ui.text import plain

ACTIONS = 200
TABLE_PIXELS = 336


def review_progress(folder: Folder, run: Run, reviewer: str) -> None:
    with folder.reading() as database:
        done = progress(
            folder, run, Standing(database, side_of(run.info.settings.reverse)), reviewer
        )
        agreed, cards = agreement(database), cards_by_reviewer(database)
    sample, precision, kappa = done.precision, ("–", "Review the random-sample queue."), ""
    if sample:
        interval = f"{sample.low:.0%} to {sample.high:.0%} (95%), from {sample.judged:,} sampled"
        precision = f"{sample.right / sample.judged:.0%}", interval
    if agreed and agreed.kappa is not None:
        kappa = f", kappa {agreed.kappa:.2f}"
    figures = {
        "Entries": (f"{done.entries:,}", f"in the dictionary; {done.flagged:,} flagged"),
        "Your pace": (f"{done.per_hour:,.0f}" if done.per_hour else "–", "headwords an hour"),
        "Text covered": (f"{done.coverage:.1%}", "of the corpora's running words"),
        "First candidate right": precision,
        "Agreement": (f"{agreed.share:.0%}", f"on {agreed.pairs:,} pairs{kappa}")
        if agreed
        else ("–", "Review the second-opinion queue."),
    }
    for column, (label, (value, caption)) in zip(
        st.columns(len(figures), border=True), figures.items(), strict=True
    ):
        with column.container(gap=None):
            st.metric(label, value)
            st.caption(caption)
    if done.disputed:
        label = f"Settle {counted(done.disputed, 'disagreement')}"
        st.page_link("pages/dictionary.py", label=label, icon=":material/warning:")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Latest actions", anchor=False, width="content")
        st.caption(" · ".join(f"{plain(name)}: {counted(n, 'card')}" for name, n in cards.items()))
        about = st.text_input(
            "Find actions",
            placeholder="A word, or a reviewer's name",
            label_visibility="collapsed",
            width=260,
            on_change=_clear_selection,
        )
    _latest_actions(folder, reviewer, about.strip())


def _clear_selection() -> None:
    st.session_state.action_rows = {"selection": {"rows": []}}


def _latest_actions(folder: Folder, reviewer: str, about: str) -> None:
    # Others go on deciding, and a selection is by position: hold the list still meanwhile.
    selection = st.session_state.get("action_rows")
    if not (selection and selection["selection"]["rows"]):
        st.session_state.listed_actions = recent_actions(folder, ACTIONS, about=about)
    if not (actions := st.session_state.listed_actions):
        st.info(
            "No action mentions that." if about else "Nothing is decided yet: start under Cards."
        )
        return
    rows = [
        {
            "When": datetime.fromisoformat(action.made_at),
            "Reviewer": action.reviewer,
            "Action": action.summary,
            "Undone by": action.undone_by or "",
        }
        for action in actions
    ]
    when = st.column_config.DatetimeColumn(format="distance")
    chosen = st.dataframe(
        rows,
        height=min(36 + 30 * len(rows), TABLE_PIXELS),
        row_height=30,
        key="action_rows",
        on_select="rerun",
        column_config={"When": when, "Action": st.column_config.TextColumn(width="large")},
    ).selection.rows

    def undo_chosen() -> None:
        for row in chosen:
            undo(folder, actions[row].id, reviewer)
        _clear_selection()

    st.button("Undo the selected actions", disabled=not chosen, on_click=undo_chosen)

"""The table for bulk work."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from bilex.project.decisions import undo
from bilex.project.folder import Folder
from bilex.project.history import recent_actions
from bilex.project.run import Run
from bilex.review import bulk
from bilex.review.progress import precision
from bilex.review.queues import CLASSES, Choice
from bilex.text.plural import counted
from bilex.text.tokens import WordClass
from bilex.ui.text import plain

MOST_ROWS = 2000
SAMPLE_ROWS = 10
TABLE_PIXELS = 486
ORDERS = {
    "Surest first": ("score", False),
    "Least sure first": ("score", True),
    "Most frequent first": ("frequency", False),
    "Rarest first": ("frequency", True),
}


class Listing(NamedTuple):
    asked: tuple[object, ...]
    rows: pd.DataFrame
    key: str
    """Of the widget: a selection is by position, so it must not outlive its rows."""


def review_table(folder: Folder, run: Run, reviewer: str) -> None:
    _, rows, key = _listing(folder, run)
    shown = rows.head(MOST_ROWS)
    table = _show(shown, run, key=key, on_select="rerun", height=TABLE_PIXELS, row_height=30)
    selected = shown.iloc[table.selection.rows]
    with st.container(horizontal=True, vertical_alignment="center"):
        for verb, verdict in (("Accept", "accepted"), ("Reject", "rejected")):
            st.button(
                f"{verb} {len(selected):,} selected",
                key=f"bulk-{verdict}",
                disabled=selected.empty,
                on_click=_change,
                args=(bulk.decide, folder, run, selected, verdict, reviewer),
            )
        if st.button("Accept all above…", disabled=rows.empty):
            _accept_above(folder, run, rows, reviewer)
        listed = f"{len(shown):,} of {counted(len(rows), 'undecided pair')}"
        st.caption(listed if len(rows) else "No undecided pair is left: widen the filters.")
        own = (a for a in recent_actions(folder, kind="bulk") if a.reviewer == reviewer)
        if last := next((action for action in own if not action.undone_by), None):
            st.button(
                f"Undo: {plain(last.summary)}", on_click=_change, args=(undo, folder, last.id)
            )


def _change(action: Callable[..., None], *arguments: object) -> None:
    action(*arguments)
    st.session_state.pop("bulk_listing", None)


def _listing(folder: Folder, run: Run) -> Listing:
    """Others go on deciding, so the rows are held still for as long as any is selected."""
    labels = {**CLASSES, WordClass.NAME: "Names"}
    with st.container(horizontal=True):
        text = st.text_input("Either word contains")
        classes = st.multiselect(
            "Classes", labels, format_func=labels.__getitem__, placeholder="Content words"
        )
        least_count = st.number_input("Frequency from", min_value=0, value=1, width=130)
        top = st.number_input("Candidates each", 1, 20, width=130)
        order = st.selectbox("Order", ORDERS, width=190)
    choice = Choice(classes=[*map(int, classes)] or Choice().classes, least_count=least_count)
    asked = (text, choice, top, order, run.info.settings.reverse)
    held = st.session_state.get("bulk_listing")
    table = held and st.session_state.get(held.key)
    if held and table and table.selection.rows and held.asked == asked:
        return held
    column, ascending = ORDERS[order]
    rows = bulk.undecided(folder, run, choice, top, text)
    rows = rows.sort_values(column, ascending=ascending, kind="stable", ignore_index=True)
    contents = pd.util.hash_pandas_object(rows.head(MOST_ROWS)[["headword", "candidate"]]).sum()
    st.session_state.bulk_listing = Listing(asked, rows, f"rows-{contents}")
    return st.session_state.bulk_listing


def _show(rows: pd.DataFrame, run: Run, **options: Any) -> Any:
    config = st.column_config
    columns: dict[str, Any] = {
        "headword": config.TextColumn("Headword", width="medium"),
        "candidate": config.TextColumn("Candidate", width="medium"),
        "score": config.NumberColumn("Score", format="%.3f"),
        "rank": "Rank",
        "class": "Class",
        "frequency": config.NumberColumn("Frequency", format="localized"),
    }
    if run.is_probability:
        rows = rows.assign(score=100 * rows.score)
        columns["score"] = config.ProgressColumn("Confidence", format="%.0f%%", max_value=100)
    return st.dataframe(rows, hide_index=True, column_config=columns, **options)


@st.dialog("Accept all above a confidence", width="medium")
def _accept_above(folder: Folder, run: Run, rows: pd.DataFrame, reviewer: str) -> None:
    if run.is_probability:
        least = st.slider("Confidence from", 30, 99, 90, format="%d%%") / 100
    else:
        start = float(rows.score.quantile(0.9))
        least = st.number_input("Score from (this method gives no probability)", value=start)
    above = rows[rows.score >= least]
    st.write(f"**{len(above):,}** of the table's pairs reach it. Some of them, drawn at random:")
    sample = above.sample(min(SAMPLE_ROWS, len(above)), random_state=0)
    _show(sample.drop(columns="rank"), run, row_height=28)
    with folder.reading() as database:
        found = precision(database, least) if run.is_probability else None
    measured = (
        found and f"In the random sample, {found.right} of {found.judged} this sure were right."
    )
    st.caption(f"{measured or ''} The pairs stay marked as not individually checked.")
    if st.button(f"Accept {counted(len(above), 'pair')}", type="primary", disabled=above.empty):
        _change(bulk.decide, folder, run, above, "accepted", reviewer)
        st.rerun()

"""The table for bulk work."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from bilex.project.decisions import undo
from bilex.project.folder import Folder
from bilex.project.history import recent_actions
from bilex.project.run import Run
from bilex.review import bulk
from bilex.review.progress import precision
from bilex.review.queues import CLASSES, Choice
from bilex.text.tokens import WordClass, fold

MOST_ROWS = 2000
SAMPLE_ROWS = 10
ORDERS = {
    "Surest first": ("score", False),
    "Least sure first": ("score", True),
    "Most frequent first": ("frequency", False),
    "Rarest first": ("frequency", True),
}


def review_table(folder: Folder, run: Run, reviewer: str) -> None:
    rows = _filtered_rows(folder, run)
    shown = rows.head(MOST_ROWS)
    # A selection is by position, so it must not outlive the rows that it was made on.
    contents = pd.util.hash_pandas_object(shown[["headword", "candidate"]].reset_index(drop=True))
    table = _show(shown, run, key=f"rows-{contents.sum()}", on_select="rerun", height=440)
    selected = shown.iloc[table.selection.rows]
    with st.container(horizontal=True, vertical_alignment="center"):
        for verb, verdict in (("Accept", "accepted"), ("Reject", "rejected")):
            st.button(
                f"{verb} {len(selected):,} selected",
                key=f"bulk-{verdict}",
                disabled=selected.empty,
                on_click=partial(bulk.decide, folder, run, selected, verdict, reviewer),
            )
        if st.button("Accept all above…", disabled=rows.empty):
            _accept_above(folder, run, rows, reviewer)
        st.caption(f"{len(shown):,} of {len(rows):,} undecided pairs")
        own = (a for a in recent_actions(folder, kind="bulk") if a.reviewer == reviewer)
        if last := next((action for action in own if not action.undone_by), None):
            st.button(f"Undo: {last.summary}", on_click=undo, args=(folder, last.id))


def _filtered_rows(folder: Folder, run: Run) -> pd.DataFrame:
    labels = {**CLASSES, WordClass.NAME: "Names"}
    with st.container(horizontal=True):
        text = fold(st.text_input("Either word contains"))
        classes = st.multiselect(
            "Classes", labels, format_func=labels.__getitem__, placeholder="Content words"
        )
        least_count = st.number_input("Frequency from", min_value=0, value=1, width=130)
        top = st.number_input("Candidates each", 1, 20, width=130)
        column, ascending = ORDERS[st.selectbox("Order", ORDERS, width=190)]
    choice = Choice(classes=[*map(int, classes)] or Choice().classes, least_count=least_count)
    rows = bulk.undecided(folder, run, choice, top)
    if text:
        rows = rows[
            (rows.headword + "\n" + rows.candidate).str.lower().str.contains(text, regex=False)
        ]
    return rows.sort_values(column, ascending=ascending, kind="stable")


def _show(rows: pd.DataFrame, run: Run, **options: Any) -> Any:
    confidence = st.column_config.ProgressColumn("Confidence", format="percent", max_value=1)
    score = (
        confidence if run.is_probability else st.column_config.NumberColumn("Score", format="%.3f")
    )
    columns = {name: name.title() for name in rows} | {"score": score}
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
    if st.button(f"Accept {len(above):,} pairs", type="primary", disabled=above.empty):
        bulk.decide(folder, run, above, "accepted", reviewer)
        st.rerun()

"""A box in which to choose one run."""

from collections.abc import Sequence

import streamlit as st

from bilex.project.run import RunInfo


def choose_run(runs: Sequence[RunInfo], purpose: str) -> RunInfo:
    """The choice holds across a page's views, and returns to the first run when the runs change."""
    named = {run.label: run for run in runs}
    return named[
        st.selectbox(
            "Run",
            named,
            key=f"{purpose} run of {[run.id for run in runs]}",
            persist_state="page",
            label_visibility="collapsed",
            filter_mode=None,
            width=260,
        )
    ]

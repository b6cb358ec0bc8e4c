"""A page of several views, of which only the chosen one is computed."""

from collections.abc import Sequence

import streamlit as st


def title_with_views(title: str, views: Sequence[str]) -> str:
    """Return the chosen view, which is kept in the address."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False)
        return st.segmented_control(
            "View",
            views,
            default=views[0],
            required=True,
            key="view",
            bind="query-params",
            label_visibility="collapsed",
        )

"""Ask before anything is deleted or replaced."""

from collections.abc import Callable

import streamlit as st

from bilex.ui.text import plain


@st.dialog("Are you sure?")
def confirm(question: str, verb: str, act: Callable[[], object]) -> None:
    """Open a dialog, and call `act` if the user presses the button named `verb`."""
    st.markdown(plain(question))
    with st.container(horizontal=True, horizontal_alignment="right"):
        if st.button("Cancel", key="not-confirmed"):
            st.rerun()
        if st.button(verb, key="confirmed", type="primary"):
            act()
            st.rerun()

"""What surrounds every page: the sidebar, and failures shown as one sentence."""

import streamlit as st

from bilex.failures import describe
from bilex.server.options import team_host
from bilex.ui import session
from bilex.ui.text import plain

SIDEBAR_PIXELS = 200
# Drawn here, because Streamlit fetches a named icon for the tab from another site.
TAB_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#25668f"/>'
    '<path d="M7 21 16 10l9 11" fill="none" stroke="#fff" stroke-width="3.5" '
    'stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


def set_layout() -> None:
    """Call this first: the sidebar takes its width when it first appears."""
    st.set_page_config(page_icon=TAB_ICON, layout="wide", initial_sidebar_state=SIDEBAR_PIXELS)


def surround_page(title: str) -> None:
    st.set_page_config(f"{title} · bilex")
    with st.sidebar:
        if team_host():
            st.caption(f"Signed in as **{plain(session.reviewer())}**")
            st.html('<a href="/sign-out" target="_self">Sign out</a>')
        else:
            session.ask_for_reviewer()
        session.ask_for_project()


def show_failure(error: Exception) -> bool:
    st.error(plain(describe(error)), icon=":material/error:")
    return True

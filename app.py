"""The pages of bilex. Start it with `bilex app` or `streamlit run app.py`."""

import streamlit as st

from bilex.server.assembly import keep_backing_up, middleware
from bilex.ui.frame import set_layout, show_failure, surround_page

PAGES = ("home", "corpora", "extract", "review", "word", "dictionary", "evaluate", "method")


def main() -> None:
    pages = [st.Page(f"pages/{name}.py", title=name.title()) for name in PAGES]
    set_layout()
    page = st.navigation(pages)
    surround_page(page.title)
    page.run()


app = st.App(main, middleware=middleware(), lifespan=keep_backing_up, on_script_error=show_failure)

"""The search box of the Word and Method pages, whose word is kept in the address."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from urllib.parse import urlencode

import streamlit as st

from bilex.errors import BilexError
from bilex.project.folder import Folder
from bilex.review.lookup import LONGEST_WORD, Word
from bilex.review.profile import prepare
from bilex.ui.session import project_name
from bilex.ui.typeset import label


def _forget_language() -> None:
    st.query_params.pop("language", None)


def search_box(placeholder: str) -> str:
    return st.text_input(
        "Word",
        key="word",
        bind="query-params",
        type="search",
        placeholder=placeholder,
        max_chars=LONGEST_WORD,
        label_visibility="collapsed",
        on_change=_forget_language,
        width=400,
    ).strip()


def go_to(word: Word) -> None:
    st.session_state.word, st.query_params["language"] = word


def word_address(text: str, language: str) -> str:
    return "word?" + urlencode({"project": project_name(), "word": text, "language": language})


def word_links(title: str, words: Sequence[Word]) -> None:
    """Show a row of words, each of which opens at a click."""

    def follow() -> None:
        if chosen := st.session_state[title]:
            go_to(options[chosen])
        st.session_state[title] = None

    spellings = [word.text for word in words]
    options = {
        label(word.text) + (f" ({word.language})" if spellings.count(word.text) > 1 else ""): word
        for word in words
    }
    if options:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.caption(title, width="content")
            st.pills(
                title,
                options,
                key=title,
                on_change=follow,
                label_visibility="collapsed",
                size="small",
                wrap=False,
            )


def prepare_in_background(folder: Folder) -> None:
    def work() -> None:
        with suppress(BilexError):  # the look-up itself will meet it again, and say so
            prepare(folder)

    Thread(target=work, daemon=True).start()

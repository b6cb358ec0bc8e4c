"""Uploaded files on disk, where the library reads them."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bilex.errors import BilexError
from bilex.ui.frame import show_failure
from bilex.ui.text import plain


def file_name(upload: UploadedFile) -> str:
    """The browser chooses the name, so it may not be a path."""
    return re.sub(r'^[.~\s]+|[\x00-\x1f<>:"/\\|?*]', "_", upload.name[-80:])


def uploader(label: str, purpose: str) -> UploadedFile | None:
    """The key changes once a file is taken, which empties the widget."""
    return st.file_uploader(label, key=f"{purpose}-{st.session_state.get(f'{purpose}-taken', 0)}")


def take(upload: UploadedFile, purpose: str, read: Callable[[Path], str]) -> None:
    """Give the upload to `read` as a file, and keep what it says for `show_outcome`."""
    try:
        with (
            st.spinner("Reading the file"),
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ):
            path = Path(scratch, file_name(upload))
            path.write_bytes(upload.getbuffer())
            st.session_state[f"{purpose}-outcome"] = read(path)
    except BilexError as error:
        show_failure(error)
    else:
        st.session_state[f"{purpose}-taken"] = st.session_state.get(f"{purpose}-taken", 0) + 1
        st.rerun()


def show_outcome(purpose: str) -> None:
    if summary := st.session_state.pop(f"{purpose}-outcome", None):
        st.success(plain(summary), icon=":material/check:")

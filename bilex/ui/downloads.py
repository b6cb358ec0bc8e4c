"""Buttons that download a file, such as the data of a chart or a table."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st

from bilex.formats.delimited import write_delimited

DOWNLOAD = ":material/download:"


def download_table(caption: str, name: str, table: pd.DataFrame) -> None:
    """Show a caption, which is Markdown, with a button beside it."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(caption, width="stretch")
        st.download_button(
            f"{name}.csv",
            lambda: as_csv(table),
            f"{name}.csv",
            icon=DOWNLOAD,
            type="tertiary",
            on_click="ignore",
        )


def as_csv(table: pd.DataFrame) -> bytes:
    cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    return written("table.csv", lambda path: write_delimited(path, [list(table), *cells], ","))


def download_button(
    label: str, name: str, content: bytes | Callable[[], bytes], disabled: bool = False
) -> None:
    """A function is called only when the button is pressed."""
    st.download_button(
        label, content, name, type="primary", icon=DOWNLOAD, on_click="ignore", disabled=disabled
    )


def written(name: str, write: Callable[[Path], object]) -> bytes:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write(Path(scratch, name))
        return Path(scratch, name).read_bytes()

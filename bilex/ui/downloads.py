"""The data of a chart or a table, as a file that opens in a spreadsheet."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st

from bilex.formats.delimited import write_delimited


def download_table(caption: str, name: str, table: pd.DataFrame) -> None:
    """Show a caption, which is Markdown, with a button beside it."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(caption, width="stretch")
        st.download_button(
            f"{name}.csv",
            lambda: as_csv(table),
            f"{name}.csv",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )


def as_csv(table: pd.DataFrame) -> bytes:
    cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    with TemporaryDirectory() as scratch:
        write_delimited(path := Path(scratch, "table.csv"), [list(table), *cells], ",")
        return path.read_bytes()

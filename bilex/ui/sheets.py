"""Review sheets: candidates out to a colleague, and their verdicts back."""

from pathlib import Path

import streamlit as st

from bilex.errors import BilexError
from bilex.project.folder import Folder
from bilex.project.runs import latest_run
from bilex.review.sheet import export_sheet, import_sheet
from bilex.server.accounts import LONGEST_NAME
from bilex.ui.direction import choose_direction
from bilex.ui.downloads import download_button, written
from bilex.ui.frame import show_failure
from bilex.ui.uploads import show_outcome, take, uploader


def sheet_panel(folder: Folder) -> None:
    out, back = st.columns(2, gap="large")
    with out:
        st.markdown("**Send candidates to a colleague**")
        if latest_run(folder):
            _make_sheet(folder)
        else:
            st.caption("A sheet holds candidates, so run an extraction first.")
    with back:
        st.markdown("**Take their verdicts back**")
        upload = uploader("The filled-in sheet", "sheet")
        name = st.text_input("Who filled it in", max_chars=LONGEST_NAME, width=300).strip()
        if st.button("Import the verdicts", disabled=not upload) and upload:
            take(upload, "sheet", lambda path: import_sheet(folder, path, name).summary())
        show_outcome("sheet")


def _make_sheet(folder: Folder) -> None:
    st.caption("An Excel sheet of the most frequent undecided headwords, with example sentences.")
    with st.container(horizontal=True):
        headwords = st.number_input("Headwords", 1, 5000, 200, step=50)
        top = st.number_input("Candidates each", 1, 20, 5)
        skip = st.number_input(
            "Skip the first", 0, step=50, help="Use it to give two colleagues different headwords."
        )
    both = latest_run(folder, reverse=True) and latest_run(folder, reverse=False)
    reverse = bool(both) and choose_direction(folder, "sheet-direction")
    with st.container(horizontal=True):
        wanted = st.button("Make the sheet")
        result = st.empty()

    def show(stage: str, share: float) -> None:
        result.progress(share, stage, width=240)

    def write(path: Path) -> str:
        return export_sheet(
            folder, path, headwords=headwords, skip=skip, top=top, reverse=reverse, progress=show
        )

    if wanted:
        name = f"review-{skip + 1}-{skip + headwords}.xlsx"
        try:
            content = written(name, write)
        except BilexError as error:
            result.empty()
            show_failure(error)
        else:
            with result:
                download_button("Download the sheet", name, content)

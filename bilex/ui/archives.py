"""A project as one file: downloading it, and opening one."""

from functools import partial
from pathlib import Path

import streamlit as st

from bilex.project.archive import SUFFIXES, open_archive, write_archive
from bilex.project.folder import Folder
from bilex.server.options import workspace
from bilex.ui.downloads import download_button, written
from bilex.ui.session import open_project
from bilex.ui.uploads import file_name, take, uploader


def archive_panel(folder: Folder) -> None:
    st.caption(
        "One file with every decision, the seed, the gold and the runs. "
        "Open it on the Home page of another machine."
    )
    corpora = st.toggle(
        "With the corpora", value=True, help="Example sentences and new runs need them."
    )
    name, write = folder.path.name + SUFFIXES[0], partial(write_archive, folder, corpora=corpora)
    download_button("Download the archive", name, partial(written, name, write))


def open_archive_panel() -> None:
    """Make a project of an archive, among those that the app serves, and open it."""
    upload = uploader("A project archive (.bilex)", "archive")
    suggested = Path(file_name(upload)).stem if upload else ""
    name = st.text_input("Name it", placeholder=suggested, key="archive-name") or suggested

    def unpack(path: Path) -> str:
        folder = open_archive(path, workspace().place_for(name))
        open_project(folder.path.name)
        return ""

    if st.button("Open the archive", disabled=not upload) and upload:
        take(upload, "archive", unpack)

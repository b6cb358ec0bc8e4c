"""Backups on a page: make one, restore one, and verify the project."""

from pathlib import Path

import streamlit as st

from bilex.project import backups
from bilex.project.folder import Folder
from bilex.ui.confirm import confirm
from bilex.ui.text import plain


def restore_panel(project: Path) -> None:
    """Takes a path, since a damaged project cannot be opened."""
    if outcome := st.session_state.pop("restored", None):
        st.success(plain(outcome))
    if not (kept := backups.list_backups(project)):
        st.caption("There is no backup yet.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Backup", kept, format_func=backups.Backup.summary, width=460)

        def restore() -> None:
            sound = backups.find_backup(project, chosen.name)
            st.session_state.restored = backups.restore(project, sound)

        if st.button("Restore"):
            question = (
                f"Every reviewer's decisions go back to the backup of {chosen.summary()}. "
                "What the project holds now is kept among the backups."
            )
            confirm(question, "Restore this backup", restore)


def safekeeping_panel(folder: Folder) -> None:
    minutes = backups.INTERVAL.seconds // 60
    st.caption(f"While the app runs, new decisions are backed up every {minutes} minutes.")
    with st.container(horizontal=True):
        if st.button("Back up now"):
            backups.back_up(folder)
        checking = st.button("Check the project")
    if checking:
        from bilex.project.checking import SOUND, check

        with st.spinner("Reading every file"):
            faults = check(folder)
        for fault in faults:
            st.error(plain(fault))
        if not faults:
            st.success(SOUND)
    restore_panel(folder.path)

"""The ways into a project: the demo, a new one, an existing one, or an archive."""

from itertools import count

import streamlit as st

from bilex.errors import BilexError
from bilex.project import demo, jobs
from bilex.project.folder import Folder
from bilex.project.runs import latest_run
from bilex.project.workspace import Workspace
from bilex.text.languages import language_code
from bilex.ui.archives import open_archive_panel
from bilex.ui.session import may_read_server_files, open_project, project_name
from bilex.ui.text import plain


def project_chooser(workspace: Workspace) -> None:
    if others := [name for name in workspace.projects() if name != project_name()]:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Open", width="content")
            for name in others:
                st.button(plain(name), key=f"open-{name}", on_click=open_project, args=(name,))
    trying, creating = st.columns([2, 3], border=True)
    with trying:
        st.subheader("See how it works")
        st.write(
            "A small Korean-Spanish project, through English. bilex loads it, extracts "
            "translations and takes you to the first one to review. Nothing is downloaded."
        )
        st.caption(demo.NOTICE)
        if st.button("Try the demo", type="secondary" if workspace.projects() else "primary"):
            _open_demo(workspace)
    with creating:
        st.subheader("Start a dictionary")
        _creation_form(workspace)
    with st.expander("Open a project archive"):
        open_archive_panel()
    if may_read_server_files():
        st.caption(
            f"Projects are folders in {plain(workspace.path)}. "
            "To work elsewhere, start the app with `bilex app FOLDER`."
        )


def start_demo(folder: Folder) -> None:
    if not jobs.is_busy(folder):
        jobs.start(folder, "Preparing the demo", demo.fill_demo)


def _open_demo(workspace: Workspace) -> None:
    paths = (workspace.path / (f"demo-{n}" if n > 1 else "demo") for n in count(1))
    path = next(path for path in paths if demo.is_demo(path) or not path.exists())
    folder = Folder.open(path) if path.exists() else demo.create_demo(path)
    open_project(path.name)
    if latest_run(folder):
        st.switch_page("pages/review.py")
    start_demo(folder)
    st.rerun()


def _creation_form(workspace: Workspace) -> None:
    with st.form("create", border=False):
        first, second, third = st.columns(3)
        source = first.text_input("Headword language", placeholder="Korean, or ko")
        target = second.text_input("Translation language", placeholder="Spanish, or es")
        pivot = third.text_input(
            "Pivot language",
            "English",
            help="You have parallel text between it and each of the two.",
        )
        name = st.text_input("Project name", placeholder="Optional")
        if not st.form_submit_button("Create the project"):
            return
    if not (source.strip() and target.strip() and pivot.strip()):
        st.error("A language is missing: name all three.")
        return
    try:
        name = name.strip() or f"{language_code(source)}-{language_code(target)}"
        folder = Folder.create(workspace.place_for(name), source, target, pivot)
    except BilexError as error:
        st.error(plain(error))
        return
    open_project(folder.path.name)
    st.rerun()

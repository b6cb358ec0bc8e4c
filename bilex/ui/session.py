"""Which project a browser tab has open, and who is reviewing in it.

Both are bound to the address, so that they survive a reload and a restart of the server.
"""

from urllib.parse import unquote

import streamlit as st

from bilex.project.folder import Folder
from bilex.project.workspace import local_user
from bilex.server.accounts import LONGEST_NAME
from bilex.server.options import REVIEWER_HEADER, team_host, workspace


def may_read_server_files() -> bool:
    """Whether the user may name a path on the machine that runs the app."""
    return team_host() is None


def reviewer() -> str:
    if team_host():
        return unquote(st.context.headers[REVIEWER_HEADER])
    return " ".join(st.session_state.reviewer.split())


def project_name() -> str | None:
    return st.session_state.get("open_project")


def open_project(name: str) -> None:
    """Switch to a project when the page next runs."""
    st.session_state.next_project = name


def current_folder() -> Folder:
    """Return the open project, or stop the page and say how to open one."""
    if (path := workspace().projects().get(project_name() or "")) is None:
        st.info("No project is open yet.")
        st.page_link("pages/home.py", label="Open or create one, or try the demo")
        st.stop()
    return Folder.open(path)


def ask_for_reviewer() -> None:
    if not st.session_state.get("reviewer", "").strip():
        named = st.query_params.get("reviewer", "").strip()
        _set_bound("reviewer", named or workspace().recall("reviewer") or local_user())
    st.text_input(
        "Reviewer",
        key="reviewer",
        bind="query-params",
        max_chars=LONGEST_NAME,
        help="Your decisions are recorded under this name.",
        on_change=lambda: workspace().remember("reviewer", reviewer()),
    )


def ask_for_project() -> None:
    projects, last_opened = workspace().projects(), f"project of {reviewer()}"
    wishes = (
        st.session_state.pop("next_project", None),
        st.session_state.get("project"),
        project_name(),
        st.query_params.get("project"),
        workspace().recall(last_opened),
        *(projects if len(projects) == 1 else ()),
    )
    name = next((wish for wish in wishes if wish in projects), None)
    if name and name != project_name():
        if project_name():  # nothing that the pages kept may reach another project
            for key in st.session_state.keys() - {"project", "reviewer"}:
                del st.session_state[key]
        if len(projects) > 1:
            workspace().remember(last_opened, name)
    st.session_state.open_project = name
    if projects and workspace().holds_many:
        if name and st.session_state.get("project") != name:
            _set_bound("project", name)
        st.selectbox("Project", projects, index=None, key="project", bind="query-params")


def _set_bound(key: str, value: str) -> None:
    """Streamlit carries a bound widget's value into the address only once it has been drawn."""
    if key not in st.session_state and st.query_params.get(key) != value:
        st.query_params[key] = value
    st.session_state[key] = value

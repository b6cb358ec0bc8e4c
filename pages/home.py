import streamlit as st

from bilex.errors import BadProject
from bilex.project import demo, jobs
from bilex.project.folder import Folder
from bilex.project.runs import latest_run
from bilex.review.steps import steps
from bilex.server.options import workspace
from bilex.ui.jobs import job_panel
from bilex.ui.new_project import project_chooser, start_demo
from bilex.ui.safekeeping import restore_panel, safekeeping_panel
from bilex.ui.session import current_folder, project_name
from bilex.ui.text import plain


def lead_to_first_card(folder: Folder) -> None:
    if latest_run(folder):
        if st.session_state.pop("awaits_demo", False):
            st.switch_page("pages/review.py")
    elif jobs.is_busy(folder):
        st.session_state.awaits_demo = True
    else:
        st.button("Finish preparing the demo", on_click=start_demo, args=(folder,))


def show_steps(folder: Folder) -> None:
    listed = steps(folder)
    following = next(step for step in listed if not step.done)
    columns = st.columns(len(listed), border=True)
    for number, (step, column) in enumerate(zip(listed, columns, strict=True), 1):
        with column:
            if step.done:
                st.badge("Done", icon=":material/check:", color="green")
            else:
                st.badge(
                    "Next" if step is following else "Later",
                    color="blue" if step is following else "gray",
                )
            st.page_link(f"pages/{step.page}.py", label=f"**{number}\\. {step.task}** →")
            st.caption(plain(step.state))


def show_project(name: str) -> None:
    st.title(plain(name), anchor=False)
    try:
        folder = current_folder()
        st.caption(f"{plain(folder.title)}. {demo.NOTICE if demo.is_demo(folder.path) else ''}")
        with st.container():
            job_panel(folder)
            if demo.is_demo(folder.path):
                lead_to_first_card(folder)
        show_steps(folder)
    except BadProject as error:
        st.error(plain(error))
        restore_panel(workspace().projects()[name])
    else:
        with st.expander("Backups", expanded="restored" in st.session_state):
            safekeeping_panel(folder)


if name := project_name():
    show_project(name)
    if workspace().holds_many:
        with st.expander("New and other projects"):
            project_chooser(workspace())
else:
    st.title("bilex", anchor=False)
    st.write(
        "Build a bilingual dictionary for a language pair that has none, through a third language."
    )
    project_chooser(workspace())

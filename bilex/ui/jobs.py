"""Background jobs on a page: progress, cancel, and how each ended."""

from collections.abc import Callable

import streamlit as st

from bilex.project import jobs
from bilex.project.folder import Folder
from bilex.project.jobs import Job
from bilex.ui.text import plain

REFRESH_SECONDS = 0.3


def job_panel(folder: Folder, while_running: Callable[[], None] | None = None) -> None:
    """Show the project's jobs, live. The whole page is drawn again when one of them ends.

    After `jobs.start`, call `st.rerun()` unless this panel comes later in the page.
    """
    active_ids = [job.id for job in jobs.list_jobs(folder) if job.active]

    @st.fragment(run_every=REFRESH_SECONDS if active_ids else None)
    def panel() -> None:
        listed = jobs.list_jobs(folder)
        if [job.id for job in listed if job.active] != active_ids:
            st.rerun()
        for job in listed:
            if job.active:
                _show_progress(folder, job)
            elif job.state == "failed" or job is listed[-1]:
                _show_outcome(folder, job)
        if active_ids and while_running:
            while_running()

    panel()


def _show_progress(folder: Folder, job: Job) -> None:
    stage = "Waiting for its turn" if job.state == "queued" else job.stage or "Starting"
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.progress(job.share, f"**{plain(job.title)}** · {plain(stage)}")
        st.button("Cancel", key=f"cancel-{job.id}", on_click=jobs.cancel, args=(folder, job.id))


def _show_outcome(folder: Folder, job: Job) -> None:
    show, icon = {
        "done": (st.success, ":material/check:"),
        "failed": (st.error, ":material/error:"),
        "cancelled": (st.info, ":material/block:"),
    }[job.state]
    with st.container(horizontal=True, vertical_alignment="center"):
        show(f"**{plain(job.title)}: {job.state}.** {plain(job.message)}", icon=icon)
        if st.button("Dismiss", key=f"dismiss-{job.id}", type="tertiary"):
            for earlier in jobs.list_jobs(folder):
                if earlier.id == job.id or (earlier.id < job.id and earlier.state != "failed"):
                    jobs.dismiss(folder, earlier.id)
            st.rerun()

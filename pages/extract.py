from functools import partial

import pandas as pd
import streamlit as st

from bilex.project import jobs
from bilex.project.corpora import list_corpora
from bilex.project.extraction_job import start_extraction
from bilex.project.run import RunInfo
from bilex.project.runs import epoch_figures, finished_runs, list_runs, remove_run
from bilex.project.times import local_time
from bilex.ui.confirm import confirm
from bilex.ui.epoch_chart import compare_epochs, show_epochs
from bilex.ui.jobs import job_panel
from bilex.ui.session import current_folder
from bilex.ui.settings_form import settings_form
from bilex.ui.text import plain

BANDS_SHOWN = 3

st.title("Extract", anchor=False)
folder = current_folder()


def show_live_chart() -> None:
    for run in list_runs(folder):
        if not run.finished:
            show_epochs(folder, run)


def row_of(run: RunInfo) -> dict[str, object]:
    row: dict[str, object] = {
        "Run": run.label,
        "Started": local_time(run.started_at),
        "Took": f"{run.seconds:,.0f} s",
        "Measured on": run.measured_on,
    }
    if "band" in (figures := epoch_figures(folder, run.id)):
        kept = figures[figures["epoch"] == run.kept_epoch].nlargest(BANDS_SHOWN, "n")
        for band in kept.sort_values("band").itertuples():
            row |= {f"{band.band} ACC@1": band.acc1, f"{band.band} MRR": band.mrr}
    return row


def remove_runs(runs: list[RunInfo]) -> None:
    for run in runs:
        remove_run(folder, run.id)


def show_runs(runs: list[RunInfo]) -> None:
    chart = st.container()
    st.subheader("Runs", anchor=False)
    st.caption("Review prefers the latest Best run. Tick runs to chart, compare or remove them.")
    table = pd.DataFrame(map(row_of, runs))
    figure = st.column_config.NumberColumn(format="%.3f")
    ticked = st.dataframe(
        table,
        hide_index=True,
        placeholder="",
        column_config=dict.fromkeys(table.select_dtypes("number"), figure),
        alt="Runs",
        on_select="rerun",
        key=f"runs-{[run.id for run in runs]}",  # so that no tick slides to another run
    )["selection"]["rows"]
    chosen = [runs[row] for row in ticked]
    if st.button("Remove the ticked runs", disabled=not chosen):
        question = f"Remove {'; '.join(run.label for run in chosen)}? Decisions stay."
        confirm(question, "Remove", partial(remove_runs, chosen))
    with chart:
        if len(chosen) > 1:
            compare_epochs(folder, chosen)
        elif chosen or not busy:
            run = (chosen or runs)[0]
            st.markdown(f"**{plain(run.label)}**")
            show_epochs(folder, run)


busy = jobs.is_busy(folder)
finished = finished_runs(folder)
if busy or list_corpora(folder):
    settings = settings_form(folder)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Extract after the running job" if busy else "Extract", type="primary"):
            start_extraction(folder, settings)
            st.rerun()
        if finished:
            st.page_link("pages/review.py", label="Review the candidates →")
            st.page_link("pages/evaluate.py", label="Evaluate →")
else:
    st.info("There is nothing to extract from yet.")
    st.page_link("pages/corpora.py", label="Load corpora →")
with st.container():
    job_panel(folder, show_live_chart)
if finished:
    show_runs(finished)

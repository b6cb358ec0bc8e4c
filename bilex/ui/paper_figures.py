"""The figures and tables of the published papers, drawn from the user's own runs."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from bilex.project import jobs
from bilex.project.corpora import list_corpora, unlinked_ends
from bilex.project.extraction_job import start_extraction
from bilex.project.folder import Folder
from bilex.project.measurement import MEASURED_ON
from bilex.project.run import RunInfo
from bilex.project.settings import Settings
from bilex.review import papers
from bilex.review.comparison import by_depth, by_epoch, scores, side_by_side
from bilex.text.languages import language_name
from bilex.text.plural import counted
from bilex.ui import typeset
from bilex.ui.accuracy_chart import draw_depths, show_scores
from bilex.ui.downloads import download_table
from bilex.ui.epoch_chart import draw_epochs
from bilex.ui.evaluation_views import say_how_to_measure
from bilex.ui.jobs import job_panel

ITERATIVE, PIVOT = "Iterative method, 2014", "Pivot method, 2013"
SOURCES = {
    ITERATIVE: "After Kwon, Seo, Cheon and Kim (2014): the baseline, the seed and the last epoch.",
    PIVOT: "After Kim, Seo and Kwon (2013) and Kwon, Seo and Kim (2013): accuracy at top 1 to 20.",
}


def show_papers(folder: Folder, runs: Sequence[RunInfo]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        paper = st.segmented_control(
            "Paper",
            SOURCES,
            default=ITERATIVE,
            required=True,
            key="paper",
            bind="query-params",
            label_visibility="collapsed",
        )
        st.caption(f"{SOURCES[paper]} Every figure is from this project's runs.", width="stretch")
    wanted = papers.PIVOT_EXPERIMENTS if paper == PIVOT else papers.ITERATIVE_EXPERIMENTS
    found, missing = papers.experiments(runs, wanted)
    with st.container():
        if paper == PIVOT and unlinked_ends(folder, list_corpora(folder)):
            st.info("The pivot method needs a parallel corpus on each side of the pivot.")
            st.page_link("pages/corpora.py", label="Load corpora →")
        elif missing:
            _offer(folder, missing)
    if found:
        (_pivot if paper == PIVOT else _iterative)(folder, found)


def _offer(folder: Folder, missing: Sequence[Settings]) -> None:
    def start() -> None:
        for settings in missing:
            start_extraction(folder, settings)

    if not jobs.is_busy(folder):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(f"Run {counted(len(missing), 'missing experiment')}", on_click=start)
            st.caption("Runs with the published settings replace any others here.", width="stretch")
    job_panel(folder)


def _pivot(folder: Folder, runs: Sequence[RunInfo]) -> None:
    directions = [
        evaluations
        for reverse in (False, True)
        if (evaluations := side_by_side(folder, [r for r in runs if r.settings.reverse == reverse]))
    ]
    if not directions:
        say_how_to_measure()
        return
    for evaluations in directions:
        near, far = evaluations[0].run.languages
        depths, table = by_depth(evaluations), scores(evaluations)
        for start, band in enumerate(evaluations[0].bands):
            if start % 2 == 0:
                columns = st.columns(2, gap="large")
            with columns[start % 2]:
                title = f"{language_name(near)} to {language_name(far)}, {band}: ACC@k"
                draw_depths(depths[depths["band"] == band], "run", title)
        show_scores(table.sort_values("band", kind="stable"))
        download_table(MEASURED_ON[evaluations[0].measured_on], f"pivot-{near}-{far}", depths)


def _iterative(folder: Folder, runs: Sequence[RunInfo]) -> None:
    measured_on = runs[-1].measured_on
    if measured_on == "convergence":
        st.info("These runs had nothing to measure accuracy on. Import gold, and make them again.")
        st.page_link("pages/dictionary.py", label="Import a dictionary →")
        return
    runs = [run for run in runs if run.measured_on == measured_on]
    ends = papers.before_and_after(folder, runs)
    _before_and_after(ends)
    caption = "Each cell is ACC@1 / MRR."
    if (ends.groupby("band")["n"].nunique() > 1).any():
        caption += " The runs were measured on different headwords: make them again to compare."
    download_table(caption, "iterative", ends)
    figures = by_epoch(folder, runs)
    methods = figures["run"].map({run.label: run.settings.method for run in runs})
    draw_epochs(figures.assign(line=methods + ", " + figures["band"]), measured_on)


def _before_and_after(ends: pd.DataFrame) -> None:
    trained = set(ends.loc[ends["epoch"] > 0, "run"])
    columns: dict[str, dict[str, str]] = {}
    for row in ends.to_dict("records"):
        name = f"{row['run']}, epoch {row['epoch']}" if row["run"] in trained else row["run"]
        columns.setdefault(name, {})[row["band"]] = f"{row['acc1']:.3f} / {row['mrr']:.3f}"
    rows = [
        [band, *(cells.get(band, "") for cells in columns.values())]
        for band in sorted(set(ends["band"]))
    ]
    typeset.show(typeset.table(["Band", *columns], rows))

"""Accuracy by epoch, or convergence where there is nothing to measure accuracy on."""

from collections.abc import Sequence

import altair as alt
import pandas as pd
import streamlit as st

from bilex.project.folder import Folder
from bilex.project.measurement import MEASURED_ON
from bilex.project.run import RunInfo
from bilex.review.comparison import MOST_COMPARED, by_epoch
from bilex.ui.charts import ROWS, draw, legend_shape, line_chart
from bilex.ui.downloads import download_table
from bilex.ui.text import plain

TITLES = {
    "acc1": "First candidate right (ACC@1)",
    "mrr": "Mean reciprocal rank (MRR)",
    "change": "Convergence: first candidates that changed",
}
CONVERGENCE = (
    "This chart is not accuracy. It shows the share of the most frequent headwords whose first "
    "candidate changed in each epoch, and falls towards zero as the method settles."
)


def show_epochs(folder: Folder, run: RunInfo) -> None:
    """Chart a run as far as it has come."""
    figures = by_epoch(folder, [run])
    if run.finished and not figures["epoch"].any():
        st.caption("This run has no epochs to chart.")
    elif "band" in figures:
        draw_epochs(figures.assign(line=figures["band"]), run.measured_on, run.finished)
    elif figures["change"].notna().any():
        draw_epochs(figures.assign(line=run.label), run.measured_on, run.finished)


def compare_epochs(folder: Folder, runs: Sequence[RunInfo], band: str | None = None) -> None:
    """Chart several runs together, on one band. The user picks it, if none is given."""
    basis = runs[0].measured_on, runs[0].settings.reverse
    alike = [run for run in runs if (run.measured_on, run.settings.reverse) == basis]
    if others := [run for run in runs if run not in alike[:MOST_COMPARED]]:
        st.caption(
            f"Not charted by epoch: {plain('; '.join(run.label for run in others))}. A chart takes "
            f"up to {MOST_COMPARED} runs of one direction, measured on the same thing."
        )
    figures = by_epoch(folder, alike[:MOST_COMPARED])
    if "band" in figures:
        figures = figures[figures["band"] == (band or choose_band(sorted(set(figures["band"]))))]
    else:
        figures = figures.dropna(subset="change")
    if len(figures):
        draw_epochs(figures.assign(line=figures["run"]), runs[0].measured_on)
    else:
        st.caption("These runs have no epochs to chart.")


def choose_band(bands: Sequence[str]) -> str:
    usual = "HIGH" if "HIGH" in bands else bands[0]
    return st.segmented_control("Band", bands, default=usual, required=True, format_func=plain)


def draw_epochs(figures: pd.DataFrame, measured_on: str, finished: bool = True) -> None:
    """Draw rows of `by_epoch`, with a line for each value of the column `line`."""
    converging = measured_on == "convergence"
    measures = ("change",) if converging else ("acc1", "mrr")
    epochs = figures.groupby("line")["epoch"]
    rows = figures.assign(
        level=(epochs.transform("max") == 0) & finished,
        kept=figures["kept"] & (figures["epoch"] < epochs.transform("max")),
    )
    has_width = bool(rows["epoch"].max())
    for column, measure in zip(st.columns(len(measures), gap="large"), measures, strict=True):
        with column:
            shown = rows[["line", "epoch", measure, "level", "kept"]].dropna()
            draw(TITLES[measure], shown, _chart, measure, has_width, legend_shape(rows))
    notes = [CONVERGENCE] * converging + [MEASURED_ON[measured_on]]
    if rows["level"].any():
        notes.append("A method without epochs is a level line.")
    if rows["kept"].any():
        notes.append("A ring marks the epoch that the run kept.")
    if finished:
        download_table(" ".join(notes), "epochs", figures.drop(columns="line"))
    else:
        st.caption(" ".join(notes))


def _chart(measure: str, has_width: bool, legend: tuple[int, int]) -> alt.LayerChart:
    converging = measure == "change"
    scale = alt.Scale(domainMin=0, nice=False) if has_width else alt.Scale(domain=[0, 1])
    x = alt.X("epoch:Q", title="Epoch", scale=scale)
    y = alt.Y(
        f"{measure}:Q",
        axis=alt.Axis(format=".1~%" if converging else ".3~f"),
        scale=alt.Scale(domain={"unionWith": [0, 0.01]}) if converging else alt.Scale(zero=False),
    )
    ring = alt.Chart(ROWS).mark_point(size=160, color="gray").encode(x=x, y=y)
    kept = ring.transform_filter("datum.kept")
    return line_chart(TITLES[measure], x, y, legend, kept, level=True)

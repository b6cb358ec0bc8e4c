"""Accuracy by epoch, or convergence where there is nothing to measure accuracy on."""

from collections.abc import Sequence

import altair as alt
import pandas as pd
import streamlit as st

from bilex.project.folder import Folder
from bilex.project.measurement import MEASURED_ON
from bilex.project.run import RunInfo
from bilex.project.runs import epoch_figures

HEIGHT = 260
TITLES = {
    "acc1": "First candidate right (ACC@1)",
    "mrr": "Mean reciprocal rank (MRR)",
    "change": "Convergence: first candidates that changed",
}
CONVERGENCE = (
    "This chart is not accuracy. It shows the share of the most frequent headwords whose first "
    "candidate changed in each epoch, and falls towards zero as the method settles."
)


def epoch_chart(
    figures: pd.DataFrame, measure: str, by: str = "band", kept_epoch: int | None = None
) -> alt.LayerChart:
    """Draw one column of `epoch_figures`, with a line for each value of the column `by`.

    A line of one epoch runs level across the chart, as a baseline for the others.
    """
    legend = alt.Legend(title=None, orient="bottom", labelLimit=320, columns=3, symbolType="stroke")
    last = int(figures["epoch"].max())
    number = ".0%" if measure == "change" else ".2f"
    marks = alt.Chart(figures.dropna(subset=measure)).encode(
        y=alt.Y(measure, type="quantitative", title=None)
        .axis(format=number)
        .scale(zero=measure == "change", padding=6),
        color=alt.Color(f"{by}:N", legend=legend),
        tooltip=[by, "epoch", alt.Tooltip(measure, type="quantitative", format=".3f")],
    )
    dashed = marks.encode(strokeDash=alt.StrokeDash(f"{by}:N", legend=legend))
    x = alt.X("epoch:Q", title="Epoch").axis(format="d", tickMinStep=1).scale(domain=[0, last or 1])
    layers = [
        dashed.mark_line().encode(x=x),
        marks.mark_circle(size=24, opacity=1).encode(x=x, color=alt.Color(f"{by}:N", legend=None)),
        dashed.mark_rule(strokeWidth=2)
        .transform_joinaggregate(epochs="count()", groupby=[by])
        .transform_filter("datum.epochs == 1"),
    ]
    if kept_epoch is not None and kept_epoch < last:
        kept = alt.Chart(pd.DataFrame({"epoch": [kept_epoch]})).encode(x=x)
        layers += [kept.mark_rule(color="gray"), kept.mark_text(text="kept", color="gray", y=-6)]
    chart = alt.layer(*layers, title=TITLES[measure], height=HEIGHT)
    return chart.resolve_scale(color="shared")


def show_epochs(folder: Folder, run: RunInfo) -> None:
    """Chart a run as far as it has come."""
    figures = epoch_figures(folder, run.id)
    if len(figures) and (run.measured_on != "convergence" or figures["change"].notna().any()):
        by = "run" if run.measured_on == "convergence" else "band"
        _show(figures.assign(run=run.label), run.measured_on, by, run.kept_epoch)
    elif run.finished:
        st.caption(MEASURED_ON[run.measured_on])


def compare_epochs(folder: Folder, runs: Sequence[RunInfo]) -> None:
    """Chart several runs together, on a band that the user picks."""
    if len(bases := {run.measured_on for run in runs}) > 1:
        st.info("These runs were measured on different things, so one chart cannot compare them.")
        return
    figures = pd.concat(epoch_figures(folder, run.id).assign(run=run.label) for run in runs)
    if "band" in figures:
        band = st.selectbox("Band", sorted(figures["band"].unique()), width=240)
        figures = figures[figures["band"] == band]
    _show(figures, bases.pop(), "run")


def _show(figures: pd.DataFrame, measured_on: str, by: str, kept_epoch: int | None = None) -> None:
    converging = measured_on == "convergence"
    measures = ("change",) if converging else ("acc1", "mrr")
    for column, measure in zip(st.columns(len(measures), gap="large"), measures, strict=True):
        column.altair_chart(epoch_chart(figures, measure, by, kept_epoch), width="stretch")
    st.caption(f"{CONVERGENCE if converging else ''} {MEASURED_ON[measured_on]}")

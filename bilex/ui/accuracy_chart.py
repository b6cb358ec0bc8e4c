"""Accuracy at top k as a chart, and a table of scores."""

import altair as alt
import pandas as pd

from bilex.evaluation import DEPTH
from bilex.ui import typeset
from bilex.ui.charts import draw, legend_shape, line_chart

TITLE = "A right candidate in the top k (ACC@k)"


def draw_depths(depths: pd.DataFrame, by: str, title: str = TITLE) -> None:
    """Draw rows of `by_depth`, with a line for each "band" or each "run"."""
    rows = depths.assign(line=depths[by])[["line", "k", "accuracy"]]
    draw(title, rows, _chart, title, legend_shape(rows))


def _chart(title: str, legend: tuple[int, int]) -> alt.LayerChart:
    x = alt.X(
        "k:Q",
        title="Candidates read (k)",
        scale=alt.Scale(domain=[1, DEPTH], nice=False),
        axis=alt.Axis(values=[1, *range(5, DEPTH + 1, 5)]),
    )
    return line_chart(title, x, alt.Y("accuracy:Q", scale=alt.Scale(domain=[0, 1])), legend)


def show_scores(table: pd.DataFrame) -> None:
    def cell(value: object) -> str:
        if isinstance(value, str):
            return typeset.tag("bdi", value)
        return f"{value:.3f}" if isinstance(value, float) else f"{value:,}"

    header = [name[0].upper() + name[1:] for name in table]
    typeset.show(typeset.table(header, (list(map(cell, row)) for row in table.itertuples(False))))

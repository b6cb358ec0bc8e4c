"""Altair charts that are built once and then given their rows.

Building one takes tens of milliseconds, and a browser that has drawn it only swaps the rows.
"""

from collections.abc import Callable
from functools import cache
from math import ceil
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

ROWS = alt.NamedData("rows")
LEGEND_PIXELS = 400
MOST_POINTS = 12
"""More would hide a line's dashes, so they only carry its tooltips."""
DASHES = (
    [1, 0],
    [7, 3],
    [2, 3],
    [10, 3, 2, 3],
    [14, 5],
    [4, 7],
    [8, 2, 2, 2, 2, 2],
    [1, 6],
)
"""What tells lines apart without their colours."""


def draw(about: str, rows: pd.DataFrame, build: Callable[..., Any], *options: object) -> None:
    """Draw `build(*options)`, a chart of `ROWS`. `about` is what a screen reader says."""
    st.vega_lite_chart(_built(build, *options) | {"datasets": {"rows": rows}}, alt=about)


@cache
def _built(build: Callable[..., Any], *options: object) -> dict[str, Any]:
    return build(*options).to_dict(validate=False)


def legend_shape(rows: pd.DataFrame) -> tuple[int, int]:
    """Return the columns and rows in which the names of the lines fit under a chart."""
    names = set(rows["line"])
    columns = max(1, LEGEND_PIXELS // (45 + 6 * max(map(len, names))))
    return columns, ceil(len(names) / columns)


def line_chart(
    title: str, x: alt.X, y: alt.Y, shape: tuple[int, int], *extras: alt.Chart, level: bool = False
) -> alt.LayerChart:
    """Draw a line for each value of the field `line`, in a colour and a dash of its own.

    With `level`, a row whose field `level` is true runs across the whole chart.
    """
    legend = alt.Legend(
        title=None,
        orient="bottom",
        offset=8,
        columns=shape[0],
        labelLimit=LEGEND_PIXELS - 45,
        symbolType="stroke",
        symbolSize=900,
        symbolStrokeWidth=2,
        clipHeight=16,
    )
    tooltip = [
        alt.Tooltip("line:N", title="line"),
        alt.Tooltip(x.shorthand),
        alt.Tooltip(y.shorthand, format=".3f"),
    ]
    base = alt.Chart(ROWS).encode(y=y, tooltip=tooltip)
    dashed = base.encode(
        color=alt.Color("line:N", legend=legend, sort=None),
        strokeDash=alt.StrokeDash("line:N", legend=legend, sort=None).scale(range=list(DASHES)),
    )
    points = (
        base.mark_circle(size=24)
        .transform_joinaggregate(points="count()", groupby=["line"])
        .encode(
            opacity=alt.when(alt.datum.points > MOST_POINTS)
            .then(alt.value(0))
            .otherwise(alt.value(1))
        )
    )
    layers = [
        dashed.mark_line().encode(x=x),
        *[dashed.mark_rule(strokeWidth=2).transform_filter("datum.level")] * level,
        points.encode(x=x, color=alt.Color("line:N", legend=None, sort=None)),
    ]
    return (
        alt.layer(*layers, *extras, title=alt.Title(title, offset=10), height=250 + 20 * shape[1])
        .properties(padding={"bottom": 0})
        .configure_axisX(format="d", tickMinStep=1, grid=False, titlePadding=2, labelPadding=6)
        .configure_axisY(title=None, tickCount=5, labelFlush=False)
    )

"""A short list of words and their weights, as a bar chart."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

ROW_PIXELS = 25
FOR, AGAINST = "#3b86ba", "#d9822b"


def bars(
    about: str,
    weighted: Sequence[tuple[str, float]],
    notes: Sequence[str] = (),
    rows: int | None = None,
) -> None:
    """Draw words over their bars, with notes or else the weights, in room for so many rows."""
    largest = max((abs(weight) for _, weight in weighted), default=0) or 1
    data = pd.DataFrame(
        {
            "place": range(len(weighted)),
            "word": [word for word, _ in weighted],
            "weight": [weight for _, weight in weighted],
            "length": [abs(weight) / largest for _, weight in weighted],
            "note": list(notes) or [number(weight) for _, weight in weighted],
        }
    )
    st.vega_lite_chart(data, _specification(rows or len(weighted)), alt=about)


def number(value: float) -> str:
    return f"{value:.3f}" if abs(value) >= 0.001 or not value else f"{value:.0e}"


@cache
def _specification(rows: int) -> dict[str, Any]:
    """The words come apart from it, so a browser only swaps the data when the word changes."""
    places = alt.Y("place:O", axis=None, scale=alt.Scale(domain=list(range(rows))))
    base = alt.Chart().encode(y=places, description="word:N", tooltip=["word:N", "note:N"])
    bar = base.mark_bar(opacity=0.35, cornerRadius=3, height=ROW_PIXELS - 3).encode(
        x=alt.X("length:Q", axis=None, scale=alt.Scale(domain=[0, 1]), stack=None),
        color=alt.when(alt.datum.weight < 0).then(alt.value(AGAINST)).otherwise(alt.value(FOR)),
    )
    words = base.mark_text(
        align="left", dx=6, fontSize=14, color="currentColor", limit=alt.ExprRef("width - 64")
    ).encode(x=alt.value(0), text="word:N")
    notes = base.mark_text(align="right", dx=-6, fontSize=13, color="currentColor").encode(
        x=alt.value("width"), text="note:N"
    )
    chart = alt.layer(bar, words, notes, height=rows * ROW_PIXELS, padding=0)
    specification = chart.properties(autosize="none").to_dict()
    return {name: part for name, part in specification.items() if name not in ("data", "datasets")}

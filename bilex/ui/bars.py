"""A short list of words and their weights, as a bar chart."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from bilex.ui.charts import ROWS, draw

ROW_PIXELS = 25
FOR, AGAINST = "#3b86ba", "#d9822b"


def bars(
    about: str,
    weighted: Sequence[tuple[str, float]],
    notes: Sequence[str] = (),
    rows: int | None = None,
    full: float = 0,
) -> None:
    """Draw words over their bars, with notes or else the weights, in room for so many rows.

    The greatest weight fills the width, unless `full` is greater.
    """
    full = max(full, *(abs(weight) for _, weight in weighted)) or 1
    data = pd.DataFrame(
        {
            "place": range(len(weighted)),
            "word": [word for word, _ in weighted],
            "weight": [weight for _, weight in weighted],
            "length": [abs(weight) / full for _, weight in weighted],
            "note": list(notes) or [number(weight) for _, weight in weighted],
        }
    )
    draw(about, data, _chart, rows or len(weighted))


def number(value: float) -> str:
    return f"{value:.3f}" if value >= 0.001 or value <= 0 else "<0.001"


def _chart(rows: int) -> alt.LayerChart | alt.FacetChart:
    places = alt.Y("place:O", axis=None, scale=alt.Scale(domain=list(range(rows))))
    base = alt.Chart(ROWS).encode(y=places, tooltip=["word:N", "note:N"])
    bar = base.mark_bar(opacity=0.35, cornerRadius=3, height=ROW_PIXELS - 3, aria=False).encode(
        x=alt.X("length:Q", axis=None, scale=alt.Scale(domain=[0, 1]), stack=None),
        color=alt.when(alt.datum.weight < 0).then(alt.value(AGAINST)).otherwise(alt.value(FOR)),
    )
    room = alt.ExprRef("width - 16 - 6.5 * length(datum.note)")
    words = base.mark_text(align="left", dx=6, fontSize=14, color="currentColor", limit=room)
    notes = base.mark_text(align="right", dx=-6, fontSize=13, color="currentColor")
    return alt.layer(
        bar,
        words.encode(x=alt.value(0), text="word:N", description="word:N"),
        notes.encode(x=alt.value("width"), text="note:N", description="note:N"),
        height=rows * ROW_PIXELS,
        padding=dict.fromkeys(("left", "right", "top", "bottom"), 0),
        autosize="none",
        background="transparent",  # a saved picture has black words, even from the dark theme
    )

"""The choice of a method, with its expert settings folded away."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st

from bilex.project.folder import Folder
from bilex.project.settings import (
    ASSOCIATIONS,
    MOST_EPOCHS,
    PRESETS,
    SIMILARITIES,
    WEIGHTINGS,
    Settings,
)
from bilex.ui.direction import choose_headwords
from bilex.ui.session import may_read_server_files

RECOMMENDED_ENCODER = "sentence-transformers/LaBSE"
METHODS = {
    "best": "All the evidence, with a confidence",
    "pivot": "Through the two parallel corpora",
    "iterative": "Spreads a seed through synonyms",
    "standard": "The baseline: compares contexts",
}


def settings_form(folder: Folder) -> Settings:
    method = st.radio(
        "Method", METHODS, format_func=str.title, captions=[*METHODS.values()], horizontal=True
    )
    with st.expander("Expert settings"), st.container(horizontal=True, gap="medium"):
        return Settings(method, reverse=choose_headwords(folder), **_expert_settings(method))


def _expert_settings(method: str) -> dict[str, Any]:
    def choose(label: str, options: tuple[str, ...]) -> str | None:
        return st.selectbox(label, options, index=None, placeholder="Default", width=190)

    chosen: dict[str, Any] = {}
    if method in ("best", "iterative"):
        chosen["epochs"] = st.number_input(
            "Epochs", 0, MOST_EPOCHS, None, placeholder="Default", width=150
        )
    if method == "best":
        return chosen | {"encoder": _encoder()}
    preset = st.selectbox("Preset", PRESETS, width=150, help="Published: the papers' own settings.")
    chosen |= {"preset": preset, "weighting": choose("Pivot weighting", WEIGHTINGS)}
    standard = method == "standard"
    chosen["similarity"] = choose("Similarity", SIMILARITIES[1:] if standard else SIMILARITIES)
    if standard:
        chosen["association"] = choose("Context weighting", ASSOCIATIONS)
    return chosen


def _encoder() -> str | None:
    installed, local = find_spec("sentence_transformers") is not None, may_read_server_files()
    advice = "It finds more rare words. LaBSE is a download of 1.9 GB the first time."
    hint = "None; or type a model's name or folder" if local else "None"
    name = st.selectbox(
        "Multilingual encoder",
        [RECOMMENDED_ENCODER],
        index=None,
        placeholder=hint if installed else "Not installed",
        accept_new_options=local,
        disabled=not installed,
        help=advice if installed else "To use one, install bilex with its `encoder` extra.",
        width=360,
    )
    if name and local and (path := Path(name).expanduser()).is_dir():
        return str(path.resolve())  # a job runs in another directory
    return name if local or name == RECOMMENDED_ENCODER else None

"""Downloading the dictionary."""

from functools import partial

import streamlit as st

from bilex.formats.dictionary import all_formats
from bilex.project.decisions import count_accepted
from bilex.project.export import export_dictionary
from bilex.project.folder import Folder
from bilex.project.runs import latest_run
from bilex.text.plural import counted
from bilex.ui.direction import choose_direction
from bilex.ui.downloads import download_button, written


def export_panel(folder: Folder) -> None:
    formats, options = st.columns(2, gap="large")
    offered = [format for format in all_formats() if format.is_one_file]
    with formats:
        format = st.radio(
            "Format",
            offered,
            format_func=lambda format: f"{format.name} :gray[for {format.purpose}]",
        )
    with options:
        reverse = choose_direction(folder, "export-direction")
        candidates = 0
        if st.toggle("Add undecided candidates, marked as such", disabled=not latest_run(folder)):
            candidates = st.number_input("Candidates for each headword", 1, 20, 3, width=220)
        accepted = count_accepted(folder)
        languages = folder.ends(reverse)
        name = "dictionary-{}-{}{}".format(*languages, format.suffix)
        write = partial(export_dictionary, folder, reverse=reverse, candidates=candidates)
        content = partial(written, name, write)
        download_button(
            "Download the dictionary", name, content, disabled=not (accepted or candidates)
        )
        st.caption(
            f"The dictionary has {counted(accepted, 'accepted pair')}."
            if accepted
            else "No pair is accepted yet: review some, or import a dictionary as accepted."
        )

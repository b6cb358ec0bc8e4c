"""The choice between source to target and the reverse."""

import streamlit as st

from bilex.project.folder import Folder
from bilex.text.languages import language_name


def choose_direction(folder: Folder, key: str) -> bool:
    source, target = map(language_name, folder.ends())
    labels = {False: f"{source} → {target}", True: f"{target} → {source}"}
    return st.radio("Direction", labels, format_func=labels.__getitem__, horizontal=True, key=key)


def choose_headwords(folder: Folder, directions: tuple[bool, ...] = (False, True)) -> bool:
    """The same choice, as a small box that names the headwords' language."""
    names = {reverse: language_name(folder.ends(reverse)[0]) for reverse in directions}
    return st.selectbox("Headwords", names, format_func=names.__getitem__, width=150)

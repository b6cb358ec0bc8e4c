"""Importing a dictionary, and undoing earlier imports."""

from functools import partial

import streamlit as st

from bilex.project.dictionaries import KINDS, import_dictionary, list_imports, undo_import
from bilex.project.folder import Folder
from bilex.project.times import local_time
from bilex.ui.confirm import confirm
from bilex.ui.session import reviewer
from bilex.ui.text import plain
from bilex.ui.uploads import show_outcome, take, uploader

IMPORTS_SHOWN = 20
KIND_CAPTIONS = {
    "seed": "Extraction learns from it. It stays out of your dictionary.",
    "gold": "Runs are measured against it, and never learn from it.",
    "accepted": "Its entries join your dictionary.",
    "rejected": "Its pairs are never proposed again.",
}


def import_panel(folder: Folder) -> None:
    form, past = st.columns(2, gap="large")
    with form:
        label = "A table (xlsx, CSV, TSV), TBX, TEI, LIFT, MUSE list or OmegaT glossary"
        upload = uploader(label, "dictionary")
        captions = [KIND_CAPTIONS[kind] for kind in KINDS]
        kind = st.radio("Import it as", KINDS, format_func=str.capitalize, captions=captions)
        if st.button("Import", type="primary", disabled=not upload) and upload:
            read = partial(import_dictionary, folder, kind=kind, reviewer=reviewer())
            take(upload, "dictionary", lambda path: read(path).summary())
    with past:
        show_outcome("dictionary")
        _past_imports(folder)


def _past_imports(folder: Folder) -> None:
    st.markdown("**Imports**")
    if not (imports := list_imports(folder)):
        st.caption("Each import will be listed here, where it can be undone.")
    if len(imports) > IMPORTS_SHOWN and not st.toggle(f"Show all {len(imports):,}"):
        imports = imports[:IMPORTS_SHOWN]
    for done in imports:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            when = local_time(done.made_at)
            about = plain(f"{done.reviewer} · {when}")
            st.markdown(f"{plain(done.summary)}  \n:small[:gray[{about}]]", width="stretch")
            if st.button("Undo", key=f"undo-{done.id}"):
                undo = partial(undo_import, folder, done.id, reviewer())
                confirm(f"This takes back {done.summary}.", "Undo the import", undo)

"""Panels for dictionaries in and out, review sheets and project archives."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bilex.errors import BilexError
from bilex.formats.dictionary import all_formats
from bilex.project.archive import SUFFIXES, open_archive, write_archive
from bilex.project.dictionaries import KINDS, import_dictionary, list_imports, undo_import
from bilex.project.export import count_accepted, export_dictionary
from bilex.project.folder import Folder
from bilex.project.runs import latest_run
from bilex.review.sheet import export_sheet, import_sheet
from bilex.server.accounts import LONGEST_NAME
from bilex.server.options import workspace
from bilex.text.languages import language_name
from bilex.text.plural import counted
from bilex.ui.confirm import confirm
from bilex.ui.frame import show_failure
from bilex.ui.session import open_project, reviewer
from bilex.ui.text import plain
from bilex.ui.uploads import file_name, saved

DOWNLOAD = ":material/download:"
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
        upload = _uploader(label, "dictionary")
        captions = [KIND_CAPTIONS[kind] for kind in KINDS]
        kind = st.radio("Import it as", KINDS, format_func=str.capitalize, captions=captions)
        if st.button("Import", type="primary", disabled=not upload) and upload:
            read = partial(import_dictionary, folder, kind=kind, reviewer=reviewer())
            _take(upload, "dictionary", lambda path: read(path).summary())
    with past:
        _outcome("dictionary")
        _past_imports(folder)


def _past_imports(folder: Folder) -> None:
    st.markdown("**Imports**")
    if not (imports := list_imports(folder)):
        st.caption("Each import will be listed here, where it can be undone.")
    if len(imports) > IMPORTS_SHOWN and not st.toggle(f"Show all {len(imports):,}"):
        imports = imports[:IMPORTS_SHOWN]
    for done in imports:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            when = f"{datetime.fromisoformat(done.made_at).astimezone():%Y-%m-%d %H:%M}"
            about = plain(f"{done.reviewer} · {when}")
            st.markdown(f"{plain(done.summary)}  \n:small[:gray[{about}]]", width="stretch")
            if st.button("Undo", key=f"undo-{done.id}"):
                undo = partial(undo_import, folder, done.id, reviewer())
                confirm(f"This takes back {done.summary}.", "Undo the import", undo)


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
        reverse = _direction(folder, "export-direction")
        candidates = 0
        if st.toggle("Add undecided candidates, marked as such", disabled=not latest_run(folder)):
            candidates = st.number_input("Candidates for each headword", 1, 20, 3, width=220)
        accepted = count_accepted(folder)
        languages = (folder.target, folder.source) if reverse else (folder.source, folder.target)
        name = "dictionary-{}-{}{}".format(*languages, format.suffix)
        write = partial(export_dictionary, folder, reverse=reverse, candidates=candidates)
        content = partial(_content, name, write)
        _download("Download the dictionary", name, content, disabled=not (accepted or candidates))
        st.caption(
            f"The dictionary has {counted(accepted, 'accepted pair')}."
            if accepted
            else "No pair is accepted yet: review some, or import a dictionary as accepted."
        )


def sheet_panel(folder: Folder) -> None:
    out, back = st.columns(2, gap="large")
    with out:
        st.markdown("**Send candidates to a colleague**")
        if latest_run(folder):
            _make_sheet(folder)
        else:
            st.caption("A sheet holds candidates, so run an extraction first.")
    with back:
        st.markdown("**Take their verdicts back**")
        upload = _uploader("The filled-in sheet", "sheet")
        name = st.text_input("Who filled it in", max_chars=LONGEST_NAME, width=300).strip()
        if st.button("Import the verdicts", disabled=not upload) and upload:
            _take(upload, "sheet", lambda path: import_sheet(folder, path, name).summary())
        _outcome("sheet")


def _make_sheet(folder: Folder) -> None:
    st.caption("An Excel sheet of the most frequent undecided headwords, with example sentences.")
    with st.container(horizontal=True):
        headwords = st.number_input("Headwords", 1, 5000, 200, step=50)
        top = st.number_input("Candidates each", 1, 20, 5)
        skip = st.number_input(
            "Skip the first", 0, step=50, help="Use it to give two colleagues different headwords."
        )
    both = latest_run(folder, reverse=True) and latest_run(folder, reverse=False)
    reverse = bool(both) and _direction(folder, "sheet-direction")
    with st.container(horizontal=True):
        wanted = st.button("Make the sheet")
        result = st.empty()

    def show(stage: str, share: float) -> None:
        result.progress(share, stage, width=240)

    def write(path: Path) -> str:
        return export_sheet(
            folder, path, headwords=headwords, skip=skip, top=top, reverse=reverse, progress=show
        )

    if wanted:
        name = f"review-{skip + 1}-{skip + headwords}.xlsx"
        try:
            content = _content(name, write)
        except BilexError as error:
            result.empty()
            show_failure(error)
        else:
            with result:
                _download("Download the sheet", name, content)


def archive_panel(folder: Folder) -> None:
    st.caption(
        "One file with every decision, the seed, the gold and the runs. "
        "Open it on the Home page of another machine."
    )
    corpora = st.toggle(
        "With the corpora", value=True, help="Example sentences and new runs need them."
    )
    name, write = folder.path.name + SUFFIXES[0], partial(write_archive, folder, corpora=corpora)
    _download("Download the archive", name, partial(_content, name, write))


def open_archive_panel() -> None:
    """Make a project of an archive, among those that the app serves, and open it."""
    upload = _uploader("A project archive (.bilex)", "archive")
    suggested = Path(file_name(upload)).stem if upload else ""
    name = st.text_input("Name it", placeholder=suggested, key="archive-name") or suggested

    def unpack(path: Path) -> str:
        folder = open_archive(path, workspace().place_for(name))
        open_project(folder.path.name)
        return ""

    if st.button("Open the archive", disabled=not upload) and upload:
        _take(upload, "archive", unpack)


def _direction(folder: Folder, key: str) -> bool:
    source, target = language_name(folder.source), language_name(folder.target)
    labels = {False: f"{source} → {target}", True: f"{target} → {source}"}
    return st.radio("Direction", labels, format_func=labels.__getitem__, horizontal=True, key=key)


def _uploader(label: str, purpose: str) -> UploadedFile | None:
    """The key changes once a file is taken, which empties the widget."""
    return st.file_uploader(label, key=f"{purpose}-{st.session_state.get(f'{purpose}-taken', 0)}")


def _take(upload: UploadedFile, purpose: str, read: Callable[[Path], str]) -> None:
    try:
        with st.spinner("Reading the file"), saved(upload) as path:
            st.session_state[f"{purpose}-outcome"] = read(path)
    except BilexError as error:
        show_failure(error)
    else:
        st.session_state[f"{purpose}-taken"] = st.session_state.get(f"{purpose}-taken", 0) + 1
        st.rerun()


def _outcome(purpose: str) -> None:
    if summary := st.session_state.pop(f"{purpose}-outcome", None):
        st.success(plain(summary), icon=":material/check:")


def _download(
    label: str, name: str, content: bytes | Callable[[], bytes], disabled: bool = False
) -> None:
    """A function is called only when the button is pressed."""
    st.download_button(
        label, content, name, type="primary", icon=DOWNLOAD, on_click="ignore", disabled=disabled
    )


def _content(name: str, write: Callable[[Path], object]) -> bytes:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write(Path(scratch, name))
        return Path(scratch, name).read_bytes()

"""Adding a corpus from files: choose them, check the preview, correct it, load."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import streamlit as st

from bilex.formats.corpus.columns import WrongLanguage
from bilex.project import jobs
from bilex.project.folder import Folder
from bilex.project.loading import default_name, load_corpus
from bilex.project.preview import Preview, SidePreview, corpus_kinds, preview
from bilex.text.analysers import PLAIN
from bilex.text.languages import language_name
from bilex.ui.corpus_list import kind_name
from bilex.ui.text import plain
from bilex.ui.uploads import file_name

FORMATS = (
    "Text, TSV, CSV, xlsx, TMX, XLIFF, PO, HTML, CoNLL-U or vertical files, compressed or in an"
    " archive. For a parallel corpus with a file for each language, choose both."
)


class Files(NamedTuple):
    paths: list[Path]
    name: str
    key: str
    """Changes when the files do."""
    is_upload: bool = False


def uploaded_paths() -> Files | None:
    uploads = st.file_uploader(FORMATS, accept_multiple_files=True, key=f"upload-{_loads()}")
    if not uploads:
        return None
    key = " ".join(upload.file_id for upload in uploads)
    names = list(map(file_name, uploads))
    if st.session_state.get("uploads_key") != key:
        # The folder is deleted when the next upload replaces it or the session ends.
        st.session_state.uploads_folder = directory = TemporaryDirectory(ignore_cleanup_errors=True)
        for number, (name, upload) in enumerate(zip(names, uploads, strict=True)):
            path = Path(directory.name, name)
            unused = path.with_name(f"{number}-{name}") if path.exists() else path
            unused.write_bytes(upload.getvalue())
        st.session_state.uploads_key = key
    paths = [Path(st.session_state.uploads_folder.name)]
    return Files(paths, default_name(list(map(Path, names))), key, is_upload=True)


def local_paths() -> Files | None:
    typed = st.text_area(
        "The path of a file, folder or archive, or several, one a line. Large files load fastest"
        " this way.",
        height=68,
        key=f"paths-{_loads()}",
    )
    st.button("Preview")
    lines = filter(None, (line.strip().strip("\"'") for line in typed.splitlines()))
    paths = [Path(os.path.expanduser(line)) for line in lines]  # noqa: PTH111 (this never raises)
    changed = [path.stat().st_mtime_ns for path in paths if path.exists()]
    return Files(paths, default_name(paths), f"{typed} {changed}") if paths else None


def file_panel(folder: Folder, choice: Files | None) -> None:
    if choice is None:
        return
    found = _preview(folder, choice)
    kinds = corpus_kinds(folder)
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    kind = controls.selectbox(
        "Languages",
        kinds,
        index=[set(kind) for kind in kinds].index(set(found.languages)),
        format_func=kind_name,
        key=f"kind {choice.key}",
    )
    if set(kind) != set(found.languages):
        found = _preview(folder, choice, kind)
    columns = None
    if len(found.labels) > 1:
        with controls:
            columns = _corrected_columns(found, kind, choice.key)
        found = _preview(folder, choice, kind, columns) if columns else found
    name = controls.text_input("Name", choice.name, max_chars=200, key=f"name {choice.key}")

    trusted = False
    if found.problem:
        st.error(plain(found.problem))
        if isinstance(found.problem, WrongLanguage) and st.checkbox(
            "The languages are right: overrule this check", key=f"trust {kind} {choice.key}"
        ):
            trusted, found = True, _preview(folder, choice, kind, columns, trusted=True)
    if controls.button("Load", type="primary", disabled=bool(found.problem)):
        _load(folder, choice, found.languages, name.strip() or choice.name, columns, trusted)
    _show(found)


def _loads() -> int:
    """Part of the inputs' keys, so that they are empty again after each load."""
    return st.session_state.setdefault("corpus_loads", 0)


def _preview(
    folder: Folder,
    choice: Files,
    languages: tuple[str, ...] | None = None,
    columns: tuple[int, ...] | None = None,
    trusted: bool = False,
) -> Preview:
    previews = st.session_state.setdefault("corpus_previews", {})
    key = (choice.key, languages, columns, trusted)
    if key not in previews:
        with st.spinner("Reading the first rows"):
            previews[key] = preview(
                folder, choice.paths, languages, columns=columns, trust_languages=trusted
            )
    return previews[key]


def _column_names(found: Preview) -> list[str]:
    return [
        f"{at}: {label}" if label else f"Column {at}" for at, label in enumerate(found.labels, 1)
    ]


def _corrected_columns(found: Preview, kind: tuple[str, ...], key: str) -> tuple[int, ...] | None:
    """Return the user's column for each language, if they differ from those that were found."""
    names = _column_names(found)
    detected = {side.language: side.column for side in found.sides}
    chosen = {
        language: st.selectbox(
            f"{language_name(language)} is in",
            range(1, len(names) + 1),
            index=detected[language] - 1 if detected else None,
            format_func=lambda column: names[column - 1],
            key=f"column {language} {kind} {key}",
        )
        for language in kind
    }
    columns = tuple(filter(None, chosen.values()))
    return columns if len(columns) == len(kind) and chosen != detected else None


def _show(found: Preview) -> None:
    if found.sides:
        for side, place in zip(found.sides, st.columns(len(found.sides)), strict=True):
            with place:
                _show_analysis(side)
    if found.cells:
        with st.expander(f"The first rows of {plain(found.file)}", expanded=not found.sides):
            columns = zip(_column_names(found), zip(*found.cells, strict=True), strict=True)
            st.dataframe(dict(columns), hide_index=True)


def _show_analysis(side: SidePreview) -> None:
    st.markdown(f"**{language_name(side.language)}** :gray[· analysed by {side.analyser}]")
    if side.analyser == PLAIN:
        st.warning(
            f"There is no analyser for {language_name(side.language)}, so each inflected form"
            " counts as a word of its own. A CoNLL-U or vertical file can supply lemmas."
        )
    for text, words in side.sentences[:3]:
        lemmas = " · ".join(word.lemma for word in words[:40])
        st.markdown(f"{plain(text[:300])}  \n:gray[:small[{plain(lemmas)}]]")


def _load(
    folder: Folder,
    choice: Files,
    languages: Sequence[str],
    name: str,
    columns: Sequence[int] | None,
    trusted: bool,
) -> None:
    scratch = jobs.scratch_folder(folder) if choice.is_upload else None
    jobs.start(
        folder,
        f"Loading {name}",
        load_corpus,
        scratch=scratch,
        paths=[Path(shutil.move(choice.paths[0], scratch))] if scratch else choice.paths,
        languages=languages,
        name=name,
        columns=columns,
        trust_languages=trusted,
    )
    st.session_state.corpus_loads += 1
    del st.session_state.corpus_previews
    st.rerun()

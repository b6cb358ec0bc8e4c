"""The corpora of a project: their sizes, how well the pivot sides overlap, and removal."""

from functools import partial

import streamlit as st

from bilex.project.corpora import Corpus, list_corpora, pivot_overlap, remove_corpus
from bilex.project.folder import Folder
from bilex.project.jobs import is_busy
from bilex.project.preview import corpus_kinds
from bilex.text.analysers import PLAIN, analyser_name
from bilex.text.languages import language_name
from bilex.text.plural import counted
from bilex.ui.confirm import confirm
from bilex.ui.text import plain

LOW_OVERLAP = 0.7


def kind_name(languages: tuple[str, ...]) -> str:
    names = "–".join(map(language_name, languages))
    return names if len(languages) > 1 else f"{names} text"


def corpus_list(folder: Folder) -> None:
    corpora = list_corpora(folder)
    first, second, *_ = map(kind_name, corpus_kinds(folder))
    if not corpora:
        st.write(
            f"Load two parallel corpora: **{first}** and **{second}**. Untranslated text in"
            f" {language_name(folder.source)} and {language_name(folder.target)} is optional,"
            " and finds the words that those lack."
        )
        return
    overlap = _overlap(folder, tuple(str(corpus.path) for corpus in corpora))
    _totals(folder, corpora, overlap)
    if overlap is not None and overlap < LOW_OVERLAP:
        st.warning(
            f"The two {language_name(folder.pivot)} sides share few words, so few translations can"
            " be found through them. Add corpora on the same subjects."
        )
    busy = is_busy(folder)
    with st.container(border=True, gap="xsmall"):
        for corpus in corpora:
            _row(folder, corpus, busy)
    languages = dict.fromkeys(code for corpus in corpora for code in corpus.languages)
    analysers = {language_name(code): analyser_name(code) for code in languages}
    named = "; ".join(f"{language}: {analyser}" for language, analyser in analysers.items())
    note = " The plain tokeniser finds no lemmas." if PLAIN in analysers.values() else ""
    st.caption(f"Analysers, where a file brought no lemmas. {named}.{note}")


@st.cache_resource(max_entries=16, show_spinner=False)
def _overlap(_folder: Folder, corpus_paths: tuple[str, ...]) -> float | None:
    return pivot_overlap(_folder)


def _totals(folder: Folder, corpora: list[Corpus], overlap: float | None) -> None:
    with st.container(horizontal=True, gap="medium"):
        for kind in corpus_kinds(folder):
            size = sum(corpus.sentences for corpus in corpora if set(corpus.languages) == set(kind))
            if size or kind != folder.ends():
                label = kind_name(kind) + (" pairs" if len(kind) > 1 else ", sentences")
                st.metric(label, f"{size:,}" if size else "none")
        pivot = language_name(folder.pivot)
        st.metric(
            f"{pivot} overlap",
            "–" if overlap is None else f"{overlap:.0%}",
            help=f"The share of the running {pivot} words beside {language_name(folder.source)}"
            f" that also occur beside {language_name(folder.target)}. Only those link the two.",
        )


def _row(folder: Folder, corpus: Corpus, busy: bool) -> None:
    name, kind, size, action = st.columns([4, 2, 5, 1.2], vertical_alignment="center")
    name.markdown(f"**{plain(corpus.name)}**")
    kind.markdown(kind_name(corpus.languages))
    rows = counted(corpus.sentences, "pair" if len(corpus.languages) > 1 else "sentence")
    words = " and ".join(f"{corpus.side(code).word_count:,}" for code in corpus.languages)
    size.markdown(f"{rows} :gray[· {words} words]")
    if action.button(
        "Remove",
        key=f"remove-{corpus.path.name}",
        type="tertiary",
        disabled=busy,
        help="Wait for the running job." if busy else None,
    ):
        question = f"Remove {corpus.name} from the project? Your decisions and files stay."
        confirm(question, "Remove", partial(_remove, folder, corpus))


def _remove(folder: Folder, corpus: Corpus) -> None:
    with folder.exclusive():
        remove_corpus(folder, corpus.id)

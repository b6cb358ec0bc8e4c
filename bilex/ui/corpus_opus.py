"""Adding corpora from OPUS."""

import streamlit as st

from bilex.project import jobs
from bilex.project.folder import Folder
from bilex.project.opus import OpusCorpus, download_opus, list_opus
from bilex.project.preview import corpus_kinds
from bilex.ui.corpus_list import kind_name


def opus_panel(folder: Folder) -> None:
    """Nothing is sent to OPUS until the user asks."""
    pairs = [kind for kind in corpus_kinds(folder) if len(kind) == 2]
    if "opus_lists" not in st.session_state:
        st.write(
            "OPUS collects free parallel corpora, each under its own licence. Asking for its list"
            " sends your three language codes to opus.nlpl.eu."
        )
        if st.button("List its corpora", type="primary"):
            with st.spinner("Asking OPUS"):
                st.session_state.opus_lists = [list_opus(*pair) for pair in pairs]
            st.rerun()
        return
    chosen = []
    for pair, corpora, place in zip(pairs, st.session_state.opus_lists, st.columns(3), strict=True):
        with place:
            chosen += [(pair, corpus) for corpus in _choose(pair, corpora)]
    megabytes = sum(corpus.kilobytes or 0 for _, corpus in chosen) / 1000
    label = (
        f"Download and load {len(chosen)} ({megabytes:,.1f} MB)"
        if chosen
        else "Tick corpora to load"
    )
    if st.button(label, type="primary", disabled=not chosen):
        for pair, corpus in chosen:
            title = f"Loading {corpus.name}, {kind_name(pair)}"
            jobs.start(folder, title, download_opus, name=corpus.name, languages=pair)
        st.session_state.opus_loads = st.session_state.get("opus_loads", 0) + 1
        st.rerun()


def _choose(pair: tuple[str, ...], corpora: list[OpusCorpus]) -> list[OpusCorpus]:
    st.markdown(f"**{kind_name(pair)}**")
    if not corpora:
        st.caption("OPUS has none.")
        return []
    table = st.dataframe(
        {
            "Corpus": [corpus.name for corpus in corpora],
            "Pairs": [corpus.pairs for corpus in corpora],
            "MB": [corpus.kilobytes and corpus.kilobytes / 1000 for corpus in corpora],
        },
        column_config={
            "Pairs": st.column_config.NumberColumn(format="localized"),
            "MB": st.column_config.NumberColumn(format="%,.1f"),
        },
        placeholder="",
        height=min(300, 35 * len(corpora) + 38),
        hide_index=True,
        on_select="rerun",
        key=f"opus {pair} {st.session_state.get('opus_loads', 0)}",
    )
    return [corpora[row] for row in table.selection.rows]

"""One run's scores, its misses, and several runs side by side."""

from collections.abc import Sequence

import streamlit as st

from bilex.evaluation import DEPTH
from bilex.project.folder import Folder
from bilex.project.measurement import MEASURED_ON, Evaluation
from bilex.project.run import RunInfo
from bilex.review import comparison
from bilex.review.comparison import MOST_COMPARED, by_depth, evaluation_of, scores
from bilex.text.plural import counted
from bilex.ui.accuracy_chart import draw_depths, show_scores
from bilex.ui.bars import bars
from bilex.ui.direction import choose_headwords
from bilex.ui.downloads import download_table
from bilex.ui.epoch_chart import choose_band, compare_epochs, show_epochs
from bilex.ui.run_choice import choose_run
from bilex.ui.word_search import word_address

GLOSSARY = (
    "ACC@k is the share of headwords with a right candidate among the first k. MRR is the mean of "
    "1 ÷ the first right candidate's rank. Coverage is the share with any candidate. "
    "HIGH headwords are frequent, and LOW ones rare."
)
NEAR, FAR, NONE = f"Right at 2 to {DEPTH}", f"Not in the top {DEPTH}", "No candidates"


def show_run(folder: Folder, runs: Sequence[RunInfo]) -> None:
    run, evaluation = _chosen(folder, runs)
    if not evaluation.answers:
        say_how_to_measure()
        show_epochs(folder, run)
        return
    table, depths = scores([evaluation]), by_depth([evaluation])
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_scores(table.drop(columns="run"))
        download_table("", "scores", table)
        st.caption(GLOSSARY)
    with right:
        draw_depths(depths, "band")
        download_table("", "top-k", depths)
    if run.measured_on != evaluation.measured_on:
        st.caption(
            "Epochs are measured while a run is made: extract again to bring them up to date."
        )
    show_epochs(folder, run)


def show_misses(folder: Folder, runs: Sequence[RunInfo]) -> None:
    _, evaluation = _chosen(folder, runs)
    if not evaluation.answers:
        say_how_to_measure()
        return
    misses = evaluation.misses
    if misses.empty:
        st.success("Every first candidate is right.", icon=":material/check:")
        return
    misses["kind"] = NEAR
    misses.loc[misses["rank"].isna(), "kind"] = FAR
    misses.loc[misses["candidates"] == "", "kind"] = NONE
    with st.container(horizontal=True, gap="large"):
        band = choose_band(list(evaluation.bands))
        misses = misses[misses["band"] == band]
        counts = misses["kind"].value_counts()
        kinds = {f"{kind} ({counts.get(kind, 0):,})": kind for kind in (NEAR, FAR, NONE)}
        if kind := st.segmented_control("Show only", kinds):
            misses = misses[misses["kind"] == kinds[kind]]
    language = evaluation.run.languages[0]
    st.dataframe(
        misses.assign(link=[word_address(word, language) for word in misses["headword"]]),
        height=420,
        hide_index=True,
        placeholder="–",
        column_order=("headword", "answers", "rank", "candidates", "link"),
        column_config={
            "headword": "Headword",
            "answers": st.column_config.TextColumn("Right answers", width=280),
            "rank": st.column_config.NumberColumn("Rank", width=60),
            "candidates": st.column_config.TextColumn("First candidates", width=400),
            "link": st.column_config.LinkColumn("Evidence", display_text="Look it up"),
        },
        alt="Headwords whose first candidate is wrong",
    )
    caption = (
        f"{len(misses):,} of the band's {counted(evaluation.bands[band].n, 'headword')}. "
        "A good translation that the answers lack counts as a miss too."
    )
    download_table(caption, "misses", misses)


def show_methods(folder: Folder, runs: Sequence[RunInfo]) -> None:
    with (controls := st.container(horizontal=True, vertical_alignment="bottom")):
        chosen = _choose_runs(folder, runs)
    if len(chosen) < 2:
        st.info("Choose two runs or more, or make another with a different method.")
        st.page_link("pages/extract.py", label="Extract →")
    if not chosen:
        return
    if not (evaluations := comparison.side_by_side(folder, chosen)):
        say_how_to_measure()
        compare_epochs(folder, chosen)
        return
    with controls:
        band = choose_band(list(evaluations[0].bands))
    table, depths = scores(evaluations), by_depth(evaluations)
    shown = table[table["band"] == band]
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.markdown("**First candidate right (ACC@1)**")
        bars("ACC@1 of each run", list(zip(shown["run"], shown["ACC@1"], strict=True)), full=1)
        show_scores(shown.drop(columns=["band", "headwords"]))
        caption = f"{MEASURED_ON[evaluations[0].measured_on]} Every run is judged by the same "
        caption += f"{counted(evaluations[0].bands[band].n, 'headword')}."
        if unjudged := len(chosen) - len(evaluations):
            caption += f" Left out, with nothing to judge by: {counted(unjudged, 'run')}."
        download_table(caption, "scores", table)
    with right:
        draw_depths(depths[depths["band"] == band], "run")
        download_table("", "top-k", depths)
    compare_epochs(folder, [each.run.info for each in evaluations], band)


def say_how_to_measure() -> None:
    st.info(
        "**Accuracy cannot be measured yet.** Import a gold dictionary, or accept some pairs and "
        "extract again: a run sets a fifth of them aside to measure itself on."
    )
    st.page_link("pages/dictionary.py", label="Import a dictionary →")


def _chosen(folder: Folder, runs: Sequence[RunInfo]) -> tuple[RunInfo, Evaluation]:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        run = choose_run(runs, "evaluated")
        evaluation = evaluation_of(folder, run)
        notes = [MEASURED_ON[evaluation.measured_on]] if evaluation.answers else []
        notes += evaluation.omissions
        st.caption(" ".join(notes), width="stretch")
    return run, evaluation


def _choose_runs(folder: Folder, runs: Sequence[RunInfo]) -> list[RunInfo]:
    directions = tuple(dict.fromkeys(run.settings.reverse for run in runs))
    reverse = choose_headwords(folder, directions) if len(directions) > 1 else directions[0]
    named = {run.label: run for run in runs if run.settings.reverse == reverse}
    usual = [run.label for run in comparison.newest_of_each_kind(list(named.values()))]
    labels = st.multiselect(
        "Runs", named, usual[:MOST_COMPARED], max_selections=MOST_COMPARED, wrap=False
    )
    return [run for label, run in named.items() if label in labels]

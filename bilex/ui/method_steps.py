"""The six steps of the Method page, each drawn for one headword of one run."""

from collections.abc import Callable
from typing import NamedTuple

import altair as alt
import pandas as pd
import streamlit as st

from bilex.project.article import IN_DICTIONARY
from bilex.project.run import End, Run, Weighted
from bilex.review import walkthrough
from bilex.review.examples import examples
from bilex.review.profile import Profile
from bilex.text.languages import language_name
from bilex.text.plural import counted
from bilex.text.tokens import fold
from bilex.ui import typeset
from bilex.ui.bars import bars, number
from bilex.ui.charts import ROWS, draw, legend_shape, line_chart
from bilex.ui.typeset import label, tag

SHOWN = 10
TRACED = 5
SENTENCES = 4


class Walk(NamedTuple):
    profile: Profile
    run: Run

    @property
    def word(self) -> str:
        return self.profile.word.text

    @property
    def names(self) -> list[str]:
        """The names of the headword's language, the pivot and the candidates' language."""
        near, far = self.run.languages
        return list(map(language_name, (near, self.profile.folder.pivot, far)))


def _sentences(walk: Walk) -> None:
    profile, word, (near, pivot, far) = walk.profile, walk.word, walk.names
    language = profile.word.language
    st.markdown(
        f"The corpora hold **{label(word)}** in {counted(profile.usage.sentences, 'sentence')}. "
        f"Those with a translation tell which {pivot} words stand for it. "
        f"All of them tell what company it keeps in {near}. None needs to be in {far}."
    )
    links = [link for link, _ in walk.run.pivot_vector(word)[:2]]
    translated = [
        found
        for link in links
        for found in examples(
            profile.corpora,
            language,
            {language: word, profile.folder.pivot: link},
            SENTENCES // len(links),
        )
    ]
    plain_text = [corpus for corpus in profile.corpora if len(corpus.languages) == 1]
    halves = {
        f"Translated into {pivot}": list({found.line.text: found for found in translated}.values()),
        "Untranslated": examples(plain_text, language, {language: word}, SENTENCES),
    }
    for column, (title, quoted) in zip(st.columns(2, gap="large"), halves.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            typeset.show_quotations(quoted, "None.")


def _pivot_vector(walk: Walk) -> None:
    run, word, (_, pivot, far) = walk.run, walk.word, walk.names
    if not run.pivot_vector(word):
        st.markdown(
            f"No parallel sentence links **{label(word)}** to a word of {pivot}, so it has no "
            "pivot vector. Its candidates must come from known pairs or from its synonyms."
        )
        return
    st.markdown(
        f"The **pivot vector** weighs each {pivot} word by how well it stands for {label(word)} in "
        f"the translated sentences. Every {far} word gets such a vector from its own corpus, so "
        "the two languages can be compared. A tick marks what both vectors hold."
    )
    linked = (target for target, _ in run.weights(word, 0) if run.pivot_paths(word, target))
    target = next(linked, None)
    shared = {path.pivot for path in run.pivot_paths(word, target)} if target else set()
    titles = f"From {{}} to {pivot}", f"From {pivot} to {{}}, its strongest match"
    _both_ends(word, target, titles, run.pivot_vector, shared)


def _seed(walk: Walk) -> None:
    run, word, (_, pivot, far) = walk.run, walk.word, walk.names
    if not (seed := run.weights(word, 0)[:SHOWN]):
        st.markdown(
            f"The seed dictionary has no entry for **{label(word)}**. "
            "That is what the next steps are for: its synonyms may have entries."
        )
        return
    st.markdown(
        f"The {far} words whose pivot vectors agree best with that of {label(word)} become its row "
        "of the **seed dictionary** W. A pair that a person imported or accepted outweighs them."
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(f"**The row of {label(word)} in W, before training**")
        bars("The seed's translations, by weight", seed)
    with right:
        rows = [(typeset.word(t, run.languages[1]), _links(walk, t)) for t, _ in seed]
        typeset.show(typeset.table(["Translation", f"Strongest links through {pivot}"], rows))


def _links(walk: Walk, target: str) -> str:
    parts = []
    for path in walk.run.pivot_paths(walk.word, target)[:2]:
        weights = f"({number(path.from_headword)} × {number(path.to_target)})"
        parts += [typeset.word(path.pivot, walk.profile.folder.pivot), tag("small", weights)]
    return tag("span", *parts) if parts else tag("small", "none")


def _synonym_vector(walk: Walk) -> None:
    run, word, (near, _, far) = walk.run, walk.word, walk.names
    if len(run.synonyms(word)) < 2:
        st.markdown(
            f"**{label(word)}** is too rare to have synonyms, so x holds only the word itself."
        )
    else:
        st.markdown(
            f"Words that keep the same company have related meanings. The **synonym vector** x "
            f"holds the similarity of {label(word)} to the {near} words nearest to it, with 1 for "
            f"itself. {far} words have them too, and a good translation has matching neighbours."
        )
    first = run.candidates(word, 1)
    titles = "Words like {}", "Words like {}, its first candidate"
    _both_ends(word, first[0].target if first else None, titles, run.synonyms, set())


def _both_ends(
    word: str,
    target: str | None,
    titles: tuple[str, str],
    vector_of: Callable[[str, End], Weighted],
    ticked: set[str],
) -> None:
    ends: tuple[End, End] = ("source", "target")
    columns = st.columns(2, gap="large")
    for column, text, end, title in zip(columns, (word, target), ends, titles, strict=True):
        if text and (vector := vector_of(text, end)):
            shown = sorted(vector, key=lambda cell: cell[0] not in ticked)[:SHOWN]
            with column:
                st.markdown(f"**{title.format(label(text))}**")
                bars(title.format(text), [(w + " ✓" * (w in ticked), x) for w, x in shown])
                if len(vector) > SHOWN:
                    st.caption(f"{SHOWN} of its {len(vector):,} entries.")


def _translated_vector(walk: Walk) -> None:
    run, word = walk.run, walk.word
    near, far = run.languages
    st.markdown(
        "The **translated vector** is y = xW: each synonym passes on its row of W, "
        "in proportion to its similarity. Move the slider to see W change with training."
    )
    found = walkthrough.product(run, word, epoch := _choose_epoch(run))
    if not found.targets:
        st.info(f"No word like {label(word)} has an entry in W at epoch {epoch}, so y is empty.")
        return
    header = ["Synonym", "x", *(typeset.word(target, far) for target, _ in found.targets)]
    rows = [
        [
            typeset.word(synonym, near),
            number(x),
            *(tag("span", number(x * w), tag("small", f"({w:.2f})")) if w else "·" for w in row),
        ]
        for (synonym, x), row in zip(found.synonyms, found.weights, strict=True)
    ]
    if others := len(run.synonyms(word)) - len(found.synonyms):
        rest = (number(amount) if amount > 1e-6 else "·" for amount in found.rest)
        rows.append([counted(others, "other"), "", *rest])
    rows.append([tag("b", "y, the sum"), "", *(tag("b", number(y)) for _, y in found.targets)])
    typeset.show(typeset.table(header, rows))
    st.caption("A cell is x times the synonym's weight in W, which stands in brackets.")


def _ranking(walk: Walk) -> None:
    run, word = walk.run, walk.word
    if run.info.settings.method == "iterative":
        st.markdown(
            f"The largest entries of y are the **candidates**. In each epoch, the {walk.names[2]} "
            "synonym vector d nearest to y acts as its teacher, and W moves a little towards it."
        )
    else:
        firsts = ", ".join(
            f"{label(found.target)} ({found.score:.0%})" for found in run.candidates(word, 3)
        )
        st.markdown(
            "The iterative method takes the largest entries of y as the **candidates**. This run "
            f"weighed much other evidence, and ended with {firsts or 'none'}."
        )
    verdicts = {fold(other): pair.status for other, pair in walk.profile.decided.items()}
    accepted = {other for other, status in verdicts.items() if status in IN_DICTIONARY}
    rejected = {other for other, status in verdicts.items() if status == "rejected"}
    epoch = _choose_epoch(run)
    before, now = (walkthrough.ranking(run, word, n, accepted, rejected) for n in (0, epoch))
    if not (now := now[:SHOWN]):
        st.info(f"{label(word)} has no candidates at epoch {epoch}.")
        return
    places = {target: place for place, (target, _) in enumerate(before, 1)}
    named, notes = [], []
    for place, (target, y) in enumerate(now, 1):
        was = places.get(target)
        move = "" if was == place else f"was no. {was} · " if was else "new · "
        named.append((f"{place}. {target}{' ✓ accepted' * (fold(target) in accepted)}", y))
        notes.append(move + number(y))
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(f"**At epoch {epoch}**")
        bars("The candidates, by their entry in y", named, notes, SHOWN)
    if len(run.checkpoints) > 1:
        with right:
            traced = walkthrough.trajectories(run, word, [target for target, _ in now[:TRACED]])
            rows = pd.DataFrame(traced, columns=["epoch", "line", "y"]).assign(chosen=epoch)
            draw("Each candidate's entry in y, by epoch", rows, _trajectories, legend_shape(rows))


def _trajectories(legend: tuple[int, int]) -> alt.LayerChart:
    x = alt.X("epoch:Q", title="Epoch")
    rule = alt.Chart(ROWS).mark_rule(color="gray").encode(x=x)
    chosen = rule.transform_filter("datum.epoch == datum.chosen")
    return line_chart("y through the epochs", x, alt.Y("y:Q"), legend, chosen)


def _choose_epoch(run: Run) -> int:
    if len(run.checkpoints) < 2:
        st.caption("This run kept W as it was before training, so there is no other epoch to show.")
        return 0
    return st.select_slider(
        "Epoch",
        run.checkpoints,
        run.checkpoints[-1],
        key=f"epoch of run {run.info.id}",
        persist_state="page",
        help="A run stores W at a few epochs. Between the first and the last, only the strongest "
        "weights of each row are kept.",
    )


STEPS = {
    "Sentences": _sentences,
    "Pivot vector": _pivot_vector,
    "Seed": _seed,
    "Synonym vector": _synonym_vector,
    "Translated vector": _translated_vector,
    "Ranking": _ranking,
}


def show_steps(walk: Walk) -> None:
    def go(name: str) -> None:
        st.session_state.step = name

    names = [f"{place} {name}" for place, name in enumerate(STEPS, 1)]
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        step = st.segmented_control(
            "Step",
            names,
            default=names[0],
            required=True,
            key="step",
            bind="query-params",
            label_visibility="collapsed",
        )
        place = names.index(step)
        following = names[(place + 1) % len(names)]
        verb = "Start again" if following == names[0] else "Next →"
        st.button(verb, key="next step", type="primary", on_click=go, args=(following,))
    with st.container():
        list(STEPS.values())[place](walk)

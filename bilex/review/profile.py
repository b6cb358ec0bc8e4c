"""All that a project says of one word: each method's candidates, the verdicts, and the gaps."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from bilex.project import log
from bilex.project.article import Pair
from bilex.project.corpora import list_corpora, parallel_corpora
from bilex.project.decisions import verdict_on
from bilex.project.evidence.words import RAREST_IN_CONTEXT
from bilex.project.feedback import non_words
from bilex.project.folder import Folder
from bilex.project.history import Action, history
from bilex.project.run import End, Run, Weighted
from bilex.project.runs import finished_runs, open_run
from bilex.project.settings import METHODS
from bilex.review.cards import evidence
from bilex.review.lookup import Word, WordIndex, side_in
from bilex.review.standing import Standing
from bilex.text.languages import language_name
from bilex.text.tokens import fold

MOST_OFFERS = 10
ACTION_KIND = "lookup"


class Offer(NamedTuple):
    text: str
    rank: int
    score: float


class Listing(NamedTuple):
    run: Run
    backwards: bool
    """The run goes the other way, so the offers are the headwords that propose the word."""
    offers: list[Offer]

    @property
    def end(self) -> End:
        return "target" if self.backwards else "source"


class Profile:
    def __init__(self, folder: Folder, word: Word) -> None:
        self.folder, self.word = folder, word
        self.far_language = folder.target if word.language == folder.source else folder.source
        self.side, self.far_side = (side_in(folder, c) for c in (word.language, self.far_language))
        self.usage = WordIndex(folder, word.language).usage(word.text)
        self.corpora = list_corpora(folder)
        key = fold(word.text)
        with folder.reading() as database:
            database.execute("BEGIN")
            self.merged_into = log.merges(database, self.side).get(key)
            self.is_no_word = key in non_words(database, self.side)
            self._struck_out = Standing(database, self.far_side).struck_out
            pairs = database.execute(
                f"SELECT * FROM pairs WHERE {self.side}_key = ? ORDER BY status", (key,)
            ).fetchall()
            articles = log.read_articles(database, [pair["source_key"] for pair in pairs])
        self.decided: dict[str, Pair] = {
            pair[self.far_side]: articles[pair["source_key"]].pairs[pair["target_key"]]
            for pair in pairs
        }
        """The verdicts on the word, by the other word of each pair."""

    def verdict(self, other: str) -> Pair | None:
        return next((pair for w, pair in self.decided.items() if fold(w) == fold(other)), None)

    @cached_property
    def listings(self) -> list[Listing]:
        """The latest run of each method and direction, those from the word's language first."""
        newest = {
            (info.settings.reverse != (self.side == "target"), info.settings.method): info.id
            for info in reversed(finished_runs(self.folder))
        }
        order = sorted(newest, key=lambda key: (key[0], METHODS.index(key[1])))
        return [self._listing(open_run(self.folder, newest[key]), key[0]) for key in order]

    def _listing(self, run: Run, backwards: bool) -> Listing:
        if self.is_no_word or self.merged_into:
            return Listing(run, backwards, [])
        if backwards:
            offers = _proposers(run, self.word.text)
        else:
            offers = [Offer(*found[:3]) for found in run.candidates(self.word.text)]
        kept = [offer for offer in offers if fold(offer.text) not in self._struck_out]
        return Listing(run, backwards, kept[:MOST_OFFERS])

    @property
    def neighbours(self) -> Weighted:
        for listing in self.listings:
            if others := listing.run.synonyms(self.word.text, listing.end):
                return [found for found in others if fold(found[0]) != fold(self.word.text)]
        return []

    @cached_property
    def history(self) -> list[Action]:
        return history(self.folder, self.word.text, self.side)

    def last_verdict_by(self, reviewer: str) -> Action | None:
        """Return what an undo here cancels: never a card, import or bulk action of many pairs."""
        own = (a for a in self.history if (a.kind, a.reviewer) == (ACTION_KIND, reviewer))
        return next((action for action in own if action.undone_by is None), None)

    def judge(self, other: str, verdict: str, reviewer: str) -> None:
        pair = (self.word.text, other)
        source, target = pair if self.side == "source" else reversed(pair)
        word_class = WordIndex(self.folder, self.folder.source).usage(source).word_class
        decision = verdict_on(source, target, verdict, part_of_speech=word_class.label)
        with self.folder.writing() as database:
            log.append(database, [decision], reviewer, ACTION_KIND, f"{source}: {verdict} {target}")

    def why_empty(self, listing: Listing | None = None) -> str:
        """Say why one run, or else the project, has no candidate for the word, and what to do."""
        listing = listing or next(iter(self.listings), None)
        near, far = language_name(self.word.language), language_name(self.far_language)
        if self.is_no_word:
            return "It is marked as no word: undo that under Review, Progress, to have it back."
        if self.merged_into:
            return f"It was merged into {self.merged_into}, which has its candidates."
        if not self.usage.sentences and not self.usage.occurrences:
            return f"No {near} corpus holds it: add text that uses it, and extract again."
        if listing is None:
            return "Nothing has been extracted yet: start a run on the Extract page."
        holders = [
            corpus
            for corpus in self.corpora
            if self.word.language in corpus.languages
            and len(corpus.side(self.word.language).sentences_with(self.word.text))
        ]
        if any(corpus.added_at > listing.run.info.started_at for corpus in holders):
            return "A corpus that holds it was added after the run: extract again."
        if any(pair.status == "rejected" for pair in self.decided.values()):
            return "Its candidates were rejected, and the run found no others: add more text."
        pivot, method = language_name(self.folder.pivot), listing.run.info.settings.method
        translated = parallel_corpora(holders, self.word.language, self.folder.pivot)
        if self.usage.place is None and " " in self.word.text:
            return "The run did not take it for a set phrase: look up its words one by one."
        if not translated and self.usage.occurrences < RAREST_IN_CONTEXT:
            return (
                f"It is too rare: it needs a sentence with a translation into {pivot}, or "
                f"{RAREST_IN_CONTEXT} occurrences in all, so add more text."
            )
        if listing.backwards:
            return f"No {far} headword proposes it: extract from {near} to {far} for its own list."
        if method == "pivot" and not translated:
            return f"No {near}–{pivot} corpus holds it: try a method that uses untranslated text."
        if method == "pivot":
            return (
                f"No {pivot} word links it to a {far} one: add {pivot}–{far} text on its subject."
            )
        return (
            f"Neither it nor the words around it are linked to {far}: "
            "add parallel text or seed pairs on its subject."
        )


def prepare(folder: Folder) -> None:
    """Look up a word of each language now, so that the first one typed finds everything loaded."""
    for language in folder.ends():
        index = WordIndex(folder, language)
        for text in index.vocabulary.words[:1]:
            index.readings(text * 3)  # an unknown form is what loads the analyser
            profile = Profile(folder, Word(text, language))
            for run, backwards, offers in profile.listings:
                for offer in offers[:1] if not backwards else ():
                    evidence(profile.corpora, folder.pivot, run, text, offer.text)


def _proposers(run: Run, text: str) -> list[Offer]:
    """Return the headwords that rank a word highest: of equals, the surer or the more frequent."""
    if (column := run.translations.find(text)) is None:
        return []
    rows, places = np.divmod(np.flatnonzero(run.targets == column), run.targets.shape[1])
    scores = run.scores[rows, places]
    order = np.lexsort((-scores if run.is_probability else rows, places))
    return [
        Offer(run.headwords.words[rows[i]], int(places[i]) + 1, float(scores[i]))
        for i in order[: 2 * MOST_OFFERS].tolist()
    ]

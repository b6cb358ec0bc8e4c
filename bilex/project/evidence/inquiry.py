"""The clues of a `best` run. Only the seed changes with the epoch and with decisions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.best.clues import FAINTEST, Clues
from bilex.methods.best.spaces import Mapped, Neighbours, map_languages, search_encoded
from bilex.methods.best.units import Lexicon, Links, Units
from bilex.methods.known import Known
from bilex.methods.matrices import has_cells, resized, scale_rows, shares, with_values, without
from bilex.methods.ranking import Ranking, strongest, top_products
from bilex.methods.seed import MACHINE_PAIRS
from bilex.methods.sounds import Sounds, soundalikes
from bilex.methods.threads import in_parallel
from bilex.methods.word_classes import infer_classes, votes
from bilex.project.cache import digest
from bilex.project.evidence.routes import Routes
from bilex.project.evidence.units import describe, parts_of
from bilex.project.evidence.words import Words

HEADWORD_COHESION = 0.15
HEADWORD_COUNT = 4
LEAST_CHANCE = 0.02
HINT = 0.6


class Inquiry:
    def __init__(
        self, words: Words, source: str, target: str, seed_words: list[str], encoder: str | None
    ) -> None:
        routes, pivot = Routes(words), words.folder.pivot
        found, plain = routes.phrases(source), len(words.vocabulary(source))
        fit = (found.cohesion >= HEADWORD_COHESION) & (found.vocabulary.counts >= HEADWORD_COUNT)
        phrases = found.take(np.flatnonzero(fit))
        rows = np.append(np.arange(plain), plain + np.flatnonzero(fit))
        self.headwords = words.vocabulary(source) + phrases.vocabulary
        self.sources = self.headwords.including(seed_words)
        self.targets, self.pivots = (
            words.vocabulary(code) + routes.phrases(code).vocabulary for code in (target, pivot)
        )
        self.source = describe(words, routes, source, self.sources, phrases, encoder)
        self.target = describe(words, routes, target, self.targets, routes.phrases(target), encoder)
        is_phrase = np.arange(len(self.pivots)) >= len(words.vocabulary(pivot))
        parts = parts_of(routes.phrases(pivot), len(words.vocabulary(pivot)), len(self.pivots))
        middle = Units(self.pivots.counts, self.pivots.classes, is_phrase, parts)
        self.up, self.direct = (
            Links(
                resized(routes.table(source, code)[rows], len(self.source), len(end)),
                self.source,
                end,
            ).as_compounds()
            for code, end in ((pivot, middle), (target, self.target))
        )
        self.down = Links(routes.table(pivot, target), middle, self.target)
        spellings = [units.fingerprint for units in (self.sources, self.targets, self.pivots)]
        corpora = [corpus.path.name for corpus in words.corpora]
        encodings = [
            end.encoded[:50] for end in (self.source, self.target) if end.encoded is not None
        ]
        self.fingerprint = digest(spellings, corpora, words.merges, *encodings)

        def by_sound() -> dict[str, csr_array]:
            words.progress("Looking for loanwords", 0)
            others = self.target.sounds, Sounds.of(self.pivots.keys)
            alike = in_parallel(lambda sounds: soundalikes(self.source.sounds, sounds, 3), others)
            return {"soundalikes": alike[0], "pivot_soundalikes": alike[1]}

        self.by_sound = words.cached(f"sounds-{source}", [], by_sound, spellings)

        self.words, self.language = words, source
        self.by_encoder = None
        if (x := self.source.encoded) is not None and (z := self.target.encoded) is not None:
            self.by_encoder = Neighbours(
                **self.cached("encoded-neighbours", lambda: search_encoded(x, z, self.target))
            )

    def cached(
        self, name: str, compute: Callable[[], NamedTuple], *more: object
    ) -> Mapping[str, Any]:
        """Cache a tuple of arrays that depends on the inquiry and on `more`."""
        inputs = digest(self.fingerprint, *more)
        return self.words.cached(f"{name}-{self.language}", [], lambda: compute()._asdict(), inputs)

    def first_guess(self) -> csr_array:
        """Return rough probabilities for pairs of words, from their links alone."""
        up, down, direct = map(_between_words, (self.up, self.down, self.direct))
        through = top_products(up, down, MACHINE_PAIRS).as_matrix(len(self.target))
        return strongest(through.maximum(direct), MACHINE_PAIRS)

    def seed(self, guess: csr_array, known: Known) -> csr_array:
        guess = scale_rows(guess, np.where(has_cells(known.given), 0.25, 1))
        guess = guess.maximum(HINT * shares(known.hinted))
        return without(guess, known.rejected).maximum(known.given)

    def map(self, seed: csr_array) -> Mapped:
        self.words.progress("Mapping word vectors", 0)
        return map_languages(self.source, self.target, seed)

    def classed(self, pairs: csr_array, doubt: float) -> tuple[Lexicon, Lexicon]:
        return (
            _classed(self.source, pairs, self.target, self.up, doubt),
            _classed(self.target, pairs.T.tocsr(), self.source, self.down.turned, doubt),
        )

    def clues(self, guess: csr_array, known: Known, mapped: Mapped | None = None) -> Clues:
        seed, decided = self.seed(guess, known), (known.accepted + known.rejected).sign()
        return Clues(
            *self.classed(seed, doubt=0.5),
            self.up,
            self.down,
            self.direct,
            mapped=mapped or self.map(seed),
            by_encoder=self.by_encoder,
            known=known,
            seed=seed,
            foreseen=guess.multiply(decided).maximum(FAINTEST * decided).tocsr(),
            **self.by_sound,
        )


def as_guess(ranking: Ranking, sources: int, targets: int) -> csr_array:
    cells = resized(ranking.first(MACHINE_PAIRS).as_matrix(targets), sources, targets)
    return with_values(cells, cells.data * (cells.data >= LEAST_CHANCE))


def _between_words(links: Links) -> csr_array:
    cells = scale_rows(links.counts, ~links.left.is_phrase)
    return shares(with_values(cells, cells.data * ~links.right.is_phrase[cells.indices]), 1)


def _classed(
    lexicon: Lexicon, pairs: csr_array, other: Lexicon, to_pivot: Links, doubt: float
) -> Lexicon:
    found = votes(pairs, other.classes) + votes(to_pivot.chances, to_pivot.right.classes)
    return replace(lexicon, classes=infer_classes(lexicon.classes, found, lexicon.endings, doubt))

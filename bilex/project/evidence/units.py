"""One language's words and phrases, described for `best`."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import spelling
from bilex.methods.best.units import Lexicon
from bilex.methods.matrices import matrix, normalise, resized, with_values
from bilex.methods.sounds import Sounds
from bilex.methods.synonyms import kinship
from bilex.methods.vectors import times
from bilex.project.evidence.contexts import Contexts, is_rare_name
from bilex.project.evidence.encoder import encoded
from bilex.project.evidence.routes import Phrases, Routes
from bilex.project.evidence.words import Words
from bilex.text.tokens import WordClass
from bilex.text.vocabulary import Vocabulary


def parts_of(phrases: Phrases, plain: int, size: int) -> csr_array:
    own = np.r_[:plain, plain + len(phrases.parts) : size]
    owners = np.indices(phrases.parts.shape)[0] + plain
    return matrix(1, owners, phrases.parts, (size, size)) + matrix(1, own, own, (size, size))


def describe(
    words: Words,
    routes: Routes,
    language: str,
    units: Vocabulary,
    phrases: Phrases,
    encoder: str | None,
) -> Lexicon:
    """The units are the language's words, the phrases, and any words that only the seed has."""
    contexts, size = Contexts(words, language), len(units)
    plain = len(contexts.vocabulary)
    is_phrase = np.zeros(size, bool)
    is_phrase[plain : plain + len(phrases.parts)] = True
    parts = parts_of(phrases, plain, size)
    content = with_values(parts, parts.data * (units.classes != WordClass.FUNCTION)[parts.indices])
    added = resized(content[plain:], size - plain, plain)

    def extended(vectors: np.ndarray) -> np.ndarray:
        used = np.unique(added.indices)
        summed = normalise(times(added[:, used], vectors[used]))
        return np.concatenate([vectors, summed], dtype=vectors.dtype)

    def by_spelling() -> dict[str, Any]:
        words.progress("Comparing spellings", 0)
        sizes = spelling.gram_sizes(contexts.bits_per_character)
        grams = spelling.character_grams(units.keys, sizes)
        return {
            "grams": grams,
            "lookalikes": spelling.lookalikes(grams, ~is_phrase & ~is_rare_name(units)),
            "endings": spelling.endings(units.keys, sizes.start + 1),
            "tails": spelling.endings(units.keys, max(sizes.start - 1, 1)),
            **Sounds.of(units.keys)._asdict(),
        }

    def by_kin() -> dict[str, Any]:
        return {"kin": kinship(spelt["lookalikes"], extended(contexts.places).astype(np.float32))}

    spelt = dict(words.cached(f"spelling-{language}", [], by_spelling, units.fingerprint))
    cohesion = np.zeros(size, np.float32)
    cohesion[is_phrase] = phrases.cohesion
    openers = np.arange(size)
    openers[is_phrase] = phrases.parts[:, 0]
    return Lexicon(
        openers=openers,
        translated=np.append(routes.counts(language), units.counts[plain:]),
        habits=np.pad(words.habits(language), ((0, size - plain), (0, 0))),
        lengths=np.fromiter(map(len, units.keys), np.float32),
        company=resized(contexts.company, size, size),
        counts=units.counts,
        classes=units.classes,
        is_phrase=is_phrase,
        parts=parts,
        cohesion=cohesion,
        vectors=extended(contexts.word_vectors),
        **words.cached(f"kin-{language}", words.sides(language), by_kin, units.fingerprint),
        synonyms=resized(contexts.neighbours(), size, size),
        sounds=Sounds(spelt.pop("letters"), spelt.pop("consonants")),
        encoded=extended(encoded(words, language, encoder)) if encoder else None,
        **spelt,
    )

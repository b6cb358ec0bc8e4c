"""One language's half of a bitext, with its recurring runs of words and how they are written."""

import numpy as np

from bilex.methods import phrases
from bilex.project.evidence.bitext import Half
from bilex.project.evidence.words import Words
from bilex.text.encoding import Text
from bilex.text.tokens import WordClass, fold


class PhrasedHalf:
    def __init__(self, words: Words, half: Half) -> None:
        self.half, self.language = half, half.language
        self.vocabulary = words.vocabulary(half.language)
        numbers = [words.form_numbers(half.language, side) for side in half.sides]
        firsts = np.cumsum([0, *map(len, numbers[:-1])], dtype=np.int32)
        texts = zip(half.forms(), firsts, strict=True)
        forms = Text.join([Text(text.tokens + first, text.starts) for text, first in texts])
        self.word_of = np.concatenate(numbers)
        is_word = self.word_of[forms.tokens] >= 0
        follows = np.append(is_word, False)
        follows[forms.starts] = False
        self.forms = forms.tokens[is_word]
        is_function = self.vocabulary.classes == WordClass.FUNCTION
        self.runs = phrases.find_runs(forms.recode(self.word_of), follows[1:][is_word], is_function)
        self.cohesion = phrases.cohesion(self.runs, is_function)

    def wordings(self, chosen: np.ndarray) -> list[str]:
        """Write runs out as an example of each has them, spaces and all, in their usual case."""
        spelt = [form.partition("\t")[0] for side in self.half.sides for form in side.forms]
        lemmas = np.array([*self.vocabulary.words, ""], object)[self.word_of].tolist()
        is_plain = np.array([a.lower() == b.lower() for a, b in zip(spelt, lemmas, strict=True)])
        places = phrases.best_examples(self.runs, chosen, self.forms, is_plain)
        sentences = self.half.sentences()
        numbers = np.searchsorted(self.runs.starts, places, "right") - 1
        sizes = (self.runs.parts[chosen] >= 0).sum(axis=1)
        is_predicate = np.isin(self.vocabulary.classes, (WordClass.VERB, WordClass.ADJECTIVE))

        def wording(place: int, size: int, number: int) -> str:
            text, before = "", ""
            for form in self.forms[place : place + size].tolist():
                word, lemma = spelt[form], lemmas[form]
                gap = " " if before and before + word not in sentences[number] else ""
                usual = lemma if is_plain[form] else word if lemma[:1].isupper() else fold(word)
                text, before = text + gap + usual, word
            # An analyser that splits endings off leaves a verb's stem, which is no word.
            is_stem = lemma.startswith(usual) and is_predicate[self.word_of[form]]
            return text + lemma[len(usual) :] if is_stem else text

        return list(map(wording, places.tolist(), sizes.tolist(), numbers.tolist()))

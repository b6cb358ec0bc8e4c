"""From a word as a person writes it to the lemma under which the corpora hold it."""

from difflib import SequenceMatcher

from bilex.project.corpora import list_corpora, sides_in
from bilex.project.folder import Folder
from bilex.text.analysers import analyse_sentence
from bilex.text.tokens import WordClass

SAME_WORD_LIKENESS = 0.5


class Lemmas:
    def __init__(self, folder: Folder, language: str) -> None:
        self.language = language
        self.sides = sides_in(list_corpora(folder), language)

    def holds(self, word: str) -> bool:
        return any(len(side.sentences_with(word)) for side in self.sides)

    def of(self, written: str) -> str:
        """Return the lemma of an inflected or reflexive form, or else the word as it is."""
        if not self.sides or " " in written or self.holds(written):
            return written
        tokens = analyse_sentence(self.language, written)
        lemmas = [token.lemma for token in tokens if token.word_class != WordClass.NO_WORD]
        if len(lemmas) == 1 and self.holds(lemmas[0]):
            return lemmas[0]
        return next((lemma for side in self.sides for lemma in side.lemmas_of(written)), written)

    def behind(self, judged: str, written: str) -> str:
        """Choose between the word that was accepted and the form that its entry now shows.

        A new form of the word (lavar, lavarse) is still that word; a replacement is not.
        """
        if judged == written:
            return self.of(written)
        alike = SequenceMatcher(None, judged, written).ratio() >= SAME_WORD_LIKENESS
        choices = (judged, self.of(written)) if alike else (self.of(written), judged)
        return next(filter(self.holds, choices), written)

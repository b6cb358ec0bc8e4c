"""Citation forms, usual case and word classes."""

import pytest

from bilex.progress import silent
from bilex.project.corpora import add_corpus
from bilex.project.evidence.words import Words
from bilex.text.analysers import PLAIN, analyse_sentence, analyser_name
from bilex.text.tokens import WordClass


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("ko", "학생들이 도서관에서 공부했습니다.", "학생 도서관 공부하다"),
        ("ko", "맛있는 밥을 3 먹었어요!", "맛있다 밥 먹다"),
        ("ko", "날씨가 추워서 깨끗한 방에 갔다.", "날씨 춥다 깨끗하다 방 가다"),
        ("es", "¿Comieron 2 manzanas rojas?", "comer manzana rojo"),
        ("fr", "L'homme mangeait.", "le homme manger"),
        ("de", "Häuser brannten.", "Haus brennen"),
        ("en", "children went home", "child go home"),
        ("zu", "Abantu bayadla, 12.", "Abantu bayadla"),
    ],
)
def test_citation_forms(language, sentence, expected):
    tokens = analyse_sentence(language, sentence)
    assert " ".join(t.lemma for t in tokens if t.word_class != WordClass.NO_WORD) == expected


def test_each_language_says_who_reads_it():
    assert list(map(analyser_name, ("ko", "es", "zu"))) == ["MeCab", "simplemma", PLAIN]


def test_names_function_words_and_usual_case_are_inferred(folder):
    rows = [(f"Vimos el Banco Central de Madrid {n}.",) for n in range(60)]
    rows += [(f"Mesa y banco de madera {n}, otra mesa.",) for n in range(10)]
    rows += [(f"Una {word}.",) for word in ("casa", "silla", "luz", "calle", "flor", "ola", "sal")]
    rows += [(f"Un {word}.",) for word in ("pan", "río", "sol", "mar", "tren", "árbol", "pez")]
    add_corpus(folder, "text", ("es",), rows)
    vocabulary = Words(folder, {}, silent).vocabulary("es")
    classes = dict(zip(vocabulary.words, vocabulary.classes.tolist(), strict=True))
    assert classes["de"] == WordClass.FUNCTION
    assert classes["mesa"] == WordClass.UNKNOWN
    assert "banco" in classes
    assert "Madrid" in classes
    assert not any(character.isdigit() for character in "".join(classes))


def test_a_merged_lemma_gives_its_count_to_the_right_one(folder):
    add_corpus(folder, "pair", ("en", "es"), [("A flower.", "Una flor."), ("Flour.", "Harina.")])
    vocabulary = Words(folder, {"es": {"harina": "flor"}}, silent).vocabulary("es")
    assert vocabulary.find("harina") is None
    assert vocabulary.counts[vocabulary.find("flor")] == 2

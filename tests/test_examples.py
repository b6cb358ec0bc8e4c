"""Example sentences and concordances, from corpora small enough to know the answer."""

import pytest

from bilex.project.corpora import add_corpus
from bilex.review.examples import concordance, example_pairs, examples

KOREAN = [
    ("은행", "Bank"),
    ("은행(2019): 03/04 ... 은행 코드 [BK-01]", "Bank (2019): 03/04 ... bank code [BK-01]"),
    ("나는 어제 은행에서 돈을 찾았다.", "I took money out of the bank yesterday."),
    ("가을에는 길에 은행이 떨어진다.", "In autumn the ginkgo nuts fall on the road."),
    ("은행에 가고, " * 15 + "집에 왔다.", "I went to the bank, " * 15 + "and came home."),
]
SPANISH = [
    ("We sat on a bench in the old park.", "Nos sentamos en un banco del parque viejo."),
    ("The banks close early on Friday in this town.", "Los bancos cierran pronto el viernes aquí."),
    ("I pay with credit cards.", "Pago con tarjetas de crédito."),
]
PAIR = {"ko": "은행", "es": "banco"}


@pytest.fixture
def corpora(folder):
    return [
        add_corpus(folder, "near", ("ko", "en"), KOREAN),
        add_corpus(folder, "far", ("en", "es"), SPANISH),
    ]


def marked(line):
    return [line.text[start:end] for start, end in line.spans]


def test_short_whole_sentences_come_before_fragments_clutter_and_long_ones(corpora):
    best = examples(corpora, "ko", {"ko": "은행"}, 2)
    assert {found.line.text for found in best} == {KOREAN[2][0], KOREAN[3][0]}


def test_a_pair_shares_its_pivot_word_and_marks_the_inflected_forms(corpora):
    ((shared, near, far),) = example_pairs(corpora, PAIR, "en", ["bank"])
    assert (shared, near.corpus, far.corpus) == ("bank", "near", "far")
    assert (near.line.text, far.line.text) == (KOREAN[2][0], SPANISH[1][1])
    lines = near.line, near.translation, far.line, far.translation
    assert list(map(marked, lines)) == [["은행"], ["bank"], ["bancos"], ["banks"]]


def test_a_direct_translation_comes_first(folder, corpora):
    direct = ("은행은 아홉 시에 연다.", "El banco abre a las nueve.")
    corpora.append(add_corpus(folder, "direct", ("ko", "es"), [direct]))
    _, near, far = example_pairs(corpora, PAIR, "en", ["bank"])[0]
    assert (near.line.text, far.line.text) == direct


def test_words_with_no_link_still_get_the_sentences_there_are(corpora):
    _, near, far = example_pairs(corpora, {"ko": "은행", "es": "orilla"}, "en", [])[0]
    assert (marked(near.line), far) == (["은행"], None)


def test_a_phrase_is_marked_whole(corpora):
    (found,) = examples(corpora, "es", {"es": "tarjeta de crédito"})
    assert marked(found.line) == ["tarjetas de crédito"]


def test_the_pages_of_a_concordance_hold_each_sentence_once(corpora):
    pages = [concordance(corpora, "en", "bank", start, 2) for start in (0, 2, 4, 6)]
    expected = [en for _, en in KOREAN if "bank" in en.lower()] + [SPANISH[1][0]]
    assert {total for total, _ in pages} == {5}
    assert [found.line.text for _, page in pages for found in page] == expected

"""Finding a word, and what the project says of it."""

import unicodedata

import pytest

from bilex.project.corpora import add_corpus
from bilex.project.decisions import record_verdicts, undo
from bilex.project.extraction import extract
from bilex.project.settings import Settings
from bilex.review.lookup import Word, find_words
from bilex.review.profile import Profile, prepare
from bilex.review.steps import steps

KOREAN = [("개가 잔다.", "The dog sleeps."), ("개가 먹는다.", "The dog eats.")] * 3
SPANISH = [("The dog sleeps.", "El perro duerme."), ("The dog eats.", "El perro come.")] * 3


@pytest.mark.parametrize(
    ("typed", "text", "language"),
    [
        ("먹었습니다", "먹다", "ko"),
        ("학교에서", "학교", "ko"),
        (unicodedata.normalize("NFD", "학교"), "학교", "ko"),
        ("comieron", "comer", "es"),
        ("  PERROS ", "perro", "es"),
        ("arbol", "árbol", "es"),
        ("bibliot", "biblioteca", "es"),
        ("도서", "도서관", "ko"),
    ],
)
def test_a_word_is_found_from_a_form_or_a_prefix(built_demo, typed, text, language):
    assert find_words(built_demo, typed)[0] == Word(text, language)


@pytest.mark.parametrize("typed", ["", " \t", "zzzqq", "%", ".*", "'; --", "\u0301", "q" * 10**6])
def test_what_is_no_word_finds_nothing(built_demo, typed):
    assert find_words(built_demo, typed) == []


def test_a_search_can_keep_to_one_language(built_demo):
    assert find_words(built_demo, "perro", only="ko") == []


def test_a_typed_translation_is_found_though_no_corpus_holds_it(demo):
    record_verdicts(demo, [("개", "Zaguate", "accepted")], "ana")
    profile = Profile(demo, find_words(demo, "zaguate")[0])
    assert (profile.word.text, list(profile.decided)) == ("Zaguate", ["개"])
    assert profile.why_empty().startswith("No Spanish corpus holds it")


def test_each_method_lists_its_latest_run_and_a_translation_lists_its_headwords(demo):
    extract(demo, Settings("pivot", "chi-square"))
    latest = extract(demo, Settings("pivot"))
    prepare(demo)
    best, pivot = Profile(demo, Word("학교", "ko")).listings
    assert (best.run.info.settings.method, pivot.run.info.id) == ("best", latest.info.id)
    assert best.offers[0].text == pivot.offers[0].text == "escuela"
    _, backwards = Profile(demo, Word("escuela", "es")).listings
    assert backwards.backwards
    assert ("학교", 1, pivot.offers[0].score) in backwards.offers


def test_a_verdict_from_the_target_side_is_on_the_right_pair_and_can_be_undone(demo):
    Profile(demo, Word("escuela", "es")).judge("학교", "accepted", "ana")
    profile = Profile(demo, Word("학교", "ko"))
    assert profile.verdict("Escuela").status == "accepted"
    assert profile.last_verdict_by("ben") is None
    undo(demo, profile.last_verdict_by("ana").id, "ana")
    assert Profile(demo, Word("학교", "ko")).decided == {}


def test_the_reason_for_no_candidates_and_the_next_step_follow_the_project(folder):
    def why(text):
        profile = Profile(folder, Word(text, "ko"))
        assert not any(listing.offers for listing in profile.listings)
        return profile.why_empty()

    def next_page():
        return next(step.page for step in steps(folder) if not step.done)

    add_corpus(folder, "ko-en", ("ko", "en"), [*KOREAN, ("김치.", "Kimchi.")])
    assert next_page() == "corpora"
    add_corpus(folder, "en-es", ("en", "es"), SPANISH)
    add_corpus(folder, "ko", ("ko",), [("호랑이가 잔다.",), *[("사자가 잔다.",)] * 8])
    assert next_page() == "extract"
    assert why("개").startswith("Nothing has been extracted")
    extract(folder, Settings("pivot"))
    assert next_page() == "review"
    assert why("호랑이").startswith("It is too rare")
    assert why("사자").startswith("No Korean–English corpus holds it")
    assert why("김치").startswith("No English word links it")
    assert why("고래").startswith("No Korean corpus holds it")

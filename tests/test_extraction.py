"""Every method on a project: planted translations, decisions, the cache and bad input."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from planted import sentences, spellings, translated, written
from reviewing import judged, post

from bilex import Project
from bilex.errors import MissingInput
from bilex.project import cache
from bilex.project.corpora import add_corpus

# No analyser knows these three languages.
SOURCE, PIVOT, TARGET = "zu", "yo", "ha"
PAIRS = list(zip(spellings(SOURCE), spellings(TARGET), strict=True))
METHODS = ["pivot", "standard", "iterative", "best"]


def add_parallel(project, one, other, seed, lacking=()):
    numbered = [words for words in sentences(seed) if not set(words) & set(lacking)]
    rows = zip(written(one, translated(numbered, seed)), written(other, numbered), strict=True)
    add_corpus(project.folder, f"{one}-{other}", (one, other), rows)


def add_comparable(project):
    for seed, language in enumerate((SOURCE, TARGET), 10):
        rows = zip(written(language, sentences(seed, 6000)))
        add_corpus(project.folder, language, (language,), rows)


def write_pairs(path, pairs):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), "utf-8")
    return path


def recovered(run, pairs):
    return np.mean([[c.target for c in run.candidates(s, 1)] == [t] for s, t in pairs])


@pytest.fixture
def empty(tmp_path):
    return Project.init(tmp_path / "planted", SOURCE, TARGET, PIVOT)


@pytest.fixture
def pivoted(empty):
    add_parallel(empty, SOURCE, PIVOT, 1)
    add_parallel(empty, PIVOT, TARGET, 2)
    return empty


@pytest.mark.parametrize("method", METHODS)
def test_planted_translations_in_both_directions(pivoted, method):
    assert recovered(pivoted.extract(method), PAIRS) > 0.9
    assert recovered(pivoted.extract(method, reverse=True), [p[::-1] for p in PAIRS]) > 0.9


def test_best_from_comparable_text_and_a_seed(empty, tmp_path):
    add_comparable(empty)
    empty.import_(write_pairs(tmp_path / "seed.tsv", PAIRS[50:]), "seed")
    assert recovered(empty.extract(), PAIRS[:50]) > 0.8


def test_best_reaches_words_that_only_comparable_text_has(empty):
    add_parallel(empty, SOURCE, PIVOT, 1, lacking=range(20))
    add_parallel(empty, PIVOT, TARGET, 2, lacking=range(20))
    add_comparable(empty)
    assert recovered(empty.extract("pivot"), PAIRS[:20]) == 0
    assert recovered(empty.extract(), PAIRS[:20]) > 0.7


def test_best_from_a_direct_corpus_alone(empty):
    add_parallel(empty, SOURCE, TARGET, 1)
    run = empty.extract()
    assert recovered(run, PAIRS) > 0.97
    assert run.reasons(*PAIRS[0])[0][0] == "Linked in translated sentences"


def test_pivot_sentences_that_both_corpora_share_are_direct_evidence(empty):
    for end in (SOURCE, TARGET):
        add_parallel(empty, end, PIVOT, 1)
    assert dict(empty.extract().reasons(*PAIRS[0]))["Linked in translated sentences"] > 0


@pytest.mark.parametrize("method", METHODS)
def test_decisions_bind_later_runs_and_move_other_words(demo, method):
    project = Project(demo.path)
    before = project.extract(method)
    first, second = (found.target for found in before.candidates("학교", 2))
    project.decide([("학교", first, "rejected"), ("학교", "zanahoria", "accepted")])
    project.accept("물", "fuego")
    project.accept("없는말", "palabra nueva")
    after = project.extract(method)
    offered = [found.target for found in after.candidates("학교")]
    assert offered[0] == "zanahoria"
    assert first not in offered
    assert after.candidates("없는말")[0].target == "palabra nueva"
    others = [word for word in before.headwords.words if word not in ("학교", "물")]
    has_moved = any(before.candidates(word) != after.candidates(word) for word in others)
    assert has_moved == (method != "pivot")
    assert method != "pivot" or offered[1] == second
    backwards = project.extract(method, reverse=True)
    assert backwards.candidates("zanahoria")[0].target == "학교"
    assert "학교" not in [found.target for found in backwards.candidates(first)]


@pytest.mark.parametrize("preset", ["default", "published"])
def test_contributions_add_up_to_the_score(demo, preset):
    run = Project(demo.path).extract("iterative", preset=preset, epochs=3)
    offers = [(word, c) for word in run.headwords.words[:60] for c in run.candidates(word, 5)]
    terms = [run.contributions(word, found.target) for word, found in offers]
    assert max(map(len, terms)) > 1
    sums = [sum(term.similarity * term.weight for term in found) for found in terms]
    assert sums == pytest.approx([found.score for _, found in offers], rel=1e-4)


def test_best_gives_probabilities_classes_and_phrases(built_demo):
    run = Project(built_demo.path).run()
    assert 0 <= run.scores.min() < run.scores.max() <= 1
    assert "a veces" in [found.target for found in run.candidates("가끔", 2)]
    assert run.candidates("신용 카드")[0].target == "tarjeta de crédito"
    assert run.candidates("신용 카드")[0].score > 0.3
    assert run.candidates("은행")[0].target == "banco"
    assert "lago" in [found.target for found in run.candidates("호수")]
    classes = [run.candidates(word)[0].word_class.label for word in ("먹다", "학교", "크다")]
    assert classes == ["verb", "noun", "adjective"]


@pytest.mark.parametrize("method", METHODS)
def test_gold_changes_no_candidate(pivoted, tmp_path, method):
    before = pivoted.extract(method).table()
    misleading = zip(spellings(SOURCE), spellings(TARGET)[::-1], strict=True)
    pivoted.import_(write_pairs(tmp_path / "gold.tsv", misleading), "gold")
    shutil.rmtree(pivoted.folder.path / "cache")
    assert pivoted.extract(method).table().equals(before)


def test_a_cached_or_damaged_result_equals_a_fresh_one(demo):
    project = Project(demo.path)
    project.accept("학교", "colegio")
    add_corpus(demo, "more", ("es",), [("El colegio es grande.",), ("El lago es azul.",)])
    partly_cached = project.extract().table()
    assert project.extract().table().equals(partly_cached)
    for number, path in enumerate(sorted((demo.path / "cache").iterdir())):
        content = path.read_bytes()
        middle = len(content) // 2
        path.write_bytes(content[:middle] + (b"\xff" * 64 + content[middle + 64 :]) * (number % 2))
    assert project.extract().table().equals(partly_cached)
    shutil.rmtree(demo.path / "cache")
    assert project.extract().table().equals(partly_cached)


def test_only_what_depends_on_a_change_is_computed_again(demo, monkeypatch):
    project, stored, keep = Project(demo.path), set(), cache.keep

    def note(path, values):
        stored.add(path.name.partition(".")[0])
        keep(path, values)

    monkeypatch.setattr(cache, "keep", note)
    project.accept("학교", "escuela")
    project.extract()
    project.extract("iterative", reverse=True, epochs=1)
    assert stored == {"synonyms-ko", "synonyms-es"}
    add_corpus(demo, "more", ("es",), [("El lago es azul.",)])
    project.extract()
    assert "vectors-es" in stored
    assert not {name for name in stored if name.startswith(("links", "vectors-ko", "words-ko"))}


def test_one_core_gives_the_same_candidates_as_all(demo, monkeypatch):
    expected = Project(demo.path).run().table()
    shutil.rmtree(demo.path / "cache")
    for variable in ("LOKY_MAX_CPU_COUNT", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(variable, "1")
    subprocess.run([sys.executable, "-m", "bilex", "extract", demo.path], check=True)
    assert Project(demo.path).run().table().equals(expected)


@pytest.mark.parametrize("method", METHODS)
def test_missing_inputs_are_named_and_leave_no_run(empty, method):
    with pytest.raises(MissingInput, match="no Zulu text"):
        empty.extract(method)
    add_comparable(empty)
    with pytest.raises(MissingInput, match="parallel corpus"):
        empty.extract(method)
    assert not empty.runs()


@pytest.mark.parametrize("method", ["pivot", "iterative", "best"])
def test_a_few_sentences_are_enough_to_try_it(folder, method):
    near = [("개가 잔다.", "The dog sleeps."), ("개가 먹는다.", "The dog eats.")]
    far = [("A dog sleeps.", "Un perro duerme."), ("Cats sleep.", "Gatos duermen.")]
    add_corpus(folder, "near", ("ko", "en"), [*near, ("고양이가 잔다.", "Cats sleep.")])
    add_corpus(folder, "far", ("en", "es"), [*far, ("The dog eats.", "El perro come.")])
    assert "perro" in [c.target for c in Project(folder.path).extract(method).candidates("개", 3)]


def test_randomly_sampled_verdicts_calibrate_the_confidence(demo):
    project = Project(demo.path)
    before = project.run()
    words = [word for word in before.headwords.words[:400] if before.candidates(word)]
    for word in words[::4]:
        verdicts = judged(word, rejected=[before.candidates(word)[0].target], rank=1)
        post(demo, "review", word, verdicts=verdicts, sample=True)
    after = project.extract()
    means = [np.mean([run.candidates(w)[0].score for w in words[1::4]]) for run in (before, after)]
    assert means[1] < means[0] / 2

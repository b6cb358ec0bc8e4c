"""What the outbox does to the log: edits, merges, conflicts, and finding entries again."""

import random

import pytest
from reviewing import draft, judged, layout, post, review

from bilex.project import log
from bilex.project.decisions import entries
from bilex.project.feedback import feedback
from bilex.project.history import history, recent_actions
from bilex.review import outbox
from bilex.review.desk import Desk
from bilex.review.dictionary import disagreements, open_entry, search


def sense(*words, label=""):
    translations = [{"word": word, "text": word, "gender": ""} for word in words]
    return {"label": label, "note": "", "examples": [], "translations": translations}


def split_pear_from_boat(folder):
    review(folder, "배", ["barco", "nave", "pera"])
    edit = draft(folder, "배")
    (boat,) = edit["wordings"]
    boat["senses"] = [sense("barco"), sense("nave", label="literary")]
    edit["wordings"].append(boat | {"id": "pear", "senses": [sense("pera")]})
    post(folder, "edit", "배", edit=edit)


def test_an_item_sent_again_is_kept_once_and_a_refused_one_spares_the_others(folder):
    items = [
        {"token": word, "kind": "review", "word": word, "side": "source", "verdicts": verdicts}
        for word, verdicts in (
            ("집", judged("집", ["casa"])),
            ("불", judged("불", ["fuego", " "])),
            ("물", judged("물", ["agua"])),
        )
    ]
    for _ in range(2):
        saved = outbox.save(folder, "first", items)
        assert [word for word, refusal in saved.items() if refusal] == ["불"]
    assert len(recent_actions(folder)) == 2
    assert layout(folder) == [("물", [["agua"]]), ("집", [["casa"]])]


def test_a_question_that_fails_costs_neither_a_verdict_nor_another_answer(folder):
    item = {"token": "t", "kind": "review", "word": "집", "side": "source"}
    questions = {"deal": {"held": None, "run_id": None}, "search": {"text": "", "count": 5}}
    request = {"id": 1, "outbox": [item | {"verdicts": judged("집", ["casa"])}]}
    reply = Desk(folder, "first").reply(request | {"questions": questions})
    assert reply["saved"] == {"t": ""}
    assert reply["answers"]["search"][0] == 1
    assert "no candidates to review" in reply["failure"]


def test_senses_and_homographs_outlast_later_verdicts(folder):
    split_pear_from_boat(folder)
    review(folder, "배", ["vientre"], ["nave"])
    assert layout(folder) == [("배", [["barco", "vientre"]]), ("배", [["pera"]])]
    assert [entry.homograph for entry in entries(folder)] == [1, 2]


def test_a_translation_put_back_elsewhere_does_not_revive_its_old_homograph(folder):
    split_pear_from_boat(folder)
    review(folder, "배", rejected=["pera"])
    edit = draft(folder, "배")
    edit["wordings"][0]["senses"].append(sense("pera"))
    post(folder, "edit", "배", edit=edit, verdicts=judged("배", ["pera"]))
    assert layout(folder) == [("배", [["barco"], ["nave"], ["pera"]])]


def test_a_corrected_entry_keeps_its_identifier_and_teaches_runs_the_lemma(demo):
    review(demo, "씻다", ["lavar"])
    identifier, edit = entries(demo)[0].id, draft(demo, "씻다")
    edit["wordings"][0] |= {"headword": "씻다(몸을)", "note": " of the body "}
    edit["wordings"][0]["senses"][0]["translations"][0]["text"] = "lavarse"
    token = post(demo, "edit", "씻다", edit=edit)
    assert layout(demo) == [("씻다(몸을)", [["lavarse"]])]
    assert (entries(demo)[0].id, entries(demo)[0].note) == (identifier, "of the body")
    assert feedback(demo).accepted == [("씻다", "lavar")]
    post(demo, "undo", undoes=token)
    assert layout(demo) == [("씻다", [["lavar"]])]


def test_a_kept_example_joins_the_sense_of_its_translation(folder):
    split_pear_from_boat(folder)
    example = {"source": "배가 달다.", "target": "La pera es dulce.", "corpus": "fruit"}
    kept = {"source": "배", "target": "pera", "part_of_speech": "noun", "example": example}
    review(folder, "배", examples=[kept, kept])
    quoted = [[e.target for e in s.examples] for entry in entries(folder) for s in entry.senses]
    assert quoted == [[], [], ["La pera es dulce."]]


def test_crossed_edits_are_flagged_and_both_stay_in_the_history(folder):
    review(folder, "집", ["casa"])
    edits = {name: draft(folder, "집") for name in ("first", "second")}
    for name, edit in edits.items():
        assert open_entry(folder, "집")["flag"] is None
        edit["wordings"][0]["note"] = f"note of {name}"
        post(folder, "edit", "집", name, edit=edit)
    assert "crossed" in open_entry(folder, "집")["flag"]["note"]
    later, earlier, _ = history(folder, "집")
    assert "note of second" in later.summary
    assert "note of first" in earlier.summary


def test_a_disagreement_waits_to_be_settled_and_a_new_objection_reopens_it(folder):
    review(folder, "배", ["pera", "barco"])
    review(folder, "배", ["barco"], ["pera"], by="second")
    assert disagreements(folder) == (1, [("배", "pera", ["first"], ["second"])])
    assert layout(folder) == [("배", [["barco"]])]
    post(folder, "settle", "배", "third", verdicts=judged("배", ["pera"]))
    assert disagreements(folder) == (0, [])
    assert layout(folder) == [("배", [["pera", "barco"]])]
    review(folder, "배", rejected=["pera"], by="second")
    assert disagreements(folder) == (1, [("배", "pera", ["third"], ["second"])])


def test_calling_anothers_entry_no_word_is_a_disagreement(folder):
    review(folder, "집", ["casa"])
    post(folder, "no-word", "집", "second")
    assert disagreements(folder)[0] == 1
    assert feedback(folder).non_words["ko"] == set()


def test_merges_carry_verdicts_along_and_never_form_a_circle(folder):
    review(folder, "먹", ["come"])
    review(folder, "먹다", ["tragar"])
    token = post(folder, "merge", "먹", into="먹다")
    post(folder, "merge", "come", side="target", into="comer")
    assert layout(folder) == [("먹다", [["comer", "tragar"]])]
    assert feedback(folder).merges == {"ko": {"먹": "먹다"}, "es": {"come": "comer"}}
    back = {"token": "back", "kind": "merge", "word": "먹다", "side": "source", "into": "먹"}
    assert "already" in outbox.save(folder, "first", [back])["back"]
    post(folder, "undo", undoes=token)
    assert layout(folder) == [("먹", [["comer"]]), ("먹다", [["tragar"]])]


@pytest.mark.parametrize("seed", range(6))
def test_the_dictionary_is_always_what_a_replay_of_the_whole_log_gives(folder, seed):
    draw, words = random.Random(seed), {"source": "가나다라마", "target": "vwxyz"}
    for step in range(50):
        side = draw.choice(log.SIDES)
        word, into = draw.sample(words[side], 2)
        source, targets = draw.choice(words["source"]), draw.sample(words["target"], 2)
        verdicts = {"word": source, "verdicts": judged(source, targets[:1], targets[1:])}
        item = draw.choice(
            [
                *[{"kind": "review", **verdicts}] * 2,
                {"kind": "settle", **verdicts},
                {"kind": "edit", "word": source, "edit": draft(folder, source)},
                {"kind": "merge", "word": word, "side": side, "into": into},
                {"kind": "no-word", "word": word, "side": side},
                *[{"kind": "undo", "undoes": str(draw.randrange(step + 1))}] * 3,
            ]
        )
        outbox.save(folder, draw.choice("ab"), [{"token": str(step), "side": "source", **item}])
        with folder.reading() as database:
            articles = sorted(log.read_articles(database, words["source"]).items())
            stored = database.execute("SELECT source_key, target_key, status FROM pairs")
            assert set(map(tuple, stored)) == {
                (source, target, pair.status)
                for source, article in articles
                for target, pair in article.pairs.items()
            }
        replayed = [entry for _, article in articles for entry in article.entries()]
        assert [found.wording for found in search(folder, "")[1]] == replayed


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("cancion", ["노래", "자장가"]),
        ("ÁFRICA", ["아프리카"]),
        ("años", []),
        ("가", ["자장가"]),
        ("[sic]", ["기타"]),
        ("*", []),
        ("'%", []),
    ],
)
def test_search_puts_the_closest_first_and_takes_signs_literally(folder, typed, found):
    pairs = {"자장가": "una canción de cuna", "노래": "canción", "아프리카": "África"}
    for word, translation in (pairs | {"기타": "anos [sic]"}).items():
        review(folder, word, [translation], ["años"])
    assert [result.word for result in search(folder, typed)[1]] == found


def test_an_old_action_is_found_by_word_or_reviewer(folder):
    post(folder, "merge", "먹", into="먹다", summary="먹 merged into 먹다")
    review(folder, "집", ["casa"], by="second")
    assert [action.kind for action in recent_actions(folder, 1, about="먹")] == ["merge"]
    assert [action.kind for action in recent_actions(folder, about="second")] == ["review"]

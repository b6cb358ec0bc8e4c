import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from reviewing import in_bulk, layout

from bilex.errors import BadInput
from bilex.formats.entry import Entry, Example, Sense, Translation
from bilex.project.additions import add_entries
from bilex.project.decisions import entries, record_verdicts, undo
from bilex.project.feedback import feedback
from bilex.project.history import history


def test_a_reviewers_last_verdict_stands_and_undo_brings_back_the_one_before(folder):
    record_verdicts(folder, [("집", "casa", "accepted"), ("집", "perro", "rejected")], "first")
    change = record_verdicts(folder, [("집", " Casa", "rejected")], "first")
    assert entries(folder) == []
    undo(folder, change)
    undo(folder, change)
    assert layout(folder) == [("집", [["casa"]])]
    assert feedback(folder).rejected == [("집", "perro")]
    assert [(action.summary, action.undone_by) for action in history(folder, "집")] == [
        ("rejected Casa", "first"),
        ("accepted casa; rejected perro", None),
    ]


def test_a_disputed_pair_is_neither_accepted_nor_rejected(folder):
    record_verdicts(folder, [("배", "pera", "accepted")], "first")
    record_verdicts(folder, [("배", "pera", "rejected")], "second")
    assert feedback(folder).accepted == feedback(folder).rejected == entries(folder) == []


def test_a_bulk_pair_stays_marked_until_somebody_checks_it(folder):
    record_verdicts(folder, [("물", "agua", "accepted")], "first")
    pairs = [("물", "agua"), ("불", "fuego"), ("집", "casa")]
    record_verdicts(folder, [(*pair, "accepted") for pair in pairs], "first", bulk=True)
    record_verdicts(folder, [("집", "casa", "accepted")], "second")
    assert in_bulk(folder) == {("불", "fuego")}


def test_the_log_cannot_be_rewritten(folder):
    record_verdicts(folder, [("집", "casa", "accepted")], "first")
    for statement in ("DELETE FROM decisions", "UPDATE actions SET reviewer = 'second'"):
        with pytest.raises(sqlite3.IntegrityError), folder.writing() as database:
            database.execute(statement)


@pytest.mark.parametrize("bad", [("집", " ", "accepted"), ("집", "casa", "maybe")])
def test_one_bad_verdict_refuses_the_whole_action(folder, bad):
    with pytest.raises(BadInput):
        record_verdicts(folder, [("물", "agua", "accepted"), bad], "first")
    assert entries(folder) == []


def test_whole_entries_come_back_as_given_however_often_they_are_added(folder):
    def translation(text, gender=""):
        return Translation(text, gender, "accepted", "second", "2020-01-01T00:00:00+00:00")

    boat = Sense((translation("barco", "m"), translation("nave", "f")), "nautical", "a note")
    ferry = Sense((translation("barco"),), examples=(Example("배를 타다", "ir en barco", "trips"),))
    pear = Sense((translation("pera"),)), Sense((translation("peral"),))
    given = [
        Entry("배", (boat, ferry), "boat", "noun", homograph=1, note="native"),
        Entry("배", pear, "pear", "noun", homograph=2),
    ]
    first = add_entries(folder, given, "first")
    assert entries(folder) == given
    second = add_entries(folder, given, "first")
    assert entries(folder) == given
    undo(folder, second)
    undo(folder, first)
    assert entries(folder) == []


def test_added_entries_join_what_is_there_and_leave_candidates_out(folder):
    record_verdicts(folder, [("집", "casa", "accepted")], "first")
    identifier = entries(folder)[0].id
    sense = Sense((Translation("hogar"), Translation("perro", status="candidate")))
    add_entries(folder, [Entry("집", (sense,), "1"), Entry("가정", (sense,), "1")], "first")
    assert layout(folder) == [("가정", [["hogar"]]), ("집", [["casa", "hogar"]])]
    assert entries(folder)[1].id == identifier != entries(folder)[0].id


def test_eight_writers_at_once_lose_nothing(folder):
    def review(reviewer):
        for number in range(15):
            record_verdicts(folder, [(f"말{number}", f"de {reviewer}", "accepted")], reviewer)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(review, "abcdefgh"))
    assert [len(senses[0]) for _, senses in layout(folder)] == [8] * 15

"""Exports and review sheets, from a project and back into one."""

import csv
from dataclasses import replace

import openpyxl
import pytest
from test_dictionary_formats import BOTH_WAYS, SAMPLE

from bilex.errors import BadInput, MissingInput
from bilex.formats.entry import Entry, Sense, Translation
from bilex.project import decisions
from bilex.project.additions import add_entries
from bilex.project.dictionaries import import_dictionary, undo_import
from bilex.project.export import export_dictionary
from bilex.project.feedback import feedback
from bilex.project.folder import Folder
from bilex.project.history import recent_actions
from bilex.project.runs import latest_run
from bilex.review.sheet import export_sheet, import_sheet


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_only_accepted_pairs_go_out_in_alphabetical_order(folder, tmp_path):
    verdicts = [("집", "oso", "accepted"), ("배", "ñu", "accepted"), ("집", "nube", "accepted")]
    decisions.record_verdicts(folder, [*verdicts, ("집", "mal", "rejected")], "first")
    decisions.record_verdicts(folder, [("물", "agua", "accepted")], "first")
    decisions.record_verdicts(folder, [("물", "agua", "rejected")], "second")
    path = tmp_path / "out.tsv"
    assert export_dictionary(folder, path).accepted == 3
    rows = [(row["source"], row["target"], row["reviewer"]) for row in table(path)]
    assert rows == [("배", "ñu", "first"), ("집", "oso", "first"), ("집", "nube", "first")]
    export_dictionary(folder, path, reverse=True)
    rows = [(row["es"], row["ko"]) for row in table(path)]
    assert rows == [("nube", "집"), ("ñu", "배"), ("oso", "집")]


def test_reversing_gathers_senses_and_keeps_homographs_apart(folder, tmp_path):
    def entry(headword, gender):
        return Entry(headword, (Sense((Translation("capital", gender),)),))

    add_entries(folder, [entry("도읍", "f"), entry("서울", ""), entry("자본", "m")], "first")
    export_dictionary(folder, tmp_path / "out.tsv", reverse=True)
    rows = [(r["homograph"], r["gender"], r["sense"], r["ko"]) for r in table(tmp_path / "out.tsv")]
    assert rows == [("1", "f", "1", "도읍"), ("1", "f", "2", "서울"), ("2", "m", "", "자본")]


@pytest.mark.parametrize("suffix", BOTH_WAYS)
@pytest.mark.parametrize("reverse", [False, True])
def test_an_export_rebuilds_the_dictionary_in_another_project(folder, tmp_path, suffix, reverse):
    add_entries(folder, SAMPLE[:2], "first")
    export_dictionary(folder, tmp_path / f"out{suffix}", reverse=reverse)
    other = Folder.create(tmp_path / "other", "ko", "es")
    for _ in range(2):
        import_dictionary(other, tmp_path / f"out{suffix}", "accepted", "second")
    assert sorted(feedback(other).accepted) == [
        ("배", "barco"),
        ("배", "nave"),
        ("배", "pera"),
    ]
    senses = [sense for entry in decisions.entries(other) for sense in entry.senses]
    (pear,) = (sense for sense in senses if sense.translations[0].text == "pera")
    expected = SAMPLE[0].senses[0]
    assert (pear.note, pear.examples) == (expected.note, expected.examples)
    assert (pear.translations[0].gender, pear.translations[0].reviewer) == ("f", "first")
    if not reverse and suffix != ".tbx":
        assert decisions.entries(other) == decisions.entries(folder)


@pytest.mark.parametrize("suffix", BOTH_WAYS)
@pytest.mark.parametrize("reverse", [False, True])
def test_candidates_are_marked_and_never_come_back_as_accepted(demo, tmp_path, suffix, reverse):
    decisions.record_verdicts(demo, [("집", "casa", "accepted")], "first")
    path = tmp_path / f"out{suffix}"
    exported = export_dictionary(demo, path, reverse=reverse, candidates=1)
    assert exported.accepted == 1 and exported.candidates > 100
    report = import_dictionary(demo, path, "accepted")
    assert (report.pairs, report.skipped) == (1, {"marked candidate": exported.candidates})


def test_decided_pairs_are_no_candidates(demo, tmp_path):
    first, second, third, *_ = (found.target for found in latest_run(demo).candidates("집"))
    decisions.record_verdicts(
        demo, [("집", first, "rejected"), ("집", second, "accepted")], "first"
    )
    export_dictionary(demo, tmp_path / "out.tsv", candidates=1)
    rows = [(r["target"], r["status"]) for r in table(tmp_path / "out.tsv") if r["source"] == "집"]
    assert rows == [(second, "accepted"), (third, "candidate")]


def test_a_failed_export_leaves_the_earlier_file_and_nothing_else(folder, tmp_path):
    path = tmp_path / "exports" / "out.xlsx"
    path.parent.mkdir()
    path.write_bytes(b"earlier")
    add_entries(folder, [replace(SAMPLE[0], note="a" * 40_000)], "first")
    with pytest.raises(BadInput, match="no cell holds"):
        export_dictionary(folder, path)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == b"earlier"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("out.docx", {}, "chooses no format"),
        ("absent/out.tsv", {}, "cannot be written"),
        ("out.tei", {}, "No pair is accepted"),
        ("out.tsv", {"candidates": 3}, "run an extraction"),
    ],
)
def test_an_impossible_export_names_its_cause(folder, tmp_path, name, options, cause):
    with pytest.raises((BadInput, MissingInput), match=cause):
        export_dictionary(folder, tmp_path / name, **options)
    assert not (tmp_path / name).exists()


def saved_again(path, header, rows):
    book = openpyxl.Workbook()
    for row in (header, *rows):
        book.active.append(row)
    book.save(path)


def test_a_sheet_comes_back_after_its_rows_were_sorted_and_deleted(demo, tmp_path):
    path = tmp_path / "sheet.xlsx"
    export_sheet(demo, path, headwords=6, top=3)
    header, *rows = map(list, openpyxl.load_workbook(path).active.values)
    assert header[:3] == ["Korean", "Spanish", "Verdict"]
    assert len({row[0] for row in rows}) == 6 and any(all(row[4:]) for row in rows)
    rows[0][2], rows[1][2], rows[4][2:4] = "Yes ", "no", ["NO", "uno mío; otro"]
    saved_again(path, header, sorted(rows[:8], key=lambda row: row[1]))

    report = import_sheet(demo, path, "reviewer-a")
    decided, typed = feedback(demo), rows[4][0]
    assert set(decided.accepted) == {tuple(rows[0][:2]), (typed, "uno mío"), (typed, "otro")}
    assert set(decided.rejected) == {tuple(rows[1][:2]), tuple(rows[4][:2])}
    assert report.skipped == {"without a verdict": 5}
    assert [action.reviewer for action in recent_actions(demo)] == ["reviewer-a"]

    export_sheet(demo, path, headwords=6)
    again = {row[0] for row in openpyxl.load_workbook(path).active.values}
    assert not again & {rows[0][0], typed}
    undo_import(demo, report.id)
    assert not feedback(demo).accepted


def test_a_sheet_of_the_other_direction_is_stored_in_the_projects(folder, tmp_path):
    header = ["Spanish", "Korean", "Verdict", "Other translations"]
    saved_again(tmp_path / "sheet.xlsx", header, [["casa", "배", "no", "집"]])
    import_sheet(folder, tmp_path / "sheet.xlsx", "reviewer-a")
    decided = feedback(folder)
    assert (decided.accepted, decided.rejected) == ([("집", "casa")], [("배", "casa")])


@pytest.mark.parametrize(
    ("marks", "cause"),
    [(["yes", "x"], "Row 3 .* “x”"), (["yes", "no"], "Rows 2 and 3"), (["", ""], "no verdicts")],
)
def test_an_unclear_sheet_records_nothing(folder, tmp_path, marks, cause):
    path = tmp_path / "sheet.xlsx"
    saved_again(path, ["Korean", "Spanish", "Verdict"], [["집", "casa", mark] for mark in marks])
    with pytest.raises(BadInput, match=cause):
        import_sheet(folder, path, "reviewer-a")
    assert not recent_actions(folder)

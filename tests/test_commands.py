"""The command line's contract."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from live import Refused


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def test_candidates_evaluation_and_export(bilex, demo):
    bilex("""accept demo '"학교"' =escuela""")
    bilex("accept demo 학교 colegio escuela")
    assert "has candidates" in bilex("extract demo --method pivot --similarity jaccard")
    bilex("candidates demo out.tsv --top 3")
    header, *found = rows("out.tsv")
    assert header == ["source", "target", "rank", "score"]
    assert ['"학교"', "'=escuela", "1", "1"] in found
    school = [row[1:] for row in found if row[0] == "학교"]
    assert [row[:2] for row in school[:2]] == [["escuela", "1"], ["colegio", "2"]]
    assert {row[2] for row in found} == {"1", "2", "3"}
    assert json.loads(bilex("evaluate demo --json"))["left_out"] == 1
    bilex("export demo dictionary.tsv")
    assert ["학교", "colegio"] in [row[:2] for row in rows("dictionary.tsv")[1:]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("extract nowhere", "not a project"),
        ("init project --source ko --target es", "a project already"),
        ("init other --source ko --target ko", "must differ"),
        ("init other --source ko", "--target"),
        ("add project missing.tsv --languages ko en", "no file missing.tsv"),
        ("extract project", "no Korean text"),
        ("extract project --method guess", "guess"),
        ("extract project --epochs -1", "epochs"),
        ("candidates project out.tsv", "no run"),
        ("evaluate project", "no run"),
        ("export project out.doc", "no format"),
        ("remove-run project 1", "--yes"),
    ],
)
def test_a_failure_is_one_sentence_that_names_the_cause(bilex, folder, line, cause):
    with pytest.raises(Refused, match=cause):
        bilex(line)


def test_help_loads_no_heavy_library():
    code = "import sys, bilex.cli; bilex.cli.main(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "extract" in loaded
    assert not {"numpy", "pandas", "streamlit", "numba"} & set(loaded)


def test_nothing_assumes_a_utf_8_locale(demo, tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "pairs.tsv").write_text("ko\tes\n아이\tniño\n", "utf-8")
    for line in (
        "import demo pairs.tsv --as accepted",
        "extract demo",
        "candidates demo all.tsv",
        "export demo out.tei",
    ):
        command = [sys.executable, "-m", "bilex", *line.split()]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert all("niño" in (tmp_path / name).read_text("utf-8") for name in ("all.tsv", "out.tei"))

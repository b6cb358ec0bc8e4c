"""A project moves whole, and a faulty archive makes nothing."""

import io
import random
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest

from bilex.errors import BadInput, BilexError
from bilex.project import decisions
from bilex.project.archive import open_archive, write_archive
from bilex.project.corpora import list_corpora
from bilex.project.demo import is_demo
from bilex.project.dictionaries import imported_pairs
from bilex.project.feedback import feedback
from bilex.project.runs import latest_run

RUN = f"runs/{32 * 'a'}"


@pytest.fixture
def archive(folder, tmp_path):
    decisions.record_verdicts(folder, [("집", "casa", "accepted")], "first")
    write_archive(folder, tmp_path / "project.bilex")
    return tmp_path / "project.bilex"


def rewrite(archive, changes):
    with zipfile.ZipFile(archive) as old:
        members = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in members.items():
            new.writestr(name, content)


def alter_database(archive, script):
    with zipfile.ZipFile(archive) as old:
        path = archive.parent / "altered.sqlite"
        path.write_bytes(old.read("project.sqlite"))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    rewrite(archive, {"project.sqlite": path.read_bytes()})


def assert_refused(archive, cause):
    before = set(archive.parent.rglob("*"))
    with pytest.raises(BilexError, match=cause):
        open_archive(archive, archive.parent / "opened")
    assert set(archive.parent.rglob("*")) == before


@pytest.mark.parametrize("corpora", [True, False])
def test_a_project_in_use_moves_whole(demo, tmp_path, corpora):
    (demo.path / ".accounts.json").write_text("{}")
    with demo.reading() as reader:  # keeps the verdict in the write-ahead log
        reader.execute("SELECT * FROM actions").fetchall()
        decisions.record_verdicts(demo, [("집", "casa", "accepted")], "first")
        write_archive(demo, tmp_path / "demo.bilex", corpora=corpora)
    moved = open_archive(tmp_path / "demo.bilex", tmp_path / "elsewhere" / "moved")
    assert decisions.entries(moved) == decisions.entries(demo) != []
    assert imported_pairs(moved, "gold") == imported_pairs(demo, "gold") != []
    assert latest_run(moved).table().equals(latest_run(demo).table())
    sentences = [
        [c.side(c.languages[0]).sentence(0) for c in list_corpora(f)] for f in (demo, moved)
    ]
    assert sentences[1] == (sentences[0] if corpora else [])
    assert is_demo(moved.path)
    names = {name.partition("/")[0] for name in zipfile.ZipFile(tmp_path / "demo.bilex").namelist()}
    assert names == {"project.sqlite", "DEMO.txt", "runs", *["corpora"] * corpora}


def test_an_archive_never_replaces_a_project(archive, folder):
    with pytest.raises(BadInput, match="exists already"):
        open_archive(archive, folder.path)
    with pytest.raises(BadInput, match="no name for an archive"):
        write_archive(folder, folder.path / "project.sqlite")


@pytest.mark.parametrize(
    "name",
    ["../outside.txt", f"{RUN}/../../../outside.txt", "..\\outside.txt", "app.py", f"{RUN}/a.pkl"],
)
def test_only_a_projects_own_files_are_unpacked(archive, name):
    rewrite(archive, {name: "text"})
    assert_refused(archive, "no part of a project")


def test_an_archive_that_swells_is_refused(archive):
    rewrite(archive, {f"{RUN}/large.npy": bytes(60_000_000)})
    assert_refused(archive, "unpacks to more than")


def test_arrays_of_python_objects_are_refused(demo, tmp_path):
    write_archive(demo, archive := tmp_path / "demo.bilex")
    np.save(objects := io.BytesIO(), np.array([{"a": 1}]))
    name = next(name for name in zipfile.ZipFile(archive).namelist() if name.endswith("tokens.npy"))
    rewrite(archive, {name: objects.getvalue()})
    assert_refused(archive, "damaged")


def test_a_foreign_trigger_is_left_behind(archive, tmp_path):
    alter_database(archive, "CREATE TRIGGER t AFTER INSERT ON actions BEGIN DELETE FROM pairs; END")
    opened = open_archive(archive, tmp_path / "opened")
    decisions.record_verdicts(opened, [("배", "pera", "accepted")], "second")
    assert sorted(feedback(opened).accepted) == [("배", "pera"), ("집", "casa")]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("PRAGMA user_version = 99", "install a newer bilex"),
        ("DROP TABLE languages; CREATE VIEW languages AS SELECT 'ko', 'es', 'en'", "damaged"),
        ("DELETE FROM languages", "damaged"),
        ("DELETE FROM pairs", "damaged"),
        ("INSERT INTO corpora VALUES (1, 'c', 'ko', 1, '', '../..')", "damaged"),
    ],
)
def test_an_unsound_database_is_refused(archive, script, cause):
    alter_database(archive, script)
    assert_refused(archive, cause)


def test_a_mangled_archive_is_opened_whole_or_refused(archive, tmp_path):
    whole, chance = archive.read_bytes(), random.Random(7)
    for number in range(60):
        place = chance.choice([chance.randrange(len(whole)), len(whole) - chance.randrange(1, 99)])
        archive.write_bytes(whole[:place] + chance.randbytes(2) + whole[place + 2 :])
        try:
            opened = open_archive(archive, tmp_path / str(number))
            assert feedback(opened).accepted == [("집", "casa")]
        except BadInput:
            assert not (tmp_path / str(number)).exists()

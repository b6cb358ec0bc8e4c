"""Backups, checks, format versions, and a machine that fails."""

import errno
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bilex import BilexError, Project
from bilex.project import backups
from bilex.project.feedback import feedback
from bilex.project.folder import DATABASE, FORMAT_VERSION
from bilex.resources import shipped


@pytest.fixture
def project(demo):
    project = Project(demo.path)
    project.accept("학교", "escuela")
    return project


def accepted(project):
    return sorted(target for _, target in feedback(project.folder).accepted)


def test_a_restore_goes_back_and_can_itself_be_taken_back(project):
    first = project.back_up()
    project.accept("물", "agua")
    Project.restore(project.folder.path, first.name)
    assert accepted(project) == ["escuela"]
    assert len(project.runs()) == 1
    Project.restore(project.folder.path)
    assert accepted(project) == ["agua", "escuela"]
    assert not project.check()


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b"x" * 9000), Path.unlink])
def test_a_lost_database_comes_back_from_the_automatic_backup(project, damage):
    damage(project.folder.path / DATABASE)
    with pytest.raises(BilexError, match="restore a backup"):
        Project(project.folder.path)
    Project.restore(project.folder.path)
    assert accepted(project) == ["escuela"]
    assert project.run().candidates("물")
    assert not project.check()


def test_the_home_page_restores_after_asking(project, serve, page):
    (project.folder.path / DATABASE).write_bytes(b"x" * 9000)
    page.goto(serve(project.folder.path).url)
    expect(page.get_by_text("database is damaged")).to_be_visible()
    page.get_by_role("button", name="Restore", exact=True).click()
    page.get_by_role("button", name="Restore this backup").click()
    expect(page.get_by_text("Restored the backup")).to_be_visible()
    assert accepted(project) == ["escuela"]


def test_old_backups_are_thinned_out():
    now = datetime(2030, 12, 31, 23, tzinfo=UTC)
    hourly = [backups.Backup(Path(), now - timedelta(hours=n), 0, False) for n in range(24 * 90)]
    kept = sorted(backup.made_at for backup in set(hourly) - set(backups.superfluous(hourly)))
    assert len(kept) == 12 + 29 + 2
    assert kept[:2] == [now.replace(month=10), now.replace(month=11, day=30)]


def test_check_names_each_damaged_part(project):
    assert project.check() == []
    (project.corpora()[1].path / "0" / "tokens.npy").write_bytes(b"")
    os.truncate(project.run().info.path / "run.npz", 1000)
    assert [fault.split()[:2] for fault in project.check()] == [["Corpus", "2"], ["Run", "1"]]
    with project.folder.writing() as database:
        database.execute("UPDATE pairs SET status = 'rejected'")
    assert "disagree" in project.check()[0]


def test_a_newer_format_is_refused_by_name(folder):
    with closing(sqlite3.connect(folder.path / DATABASE)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(BilexError, match=f"format {FORMAT_VERSION + 1}.*newer bilex"):
        Project(folder.path)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (PermissionError(errno.EROFS, "Read-only file system"), "read-only"),
        (MemoryError(), "Memory ran out"),
    ],
)
def test_a_failing_machine_is_named_and_loses_nothing(project, monkeypatch, error, said):
    def fail(*arguments, **options):
        raise error

    def files():
        return [sorted((project.folder.path / name).rglob("*")) for name in ("corpora", "runs")]

    text = shipped("data/demo/es.txt")
    project.remove_corpus(4)
    before = files()
    with monkeypatch.context() as patch:
        patch.setattr("numpy.savez", fail)
        for work in (project.extract, lambda: project.add(text, "es")):
            with pytest.raises(BilexError, match=said):
                work()
    assert files() == before
    assert (accepted(project), len(project.runs()), project.check()) == (["escuela"], 1, [])


@pytest.mark.parametrize(
    ("pragma", "said"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "be written")]
)
def test_a_database_that_cannot_grow_refuses_the_whole_action(project, monkeypatch, pragma, said):
    connect = sqlite3.connect

    def limited(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute(f"PRAGMA {pragma}")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        with pytest.raises(BilexError, match=said):
            project.decide((f"단어{n}", "palabra", "accepted") for n in range(5000))
    assert (accepted(project), project.check()) == (["escuela"], [])

import os
import shutil
import subprocess
import sys
from pathlib import Path

import job_work
import psutil
import pytest
from job_work import ended
from live import eventually

from bilex.project import jobs
from bilex.project.folder import Folder


@pytest.fixture(autouse=True)
def importable_work(monkeypatch, folder):
    monkeypatch.setenv("PYTHONPATH", str(Path(job_work.__file__).parent))
    yield
    for job in jobs.list_jobs(folder):
        jobs.cancel(folder, job.id)


def start_waiting(folder, signal, **options):
    job_id = jobs.start(folder, "Waiting", job_work.wait_for, signal=signal, **options)
    eventually(lambda: jobs.get_job(folder, job_id).stage)
    return jobs.get_job(folder, job_id)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_reports_progress_and_its_result_and_clears_its_uploads(folder, tmp_path):
    scratch = jobs.scratch_folder(folder)
    job = start_waiting(folder, tmp_path / "신호", scratch=scratch)
    assert (job.state, job.stage, job.share) == ("running", "Waiting", 0.25)
    if os.name == "posix":
        assert psutil.Process(job.pid).nice() == min(psutil.Process().nice() + 10, 19)
    (tmp_path / "신호").touch()
    job = ended(folder, job.id)
    assert (job.state, job.message) == ("done", "Saw 신호.")
    assert not scratch.exists()


def test_jobs_take_turns_and_a_queued_one_can_be_cancelled(folder, tmp_path):
    first = start_waiting(folder, tmp_path / "go").id
    second, third = (jobs.start(folder, "Next", job_work.wait_for, signal=tmp_path) for _ in "ab")
    jobs.cancel(folder, second)
    assert [job.state for job in jobs.list_jobs(folder)] == ["running", "cancelled", "queued"]
    (tmp_path / "go").touch()
    assert ended(folder, third).state == "done"
    assert jobs.get_job(folder, first).state == "done"


def test_cancel_ends_the_child_processes_too(folder):
    job_id = jobs.start(folder, "Parent", job_work.start_a_child)
    child = int(eventually(lambda: jobs.get_job(folder, job_id).stage))
    jobs.cancel(folder, job_id)
    job = jobs.get_job(folder, job_id)
    assert job.state == "cancelled"
    eventually(lambda: is_gone(child) and is_gone(job.pid))


def test_a_killed_job_has_failed_and_lets_the_next_one_run(folder, tmp_path):
    killed = start_waiting(folder, tmp_path / "never")
    following = jobs.start(folder, "Next", job_work.wait_for, signal=tmp_path)
    psutil.Process(killed.pid).kill()
    assert ended(folder, following).state == "done"
    job = jobs.get_job(folder, killed.id)
    assert job.state == "failed"
    assert "memory" in job.message


def test_a_job_outlives_the_process_that_started_it(folder, tmp_path):
    code = (
        "import sys, job_work; from pathlib import Path; from bilex.project import jobs, folder;"
        "jobs.start(folder.Folder.open(Path('project')), '', job_work.wait_for, signal=Path('go'))"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    (job,) = jobs.list_jobs(folder)
    assert job.active
    (tmp_path / "go").touch()
    assert ended(folder, job.id).state == "done"


def test_a_copy_of_a_project_neither_claims_nor_cancels_the_job_of_the_original(folder, tmp_path):
    job = start_waiting(folder, tmp_path / "never")
    copy = Folder.open(shutil.copytree(folder.path, tmp_path / "copy"))
    jobs.cancel(copy, job.id)
    assert jobs.get_job(copy, job.id).state == "failed"
    assert jobs.get_job(folder, job.id).state == "running"


@pytest.mark.parametrize(
    ("how", "start"),
    [("input", "The file is empty"), ("memory", "Memory ran out"), ("fault", "bilex met a fault")],
)
def test_a_failure_is_one_sentence(folder, how, start):
    job = ended(folder, jobs.start(folder, "Failing", job_work.fail, how=how))
    assert job.state == "failed"
    assert job.message.startswith(start)
    jobs.dismiss(folder, job.id)
    assert jobs.list_jobs(folder) == []

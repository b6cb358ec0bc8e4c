"""Background jobs: one process each, reporting through SQLite, one at a time in a project.

Jobs have a database of their own, so that progress never waits for a verdict, nor a verdict for
progress. It holds no more than their state: the work to do goes to the process on standard input,
so nothing in a project can name code to run.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from bilex.errors import DamagedProject
from bilex.failures import DISK_FULL, explained
from bilex.project.directories import sweep
from bilex.project.folder import Folder

DATABASE = "jobs.sqlite"
LOG = "jobs.log"
SCRATCH = "incoming"
WORKER = "bilex.project.worker"
LOW_DISK_BYTES = 2**20
DIED = (
    "It was stopped from outside, most likely because memory ran out or the computer shut down: "
    "close other programs or use smaller corpora, and start it again."
)
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued',
    stage TEXT NOT NULL DEFAULT '',
    share REAL NOT NULL DEFAULT 0,
    message TEXT NOT NULL DEFAULT '',
    pid INTEGER NOT NULL DEFAULT 0,
    scratch TEXT NOT NULL DEFAULT ''
);
"""


@dataclass(frozen=True)
class Job:
    id: int
    title: str
    state: str
    """One of "queued", "running", "done", "failed" and "cancelled"."""
    stage: str
    share: float
    message: str
    """What it did, or why it failed."""
    pid: int
    scratch: str

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")


def scratch_folder(folder: Folder) -> Path:
    """Make a folder for a job's input, such as uploads. Pass it to `start` as `scratch`."""
    (folder.path / SCRATCH).mkdir(exist_ok=True)
    return Path(tempfile.mkdtemp(dir=folder.path / SCRATCH))


def start(
    folder: Folder,
    title: str,
    work: Callable[..., object],
    /,
    *,
    scratch: Path | None = None,
    **arguments: object,
) -> int:
    """Queue `work(folder, progress=..., **arguments)` and return the job's id.

    `work` is a module-level function that returns a sentence, or a report with a `summary()`.
    The arguments are paths and what JSON holds. `scratch` is deleted when the job ends.
    """
    order = json.dumps(
        {"work": f"{work.__module__}:{work.__name__}", "arguments": arguments},
        default=lambda path: {"$path": str(Path.absolute(path))},
    )
    with _database(folder) as database, (folder.path / LOG).open("ab") as log:
        job_id = database.execute(
            "INSERT INTO jobs (title, scratch) VALUES (?, ?) RETURNING id",
            (title, scratch.name if scratch else ""),
        ).fetchone()[0]
        process = subprocess.Popen(
            [sys.executable, "-m", *_signature(folder, job_id)],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd=Path(__file__).parents[2],  # `-m` imports from here, so never the user's folder
            # Its own group, so that Ctrl-C on the server leaves it running.
            process_group=None if psutil.WINDOWS else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        while process.poll() is None and not _process(folder, job_id, process.pid):
            time.sleep(0.001)
        database.execute("UPDATE jobs SET pid = ? WHERE id = ?", (process.pid, job_id))
    assert process.stdin
    with process.stdin:
        process.stdin.write(order.encode())
    threading.Thread(target=process.wait, daemon=True).start()
    return job_id


def list_jobs(folder: Folder) -> list[Job]:
    """Return the jobs that have not been dismissed, oldest first. A dead one has failed."""
    dead = {
        job.id for job in _stored(folder) if job.active and not _process(folder, job.id, job.pid)
    }
    # Read again, since a job may have ended well between the first reading and the test.
    return [_died(folder, job) if job.active and job.id in dead else job for job in _stored(folder)]


def get_job(folder: Folder, job_id: int) -> Job | None:
    return next((job for job in list_jobs(folder) if job.id == job_id), None)


def is_busy(folder: Folder) -> bool:
    return any(job.active for job in list_jobs(folder))


def update(folder: Folder, job_id: int, **values: object) -> None:
    """Change a job that has not ended."""
    with _database(folder) as database:
        database.execute(
            f"UPDATE jobs SET {', '.join(f'{column} = :{column}' for column in values)} "
            "WHERE id = :id AND state IN ('queued', 'running')",
            {**values, "id": job_id},
        )


def cancel(folder: Folder, job_id: int) -> None:
    """Kill the job and its child processes. Whatever a job stores is whole or absent."""
    job = get_job(folder, job_id)
    if not job or not (worker := _process(folder, job.id, job.pid)):
        return
    family = [worker]
    with suppress(psutil.NoSuchProcess):
        worker.suspend()  # so that it starts no child after they are listed
        family += worker.children(recursive=True)
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    update(folder, job_id, state="cancelled")
    psutil.wait_procs([worker], timeout=0.5)  # until it lets go of its files
    discard_scratch(folder, job)
    sweep(folder, "corpora")


def dismiss(folder: Folder, job_id: int) -> None:
    """Forget a job that has ended."""
    if (job := get_job(folder, job_id)) and not job.active:
        discard_scratch(folder, job)
        with _database(folder) as database:
            database.execute("DELETE FROM jobs WHERE id = ?", (job_id,))


def temporary_folder(folder: Folder, job_id: int) -> Path:
    """Where a job's temporary files go, so that they can be found after it is killed."""
    return folder.path / SCRATCH / f"job-{job_id}"


def discard_scratch(folder: Folder, job: Job) -> None:
    shutil.rmtree(temporary_folder(folder, job.id), ignore_errors=True)
    scratch = folder.path / SCRATCH / job.scratch
    if job.scratch and scratch.resolve().parent == folder.path / SCRATCH:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _database(folder: Folder) -> Iterator[sqlite3.Connection]:
    path = folder.path / DATABASE
    with explained(), closing(sqlite3.connect(path, timeout=60)) as database, database:
        database.executescript(SCHEMA)
        yield database


def _stored(folder: Folder) -> list[Job]:
    if not (folder.path / DATABASE).exists():
        return []
    try:
        with _database(folder) as database:
            return [Job(*row) for row in database.execute("SELECT * FROM jobs ORDER BY id")]
    except DamagedProject:  # no backup holds this database, and nothing of worth is in it
        for file in folder.path.glob(f"{DATABASE}*"):
            file.unlink(missing_ok=True)
        return []


def _signature(folder: Folder, job_id: int) -> list[str]:
    return [WORKER, str(folder.path), str(job_id)]


def _process(folder: Folder, job_id: int, pid: int) -> psutil.Process | None:
    """Find a job's process by its command line, since its number may have gone to another."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.cmdline()[-3:] == _signature(folder, job_id):
            return process
    return None


def _died(folder: Folder, job: Job) -> Job:
    disk_is_full = shutil.disk_usage(folder.path).free < LOW_DISK_BYTES
    return replace(job, state="failed", message=DISK_FULL if disk_is_full else DIED)

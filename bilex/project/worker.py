"""The process behind a background job: `python -m bilex.project.worker FOLDER JOB`."""

import json
import pkgutil
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import Any

import psutil

from bilex.failures import describe, foreseen
from bilex.progress import Progress
from bilex.project import jobs
from bilex.project.folder import Folder

SECONDS_BETWEEN_REPORTS = 0.2


def reporter(folder: Folder, job_id: int) -> Progress:
    last_stage, last_time = "", 0.0

    def report(stage: str, share: float) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() > last_time + SECONDS_BETWEEN_REPORTS:
            jobs.update(folder, job_id, stage=stage, share=min(max(float(share), 0), 1))
            last_stage, last_time = stage, time.monotonic()

    return report


def yield_to_the_server() -> None:
    process = psutil.Process()
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(min(process.nice() + 10, 19))


def run(folder: Folder, job_id: int, order: dict[str, Any]) -> str:
    while any(job.active and job.id < job_id for job in jobs.list_jobs(folder)):
        time.sleep(0.2)
    with folder.exclusive():
        jobs.update(folder, job_id, state="running")
        temporary = jobs.temporary_folder(folder, job_id)
        temporary.mkdir(parents=True, exist_ok=True)
        tempfile.tempdir = str(temporary)
        work = pkgutil.resolve_name(order["work"])
        result = work(folder, progress=reporter(folder, job_id), **order["arguments"])
        return result if isinstance(result, str) else result.summary()


def main(path: str, job_id: int) -> None:
    order = json.load(
        sys.stdin, object_hook=lambda value: Path(value["$path"]) if "$path" in value else value
    )
    yield_to_the_server()
    folder = Folder.open(Path(path))
    try:
        state, message = "done", run(folder, job_id, order)
    except Exception as error:
        state, message = "failed", describe(error)
        if not foreseen(error):
            traceback.print_exc()
    if job := jobs.get_job(folder, job_id):
        jobs.discard_scratch(folder, job)
    jobs.update(folder, job_id, state=state, message=message)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

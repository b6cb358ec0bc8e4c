"""Work for the tests of background jobs, which run it in a process of its own."""

import subprocess
import sys
import time

from bilex.errors import BadInput
from bilex.project import jobs


def wait_for(folder, progress, signal):
    progress("Waiting", 0.25)
    while not signal.exists():
        time.sleep(0.01)
    return f"Saw {signal.name}."


def start_a_child(folder, progress):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    progress(str(child.pid), 0)
    child.wait()


def fail(folder, progress, how):
    if how == "input":
        raise BadInput("The file is empty: choose another.")
    return bytearray(2**60) if how == "memory" else 1 / 0


def ended(folder, job_id):
    while (job := jobs.get_job(folder, job_id)).active:
        time.sleep(0.05)
    return job

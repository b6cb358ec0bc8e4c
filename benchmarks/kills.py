"""Kill bilex without warning at random moments, and look for anything lost.

python benchmarks/kills.py [--kills 200] [--seed 0]

Each activity has a copy of the demo project. It runs once to the end, to learn how long it takes,
and is then killed at moments drawn evenly from that time. The exit status is 1 if a check fails.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from bilex import Project
from bilex.project import jobs
from bilex.project.extraction_job import start_extraction
from bilex.project.loading import load_corpus
from bilex.project.settings import Settings
from bilex.resources import shipped

IMPORTED_PAIRS = 1000
REVIEW = """
for number in range(60):
    word = f"{name}-{number}"
    project.decide([(word, "uno", "accepted"), (word, "dos", "rejected")])
    print(word, flush=True)
    if number % 20 == 10:
        project.back_up()
"""
IMPORT = "project.import_(project.folder.path / 'pairs.tsv', 'accepted'); print(name, flush=True)"
PRELUDE = """
import sys, bilex
project, name = bilex.Project(sys.argv[1], reviewer="benchmark"), sys.argv[2]
print("ready", flush=True)
"""


class Activity:
    """One kind of work, again and again on one project."""

    def __init__(self, project: Project) -> None:
        self.project, self.folder = project, project.folder
        project.decide([("사과", "manzana", "accepted"), ("사과", "pera", "rejected")])
        self.acknowledged = self.pairs()

    def start(self, name: str) -> int:
        """Return the number of the process, once it is at work."""
        raise NotImplementedError

    def outcome(self, name: str) -> str:
        """Wait for the end, and say "whole", "absent" or what is wrong."""
        raise NotImplementedError

    def pairs(self) -> set[tuple[str, str, str]]:
        with self.folder.reading() as database:
            return set(map(tuple, database.execute("SELECT source, target, status FROM pairs")))

    def faults(self) -> list[str]:
        faults = Project(self.folder.path).check()
        if lost := self.acknowledged - self.pairs():
            faults.append(f"{len(lost)} acknowledged decisions are lost.")
        return faults


class Script(Activity):
    code: str

    def start(self, name: str) -> int:
        command = [sys.executable, "-c", PRELUDE + self.code, self.folder.path, name]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        assert self.process.stdout and self.process.stdout.readline() == "ready\n"
        return self.process.pid


class Reviewing(Script):
    code = REVIEW

    def outcome(self, name: str) -> str:
        for word in self.process.communicate()[0].splitlines():
            self.acknowledged |= {(word, "uno", "accepted"), (word, "dos", "rejected")}
        if set(Counter(source for source, _, _ in self.pairs()).values()) != {2}:
            return "half an action was kept"
        return "whole" if self.process.returncode == 0 else "cut short"


class Importing(Script):
    code = IMPORT

    def start(self, name: str) -> int:
        self.given = {(f"{name}-{n}", "uno", "accepted") for n in range(IMPORTED_PAIRS)}
        rows = "".join(f"{source}\t{target}\n" for source, target, _ in self.given)
        (self.folder.path / "pairs.tsv").write_text(f"ko\tes\n{rows}", encoding="utf-8")
        return super().start(name)

    def outcome(self, name: str) -> str:
        if self.process.communicate()[0]:
            self.acknowledged |= self.given
        kept = len(self.given & self.pairs())
        return {0: "absent", IMPORTED_PAIRS: "whole"}.get(kept, "part of an import was kept")


class Job(Activity):
    def at_work(self, job_id: int) -> int:
        self.job_id = job_id
        while (job := jobs.get_job(self.folder, job_id)) and job.active and not job.stage:
            time.sleep(0.01)
        assert job
        return job.pid

    def judge(self, is_kept: bool) -> str:
        job = jobs.get_job(self.folder, self.job_id)
        assert job
        if job.active:
            return "a job stayed running"
        if job.state == "done" and not is_kept:
            return "a finished job left nothing"
        if job.state == "failed" and job.message != jobs.DIED:
            return f"a job failed: {job.message}"
        jobs.dismiss(self.folder, job.id)
        return "whole" if is_kept else "absent"

    def wait(self) -> None:
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline and any(j.active for j in jobs.list_jobs(self.folder)):
            time.sleep(0.02)
        with self.folder.exclusive():  # the system takes a moment to release a killed job's locks
            time.sleep(0.02)


class Loading(Job):
    def start(self, name: str) -> int:
        text = shipped("data/demo/ko.txt").read_text("utf-8").splitlines()
        self.lines = [f"{name}-{copy} {line}" for copy in range(5) for line in sorted(set(text))]
        path = self.folder.path / "more.txt"
        path.write_text("\n".join(self.lines), encoding="utf-8")
        order = {"paths": [path], "languages": ["ko"], "name": name}
        return self.at_work(jobs.start(self.folder, name, load_corpus, **order))

    def outcome(self, name: str) -> str:
        self.wait()
        kept = [corpus for corpus in self.project.corpora() if corpus.name == name]
        if kept and list(kept[0].side("ko").sentences()) != self.lines:
            return "part of a corpus was kept"
        return self.judge(bool(kept))


class Extracting(Job):
    def start(self, name: str) -> int:
        if int(name[1:]) % 2:  # else it meets the cache that the last kill left
            shutil.rmtree(self.folder.path / "cache", ignore_errors=True)
        self.before = len(self.project.runs())
        return self.at_work(start_extraction(self.folder, Settings()))

    def outcome(self, name: str) -> str:
        self.wait()
        runs = self.project.runs()
        if not all(run.finished for run in runs):
            return "a run stayed running"
        return self.judge(len(runs) > self.before)


def torment(activity: Activity, kills: int, seed: int) -> Counter[str]:
    """Count the outcomes of the kills that met a living process."""
    chance, outcomes = random.Random(seed), Counter[str]()
    activity.start("w1")
    began = time.monotonic()
    assert (first := activity.outcome("w1")) == "whole", first
    seconds = time.monotonic() - began
    number, landed = 1, 0
    while landed < kills:
        number += 1
        name, pid, is_hit = f"w{number}", activity.start(f"w{number}"), False
        with suppress(psutil.NoSuchProcess):
            victim = psutil.Process(pid)
            time.sleep(chance.uniform(0, seconds))
            is_hit = victim.status() != psutil.STATUS_ZOMBIE
            victim.kill()
        outcome = activity.outcome(name)
        outcomes.update(activity.faults())
        if is_hit or outcome != "whole":
            outcomes[outcome] += 1
        landed += is_hit
        seconds *= 1.02 if is_hit else 0.9  # follow the load on the machine
    return outcomes


def measure(demo: Path, scratch: Path, kills: int, seed: int) -> bool:
    kinds = (Extracting, Loading, Importing, Reviewing)
    copies = (Project(shutil.copytree(demo, scratch / kind.__name__)) for kind in kinds)
    activities = [kind(project) for kind, project in zip(kinds, copies, strict=True)]
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda one: torment(one, kills // len(kinds), seed), activities))
    for activity, outcomes in zip(activities, results, strict=True):
        listed = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
        kept = f"{len(activity.acknowledged):,} acknowledged decisions"
        print(f"{type(activity).__name__:11} {listed}; {kept}")
    return all(set(outcomes) <= {"whole", "absent", "cut short"} for outcomes in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        demo = Project.demo(Path(scratch, "demo")).folder.path
        is_sound = measure(demo, Path(scratch), options.kills, options.seed)
    print("Nothing was lost." if is_sound else "FAILED")
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()

"""Time every command, and its call in the Python API, on a small and a large project.

python benchmarks/commands.py [--size small|large|both]

Small is the demo's two parallel corpora, with its gold as the accepted pairs. Large is the
benchmark's ko-en and en-es corpora, with its seed as the accepted pairs. A command is a new
process, and the calls share one, so the difference is mostly the time to start.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

import openpyxl
from tasks import Task

from bilex import Project
from bilex.project import backups, jobs
from bilex.project.extraction_job import start_extraction
from bilex.project.settings import Settings
from bilex.resources import shipped
from bilex.server.accounts import Accounts

Step = tuple[str, Callable[[Project], object] | None]


class Inputs(NamedTuple):
    near: Path
    far: Path
    gold: Path
    pairs: Path


def steps(files: Inputs) -> Iterator[Step]:
    near, far, gold, pairs = (shlex.quote(str(path)) for path in files)
    yield "--help", None
    yield "init p --source ko --target es", lambda _: Project.init("p", "ko", "es")
    yield f"add p {near} --preview --languages ko en", lambda p: p.preview(files.near, ["ko", "en"])
    yield f"add p {near} --languages ko en", lambda p: p.add(files.near, ["ko", "en"])
    yield f"add p {far} --languages en es", lambda p: p.add(files.far, ["en", "es"])
    yield "corpora p", Project.corpora
    yield f"import p {gold} --as gold", lambda p: p.import_(files.gold, "gold")
    yield "extract p", Project.extract
    yield "runs p", Project.runs
    yield "candidates p all.tsv", lambda p: p.candidates("all.tsv")
    yield "lookup p 학교", lambda p: p.run().candidates("학교")
    yield "evaluate p", Project.evaluate
    yield "accept p 학교 escuela", lambda p: p.accept("학교", "escuela")
    yield f"import p {pairs} --as accepted", lambda p: p.import_(files.pairs, "accepted")
    yield "imports p", Project.imports
    yield "reject p 학교 pera", lambda p: p.reject("학교", "pera")
    yield "history p", Project.history
    yield "undo p 1", lambda p: p.undo(1)
    yield "export p out.tsv", lambda p: p.export("out.tsv")
    yield "export p out.xlsx", lambda p: p.export("out.xlsx")
    yield "sheet p sheet.xlsx", lambda p: p.sheet("sheet.xlsx")
    yield "import-sheet p sheet.xlsx --reviewer b", lambda p: p.import_sheet("sheet.xlsx", "b")
    yield "check p", Project.check
    yield "backup p", Project.back_up
    yield "backups p", lambda _: backups.list_backups(Path("p"))
    yield "restore p --yes", lambda _: Project.restore("p")
    yield "archive p p.bilex", lambda p: p.archive("p.bilex")
    yield "unarchive p.bilex q", lambda _: Project.unarchive("p.bilex", "q")
    yield "undo-import p IMPORT --yes", lambda p: p.undo_import(p.imports()[0].id)
    yield "remove-run p 1 --yes", lambda p: p.remove_run(1)
    yield "remove-corpus p 2 --yes", lambda p: p.remove_corpus(2)
    yield "demo d", lambda _: Project.demo("d")
    yield "password team a", lambda _: Accounts(Path("team")).set_password("a")
    yield "accounts team", lambda _: Accounts(Path("team")).names()
    yield "remove-account team a --yes", lambda _: Accounts(Path("team")).remove("a")


def fill_in(path: Path) -> None:
    book = openpyxl.load_workbook(path)
    for (cell,) in book.active.iter_rows(min_row=2, min_col=3, max_col=3):
        cell.value = "no"
    book.save(path)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def as_command(line: str) -> float:
    if "IMPORT" in line:
        line = line.replace("IMPORT", Project("p").imports()[0].id)
    command = [sys.executable, "-m", "bilex", *shlex.split(line)]
    return seconds(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))


def as_call(call: Callable[[Project], object]) -> float:
    return seconds(lambda: call(Project("p") if Path("p").exists() else None))


def seconds_to_cancel(project: Project) -> float:
    """Until a job that is at work has ended, and the next may begin."""
    folder = project.folder
    job_id = start_extraction(folder, Settings(reverse=True))
    while (job := jobs.get_job(folder, job_id)) and job.active and not job.stage:
        time.sleep(0.01)

    def cancel() -> None:
        jobs.cancel(folder, job_id)
        with folder.exclusive():
            assert jobs.get_job(folder, job_id).state == "cancelled"

    return seconds(cancel)


def report(size: str, files: Inputs) -> None:
    print(f"{size:52}{'command':>9}{'API':>9}  seconds")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        for line, call in steps(files):
            for work in (one, other) if line.startswith("import-sheet") else ():
                fill_in(Path(work, "sheet.xlsx"))
            with chdir(one):
                times = f"{as_command(line):9.2f}"
            with chdir(other):
                times += f"{as_call(call):9.3f}" if call else ""
            label = " ".join(word.rpartition(os.sep)[2] for word in shlex.split(line))
            print(f"{label:52}{times}", flush=True)
        print(f"{'cancel an extraction':61}{seconds_to_cancel(Project(Path(other, 'q'))):9.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=("small", "large", "both"), default="both")
    options = parser.parse_args()
    small, task = ("ko-en.tsv", "en-es.tsv", "gold.tsv", "gold.tsv"), Task.named("pivot-ko-es")
    sizes = {
        "small": Inputs(*(shipped("data/demo") / name for name in small)),
        "large": Inputs(*(corpus.path for corpus in task.corpora), task.gold, task.seed),
    }
    for size, files in sizes.items():
        if options.size in (size, "both"):
            report(size, files)


if __name__ == "__main__":
    main()

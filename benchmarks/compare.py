"""Run the benchmark's tasks from the raw files: accuracy, time and memory, beside the peers.

python benchmarks/compare.py [TASK ...] [--methods NAME ...] [--no-peers] [--encoder MODEL]

A task is written as pivot-ko-es, comparable-ko-fr or full-ko-es; the default is all seven. Every
method starts with an empty cache. Its time runs from `bilex init` to the end of `bilex candidates`,
and the scores are those of the benchmark's own scorer.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from meter import Cost, bilex
from peer import run_peer
from reviewer import review, trust
from tasks import BENCH, Task

from bilex import Project
from bilex.progress import silent
from bilex.project.evidence.bitext import Bitext
from bilex.project.evidence.words import Words

METHODS = {
    "pivot": "--method pivot",
    "chi-square": "--method pivot --weighting chi-square",
    "standard": "--method standard",
    "iterative": "--method iterative",
    "published": "--method iterative --preset published",
    "best": "--method best",
}
TASKS = {
    "pivot-ko-es": ("pivot", "chi-square", "best"),
    "comparable-ko-es": ("best",),
    "full-ko-es": ("pivot", "standard", "iterative", "published", "best"),
    "pivot-ko-fr": ("pivot", "best"),
    "comparable-ko-fr": ("best",),
    "full-ko-fr": ("iterative", "best"),
    "pivot-fr-es": ("pivot", "best"),
}
CHARTED_EPOCHS = (0, 1, 5, 10, 20, 40, 60)


def report(task: Task, label: str, candidates: Path, cost: Cost, peer: Cost | None = None) -> None:
    command = [sys.executable, BENCH / "score.py", candidates, task.gold, "--json"]
    bands = json.loads(subprocess.check_output(command))
    scores = "  ".join(
        f"{band} {found['acc1']:.3f} {found['acc5']:.3f} {found['mrr']:.3f}"
        for band, found in bands.items()
    )
    ratio = f" ({peer.seconds / cost.seconds:.1f} times as fast)" if peer else ""
    print(f"  {label:24}{scores}  {cost.gigabytes:.1f} GB  {cost.seconds:.1f} s{ratio}", flush=True)


def load(task: Task, path: Path) -> Cost:
    cost = bilex("init", path, "--source", task.source, "--target", task.target)
    for corpus in task.corpora:
        cost = cost.then(bilex("add", path, corpus.path, "--languages", *corpus.languages))
    if task.kind == "comparable":
        cost = cost.then(bilex("import", path, task.seed, "--as", "seed"))
    return cost


def extract(path: Path, *options: str) -> Cost:
    return bilex("extract", path, *options).then(bilex("candidates", path, path / "out.tsv"))


def seconds_aligning(path: Path, task: Task) -> float:
    """As with eflomal, this is from analysed text to links, with any reading and writing."""
    words = Words(Project(path).folder, {}, silent)
    began = time.perf_counter()
    for end in (task.source, task.target):
        Bitext(words, end, "en").links()
    seconds = time.perf_counter() - began
    shutil.rmtree(path / "cache")
    return seconds


def report_epochs(path: Path) -> None:
    evaluation = Project(path).evaluate()
    rows = [row for row in evaluation.as_dict()["epochs"] if row["epoch"] in CHARTED_EPOCHS]
    for band in evaluation.bands:
        curve = (f"{row['epoch']}: {row['acc1']:.3f}" for row in rows if row["band"] == band)
        print(f"    {band} ACC@1 by epoch  {'  '.join(curve)}")


def report_feedback(path: Path, task: Task, peer: Cost | None) -> None:
    project = Project(path, reviewer="simulated")
    surest, error = trust(project, task)
    print(f"    the surest tenth is {surest:.1%} right; calibration error {error:.3f}")
    for before, total in ((0, 200), (200, 1000)):
        review(project, task, total - before)
        report(task, f"again, {total} decisions", path / "out.tsv", extract(path), peer)


def run_task(task: Task, options: argparse.Namespace, work: Path, peers: dict[Task, Cost]) -> None:
    print(f"{task.name}: ACC@1, ACC@5 and MRR by band, peak memory, time", flush=True)
    if options.peers and task.kind != "full":
        peers[task] = run_peer(task, work, work / "peer.tsv")
        report(task, "peer", work / "peer.tsv", peers[task])
    loaded, path, peer = work / "loaded", work / "project", peers.get(task)
    loading = load(task, loaded)
    print(f"  loading, which is part of each time below: {loading.seconds:.1f} s")
    if peer and task.kind == "pivot":
        ours, theirs = seconds_aligning(loaded, task), json.loads(peer.output)["align"]
        print(f"  aligning: {ours:.1f} s, eflomal {theirs:.1f} s ({theirs / ours:.0f} times)")
    for method in options.methods or TASKS[task.name]:
        shutil.copytree(loaded, path)
        arguments = METHODS[method].split()
        if options.encoder and method == "best":
            arguments += ["--encoder", options.encoder]
        if is_charted := "iterative" in arguments:
            bilex("import", path, task.gold, "--as", "gold")
        report(task, method, path / "out.tsv", loading.then(extract(path, *arguments)), peer)
        if is_charted:
            report_epochs(path)
        if method == "best" and task.kind == "full" and not options.encoder:
            report_feedback(path, task, peers.get(task._replace(kind="pivot")))
        shutil.rmtree(path)
    shutil.rmtree(loaded)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", default=list(TASKS))
    parser.add_argument("--methods", nargs="+", choices=METHODS)
    parser.add_argument("--peers", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--encoder", metavar="MODEL")
    options = parser.parse_args()
    if unknown := set(options.tasks) - set(TASKS):
        parser.error(f"there is no task {unknown.pop()}: choose among {', '.join(TASKS)}")
    peers: dict[Task, Cost] = {}
    with tempfile.TemporaryDirectory() as work:
        demo = Project.demo(Path(work, "demo"))  # compiles the kernels
        demo.extract("iterative", weighting="chi-square")
        for name in options.tasks:
            run_task(Task.named(name), options, Path(work), peers)


if __name__ == "__main__":
    main()

"""Time a task at its own size and at ten times that, with a vocabulary that grows too.

python benchmarks/growth.py WORK [TASK] [--times 10]

Each further copy of a corpus respells a random half of its rare words, so that distinct words
grow about as the square root of the text does (Heaps' law). WORK keeps the loaded projects, with
what loading them cost, so that a later call only extracts again.
"""

import argparse
import json
import lzma
import random
import shutil
from collections import Counter
from pathlib import Path

from meter import Cost, bilex
from tasks import Corpus, Task

from bilex import Project

RARE = 2


def enlarge(corpus: Corpus, times: int, path: Path) -> tuple[int, int]:
    """Return the number of distinct words before and after."""
    with lzma.open(corpus.path, "rt", encoding="utf-8", newline="\n") as file:
        lines = [line.rstrip("\n").replace("\t", " \t ").split(" ") for line in file]
    counts, draw = Counter(word for line in lines for word in line), random.Random(0)
    rare = [word for word, count in counts.items() if count <= RARE and word.isalpha()]
    by_initial: dict[bool, list[str]] = {True: [], False: []}
    for word in rare:
        by_initial[word.isascii()].append(word[len(word) // 2])
    distinct = set(counts)
    with path.open("w", encoding="utf-8") as out:
        for copy in range(times):
            respelt = {
                word: word[:1] + draw.choice(by_initial[word.isascii()]) + word[2:]
                for word in draw.sample(rare, len(rare) // 2 if copy else 0)
            }
            distinct.update(respelt.values())
            # The number keeps a copy from being skipped as a repeat.
            out.writelines(f"{copy} {' '.join(map(respelt.get, line, line))}\n" for line in lines)
    return len(counts), len(distinct)


def load(task: Task, times: int, path: Path) -> Cost:
    cost = bilex("init", path, "--source", task.source, "--target", task.target)
    for corpus in task.corpora:
        before, after = enlarge(corpus, times, file := path / corpus.path.stem)
        cost = cost.then(added := bilex("add", path, file, "--languages", *corpus.languages))
        words = f"{after / before:.1f} times the words"
        print(
            f"  {file.name}: {words}, {added.seconds:.0f} s, {added.gigabytes:.1f} GB", flush=True
        )
        file.unlink()
    if task.kind == "comparable":
        cost = cost.then(bilex("import", path, task.seed, "--as", "seed"))
    return cost


def run(task: Task, times: int, work: Path) -> Cost:
    path = work / f"{task.name}-{times}"
    if not (loading := path / "loading.json").exists():
        shutil.rmtree(path, ignore_errors=True)
        loading.write_text(json.dumps(load(task, times, path)), encoding="utf-8")
    shutil.rmtree(path / "cache", ignore_errors=True)
    found = bilex("extract", path).then(bilex("candidates", path, work / "out.tsv"))
    headwords = f"{len(Project(path).run().headwords):,} headwords"
    print(f"  best: {headwords}, {found.seconds:.0f} s, {found.gigabytes:.1f} GB", flush=True)
    return Cost(*json.loads(loading.read_bytes())).then(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("task", nargs="?", default="full-ko-es", type=Task.named)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    small, large = (run(options.task, times, options.work) for times in (1, options.times))
    print(
        f"{small.seconds:.0f} s, then {large.seconds:.0f} s: "
        f"{large.seconds / small.seconds:.1f} times as long, in {large.gigabytes:.1f} GB"
    )


if __name__ == "__main__":
    main()

"""Run commands on a disk that is really full, and see that each says so and loses nothing.

python benchmarks/full_disk.py FOLDER

FOLDER must be on a small disk of its own, of 40 to 500 MB, such as a tmpfs or a disk image: this
fills it. Each command runs with ever more room, until it succeeds. The exit status is 1 if a check
fails.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from bilex import Project
from bilex.resources import shipped

LARGEST_DISK = 500_000_000
ROOMS = (0, *(int(4096 * 1.6**step) for step in range(20)))
NAMES_THE_CAUSE = re.compile(r"[^\n]*(full|No space)[^\n]*\n")
DEMO = shipped("data/demo")
COMMANDS = (
    ("accept", "물", "agua"),
    ("import", DEMO / "gold.tsv", "--as", "accepted"),
    ("add", DEMO / "es.txt", "--languages", "es"),
    ("extract", "--reverse"),
    ("export", "out.xlsx", "--candidates", "20"),
    ("archive", "out.bilex"),
    ("backup",),
    ("restore", "--yes"),
)


def contents(path: Path) -> object:
    project = Project(path)
    files = {file.name: file.read_bytes() for file in path.parent.glob("out.*")}
    return project.entries(), project.corpora(), project.runs(), files


def with_room(path: Path, room: int, command: tuple) -> subprocess.CompletedProcess:
    ballast = path.with_name("ballast")
    with suppress(OSError):
        ballast.write_bytes(bytes(max(shutil.disk_usage(path).free - room, 0)))
    line = [sys.executable, "-m", "bilex", command[0], path, *command[1:]]
    done = subprocess.run(line, cwd=path.parent, capture_output=True, encoding="utf-8")
    ballast.unlink()
    return done


def faults_of(path: Path, command: tuple) -> list[str]:
    before, faults = contents(path), []
    for refusals, room in enumerate(ROOMS):
        done = with_room(path, room, command)
        faults += Project(path).check()
        if not done.returncode:
            print(f"{command[0]:8} refused {refusals} times, then done with {room:,} bytes free")
            return faults
        if not NAMES_THE_CAUSE.fullmatch(done.stderr):
            faults.append(f"With {room:,} bytes, {command[0]} said: {done.stderr}")
        if contents(path) != before:
            faults.append(f"With {room:,} bytes, {command[0]} failed and yet changed something.")
    return [*faults, f"{command[0]} never succeeded."]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    if shutil.disk_usage(folder).total > LARGEST_DISK:
        parser.error(f"{folder} is on a disk of more than 500 MB, which this would fill")
    with tempfile.TemporaryDirectory(dir=folder) as work:
        project = Project.demo(path := Path(work, "demo"))
        project.remove_corpus(4)
        project.accept("학교", "escuela")
        project.export(Path(work, "out.xlsx"))
        faults = [fault for command in COMMANDS for fault in faults_of(path, command)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()

"""Run the benchmark's peers. eflomal is GPL, so they get an environment of their own."""

import lzma
import subprocess
import sys
import sysconfig
from pathlib import Path

from meter import Cost, measured
from tasks import BENCH, Corpus, Task

PACKAGES = ("numpy", "scipy", "mecab-ko", "simplemma", "eflomal", "gensim")


def _python(work: Path) -> Path:
    environment, uv = work / "peer-environment", [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--allow-existing", "-p", sys.executable, environment], check=True)
    install = [*uv, "pip", "install", "--compile-bytecode", "-p", environment, *PACKAGES]
    subprocess.run(install, check=True)
    return Path(sysconfig.get_path("scripts", "venv", {"base": environment}), "python")


def _swapped(corpus: Corpus, work: Path) -> Path:
    path = work / f"swapped-{corpus.path.name}"
    with (
        lzma.open(corpus.path, "rt", encoding="utf-8") as lines,
        lzma.open(path, "wt", encoding="utf-8", preset=0) as out,
    ):
        out.writelines("\t".join(line.rstrip("\n").split("\t")[::-1]) + "\n" for line in lines)
    return path


def run_peer(task: Task, work: Path, out: Path) -> Cost:
    first, second = task.corpora
    path = first.path if first.languages[0] == task.source else _swapped(first, work)
    if task.kind == "pivot":
        options: list[object] = ["--languages", task.source, "en", task.target]
    else:
        options = ["--languages", task.source, task.target, "--seed", task.seed]
    script = BENCH / "peers.py"
    return measured(_python(work), script, task.kind, path, second.path, *options, "--out", out)

"""The benchmark's tasks: which files each one is given, and what it is scored on."""

from pathlib import Path
from typing import NamedTuple

BENCH = Path(__file__).resolve().parents[2] / "shared" / "bench"


class Corpus(NamedTuple):
    path: Path
    languages: tuple[str, ...]


def parallel(language: str) -> Corpus:
    languages = ("ko", "en") if language == "ko" else ("en", language)
    return Corpus(BENCH / "parallel" / f"{'-'.join(languages)}.tsv.xz", languages)


def comparable(language: str) -> Corpus:
    return Corpus(BENCH / "comparable" / f"{language}.txt.xz", (language,))


class Task(NamedTuple):
    kind: str
    """One of "pivot", "comparable" and "full"."""
    source: str
    target: str

    @classmethod
    def named(cls, name: str) -> "Task":
        return cls(*name.split("-"))

    @property
    def name(self) -> str:
        return "-".join(self)

    @property
    def corpora(self) -> list[Corpus]:
        makers = {"pivot": [parallel], "comparable": [comparable], "full": [parallel, comparable]}
        return [make(end) for make in makers[self.kind] for end in (self.source, self.target)]

    @property
    def seed(self) -> Path:
        """Only the comparable task is given it."""
        return BENCH / "seed" / f"{self.source}-{self.target}.tsv"

    @property
    def gold(self) -> Path:
        kind = "pivot" if self.kind == "pivot" else "comparable"
        return BENCH / "gold" / f"{kind}-{self.source}-{self.target}.tsv"


def read_pairs(path: Path) -> list[tuple[str, str]]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return [(row[0], row[1]) for row in rows]

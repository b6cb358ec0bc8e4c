"""How good a run is: on gold, or else on pairs that people gave and the run set aside."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bilex.errors import MissingInput
from bilex.evaluation import DEPTH, Answers, Figures, first_right, frequency_bands, score
from bilex.project.dictionaries import imported_pairs
from bilex.project.evidence.people import People
from bilex.project.feedback import feedback
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.project.runs import epoch_figures, latest_run
from bilex.text.tokens import fold
from bilex.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd

MEASURED_ON = {
    "gold": "Measured on the gold dictionary.",
    "set-aside": "Measured on imported and accepted pairs that the run set aside.",
    "convergence": "Accuracy cannot be measured yet: import gold, or accept pairs and run again.",
}


@dataclass(frozen=True)
class Evaluation:
    folder: Folder
    run: Run
    measured_on: str
    answers: Answers
    candidates: Mapping[str, list[str]]
    bands: dict[str, Figures]
    left_out: int
    """Gold headwords whose answers were imported or decided."""

    @property
    def misses(self) -> "pd.DataFrame":
        """The headwords whose first candidate is wrong, with the rank of their first right one."""
        import pandas as pd

        rows = [
            (word, band, ", ".join(sorted(right)), rank, ", ".join(self.candidates[word][:5]))
            for band, headwords in sorted(self.answers.items())
            for word, right in headwords.items()
            if (rank := first_right(self.candidates[word], right)) != 1
        ]
        columns = ["headword", "band", "answers", "rank", "candidates"]
        return pd.DataFrame(rows, columns=columns).astype({"rank": "Int64"})

    @property
    def omissions(self) -> list[str]:
        said = f"Gold headwords left out, as imported or decided: {self.left_out:,}."
        return [said] if self.left_out else []

    def as_dict(self) -> dict[str, Any]:
        epochs = epoch_figures(self.folder, self.run.info.id).astype(object)
        return {
            "run": self.run.info.id,
            "measured_on": self.measured_on,
            "left_out": self.left_out,
            "bands": {
                band: figures.headline() | {"accuracy": list(figures.accuracy)}
                for band, figures in self.bands.items()
            },
            "epochs": epochs.where(epochs.notna(), None).to_dict("records"),
        }

    def summary(self) -> str:
        lines = [f"{self.run.info.label}. {MEASURED_ON[self.measured_on]}"]
        lines += self.omissions
        for band, figures in self.bands.items():
            accuracy = "  ".join(f"ACC@{k} {figures.accuracy[k - 1]:.3f}" for k in (1, 5, DEPTH))
            ends = f"MRR {figures.mrr:.3f}  coverage {figures.coverage:.3f}"
            lines.append(f"{band:10} n={figures.n:<6} {accuracy}  {ends}")
        return "\n".join(lines)


def banded(
    answers: Mapping[str, set[str]], headwords: Vocabulary
) -> dict[str, dict[str, set[str]]]:
    rows = zip(answers, headwords.find_all(list(answers)).tolist(), strict=True)
    counts = {word: int(headwords.counts[row]) if row >= 0 else 0 for word, row in rows}
    bands: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for word, band in frequency_bands(counts).items():
        bands[band][word] = answers[word]
    return dict(bands)


def gold_answers(
    folder: Folder, reverse: bool, known: set[str], headwords: Vocabulary
) -> tuple[Answers, int]:
    """Return the gold by band, and how many of its headwords are left out as already known."""
    answers, bands = defaultdict(set), defaultdict(set)
    for source, target, band in imported_pairs(folder, "gold"):
        # A band describes the source word, so a reversed run bands its headwords itself.
        word, translation, band = (target, source, "") if reverse else (source, target, band)
        answers[fold(word)].add(fold(translation))
        if band:
            bands[fold(word)].add(band)
    unknown = {word: right for word, right in answers.items() if word not in known}
    result = banded(
        {word: right for word, right in unknown.items() if word not in bands}, headwords
    )
    for word, right in unknown.items():
        for band in bands.get(word, ()):
            result.setdefault(band, {})[word] = right
    return result, len(answers) - len(unknown)


def evaluate(folder: Folder, run: Run | None = None) -> Evaluation:
    if (run := run or latest_run(folder)) is None:
        raise MissingInput("The project has no run to evaluate: extract candidates first.")
    reverse = run.info.settings.reverse
    known = People.read(folder, feedback(folder), reverse).headwords() | set(run.known_headwords)
    answers, left_out = gold_answers(folder, reverse, known, run.headwords)
    measured_on = "gold" if answers else "set-aside" if run.set_aside else "convergence"
    if answers:
        words = (word for band in answers.values() for word in band)
        candidates = {word: [found.target for found in run.candidates(word)] for word in words}
    else:
        answers = banded({word: set(right) for word, right, _ in run.set_aside}, run.headwords)
        candidates = {word: offered for word, _, offered in run.set_aside}
    return Evaluation(
        folder, run, measured_on, answers, candidates, score(candidates, answers), left_out
    )

"""A simulated reviewer, who knows the seed dictionary, and how far confidence can be trusted."""

from collections import defaultdict
from itertools import islice

import numpy as np
from tasks import Task, read_pairs

from bilex import Project
from bilex.review.queues import Choice, queue
from bilex.review.standing import Standing
from bilex.text.tokens import fold

BINS = 10


def answers_in(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    answers = defaultdict(list)
    for source, target in pairs:
        answers[fold(source)].append(fold(target))
    return answers


def review(project: Project, task: Task, cards: int) -> None:
    """Decide the next cards of the queue "Most useful to the learner" that the seed has words for.

    The seed shares no headword with the gold. If no candidate is right, a translation is typed.
    """
    answers, run, choice = answers_in(read_pairs(task.seed)), project.run(), Choice("useful")
    with project.folder.reading() as database:
        waiting = queue(project.folder, run, Standing(database, "source"), choice, "simulated")
    verdicts = []
    for word in islice((word for word in waiting if word in answers), cards):
        shown = [found.target for found in run.candidates(word, choice.shown)]
        right = [target for target in shown if fold(target) in answers[word]]
        verdicts += [(word, target, "rejected") for target in shown if target not in right]
        verdicts += [(word, target, "accepted") for target in right or answers[word][:1]]
    project.decide(verdicts)


def trust(project: Project, task: Task) -> tuple[float, float]:
    """Return how often the surest tenth of first candidates is right, and the calibration error."""
    run, answers = project.run(), answers_in(read_pairs(task.gold))
    firsts = [(found, right) for w, right in answers.items() for found in run.candidates(w, 1)]
    firsts.sort(key=lambda first: -first[0].score)
    chances = np.array([found.score for found, _ in firsts])
    hits = np.array([fold(found.target) in right for found, right in firsts])
    gaps = np.bincount(np.minimum(chances * BINS, BINS - 1).astype(int), hits - chances)
    return hits[: len(hits) // 10].mean(), np.abs(gaps).sum() / len(hits)

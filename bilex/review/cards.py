"""What the desk shows of a headword: a light card, and the evidence for each candidate."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from bilex.project import log
from bilex.project.article import Vote
from bilex.project.corpora import Corpus
from bilex.project.run import Run
from bilex.review.examples import example_pairs
from bilex.review.standing import Standing, side_of
from bilex.text.tokens import WordClass, fold

MOST_CANDIDATES = 9
"""One for each number key."""
PIVOTS = 3
FAINT = 0.1
"""A link with less than this share of the strongest, or a reason with less of all, is noise."""
SYNONYMS = 5
REASONS = 4

Candidate = dict[str, Any]


class Judged(NamedTuple):
    word: str
    status: str
    votes: dict[str, Vote]


def cards(
    run: Run, standing: Standing, words: Sequence[str], reviewer: str, *, blind: bool
) -> list[dict[str, Any]]:
    """Make a card for each word. A blind one hides other reviewers' verdicts."""
    far = Standing(standing.database, side_of(not run.info.settings.reverse))
    judged = _judged(standing, far.side, words)
    made = []
    for word in words:
        row, flag = run.headwords.find(word), standing.flags.get(fold(word))
        proposed, verdicts = _proposed(run, far, word), judged[fold(word)]
        decided = _hidden(verdicts) if blind else _shown(verdicts, proposed, reviewer)
        undecided = [candidate for key, candidate in proposed.items() if key not in verdicts]
        made.append(
            {
                "word": word,
                "wordClass": "" if row is None else WordClass(run.headwords.classes[row]).label,
                "glosses": _glosses(run, word),
                "count": 0 if row is None else int(run.headwords.counts[row]),
                "flag": flag,
                "candidates": (decided + undecided)[:MOST_CANDIDATES],
            }
        )
    return made


def _judged(near: Standing, far: str, words: Sequence[str]) -> defaultdict[str, dict[str, Judged]]:
    """Return the pairs that have verdicts, by folded headword and then by folded candidate."""
    pairs = near.database.execute(
        f"SELECT * FROM pairs WHERE {near.side}_key IN (SELECT value FROM json_each(?))",
        (log.to_json([fold(word) for word in words]),),
    ).fetchall()
    articles = log.read_articles(near.database, [pair["source_key"] for pair in pairs])
    judged: defaultdict[str, dict[str, Judged]] = defaultdict(dict)
    for pair in pairs:
        votes = articles[pair["source_key"]].pairs[pair["target_key"]].votes
        headword, candidate = pair[f"{near.side}_key"], pair[f"{far}_key"]
        judged[headword][candidate] = Judged(pair[far], pair["status"], votes)
    return judged


def _proposed(run: Run, far: Standing, headword: str) -> dict[str, Candidate]:
    """Return the run's candidates, with the lemmas that have been mended since it was made."""
    proposed: dict[str, Candidate] = {}
    for found in run.candidates(headword):
        word = far.merges.get(fold(found.target), found.target)
        if fold(word) not in far.struck_out:
            facts = {"rank": found.rank, "score": round(found.score, 4)}
            proposed.setdefault(
                fold(word), {"word": word, "wordClass": found.word_class.label, **facts}
            )
    return proposed


def _shown(
    verdicts: dict[str, Judged], proposed: dict[str, Candidate], reviewer: str
) -> list[Candidate]:
    listed = [
        proposed.get(key, {"word": word})
        | {"judged": True, "status": status, "by": list(votes)}
        | ({"own": votes[reviewer].status} if reviewer in votes else {})
        for key, (word, status, votes) in verdicts.items()
        if status != "rejected"
    ]
    return sorted(listed, key=lambda candidate: candidate.get("rank", math.inf))


def _hidden(verdicts: dict[str, Judged]) -> list[Candidate]:
    """A later run's order and scores would give the first reviewer's choice away."""
    return [{"word": verdicts[key].word, "judged": True} for key in sorted(verdicts)]


def _glosses(run: Run, word: str) -> list[str]:
    """After "bank", "the bank" says nothing new."""
    links, glosses = run.pivot_vector(word)[: 2 * PIVOTS], list[str]()
    for pivot, weight in links:
        if weight >= links[0][1] * FAINT and not set(pivot.split()) & set(glosses):
            glosses.append(pivot)
    return glosses[:PIVOTS]


def evidence(
    corpora: Sequence[Corpus], pivot: str, run: Run, headword: str, target: str
) -> dict[str, Any]:
    paths = run.pivot_paths(headword, target, FAINT / 2)[:PIVOTS]
    contributions = run.contributions(headword, target)
    reasons = [reason for reason in run.reasons(headword, target) if abs(reason[1]) >= FAINT]
    weightiest = sorted(reasons, key=lambda reason: -abs(reason[1]))[:REASONS]
    pair = dict(zip(run.languages, (headword, target), strict=True))
    return {
        "paths": [path._asdict() for path in paths],
        "examples": example_pairs(corpora, pair, pivot, [path.pivot for path in paths]),
        "reasons": sorted(weightiest, key=lambda reason: -reason[1]),
        "contributions": [part._asdict() for part in contributions[:SYNONYMS]],
        "total": sum(part.amount for part in contributions),
        "synonyms": [
            [found for found in run.synonyms(headword) if found[0] != headword][:SYNONYMS],
            [found for found in run.synonyms(target, "target") if found[0] != target][:SYNONYMS],
        ],
    }

"""What the desk shows of a headword: a light card, and the evidence for each candidate."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bilex.project import log
from bilex.project.corpora import Corpus
from bilex.project.run import Run
from bilex.review.examples import example_pairs
from bilex.review.standing import Standing
from bilex.text.tokens import WordClass, fold

MOST_CANDIDATES = 9
"""One for each number key."""
PIVOTS = 3
FAINT = 0.1
"""A link with less than this share of the strongest one's weight is noise."""
SYNONYMS = 5
REASONS = 4


def cards(
    run: Run, standing: Standing, words: Sequence[str], reviewer: str, *, blind: bool
) -> list[dict[str, Any]]:
    """Make a card for each word. A blind one hides other reviewers' verdicts."""
    near, far = log.SIDES if standing.side == "source" else reversed(log.SIDES)
    judged: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    pairs = standing.database.execute(
        f"SELECT * FROM pairs WHERE {near}_key IN (SELECT value FROM json_each(?))",
        (log.to_json([fold(word) for word in words]),),
    ).fetchall()
    articles = log.read_articles(standing.database, [pair["source_key"] for pair in pairs])
    for pair in pairs:
        votes = articles[pair["source_key"]].pairs[pair["target_key"]].votes
        judged[pair[f"{near}_key"]][pair[f"{far}_key"]] = (pair[far], pair["status"], votes)
    struck_out = Standing(standing.database, far).struck_out
    made = []
    for word in words:
        row, flag, verdicts = (
            run.headwords.find(word),
            standing.flags.get(fold(word)),
            judged[fold(word)],
        )
        candidates = {
            fold(found.target): {
                "word": found.target,
                "rank": found.rank,
                "score": round(float(found.score), 4),
                "wordClass": WordClass(found.word_class).label,
            }
            for found in (run.candidates(word) if row is not None else ())
            if fold(found.target) not in struck_out
        }
        for key, (target, status, votes) in verdicts.items():
            if status == "rejected" and not blind:
                candidates.pop(key, None)
                continue
            candidate = candidates.setdefault(key, {"word": target})
            candidate["judged"] = True
            if reviewer in votes:
                candidate["own"] = votes[reviewer].status
            if not blind:
                candidate |= {"status": status, "by": list(votes)}
        listed = list(candidates.values())
        if blind:  # a later run would put the first reviewer's choice on top
            listed.sort(key=lambda c: (0, c["word"]) if "judged" in c else (1, ""))
            listed = [{"word": c["word"], "judged": True} if "judged" in c else c for c in listed]
        else:
            listed.sort(key=lambda candidate: "judged" not in candidate)
        made.append(
            {
                "word": word,
                "run": run.info.id,
                "wordClass": "" if row is None else WordClass(run.headwords.classes[row]).label,
                "glosses": _glosses(run, word),
                "count": 0 if row is None else int(run.headwords.counts[row]),
                "place": None if row is None else row + 1,
                "flag": flag and {"reviewer": flag["reviewer"], "note": flag["note"]},
                "candidates": listed[:MOST_CANDIDATES],
            }
        )
    return made


def _glosses(run: Run, word: str) -> list[str]:
    links = run.pivot_vector(word)[:PIVOTS]
    return [pivot for pivot, weight in links if weight >= links[0][1] * FAINT]


def evidence(
    corpora: Sequence[Corpus], pivot: str, run: Run, headword: str, target: str
) -> dict[str, Any]:
    paths = run.pivot_paths(headword, target)[:PIVOTS]
    contributions = run.contributions(headword, target)
    pair = dict(zip(run.languages, (headword, target), strict=True))
    return {
        "paths": [path._asdict() for path in paths],
        "examples": example_pairs(corpora, pair, pivot, [path.pivot for path in paths]),
        "reasons": run.reasons(headword, target)[:REASONS],
        "contributions": [part._asdict() for part in contributions[:SYNONYMS]],
        "total": sum(part.amount for part in contributions),
        "synonyms": [
            [found for found in run.synonyms(headword) if found[0] != headword][:SYNONYMS],
            [found for found in run.synonyms(target, "target") if found[0] != target][:SYNONYMS],
        ],
    }

"""What the standing decisions on one source word come to: its pairs and its entries."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bilex.project.wording import (
    SenseWording,
    TranslationWording,
    Wording,
    blank_wording,
    translations_in,
)
from bilex.text.tokens import fold

VERDICTS = ("accepted", "rejected", "withdrawn")
IN_DICTIONARY = ("accepted", "bulk")


class Vote(NamedTuple):
    status: str
    reviewer: str
    decided_at: str


@dataclass(slots=True)
class Pair:
    target: str
    votes: dict[str, Vote] = field(default_factory=dict)
    """Each reviewer's last verdict since the pair was last settled."""
    opinions: dict[str, str] = field(default_factory=dict)
    """Each reviewer's own last verdict, which settling leaves alone."""

    def cast(self, decision: sqlite3.Row, detail: Mapping[str, str]) -> None:
        reviewer, status = decision["reviewer"], decision["kind"]
        if status == "withdrawn":
            self.votes.pop(reviewer, None)
            self.opinions.pop(reviewer, None)
            return
        if decision["action_kind"] == "settle":
            self.votes.clear()
        elif not detail.get("bulk"):
            self.opinions[reviewer] = status
        elif status == "accepted" and self.opinions.get(reviewer) != status:
            status = "bulk"
        self.votes[reviewer] = Vote(
            status, detail.get("reviewer", reviewer), detail.get("decided_at", decision["made_at"])
        )

    @property
    def status(self) -> str:
        statuses = {vote.status for vote in self.votes.values()}
        if "rejected" in statuses:
            return "disputed" if len(statuses) > 1 else "rejected"
        return "accepted" if "accepted" in statuses else "bulk"

    def with_provenance(self, text: str, gender: str) -> TranslationWording:
        status = self.status
        vote = next(vote for vote in self.votes.values() if vote.status == status)
        return TranslationWording(
            word=self.target,
            text=text,
            gender=gender,
            status=status,
            reviewer=vote.reviewer,
            decided_at=vote.decided_at,
        )


class Article:
    """Verdicts say which translations the word has; wordings say how its entries show them."""

    def __init__(
        self,
        decisions: Iterable[sqlite3.Row],
        source_merges: Mapping[str, str],
        target_merges: Mapping[str, str],
    ) -> None:
        self.word = ""
        self.part_of_speech = ""
        """As the card showed it; a wording's own counts for more."""
        self.revision = 0
        """The last action that changed a wording."""
        self.wordings: dict[str, Wording] = {}
        pairs: dict[str, Pair] = {}
        for decision in decisions:
            lemma = source_merges.get(decision["source_key"], decision["source"])
            self.word = self.word or lemma
            detail: Any = json.loads(decision["detail"]) if decision["detail"] else {}
            if decision["kind"] == "edited":
                _follow_merges(detail, decision["source"], lemma, target_merges)
                self.wordings[decision["entry"]] = detail
                self.revision = decision["action"]
            else:
                target = target_merges.get(decision["target_key"], decision["target"])
                pairs.setdefault(fold(target), Pair(target)).cast(decision, detail)
                self.part_of_speech = detail.get("part_of_speech", self.part_of_speech)
        self.pairs = {key: pair for key, pair in pairs.items() if pair.votes}

    def entries(self) -> list[Wording]:
        """Lay out the accepted translations. Those that no wording places join the first entry."""
        accepted = {key: pair for key, pair in self.pairs.items() if pair.status in IN_DICTIONARY}
        unplaced = dict(accepted)
        entries = []
        for wording in self.wordings.values() or [blank_wording(self.word, self.part_of_speech)]:
            senses = []
            for sense in wording["senses"]:
                shown = {}
                for written in sense["translations"]:
                    if pair := accepted.get(key := fold(written["word"])):
                        shown[written["text"]] = pair.with_provenance(
                            written["text"], written["gender"]
                        )
                        unplaced.pop(key, None)
                if shown:
                    senses.append(sense | {"translations": list(shown.values())})
            entries.append(wording | {"senses": senses})
        if unplaced:
            senses = entries[0]["senses"]
            if len(senses) != 1 or senses[0]["label"]:
                senses.append(SenseWording(label="", note="", examples=[], translations=[]))
            senses[-1]["translations"] += [
                pair.with_provenance(pair.target, "") for pair in unplaced.values()
            ]
        return [entry for entry in entries if entry["senses"]]


def _follow_merges(wording: Wording, source: str, lemma: str, merges: Mapping[str, str]) -> None:
    """Mend the lemmas that have been merged since, but no form that a reviewer wrote instead."""
    if wording["headword"] == source:
        wording["headword"] = lemma
    for written in translations_in(wording):
        if right := merges.get(fold(written["word"])):
            written["text"] = right if written["text"] == written["word"] else written["text"]
            written["word"] = right

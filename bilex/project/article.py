"""What the standing decisions on one source word come to: its pairs and its entries."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bilex.project.wording import (
    SenseWording,
    TranslationWording,
    Wording,
    blank_wording,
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

    def cast(self, decision: sqlite3.Row) -> None:
        reviewer, status = decision["reviewer"], decision["kind"]
        detail = json.loads(decision["detail"]) if decision["detail"] else {}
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
        self.revision = 0
        """The last action that changed a wording."""
        self.wordings: dict[str, Wording] = {}
        pairs: dict[str, Pair] = {}
        for decision in decisions:
            self.word = self.word or source_merges.get(decision["source_key"], decision["source"])
            if decision["kind"] == "edited":
                wording = json.loads(decision["detail"])
                _follow_merges(wording, source_merges, target_merges)
                self.wordings[decision["entry"]] = wording
                self.revision = decision["action"]
            else:
                target = target_merges.get(decision["target_key"], decision["target"])
                pairs.setdefault(fold(target), Pair(target)).cast(decision)
        self.pairs = {key: pair for key, pair in pairs.items() if pair.votes}

    def entries(self) -> list[Wording]:
        """Lay out the accepted translations. Those that no wording places join the first entry."""
        accepted = {key: pair for key, pair in self.pairs.items() if pair.status in IN_DICTIONARY}
        unplaced = dict(accepted)
        entries = []
        for wording in self.wordings.values() or [blank_wording(self.word)]:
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


def _follow_merges(
    wording: Wording, source_merges: Mapping[str, str], target_merges: Mapping[str, str]
) -> None:
    wording["headword"] = source_merges.get(fold(wording["headword"]), wording["headword"])
    for sense in wording["senses"] if target_merges else ():
        for written in sense["translations"]:
            for part in ("word", "text"):
                written[part] = target_merges.get(fold(written[part]), written[part])

"""Answer a browser's requests. The server keeps nothing between them, so it may restart."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from bilex.errors import MissingInput
from bilex.failures import describe, foreseen
from bilex.project import jobs
from bilex.project.corpora import list_corpora
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.project.runs import finished_runs, open_run
from bilex.review import dictionary, outbox
from bilex.review.cards import cards, evidence
from bilex.review.changes import start_applying
from bilex.review.claims import claim
from bilex.review.examples import concordance
from bilex.review.progress import agreement, progress
from bilex.review.queues import Choice, choose, chosen_run, queue, stored_choice
from bilex.review.standing import Standing, side_of

EVIDENCE_SECONDS = 0.03
"""The next verdict waits for this answer, so evidence comes in small helpings."""


class Desk:
    """Each of the `QUESTIONS` is answered by the method of that name."""

    QUESTIONS = ("deal", "evidence", "concordance", "entry", "apply", "job", "search", "disputes")

    def __init__(self, folder: Folder, reviewer: str) -> None:
        self.folder = folder
        self.reviewer = reviewer

    def reply(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Save the outbox and then answer. The browser asks again for whatever is missing."""
        reply = {"id": request["id"], "saved": {}, "answers": {}}
        with _noting_failure(reply):
            if request["outbox"]:
                reply["saved"] = outbox.save(self.folder, self.reviewer, request["outbox"])
            for name in filter(request["questions"].__contains__, self.QUESTIONS):
                with _noting_failure(reply):
                    reply["answers"][name] = getattr(self, name)(**request["questions"][name])
        return reply

    def _run(self, choice: Choice) -> Run:
        if run := chosen_run(self.folder, choice):
            return run
        raise MissingInput("There are no candidates to review: run a method on the Extract page.")

    def deal(
        self, held: list[str] | None, run_id: int | None, choice: dict[str, Any] | None = None
    ) -> dict[str, Any]:
        """Top up the hand. Cards already held are sent again only after a new run."""
        if choice is not None:
            choose(self.folder, self.reviewer, Choice(**choice))
        chosen = stored_choice(self.folder, self.reviewer)
        run = self._run(chosen)
        settings = run.info.settings
        with self.folder.reading() as database:
            database.execute("BEGIN")
            standing = Standing(database, side_of(settings.reverse))
            waiting = queue(self.folder, run, standing, chosen, self.reviewer)
            hand = claim(self.folder, self.reviewer, standing, waiting, held)
            new = [word for word in hand if run_id != run.info.id or word not in (held or ())]
            done = progress(self.folder, run, standing, self.reviewer)
            dealt = cards(run, standing, new, self.reviewer, blind=chosen.queue == "second")
        runs = [info.settings for info in finished_runs(self.folder)]
        return {
            "hand": hand,
            "cards": dealt,
            "left": len(waiting),
            "choice": asdict(chosen),
            "runs": list(dict.fromkeys((other.method, other.reverse) for other in runs)),
            "run": {
                "id": run.info.id,
                "method": settings.method,
                "reverse": settings.reverse,
                "languages": run.languages,
                "isProbability": run.is_probability,
            },
            "progress": done._asdict(),
        }

    def evidence(self, wanted: list[tuple[int, str, str]]) -> list[dict[str, Any]]:
        """Explain the first few (run, headword, candidate). A run may have been deleted since."""
        corpora, deadline = list_corpora(self.folder), time.monotonic() + EVIDENCE_SECONDS
        kept = {info.id for info in finished_runs(self.folder)}
        found: list[dict[str, Any]] = []
        for run_id, headword, target in wanted:
            if found and time.monotonic() > deadline:
                break
            if run_id in kept:
                run = open_run(self.folder, run_id)
            else:
                run = self._run(stored_choice(self.folder, self.reviewer))
            found.append(evidence(corpora, self.folder.pivot, run, headword, target))
        return found

    def concordance(self, language: str, word: str, start: int) -> object:
        return concordance(list_corpora(self.folder), language, word, start)

    def entry(self, word: str) -> object:
        return dictionary.open_entry(self.folder, word)

    def apply(self) -> object:
        start_applying(self.folder, self._run(stored_choice(self.folder, self.reviewer)))
        return self.job()

    def job(self) -> object:
        """Return the job that is running, or else the last that ended."""
        listed = jobs.list_jobs(self.folder)
        shown = [job for job in listed if job.active] or listed[-1:]
        return {**asdict(shown[0]), "active": shown[0].active} if shown else None

    def search(self, text: str, count: int) -> object:
        return dictionary.search(self.folder, text, count)

    def disputes(self) -> object:
        with self.folder.reading() as database:
            return *dictionary.disagreements(self.folder), agreement(database)


@contextmanager
def _noting_failure(reply: dict[str, Any]) -> Iterator[None]:
    """An exception would take the desk off the page, and with it the sender of unsaved work."""
    try:
        yield
    except Exception as error:
        reply["failure"] = describe(error)
        if not foreseen(error):
            logging.getLogger(__name__).exception("The desk could not answer")

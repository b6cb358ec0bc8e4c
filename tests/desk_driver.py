"""A reviewer at the desk in Chromium, who notes what was on show at every key press."""

import time
from itertools import cycle

from playwright.sync_api import expect

# Listens before the desk does, and reads the page alone, so it owes nothing to the desk's state.
WITNESS = """
window.seen = [];
window.addEventListener("keydown", (event) => {
  const desk = [...document.querySelectorAll("*")].find((element) => element.shadowRoot).shadowRoot;
  const texts = (selector) =>
    [...desk.querySelectorAll(`.card:not([hidden]) ${selector}`)].map((e) => e.textContent);
  seen.push([event.key, texts(".headword")[0], texts(".translation")]);
}, true);
"""
SECONDS_APART = 0.03


class Reviewer:
    def __init__(self, page, url, name):
        self.page, self.name = page, name
        self.errors = []
        self.verdicts = []
        """What the reviewer meant: (name, headword, candidate, verdict), in order."""
        self.headwords = []
        self.gestures = cycle([["Enter"], ["x"], ["2", "Enter"], ["Enter"]])
        page.on("pageerror", self.errors.append)
        page.add_init_script(WITNESS)
        page.goto(f"{url}&reviewer={name}")
        self.headword = page.locator(".card:not([hidden]) .headword")
        self.candidates = page.locator(".translation")
        self.save_state = page.locator(".save-state")
        self.dialog = page.locator("dialog[open]")
        expect(self.headword).to_be_visible()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def saved(self):
        expect(self.save_state).to_have_text("✓ All saved")
        assert not self.errors

    def take_notes(self):
        chosen = 0
        for key, headword, candidates in self.page.evaluate("seen.splice(0)"):
            if headword and key == "2":
                chosen = min(1, len(candidates) - 1)
            elif headword:
                judged = candidates if key == "x" else [candidates[chosen]]
                verdict = "rejected" if key == "x" else "accepted"
                self.verdicts += [(self.name, headword, word, verdict) for word in judged]
                self.headwords.append(headword)
                chosen = 0


def give_verdicts(reviewers, until):
    """Have each reviewer decide a card every 30 ms, with no regard for the server."""
    while wanting := [reviewer for reviewer in reviewers if len(reviewer.headwords) < until]:
        start = time.monotonic()
        for turn in range(until - max(len(reviewer.headwords) for reviewer in wanting)):
            time.sleep(max(start + turn * SECONDS_APART - time.monotonic(), 0))
            for reviewer in wanting:
                reviewer.press(*next(reviewer.gestures))
        for reviewer in wanting:
            reviewer.take_notes()  # a busy machine may have left some presses without a card


def logged(folder, reviewer):
    with folder.reading() as database:
        rows = database.execute(
            "SELECT reviewer, source, target, kind FROM standing_decisions"
            " WHERE reviewer = ? AND source != '' AND target != '' ORDER BY id",
            (reviewer,),
        )
        return list(map(tuple, rows))

"""Time the app in Chromium, on a copy of a project that is first filled with simulated verdicts.

python benchmarks/browser.py PROJECT [--decisions 50000] [--keys 100] [--rounds 8]

PROJECT has a finished run. The times are taken in the browser, from the input event.
"""

import argparse
import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from bilex.project import jobs
from bilex.project.extraction_job import start_extraction
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.review import outbox
from bilex.review.queues import Choice, chosen_run

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live import Server, eventually, launch_chromium, new_page

STOPWATCH = Path(__file__).with_suffix(".js")
SECONDS_A_CARD = 0.3
"""Several times as fast as anybody reviews."""
VERDICTS_A_CARD = 2
KEY_LIMITS = {"card painted": 50, "evidence painted": None, "verdict on disk": 300}
WORD_LIMIT, PAGE_LIMIT = 500, 1000
DESK_DRAWN = {"Review": ".examples", "Dictionary": ".results li"}

Times = defaultdict[tuple[str, int | None], list[float]]
"""Milliseconds, by what was timed and its limit."""


def simulate_review(folder: Folder, run: Run, decisions: int) -> None:
    """Judge headwords drawn at random, so that frequent words, with most examples, remain."""
    rows = np.flatnonzero(run.targets[:, VERDICTS_A_CARD - 1] >= 0).tolist()
    chosen = random.Random(0).sample(rows, min(decisions // VERDICTS_A_CARD, len(rows) // 2))
    cards = []
    for word in (run.headwords.words[row] for row in chosen):
        verdicts = [
            {
                "source": word,
                "target": found.target,
                "verdict": "accepted" if found.rank == 1 else "rejected",
                "rank": found.rank,
                "score": found.score,
            }
            for found in run.candidates(word, VERDICTS_A_CARD)
        ]
        card = {"kind": "review", "side": "source", "word": word, "verdicts": verdicts}
        cards.append(card | {"token": f"simulated:{word}", "sample": len(cards) % 50 == 0})
    for number, reviewer in enumerate(("benchmark", "second", "third", "fourth")):
        outbox.save(folder, reviewer, cards[number::4])
    print(f"{len(cards) * VERDICTS_A_CARD:,} verdicts on {len(cards):,} cards")


def open_page(page: Page, title: str) -> float:
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    return page.evaluate("(what) => stopwatch.page(...what)", [title, DESK_DRAWN.get(title)])


def time_keys(page: Page, times: Times, count: int, when: str = "") -> None:
    open_page(page, "Review")
    for number in range(count):
        due = time.monotonic() + SECONDS_A_CARD
        page.evaluate("stopwatch.watchCard()")
        page.keyboard.press("x" if number % 4 == 3 else "Enter")
        for limited, spent in zip(KEY_LIMITS.items(), page.evaluate("stopwatch.card"), strict=True):
            times[f"key press to {limited[0]}{when}", limited[1]].append(spent)
        time.sleep(max(due - time.monotonic(), 0))


def time_words(page: Page, times: Times, run: Run, count: int) -> None:
    """Look up words of both languages, drawn evenly on a logarithmic scale of frequency."""
    open_page(page, "Word")
    draw = random.Random(0)
    for number in range(count):
        words = (run.headwords, run.translations)[number % 2].words
        word = words[int(len(words) ** draw.uniform(0.3, 1)) - 1]
        page.get_by_test_id("stMain").get_by_label("Word", exact=True).fill(word)
        page.keyboard.press("Enter")
        spent = page.evaluate("stopwatch.page('Word')")
        times["word typed to Word page drawn", WORD_LIMIT].append(spent)


def time_pages(page: Page, times: Times, rounds: int) -> None:
    """The first round, in which server and browser load each page's code, is listed apart."""
    titles = page.get_by_test_id("stSidebarNav").get_by_role("link").all_inner_texts()
    for done in range(rounds + 1):
        spent = {}
        for title in titles[1:] + titles[:1]:
            spent[title] = open_page(page, title)
            for view in ("Table", "Progress") if title == "Review" else ():
                page.get_by_role("radio", name=view).click()
                spent[f"Review, {view}"] = page.evaluate("stopwatch.page('Review', 'canvas')")
        for title, milliseconds in spent.items():
            what = (f"click to {title}", PAGE_LIMIT) if done else ("first visit to a page", None)
            times[what].append(milliseconds)
        if not done:
            print("First visits:", ", ".join(f"{title} {ms:.0f}" for title, ms in spent.items()))


def time_keys_during_extraction(
    page: Page, times: Times, folder: Folder, run: Run, count: int
) -> None:
    job = start_extraction(folder, run.info.settings)
    try:
        eventually(lambda: any(listed.stage for listed in jobs.list_jobs(folder) if listed.active))
        time_keys(page, times, count, ", extracting")
        if not jobs.is_busy(folder):
            print("The extraction ended before the last key: give fewer --keys.")
    finally:
        jobs.cancel(folder, job)


def report(times: Times) -> None:
    print(f"{'milliseconds':45} {'n':>4} {'median':>7} {'95%':>7} {'worst':>7} {'limit':>7}")
    for (what, limit), spent in times.items():
        median, p95, worst = np.percentile(spent, [50, 95, 100])
        verdict = f"{limit:7} {'met' if p95 <= limit else 'MISSED'}" if limit else ""
        print(f"{what:45} {len(spent):4} {median:7.0f} {p95:7.0f} {worst:7.0f} {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--decisions", type=int, default=50_000)
    parser.add_argument("--keys", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=8, help="visits to each page")
    options = parser.parse_args()
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Folder.open(shutil.copytree(options.project, Path(scratch) / "project"))
        if (run := chosen_run(folder, Choice())) is None:
            parser.error("the project has no run: extract first")
        simulate_review(folder, run, options.decisions)
        server = Server(folder.path, Path(scratch) / "server.log")
        server.start()
        try:
            page = new_page(launch_chromium(playwright))
            page.add_init_script(path=STOPWATCH)
            page.goto(f"{server.url}/?reviewer=benchmark")
            page.evaluate("stopwatch.page('')")
            time_pages(page, times, options.rounds)
            time_keys(page, times, options.keys)
            time_words(page, times, run, 5 * options.rounds)
            time_keys_during_extraction(page, times, folder, run, options.keys)
        finally:
            server.stop()
            report(times)


if __name__ == "__main__":
    main()

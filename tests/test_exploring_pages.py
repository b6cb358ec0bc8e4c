"""The Extract, Word, Method and Evaluate pages, in Chromium."""

import csv
import re

from playwright.sync_api import expect

from bilex.project import jobs
from bilex.project.corpora import add_corpus
from bilex.project.decisions import record_verdicts
from bilex.project.dictionaries import list_imports, undo_import
from bilex.project.extraction import extract
from bilex.project.feedback import feedback
from bilex.project.measurement import evaluate
from bilex.project.runs import list_runs, new_run
from bilex.project.settings import Settings
from bilex.review.walkthrough import telling_words

MARKUP = "<b>*x*</b> [a](b) :red[y] $z$"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, name):
    page.get_by_role("radio", name=name).click()


def visit(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def look_up(page, text):
    page.get_by_test_id("stMain").get_by_label("Word", exact=True).fill(text)
    page.keyboard.press("Enter")


def chart(page, text):
    return page.get_by_test_id("stVegaLiteChart").filter(has_text=text).first


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def tick(page, row):
    """The table is a canvas, with a header and rows of one height."""
    table = page.get_by_test_id("stDataFrame")
    table.hover(position={"x": 16, "y": 33 * row + 50})
    table.click(position={"x": 16, "y": 33 * row + 50}, delay=50)


def test_empty_pages_say_what_to_do_and_a_chart_grows_with_its_run(folder, serve, page):
    page.goto(serve(folder.path).url)
    for title, advice in {
        "Word": "Load a corpus",
        "Method": "Extract candidates",
        "Evaluate": "Extract candidates",
        "Extract": "Load corpora",
    }.items():
        visit(page, title)
        expect(page.get_by_test_id("stMain").get_by_role("link", name=advice)).to_be_visible()

    add_corpus(folder, "ko", ("ko",), [("개가 잔다.",)])
    with new_run(folder, Settings("iterative"), "convergence") as run:
        page.reload()
        button(page, "Extract").click()  # this job waits, since the run above has the project
        points = chart(page, "Convergence").locator(".mark-symbol.role-mark path")
        run.add_epoch(0, None, {})
        for epoch in (1, 2):
            run.add_epoch(epoch, 0.5 / epoch, {})
            expect(points).to_have_count(epoch)
        expect(page.get_by_text("This chart is not accuracy")).to_be_visible()
        button(page, "Cancel").click()
        expect(page.get_by_text("cancelled")).to_be_visible()
    assert [job.state for job in jobs.list_jobs(folder)] == ["cancelled"]


def test_extract_compare_evaluate_and_remove(demo, serve, page):
    page.goto(f"{serve(demo.path).url}/extract")
    page.get_by_text("Pivot", exact=True).click()
    page.get_by_text("Expert settings").click()
    weighting = page.get_by_role("combobox", name="Pivot weighting")
    expect(weighting).to_be_visible()
    page.wait_for_timeout(1500)  # a list closes if the panel is still unfolding around it
    weighting.click()
    page.get_by_role("option", name="chi-square").click()
    button(page, "Extract").click()
    expect(page.get_by_text("Run 2 has candidates")).to_be_visible(timeout=120_000)
    assert list_runs(demo)[0].settings == Settings("pivot", "chi-square")

    visit(page, "Evaluate")
    expected = evaluate(demo)
    expect(page.get_by_role("row", name="LOW")).to_contain_text(f"{expected.bands['LOW'].mrr:.3f}")
    rows = [row for row in downloaded(page, "top-k.csv") if row["band"] == "LOW"]
    assert tuple(float(row["accuracy"]) for row in rows) == expected.bands["LOW"].accuracy
    chart(page, "top k").hover()
    with page.expect_download() as picture:
        page.get_by_role("button", name="Download as PNG").first.click()
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    choose(page, "Misses")
    high = expected.bands["HIGH"]
    assert len(downloaded(page, "misses.csv")) == round(high.n * (1 - high.accuracy[0]))
    choose(page, "Methods")
    expect(chart(page, "top k")).to_contain_text(re.compile("Run 2: pivot.*Run 1: best"))
    choose(page, "Papers")
    choose(page, "Pivot method")
    expect(chart(page, "Korean to Spanish, LOW")).to_contain_text("chi-square")

    visit(page, "Extract")
    tick(page, 1)
    expect(button(page, "Remove the ticked runs")).to_be_enabled()
    tick(page, 0)
    expect(chart(page, "ACC@1")).to_contain_text(re.compile("Run 2: pivot.*Run 1: best"))
    tick(page, 1)
    expect(page.get_by_text("no epochs to chart")).to_be_visible()
    button(page, "Remove the ticked runs").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [run.id for run in list_runs(demo)] == [1]


def test_look_a_word_up_judge_it_and_follow_it_through_the_method(demo, serve, page):
    undo_import(demo, list_imports(demo)[0].id)
    run = extract(demo, Settings("iterative", epochs=2, preset="published"))
    record_verdicts(demo, [("학교", MARKUP, "accepted")], "ana")
    page.goto(f"{serve(demo.path).url}/word?word=학교에서")
    heading = page.locator(".typeset h2")
    expect(heading).to_have_text("학교")
    expect(page.get_by_role("radiogroup", name="Candidates")).to_contain_text(
        re.compile("\u2060?".join(map(re.escape, MARKUP)))
    )
    expect(page.locator("mark").filter(has_text="school").first).to_be_visible()
    expect(chart(page, "×")).to_contain_text("학교")
    button(page, "Accept").click()
    expect(page.get_by_text("✓ accepted by")).to_be_visible()
    assert ("학교", "escuela") in feedback(demo).accepted
    button(page, "Undo").click()
    expect(page.get_by_text("Undecided")).to_be_visible()
    button(page, "Look it up").click()
    expect(heading).to_have_text("escuela")
    page.reload()
    expect(heading).to_have_text("escuela")
    look_up(page, MARKUP)
    expect(heading).to_have_text(MARKUP)
    look_up(page, "zzzqq")
    expect(page.get_by_text("check the spelling")).to_be_visible()

    visit(page, "Method")
    look_up(page, word := telling_words(run)[1])
    expect(heading).to_have_text(word)
    expect(page.locator("mark").first).to_be_visible()
    for shown in (
        run.pivot_vector(word)[0][1],
        run.weights(word, 0)[0][1],
        run.synonyms(word)[1][1],
        run.candidates(word)[0].score,
    ):
        button(page, "Next →").click()
        expect(page.get_by_test_id("stMain")).to_contain_text(f"{shown:.3f}")
    page.get_by_role("slider").press("Home")
    untrained = f"{run.translated_vector(word, 0)[0][1]:.3f}"
    expect(page.get_by_role("row", name="y, the sum")).to_contain_text(untrained)
    button(page, "Next →").click()
    expect(chart(page, "1. ")).to_contain_text(untrained)

    visit(page, "Evaluate")
    expect(page.get_by_text("Accuracy cannot be measured yet.", exact=True)).to_be_visible()
    expect(chart(page, "Convergence")).to_be_visible()

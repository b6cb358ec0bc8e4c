"""From an empty folder to a dictionary in Chromium, as docs/first-dictionary.md tells it."""

import csv

from live import reach_first_card
from playwright.sync_api import expect
from test_exploring_pages import button, choose, visit

from bilex import Project
from bilex.resources import shipped


def test_the_whole_job(serve, page, tmp_path):
    page.goto(serve(tmp_path / "projects").url)
    page.get_by_label("Headword language").fill("Korean")
    page.get_by_label("Translation language").fill("Spanish")
    button(page, "Create the project").click()
    expect(page.get_by_text("Korean to Spanish, through English")).to_be_visible()

    visit(page, "Corpora")
    for loaded, name in enumerate(("ko-en.tsv", "en-es.tsv", "ko.txt", "es.txt"), 1):
        page.locator("input[type=file]").set_input_files(shipped(f"data/demo/{name}"))
        button(page, "Load").click()
        expect(page.get_by_role("button", name="Remove", exact=True)).to_have_count(loaded)

    visit(page, "Extract")
    button(page, "Extract").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Run 1 has candidates")).to_be_visible(timeout=180_000)

    visit(page, "Review")
    headword, offered = page.locator(".card:not([hidden]) .headword"), page.locator(".translation")
    expect(headword).to_be_visible()
    right = [headword.inner_text(), offered.first.inner_text()]
    page.keyboard.press("Enter")
    wrong = [headword.inner_text(), offered.first.inner_text()]
    page.keyboard.press("x")
    expect(page.locator(".save-state")).to_have_text("✓ All saved")
    page.keyboard.press("Shift+A")
    expect(page.get_by_text("undecided headwords")).to_be_visible(timeout=180_000)
    project = Project(tmp_path / "projects" / "ko-es")
    assert [corpus.languages for corpus in project.corpora()][1:] == [
        ("en", "es"),
        ("ko",),
        ("es",),
    ]
    assert project.run(2).candidates(right[0])[0].score == 1
    assert wrong[1] not in [found.target for found in project.run(2).candidates(wrong[0])]

    visit(page, "Dictionary")
    choose(page, "Export")
    page.get_by_text("CSV for").click()
    expect(page.get_by_text("1 accepted pair")).to_be_visible()
    page.wait_for_timeout(500)  # the button is drawn again for the chosen format
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the dictionary").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row[:2] for row in csv.reader(file)][1:] == [right]


def test_the_demo_is_one_click_from_the_first_page(serve, page, tmp_path):
    page.goto(serve(tmp_path / "projects").url)
    reach_first_card(page)
    expect(page.locator(".sentence mark").first).to_be_visible()
    assert len(Project(tmp_path / "projects" / "demo").corpora()) == 4

"""The Review and Dictionary pages, in Chromium. One server holds a demo project for each test."""

import shutil

import pytest
from desk_driver import Reviewer, give_verdicts, logged
from live import Server, eventually
from playwright.sync_api import expect
from reviewing import in_bulk

from bilex.project.decisions import entries, record_verdicts
from bilex.project.feedback import feedback
from bilex.project.folder import Folder
from bilex.project.runs import latest_run

MARKUP = "<img src=x onerror=alert(1)> **b** :red[c] =1+1"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("projects")


@pytest.fixture(scope="module")
def server(workspace):
    server = Server(workspace, workspace.parent / "review-server.log")
    server.start()
    yield server
    server.stop()


@pytest.fixture
def project(built_demo, workspace, tmp_path):
    return Folder.open(shutil.copytree(built_demo.path, workspace / tmp_path.name))


@pytest.fixture
def seat(server, project, open_page):
    url = f"{server.url}/review?project={project.path.name}"
    return lambda name="first": Reviewer(open_page(), url, name)


def assert_log_is_exact(project, reviewer):
    reviewer.saved()
    assert len(set(reviewer.headwords)) == len(reviewer.headwords) == 200
    assert logged(project, reviewer.name) == reviewer.verdicts


def test_200_quick_verdicts(project, seat):
    reviewer = seat()
    give_verdicts([reviewer], until=200)
    assert_log_is_exact(project, reviewer)


def test_200_quick_verdicts_with_a_reload(project, seat):
    reviewer = seat()
    give_verdicts([reviewer], until=90)
    place = reviewer.headword.inner_text()
    reviewer.page.reload()
    expect(reviewer.headword).to_have_text(place)
    give_verdicts([reviewer], until=200)
    assert_log_is_exact(project, reviewer)


def test_200_quick_verdicts_each_from_two_reviewers(project, seat):
    first, second = seat("first"), seat("second")
    give_verdicts([first, second], until=200)
    assert_log_is_exact(project, first)
    assert_log_is_exact(project, second)
    assert set(first.headwords).isdisjoint(second.headwords)


def test_200_quick_verdicts_with_a_server_restart(project, seat, server):
    reviewer = seat()
    give_verdicts([reviewer], until=60)
    server.stop()
    try:
        give_verdicts([reviewer], until=95)
        expect(reviewer.save_state).to_contain_text("not saved yet")
        expect(reviewer.page.get_by_text("The server is not answering")).to_be_visible()
        assert int(reviewer.save_state.inner_text().split()[1]) >= 35
    finally:
        server.start()
    reviewer.saved()
    give_verdicts([reviewer], until=200)
    assert_log_is_exact(project, reviewer)


def test_skip_flag_back_and_undo(project, seat):
    reviewer = seat()
    words = []
    for key in ("s", "f", "Enter"):
        words.append(reviewer.headword.inner_text())
        reviewer.press(key)
    fourth, chosen = reviewer.headword.inner_text(), reviewer.candidates.nth(1).inner_text()
    reviewer.saved()
    assert [(word, verdict) for _, word, _, verdict in logged(project, "first")] == [
        (words[2], "accepted")
    ]

    reviewer.press("2")
    expect(reviewer.save_state).to_contain_text("Enter saves the marks")
    reviewer.page.reload()
    expect(reviewer.page.locator("li.accepted .translation")).to_have_text(chosen)
    reviewer.press("Enter", "b", "b")
    expect(reviewer.headword).to_have_text(words[2])
    reviewer.press("1", "Enter")
    reviewer.saved()
    assert feedback(project).accepted == [(fourth, chosen)]
    assert feedback(project).rejected == []

    reviewer.press("u", "u", "Control+z")
    expect(reviewer.headword).to_have_text(words[2])
    reviewer.saved()
    assert logged(project, "first") == []

    reviewer.page.get_by_label("Queue").select_option("Flagged")
    expect(reviewer.headword).to_have_text(words[1])


def test_by_mouse_and_under_a_korean_input_method(project, seat):
    reviewer = seat()
    page, first, offered = reviewer.page, reviewer.headword.inner_text(), reviewer.candidates
    shown = offered.all_inner_texts()
    page.get_by_role("button", name=f"Accept {shown[1]}", exact=True).click()
    page.get_by_role("button", name=f"Reject {shown[0]}", exact=True).click()
    page.locator(".commands .primary").click()

    second, rejected = reviewer.headword.inner_text(), offered.all_inner_texts()
    keyboard = page.context.new_cdp_session(page)
    for key, code in (("ㅌ", "KeyX"), ("Process", "KeyS"), ("Process", "KeyU")):
        event = {"type": "rawKeyDown", "key": key, "code": code, "windowsVirtualKeyCode": 229}
        keyboard.send("Input.dispatchKeyEvent", event)
    third = reviewer.headword.inner_text()
    reviewer.press("t")
    page.keyboard.type(MARKUP)
    reviewer.press("Enter")
    expect(offered.last).to_have_text(MARKUP)
    reviewer.press("Enter", "?")
    expect(reviewer.dialog).to_contain_text("Undo the last action")
    reviewer.saved()
    assert [row[1:] for row in logged(project, "first")] == [
        (first, shown[0], "rejected"),
        (first, shown[1], "accepted"),
        *((second, word, "rejected") for word in rejected),
        (third, MARKUP, "accepted"),
    ]


def test_an_entry_from_its_card_to_the_dictionary(project, seat):
    reviewer = seat()
    page = reviewer.page
    page.get_by_label("Queue").select_option("My word list")
    page.get_by_label("Your words").fill("은행에, 학교")
    page.get_by_role("button", name="Use this queue").click()
    expect(reviewer.headword).to_have_text("은행")
    expect(page.locator(".pair").first.locator(".sentence mark").first).to_have_text("은행")
    expect(page.locator(".vias")).to_contain_text("bank")
    for part in page.locator(".verdicts, .evidence, [data-testid=stMain]").all():
        assert part.evaluate("(part) => part.scrollHeight <= part.clientHeight")
    reviewer.press("c")
    expect(reviewer.dialog.locator("mark").first).to_have_text("은행")
    reviewer.press("Escape", "k", "e")
    reviewer.dialog.get_by_label("Translation", exact=True).fill("el banco")
    reviewer.dialog.get_by_label("Gender").last.fill("masculine")
    page.reload()  # an edit in progress is kept
    expect(reviewer.headword).to_have_text("은행")
    reviewer.press("e")
    reviewer.dialog.get_by_role("button", name="Add a homograph").click()
    reviewer.dialog.get_by_label("Translation", exact=True).last.fill("ginkgo")
    reviewer.press("Enter")
    expect(reviewer.headword).to_have_text("학교")
    reviewer.saved()
    bank, tree = entries(project)
    (sense,) = bank.senses
    assert [(t.text, t.gender) for t in sense.translations] == [("el banco", "masculine")]
    assert "은행" in sense.examples[0].source
    assert (tree.homograph, tree.senses[0].translations[0].text) == (2, "ginkgo")

    record_verdicts(project, [("물", MARKUP, "accepted")], "first")
    record_verdicts(project, [("물", MARKUP, "rejected")], "second")
    page.get_by_role("link", name="Dictionary").click()
    page.get_by_role("button", name=f"Accept 물 {MARKUP}").click()
    expect(page.get_by_text("No disagreements")).to_be_visible()
    page.get_by_label("Search the dictionary").fill("GINK")
    expect(page.locator(".results")).not_to_contain_text("물")
    reviewer.press("Enter")
    page.get_by_label("Usage label").last.fill("botany")
    reviewer.press("Enter")
    expect(page.locator(".history")).to_contain_text("botany")
    assert [entry.senses[0].label for entry in entries(project)] == ["", "", "botany"]


def test_applying_decisions_leaves_the_card_on_show(project, seat):
    reviewer, before = seat(), latest_run(project).info.id
    reviewer.press("x", "Enter", "Shift+A", "Enter", "2")
    word, candidates = reviewer.headword.inner_text(), reviewer.candidates.all_inner_texts()
    eventually(lambda: latest_run(project).info.id > before)
    expect(reviewer.page.locator(".notice")).to_contain_text("undecided headwords")
    expect(reviewer.headword).to_have_text(word)
    expect(reviewer.candidates).to_have_text(candidates)
    reviewer.press("Enter")
    reviewer.saved()
    assert logged(project, "first")[-1] == ("first", word, candidates[1], "accepted")


def test_bulk_work_is_one_undo_and_a_selection_outlasts_other_reviewers(project, seat):
    page = seat().page
    page.get_by_role("radio", name="Table").click()
    first_row = page.get_by_test_id("glide-cell-1-0"), page.get_by_test_id("glide-cell-2-0")
    expect(first_row[0]).not_to_be_empty()
    pair = tuple(cell.text_content() for cell in first_row)
    busy = page.get_by_test_id("glide-cell-1-1").text_content()
    record_verdicts(project, [(busy, "otro", "accepted")], "second")
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 50}, delay=50)
    page.get_by_role("button", name="Reject 1 selected").click()
    expect(page.get_by_role("button", name="Undo: 1 rejected in bulk")).to_be_visible()
    assert feedback(project).rejected == [pair]

    page.get_by_role("button", name="Accept all above").click()
    accept = page.get_by_role("dialog").get_by_role("button", name="Accept")
    promised = int(accept.inner_text().split()[1].replace(",", ""))
    accept.click()
    undo = page.get_by_role("button", name="accepted in bulk")
    expect(undo).to_be_visible()
    assert len(in_bulk(project)) == promised > 0
    undo.click()
    expect(undo).to_be_hidden()
    assert feedback(project).accepted == [(busy, "otro")]

    page.get_by_role("radio", name="Progress").click()
    page.get_by_label("Find actions").fill("rejected")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("glide-cell-3-0")).to_have_text("1 rejected in bulk")
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 50}, delay=50)
    page.get_by_role("button", name="Undo the selected").click()
    eventually(lambda: feedback(project).rejected == [], 30)

"""The Corpora page, in Chromium."""

from corpus_samples import ENGLISH, KOREAN, PAIRS, SPANISH, lines, stored, write
from playwright.sync_api import expect

from bilex.project.corpora import list_corpora


def upload(page, *paths):
    page.locator("input[type=file]").set_input_files(paths)


def load(page):
    page.get_by_role("button", name="Load", exact=True).click()


def test_upload_correct_load_and_remove(folder, serve, page, tmp_path):
    page.goto(f"{serve(folder.path).url}/corpora")
    upload(page, write(tmp_path, "a.txt", lines(ENGLISH)), write(tmp_path, "b.txt", lines(KOREAN)))
    expect(page.get_by_text("사과 · 먹다")).to_be_visible()
    load(page)
    expect(page.get_by_text("Kept 6 pairs")).to_be_visible()
    assert stored(folder) == PAIRS

    twice = [(f"Once again: {en}", en, es) for en, es in zip(ENGLISH, SPANISH, strict=True)]
    path = write(tmp_path, "[b]_c_.tsv", lines([("English", "Plain", "Spanish"), *twice]))
    page.get_by_role("radio", name="This computer").click()
    page.get_by_label("The path of a file").fill(str(path))
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("combobox", name="English is in").click()
    page.get_by_role("option", name="2: Plain").click()
    expect(page.get_by_text(ENGLISH[0], exact=False).first).not_to_contain_text("Once again")
    load(page)
    expect(page.get_by_text("100%")).to_be_visible()
    assert stored(folder, "en") == ENGLISH

    page.get_by_role("button", name="Remove").last.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("[b]_c_.tsv")
    assert len(list_corpora(folder)) == 2
    dialog.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("button", name="Remove")).to_have_count(1)
    assert len(list_corpora(folder)) == 1


def test_a_bad_file_cannot_be_loaded(folder, serve, page, tmp_path):
    page.goto(f"{serve(folder.path).url}/corpora")
    upload(page, write(tmp_path, "a.tsv", bytes(range(256))))
    expect(page.get_by_text("a.tsv is a binary file")).to_be_visible()
    expect(page.get_by_role("button", name="Load", exact=True)).to_be_disabled()

"""The manual's commands run, and what it points to exists."""

import re
import shutil
from pathlib import Path

import pytest

from bilex.cli import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def command_lines(page):
    return re.findall(r"^bilex (.*)", "".join(blocks(page, "sh")), re.MULTILINE)


@pytest.mark.parametrize("page", [*filter(command_lines, PAGES)], ids=lambda page: page.stem)
def test_the_examples_run(page, bilex, tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    for line in command_lines(page):
        assert bilex(line).strip(), line
    for script in blocks(page, "python"):
        exec(script, {})


def test_every_command_and_option_of_extract_is_listed():
    listing = (ROOT / "docs" / "commands.md").read_text("utf-8")
    options = [name for option in commands.commands["extract"].params[1:] for name in option.opts]
    assert not [name for name in [*commands.commands, *options] if f"`{name}" not in listing]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text("utf-8")
    for file, heading in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in [title.lower().replace(" ", "-").replace("`", "") for title in titles]
    for path in re.findall(r"\b(?:bilex|benchmarks|tests|pages)/[\w/.]*\w", text):
        assert (ROOT / path).exists(), path

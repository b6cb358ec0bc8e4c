import shlex
import shutil
from pathlib import Path

import pytest
from live import Refused, Server, launch_chromium, new_page
from playwright.sync_api import expect, sync_playwright

from bilex.cli import main
from bilex.project.folder import Folder

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def shared():
    """Real corpora, specimens and schemas, which are kept beside the checkout."""
    path = Path(__file__).resolve().parents[2] / "shared"
    if not path.is_dir():
        pytest.skip("there is no ../shared beside the checkout")
    return path


@pytest.fixture
def folder(tmp_path):
    """An empty Korean-Spanish project, through English."""
    return Folder.create(tmp_path / "project", "ko", "es")


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """The demo project with one run, shared by all tests: only read it."""
    from bilex.project.demo import create_demo, fill_demo

    folder = create_demo(tmp_path_factory.mktemp("built") / "demo")
    fill_demo(folder)
    return folder


@pytest.fixture
def demo(built_demo, tmp_path):
    """A copy of the demo project that a test may change."""
    return Folder.open(shutil.copytree(built_demo.path, tmp_path / "demo"))


@pytest.fixture
def bilex(capsys, monkeypatch, tmp_path):
    """Return a function that runs a command line in tmp_path, and returns what it printed.

    A failure must be one line on standard error, which is raised as `Refused`.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BILEX_DEBUG", "")

    def run(line):
        try:
            main(shlex.split(line))
        except SystemExit as end:
            said = capsys.readouterr().err
            assert end.code and said.count("\n") == 1 and said.endswith(".\n"), said
            raise Refused(said) from None
        return capsys.readouterr().out

    return run


@pytest.fixture
def serve(tmp_path):
    """Return a function that starts the app on a project or a folder of projects."""
    servers = []

    def start(path, *command):
        servers.append(Server(path, tmp_path / f"server-{len(servers)}.log", *command))
        servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser):
    """Return a function that opens a page in a browser profile of its own."""
    pages = []

    def open_one(**options):
        pages.append(new_page(browser, **options))
        return pages[-1]

    yield open_one
    for page in pages:
        page.context.close()


@pytest.fixture
def page(open_page):
    return open_page()

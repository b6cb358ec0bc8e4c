"""OPUS, against a loopback server that answers as OpusTools' db_operations.py does."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from corpus_samples import ENGLISH, KOREAN, PAIRS, lines, stored, zipped
from playwright.sync_api import expect

from bilex.errors import BilexError
from bilex.project.corpora import list_corpora
from bilex.project.opus import API_VARIABLE, download_opus, list_opus

ARCHIVE = zipped(
    {
        "README": "Corpus Name: Books",
        "LICENSE": "Free.",
        "Books.en-ko.en": lines(ENGLISH),
        "Books.en-ko.ko": lines(KOREAN),
        "Books.en-ko.xml": "<cesAlign/>",
        "Books.en-ko.ids": "en/a.xml\tko/a.xml\ts1\ts1\n",
    }
)
WANTED = {"source": ["en"], "target": ["ko"], "preprocessing": ["moses"], "version": ["latest"]}


class Opus(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        url = urlsplit(self.path)
        if url.path == "/Gone.zip":
            self.send_error(404)
            return
        body = self.listing(parse_qs(url.query)) if url.path == "/opusapi" else ARCHIVE
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + 99 * (url.path == "/Cut.zip")))
        self.end_headers()
        self.wfile.write(bytes(len(body)) if url.path == "/Junk.zip" else body)

    def listing(self, query):
        base = f"http://127.0.0.1:{self.server.server_port}"
        corpora = [
            {"corpus": name, "alignment_pairs": pairs, "size": 2, "version": "v1"}
            | {"url": self.server.local_file if name == "Local" else f"{base}/{name}.zip"}
            for name, pairs in {"Cut": "", "Books": 6, "Gone": 5, "Junk": 4, "Local": 3}.items()
        ]
        return json.dumps({"corpora": corpora if query == WANTED else []}).encode()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def opus(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Opus) as server:
        (tmp_path / "local.zip").write_bytes(ARCHIVE)
        server.requests, server.local_file = [], (tmp_path / "local.zip").as_uri()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(API_VARIABLE, f"http://127.0.0.1:{server.server_port}/opusapi")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_the_list_is_by_size_and_a_count_may_be_missing(opus):
    listed = list_opus("Korean", "en")
    assert [(c.name, c.pairs) for c in (listed[0], listed[-1])] == [("Books", 6), ("Cut", None)]
    assert list_opus("en", "es") == []


def test_a_download_is_loaded_with_progress(opus, folder):
    stages = []
    report = download_opus(folder, "books", ["ko", "en"], progress=lambda s, _: stages.append(s))
    assert report.summary() == "Kept 6 pairs from Books v1 (OPUS)."
    assert stored(folder) == PAIRS
    assert "Downloading" in stages


@pytest.mark.parametrize(
    ("name", "cause"),
    {
        "Cut": "broke off",
        "Gone": "Not Found",
        "Junk": "damaged",
        "Local": "web address",
        "Other": "has no",
    }.items(),
)
def test_a_broken_download_leaves_nothing(opus, folder, tmp_path, monkeypatch, name, cause):
    (tmp_path / "downloads").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "downloads"))
    with pytest.raises(BilexError, match=cause):
        download_opus(folder, name, ["ko", "en"])
    assert not list_corpora(folder)
    assert not list((tmp_path / "downloads").iterdir())


def test_the_page_asks_opus_only_when_told_to(opus, folder, serve, page):
    page.goto(f"{serve(folder.path).url}/corpora")
    page.get_by_role("radio", name="OPUS").click()
    ask = page.get_by_role("button", name="List its corpora")
    expect(ask).to_be_visible()
    assert not opus.requests
    ask.click()
    expect(page.get_by_text("OPUS has none.")).to_have_count(2)
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
    page.get_by_role("button", name="Download and load").click()
    expect(page.get_by_text("Kept 6 pairs")).to_be_visible()
    assert stored(folder) == PAIRS

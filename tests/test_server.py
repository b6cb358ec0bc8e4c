"""Whom the server answers, alone and for a team."""

import http.client
import re
import shutil
import ssl
import subprocess
import sys
from urllib.parse import urlencode

import psutil
import pytest
from live import Server
from playwright.sync_api import expect

from bilex.project.folder import Folder
from bilex.resources import shipped
from bilex.server.accounts import Accounts

PASSWORD = "correct horse battery"
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def ask(server, path="/", method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, body, headers)
    return connection.getresponse()


def sign_in(server, name, password, path="/"):
    return ask(server, path, "POST", urlencode({"name": name, "password": password}))


@pytest.fixture
def accounts(tmp_path):
    accounts = Accounts(tmp_path / "team")
    accounts.set_password("검토자 first", PASSWORD)
    Folder.create(tmp_path / "team" / "shared", "ko", "es")
    return accounts


@pytest.fixture
def team(accounts, serve):
    return serve(accounts.folder, "serve")


@pytest.fixture(params=["bilex app", "streamlit run"])
def local(request, tmp_path, monkeypatch):
    server = Server(tmp_path / "projects", tmp_path / "server.log")
    if request.param == "streamlit run":
        monkeypatch.setenv("BILEX_FOLDER", str(tmp_path))
        flags = [f"--server.port={server.port}", "--server.headless=true"]
        server.command = [sys.executable, "-m", "streamlit", "run", shipped("app.py"), *flags]
    server.start()
    yield server
    server.stop()


def test_the_app_stays_on_this_machine(local, page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.route(lambda url: not url.startswith(local.url), lambda route: route.abort())
    page.goto(local.url)
    expect(page.get_by_role("button", name="Try the demo")).to_be_visible()
    assert [url for url in addresses if not url.startswith((local.url, "data:"))] == []

    sockets = psutil.Process(local.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

    assert ask(local, Host=f"localhost:{local.port}").status == 200
    assert ask(local, Host="other.invalid").status == 403
    assert ask(local, "/_stcore/stream", Origin=local.url, **WEBSOCKET).status == 101
    for origin in ("http://other.invalid", "http://127.0.0.1:1", "null"):
        assert ask(local, "/_stcore/stream", Origin=origin, **WEBSOCKET).status == 403
        assert ask(local, "/_stcore/upload_file/a/b", "PUT", Origin=origin).status == 403


def test_a_team_server_gives_nothing_before_sign_in(team, accounts):
    claim = {"X-Bilex-Reviewer": "second"}
    for path in ("/", "/review", "/media/a.xlsx", "/_stcore/health", "/_stcore/metrics"):
        assert ask(team, path, **claim).status == 401
    assert ask(team, "/_stcore/upload_file/a/b", "PUT", "text").status == 401
    assert ask(team, "/_stcore/stream", **WEBSOCKET).status == 403
    assert sign_in(team, "검토자 first", "not the password").status == 401
    assert sign_in(team, "second", PASSWORD).status == 401

    welcome = sign_in(team, "검토자 first", PASSWORD, "/word?word=a")
    assert (welcome.status, welcome.headers["Location"]) == (303, "/word?word=a")
    assert "HttpOnly" in welcome.headers["Set-Cookie"]
    cookie = welcome.headers["Set-Cookie"].split(";")[0]
    assert ask(team, Cookie=cookie).status == 200
    assert ask(team, "/_stcore/stream", Cookie=cookie, **WEBSOCKET).status == 101

    accounts.set_password("second", PASSWORD)
    assert ask(team, Cookie=re.sub(r"=[^.]*", "=second", cookie)).status == 401
    accounts.set_password("검토자 first", PASSWORD)
    assert ask(team, Cookie=cookie).status == 401
    assert PASSWORD not in (accounts.folder / ".accounts.json").read_text()


def test_wrong_passwords_are_slowed_down(team):
    statuses = [sign_in(team, "second", "not the password").status for _ in range(11)]
    assert statuses == [401] * 10 + [429]


def test_the_signed_in_name_reviews_and_can_name_no_path(team, accounts, open_page):
    page = open_page(extra_http_headers={"X-Bilex-Reviewer": "second"})
    page.goto(f"{team.url}/extract?reviewer=second&project=..")
    page.get_by_label("Name").fill("검토자 first")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("Signed in as")).to_have_text("Signed in as 검토자 first")
    expect(page.get_by_role("heading", name="Extract")).to_be_visible()
    expect(page.get_by_role("textbox", name="Reviewer")).to_have_count(0)

    accounts.remove("검토자 first")
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_text("Connecting")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_gives_https_and_a_secure_cookie(accounts, serve, tmp_path):
    certificate, key = str(tmp_path / "certificate.pem"), str(tmp_path / "key.pem")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
    subprocess.run([*request.split(), "-out", certificate, "-keyout", key], check=True)
    options = ("--address", "127.0.0.1", "--certificate", certificate, "--key", key)
    server = serve(accounts.folder, "serve", *options)
    context = ssl.create_default_context(cafile=certificate)
    connection = http.client.HTTPSConnection("localhost", server.port, context=context)
    connection.request("POST", "/", urlencode({"name": "검토자 first", "password": PASSWORD}))
    assert "Secure" in connection.getresponse().headers["Set-Cookie"]

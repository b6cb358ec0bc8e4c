"""A real server and a real Chromium, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")


class Refused(Exception):
    """A command failed, with this sentence."""


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """`bilex app PATH`, or another serving command. It keeps its port when started again."""

    def __init__(self, path, log, *command, bilex=(sys.executable, "-m", "bilex")):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = log
        command = command or ("app", "--no-browser")
        self.command = [*bilex, *command, str(path), "--port", str(self.port)]

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self.log.parent
            )
        eventually(self.is_listening)

    def is_listening(self):
        assert self.process.poll() is None, self.log.read_text(errors="replace")
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def stop(self):
        """Kill it without warning, as a power cut would."""
        self.process.kill()
        self.process.wait()


def reach_first_card(page):
    page.get_by_role("button", name="Try the demo").click()
    page.locator("h2.headword").wait_for(timeout=180_000)


def installed_chromium():
    """Return the browser that CHROMIUM names or PATH holds; None means Playwright's own."""
    found = filter(None, map(shutil.which, CHROMIUM_NAMES))
    return os.environ.get("CHROMIUM") or next(found, None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=installed_chromium(), args=QUIET)


def new_page(browser, **options):
    context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
    context.set_default_timeout(60_000)
    return context.new_page()

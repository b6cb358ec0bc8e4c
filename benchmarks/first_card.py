"""Install bilex as a user would, and time the demo from its button to the first card.

python benchmarks/first_card.py [PYTHON ...] [--from wheel|git] [--starts 3]

Each Python, by default this one, gets a new environment outside the checkout, with a wheel built
from the checkout or with its git URL, which gives the last commit. The very first start includes
compiling the kernels.
"""

import argparse
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
from live import Server, launch_chromium, new_page, reach_first_card  # noqa: E402

SECONDS_READING_HOME = 2


def uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def install(python: str, origin: str, scratch: Path) -> Path:
    """Return the installed command."""
    environment, package = scratch / "environment", f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        uv("build", "--out-dir", scratch, ROOT)
        package = str(next(scratch.glob("*.whl")))
    uv("venv", "--python", python, environment)
    uv("pip", "install", "--python", environment, "--compile-bytecode", package)
    return Path(sysconfig.get_path("scripts", "venv", {"base": environment}), "bilex")


def seconds_to_first_card(browser: Browser, bilex: Path, projects: Path) -> float:
    server = Server(projects, projects.with_suffix(".log"), bilex=(bilex,))
    server.start()
    page = new_page(browser)
    try:
        page.goto(server.url)
        page.get_by_role("button", name="Try the demo").wait_for()
        time.sleep(SECONDS_READING_HOME)
        began = time.monotonic()
        reach_first_card(page)
        return time.monotonic() - began
    finally:
        page.context.close()
        server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=[sys.executable])
    parser.add_argument("--from", dest="origin", choices=("wheel", "git"), default="wheel")
    parser.add_argument("--starts", type=int, default=3, help="after the very first")
    options = parser.parse_args()
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for python in options.pythons:
            with tempfile.TemporaryDirectory() as scratch:
                bilex = install(python, options.origin, Path(scratch))
                first, *later = (
                    seconds_to_first_card(browser, bilex, Path(scratch, f"projects-{start}"))
                    for start in range(options.starts + 1)
                )
            version = subprocess.check_output([python, "--version"], encoding="ascii").strip()
            usual = f", later {statistics.median(later):.1f} s (goal 5)" if later else ""
            print(f"{version}, {options.origin}: very first start {first:.1f} s (goal 30){usual}")


if __name__ == "__main__":
    main()

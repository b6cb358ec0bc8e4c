"""Run bilex from a checkout. Each command first installs what it needs, into .venv.

python run.py app [FOLDER]    start the web app; any other `bilex` command works the same way
python run.py test [OPTIONS]  run the tests, with pytest's options
python run.py lint            check style, types and the direction of imports
"""

import os
import platform
import shutil
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path
from runpy import run_path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LINTERS = ("ruff check", "ruff format --check", "mypy", "lint-imports")


def run(program: str, *arguments: str, cwd: Path = ROOT) -> None:
    subprocess.run([PROGRAMS / program, *arguments], cwd=cwd, check=True)


def install(requirements: str) -> None:
    """Install bilex and the requirements, unless nothing has changed since the last time."""
    sources = ("pyproject.toml", "requirements.txt", requirements)
    wanted = b"".join((ROOT / name).read_bytes() for name in sources)
    stamp = ENVIRONMENT / f"installed-{requirements}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}, which takes a few minutes the first time.", flush=True)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    options = ("--quiet", "--disable-pip-version-check", "--requirement", requirements)
    run("python", "-m", "pip", "install", *options, "--editable", ".")
    stamp.write_bytes(wanted)


def is_root_on_debian() -> bool:
    with suppress(OSError):
        return platform.freedesktop_os_release()["ID"] == "debian" and os.geteuid() == 0
    return False


def install_chromium() -> None:
    if run_path(str(ROOT / "tests" / "live.py"))["installed_chromium"]():
        return
    if is_root_on_debian():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(
            ["apt-get", "install", "-qq", "--no-install-recommends", "chromium"], check=True
        )
    else:
        run("playwright", "install", "chromium")


def main(command: str = "app", *arguments: str) -> None:
    install("requirements-dev.txt" if command in ("test", "lint") else "requirements.txt")
    if command == "test":
        install_chromium()
        run("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments)
    elif command == "lint":
        for linter in LINTERS:
            run(*linter.split())
    else:
        run("bilex", command, *arguments, cwd=Path.cwd())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("bilex needs Python 3.11 or newer: run this with such a Python.")
    try:
        main(*sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)

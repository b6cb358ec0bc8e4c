"""Run bilex from a checkout. Each command first installs what it needs, into .venv.

python run.py app [FOLDER]      start the web app; any other `bilex` command works the same way
python run.py install EXTRA...  add optional parts: ja, zh, encoder
python run.py test [OPTIONS]    run the tests, with pytest's options
python run.py lint              check style, types and the direction of imports
"""

import os
import platform
import shutil
import signal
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
FOR_USE = ("--compile-bytecode", "--editable", ".")
FOR_DEVELOPMENT = ("--requirement", "requirements-dev.txt", "--editable", ".[ja,zh]")


def run(program: str, *arguments: str, cwd: Path | None = ROOT) -> None:
    subprocess.run([PROGRAMS / program, *arguments], cwd=cwd, check=True)


def install(*options: str) -> None:
    """Install with uv, which takes seconds where pip takes minutes."""
    print(f"Installing into {ENVIRONMENT}", flush=True)
    if not shutil.which("uv", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    run("uv", "pip", "install", "--quiet", "--python", str(ENVIRONMENT), *options)


def install_once(purpose: str, options: tuple[str, ...]) -> None:
    sources = [ROOT / "pyproject.toml", *sorted(ROOT.glob("requirements*.txt"))]
    wanted = b"".join([bytes(ROOT), *map(Path.read_bytes, sources)])
    stamp = ENVIRONMENT / f"installed-for-{purpose}"
    if not stamp.exists() or stamp.read_bytes() != wanted:
        install("--reinstall-package", "bilex", *options)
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
    if command == "install":
        install("--editable", f".[{','.join(arguments)}]")
    elif command == "test":
        install_once("development", FOR_DEVELOPMENT)
        install_chromium()
        run("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments)
    elif command == "lint":
        install_once("development", FOR_DEVELOPMENT)
        for linter in LINTERS:
            run(*linter.split())
    else:
        install_once("use", FOR_USE)
        signal.signal(signal.SIGINT, lambda *_: None)  # bilex hears Ctrl-C too, and ends in order
        run("bilex", command, *arguments, cwd=None)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("bilex needs Python 3.11 or newer: run this with such a Python.")
    try:
        main(*sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)

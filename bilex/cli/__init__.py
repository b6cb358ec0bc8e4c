"""The `bilex` command. Its modules import the library late, so that help is instant."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from bilex.cli import corpora, dictionary, projects, runs, serving  # noqa: F401 (they add commands)
from bilex.cli.common import commands
from bilex.failures import describe


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    atexit.register(gc.freeze)  # or leaving would search all that was loaded for cycles
    try:
        commands.main(arguments, "bilex", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
    except click.UsageError as error:
        # Click follows some causes with a second sentence, such as a guess at what was meant.
        cause = " ".join(error.format_message().split()).rstrip(".?)").replace(". ", "; ")
        command = error.ctx.command_path if error.ctx else "bilex"
        _fail(f"{cause}: see `{command} --help`.", 2)
    except click.Abort:
        _fail("Stopped, and nothing half done was kept.")
    except Exception as error:
        if os.environ.get("BILEX_DEBUG"):
            raise
        _fail(describe(error))


def _fail(sentence: str, status: int = 1) -> NoReturn:
    click.echo(sentence, err=True)
    sys.exit(status)

"""The `bilex` command. Its modules import the library late, so that help is instant."""

import io
import sys
from collections.abc import Sequence

import click

from bilex.cli import corpora, dictionary, projects, runs, serving  # noqa: F401 (they add commands)
from bilex.cli.common import commands
from bilex.failures import foreseen


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        commands.main(arguments, "bilex", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
    except click.UsageError as error:
        cause = " ".join(error.format_message().split()).rstrip(".")
        command = error.ctx.command_path if error.ctx else "bilex"
        click.echo(f"{cause}: see `{command} --help`.", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit("Stopped, and nothing half done was kept.")
    except Exception as error:
        if (failure := foreseen(error)) is None:
            raise
        sys.exit(" ".join(str(failure).splitlines()))

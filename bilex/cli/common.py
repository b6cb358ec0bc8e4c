"""What the commands share: the group, the PROJECT argument, progress and tables."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

import bilex

QUIET_SECONDS = 2
SECONDS_BETWEEN_LINES = 10
OPTION_OR_PATH = re.compile(r"^-|[./\\]")
PATH = click.Path(path_type=Path, readable=False)

reviewer_option = click.option(
    "--reviewer", metavar="NAME", help="Whose decisions these are.  [default: your login name]"
)
run_option = click.option("--run", type=int, help="A run's number.  [default: the latest]")
reverse_option = click.option("--reverse", is_flag=True, help="Go from target to source.")
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let `--languages` and `--columns` take one value or two, which click cannot."""
        spread: list[str] = []
        for place, argument in enumerate(args):
            option = args[place - 2] if place >= 2 else ""
            if option in ("--languages", "--columns") and not OPTION_OR_PATH.search(argument):
                spread.append(option)
            spread.append(argument)
        return super().parse_args(ctx, spread)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(bilex.__version__)
def commands() -> None:
    """Build a bilingual dictionary for a language pair that has none.

    Start with `bilex app`, or with init, add, extract and export.
    """


commands.command_class = Command


class Reporter:
    """Shows progress in place on a terminal, and elsewhere as a line now and then."""

    def __init__(self) -> None:
        self.stage, self.width = "", 0
        self.began = self.shown = time.monotonic()
        click.get_current_context().call_on_close(self.clear)

    def __call__(self, stage: str, share: float) -> None:
        now, line = time.monotonic(), f"{stage} {share:.0%}" if share else stage
        if sys.stderr.isatty():
            self.width = max(self.width, len(line))
            click.echo(f"\r{line:{self.width}}", nl=False, err=True)
        elif now > self.began + QUIET_SECONDS and (
            stage != self.stage or now > self.shown + SECONDS_BETWEEN_LINES
        ):
            click.echo(line)  # standard error is for the failure alone
            self.stage, self.shown = stage, now

    def clear(self) -> None:
        if self.width:
            click.echo(f"\r{'':{self.width}}\r", nl=False, err=True)


def says(function: Callable[..., str]) -> Callable[..., None]:
    """Print what a command returns, once its line of progress has gone."""

    @wraps(function)
    def command(*arguments: Any, **options: Any) -> None:
        said = function(*arguments, **options)
        click.get_current_context().close()
        click.echo(said)

    return command


def on_project(name: str) -> Callable[[Callable[..., str]], click.Command]:
    """Add a command whose first argument is PROJECT, which it receives opened."""

    def add(function: Callable[..., str]) -> click.Command:
        @wraps(function)
        def opened(project: Path, reviewer: str | None = None, **options: Any) -> str:
            return function(
                bilex.Project(project, reviewer=reviewer, progress=Reporter()), **options
            )

        return commands.command(name)(click.argument("project", type=PATH)(says(opened)))

    return add


def ask_first(question: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.UsageError("Nobody is there to confirm this, so it needs --yes")
    click.confirm(question, abort=True)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [header, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

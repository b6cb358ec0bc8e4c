"""Commands that record decisions, and bring dictionaries in and out."""

from pathlib import Path
from typing import Any

import click

import bilex
from bilex.cli.common import (
    PATH,
    ask_first,
    on_project,
    reverse_option,
    reviewer_option,
    table,
    yes_option,
)
from bilex.project.times import local_time

COUNT = click.IntRange(min=0)
targets_argument = click.argument("targets", metavar="TARGET...", nargs=-1, required=True)


@on_project("accept")
@click.argument("source")
@targets_argument
@reviewer_option
def accept(project: "bilex.Project", source: str, targets: tuple[str, ...]) -> str:
    """Accept translations of a headword."""
    return f"Recorded as action {project.accept(source, *targets)}."


@on_project("reject")
@click.argument("source")
@targets_argument
@reviewer_option
def reject(project: "bilex.Project", source: str, targets: tuple[str, ...]) -> str:
    """Reject translations of a headword."""
    return f"Recorded as action {project.reject(source, *targets)}."


@on_project("history")
@click.argument("word", required=False)
def history(project: "bilex.Project", word: str | None) -> str:
    """List the latest actions, or all those on a headword."""
    rows = (
        (a.id, local_time(a.made_at), a.reviewer, a.summary + (" (undone)" if a.undone_by else ""))
        for a in project.history(word)
    )
    return table(["action", "time", "reviewer", "what"], rows)


@on_project("undo")
@click.argument("action", type=int)
@reviewer_option
def undo(project: "bilex.Project", action: int) -> str:
    """Undo an action, by its number in the history."""
    project.undo(action)
    return f"Undid action {action}."


@on_project("import")
@click.argument("file", type=PATH)
@click.option(
    "--as", "kind", required=True, type=click.Choice(["seed", "gold", "accepted", "rejected"])
)
@reviewer_option
def import_(project: "bilex.Project", file: Path, kind: str) -> str:
    """Read a dictionary: to learn from, to measure on, or as decisions."""
    return project.import_(file, kind).summary()


@on_project("imports")
def imports(project: "bilex.Project") -> str:
    """List the imports, newest first."""
    rows = ((i.id, local_time(i.made_at), i.reviewer, i.summary) for i in project.imports())
    return table(["import", "time", "reviewer", "what"], rows)


@on_project("undo-import")
@click.argument("name", metavar="IMPORT")
@reviewer_option
@yes_option
def undo_import(project: "bilex.Project", name: str, yes: bool) -> str:
    """Take back a whole import, by its name in the list."""
    ask_first(f"Take back import {name}?", yes)
    return f"Undid: {project.undo_import(name).summary}"


@on_project("export")
@click.argument("out", type=PATH)
@reverse_option
@click.option(
    "--candidates", type=COUNT, default=0, metavar="N", help="Add N undecided a headword."
)
def export(project: "bilex.Project", out: Path, reverse: bool, candidates: int) -> str:
    """Write the accepted pairs. The extension of OUT picks the format."""
    return project.export(out, reverse=reverse, candidates=candidates).summary()


@on_project("sheet")
@click.argument("out", metavar="OUT.xlsx", type=PATH)
@click.option("--headwords", type=click.IntRange(min=1), default=200, show_default=True)
@click.option("--skip", type=COUNT, default=0, metavar="N", help="Headwords to leave to others.")
@click.option("--top", type=click.IntRange(1, 20), default=5, show_default=True)
@reverse_option
def sheet(project: "bilex.Project", out: Path, **options: Any) -> str:
    """Write a review sheet for a colleague who works offline."""
    return project.sheet(out, **options)


@on_project("import-sheet")
@click.argument("file", type=PATH)
@click.option("--reviewer", required=True, metavar="NAME", help="The colleague who filled it in.")
def import_sheet(project: "bilex.Project", file: Path) -> str:
    """Record the verdicts of a review sheet."""
    return project.import_sheet(file, project.reviewer).summary()

"""Commands on a project as a whole: creating, moving, checking and restoring it."""

from pathlib import Path

import click

import bilex
from bilex.cli.common import (
    PATH,
    Reporter,
    ask_first,
    commands,
    on_project,
    says,
    table,
    yes_option,
)
from bilex.errors import BadProject


@commands.command()
@click.argument("project", type=PATH)
@click.option("--source", required=True, metavar="LANGUAGE", help="The headwords' language.")
@click.option("--target", required=True, metavar="LANGUAGE", help="The translations' language.")
@click.option("--pivot", default="en", show_default=True, metavar="LANGUAGE")
@says
def init(project: Path, source: str, target: str, pivot: str) -> str:
    """Create a project. A language is a code or a name: ko, ko-KR, Korean."""
    return f"Created {project}: {bilex.Project.init(project, source, target, pivot).folder.title}."


@commands.command()
@click.argument("project", type=PATH)
@says
def demo(project: Path) -> str:
    """Create the demo project and extract from it."""
    from bilex.project.demo import NOTICE

    bilex.Project.demo(project, progress=Reporter())
    return f"Created {project}. {NOTICE}"


@on_project("archive")
@click.argument("out", type=PATH)
@click.option("--corpora/--no-corpora", default=True, help="Take the corpora too, or leave them.")
def archive(project: "bilex.Project", out: Path, corpora: bool) -> str:
    """Pack the project into one file, OUT.bilex."""
    return project.archive(out, corpora=corpora)


@commands.command()
@click.argument("archive", type=PATH)
@click.argument("project", type=PATH)
@says
def unarchive(archive: Path, project: Path) -> str:
    """Make a new project of an archive."""
    folder = bilex.Project.unarchive(archive, project, progress=Reporter()).folder
    return f"Created {project}: {folder.title}."


@on_project("check")
def check(project: "bilex.Project") -> str:
    """Verify the database, the decisions, the corpora and the runs."""
    from bilex.project.checking import SOUND

    if faults := project.check():
        raise BadProject(" ".join(faults))
    return SOUND


@on_project("backup")
def backup(project: "bilex.Project") -> str:
    """Back the decisions up now."""
    return f"Wrote {project.back_up().path}."


@commands.command()
@click.argument("project", type=PATH)
@says
def backups(project: Path) -> str:
    """List the backups, newest first."""
    from bilex.project.backups import list_backups

    return table(["backup", "made"], ((b.name, b.summary()) for b in list_backups(project)))


@commands.command()
@click.argument("project", type=PATH)
@click.argument("backup", required=False)
@yes_option
@says
def restore(project: Path, backup: str | None, yes: bool) -> str:
    """Go back to a backup, by default the newest. The present state is kept as another."""
    from bilex.project.backups import find_backup

    chosen = find_backup(project, backup)
    ask_first(f"Take all decisions back to the backup of {chosen.summary()}?", yes)
    return bilex.Project.restore(project, chosen.name)

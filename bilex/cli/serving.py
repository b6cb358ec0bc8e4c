"""Commands that start the web app, alone or for a team."""

from pathlib import Path
from typing import Any

import click

from bilex.cli.common import PATH, ask_first, commands, says, yes_option
from bilex.errors import MissingInput

port_option = click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="[default: the first free from 8501]"
)


@commands.command()
@click.argument("folder", type=PATH, required=False)
@port_option
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser.")
def app(folder: Path | None, port: int | None, browser: bool) -> None:
    """Start the web app, for this machine only.

    FOLDER is a project or a folder of projects: by default the project you are in, or else
    bilex-projects in your home folder.
    """
    from bilex.project.workspace import default_path
    from bilex.server.launch import serve_locally

    serve_locally(folder or default_path(), port, browser)


@commands.command()
@click.argument("folder", type=PATH)
@click.option("--host", default="localhost", help="The name that the team's browsers use.")
@click.option("--certificate", type=PATH, help="A PEM certificate for that name.")
@click.option("--key", type=PATH, help="Its private key.")
@click.option(
    "--address", help="Where to listen.  [default: all with a certificate, else loopback]"
)
@port_option
@click.option(
    "--reviewer", "names", multiple=True, help="Make this account if it is new; repeatable."
)
def serve(folder: Path, names: tuple[str, ...], **options: Any) -> None:
    """Serve the web app to a team, behind sign-in."""
    from bilex.server.accounts import Accounts, tidy
    from bilex.server.launch import serve_team

    accounts = Accounts(folder)
    for name in map(tidy, names):
        if name not in accounts.names():
            click.echo(f"The password of {name}, shown only now: {accounts.set_password(name)}")
    if not accounts.names():
        raise MissingInput("Nobody could sign in: name each of the team with --reviewer NAME.")
    serve_team(folder, **options)


@commands.command()
@click.argument("folder", type=PATH)
@says
def accounts(folder: Path) -> str:
    """List the reviewers who may sign in."""
    from bilex.server.accounts import Accounts

    return "\n".join(Accounts(folder).names())


@commands.command()
@click.argument("folder", type=PATH)
@click.argument("name")
@click.option("--choose", is_flag=True, help="Type the password instead of getting a random one.")
@says
def password(folder: Path, name: str, choose: bool) -> str:
    """Make an account, or give it a new password."""
    from bilex.server.accounts import Accounts

    typed = click.prompt("Password", hide_input=True, confirmation_prompt=True) if choose else None
    new = Accounts(folder).set_password(name, typed)
    return f"Set the password of {name}." if choose else f"The password of {name}: {new}"


@commands.command()
@click.argument("folder", type=PATH)
@click.argument("name")
@yes_option
@says
def remove_account(folder: Path, name: str, yes: bool) -> str:
    """Sign a reviewer out for good. Their decisions stay."""
    from bilex.server.accounts import Accounts

    ask_first(f"Remove the account of {name}?", yes)
    Accounts(folder).remove(name)
    return f"Removed the account of {name}."

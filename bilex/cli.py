"""The `bilex` command."""

from pathlib import Path

import click


@click.group()
def main() -> None:
    """Build a bilingual dictionary for a language pair that has none."""


@main.command()
@click.argument("folder", type=Path)
@click.option("--port", type=click.IntRange(1, 65535))
@click.option("--browser/--no-browser", default=True)
def app(folder: Path, port: int | None, browser: bool) -> None:
    """Start the web app."""
    from bilex.server.launch import serve_locally

    serve_locally(folder, port, browser)

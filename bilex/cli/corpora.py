"""Commands that load, list and remove corpora."""

from pathlib import Path

import click

import bilex
from bilex.cli.common import PATH, ask_first, on_project, table, yes_option


@on_project("add")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option(
    "--languages",
    multiple=True,
    required=True,
    metavar="L [L]",
    help="One for comparable text; two for parallel text, in the order of files or columns.",
)
@click.option("--name", help="What to call the corpus.  [default: its file's name]")
@click.option("--columns", multiple=True, type=int, metavar="N [N]", help="Counted from 1.")
@click.option("--trust-languages", is_flag=True, help="Load text that looks like another language.")
@click.option("--preview", is_flag=True, help="Show how it would be read, and load nothing.")
def add(
    project: "bilex.Project",
    files: tuple[Path, ...],
    languages: tuple[str, ...],
    name: str | None,
    columns: tuple[int, ...],
    trust_languages: bool,
    preview: bool,
) -> str:
    """Load a corpus from files, folders or archives."""
    options = {"columns": columns or None, "trust_languages": trust_languages}
    if not preview:
        return project.add(files, languages, name=name, **options).summary()
    if (seen := project.preview(files, languages, **options)).problem:
        raise seen.problem
    return seen.summary()


@on_project("opus")
@click.argument("name", required=False)
@click.option("--languages", multiple=True, required=True, metavar="L L")
def opus(project: "bilex.Project", name: str | None, languages: tuple[str, ...]) -> str:
    """List the corpora that OPUS has for two languages, or download and load the one named."""
    from bilex.project.loading import corpus_languages
    from bilex.project.opus import list_opus

    if len(languages) != 2:
        raise click.UsageError("OPUS needs two languages")
    if name:
        return project.download(name, languages).summary()
    found = list_opus(*corpus_languages(project.folder, languages))
    rows = ((c.name, c.version, c.pairs or "?", c.kilobytes or "?") for c in found)
    return table(["name", "version", "pairs", "KB"], rows)


@on_project("corpora")
def corpora(project: "bilex.Project") -> str:
    """List the corpora, and say how well the two pivot sides overlap."""
    from bilex.project.corpora import pivot_overlap

    rows = ((c.id, "-".join(c.languages), c.sentences, c.name) for c in project.corpora())
    listing = table(["number", "languages", "sentences", "name"], rows)
    overlap = pivot_overlap(project.folder)
    return listing if overlap is None else f"{listing}\nPivot overlap: {overlap:.0%}"


@on_project("remove-corpus")
@click.argument("number", type=int)
@yes_option
def remove_corpus(project: "bilex.Project", number: int, yes: bool) -> str:
    """Remove a corpus. Decisions stay."""
    ask_first(f"Remove corpus {number}?", yes)
    project.remove_corpus(number)
    return f"Removed corpus {number}."

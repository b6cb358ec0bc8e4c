"""Commands that extract candidates, read them and measure them."""

import json
from pathlib import Path
from typing import Any

import click

import bilex
from bilex.cli.common import (
    PATH,
    ask_first,
    on_project,
    reverse_option,
    run_option,
    table,
    yes_option,
)
from bilex.errors import MissingInput
from bilex.project.settings import ASSOCIATIONS, METHODS, PRESETS, SIMILARITIES, WEIGHTINGS
from bilex.project.times import local_time

TOP = click.IntRange(min=1)


@on_project("extract")
@click.option("--method", type=click.Choice(METHODS), default="best", show_default=True)
@click.option("--weighting", type=click.Choice(WEIGHTINGS), help="Of pivot words.")
@click.option("--similarity", type=click.Choice(SIMILARITIES))
@click.option("--association", type=click.Choice(ASSOCIATIONS), help="For `standard`.")
@click.option("--epochs", type=int, metavar="N", help="For `iterative` and `best`.")
@reverse_option
@click.option(
    "--preset", type=click.Choice(PRESETS), default="default", help="The papers' settings."
)
@click.option("--encoder", metavar="MODEL", help="For `best`: a model's hub name, or its folder.")
def extract(project: "bilex.Project", **settings: Any) -> str:
    """Rank candidate translations for every headword."""
    from bilex.project.extraction_job import outcome_of

    return outcome_of(project.extract(**settings))


@on_project("candidates")
@click.argument("out", metavar="OUT.tsv", type=PATH)
@click.option("--top", type=TOP, default=20, show_default=True, help="A run keeps 20 at most.")
@run_option
def candidates(project: "bilex.Project", out: Path, top: int, run: int | None) -> str:
    """Write every headword's candidates: source, target, rank and score."""
    chosen = project.run(run)
    chosen.write_candidates(out, top)
    return f"Wrote {(chosen.targets[:, :top] >= 0).sum():,} candidates to {out}."


@on_project("lookup")
@click.argument("word")
@click.option("--top", type=TOP, default=5, show_default=True)
@run_option
def lookup(project: "bilex.Project", word: str, top: int, run: int | None) -> str:
    """Show a headword's candidates and the pivot words that lead to them."""
    chosen = project.run(run)
    if not (found := chosen.candidates(word, top)):
        raise MissingInput(f"The run has no candidate for {word}: try its citation form.")
    rows = (
        (
            c.rank,
            f"{c.score:.3f}",
            c.target,
            ", ".join(p.pivot for p in chosen.pivot_paths(word, c.target)[:3]),
        )
        for c in found
    )
    return table(["rank", "score", "target", "through"], rows)


@on_project("evaluate")
@click.option("--json", "as_json", is_flag=True, help="All figures, with every epoch's.")
@run_option
def evaluate(project: "bilex.Project", as_json: bool, run: int | None) -> str:
    """Measure a run: accuracy, MRR and coverage, by frequency band."""
    evaluation = project.evaluate(run)
    return json.dumps(evaluation.as_dict(), indent=1) if as_json else evaluation.summary()


@on_project("runs")
def runs(project: "bilex.Project") -> str:
    """List the runs, newest first."""
    rows = (
        (local_time(r.started_at), f"{r.seconds:.0f} s" if r.finished else "running", r.label)
        for r in project.runs()
    )
    return table(["started", "took", "run"], rows)


@on_project("remove-run")
@click.argument("number", type=int)
@yes_option
def remove_run(project: "bilex.Project", number: int, yes: bool) -> str:
    """Remove a run. Decisions stay."""
    ask_first(f"Remove run {number}?", yes)
    project.remove_run(number)
    return f"Removed run {number}."

"""Learn from the decisions in the background, and say what that changed."""

import numpy as np

from bilex.progress import Progress
from bilex.project import jobs
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.project.runs import open_run
from bilex.review.queues import among
from bilex.review.standing import Standing, side_of

TITLE = "Applying the decisions"
EXAMPLES = 4


def start_applying(folder: Folder, run: Run) -> None:
    if not any(job.active and job.title == TITLE for job in jobs.list_jobs(folder)):
        jobs.start(folder, TITLE, apply_decisions, run_id=run.info.id)


def apply_decisions(folder: Folder, progress: Progress, run_id: int) -> str:
    """Extract again with the settings of a run."""
    from bilex.project.extraction import extract  # the server itself never loads the kernels

    before = open_run(folder, run_id)
    return what_changed(folder, before, extract(folder, before.info.settings, progress))


def what_changed(folder: Folder, before: Run, after: Run) -> str:
    with folder.reading() as database:
        decided = among(after, Standing(database, side_of(after.info.settings.reverse)).decided)
    earlier = before.headwords.find_all(after.headwords.words)
    old, new = before.targets[earlier, 0], after.targets[:, 0]
    compared = ~decided & (earlier >= 0) & (old >= 0) & (new >= 0)
    renumbered = after.translations.find_all(before.translations.words)
    changed = np.flatnonzero(compared & (renumbered[old] != new))
    if not len(changed):
        return f"The first candidate is the same for all {compared.sum():,} undecided headwords."
    examples = "; ".join(
        f"{after.headwords.words[row]}: {before.translations.words[old[row]]}"
        f" → {after.translations.words[new[row]]}"
        for row in changed[:EXAMPLES].tolist()
    )
    return (
        f"{len(changed):,} of {compared.sum():,} undecided headwords have a new first candidate"
        f" ({examples})."
    )

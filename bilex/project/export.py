"""Exporting the dictionary, in either direction."""

from dataclasses import dataclass, replace
from pathlib import Path

from bilex.errors import BadInput, MissingInput
from bilex.formats.dictionary import all_formats, format_for
from bilex.formats.dictionary.alphabet import in_alphabetical_order
from bilex.formats.dictionary.reversal import gathered, turned
from bilex.formats.entry import Dictionary, Entry, Sense, Translation
from bilex.project import decisions
from bilex.project.atomic import replacing
from bilex.project.folder import Folder
from bilex.project.garbage import without_collecting_garbage
from bilex.text.plural import counted
from bilex.text.tokens import fold


@dataclass(frozen=True)
class ExportReport:
    path: Path
    format: str
    accepted: int
    candidates: int

    def summary(self) -> str:
        candidates = f" and {counted(self.candidates, 'candidate')}" if self.candidates else ""
        pairs = counted(self.accepted, "accepted pair")
        return f"Exported {pairs}{candidates} to {self.path} ({self.format})."


@without_collecting_garbage()
def export_dictionary(
    folder: Folder, path: Path, *, reverse: bool = False, candidates: int = 0
) -> ExportReport:
    """Write the accepted pairs and, marked as such, so many undecided candidates per headword."""
    format = format_for(path.suffix)
    if format is None:
        endings = ", ".join(format.suffix for format in all_formats())
        raise BadInput(f"The name {path.name} chooses no format: end it in one of {endings}.")
    if candidates < 0:
        raise BadInput(f"{candidates} candidates cannot be exported: ask for 0 or more.")
    entries = decisions.entries(folder)
    if reverse:
        entries = _reversed(entries)
    if candidates:
        entries = _with_candidates(entries, _proposals(folder, reverse, candidates))
    if not (entries or format.may_be_empty):
        raise MissingInput("No pair is accepted yet: review some, or export with candidates.")
    languages = folder.ends(reverse)
    dictionary = Dictionary(languages, in_alphabetical_order(entries, languages[0]), reverse)
    with replacing(path) as draft:
        format.write(draft, dictionary)
    statuses = [t.status for entry in entries for s in entry.senses for t in s.translations]
    proposed = statuses.count("candidate")
    return ExportReport(path, format.name, len(statuses) - proposed, proposed)


def _reversed(entries: list[Entry]) -> list[Entry]:
    return gathered(piece for entry in entries for piece in turned(entry))


def _proposals(folder: Folder, reverse: bool, top: int) -> list[Entry]:
    from bilex.project.proposals import run_for, undecided_candidates

    run = run_for(folder, reverse)
    proposals = []
    for headword, word_class, candidates, _ in undecided_candidates(folder, run, top):
        marked = (Translation(word, status="candidate", score=score) for word, score in candidates)
        proposals.append(Entry(headword, (Sense(tuple(marked)),), part_of_speech=word_class.label))
    return proposals if run.info.settings.reverse == reverse else _reversed(proposals)


def _with_candidates(entries: list[Entry], proposals: list[Entry]) -> list[Entry]:
    """Candidates make a last sense of their headword's first entry, or an entry of their own."""
    places = {fold(entry.headword): place for place, entry in reversed(list(enumerate(entries)))}
    joined = list(entries)
    for proposal in proposals:
        place = places.setdefault(fold(proposal.headword), len(joined))
        if place == len(joined):
            joined.append(proposal)
        else:
            joined[place] = replace(joined[place], senses=joined[place].senses + proposal.senses)
    return joined

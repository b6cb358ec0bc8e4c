"""Which list of words is in which language, where a file does not say."""

from collections.abc import Sequence
from itertools import permutations

import regex

from bilex.errors import BadInput
from bilex.formats.dictionary.reading import Reading
from bilex.text.identification import count_known, mismatch
from bilex.text.languages import usual_scripts

SAMPLE = 200
CLEAR_LEAD = 0.5
FEWEST_TO_REFUSE = 5
LEAST_IN_SCRIPT = 0.1


def find_sides(reading: Reading, columns: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Return the source's and the target's column: the first two, unless the words disagree."""
    samples = [[cell[:100] for cell in column[:: 1 + len(column) // SAMPLE]] for column in columns]
    near, far = (set(usual_scripts(language)) for language in reading.languages)
    script_tells = len(columns) == 2 and bool(near and far and not near & far)
    source_fit, target_fit = (
        [_fit(sample, language, script_tells) for sample in samples]
        for language in reading.languages
    )
    choices = sorted(permutations(range(len(columns)), 2), key=max)
    fits = {(s, t): source_fit[s] + target_fit[t] for s, t in choices}
    sides = next(sides for sides in choices if fits[sides] >= max(fits.values()) - CLEAR_LEAD)
    for side, language in zip(sides, reading.languages, strict=True):
        _check_language(reading, list(filter(None, samples[side])), language)
    return sides


def share_in_script(cells: Sequence[str], language: str) -> float:
    return sum(map(bool, map(_letters(language).search, cells))) / max(len(cells), 1)


def _letters(language: str) -> regex.Pattern[str]:
    scripts = "".join(rf"\p{{{script}}}" for script in usual_scripts(language) or "L")
    return regex.compile(rf"[{scripts}][{scripts}\p{{M}}]*")


def _check_language(reading: Reading, cells: list[str], language: str) -> None:
    if len(cells) < FEWEST_TO_REFUSE:
        return
    # A glossary may be full of abbreviations and names in another script.
    if share_in_script(cells, language) >= LEAST_IN_SCRIPT:
        cells = _letters(language).findall(" ".join(cells))
    if fault := mismatch(cells, language, [reading.pivot]):
        raise BadInput(
            f"One side of {reading.file.name} {fault}: choose another file or, if this is "
            "mistaken, name both languages in a header."
        )


def _fit(cells: Sequence[str], language: str, script_tells: bool) -> float:
    """Dictionaries are slow to load, so they are asked only where the script cannot tell."""
    words = regex.findall(r"\p{L}[\p{L}\p{M}]*", " ".join(cells))
    known = None if script_tells else count_known(words, language)
    # The added terms keep the share near a half while the words are few.
    share_known = 1 if known is None else (known + 1) / (len(words) + 2)
    return share_in_script(cells, language) * share_known

"""Which list of words is in which language, where a file does not say."""

from collections.abc import Sequence
from itertools import permutations

import regex

from bilex.errors import BadInput
from bilex.formats.reading import Reading
from bilex.text.analysers import SIMPLEMMA_CODES, analyser_name
from bilex.text.languages import language_name, usual_scripts

SAMPLE = 200
CLEAR_LEAD = 0.5
FEWEST_TO_REFUSE = 3
FEWEST_TO_TELL = 10
LEAST_IN_SCRIPT = 0.25


def find_sides(reading: Reading, columns: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Return the source's and the target's column: the first two, unless the words disagree."""
    samples = [column[:: 1 + len(column) // SAMPLE] for column in columns]
    scripts = [usual_scripts(language) for language in reading.languages]
    script_tells = len(columns) == 2 and not set(scripts[0]) & set(scripts[1])
    source_fit, target_fit = (
        [
            share_in_script(sample, language)
            * (1 if script_tells else _share_known(sample, language))
            for sample in samples
        ]
        for language in reading.languages
    )
    choices = sorted(permutations(range(len(columns)), 2), key=max)
    fits = {(s, t): source_fit[s] + target_fit[t] for s, t in choices}
    sides = next(sides for sides in choices if fits[sides] >= max(fits.values()) - CLEAR_LEAD)
    for side, language in zip(sides, reading.languages, strict=True):
        _check_language(reading, list(filter(None, samples[side])), language)
    return sides


def _check_language(reading: Reading, words: list[str], language: str) -> None:
    name = language_name(language)
    if len(words) >= FEWEST_TO_REFUSE and share_in_script(words, language) < LEAST_IN_SCRIPT:
        cause = f"has no list of words in the script of {name}"
    elif len(words) >= FEWEST_TO_TELL and _is_rather(words, reading.pivot, language):
        cause = f"seems to have {language_name(reading.pivot)} words where {name} should be"
    else:
        return
    raise BadInput(
        f"{reading.file.name} {cause}: choose another file or, if the words are {name}, "
        "name both languages in a header."
    )


def _is_rather(words: list[str], other: str, language: str) -> bool:
    if usual_scripts(other) != usual_scripts(language) or analyser_name(other) != "simplemma":
        return False
    known = _share_known(words, language)
    return known < 1 - CLEAR_LEAD and _share_known(words, other) > known + CLEAR_LEAD


def share_in_script(words: Sequence[str], language: str) -> float:
    letter = regex.compile("|".join(rf"\p{{{script}}}" for script in usual_scripts(language)))
    return sum(bool(letter.search(word)) for word in words) / max(len(words), 1)


def _share_known(cells: Sequence[str], language: str) -> float:
    """Return a share that stays near a half while the words are few."""
    if analyser_name(language) != "simplemma":
        return 1
    from simplemma import is_known

    code = SIMPLEMMA_CODES.get(language, language)
    words = [word for cell in cells for word in regex.findall(r"\p{L}[\p{L}\p{M}]*", cell[:100])]
    return (sum(is_known(word, code) for word in words) + 1) / (len(words) + 2)

"""Translation jobs in XLIFF 1.2 and 2."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bilex.formats.corpus.content import (
    KEYED,
    MESSAGE_KEY,
    Content,
    CorpusFormat,
    content_of_units,
    sides_of,
)
from bilex.formats.corpus.inline import segment_text
from bilex.formats.files import InputFile
from bilex.formats.xml import XML_LANG, Element, elements, local_name

_UNFINISHED_STATES = {"new", "needs-translation", "needs-adaptation", "needs-l10n", "initial"}
_SUGGESTIONS = {"fuzzy-match", "mt-suggestion", "tm-suggestion"}
_APPROVED_STATES = {"translated", "signed-off", "final"}


def read(file: InputFile, languages: Sequence[str]) -> Content:
    skipped: Counter[str] = Counter()
    return content_of_units(file, _units(file, skipped), languages, skipped)


def _units(file: InputFile, skipped: Counter[str]) -> Iterator[dict[str, str]]:
    for unit in elements(file, "trans-unit", "unit"):
        is_version_2 = local_name(unit) == "unit"
        for segment in unit.iterchildren("{*}segment") if is_version_2 else [unit]:
            source, target = segment.find("{*}source"), segment.find("{*}target")
            if source is None or target is None or _is_locked(unit):
                skipped["untranslated"] += 1
            elif _is_unfinished(segment if is_version_2 else target):
                skipped["fuzzy or unfinished"] += 1
            else:
                tags = sides_of(
                    _language(source, "source-language", "srcLang"),
                    _language(target, "target-language", "trgLang"),
                )
                for texts in _aligned(segment, source, target):
                    if MESSAGE_KEY.fullmatch(texts[0]):
                        skipped[KEYED] += 1
                    else:
                        yield dict(zip(tags, texts, strict=True))


def _is_locked(unit: Element) -> bool:
    """A unit inherits `translate` from its group or file."""
    marks = (holder.get("translate") for holder in (unit, *unit.iterancestors()))
    return next(filter(None, marks), "yes") == "no"


def _is_unfinished(element: Element) -> bool:
    state = element.get("state")
    is_suggestion = element.get("state-qualifier") in _SUGGESTIONS and state not in _APPROVED_STATES
    return is_suggestion or state in _UNFINISHED_STATES or state == "needs-review-translation"


def _language(element: Element, *attributes: str) -> str:
    for holder in (element, *element.iterancestors()):
        for attribute in (XML_LANG, *attributes) if holder is element else attributes:
            if tag := holder.get(attribute):
                return tag
    return ""


def _aligned(unit: Element, source: Element, target: Element) -> list[tuple[str, str]]:
    """Version 1.2 may mark the sentences of a paragraph on both sides."""
    sources, targets = (
        {mark.get("mid"): mark for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg"}
        if side is not None
        else {}
        for side in (unit.find("{*}seg-source"), target)
    )
    pairs = [(mark, targets.get(key)) for key, mark in sources.items() if targets]
    return [(segment_text(one), segment_text(other)) for one, other in pairs or [(source, target)]]


FORMAT = CorpusFormat(
    (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"),
    read,
    lambda lines: any("<xliff" in line for line in lines[:9]),
)

"""TBX termbases. TBX 2008 and v3 are read, in either style; TBX-Basic v3 is written.

TBX is ordered by concept, so each sense is a concept. What TBX-Basic has no field for goes into
a labelled note.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from bilex.errors import BadInput
from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.markup import entry_ids, write_template
from bilex.formats.dictionary.nodes import children, language_of, note_in, text_in
from bilex.formats.dictionary.reading import (
    NO_TRANSLATION,
    Reading,
    number_in,
    score_in,
    status_in,
    time_in,
)
from bilex.formats.entry import Dictionary, Entry, Example, Sense, Translation
from bilex.formats.xml import Element, elements, local_name

MOST_SYNONYMS = 500

_PARTS_OF_SPEECH = {
    **{name: name for name in ("noun", "verb", "adjective", "adverb")},
    **dict.fromkeys(("name", "proper noun", "properNoun"), "properNoun"),
}
_GENDERS = {form: name for name in ("masculine", "feminine", "neuter") for form in (name, name[0])}
_LABELLED = re.compile(r"(Part of speech|Gender|Homograph|Usage|Status|Score|Note): (.*)", re.S)
_DISCOURAGED = ("deprecated", "superseded", "notRecommended", "obsolete", "forbidden")
_STATUSES = ("administrativeStatus", "usageStatus", "normativeAuthorization")
_TEMPLATE = """\
{% macro contexts(examples, side) %}
 {% for example in examples %}
<descripGrp><descrip type="context">{{ example[side] }}</descrip>
  {%- if example.corpus %}<admin type="source">{{ example.corpus }}</admin>{% endif -%}
</descripGrp>
 {%- endfor %}
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca" xml:lang="en">
<tbxHeader><fileDesc>
 <titleStmt><title>{{ title }}</title></titleStmt>
 <sourceDesc><p>Exported from bilex.</p></sourceDesc>
</fileDesc></tbxHeader>
<text><body>
{% for id, entry in identified %}
{% set class, gender = entry.part_of_speech, entry.gender %}
{% for sense in entry.senses %}
<conceptEntry id="{{ id }}.{{ loop.index }}">
{% if sense.label %}
 <note>Usage: {{ sense.label }}</note>
{% endif %}
{% if sense.note %}
 <note>Note: {{ sense.note }}</note>
{% endif %}
 <langSec xml:lang="{{ source }}">
  <termSec><term>{{ entry.headword }}</term>
  {%- if class %}<termNote type="partOfSpeech">{{ classes.get(class, "other") }}</termNote>
  {%- endif %}
  {% if gender %}<termNote type="grammaticalGender">{{ genders.get(gender, "other") }}</termNote>
  {%- endif %}
  {% if class and classes.get(class) != class %}<note>Part of speech: {{ class }}</note>{% endif %}
  {% if gender and genders.get(gender) != gender %}<note>Gender: {{ gender }}</note>{% endif %}
  {% if entry.homograph %}<note>Homograph: {{ entry.homograph }}</note>{% endif %}
  {% if entry.note %}<note>Note: {{ entry.note }}</note>{% endif %}
  {% if sense.examples %}{{ contexts(sense.examples, "source") }}{% endif -%}
  </termSec>
 </langSec>
 <langSec xml:lang="{{ target }}">
 {% for t in sense.translations %}
  <termSec><term>{{ t.text }}</term>
  {%- if t.gender -%}
   <termNote type="grammaticalGender">{{ genders.get(t.gender, "other") }}</termNote>
   {%- if genders.get(t.gender) != t.gender %}<note>Gender: {{ t.gender }}</note>{% endif %}
  {% endif %}
  {% if t.status != "accepted" %}<note>Status: {{ t.status }}</note>{% endif %}
  {% if t.score is not none %}<note>Score: {{ t.score }}</note>{% endif %}
  {% if sense.examples and loop.first %}{{ contexts(sense.examples, "target") }}{% endif %}
  {% if t.reviewer -%}
   <transacGrp><transac type="transactionType">origination</transac>
   {{- "" }}<transacNote type="responsibility">{{ t.reviewer }}</transacNote>
   {%- if t.decided_at %}<date>{{ t.decided_at[:10] }}</date>{% endif %}</transacGrp>
  {%- endif -%}
  </termSec>
 {% endfor %}
 </langSec>
</conceptEntry>
{% endfor %}
{% endfor %}
</body></text>
</tbx>
"""


def write(path: Path, dictionary: Dictionary) -> None:
    picklists = {"classes": _PARTS_OF_SPEECH, "genders": _GENDERS}
    write_template(path, _TEMPLATE, dictionary, identified=entry_ids(dictionary), **picklists)


def read(reading: Reading) -> Iterator[Entry]:
    for concept in elements(reading.file, "conceptEntry", "termEntry"):
        sources, targets = (_terms(reading, concept, language) for language in reading.languages)
        if not (sources and targets):
            reading.skipped[NO_TRANSLATION] += 1
            continue
        about = _Facts(children(concept, "note"))
        rendered = next((term.contexts for term in targets if term.contexts), [])
        for term in sources:
            pairs = zip_longest(term.contexts, rendered, fillvalue=("", ""))
            examples = tuple(
                Example(ours[0], theirs[0], ours[1] or theirs[1]) for ours, theirs in pairs
            )
            translations = tuple(_translation(target, term) for target in targets)
            yield Entry(
                term["term"],
                (Sense(translations, about["Usage"], about["Note"], examples),),
                part_of_speech=term["Part of speech"] or term["partOfSpeech"],
                gender=term.gender,
                homograph=number_in(term["Homograph"]),
                note=term["Note"],
            )


class _Facts(dict[str, str]):
    """What a term or concept says of itself, by data category, however the dialect spells those."""

    def __init__(self, parts: Iterable[Element]) -> None:
        self.contexts: list[tuple[str, str]] = []
        for part in parts:
            name = part.get("type") or local_name(part)
            if name == "context":
                group = part.getparent()
                origin = group.find("{*}admin") if local_name(group) == "descripGrp" else None
                self.contexts.append((text_in(part), text_in(origin)))
            elif name == "note":
                labelled = _LABELLED.fullmatch(text := note_in(part))
                name, text = labelled.groups() if labelled else ("Note", text)
                self[name] = f"{self[name]}\n{text}".strip()
            elif name == "term" or not len(part):
                self.setdefault(name, text_in(part))

    def __missing__(self, name: str) -> str:
        return ""

    @property
    def gender(self) -> str:
        return self["Gender"] or self["grammaticalGender"]


def _terms(reading: Reading, concept: Element, language: str) -> list[_Facts]:
    terms = [
        _Facts(section.iterdescendants("{*}*"))
        for group in children(concept, "langSec", "langSet")
        if language_of(group) == language
        for section in children(group, "termSec", "tig", "ntig")
    ]
    if len(terms) > MOST_SYNONYMS:
        raise BadInput(
            f"The concept at line {concept.sourceline} of {reading.file.name} has more than "
            f"{MOST_SYNONYMS} terms in one language: divide it."
        )
    usable = [t for t in terms if not any(t[name].startswith(_DISCOURAGED) for name in _STATUSES)]
    reading.skipped["marked deprecated"] += len(terms) - len(usable)
    return [term for term in usable if term["term"]]


def _translation(term: _Facts, source: _Facts) -> Translation:
    """In a reversed export, the verdict stands with what is now the source."""
    status, reviewer, date, score = (
        term[name] or source[name] for name in ("Status", "responsibility", "date", "Score")
    )
    return Translation(
        term["term"], term.gender, status_in(status), reviewer, time_in(date), score_in(score)
    )


FORMATS = [Format(".tbx", "TBX-Basic", "Trados and memoQ", write, read, roots=("tbx", "martif"))]

"""LIFT 0.13, the lexicon format of FLEx, WeSay and The Combine."""

from collections.abc import Iterator
from pathlib import Path
from uuid import NAMESPACE_URL, UUID, uuid5

from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.markup import entry_ids, write_template
from bilex.formats.dictionary.nodes import children, note_in, tag_language, text_in
from bilex.formats.dictionary.reading import (
    NO_TRANSLATION,
    Reading,
    number_in,
    one_line,
    score_in,
    status_in,
    time_in,
)
from bilex.formats.dictionary.reversal import turned
from bilex.formats.entry import Dictionary, Entry, Example, Sense, Translation
from bilex.formats.xml import Element, elements

_TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13" producer="bilex">
{% for id, entry in identified %}
<entry id="{{ id }}" guid="{{ guid(id) }}"
{%- if entry.homograph %} order="{{ entry.homograph }}"{% endif %}>
 <lexical-unit><form lang="{{ source }}"><text>{{ entry.headword }}</text></form></lexical-unit>
{% if entry.gender %}
 <trait name="gender" value="{{ entry.gender }}"/>
{% endif %}
{% for sense in entry.senses %}
 <sense id="{{ id }}.{{ loop.index }}">
 {% if entry.part_of_speech %}
  <grammatical-info value="{{ entry.part_of_speech }}"/>
 {% endif %}
 {% for t in sense.translations %}
  <gloss lang="{{ target }}"><text>{{ t.text }}</text>
   {{- "" }}<annotation name="status" value="{{ t.status }}"
   {%- if t.reviewer %} who="{{ t.reviewer }}"{% endif %}
   {% if t.decided_at %} when="{{ t.decided_at }}"{% endif %}/>
   {%- if t.gender %}<annotation name="gender" value="{{ t.gender }}"/>{% endif %}
   {% if t.score is not none %}<annotation name="score" value="{{ t.score }}"/>{% endif -%}
  </gloss>
 {% endfor %}
 {% if sense.translations[0].status == "candidate" %}
  <trait name="status" value="Tentative"/>
 {% endif %}
 {% if sense.label %}
  <trait name="usage-type" value="{{ sense.label }}"/>
 {% endif %}
 {% for example in sense.examples %}
  <example{% if example.corpus %} source="{{ example.corpus }}"{% endif %}>
  {% if example.source %}
   <form lang="{{ source }}"><text>{{ example.source }}</text></form>
  {% endif %}
  {% if example.target %}
   <translation><form lang="{{ target }}"><text>{{ example.target }}</text></form></translation>
  {% endif %}
  </example>
 {% endfor %}
 {% if sense.note %}
  <note><form lang="{{ target }}"><text>{{ sense.note }}</text></form></note>
 {% endif %}
 </sense>
{% endfor %}
{% if entry.note %}
 <note><form lang="{{ target }}"><text>{{ entry.note }}</text></form></note>
{% endif %}
</entry>
{% endfor %}
</lift>
"""


def write(path: Path, dictionary: Dictionary) -> None:
    """An entry has the same guid in every export, so that other tools can know it again."""

    def guid(id_: str) -> UUID:
        return uuid5(NAMESPACE_URL, "bilex:{}-{}:{}".format(*dictionary.languages, id_))

    write_template(path, _TEMPLATE, dictionary, identified=entry_ids(dictionary), guid=guid)


def read(reading: Reading) -> Iterator[Entry]:
    source, target = reading.languages
    for element in elements(reading.file, "entry"):
        if element.get("dateDeleted"):
            reading.skipped["marked deleted"] += 1
            continue
        # FLEx and WeSay may list a headword in both languages. The first is the entry's own.
        languages = (tag_language(form.get("lang", "")) for form in _lemma_forms(element))
        own = next((language for language in languages if language in reading.languages), source)
        if entry := _entry(element, own, target if own == source else source):
            yield from [entry] if own == source else turned(entry)
        else:
            reading.skipped[NO_TRANSLATION] += 1


def _lemma_forms(entry: Element) -> list[Element]:
    return entry.findall("citation/form") + entry.findall("lexical-unit/form")


def _entry(element: Element, source: str, target: str) -> Entry | None:
    headword = _text(_lemma_forms(element), source)
    found = (_sense(sense, source, target) for sense in element.iter("sense", "subsense"))
    senses = tuple(sense for sense in found if sense.translations)
    if not senses and (equivalent := _text(_lemma_forms(element), target)):
        senses = (Sense((Translation(equivalent),)),)
    if not (headword and senses):
        return None
    classes = {info.get("value", "") for info in element.iterfind("sense/grammatical-info")}
    return Entry(
        headword,
        senses,
        element.get("id", ""),
        one_line(classes.pop()) if len(classes) == 1 else "",
        _trait(element, "gender"),
        number_in(element.get("order", "")),
        _note(element),
    )


def _sense(sense: Element, source: str, target: str) -> Sense:
    """A sense with no gloss is translated by its definition, as FLEx shows it."""
    glosses = _written_in(children(sense, "gloss"), target) or _written_in(
        sense.findall("definition/form"), target
    )
    examples = (
        Example(
            _text(children(example, "form"), source),
            _text(example.findall("translation/form"), target),
            one_line(example.get("source", "")),
        )
        for example in children(sense, "example")
    )
    return Sense(
        tuple(map(_translation, glosses)),
        _trait(sense, "usage-type"),
        _note(sense),
        tuple(example for example in examples if example.source or example.target),
    )


def _translation(gloss: Element) -> Translation:
    marks = {mark.get("name"): mark.attrib for mark in children(gloss, "annotation")}
    status, gender, score = (marks.get(name, {}) for name in ("status", "gender", "score"))
    return Translation(
        text_in(gloss.find("text")),
        one_line(gender.get("value", "")),
        status_in(status.get("value", "")),
        one_line(status.get("who", "")),
        time_in(status.get("when", "")),
        score_in(score.get("value", "")),
    )


def _written_in(forms: list[Element], language: str) -> list[Element]:
    """Return the forms in a language's ordinary spelling, not its phonetic or audio ones."""
    found = [
        form
        for form in forms
        if tag_language(form.get("lang", "")) == language and text_in(form.find("text"))
    ]
    plainest = min((form.get("lang") for form in found), key=len, default=None)
    return [form for form in found if form.get("lang") == plainest]


def _text(forms: list[Element], language: str) -> str:
    return next((text_in(form.find("text")) for form in _written_in(forms, language)), "")


def _trait(element: Element, name: str) -> str:
    traits = (trait for trait in children(element, "trait") if trait.get("name") == name)
    return one_line(", ".join(trait.get("value", "") for trait in traits))


def _note(element: Element) -> str:
    return "\n".join(filter(None, map(note_in, element.iterfind("note/form/text"))))


FORMATS = [Format(".lift", "LIFT", "FLEx and The Combine", write, read, roots=("lift",))]

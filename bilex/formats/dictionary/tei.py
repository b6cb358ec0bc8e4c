"""TEI dictionaries. Lex-0 is read and written; FreeDict's TEI P5 is read."""

from collections.abc import Iterator
from pathlib import Path

from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.markup import entry_ids, write_template
from bilex.formats.dictionary.nodes import children, language_of, note_in, text_in
from bilex.formats.dictionary.orientation import find_sides
from bilex.formats.dictionary.reading import (
    NO_TRANSLATION,
    Reading,
    number_in,
    score_in,
    status_in,
    time_in,
)
from bilex.formats.dictionary.reversal import turned
from bilex.formats.entry import Dictionary, Entry, Example, Sense, Translation
from bilex.formats.xml import Element, elements, local_name

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
OTHER_LANGUAGES = "in other languages"

_TRANSLATIONS = ("translationEquivalent", "trans", "translation")
_NO_LEMMAS = ("inflected", "infl", "paradigm", "variant")
_TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
<teiHeader>
 <fileDesc>
  <titleStmt><title>{{ title }}</title></titleStmt>
  <publicationStmt>
   <publisher/>
   <availability status="unknown"><p>Ask the dictionary's authors.</p></availability>
  </publicationStmt>
 </fileDesc>
 <profileDesc>
  <langUsage>
   <language ident="{{ source }}" role="sourceLanguage">{{ source | language_name }}</language>
   <language ident="{{ target }}" role="targetLanguage">{{ target | language_name }}</language>
  </langUsage>
 </profileDesc>
</teiHeader>
<text><body>
{% for id, entry in identified %}
<entry xml:id="{{ id }}" xml:lang="{{ source }}"
{%- if entry.homograph %} type="homonymicEntry" n="{{ entry.homograph }}">
{% else %} type="mainEntry">
{% endif %}
 <form type="lemma"><orth>{{ entry.headword }}</orth></form>
{% if entry.part_of_speech or entry.gender %}
 <gramGrp>
  {%- if entry.part_of_speech %}<gram type="pos">{{ entry.part_of_speech }}</gram>{% endif %}
  {% if entry.gender %}<gram type="gender">{{ entry.gender }}</gram>{% endif -%}
 </gramGrp>
{% endif %}
{% for sense in entry.senses %}
 <sense xml:id="{{ id }}.{{ loop.index }}" n="{{ loop.index }}">
 {% if sense.label %}
  <usg type="hint">{{ sense.label }}</usg>
 {% endif %}
 {% for t in sense.translations %}
  <cit type="translationEquivalent" xml:lang="{{ target }}"><form><orth>{{ t.text }}</orth></form>
   {%- if t.gender %}<gramGrp><gram type="gender">{{ t.gender }}</gram></gramGrp>{% endif %}
   {% if t.status != "accepted" %}<note type="status">{{ t.status }}</note>{% endif %}
   {% if t.score is not none %}<note type="score">{{ t.score }}</note>{% endif %}
   {% if t.reviewer %}<note type="reviewer">{{ t.reviewer }}</note>{% endif %}
   {% if t.decided_at %}<note type="decided">{{ t.decided_at }}</note>{% endif -%}
  </cit>
 {% endfor %}
 {% for example in sense.examples %}
  <cit type="example"><quote>{{ example.source }}</quote>
   {%- if example.target -%}
   <cit type="translation" xml:lang="{{ target }}"><quote>{{ example.target }}</quote></cit>
   {%- endif %}
   {% if example.corpus %}<bibl><title>{{ example.corpus }}</title></bibl>{% endif -%}
  </cit>
 {% endfor %}
 {% if sense.note %}
  <note>{{ sense.note }}</note>
 {% endif %}
 </sense>
{% endfor %}
{% if entry.note %}
 <note>{{ entry.note }}</note>
{% endif %}
</entry>
{% endfor %}
</body></text>
</TEI>
"""


def write(path: Path, dictionary: Dictionary) -> None:
    write_template(path, _TEMPLATE, dictionary, identified=entry_ids(dictionary))


def read(reading: Reading) -> Iterator[Entry]:
    """An entry's `xml:lang` gives its direction. FreeDict has none, so there the words decide."""
    unlabelled = []
    for outermost in elements(reading.file, "entry"):
        for element in outermost.iter("{*}entry"):
            language = language_of(element, "entry", "div", "body")
            if language and language not in reading.languages:
                reading.skipped[OTHER_LANGUAGES] += 1
                continue
            wanted = set(reading.languages) - {language}
            found = list(_entries(element, wanted))
            reading.skipped[NO_TRANSLATION] += not found
            for entry in found:
                if not language:
                    unlabelled.append(entry)
                else:
                    yield from [entry] if language == reading.languages[0] else turned(entry)
    if unlabelled:
        headwords = [entry.headword for entry in unlabelled]
        translations = [entry.senses[0].translations[0].text for entry in unlabelled]
        is_turned = find_sides(reading, [headwords, translations]) == (1, 0)
        for entry in unlabelled:
            yield from turned(entry) if is_turned else [entry]


def _entries(element: Element, wanted: set[str]) -> Iterator[Entry]:
    """Yield the entry once for each spelling of its lemma."""
    senses = tuple(_senses(element, wanted))
    forms = [f for f in children(element, "form") if f.get("type") not in _NO_LEMMAS]
    spellings = dict.fromkeys(text_in(orth) for form in forms for orth in children(form, "orth"))
    grammar = [*forms, element, *children(element, "sense")[:1]]
    for headword in filter(None, spellings if senses else ()):
        yield Entry(
            headword,
            senses,
            element.get(XML_ID, "") if len(spellings) == 1 else "",
            _grammar(grammar, "pos", "pos"),
            _grammar(grammar[: len(forms) + 1], "gender", "gen"),
            number_in(element.get("n", "")) if element.get("type") == "homonymicEntry" else 0,
            _note(element),
        )


def _senses(parent: Element, wanted: set[str]) -> Iterator[Sense]:
    quotations = children(parent, "cit", "trans")
    translations = tuple(
        translation
        for cit in quotations
        if cit.get("type", "trans") in _TRANSLATIONS
        for translation in _translations(cit, wanted)
    )
    if translations:
        yield Sense(
            translations,
            ", ".join(filter(None, map(text_in, children(parent, "usg")))),
            _note(parent) if local_name(parent) == "sense" else "",
            tuple(_example(cit) for cit in quotations if cit.get("type") == "example"),
        )
    for inner in children(parent, "sense", "hom"):
        yield from _senses(inner, wanted)


def _translations(cit: Element, wanted: set[str]) -> Iterator[Translation]:
    forms = children(cit, "form")
    words = children(cit, "quote", "tr") + [o for form in forms for o in children(form, "orth")]
    words = [word for word in words if language_of(word, "cit", "trans", "form") in ("", *wanted)]
    notes = {note.get("type"): text_in(note) for note in children(cit, "note")}
    for text in filter(None, map(text_in, words)):
        yield Translation(
            text,
            _grammar([*forms, cit], "gender", "gen"),
            status_in(notes.get("status", "")),
            notes.get("reviewer", ""),
            time_in(notes.get("decided", "")),
            score_in(notes.get("score", "")),
        )


def _example(cit: Element) -> Example:
    parts = (cit.find(path) for path in ("{*}quote", "{*}cit/{*}quote", "{*}bibl"))
    return Example(*map(text_in, parts))


def _grammar(owners: list[Element], lex0_type: str, p5_name: str) -> str:
    for owner in owners:
        for group in (owner, *children(owner, "gramGrp")):
            for item in children(group, "gram", p5_name):
                if item.get("type", lex0_type) == lex0_type:
                    return text_in(item) or item.get("norm") or item.get("value", "")
    return ""


def _note(element: Element) -> str:
    return "\n".join(filter(None, map(note_in, children(element, "note"))))


FORMATS = [
    Format(
        ".tei", "TEI Lex-0", "Lexonomy and archives", write, read, (".xml",), ("TEI", "teiCorpus")
    )
]

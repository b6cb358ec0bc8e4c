"""What is written is valid, opens in other readers, and reads back as what was put in."""

import csv
import os
import shutil
import struct
import subprocess
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from lxml import etree, html

from bilex.formats.dictionary import all_formats, format_for, read_dictionary
from bilex.formats.dictionary.alphabet import in_alphabetical_order
from bilex.formats.dictionary.reading import Reading, one_line, paragraphs
from bilex.formats.entry import Dictionary, Entry, Example, Sense, Translation
from bilex.formats.files import InputFile

KO_ES = ("ko", "es")
BOTH_WAYS = [format.suffix for format in all_formats() if format.read]
SCHEMAS = {
    ".tei": "tei-lex0-0.9.4.rng",
    ".tbx": "TBXcoreStructV03_TBX-Basic_integrated.rng",
    ".lift": "lift-0.13.rng",
}
HOSTILE = [
    *("=1+1", "+a", "-다", "@x", "'", "'=", "#", "# ", '"', '""', ",", ";", "|", "\\", " "),
    *("<r>", "</r>", "<b>", "]]>", "&amp;", "&", "{{ x }}", "_x0041_", "{=A1}", "http://a.b"),
    *("null", "NA", "true", "007", "1e3", "Note: ", "Status: candidate", "\u200d", "😀", "שלום"),
]


def texts(first):
    """Text that begins or ends in its language, so that a reader can tell the sides apart."""
    noise = st.lists(st.sampled_from(HOSTILE), max_size=3).map("".join)
    return st.tuples(noise, st.sampled_from(first), noise).map("".join).map(one_line)


korean, spanish = texts(["배", "먹다", "큰 집"]), texts(["pera", "ñu", "dar a luz"])
optional = st.just("") | spanish
notes = st.lists(spanish, max_size=3).map("\n".join).map(paragraphs)
translations = st.builds(
    Translation,
    spanish,
    st.sampled_from(["", "f", "masculine"]) | spanish,
    st.sampled_from(["accepted", "bulk", "candidate"]),
    spanish,
    st.just("2025-03-04T05:06:07+00:00"),
    st.sampled_from([None, 0.0, 0.25, 1e-05]),
)
senses = st.builds(
    Sense,
    st.lists(translations, min_size=1, max_size=3).map(tuple),
    optional,
    notes,
    st.lists(st.builds(Example, korean, optional, optional), max_size=2).map(tuple),
)
entries = st.builds(
    Entry,
    korean,
    st.lists(senses, min_size=1, max_size=3).map(tuple),
    part_of_speech=st.sampled_from(["noun", "name"]) | optional,
    gender=optional,
    homograph=st.integers(0, 3),
    note=notes,
)
dictionaries = st.lists(
    entries, min_size=1, max_size=4, unique_by=lambda entry: entry.headword
).map(lambda found: [replace(entry, id=f"e{number}") for number, entry in enumerate(found)])
seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=20, phases=[Phase.generate]
)

PEAR = Translation("pera", "f", reviewer="first", decided_at="2025-03-04T05:06:07+00:00")
EXAMPLE = Example("배가 달다.", "La pera es dulce.", "news")
SAMPLE = [
    Entry("배", (Sense((PEAR,), "", "fruit", (EXAMPLE,)),), "e1", "noun", homograph=1),
    Entry("배", (Sense((Translation("barco"), Translation("nave"))),), "e2", homograph=2),
    Entry("=1+1", (Sense((Translation("<script>alert(1)</script>"),)),), "not a name"),
    Entry("CD", (Sense((Translation("disco", status="candidate", score=0.5),)),)),
    Entry("abc", (Sense((Translation("a\x00b\x0bc"),)),), "e1"),
]


def written(directory, suffix, entries, languages=KO_ES):
    path = directory / f"dictionary{suffix}"
    format_for(suffix).write(path, Dictionary(languages, entries))
    return path


def within_tbx(entry):
    """TBX identifies concepts, not entries, and has dates without times."""
    senses = (
        replace(s, translations=tuple(replace(t, decided_at="2025-03-04") for t in s.translations))
        for s in entry.senses
    )
    return replace(entry, id="", senses=tuple(senses))


@pytest.mark.parametrize("suffix", BOTH_WAYS)
@seeded
@given(entries=dictionaries)
def test_a_format_returns_what_was_put_in(tmp_path_factory, suffix, entries):
    path = written(tmp_path_factory.getbasetemp(), suffix, entries)
    expected = list(map(within_tbx, entries)) if suffix == ".tbx" else entries
    assert read_dictionary(Reading(InputFile.at(path), KO_ES, "en")) == expected


@pytest.mark.parametrize("suffix", SCHEMAS)
def test_xml_is_valid(shared, tmp_path, suffix):
    schema = etree.RelaxNG(file=str(shared / "schemas" / SCHEMAS[suffix]))
    schema.assertValid(etree.parse(written(tmp_path, suffix, SAMPLE)))

    @settings(seeded, max_examples=10)
    @given(dictionaries)
    def validate(entries):
        schema.assertValid(etree.parse(written(tmp_path, suffix, entries)))

    validate()


@pytest.mark.parametrize("word", ["=1+1", "{=A1}", "-다", "007", "true", "<r>&</r>", "http://a.b"])
def test_another_reader_finds_text_and_no_formula_in_xlsx(tmp_path, word):
    path = written(tmp_path, ".xlsx", [Entry(word, (Sense((PEAR,)),))])
    header, row = openpyxl.load_workbook(path).active.iter_rows(max_col=2)
    assert [cell.value for cell in (*header, *row)] == ["source", "target", word, "pera"]
    assert (row[0].data_type, row[0].hyperlink) == ("s", None)


@pytest.mark.parametrize(("suffix", "separator"), [(".csv", ","), (".tsv", "\t")])
def test_excel_would_see_unicode_and_no_formula(tmp_path, suffix, separator):
    words = ["=1+1", "+1", "-다", "@SUM(A1)"]
    path = written(tmp_path, suffix, [Entry(w, (Sense((PEAR,), note=w),)) for w in words])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    assert [(row["source"], row["note"]) for row in rows] == [(f"'{w}", f"'{w}") for w in words]


def test_stardict_index_is_ordered_and_points_at_the_articles(tmp_path):
    with zipfile.ZipFile(written(tmp_path, ".zip", SAMPLE)) as bundle:
        about, index, articles = (
            bundle.read(f"bilex-ko-es/bilex-ko-es.{part}") for part in ("ifo", "idx", "dict")
        )
    assert f"wordcount=4\nidxfilesize={len(index)}\n".encode() in about
    found = {}
    while index:
        word, _, index = index.partition(b"\0")
        (start, size), index = struct.unpack(">II", index[:8]), index[8:]
        found[word.decode()] = html.fromstring(
            articles[start : start + size].decode()
        ).text_content()
    assert list(found) == ["=1+1", "abc", "CD", "배"]
    assert "<script>alert(1)</script>" in found["=1+1"]
    assert "disco [candidate]" in found["CD"]
    assert "pera f" in found["배"] and "barco, nave" in found["배"]


@pytest.mark.skipif(not shutil.which("sdcv"), reason="sdcv, a StarDict reader, is not installed")
@pytest.mark.parametrize(("word", "meaning"), [("배", "barco"), ("CD", "disco"), ("Z7", "w7")])
def test_sdcv_looks_words_up(tmp_path, word, meaning):
    many = [Entry(f"{a}{n}", (Sense((Translation(f"w{n}"),)),)) for a in "aZ_" for n in range(50)]
    written(tmp_path, ".ifo", SAMPLE + many)
    options = ["--non-interactive", "--exact-search", "--utf8-input", "--utf8-output"]
    answer = subprocess.run(
        ["sdcv", *options, "--only-data-dir", "--data-dir", tmp_path, word],
        capture_output=True,
        encoding="utf-8",
        env={"HOME": str(tmp_path), "PATH": os.environ["PATH"]},
    )
    assert meaning in answer.stdout


@pytest.mark.parametrize(
    ("language", "words", "letters"),
    [
        ("sv", "apa Björn zebra ål äpple öl", "ABZÅÄÖ"),
        ("de", "Äpfel Apotheke Öl Zebra", "AOZ"),
        ("es", "ábaco abeja nube ñu oso", "ANÑO"),
        ("ko", "가방 까치 나무 하늘", "ㄱㄴㅎ"),
        ("cs", "cena hora chata", "CHCH"),
    ],
)
def test_the_web_page_follows_the_alphabet_of_its_language(tmp_path, language, words, letters):
    entries = [Entry(word, (Sense((PEAR,)),)) for word in sorted(words.split(), reverse=True)]
    ordered = in_alphabetical_order(entries, language)
    page = html.parse(written(tmp_path, ".html", ordered, (language, "en")))
    assert page.xpath("//dfn/text()") == words.split()
    assert "".join(page.xpath("//h2/text()")) == letters


def test_the_web_page_searches_both_languages_and_runs_no_text(tmp_path, page):
    alerts = []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    page.goto(written(tmp_path, ".html", SAMPLE).as_uri())
    for query, headwords in {"ㅂ": ["배", "배"], "BÁRCO": ["배"], "<script>": ["=1+1"]}.items():
        page.get_by_label("Search").fill(query)
        assert page.locator("dfn:visible").all_inner_texts() == headwords
    page.get_by_label("Search").fill("")
    assert page.locator("dfn:visible").count() == len(SAMPLE)
    assert page.locator("mark:visible").all_inner_texts() == ["candidate"]
    assert not alerts

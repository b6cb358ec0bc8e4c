"""Importing dictionaries: real files, files as people save them, and files that must be refused."""

import csv
import gzip
import unicodedata
import zipfile

import pytest
import xlsxwriter
from test_dictionary_formats import SAMPLE, written

from bilex.errors import BadInput
from bilex.project.dictionaries import (
    KINDS,
    import_dictionary,
    imported_pairs,
    list_imports,
    undo_import,
)
from bilex.project.feedback import feedback
from bilex.project.folder import Folder
from bilex.text.tokens import fold

PAIRS = [
    ("집", "casa"),
    ("집", "hogar"),
    ("먹다", "comer"),
    ("낳다", "dar a luz"),
    ("없음", "null"),
    ("나트륨", "NA"),
    ("참", "true"),
    ("아이", "niño"),
]


def lines(pattern="{0}\t{1}"):
    return "".join(pattern.format(*pair, n) + "\n" for n, pair in enumerate(PAIRS, 1))


def seed_from(folder, content, name="words.txt"):
    path = folder.path.parent / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    import_dictionary(folder, path, "seed")
    return [(source, target) for source, target, _ in imported_pairs(folder, "seed")]


SAVED = {
    "clean": lines(),
    "utf-16": lines().encode("utf-16"),
    "bom and crlf": lines().replace("\n", "\r\n").encode("utf-8-sig"),
    "decomposed": unicodedata.normalize("NFD", lines()),
    "semicolons": lines("{0};{1};;"),
    "quoted": lines('"{0}","{1}"'),
    "stray spaces": lines(" {0}\u200b\t\xa0{1} \n\t"),
    "swapped": lines("{1}\t{0}"),
    "swapped under roles": "source\ttarget\n" + lines("{1}\t{0}"),
    "tags": "es-MX\tko-KR\n" + lines("{1}\t{0}"),
    "title and names": "My words\nSaved\t2025\n\nKOREAN\tSpanish\n" + lines(),
    "own names": "번호,스페인어,한국어\n" + lines("{2},{1},{0}"),
    "three languages": "English\tKorean\tSpanish term\n" + lines("thing\t{0}\t{1}"),
    "unknown header": "Eintrag\tÄquivalent\n" + lines(),
    "row numbers": "#,Eintrag,Äquivalent\n" + lines("{2},{0},{1}"),
    "comments": "# made by hand, twice\n" + lines('{0}\t{1}\tsay "this"') + "## end\n",
    "joined files": 2 * ("ko\tes\n" + lines()),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(folder, way):
    assert seed_from(folder, SAVED[way]) == PAIRS


def test_a_packed_list_opens_as_it_is(folder):
    assert seed_from(folder, gzip.compress(lines().encode()), "words.tsv.gz") == PAIRS


def test_a_zipped_lift_folder_opens_as_it_is(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "flex.zip", "w") as bundle:
        bundle.write(written(tmp_path, ".lift", SAMPLE[:2]), "flex/flex.lift")
        bundle.writestr("flex/flex.lift-ranges", "<lift-ranges/>")
    assert import_dictionary(folder, tmp_path / "flex.zip", "seed").pairs == 3


def test_every_sheet_with_a_header_is_read(folder, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "words.xlsx") as book:
        for rows in ([("ko", "es"), *PAIRS[:5]], [("ko", "es"), *PAIRS[5:]], [("Made by", "me")]):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    report = import_dictionary(folder, tmp_path / "words.xlsx", "seed")
    assert (report.pairs, report.skipped) == (len(PAIRS), {"on sheets with no header": 1})


def test_words_tell_two_languages_of_one_script_apart(tmp_path):
    pairs = [("maison", "casa"), ("chien", "perro"), ("manger", "comer"), ("pomme", "manzana")]
    folder = Folder.create(tmp_path / "project", "fr", "es")
    assert seed_from(folder, "".join(f"{es} {fr}\n" for fr, es in pairs)) == pairs


def test_a_first_pair_that_looks_like_language_codes_is_a_pair(tmp_path):
    folder = Folder.create(tmp_path / "project", "fr", "es")
    assert seed_from(folder, "la\tel\nde\tde\n") == [("la", "el"), ("de", "de")]


def test_gold_keeps_its_bands(folder, tmp_path):
    (tmp_path / "gold.tsv").write_text("source\ttarget\tBand\n집\tCasa\tHIGH\n배\tpera\n", "utf-8")
    import_dictionary(folder, tmp_path / "gold.tsv", "gold")
    assert imported_pairs(folder, "gold") == [("집", "Casa", "HIGH"), ("배", "pera", "")]
    assert imported_pairs(folder, "seed") == []


def test_the_report_says_what_was_skipped(folder, tmp_path):
    (tmp_path / "a.tsv").write_text(lines() + f"집\tcasa\n물\t\n불\t{'a' * 501}\n", "utf-8")
    assert import_dictionary(folder, tmp_path / "a.tsv", "seed").summary() == (
        "Imported 8 pairs as seed from a.tsv (Korean in column 1, Spanish in column 2). Skipped: "
        "1 without a word in both languages, 1 longer than 500 characters, 1 repeated."
    )


def held(folder):
    decided = feedback(folder)
    lists = {kind: [pair[:2] for pair in imported_pairs(folder, kind)] for kind in ("seed", "gold")}
    found = lists | {"accepted": decided.accepted, "rejected": decided.rejected}
    return {kind: set(pairs) for kind, pairs in found.items() if pairs}


@pytest.mark.parametrize("kind", KINDS)
def test_an_import_is_one_undo_and_leaves_other_imports_alone(folder, tmp_path, kind):
    (tmp_path / "a.tsv").write_text("집\tcasa\n", "utf-8")
    (tmp_path / "b.tsv").write_text(lines(), "utf-8")
    first, second = (import_dictionary(folder, tmp_path / n, kind) for n in ("a.tsv", "b.tsv"))
    assert held(folder) == {kind: set(PAIRS)}
    undo_import(folder, second.id)
    assert held(folder) == {kind: {("집", "casa")}}
    assert [done.id for done in list_imports(folder)] == [first.id]
    with pytest.raises(BadInput, match="no import"):
        undo_import(folder, second.id)


ENGLISH = "house dog water through because children bread window knowledge yesterday"
BOMB = '<?xml version="1.0"?><!DOCTYPE lift [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><lift>&b;</lift>'
REFUSED = {
    "empty.tsv": ("", "is empty"),
    "picture.csv": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
    "one.txt": ("집\n먹다\n아이\n", "two columns"),
    "band.tsv": ("source\tband\n집\tHIGH\n먹다\tLOW\n", "two columns"),
    "header.tsv": ("ko\tes\n", "holds no Korean–Spanish pairs"),
    "french.tsv": ("ko\tfr\n집\tmaison\n", "Line 1 of french.tsv names French"),
    "latin.tsv": (lines("{1}\t{1}"), "script of Korean"),
    "pivot.tsv": ("".join(f"집\t{word}\n" for word in ENGLISH.split()), "English, not Spanish"),
    "sheet.csv": ("ko,es,verdict\n집,casa,no\n", "review sheet"),
    "cut.lift": ("<lift>\n<entry>\n</lift>", "broken XML at line 3"),
    "entities.lift": (BOMB, "entities"),
    "deep.tei": ("<TEI><entry>" + 5000 * "<sense>", "broken XML"),
    "memory.tmx": ('<?xml version="1.0"?><tmx/>', "no dictionary that can be read"),
    "old.xls": (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500), "save it as xlsx"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(folder, name):
    content, cause = REFUSED[name]
    with pytest.raises(BadInput, match=cause):
        seed_from(folder, content, name)
    assert not held(folder) and not list_imports(folder)


SPECIMENS = """\
tbx/2008-ibm-en-fr.tbx|en|fr|6|navigation trail|historique de navigation
tbx/2008-weblate-en-ko.tbx|en|ko|211|appliance|기기
tbx/v3-min-astronomy.tbx|en|es|77|open cluster|cúmulo abierto
tbx/v3-min-dct-astronomy.tbx|en|es|77|open cluster|cúmulo abierto
tei/freedict-gla-deu.tei|gd|de|427|Albannach|Schotte
tei/lex0-examples.xml|en|fr|17|Aid|aider
lift/flex-resembli.lift|ags|en|254|mejindi|urine
lift/wesay-wordpack-en-pt.lift|en|pt|42|footstep|passo
glossary/cp949-en-ko.csv|en|ko|3000|a|하나의
glossary/semicolon-la-de.csv|la|de|252|schola f. (2.F. scholae)|die Schule
glossary/tab-en-fr.tsv|en|fr|1000|of|de
glossary/muse-en-es.txt|en|es|2975|impression|impresión
glossary/omegat-en-es.txt|en|es|49|source|original
glossary/engineering-en-pt.xlsx|en|pt|822|Accretion|Acreção
glossary/hancom-ko.xlsx|en|ko|7|apple|사과"""


@pytest.mark.parametrize("row", SPECIMENS.splitlines(), ids=lambda row: row.partition("|")[0])
def test_a_specimen_gives_its_pairs_in_either_direction(shared, tmp_path, row):
    name, source, target, count, *first = row.split("|")
    content, name = (shared / "specimens" / name).read_bytes(), name.partition("/")[2]
    pairs = seed_from(Folder.create(tmp_path / "a", source, target, "ru"), content, name)
    assert (len(pairs), list(pairs[0])) == (int(count), first)
    mirrored = seed_from(Folder.create(tmp_path / "b", target, source, "ru"), content, name)
    assert {pair[::-1] for pair in mirrored} == set(pairs)


@pytest.mark.parametrize("name", ["pivot-ko-fr", "comparable-ko-es", "pivot-fr-es"])
def test_benchmark_gold_is_imported_row_for_row(shared, tmp_path, name):
    path = shared / "bench" / "gold" / f"{name}.tsv"
    folder = Folder.create(tmp_path / "project", *name.split("-")[1:])
    import_dictionary(folder, path, "gold")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    imported = imported_pairs(folder, "gold")
    assert {tuple(map(fold, row)) for row in imported} == {tuple(map(fold, row)) for row in rows}

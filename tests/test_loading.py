import bz2
import csv
import gzip
import lzma
import unicodedata

import pytest
from corpus_samples import (
    ENGLISH,
    KOREAN,
    PAIRS,
    SPANISH,
    delimited,
    lines,
    load,
    po,
    stored,
    tarred,
    tmx,
    workbook,
    write,
    xliff_1,
    xliff_2,
    zipped,
)

from bilex.errors import BadInput
from bilex.project.corpora import list_corpora
from bilex.project.folder import Folder
from bilex.project.loading import load_corpus
from bilex.project.preview import preview

TSV = lines(PAIRS)
SWAPPED = [pair[::-1] for pair in PAIRS]
NUMBERED = [(str(number), *pair) for number, pair in enumerate(PAIRS)]


MOSES = {"News.en-ko.en": lines(ENGLISH), "News.en-ko.ko": lines(KOREAN), "README": "A corpus."}
SAME_PAIRS = {
    "tsv": {"a.tsv": TSV},
    "tabs in txt": {"a.txt": TSV},
    "fast_align": {"a.txt": lines(PAIRS, " ||| ")},
    "gz": {"a.tsv.gz": gzip.compress(TSV.encode())},
    "xz": {"A.TSV.XZ": lzma.compress(TSV.encode())},
    "bz2": {"a.tsv.bz2": bz2.compress(TSV.encode())},
    "zip": {"a.zip": zipped({"a.tsv": TSV, "__MACOSX/._a.tsv": "\0"})},
    "moses": {"a.txt": lines(KOREAN), "b.txt": lines(ENGLISH) + "\n\n"},
    "moses zip": {"a.zip": zipped(MOSES)},
    "moses tar": {"a.tar.gz": tarred(MOSES)},
    "one-column tables": {"a.csv": delimited(zip(KOREAN)), "b.xlsx": workbook(zip(ENGLISH))},
    "several pairs of files": {
        "1.en": lines(ENGLISH[:2]),
        "1.ko": lines(KOREAN[:2]),
        "2.ko": lines(KOREAN[2:]),
        "2.en": lines(ENGLISH[2:]),
    },
    "csv": {"a.csv": delimited(PAIRS)},
    "semicolons": {"a.csv": delimited(PAIRS, delimiter=";")},
    "all quoted": {"a.tsv": delimited(PAIRS, delimiter="\t", quoting=csv.QUOTE_ALL)},
    "sep line": {"a.csv": "sep=|\n" + delimited(PAIRS, delimiter="|")},
    "utf-16": {"a.txt": TSV.replace("\n", "\r\n").encode("utf-16")},
    "empty columns": {"a.tsv": TSV.replace("\n", "\t" * 16_000 + "\n")},
    "cp949": {"a.tsv": TSV.encode("cp949")},
    "bom": {"a.tsv": ("ko\ten\n" + TSV).encode("utf-8-sig")},
    "decomposed": {"a.tsv": unicodedata.normalize("NFD", TSV)},
    "old mac": {"a.tsv": TSV.replace("\n", "\r")},
    "spaces and empty rows": {"a.tsv": TSV.replace("\t", "  \t ").replace("\n", " \n\t\n\n")},
    "title": {"a.csv": delimited([["My corpus"], [], ["English (US)", "한국어"], *SWAPPED])},
    "numbered": {"a.tsv": lines(NUMBERED)},
    "foreign header": {"a.tsv": lines([("번호", "원문", "번역문"), *NUMBERED])},
    "plain header": {"a.tsv": lines([("id", "Source", "Target"), *NUMBERED])},
    "third language": {"a.tsv": lines(zip(SPANISH, ENGLISH, KOREAN, strict=True))},
    "licence column": {"a.tsv": lines((*pair, f"CC-BY #{len(pair[0])}") for pair in PAIRS)},
    "xlsx": {"a.xlsx": workbook([["Notes"]], [["text_en", "text_ko"], *SWAPPED])},
    "two sheets": {"a.xlsx": workbook([["ko", "en"], *PAIRS[:4]], [["ko", "en"], *PAIRS[4:]])},
    "tmx": {"a.tmx": tmx(PAIRS)},
    "tmx as xml": {"a.xml": tmx(SWAPPED, ("eng", "Korean")).encode("utf-16")},
    "xliff 1.2": {"a.xlf": xliff_1(PAIRS)},
    "xliff 2": {"a.xliff": xliff_2(PAIRS)},
    "po": {"a.po": po(PAIRS)},
    "po without a language": {"a.po": po(PAIRS, "")},
    "mixed formats": {"a.tmx": tmx(PAIRS[:3]), "b.tsv": lines(PAIRS[3:])},
}
REFUSED = {
    "unequal": ({"a.ko": lines(KOREAN), "a.en": lines(ENGLISH[1:])}, "6 lines and a.en has 5"),
    "empty": ({"a.tsv": ""}, "a.tsv is empty"),
    "blank": ({"a.tsv": "\ufeff\n\n"}, "no usable sentences"),
    "binary": ({"a.tsv": bytes(range(256)) * 9}, "binary"),
    "cut short": ({"a.tsv.xz": lzma.compress(TSV.encode())[:-30]}, "damaged"),
    "no zip": ({"a.zip": TSV}, "damaged"),
    "no workbook": ({"a.xlsx": zipped({"a": "b"})}, "no readable workbook"),
    "swapped": ({"a.tsv": lines(SWAPPED)}, "swapped.*order en ko"),
    "swapped files": ({"a.en": lines(ENGLISH), "a.ko": lines(KOREAN)}, "swapped"),
    "wrong": ({"a.tsv": lines(zip(KOREAN, SPANISH, strict=True))}, "Spanish, not English"),
    "wrong tags": ({"a.tmx": tmx(PAIRS, ("ja", "en"))}, "no Korean but Japanese, English"),
    "one side": ({"a.txt": lines(KOREAN)}, "one column"),
    "bare commas": ({"a.csv": "ko,en\n" + "네,Yes, sir\n" * 5}, "Line 2 of a.csv"),
    "cut XML": ({"a.tmx": tmx(PAIRS)[:-40]}, "broken XML at line 8"),
    "bad PO": ({"a.po": po(PAIRS[:1]) + "what\n"}, "at line 6"),
    "second file bad": ({"a.tsv": TSV, "b.tsv": ""}, "b.tsv is empty"),
}


@pytest.mark.parametrize("files", SAME_PAIRS.values(), ids=SAME_PAIRS)
def test_every_way_of_saving_gives_the_same_pairs(folder, files):
    assert load(folder, files).kept == len(PAIRS)
    assert stored(folder) == PAIRS


@pytest.mark.parametrize(("files", "cause"), REFUSED.values(), ids=REFUSED)
def test_bad_input_gets_one_sentence_and_changes_nothing(folder, files, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        load(folder, files)
    assert ". " not in str(caught.value)
    assert not list_corpora(folder)
    assert not list(folder.path.glob("corpora/*"))


@pytest.mark.parametrize("languages", ["ko fr", "ko ko", "ko en es", "klingonese"])
def test_languages_must_be_the_projects(folder, languages):
    with pytest.raises(BadInput, match="language"):
        load(folder, {"a.tsv": TSV}, languages)


def test_either_language_may_come_first_and_a_direct_corpus_is_allowed(folder):
    load(folder, {"a.tsv": lines(SWAPPED)}, "English ko-KR")
    assert stored(folder) == PAIRS
    load(folder, {"b.tsv": lines(zip(KOREAN, SPANISH, strict=True))}, "ko es")
    assert stored(folder, "es") == SPANISH


def test_languages_of_one_script_are_told_apart_unless_the_user_overrules(folder):
    files = {"a.tsv": lines(zip(SPANISH, ENGLISH, strict=True))}
    with pytest.raises(BadInput, match="swapped"):
        load(folder, files, "en es")
    load(folder, files, "en es", columns=[2, 1])
    assert stored(folder, "en") == ENGLISH
    assert load(folder, files, "en es", trust_languages=True).kept == len(PAIRS)


def test_made_up_words_and_unknown_languages_are_not_refused(tmp_path):
    folder = Folder.create(tmp_path / "project", "ags", "es")
    words = [f"{a}{b}ki mu{b}{a} z{a}ndo" for a in "aeiou" for b in "bdgkt"]
    assert load(folder, {"a.txt": lines(words)}, "es").kept == 25
    report = load(folder, {"b.tsv": lines(zip(words, ENGLISH, strict=False))}, "ags en")
    assert "plain tokeniser" in report.summary()


def test_pivot_sides_must_share_a_word(folder):
    load(folder, {"a.tsv": TSV})
    with pytest.raises(BadInput, match="shares no words"):
        load(folder, {"b.tsv": "Volcanoes erupt.\tLos volcanes estallan.\n"}, "en es")
    assert len(list_corpora(folder)) == 1


def test_duplicates_count_once_within_and_across_corpora(folder):
    report = load(folder, {"a.tsv": lines(PAIRS[:4] * 3)})
    assert (report.kept, report.skipped) == (4, {"repeated": 8})
    report = load(folder, {"b.tsv": lines(SWAPPED)}, "en ko")
    assert (report.kept, report.skipped) == (2, {"already in the project": 4})
    assert load(folder, {"c.tmx": tmx(PAIRS)}).kept == 0
    assert [corpus.sentences for corpus in list_corpora(folder)] == [4, 2]


def test_skipped_rows_are_counted_by_reason(folder):
    noise = ["OK\tOK", "집\t", "12\t12.", "집\thouse\thome", f"집\t{'long ' * 1001}"]
    report = load(folder, {"a.tsv": TSV + lines(noise)})
    assert report.skipped == {
        "untranslated": 2,
        "without words": 1,
        "with too many columns (the first is line 10 of a.tsv)": 1,
        "longer than 5,000 characters": 1,
    }
    assert report.summary().startswith("Kept 6 pairs from a.tsv. Skipped 2 untranslated, 1 ")


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
@pytest.mark.parametrize("opening", [0, 1])
@pytest.mark.parametrize("closing", [0, 1])
@pytest.mark.parametrize("first_row", [0, 1])
def test_stray_quotation_marks_shift_nothing(folder, name, opening, closing, first_row):
    rows = [list(pair) for pair in PAIRS if '"' not in pair[0]]
    rows[first_row][opening] = '"' + rows[first_row][opening]
    rows[3][closing] += '"'
    load(folder, {name: lines(rows, "," if name == "a.csv" else "\t")})
    assert stored(folder) == list(map(tuple, rows))


@pytest.mark.parametrize("stray", ["\u2028", "\u2029", "\x85", "\r", "\x0b", "\x0c", "\x1e"])
def test_stray_line_separators_and_empty_lines_shift_nothing(folder, stray):
    korean = lines(["", *KOREAN]).replace(" ", stray, 1)
    load(folder, {"a.ko": korean, "a.en": lines(["Lost.", *ENGLISH])})
    assert stored(folder) == PAIRS


def test_a_quoted_cell_may_hold_line_breaks(folder):
    load(folder, {"a.csv": delimited([(ko.replace(" ", "\n"), en) for ko, en in PAIRS])})
    assert stored(folder) == PAIRS


def test_a_folder_passes_over_what_it_cannot_use_and_says_so(folder, tmp_path):
    for name, content in {**MOSES, "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(99)}.items():
        write(tmp_path / "many", name, content)
    report = load_corpus(folder, [tmp_path / "many"], ["ko"])
    assert stored(folder, "ko") == KOREAN
    assert "Passed over 1 file. photo.png is a binary file" in report.summary()


def test_progress_rises_to_the_end_of_the_file(folder):
    shares = []
    text = lines(f"{KOREAN[0] * 9} {number}" for number in range(5_000))
    load(folder, {"a.ko": text}, "ko", progress=lambda stage, share: shares.append((stage, share)))
    reading = [share for stage, share in shares if stage.startswith("Reading")]
    assert 0 < reading[0] < reading[-1] == 1


@pytest.mark.parametrize(
    ("files", "languages"),
    [
        ({"a.tsv": lines(SWAPPED)}, ("en", "ko")),
        ({"a.tsv": lines(zip(ENGLISH, SPANISH, strict=True))}, ("en", "es")),
        ({"a.tmx": tmx(zip(KOREAN, SPANISH, strict=True), ("ko", "es"))}, ("ko", "es")),
        ({"a.zip": zipped(MOSES)}, ("ko", "en")),
        ({"a.txt": lines(SPANISH)}, ("es",)),
    ],
)
def test_the_preview_finds_the_languages_and_loads_nothing(folder, tmp_path, files, languages):
    found = preview(folder, [write(tmp_path, *file) for file in files.items()])
    assert (found.languages, found.problem) == (languages, None)
    assert not list_corpora(folder)


def test_the_preview_shows_the_analysis_or_the_problem(folder, tmp_path):
    korean = preview(folder, [write(tmp_path, "a.tsv", lines(NUMBERED))]).sides[0]
    assert (korean.column, korean.analyser) == (2, "MeCab")
    assert [word.lemma for word in korean.sentences[0][1]][-2:] == ["사과", "먹다"]
    paths = [write(tmp_path, "a.ko", lines(KOREAN)), write(tmp_path, "a.en", "One line.")]
    assert "differ in length" in str(preview(folder, paths).problem)

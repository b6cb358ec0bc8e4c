"""Real files, against the counts and first sentences that ORIGINS.tsv gives for them."""

import csv
import re

import pytest
from corpus_samples import stored

from bilex.errors import BadInput
from bilex.project.folder import Folder
from bilex.project.loading import load_corpus

SPECIMENS = {
    "tmx/omegat-openchain-en-ko.tmx": "en ko",
    "tmx/omegat-1.1-lean4game-en-ko.tmx": "en ko",
    "tmx/dgt-multilingual-utf16.tmx": "en es",
    "tmx/trados-workbench-utf16-en-fr.tmx": "en fr",
    "tmx/trados-studio-zh-en.tmx": "zh en",
    "tmx/swordfish-en-es.tmx": "en es",
    "tmx/okapi-alignment-en-de.tmx": "en de",
    "tmx/compliance-kit-three-codes.tmx": "en fr",
    "xliff/1.2-untranslated-en-ko.xlf": "en ko",
    "xliff/2.0-inline-en-de.xlf": "en de",
    "xliff/2.0-swordfish-en-fr.xlf": "en fr",
    "po/debug-toolbar-ko.po": "en ko",
    "po/allauth-lt.po": "en lt",
    "conllu/ko-gsd.conllu": "ko",
    "conllu/ko-pud.conllu": "ko",
    "conllu/es-pud.conllu": "es",
    "conllu/fr-partut.conllu": "fr",
}


def load_specimen(shared, tmp_path, name, languages):
    three = list(dict.fromkeys([*languages.split(), "ko", "es", "en"]))[:3]
    folder = Folder.create(tmp_path / "project", *three)
    return folder, load_corpus(folder, [shared / "specimens" / name], languages.split())


def letters(text):
    return re.findall(r"[^\W\d]", text.replace("&lt;", ""))


@pytest.mark.parametrize(("name", "languages"), SPECIMENS.items())
def test_every_unit_is_kept_or_counted(shared, tmp_path, name, languages):
    if "zh" in languages:
        pytest.importorskip("rjieba")
    with (shared / "specimens/ORIGINS.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        expected = next(row["expected"] for row in rows if row["file"] == name)
    folder, report = load_specimen(shared, tmp_path, name, languages)
    units = int(expected.split()[0])
    assert report.kept + report.skipped.total() - report.skipped["obsolete"] == units
    assert report.kept > units / 2
    first = re.split("first (?:pair|sentence): ", expected)[1].split(" ||| ")
    if len(set(first)) == len(first):
        ours = [stored(folder, language)[0] for language in languages.split()]
        assert list(map(letters, ours)) == list(map(letters, first))


@pytest.mark.parametrize(
    ("name", "languages", "cause"),
    [
        ("1.2-alt-trans-en-pt.xlf", "en pt", "untranslated"),
        ("2.0-keys-as-source-ko.xlf", "en ko", "44 with a message key"),
    ],
)
def test_files_with_nothing_usable_say_why(shared, tmp_path, name, languages, cause):
    with pytest.raises(BadInput, match=cause):
        load_specimen(shared, tmp_path, f"xliff/{name}", languages)


@pytest.mark.parametrize(
    ("name", "start"),
    [("treetagger-en.txt", "Defense mechanisms"), ("noske-susanne-en.vert", "The Fulton County")],
)
def test_vertical_files(shared, tmp_path, name, start):
    folder, _ = load_specimen(shared, tmp_path, f"vertical/{name}", "en")
    sentences = stored(folder, "en")
    assert sentences[0].startswith(start)
    assert "<" not in "".join(sentences)

"""The demo corpus keeps the sizes and the properties that its README promises."""

import re
import unicodedata
from pathlib import Path

import pytest

DEMO = Path(__file__).resolve().parents[1] / "data" / "demo"
PARALLEL = ["ko-en.tsv", "en-es.tsv"]
COMPARABLE = ["ko.txt", "es.txt"]


def rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (DEMO / name).read_text("utf-8").splitlines()]


def column(name: str, index: int) -> list[str]:
    """Return one column's sentences, without case or punctuation."""
    return [" ".join(re.findall(r"\w+", row[index].lower())) for row in rows(name)]


@pytest.mark.parametrize("name", [*PARALLEL, *COMPARABLE, "gold.tsv"])
def test_files_are_nfc_with_unix_line_ends(name: str) -> None:
    text = (DEMO / name).read_bytes().decode("utf-8")
    assert unicodedata.is_normalized("NFC", text)
    assert "\r" not in text
    assert text.endswith("\n")


@pytest.mark.parametrize(
    ("name", "width", "least"),
    [("ko-en.tsv", 2, 1250), ("en-es.tsv", 2, 1250), ("ko.txt", 1, 500), ("es.txt", 1, 500)],
)
def test_corpora_are_full_and_repeat_no_sentence(name: str, width: int, least: int) -> None:
    table = rows(name)
    assert len(table) >= least
    assert all(len(row) == width and all(row) for row in table)
    for index in range(width):
        assert len(set(column(name, index))) == len(table)


def test_no_english_sentence_is_shared() -> None:
    assert not set(column("ko-en.tsv", 1)) & set(column("en-es.tsv", 0))


def test_comparable_text_repeats_no_parallel_sentence() -> None:
    assert not set(column("ko.txt", 0)) & set(column("ko-en.tsv", 0))
    assert not set(column("es.txt", 0)) & set(column("en-es.tsv", 1))


def test_gold_has_enough_headwords_each_in_one_band() -> None:
    header, *gold = rows("gold.tsv")
    assert header == ["source", "target", "band"]
    assert len({(source, target) for source, target, _ in gold}) == len(gold)
    bands = {source: band for source, _, band in gold}
    assert len(bands) >= 220
    assert set(bands.values()) == {"HIGH", "LOW", "COMPARABLE"}
    assert all(bands[source] == band for source, _, band in gold)


def test_comparable_headwords_are_only_in_the_comparable_text() -> None:
    korean, spanish = "\n".join(column("ko-en.tsv", 0)), "\n".join(column("en-es.tsv", 1))
    comparable = "\n".join(column("ko.txt", 0))
    for source, target, band in rows("gold.tsv"):
        if band == "COMPARABLE":
            # Korean particles attach to the noun, so only the word's start is fixed.
            assert len(re.findall(rf"\b{source}", comparable)) >= 8, source
            assert not re.search(rf"\b{source}", korean), source
            assert not re.search(rf"\b{target}(e?s)?\b", spanish), target

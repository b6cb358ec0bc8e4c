"""Seeded fuzzing of every reader, under caps on time and memory.

For a longer hunt: FUZZ_ROUNDS=5000 FUZZ_SEED=other python -m pytest tests/test_fuzzing.py
"""

import io
import os
import random
import signal
import zipfile
from collections import Counter
from contextlib import contextmanager, suppress
from copy import deepcopy

import psutil
import pytest
from corpus_samples import (
    KOREAN,
    PAIRS,
    conllu,
    delimited,
    lines,
    po,
    tarred,
    tmx,
    workbook,
    write,
    xliff_1,
    xliff_2,
    zipped,
)
from lxml import etree
from test_dictionary_formats import BOTH_WAYS, SAMPLE, written

from bilex import Project
from bilex.errors import BadInput
from bilex.formats.corpus.rows import clean_batches
from bilex.formats.corpus.sources import Sources
from bilex.formats.unpacking import unpack
from bilex.project.dictionaries import KINDS, import_dictionary, undo_import
from bilex.review.sheet import import_sheet

resource = pytest.importorskip("resource")

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 80))
MOST_SECONDS, MOST_BYTES = 10, 2**31
CORPORA = {
    "a.tsv": lines([("ko", "en"), *PAIRS]),
    "a.csv": delimited(PAIRS),
    "a.txt": " ".join(KOREAN),
    "a.tmx": tmx(PAIRS),
    "a.xlf": xliff_1(PAIRS),
    "a.xliff": xliff_2(PAIRS),
    "a.po": po(PAIRS),
    "a.html": "<html><p>" + "<p>".join(KOREAN),
    "a.conllu": conllu("1-2 집이 _ _ _", "1 집 집 NOUN NNG", "2 컸다 크+었+다 ADJ VA+EP+EF") * 2,
    "a.vert": "<s>\n집\tNNG\t집\n<g/>\n크다\tVA\t크다\n.\tSF\t.\n</s>\n" * 2,
    "a.xlsx": workbook(PAIRS),
    "a.zip": zipped({"a.tsv": lines(PAIRS)}),
    "a.tgz": tarred({"a.tsv": lines(PAIRS)}),
}
PIECES = [
    *'"\t\n\r,;|<>&+#%${\\\0-9_ .a집\u2028',
    *('""', "\t\t", "&#0;", "&amp;", "<a>", "<a ", "]]>", "msgstr[9] ", "sep=", "nan", "1e999"),
]


class Overtime(BaseException):
    """No reader can take this for a fault in the file."""


@contextmanager
def capped():
    def stop(*_):
        raise Overtime

    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGPROF, stop)
    with suppress(ValueError):  # macOS has no such limit
        most = psutil.Process().memory_info().vms + MOST_BYTES
        resource.setrlimit(resource.RLIMIT_AS, (most, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


def piece(chance):
    """A long run of one piece exposes work that grows faster than the file."""
    return chance.choice(PIECES) * chance.choices([1, 60_000], [12, 1])[0]


def spliced(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 3, 30, len(data)])
        middles = [piece(chance).encode(), b"", chance.randbytes(1), data[start:end] * 2]
        data = data[:start] + chance.choices(middles, [6, 2, 1, 2])[0] + data[end:]
    return data


def rearranged(data, chance):
    """Keep the XML well formed, so that the damage gets past the parser."""
    root = etree.fromstring(data)
    for _ in range(chance.randint(1, 4)):
        element, other = chance.choices(list(root.iter("*")), k=2)
        text, change = piece(chance).replace("\0", ""), chance.randrange(6)
        if change == 0:
            element.clear()
        elif change == 1:
            element.tag = other.tag
        elif change == 2:
            element.text = text
        elif change == 3:
            element.append(deepcopy(other))
        elif element.attrib and change == 4:
            element.set(chance.choice(element.keys()), text)
        elif element.attrib:
            del element.attrib[chance.choice(element.keys())]
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def mutated(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            parts = {name: packed.read(name) for name in packed.namelist()}
        name = chance.choice([n for n in parts if "sheet1" in n or "Strings" in n] or list(parts))
        return zipped(parts | {name: mutated(parts[name], chance)})
    is_xml = data.startswith((b"<?xml", b"<xliff", b"<tmx"))
    return (rearranged if is_xml and chance.random() < 0.6 else spliced)(data, chance)


def fuzz(path, read):
    """Each mutation must be read, or refused in one line. The one that fails is left at `path`."""
    whole, outcomes = path.read_bytes(), Counter()
    chance = random.Random(path.name + os.environ.get("FUZZ_SEED", ""))
    read(chance)
    for _ in range(ROUNDS):
        path.write_bytes(mutated(whole, chance))
        try:
            with capped():
                read(chance)
            outcomes["read"] += 1
        except BadInput as error:
            assert "\n" not in str(error)
            outcomes["refused"] += 1
    assert outcomes["refused"] or path.suffix in (".txt", ".html", ".vert")


def read_all(path, languages):
    with unpack([path]) as found:
        sources = Sources(found, languages, ("ko", "en", "es"))
        return [
            row
            for content, columns in sources.with_columns(trust_languages=True)
            for _, texts in clean_batches(content, columns, languages, Counter())
            for row in texts
        ]


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_gives_clean_rows_or_a_message(tmp_path, name):
    path = write(tmp_path, name, CORPORA[name])
    languages = ["ko"] if path.suffix in (".txt", ".html", ".conllu", ".vert") else ["ko", "en"]

    def read(_):
        rows = read_all(path, languages)
        assert all(len(row) == len(languages) for row in rows)
        assert all(text and text == " ".join(text.split()) for row in rows for text in row)

    fuzz(path, read)


@pytest.mark.parametrize("suffix", BOTH_WAYS)
def test_a_dictionary_is_imported_soundly_or_refused(folder, tmp_path, suffix):
    path, project = written(tmp_path, suffix, SAMPLE[:4]), Project(folder.path)

    def read(chance):
        report = import_dictionary(folder, path, chance.choice(KINDS))
        assert report.pairs
        project.export(tmp_path / "out.tsv")
        undo_import(folder, report.id)

    fuzz(path, read)
    assert project.check() == []


def test_a_review_sheet_is_imported_soundly_or_refused(folder, tmp_path):
    rows = [("Korean", "Spanish", "Verdict", "Other translations"), ("배", "pera", "yes", "barco")]
    path = write(tmp_path, "sheet.xlsx", workbook([*rows, ("집", "río", "no", "")]))
    fuzz(path, lambda _: import_sheet(folder, path, "colleague"))
    assert Project(folder.path).check() == []

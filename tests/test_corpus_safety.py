"""Hostile and damaged files: the limits, and seeded fuzzing of the readers."""

import gzip
import io
import random
import tarfile
import zipfile
from collections import Counter

import pytest
import xlsxwriter
from corpus_samples import (
    KOREAN,
    PAIRS,
    conllu,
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
from bilex.formats import files
from bilex.formats.corpus.rows import clean_batches
from bilex.formats.corpus.sources import Sources
from bilex.formats.delimited import read_rows
from bilex.formats.files import InputFile, unpack


def test_entities_are_never_expanded(folder, tmp_path):
    secret = write(tmp_path, "secret.txt", "password").as_uri()
    for declaration in (f'<!ENTITY x SYSTEM "{secret}">', '<!ENTITY x "ha">'):
        text = tmx([("집", "house &x;")], prolog=f"<!DOCTYPE tmx [{declaration}]>", quote=str)
        with pytest.raises(BadInput, match="entities"):
            load(folder, {"a.tmx": text})


def test_an_external_dtd_is_not_read(folder, tmp_path):
    dtd = write(tmp_path, "a.dtd", '<!ENTITY x "password">').as_uri()
    prolog = f'<!DOCTYPE tmx SYSTEM "{dtd}">'
    load(folder, {"a.tmx": tmx([("집", "house &x;")], prolog=prolog, quote=str)})
    assert stored(folder) == [("집", "house")]


def test_archive_members_never_become_paths(folder, tmp_path):
    outside = tmp_path / "outside.ko"
    members = {"../../outside.ko": "집", str(outside): "강", "a.ko": lines(KOREAN)}
    load(folder, {"a.zip": zipped(members), "b.tgz": tarred(members)}, "ko")
    assert not list(tmp_path.parent.glob("**/outside.ko"))


def test_links_in_archives_are_not_followed(folder, tmp_path):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        link = tarfile.TarInfo("a.ko")
        link.type, link.linkname = tarfile.SYMTYPE, str(write(tmp_path, "private.txt", "비밀"))
        archive.addfile(link)
    with pytest.raises(BadInput, match="holds no files"):
        load(folder, {"a.tar": data.getvalue()}, "ko")


def far_cell():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "집")
        sheet.write("XFD1048576", "강")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: "a" * 17_000_000, "longer than 16,000,000"),
        ("a.tmx", lambda: tmx([("<hi>" * 300 + "</hi>" * 300, "a")], quote=str), "depth"),
        ("a.zip", lambda: zipped({"a.txt": "집\n" * 1_000_000}), "200 times"),
        ("a.tgz", lambda: tarred({"a.txt": "집\n" * 1_000_000}), "200 times"),
        ("a.txt.gz", lambda: gzip.compress((KOREAN[0] + "\n").encode() * 99_000), "200 times"),
        ("a.xlsx", far_cell, "30,000,000 cells"),
    ],
)
def test_limits(folder, monkeypatch, name, make, cause):
    if "times" in cause:
        monkeypatch.setattr(files, "ALWAYS_UNPACKED", 1_000_000)
    with pytest.raises(BadInput, match=cause):
        load(folder, {name: make()}, "ko")


def sheet_xml(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    return zipped(
        {name: change(part) if "sheet1" in name else part for name, part in parts.items()}
    )


SEEDS = {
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
PIECES = [*'"\t\n\r,;<>&+#\\\0-9_\u2028', '""', "\t\t", "&#0;", "<a>", "]]>", "msgstr[9] ", "sep="]


def mutate(data, generator):
    for _ in range(generator.randint(1, 4)):
        start = generator.randrange(len(data) + 1)
        end = start + generator.choice([0, 0, 1, 3, 30, len(data)])
        middle = [
            generator.choice(PIECES).encode(),
            b"",
            generator.randbytes(1),
            data[start:end] * 2,
        ]
        data = data[:start] + generator.choices(middle, [6, 2, 1, 2])[0] + data[end:]
    return data


def read_all(path, languages):
    with unpack([path]) as found:
        sources = Sources(found, languages, ("ko", "en", "es"))
        return [
            row
            for content, columns in sources.with_columns(trust_languages=True)
            for _, texts in clean_batches(content, columns, languages, Counter())
            for row in texts
        ]


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files_give_clean_rows_or_a_message(tmp_path, name, rounds=100):
    generator = random.Random(name)
    seed = SEEDS[name] if isinstance(SEEDS[name], bytes) else SEEDS[name].encode()
    for _ in range(rounds):
        if name == "a.xlsx" and generator.random() < 0.7:
            data = sheet_xml(seed, lambda part: mutate(part, generator))
        else:
            data = mutate(seed, generator)
        languages = generator.choice([["ko"], ["ko", "en"]])
        try:
            rows = read_all(write(tmp_path, name, data), languages)
        except BadInput as error:
            assert "\n" not in str(error)
        else:
            assert all(len(row) == len(languages) for row in rows)
            assert all(text and text == " ".join(text.split()) for row in rows for text in row)


@pytest.mark.parametrize("separator", ",;\t")
def test_tables_read_back_what_the_csv_module_wrote(tmp_path, separator):
    generator = random.Random(separator)
    pieces = ["집", "a b", '"', ",", ";", "\n", "'", " ", "#"]
    for _ in range(150):
        rows = [["id", "ko", "en"]] + [
            [str(n), *("".join(generator.choices(pieces, k=4)) for _ in "ab")] for n in range(5)
        ]
        path = write(tmp_path, "a.csv", delimited(rows, delimiter=separator).encode("utf-8-sig"))
        assert [cells for _, cells in read_rows(InputFile.at(path))] == rows

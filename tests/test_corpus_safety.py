"""Hostile corpus files, and the limits."""

import gzip
import io
import random
import tarfile

import pytest
import xlsxwriter
from corpus_samples import (
    KOREAN,
    delimited,
    lines,
    load,
    stored,
    tarred,
    tmx,
    write,
    zipped,
)

from bilex.errors import BadInput
from bilex.formats import files
from bilex.formats.delimited import read_rows
from bilex.formats.files import InputFile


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

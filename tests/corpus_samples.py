"""A few model-written sentences, and the same sentences in every corpus format."""

import csv
import io
import tarfile
import zipfile
from html import escape

import xlsxwriter

from bilex.project.corpora import list_corpora
from bilex.project.loading import load_corpus

PAIRS = [
    ("나는 아침에 사과를 먹었다.", "I ate an apple in the morning."),
    ('그는 "좋아, 가자"라고 말했다.', 'He said "fine, let us go"; then he left.'),
    ("학생들이 도서관에서 공부한다.", "The students study in the library."),
    ("없음", "null"),
    ("강 옆에 작은 집이 있다.", "There is a small house by the river."),
    ("비가 와서 길이 젖었다.", "The road is wet because it rained."),
]
KOREAN, ENGLISH = map(list, zip(*PAIRS, strict=True))
SPANISH = [
    "Comí una manzana por la mañana.",
    "Dijo que sí y luego se marchó.",
    "Los estudiantes estudian en la biblioteca.",
    "nulo",
    "Hay una casa pequeña junto al río.",
    "El camino está mojado porque llovió.",
]


def lines(items, separator="\t"):
    return "".join((i if isinstance(i, str) else separator.join(i)) + "\n" for i in items)


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def tmx(pairs, tags=("ko-KR", "EN-US"), prolog="", quote=escape):
    units = "".join(
        "<tu>"
        + "".join(
            f'<tuv xml:lang="{tag}"><seg>{quote(text)}</seg></tuv>'
            for tag, text in zip(tags, pair, strict=True)
        )
        + "</tu>\n"
        for pair in pairs
    )
    return f'<?xml version="1.0"?>\n{prolog}<tmx version="1.4"><body>\n{units}</body></tmx>\n'


def xliff_1(pairs, more=""):
    units = "".join(
        f"<trans-unit><source>{escape(en)}</source><target>{escape(ko)}</target></trans-unit>\n"
        for ko, en in pairs
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        f'<file source-language="en" target-language="ko"><body>{units}{more}</body></file></xliff>'
    )


def xliff_2(pairs):
    segments = "".join(
        f"<segment><source>{escape(en)}</source><target>{escape(ko)}</target></segment>\n"
        for ko, en in pairs
    )
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="ko">'
        f"<file><unit>{segments}</unit></file></xliff>"
    )


def po(pairs, language="ko_KR"):
    quoted = [[text.replace('"', '\\"') for text in pair] for pair in pairs]
    entries = "".join(f'\nmsgid "{en}"\nmsgstr "{ko}"\n' for ko, en in quoted)
    return f'msgid ""\nmsgstr "Language: {language}\\n"\n{entries}'


def conllu(*words):
    """Each word is "id form lemma UPOS XPOS"."""
    return lines([[*word.split(), *"_____"] for word in words]) + "\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return data.getvalue()


def write(directory, name, content):
    path = directory / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(folder, files, languages="ko en", **options):
    """Write the files beside the project and load them."""
    paths = [write(folder.path.parent / "in", *file) for file in files.items()]
    return load_corpus(folder, paths, languages.split(), **options)


def stored(folder, languages="ko en"):
    sides = [list(list_corpora(folder)[-1].side(code).sentences()) for code in languages.split()]
    return sides[0] if len(sides) == 1 else list(zip(*sides, strict=True))

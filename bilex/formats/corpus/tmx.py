"""Translation memories in TMX 1.1 to 1.4."""

from collections import Counter
from collections.abc import Sequence

from bilex.formats.corpus.content import Content, CorpusFormat, content_of_units
from bilex.formats.corpus.inline import segment_text
from bilex.formats.files import InputFile
from bilex.formats.xml import XML_LANG, Element, elements


def read(file: InputFile, languages: Sequence[str]) -> Content:
    return content_of_units(file, map(_texts, elements(file, "tu")), languages, Counter())


def _texts(unit: Element) -> dict[str, str]:
    texts: dict[str, str] = {}
    for segment in unit.iter("{*}seg"):
        variant = segment.getparent()
        texts.setdefault(variant.get(XML_LANG) or variant.get("lang", ""), segment_text(segment))
    return texts


FORMAT = CorpusFormat((".tmx",), read, lambda lines: any("<tmx" in line for line in lines[:9]))

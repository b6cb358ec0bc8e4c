"""Web pages: the paragraphs that a reader sees."""

from collections.abc import Iterator, Sequence

from lxml import etree

from bilex.formats.corpus.content import Content, CorpusFormat
from bilex.formats.files import InputFile

_UNSEEN = {"head", "script", "style", "noscript", "template", "svg", "nav", "select", "rt", "rp"}
_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font"),
    *("i", "img", "ins", "kbd", "mark", "q", "rb", "ruby", "s", "samp", "small", "span", "strong"),
    *("sub", "sup", "time", "tt", "u", "var", "wbr", "br", *_UNSEEN),
}


class _Paragraphs:
    """A parser target, so that no tree is built however deep the page is."""

    def __init__(self) -> None:
        self.finished: list[str] = []
        self.pieces: list[str] = []
        self.unseen_depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._at_boundary(tag)
        if self.unseen_depth or tag in _UNSEEN or "hidden" in attributes:
            self.unseen_depth += 1

    def end(self, tag: str) -> None:
        self._at_boundary(tag)
        self.unseen_depth = max(0, self.unseen_depth - 1)

    def data(self, text: str) -> None:
        if not self.unseen_depth:
            self.pieces.append(text)

    def close(self) -> None:
        if paragraph := " ".join("".join(self.pieces).split()):
            self.finished.append(paragraph)
        self.pieces.clear()

    def _at_boundary(self, tag: str) -> None:
        if tag == "br":
            self.data(" ")
        elif tag not in _INLINE and not self.unseen_depth:
            self.close()


def read(file: InputFile, languages: Sequence[str]) -> Content:
    return Content(file.name, [""], zip(_paragraphs(file)), holds_paragraphs=True)


def _paragraphs(file: InputFile) -> Iterator[str]:
    target = _Paragraphs()
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True)
    for text in file.text("replace"):
        parser.feed(text.replace("\0", " ").encode(errors="replace"))
        yield from target.finished
        target.finished.clear()
    parser.close()
    yield from target.finished


def _recognises(lines: list[str]) -> bool:
    return " ".join(lines[:9]).lstrip().lower().startswith(("<!doctype html", "<html"))


FORMAT = CorpusFormat((".html", ".htm", ".xhtml"), read, _recognises)

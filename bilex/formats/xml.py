"""XML, read as a stream, with no entity expanded and nothing fetched."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeAlias

from lxml import etree

from bilex.errors import BadInput
from bilex.formats.files import InputFile

Element: TypeAlias = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

# XML forbids control characters, surrogates and two non-characters, but tools write them.
_CONTROLS_TO_SPACES = bytes(
    32 if byte < 32 and byte not in b"\t\n\r" else byte for byte in range(256)
)
_CONTROL_REFERENCE = re.compile(
    rb"&#(?:x0*(?:1[0-9a-f]|[0-8bcef]|d[89a-f][0-9a-f]{2}|fff[ef])|0*(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.I,
)
_ENTITY_DECLARATION = re.compile(rb"<!ENTITY\s+[^%\s]")
_PROLOG_BLOCKS = 4


def local_name(element: Element) -> str:
    """Return the tag without its namespace, or "" for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def root_name(file: InputFile) -> str:
    """Read no further than the root's start tag."""
    parser = _parser("start")
    head = b"".join(islice(_blocks(file), _PROLOG_BLOCKS))
    with _reporting_errors(file):
        for tag in re.finditer(rb"[^>]*>|[^>]+", head):
            if _ENTITY_DECLARATION.search(tag[0]):
                raise BadInput(
                    f"{file.name} declares XML entities, which are never expanded:"
                    " save it again with their text written out."
                )
            parser.feed(tag[0])
            for _, root in parser.read_events():
                return local_name(root)
    raise BadInput(f"{file.name} does not begin as XML does: export it again.")


def elements(file: InputFile, *names: str) -> Iterator[Element]:
    """Yield each outermost element of these names, in any namespace.

    An element is emptied when the next is asked for. Its ancestors keep their attributes.
    """
    root_name(file)
    tags = [f"{{*}}{name}" for name in names]
    parser = _parser("end", tags)
    with _reporting_errors(file):
        for block in _blocks(file):
            parser.feed(block)
            for _, element in parser.read_events():
                if next(element.iterancestors(*tags), None) is None:
                    yield element
                    element.clear(keep_tail=True)
                    while element.getprevious() is not None:
                        del element.getparent()[0]
        parser.close()


def _parser(event: str, tags: list[str] | None = None) -> etree.XMLPullParser:
    return etree.XMLPullParser(
        [event],
        tag=tags,
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )


def _blocks(file: InputFile) -> Iterator[bytes]:
    rest = b""
    for number, text in enumerate(file.text()):
        text = text.replace("\ufffe", " ").replace("\uffff", " ")
        block = rest + (text if number else text.lstrip("\ufeff \t\r\n")).encode(errors="replace")
        cut = block.rfind(b"&", -12)
        block, rest = (block, b"") if cut < 0 or b";" in block[cut:] else (block[:cut], block[cut:])
        yield _CONTROL_REFERENCE.sub(b" ", block).translate(_CONTROLS_TO_SPACES)
    yield rest


@contextmanager
def _reporting_errors(file: InputFile) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = re.split(r", (?:line|use XML_PARSE|try XML_PARSE)|\n", error.msg)[0].strip(" .")
        raise BadInput(
            f"{file.name} has broken XML at line {error.lineno} ({cause[:100]}):"
            " mend it or export it again."
        ) from None

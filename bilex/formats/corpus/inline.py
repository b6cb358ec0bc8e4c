"""The text of a TMX or XLIFF segment, without the codes of the document that it came from."""

from bilex.formats.xml import Element, local_name
from bilex.text.cleaning import TAG

_FORMATTING = {"bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em"}
_STAND_INS = {"ph", "ut", "x", "cp"}


def segment_text(segment: Element | None) -> str:
    if segment is None:
        return ""
    if not len(segment):
        return segment.text or ""
    return (segment.text or "") + "".join(_inner(child) + (child.tail or "") for child in segment)


def _inner(element: Element) -> str:
    name = local_name(element)
    if not name:  # An entity, such as &nbsp;, of a DTD that is never read.
        return " "
    if name in _STAND_INS:
        # Cleaning knows which tags part words. Any other code may be a tab or a line break.
        return element.text if element.text and TAG.fullmatch(element.text) else " "
    return "" if name in _FORMATTING else segment_text(element)

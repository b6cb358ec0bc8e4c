"""The text and language of the elements in an XML dictionary."""

from functools import lru_cache

from bilex.formats.dictionary.reading import one_line, paragraphs
from bilex.formats.xml import XML_LANG, Element
from bilex.text.languages import find_language


def children(element: Element, *names: str) -> list[Element]:
    return list(element.iterchildren(*(f"{{*}}{name}" for name in names)))


def text_in(element: Element | None) -> str:
    return "" if element is None else one_line(_all_text(element))


def note_in(element: Element) -> str:
    return paragraphs(_all_text(element))


def _all_text(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def language_of(element: Element, *holders: str) -> str:
    """Return the `xml:lang` of an element, or of the nearest ancestor of these names, or ""."""
    ancestors = element.iterancestors(*(f"{{*}}{name}" for name in holders)) if holders else ()
    owners = (element, *ancestors)
    return next((tag_language(tag) for owner in owners if (tag := owner.get(XML_LANG))), "")


@lru_cache(maxsize=1024)
def tag_language(tag: str) -> str:
    """Return the language of a tag. Private tags, such as qaa-x-name, stand for themselves."""
    return find_language(tag) or find_language(tag.partition("-")[0]) or tag

"""Which encoding some bytes are in."""

from collections.abc import Sequence

_ASCII = bytes(range(128))
_FEW_BYTES = 100


def detect_encoding(sample: bytes, languages: Sequence[str]) -> str | None:
    """Return None for bytes that are no text. The languages are those that the text may be in."""
    import chardet

    beyond_ascii = len(sample.translate(None, _ASCII))
    # A few accents fit many code pages, and only the language tells è from č.
    unlikely = _foreign_code_pages(languages) if 0 < beyond_ascii < _FEW_BYTES else None
    found = chardet.detect(
        sample, max_bytes=len(sample), prefer_superset=beyond_ascii > 0, exclude_encodings=unlikely
    )["encoding"]
    return "utf-8" if found and _is_damaged_utf_8(sample, beyond_ascii) else found


def _foreign_code_pages(languages: Sequence[str]) -> list[str] | None:
    from chardet.registry import REGISTRY

    pages = {name: set(page.languages) for name, page in REGISTRY.items()}
    if not languages or not set().union(*pages.values()).issuperset(languages):
        return None
    return [
        name
        for name, written in pages.items()
        if written and written.isdisjoint(languages) and not REGISTRY[name].is_multibyte_cjk
    ]


def _is_damaged_utf_8(sample: bytes, beyond_ascii: int) -> bool:
    """For one bad byte chardet would choose a code page, and so garble every other letter."""
    broken = len(sample) - len(sample.decode(errors="ignore").encode())
    return 0 < 5 * broken < beyond_ascii

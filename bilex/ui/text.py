"""Users' text in the places where Streamlit reads Markdown."""

import re

WORD_JOINER = "\u2060"
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes links, emoji, icons and arrows of these even after Markdown's own escapes.
REWRITTEN = re.compile(r":(?=\S)|@|(?<=www)(?=\.)|<(?=[-=])|-(?=[->])|[>~](?==)", re.IGNORECASE)


def plain(text: object) -> str:
    """Return Markdown that shows the text as it is, on one line."""
    unbroken = REWRITTEN.sub(rf"\g<0>{WORD_JOINER}", " ".join(str(text).split()))
    return PUNCTUATION.sub(r"\\\g<0>", unbroken)

"""The review desk and the entry browser: components whose browser side never waits for Python."""

import hashlib
from importlib import resources

import streamlit as st

from bilex.project.folder import Folder
from bilex.review.desk import Desk
from bilex.review.queues import CLASSES, QUEUES, Choice
from bilex.text.languages import is_right_to_left, language_name

SHARED = ("dom.js", "link.js", "screen.js", "editor.js", "base.css", "editor.css")
FILES = {
    "review": (
        *("deck.js", "evidence.js", "card.js", "dialogs.js", "toolbar.js", "keys.js"),
        *("job.js", "review.js", "review.css"),
    ),
    "dictionary": ("dictionary.js", "dictionary.css"),
}
# Streamlit fades an element while Python works on it, but the desk stays in use meanwhile.
NEVER_DIMMED = "<style>.stElementContainer:has(.stBidiComponent) { opacity: 1 !important }</style>"


def _joined(screen: str, suffix: str) -> str:
    """Streamlit takes a component as one module, so its scripts share one scope."""
    names = [name for name in (*SHARED, *FILES[screen]) if name.endswith(suffix)]
    return "\n".join((resources.files(__name__) / name).read_text("utf-8") for name in names)


_COMPONENTS = {
    screen: st.components.v2.component(
        f"bilex_{screen}", js=_joined(screen, ".js"), css=_joined(screen, ".css")
    )
    for screen in FILES
}


@st.fragment
def show(screen: str, folder: Folder, reviewer: str) -> None:
    """Show the "review" or the "dictionary" screen, and answer its latest request."""
    seat = hashlib.blake2b(f"{folder.path}\n{reviewer}".encode(), digest_size=8).hexdigest()
    key = f"{screen}-{seat}"
    request = st.session_state.get(key, {}).get("request")
    if request and st.session_state.get("desk_reply", {}).get("id") != request["id"]:
        st.session_state.desk_reply = Desk(folder, reviewer).reply(request)
    data = {
        "seat": seat,
        "reply": st.session_state.get("desk_reply") if request else None,
        "source": folder.source,
        "target": folder.target,
        "pivot": folder.pivot,
        "languages": {
            code: {"name": language_name(code), "dir": "rtl" if is_right_to_left(code) else "ltr"}
            for code in folder.languages
        },
        "queues": QUEUES,
        "classes": [(int(kind), label) for kind, label in CLASSES.items()],
        "usualClasses": Choice().classes,
    }
    st.html(NEVER_DIMMED)
    _COMPONENTS[screen](key=key, data=data, on_request_change=lambda: None)

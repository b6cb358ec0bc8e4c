"""Templates for the XML and HTML that bilex writes, in which every value stays text."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from bilex.formats.entry import Dictionary, Entry
from bilex.text.languages import is_right_to_left, language_name

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_XML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_ENVIRONMENT = Environment(
    autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
)
_ENVIRONMENT.filters["language_name"] = language_name
_ENVIRONMENT.filters["direction"] = lambda code: "rtl" if is_right_to_left(code) else "ltr"


def title(dictionary: Dictionary) -> str:
    return "{}–{} dictionary".format(*map(language_name, dictionary.languages))


def compile_template(text: str, dictionary: Dictionary) -> Template:
    source, target = dictionary.languages
    names = {"source": source, "target": target, "title": title(dictionary)}
    return _ENVIRONMENT.from_string(text, names)


def write_template(path: Path, text: str, dictionary: Dictionary, **values: object) -> None:
    stream = compile_template(text, dictionary).stream(entries=dictionary.entries, **values)
    stream.enable_buffering(10_000)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(NOT_XML.sub("", piece) for piece in stream)


def entry_ids(dictionary: Dictionary) -> Iterator[tuple[str, Entry]]:
    """Pair each entry with its identifier or, where that is no unique XML name, with a new one."""
    taken = set()
    for entry in dictionary.entries:
        name = entry.id if _XML_NAME.fullmatch(entry.id) else ""
        while not name or name in taken:
            seed = (
                f"{dictionary.languages[0]} {name or entry.id} {entry.headword} {entry.homograph}"
            )
            name = "x" + blake2b(seed.encode(errors="replace"), digest_size=8).hexdigest()
        taken.add(name)
        yield name, entry

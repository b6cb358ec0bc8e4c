"""A dictionary as one HTML file, for reading, searching and printing."""

from importlib import resources
from pathlib import Path

from bilex.formats.dictionary.alphabet import under_letters
from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.markup import write_template
from bilex.formats.entry import Dictionary


def write(path: Path, dictionary: Dictionary) -> None:
    template = (resources.files(__package__) / "webpage.html").read_text(encoding="utf-8")
    letters = under_letters(dictionary.entries, dictionary.languages[0])
    write_template(path, template, dictionary, letters=letters)


FORMATS = [Format(".html", "Web page", "reading, searching and printing", write, None, (".htm",))]

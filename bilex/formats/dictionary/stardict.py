"""StarDict 2.4.2, as StarDictFileFormat in the StarDict sources describes it."""

import struct
from collections import defaultdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.markup import NOT_XML, compile_template, title
from bilex.formats.entry import Dictionary, Entry

LONGEST_KEY = 255

_ARTICLE = """\
{% macro article(entries) %}
{% for entry in entries %}
<div>
{%- if entry.homograph %}<b>{{ entry.headword }}</b><sup>{{ entry.homograph }}</sup> {% endif %}
{% if entry.part_of_speech %}<i>{{ entry.part_of_speech }}</i> {% endif %}
{% if entry.gender %}<i>{{ entry.gender }}</i>{% endif %}
{% for sense in entry.senses %}
<div dir="{{ target | direction }}">
{%- if loop.length > 1 %}<b>{{ loop.index }}.</b> {% endif %}
{% if sense.label %}<i>({{ sense.label }})</i> {% endif %}
{% for t in sense.translations %}
{{ t.text }}{% if t.gender %} <i>{{ t.gender }}</i>{% endif %}
{% if t.status == "candidate" %} <small>[candidate]</small>{% endif %}
{% if not loop.last %}, {% endif %}
{% endfor %}
{% for example in sense.examples %}
<br><i>{{ example.source }}</i>{{ " — " if example.source and example.target }}{{ example.target }}
{%- endfor %}
{% if sense.note %}<br><small>{{ sense.note }}</small>{% endif %}
</div>
{%- endfor %}
{% if entry.note %}<small>{{ entry.note }}</small>{% endif %}
</div>
{%- endfor %}
{% endmacro %}"""


def write(path: Path, dictionary: Dictionary) -> None:
    """Write the .ifo file, and the .idx and .dict files beside it."""
    for suffix, content in _files(dictionary).items():
        path.with_suffix(suffix).write_bytes(content)


def write_zipped(path: Path, dictionary: Dictionary) -> None:
    name = "bilex-{}-{}".format(*dictionary.languages)
    with ZipFile(path, "w", ZIP_DEFLATED) as bundle:
        for suffix, content in _files(dictionary).items():
            bundle.writestr(f"{name}/{name}{suffix}", content)


def _files(dictionary: Dictionary) -> dict[str, bytes]:
    article = vars(compile_template(_ARTICLE, dictionary).module)["article"]
    homographs: dict[bytes, list[Entry]] = defaultdict(list)
    for entry in dictionary.entries:
        homographs[_key(entry.headword)].append(entry)
    index, articles = bytearray(), bytearray()
    # Readers search by halves, comparing without ASCII case first and byte by byte after.
    for key in sorted(homographs, key=lambda key: (key.lower(), key)):
        text = NOT_XML.sub("", article(homographs[key])).encode()
        index += key + struct.pack(">xII", len(articles), len(text))
        articles += text
    about = (
        f"StarDict's dict ifo file\nversion=2.4.2\nbookname={title(dictionary)}\n"
        f"wordcount={len(homographs)}\nidxfilesize={len(index)}\nsametypesequence=h\n"
    )
    return {".ifo": about.encode(), ".idx": bytes(index), ".dict": bytes(articles)}


def _key(headword: str) -> bytes:
    whole = NOT_XML.sub("", headword).encode()
    return whole[:LONGEST_KEY].decode(errors="ignore").encode()


FORMATS = [
    Format(".zip", "StarDict", "GoldenDict and e-readers", write_zipped),
    Format(".ifo", "StarDict", "GoldenDict and e-readers", write, is_one_file=False),
]

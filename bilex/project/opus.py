"""Parallel corpora from OPUS (Tiedemann 2012), by the API that its OpusTools use."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

from bilex.errors import BadInput, MissingInput
from bilex.progress import Progress, silent
from bilex.project.folder import Folder
from bilex.project.loading import LoadReport, corpus_languages, load_corpus
from bilex.text.analysers import analyser_for
from bilex.text.languages import language_code, language_name

API = "https://opus.nlpl.eu/opusapi"
API_VARIABLE = "BILEX_OPUS_API"
TIMEOUT_SECONDS = 30
_MAX_LIST_BYTES = 20_000_000


@dataclass(frozen=True)
class OpusCorpus:
    name: str
    version: str
    pairs: int | None
    kilobytes: int | None
    url: str


def list_opus(first: str, second: str) -> list[OpusCorpus]:
    """Return the latest release of each corpus of two languages, the largest first."""
    source, target = sorted(map(language_code, (first, second)))
    query = {"source": source, "target": target, "preprocessing": "moses", "version": "latest"}
    answer = b""
    for block in _fetch(f"{_api()}?{urlencode(query)}"):
        answer += block
        if len(answer) > _MAX_LIST_BYTES:
            break
    try:
        corpora = [
            OpusCorpus(
                str(item["corpus"]),
                str(item.get("version", "")),
                _count(item.get("alignment_pairs")),
                _count(item.get("size")),
                str(item["url"]),
            )
            for item in json.loads(answer)["corpora"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise MissingInput("OPUS did not answer with a list of corpora: try again later.") from None
    return sorted(corpora, key=lambda corpus: (-(corpus.pairs or 0), corpus.name))


def download_opus(
    folder: Folder,
    name: str,
    languages: Sequence[str],
    *,
    progress: Progress = silent,
) -> LoadReport:
    """Download the corpus of that name and load it. Nothing is loaded unless all of it arrives."""
    codes = corpus_languages(folder, languages)
    if len(codes) != 2:
        raise BadInput("An OPUS corpus is parallel: name its two languages.")
    for code in codes:
        analyser_for(code)  # A missing extra is named before the download, not after it.
    progress("Asking OPUS", 0)
    corpus = next((c for c in list_opus(*codes) if c.name.lower() == name.lower()), None)
    if corpus is None:
        pair = "-".join(map(language_name, codes))
        raise BadInput(f"OPUS has no {pair} corpus named “{name}”: choose one from its list.")
    with TemporaryDirectory() as scratch:
        path, title = Path(scratch, "download.zip"), f"{corpus.name} {corpus.version} (OPUS)"
        _download(corpus, path, progress)
        return load_corpus(
            folder, [path], codes, name=title, trust_languages=True, progress=progress
        )


def _api() -> str:
    return os.environ.get(API_VARIABLE, API)


def _count(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() else None


def _download(corpus: OpusCorpus, path: Path, progress: Progress) -> None:
    if urlsplit(corpus.url).scheme not in ("https", urlsplit(_api()).scheme):
        raise BadInput(
            f"OPUS lists no secure web address for {corpus.name}: choose another corpus."
        )
    expected = 1024 * (corpus.kilobytes or 0)
    with path.open("wb") as file:
        for block in _fetch(corpus.url):
            file.write(block)
            if expected and file.tell() > 2 * expected + 10_000_000:
                raise BadInput(
                    f"{corpus.name} is far larger than OPUS says: download it yourself and load it."
                )
            progress("Downloading", min(file.tell() / expected, 1) if expected else 0)


def _fetch(url: str) -> Iterator[bytes]:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            while block := response.read1(1 << 18):
                yield block
            if response.length:
                raise IncompleteRead(b"", response.length)
    except IncompleteRead:
        raise MissingInput("The download from OPUS broke off: try again.") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        raise MissingInput(
            f"OPUS could not be reached ({cause}): check the internet connection and try again."
        ) from None

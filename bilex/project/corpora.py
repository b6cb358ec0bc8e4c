"""The corpora that a project holds. Each is analysed once, when it is added."""

import gc
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from bilex.errors import BadInput
from bilex.progress import Progress, silent
from bilex.project.directories import directory, flush, new_directory, sweep
from bilex.project.folder import Folder
from bilex.project.side import Side, SideWriter
from bilex.project.times import now
from bilex.text.encoding import Text, encode
from bilex.text.languages import language_name
from bilex.text.tally import build_vocabulary
from bilex.text.tokens import Sentence

BATCH = 8_000
Batch = list[tuple[Sentence, ...]]


@dataclass(frozen=True)
class Corpus:
    id: int
    name: str
    languages: tuple[str, ...]
    sentences: int
    added_at: str
    path: Path

    def side(self, language: str) -> Side:
        return _open_side(self.path / str(self.languages.index(language)))


_open_side = lru_cache(maxsize=256)(Side)


def list_corpora(folder: Folder) -> list[Corpus]:
    with folder.reading() as database:
        rows = database.execute("SELECT * FROM corpora ORDER BY id").fetchall()
    return [
        Corpus(number, name, tuple(codes.split()), size, time, directory(folder, "corpora", place))
        for number, name, codes, size, time, place in rows
    ]


def parallel_corpora(corpora: Iterable[Corpus], one: str, other: str) -> list[Corpus]:
    return [corpus for corpus in corpora if set(corpus.languages) == {one, other}]


def sides_in(corpora: Iterable[Corpus], language: str) -> list[Side]:
    return [corpus.side(language) for corpus in corpora if language in corpus.languages]


def unlinked_ends(folder: Folder, corpora: Sequence[Corpus]) -> list[str]:
    """Return those of source and target that have no parallel corpus with the pivot."""
    return [end for end in folder.ends() if not parallel_corpora(corpora, end, folder.pivot)]


def add_corpus(
    folder: Folder,
    name: str,
    languages: tuple[str, ...],
    rows: Iterable[tuple[Sentence, ...]],
    progress: Progress = silent,
) -> Corpus:
    """Analyse and store rows of one sentence per language."""
    with new_directory(folder, "corpora") as path:
        writers = [SideWriter(path / str(place)) for place in range(len(languages))]
        for writer, analysis in _analyse(_batches(iter(rows)), languages, writers):
            writer.add_analysis(*analysis)
        for done, (language, writer) in enumerate(zip(languages, writers, strict=True)):
            progress("Indexing words", done / len(writers))
            if not writer.sizes or not writer.finish().lemmas:
                raise BadInput(
                    f"{name} holds no {language_name(language)} words: choose a file of sentences."
                )
        flush(path)
        with folder.writing() as database:
            row = (name, " ".join(languages), len(writers[0].sizes), now(), path.name)
            database.execute("INSERT INTO corpora VALUES (NULL, ?, ?, ?, ?, ?)", row)
    return next(corpus for corpus in list_corpora(folder) if corpus.path == path)


def _batches(rows: Iterator[tuple[Sentence, ...]]) -> Iterator[Batch]:
    while batch := list(islice(rows, BATCH)):
        yield batch


def _analyse(
    batches: Iterator[Batch], languages: tuple[str, ...], writers: list[SideWriter]
) -> Iterator[tuple[SideWriter, tuple[list[str], Text]]]:
    """Store the sentences and yield their analyses in order, using every core on a large corpus."""

    def columns(batch: Batch) -> Iterator[tuple[SideWriter, str, tuple[Sentence, ...]]]:
        for writer, language, column in zip(
            writers, languages, zip(*batch, strict=True), strict=True
        ):
            writer.add_sentences([s if isinstance(s, str) else s.text for s in column])
            yield writer, language, column

    first = next(batches, [])
    if len(first) < BATCH:
        for writer, language, column in columns(first) if first else ():
            yield writer, encode(language, column)
        return

    import loky

    # A worker's dictionaries and caches look like a leak to loky, which harmlessly restarts it.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped while)")
    cores = loky.cpu_count()
    waiting: deque[tuple[SideWriter, Future[tuple[list[str], Text]]]] = deque()
    # Unlike the standard pool, loky never runs the caller's main script again. Analysis makes
    # millions of lists and no cycles, so looking for those would only cost time.
    workers = loky.ProcessPoolExecutor(cores, initializer=gc.disable)
    try:
        for writer, language, column in chain.from_iterable(map(columns, chain([first], batches))):
            waiting.append((writer, workers.submit(encode, language, column)))
            if len(waiting) > 3 * cores:
                writer, future = waiting.popleft()
                yield writer, future.result()
        for writer, future in waiting:
            yield writer, future.result()
    finally:
        workers.shutdown(kill_workers=True)  # at once, since indexing needs their memory


def remove_corpus(folder: Folder, corpus_id: int) -> None:
    with folder.writing() as database:
        if not database.execute("DELETE FROM corpora WHERE id = ?", (corpus_id,)).rowcount:
            raise BadInput(f"The project has no corpus {corpus_id}: list them to see the numbers.")
    sweep(folder, "corpora")


def pivot_overlap(folder: Folder) -> float | None:
    """Return the share of the source corpora's running pivot words that the target corpora have."""
    corpora = list_corpora(folder)
    halves = [parallel_corpora(corpora, end, folder.pivot) for end in folder.ends()]
    if not all(halves):
        return None
    near, far = (
        build_vocabulary([corpus.side(folder.pivot).tally for corpus in half], {})[0]
        for half in halves
    )
    return float(near.counts[far.find_all(near.words) >= 0].sum() / near.counts.sum())

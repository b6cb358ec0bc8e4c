"""Time each dictionary format, out and in, on a project of many entries.

usage: python benchmarks/export_formats.py [ENTRIES]

The words are made up. Every entry has a class and provenance; a third have two translations, and a
tenth have a note and an example.
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bilex.formats.dictionary import all_formats
from bilex.formats.entry import Entry, Example, Sense, Translation
from bilex.project.additions import add_entries
from bilex.project.archive import open_archive, write_archive
from bilex.project.dictionaries import import_dictionary, list_imports, undo_import
from bilex.project.export import export_dictionary
from bilex.project.folder import Folder

GOAL_SECONDS = 10
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnñprstv" for vowel in "aeiouáó"]


def made_up_entries(count: int) -> list[Entry]:
    chance = random.Random(0)
    entries = []
    for number, code in enumerate(chance.sample(range(11_172**2), count)):
        headword = "".join(chr(0xAC00 + syllable) for syllable in divmod(code, 11_172))
        words = ["".join(chance.choices(SYLLABLES, k=4)) for _ in range(1 + (number % 3 == 0))]
        sense = Sense(tuple(map(Translation, words)))
        if number % 10 == 0:
            example = Example(
                f"{headword} 이야기를 들었다.", f"Oí hablar de {words[0]}.", "made up"
            )
            sense = Sense(sense.translations, "informal", "Chiefly spoken.", (example,))
        entries.append(Entry(headword, (sense,), part_of_speech="noun"))
    return entries


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(count: int) -> bool:
    with TemporaryDirectory() as scratch:
        folder = Folder.create(Path(scratch, "project"), "ko", "es")
        add_entries(folder, made_up_entries(count), "first")
        print(f"{count:,} entries, in seconds\nformat    export  reversed   as seed        MB")
        slowest = 0.0
        for format in all_formats():
            path = Path(scratch, f"dictionary{format.suffix}")
            turned = seconds(partial(export_dictionary, folder, path, reverse=True))
            straight = seconds(partial(export_dictionary, folder, path))
            slowest = max(slowest, straight, turned)
            seed = ""
            if format.read:
                seed = f"{seconds(partial(import_dictionary, folder, path, 'seed')):.1f}"
                undo_import(folder, list_imports(folder)[0].id)
            size = f"{path.stat().st_size / 1e6:.1f}" if format.is_one_file else ""
            print(
                f"{format.suffix:6}{straight:10.1f}{turned:10.1f}{seed:>10}{size:>10}", flush=True
            )
        other, archive = Folder.create(Path(scratch, "other"), "ko", "es"), Path(scratch, "a.bilex")
        accept = partial(import_dictionary, other, Path(scratch, "dictionary.tsv"), "accepted")
        print(f"import TSV as accepted: {seconds(accept):.1f}")
        print(f"write an archive: {seconds(lambda: write_archive(folder, archive)):.1f}")
        print(f"open it: {seconds(lambda: open_archive(archive, Path(scratch, 'moved'))):.1f}")
    print(f"slowest export: {slowest:.1f}; goal: {GOAL_SECONDS}")
    return slowest <= GOAL_SECONDS


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 100_000))

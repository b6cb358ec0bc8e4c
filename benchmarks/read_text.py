"""Time the reading, cleaning and de-duplicating of an .xz corpus against bare line iteration.

python benchmarks/read_text.py ../shared/bench/parallel/en-es.tsv.xz en es
"""

import lzma
import sys
import time
from collections import Counter
from pathlib import Path

from bilex.formats.corpus.rows import clean_batches
from bilex.formats.corpus.sources import Sources
from bilex.formats.files import InputFile
from bilex.text.duplicates import Seen


def count_rows(path: Path, languages: list[str]) -> int:
    """Do all that loading does before the analysis."""
    seen = Seen()
    return sum(
        len(seen.add(texts))
        for content, columns in Sources([InputFile.at(path)], languages, languages).with_columns()
        for _, texts in clean_batches(content, columns, languages, Counter())
    )


def main(path: Path, languages: list[str]) -> None:
    start = time.process_time()
    with lzma.open(path, "rt", encoding="utf-8") as file:
        lines = sum(1 for _ in file)
    middle = time.process_time()
    rows = count_rows(path, languages)
    bare, ours = middle - start, time.process_time() - middle
    print(f"{lines:,} lines in {bare:.2f} s of CPU; {rows:,} rows in {ours:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

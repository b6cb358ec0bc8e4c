"""Write a large TMX file, load it, and report the time and the peak memory of all processes.

python benchmarks/read_tmx.py [MEGABYTES] [--read-only]

The text is made of random syllables. Most of the bytes are markup, as in a real memory.
"""

import random
import subprocess
import sys
import time
from contextlib import suppress
from itertools import accumulate, product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

UNIT = """<tu creationdate="20200101T000000Z" creationid="benchmark" usagecount="1">
  <prop type="x-Origin">TM</prop>
  <tuv xml:lang="en-US"><seg>{} <bpt i="1">&lt;b&gt;</bpt>{}<ept i="1">&lt;/b&gt;</ept>.</seg></tuv>
  <tuv xml:lang="es-ES"><seg>{} {}.</seg></tuv>
</tu>
"""
LOAD = """
import sys
from pathlib import Path
from bilex.project.folder import Folder
from bilex.project.loading import load_corpus
path = Path(sys.argv[1])
folder = Folder.create(path.with_name("project"), "ko", "es")
print(load_corpus(folder, [path], ["en", "es"]).summary())
"""
READ = """
import sys
from pathlib import Path
from read_text import count_rows
print(f"Read {count_rows(Path(sys.argv[1]), ['en', 'es']):,} pairs.")
"""


def write_memory(path: Path, size: int) -> None:
    generator = random.Random(0)
    syllables = list(map("".join, product("bdlmnrst", "aeiou")))
    words = list(map("".join, product(syllables, repeat=3)))
    zipf = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0"?>\n<tmx version="1.4"><header/><body>\n')
        while file.tell() < size:
            drawn = generator.choices(words, cum_weights=zipf, k=32)
            parts = (" ".join(drawn[start : start + 8]) for start in range(0, 32, 8))
            file.write(UNIT.format(*parts).encode())
        file.write(b"</body></tmx>\n")


def peak_memory(process: psutil.Popen) -> int:
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    return peak


def main(arguments: list[str]) -> None:
    megabytes = next((int(argument) for argument in arguments if argument.isdigit()), 1000)
    script = READ if "--read-only" in arguments else LOAD
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "memory.tmx")
        write_memory(path, megabytes * 1_000_000)
        start = time.perf_counter()
        process = psutil.Popen([sys.executable, "-c", script, path], cwd=Path(__file__).parent)
        peak = peak_memory(process)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, "loading")
    print(f"{megabytes:,} MB in {time.perf_counter() - start:.0f} s, peak {peak / 1e6:,.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])

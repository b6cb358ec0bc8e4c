"""Write a large TMX file, load it, and report the time and the peak memory of all processes.

python benchmarks/read_tmx.py [MEGABYTES]

The text is made of random syllables. Most of the bytes are markup, as in a real memory.
"""

import random
import sys
from itertools import accumulate, product
from pathlib import Path
from tempfile import TemporaryDirectory

from meter import bilex

UNIT = """<tu creationdate="20200101T000000Z" creationid="benchmark" usagecount="1">
  <prop type="x-Origin">TM</prop>
  <tuv xml:lang="en-US"><seg>{} <bpt i="1">&lt;b&gt;</bpt>{}<ept i="1">&lt;/b&gt;</ept>.</seg></tuv>
  <tuv xml:lang="es-ES"><seg>{} {}.</seg></tuv>
</tu>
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


def main(megabytes: str = "1000") -> None:
    with TemporaryDirectory() as scratch:
        path, project = Path(scratch, "memory.tmx"), Path(scratch, "project")
        write_memory(path, int(megabytes) * 1_000_000)
        bilex("init", project, "--source", "ko", "--target", "es")
        cost = bilex("add", project, path, "--languages", "en", "es")
    print(cost.output.splitlines()[-1])
    print(f"{megabytes} MB in {cost.seconds:.0f} s, peak {cost.gigabytes:.2f} GB")


if __name__ == "__main__":
    main(*sys.argv[1:])

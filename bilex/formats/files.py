"""An input file, compressed or not, as bytes, text or lines."""

import bz2
import codecs
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from bilex.errors import BadInput
from bilex.formats.decoding import detect_encoding

BLOCK_BYTES = 1 << 18
MAX_LINE = 16_000_000
MAX_PACKING_RATIO = 200
ALWAYS_UNPACKED = 50_000_000

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers")
ARCHIVE_ENDINGS = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2")
# zipfile raises RuntimeError for a password, and ValueError for a damaged name or offset.
_DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
)


@dataclass(eq=False)
class InputFile:
    """A file on disk or in an archive. It can be read any number of times."""

    name: str
    open: Callable[[], IO[bytes]]
    size: int
    packed_size: int
    found: bool = False
    """It came from a folder or an archive, so the user did not name it."""
    position: int = 0
    """How much of `size` the latest reading has passed."""
    languages: Sequence[str] = ()
    """Those that the text may be in, which help to tell its encoding."""

    @classmethod
    def at(cls, path: Path, name: str = "", found: bool = False) -> Self:
        if not path.is_file():
            raise BadInput(f"There is no file {path}: check its name and folder.")
        size = path.stat().st_size
        return cls(name or path.name, lambda: path.open("rb"), size, size, found)

    @property
    def bare_name(self) -> PurePosixPath:
        """The name in lower case, without the ending of its compression."""
        name = PurePosixPath(self.name.lower())
        return name.with_suffix("") if name.suffix in _DECOMPRESSORS else name

    @property
    def suffix(self) -> str:
        return self.bare_name.suffix

    def chunks(self) -> Iterator[bytes]:
        decompress = _DECOMPRESSORS.get(PurePosixPath(self.name.lower()).suffix)
        unpacked = 0
        with reporting_damage(self.name), self.open() as raw:
            stream = decompress(raw) if decompress else raw
            while chunk := stream.read(BLOCK_BYTES):
                unpacked += len(chunk)
                check_unpacked_size(self.name, unpacked, self.packed_size)
                self.position = raw.tell()
                yield chunk

    @cached_property
    def _first_encoding(self) -> str:
        head = next(self.chunks(), b"")
        if not head.strip():
            raise BadInput(f"{self.name} is empty: choose a file that holds text.")
        return self._encoding_of(head)

    def _encoding_of(self, chunk: bytes) -> str:
        if encoding := detect_encoding(chunk, self.languages):
            return encoding
        if self.name.lower().endswith(ARCHIVE_ENDINGS):
            raise BadInput(f"{self.name} is an archive inside an archive: unpack it first.")
        remedy = "xlsx" if self.suffix in _OTHER_WORKBOOKS else "UTF-8 text"
        raise BadInput(f"{self.name} is a binary file, not text: save it as {remedy}.")

    def text(self, errors: str = "strict") -> Iterator[str]:
        """Yield the text in pieces that may end anywhere."""
        encoding, line = self._first_encoding, 1
        decoder = codecs.getincrementaldecoder(encoding)(errors)
        for chunk in chain(self.chunks(), [b""]):
            if encoding == "ascii" and not chunk.isascii():
                encoding = self._encoding_of(chunk)
                decoder = codecs.getincrementaldecoder(encoding)(errors)
            try:
                piece = decoder.decode(chunk, final=not chunk)
            except UnicodeError as error:
                line += chunk.count(b"\n", 0, getattr(error, "start", 0))
                raise BadInput(
                    f"Line {line} of {self.name} is not in {encoding}, as the rest is:"
                    " mend it, and save the file as UTF-8."
                ) from None
            if errors == "strict":
                line += piece.count("\n")
            yield piece

    def line_blocks(self, errors: str = "strict") -> Iterator[list[str]]:
        """Yield lines, many at a time. A stray CR or Unicode line separator ends no line."""
        rest, count, ends_in_cr = "", 0, False
        for piece in self.text(errors):
            if not count:
                ends_in_cr = piece.count("\r") > 3 * piece.count("\n")
            text = rest + piece.replace("\ufeff", "")
            if "\r" in text:
                text = text.replace("\r\n", "\n")
            lines = (text.replace("\r", "\n") if ends_in_cr else text).split("\n")
            if len(lines[0]) > MAX_LINE:
                raise BadInput(
                    f"Line {count + 1} of {self.name} is longer than {MAX_LINE:,} characters:"
                    " break it into shorter lines."
                )
            rest = lines.pop()
            count += len(lines)
            if lines:
                yield lines
        if rest:
            yield [rest]

    def lines(self, errors: str = "strict") -> Iterator[str]:
        return chain.from_iterable(self.line_blocks(errors))


def check_unpacked_size(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(ALWAYS_UNPACKED, MAX_PACKING_RATIO * packed):
        raise BadInput(
            f"{name} unpacks to more than {MAX_PACKING_RATIO} times its size:"
            " if you trust it, unpack it yourself and load the result."
        )


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise BadInput(f"{name} may not be read: close it, or change its permissions.") from None
    except _DAMAGE as error:
        raise BadInput(
            f"{name} is damaged, cut short or locked by a password: save or download it again."
        ) from error

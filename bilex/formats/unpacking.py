"""The files that folders and archives hold."""

import shutil
import tarfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from bilex.errors import BadInput
from bilex.formats.files import ARCHIVE_ENDINGS, InputFile, check_unpacked_size, reporting_damage

MAX_MEMBERS = 100_000


@contextmanager
def unpack(paths: Iterable[Path], languages: Sequence[str] = ()) -> Iterator[list[InputFile]]:
    """Give the files that the paths name or hold. No member's name is ever used as a path."""
    with ExitStack() as stack:
        files: list[InputFile] = []
        for path in paths:
            held = _files_in(path, stack)
            if not held:
                raise BadInput(f"{path.name} holds no files: choose another folder or archive.")
            files += held
        for file in files:
            file.languages = languages
        yield files


def _files_in(path: Path, stack: ExitStack) -> list[InputFile]:
    if not path.is_dir():
        return _members(path, stack) if _is_archive(path) else [InputFile.at(path)]
    files = []
    for inner in sorted(path.rglob("*")):
        name = inner.relative_to(path).as_posix()
        if inner.is_file() and not _is_hidden(name):
            archive = _is_archive(inner)
            files += _members(inner, stack) if archive else [InputFile.at(inner, name, found=True)]
    return files


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith(ARCHIVE_ENDINGS) and path.is_file()


def _is_hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return not parts or any(part.startswith((".", "__MACOSX", "~$")) for part in parts)


def _members(path: Path, stack: ExitStack) -> list[InputFile]:
    members = _zip_members if path.suffix.lower() == ".zip" else _tar_members
    with reporting_damage(path.name):
        files = [file for file in members(path, stack) if not _is_hidden(file.name)]
    return sorted(files, key=lambda file: file.name)


def _check_archive(path: Path, members: int, unpacked: int) -> None:
    check_unpacked_size(path.name, unpacked, path.stat().st_size)
    if members > MAX_MEMBERS:
        raise BadInput(f"{path.name} holds more than {MAX_MEMBERS:,} files: join them first.")


def _zip_members(path: Path, stack: ExitStack) -> Iterator[InputFile]:
    archive = stack.enter_context(zipfile.ZipFile(path))
    members = archive.infolist()
    _check_archive(path, len(members), sum(member.file_size for member in members))
    for member in members:
        if not member.filename.endswith("/"):
            opener = partial(archive.open, member)
            yield InputFile(member.filename, opener, member.file_size, member.compress_size, True)


def _tar_members(path: Path, stack: ExitStack) -> Iterator[InputFile]:
    """A compressed tar file can only be read forwards, so its members are copied out."""
    scratch = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
    unpacked = 0
    with tarfile.open(path) as archive:
        for number, member in enumerate(archive, 1):
            unpacked += member.size
            _check_archive(path, number, unpacked)
            if member.isfile() and (content := archive.extractfile(member)):
                with (scratch / str(number)).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
                yield InputFile.at(scratch / str(number), member.name.removeprefix("./"), True)

"""Writing a file for the user without ever leaving half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bilex.errors import BadInput


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft of the same name, which replaces `path` only if the block succeeds.

    Files written beside the draft move with it, for formats that are several files.
    """
    try:
        with TemporaryDirectory(prefix=".bilex-", dir=path.parent) as scratch:
            yield Path(scratch, path.name)
            drafts = list(Path(scratch).iterdir())
            for draft in drafts:
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
            for draft in drafts:
                draft.replace(path.with_name(draft.name))
    except OSError as error:
        raise BadInput(
            f"{path} cannot be written ({error.strerror}): close it if it is open, "
            "or choose a folder that exists, has room and is yours to write in."
        ) from error

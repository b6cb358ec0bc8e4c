"""Uploaded files on disk, where the library reads them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.runtime.uploaded_file_manager import UploadedFile


def file_name(upload: UploadedFile) -> str:
    """The browser chooses the name, so it may not be a path."""
    return re.sub(r'^[.~\s]+|[\x00-\x1f<>:"/\\|?*]', "_", upload.name[-80:])


@contextmanager
def saved(upload: UploadedFile) -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        path = Path(scratch, file_name(upload))
        path.write_bytes(upload.getbuffer())
        yield path

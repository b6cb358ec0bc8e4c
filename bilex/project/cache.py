"""Results kept on disk under a digest of all that they depend on."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

import bilex
from bilex.project.arrays import load_arrays, save_arrays
from bilex.project.folder import Folder

VERSIONS_KEPT = 3
RECIPES = ("methods/**/*.py", "text/*.py", "project/evidence/*.py", "project/best.py")


def digest(*inputs: object) -> str:
    """Fingerprint arrays, sparse matrices and anything with a faithful `repr`."""
    hashed = hashlib.sha256()
    for item in inputs:
        if hasattr(item, "indptr"):
            item = digest(
                *(np.asarray(getattr(item, p), float) for p in ("data", "indices", "indptr"))
            )
        hashed.update(item.tobytes() if isinstance(item, np.ndarray) else repr(item).encode())
    return hashed.hexdigest()[:24]


@cache
def _code_version() -> str:
    """Change whenever the code that computes evidence does, so no result outlives its recipe."""
    package = Path(bilex.__file__).parent
    return digest(*(path.read_bytes() for p in RECIPES for path in sorted(package.glob(p))))


def fetch(path: Path) -> dict[str, Any] | None:
    # The zip's checksums expose a damaged file, which is then made again like a missing one.
    with suppress(OSError, BadZipFile, ValueError, EOFError, KeyError, NotImplementedError):
        values = load_arrays(path)
        os.utime(path)
        return values
    return None


def keep(path: Path, values: Mapping[str, Any]) -> None:
    """Store the values, and drop the oldest others of the same name."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".part")
    try:
        save_arrays(draft, values)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    versions = path.parent.glob(path.name.partition(".")[0] + ".*")
    for old in sorted(versions, key=lambda old: old.stat().st_mtime_ns)[:-VERSIONS_KEPT]:
        old.unlink(missing_ok=True)


def cached(
    folder: Folder, name: str, inputs: object, compute: Callable[[], Mapping[str, Any]]
) -> Mapping[str, Any]:
    path = folder.path / "cache" / f"{name}.{digest(inputs, _code_version())}.npz"
    values: Mapping[str, Any] | None = fetch(path)
    if not values:
        keep(path, values := compute())
    return values

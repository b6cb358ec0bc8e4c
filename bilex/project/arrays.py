"""Arrays, word lists and sparse matrices in `.npz` files, without pickle."""

import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from bilex.text.vocabulary import Vocabulary

MATRIX_PARTS = ("data", "indices", "indptr", "shape")


def save_arrays(path: Path, values: Mapping[str, Any]) -> None:
    """Store arrays, lists of words, vocabularies and CSR matrices under their names."""
    arrays: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, Vocabulary):
            parts = {f"{name}.{part.name}": getattr(value, part.name) for part in fields(value)}
        elif hasattr(value, "indptr"):
            parts = {f"{name}.{part}": getattr(value, part) for part in MATRIX_PARTS}
        else:
            parts = {name: value}
        for key, part in parts.items():
            if isinstance(part, list):
                text = json.dumps(part, ensure_ascii=False).encode()
                arrays[f"{key}.json"] = np.frombuffer(text, np.uint8)
            else:
                arrays[key] = part
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def load_arrays(path: Path, *names: str) -> dict[str, Any]:
    """Return what `save_arrays` stored: all of it, or those of the names that are there."""
    parts: dict[str, dict[str, Any]] = {}
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        for key in stored:
            name, _, part = key.removesuffix(".json").partition(".")
            if name in names or not names:
                value = json.loads(stored[key].tobytes()) if key.endswith(".json") else stored[key]
                parts.setdefault(name, {})[part] = value
    return {name: _assemble(found) for name, found in parts.items()}


def _assemble(parts: dict[str, Any]) -> Any:
    if "words" in parts:
        return Vocabulary(**parts)
    if "indptr" in parts:
        from scipy.sparse import csr_array

        matrix = csr_array(tuple(parts[p] for p in MATRIX_PARTS[:3]), tuple(parts["shape"]))
        # Compiled kernels trust the indices, and a project may come from anyone.
        matrix.check_format()
        return matrix
    return parts[""]

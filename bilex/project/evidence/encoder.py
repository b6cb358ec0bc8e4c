"""Word vectors from a pretrained multilingual encoder. Each word is encoded only once."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from bilex.errors import BadInput, MissingInput
from bilex.methods.best.units import is_common
from bilex.methods.matrices import normalise
from bilex.progress import Progress
from bilex.project.cache import digest, fetch, keep
from bilex.project.evidence.words import Words
from bilex.text.languages import language_name

BATCH = 256


def encoded(words: Words, language: str, model: str) -> np.ndarray:
    """Return a unit vector for each common word of the language, and zeros for the others."""
    vocabulary = words.vocabulary(language)
    rows = np.flatnonzero(is_common(vocabulary.counts, vocabulary.classes))
    wanted = vocabulary.take(rows).words
    files = sorted((file.name, file.stat().st_mtime_ns) for file in Path(model).glob("*.*"))
    path = words.folder.path / "cache" / f"encoder-{language}.{digest(model, files)}.npz"
    stored = fetch(path) or {"spellings": [], "vectors": None}
    spellings, vectors = stored["spellings"], stored["vectors"]
    if new := sorted(set(wanted) - set(spellings)):
        stage = f"Encoding {language_name(language)} words"
        added = _encode(model, new, lambda _, share: words.progress(stage, share))
        spellings, vectors = (
            spellings + new,
            added if vectors is None else np.vstack([vectors, added]),
        )
        keep(path, {"spellings": spellings, "vectors": vectors})
    if vectors is None:
        raise MissingInput(
            f"There are too few {language_name(language)} words to encode: add text."
        )
    places = dict(zip(spellings, range(len(spellings)), strict=True))
    result = np.zeros((len(vocabulary), vectors.shape[1]), np.float32)
    result[rows] = vectors[[places[word] for word in wanted]]
    return normalise(result)


def _encode(name: str, words: list[str], progress: Progress) -> np.ndarray:
    progress("", 0)
    model = _model(name)
    lengths = np.array([len(pieces) for pieces in model.tokenizer(words)["input_ids"]])
    order, found = np.argsort(lengths, kind="stable"), []
    for start in range(0, len(words), BATCH):
        progress("", start / len(words))
        batch = [words[place] for place in order[start : start + BATCH]]
        found.append(model.encode(batch, batch_size=BATCH, show_progress_bar=False))
    return np.vstack(found).astype(np.float16)[np.argsort(order)]


@lru_cache(maxsize=1)
def _model(name: str) -> Any:
    try:
        import torch
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise MissingInput(
            "An encoder needs the extra `encoder`: install bilex[encoder], or drop the encoder."
        ) from error
    try:
        model = SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise BadInput(
            f"The encoder {name} could not be loaded: check its name and the connection, "
            "or give the folder that holds it."
        ) from error
    # Half precision is four times as fast on a processor that has it, and far slower elsewhere.
    return model.bfloat16() if torch.cpu.get_capabilities().get("avx512_bf16") else model

"""Classes for untagged words, from their translations' classes and from their endings."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import matrix
from bilex.text.tokens import WordClass

CONTENT = np.array([WordClass.NOUN, WordClass.VERB, WordClass.ADJECTIVE, WordClass.ADVERB])


def votes(translations: csr_array, classes: np.ndarray) -> np.ndarray:
    """Return words by content classes: how much of each word's translations has each class."""
    return translations @ np.equal.outer(classes, CONTENT).astype(np.float32)


def infer_classes(
    classes: np.ndarray, found: np.ndarray, endings: np.ndarray, doubt: float
) -> np.ndarray:
    """Fill in the unknown classes, where there is any vote for the word or for its ending.

    The more `doubt` there is about the translations, the more the ending decides.
    """
    found = found / np.maximum(found.sum(axis=1, keepdims=True), 1)
    found += np.equal.outer(classes, CONTENT)
    members = matrix(1, endings, np.arange(len(endings)), (endings.max() + 1, len(endings)))
    usual = members @ found
    usual /= usual.sum(axis=1, keepdims=True) + 1
    belief = (found + doubt) * (usual[endings] + 0.01) * (found + usual[endings] > 0)
    inferred = (classes == WordClass.UNKNOWN) & belief.any(axis=1)
    return np.where(inferred, CONTENT[belief.argmax(axis=1)], classes).astype(np.int8)

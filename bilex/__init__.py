"""Build a bilingual dictionary for a language pair that has none."""

from typing import TYPE_CHECKING

from bilex.errors import BilexError

if TYPE_CHECKING:
    from bilex.api import Project

__all__ = ["BilexError", "Project"]
__version__ = "0.1.0"


def __getattr__(name: str) -> type:
    """Import the library on first use, so that `bilex --help` does not wait for it."""
    if name != "Project":
        raise AttributeError(f"module 'bilex' has no attribute {name!r}")
    from bilex.api import Project

    return Project

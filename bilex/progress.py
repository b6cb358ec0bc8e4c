"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Receives the stage, in the user's words, and the share of that stage that is done."""


def silent(stage: str, share: float) -> None:
    """Report to nobody."""

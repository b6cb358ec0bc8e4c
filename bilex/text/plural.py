"""Counts in the sentences that bilex says to its user."""

from collections import Counter


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tallied(reasons: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in (+reasons).most_common())

"""Each language's own alphabetical order, from ICU."""

from itertools import groupby

from bilex.formats.entry import Entry


def in_alphabetical_order(entries: list[Entry], language: str) -> list[Entry]:
    from icu import Collator, Locale

    key = Collator.createInstance(Locale(language)).getSortKey
    return sorted(entries, key=lambda entry: (key(entry.headword), entry.homograph))


def under_letters(entries: list[Entry], language: str) -> list[tuple[str, list[Entry]]]:
    """Divide ordered entries under the letters of the alphabet; "…" heads all others."""
    from icu import AlphabeticIndex, Locale

    index = AlphabeticIndex(Locale(language)).buildImmutableIndex()
    groups = groupby(entries, lambda entry: index.getBucketIndex(entry.headword))
    return [(index.getBucket(bucket)[0], list(group)) for bucket, group in groups]

"""Failures that a user can mend. Each message is one sentence: the cause, then the remedy."""


class BilexError(Exception):
    """Any failure whose message is written for the user."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))  # it may quote a file's text


class BadInput(BilexError):
    """A file, word or setting that cannot be used as it is."""


class MissingInput(BilexError):
    """The project or the installation lacks something that the request needs."""


class BadProject(BilexError):
    """The folder is no project that this version can open or write."""


class DamagedProject(BadProject):
    """The project's database is lost or unreadable, so only a backup can help."""

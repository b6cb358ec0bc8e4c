"""The reviewers who may sign in to a team's server. Only scrypt hashes of passwords are kept."""

import hashlib
import hmac
import json
import secrets
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from bilex.errors import BadInput
from bilex.project.atomic import replacing

FILE = ".accounts.json"
LONGEST_NAME = 60
SHORTEST_PASSWORD = 10
UNKNOWN_ACCOUNT = {"salt": "00", "hash": ""}


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _hash(password: str, salt: str) -> str:
    normal = unicodedata.normalize("NFC", password).encode()
    return hashlib.scrypt(normal, salt=salt.encode(), n=2**14, r=8, p=5).hex()


@dataclass(frozen=True)
class Accounts:
    """Read afresh at each use, so that a change counts without a restart."""

    folder: Path

    def names(self) -> list[str]:
        return sorted(self._read())

    def set_password(self, name: str, password: str | None = None) -> str:
        """Add an account or renew it, which signs it out everywhere. Return the password."""
        name, password = tidy(name), password or secrets.token_urlsafe(12)
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise BadInput(f"That cannot name a reviewer: use 1 to {LONGEST_NAME} characters.")
        if len(password) < SHORTEST_PASSWORD:
            raise BadInput(
                f"That password is too short: use {SHORTEST_PASSWORD} characters or more."
            )
        salt = secrets.token_hex(16)
        account = {"salt": salt, "hash": _hash(password, salt), "key": secrets.token_hex(32)}
        self._write(self._read() | {name: account})
        return password

    def remove(self, name: str) -> None:
        accounts = self._read()
        if not accounts.pop(tidy(name), None):
            raise BadInput(f"There is no account called {name}: see `bilex accounts`.")
        self._write(accounts)

    def accepts(self, name: str, password: str) -> bool:
        account = self._read().get(name, UNKNOWN_ACCOUNT)  # as slow for a wrong name
        return hmac.compare_digest(_hash(password, account["salt"]), account["hash"])

    def signing_key(self, name: str) -> str | None:
        return self._read().get(name, {}).get("key")

    def _read(self) -> dict[str, dict[str, str]]:
        path = self.folder / FILE
        return json.loads(path.read_bytes()) if path.exists() else {}

    def _write(self, accounts: dict[str, dict[str, str]]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.folder / FILE) as draft:
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(accounts, indent=1), encoding="utf-8")

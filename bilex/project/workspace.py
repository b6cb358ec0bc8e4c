"""The folder that the app serves: one project, or a folder of projects."""

import getpass
import json
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bilex.errors import BadInput, BilexError
from bilex.project.atomic import replacing
from bilex.project.folder import is_project

PREFERENCES = ".preferences.json"
PROJECT_NAME = re.compile(r"[^\s.<>:\"/\\|?*\x00-\x1f][^<>:\"/\\|?*\x00-\x1f]{0,59}(?<![. ])")
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def default_path() -> Path:
    return Path.cwd() if is_project(Path.cwd()) else Path.home() / "bilex-projects"


def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "reviewer"


@dataclass(frozen=True)
class Workspace:
    path: Path

    @property
    def holds_many(self) -> bool:
        return not is_project(self.path)

    def projects(self) -> dict[str, Path]:
        if not self.holds_many:
            return {self.path.name: self.path}
        ours = (path for path in sorted(self.path.glob("[!.]*")) if os.access(path, os.X_OK))
        return {path.name: path for path in ours if is_project(path)}

    def place_for(self, name: str) -> Path:
        """Return where a new project goes, which is never outside the workspace."""
        name = unicodedata.normalize("NFC", name.strip())
        if not PROJECT_NAME.fullmatch(name):
            raise BadInput(
                "That cannot name a project's folder: use 1 to 60 characters, with no dot at "
                'either end and none of < > : " / \\ | ? *.'
            )
        if WINDOWS_DEVICE.match(name) or (self.path / name).exists():
            raise BadInput(f"The name {name} is taken: open that project, or choose another name.")
        return self.path / name

    def recall(self, key: str) -> str | None:
        return self._preferences().get(key)

    def remember(self, key: str, value: str) -> None:
        """Keep a convenience, such as the project opened last, where the folder allows it."""
        with suppress(BilexError, OSError), replacing(self.path / PREFERENCES) as draft:
            draft.write_text(json.dumps(self._preferences() | {key: value}), encoding="utf-8")

    def _preferences(self) -> dict[str, str]:
        try:
            return json.loads((self.path / PREFERENCES).read_bytes())
        except (OSError, ValueError):
            return {}

"""What the command that started the server tells the app, through the environment."""

import os
from pathlib import Path

from bilex.project.workspace import Workspace, default_path

FOLDER_VARIABLE = "BILEX_FOLDER"
TEAM_HOST_VARIABLE = "BILEX_TEAM_HOST"
REVIEWER_HEADER = "x-bilex-reviewer"


def workspace() -> Workspace:
    return Workspace(Path(os.environ.get(FOLDER_VARIABLE) or default_path()).resolve())


def team_host() -> str | None:
    """Return the name under which a team reaches the server, or None for one local user."""
    return os.environ.get(TEAM_HOST_VARIABLE) or None

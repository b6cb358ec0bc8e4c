"""Start the server."""

import os
from pathlib import Path

from bilex.resources import shipped
from bilex.server.options import FOLDER_VARIABLE


def serve_locally(folder: Path, port: int | None, open_browser: bool) -> None:
    from streamlit.web.cli import main as streamlit

    os.environ[FOLDER_VARIABLE] = str(folder.resolve())
    flags = [f"--server.port={port}"] if port else []
    streamlit(["run", str(shipped("app.py")), "--server.headless=true", *flags])

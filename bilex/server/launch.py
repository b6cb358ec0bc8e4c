"""Start the server, for the user of this machine or for a team."""

import os
import runpy
import socket
import ssl
import threading
import webbrowser
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import uvicorn

from bilex.errors import BadInput, DamagedProject
from bilex.project.folder import Folder, is_project
from bilex.resources import shipped
from bilex.server.guard import LOOPBACK_NAMES
from bilex.server.options import FOLDER_VARIABLE, TEAM_HOST_VARIABLE

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8501, 8601)


def serve_locally(folder: Path, port: int | None, open_browser: bool) -> None:
    _prepare(folder, team_host="")
    listener = _listen(LOOPBACK, port)
    url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    _run(listener, url)


def serve_team(
    folder: Path,
    host: str,
    port: int | None,
    address: str | None,
    certificate: Path | None,
    key: Path | None,
) -> None:
    """Without a certificate this listens on loopback, for a proxy or tunnel that encrypts."""
    address = address or (EVERY_ADDRESS if certificate else LOOPBACK)
    if certificate:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key)
        except OSError as error:
            raise BadInput(
                f"{certificate} and its key cannot be used: give a matching pair of PEM files."
            ) from error
    elif address not in LOOPBACK_NAMES:
        raise BadInput(
            f"Passwords would travel unencrypted to {address}: give --certificate and --key, "
            "or drop --address and put an HTTPS proxy in front."
        )
    _prepare(folder, host)
    listener = _listen(address, port)
    origin = f"https://{host}" if certificate else f"http://{LOOPBACK}"
    _run(listener, f"{origin}:{listener.getsockname()[1]}", certificate, key)


def _prepare(folder: Path, team_host: str) -> None:
    if is_project(folder):
        with suppress(DamagedProject):  # the app offers to restore it
            Folder.open(folder)
    folder.mkdir(parents=True, exist_ok=True)
    os.environ[FOLDER_VARIABLE] = str(folder.resolve())
    os.environ[TEAM_HOST_VARIABLE] = team_host


def _listen(address: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for candidate in [port] if port else USUAL_PORTS:
        with suppress(OSError):
            return socket.create_server((address, candidate), family=family)
    raise BadInput(f"Port {candidate} of {address} is taken or barred: choose another with --port.")


def _run(
    listener: socket.socket, url: str, certificate: Path | None = None, key: Path | None = None
) -> None:
    # Small messages go at once; asyncio sets this only on sockets that it opened itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A page that is still importing when the next click comes loses its dialogs and timers.
    for name in ("pandas", "scipy.sparse"):
        import_module(name)
    print(f"bilex is at {url} (Ctrl-C stops it)", flush=True)
    config = uvicorn.Config(
        runpy.run_path(str(shipped("app.py")))["app"],
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        access_log=False,
        log_level="warning",
        timeout_graceful_shutdown=3,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])

"""What stands around Streamlit: the checks on every request, and the automatic backups."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from starlette.middleware import Middleware

from bilex.failures import describe
from bilex.project.backups import INTERVAL, back_up_if_changed
from bilex.project.folder import Folder
from bilex.server.accounts import Accounts
from bilex.server.guard import LOOPBACK_NAMES, SameSiteOnly, ThisMachineOnly
from bilex.server.options import team_host, workspace
from bilex.server.sign_in import SignInRequired

SECONDS_BETWEEN_LOOKS = 20


def middleware() -> list[Middleware]:
    if host := team_host():
        return [
            Middleware(SameSiteOnly, hosts=(host.lower(), *LOOPBACK_NAMES)),
            Middleware(SignInRequired, accounts=Accounts(workspace().path)),
        ]
    return [Middleware(ThisMachineOnly), Middleware(SameSiteOnly, hosts=LOOPBACK_NAMES)]


@asynccontextmanager
async def keep_backing_up(_app: object) -> AsyncIterator[None]:
    async def watch() -> None:
        while True:
            await asyncio.to_thread(back_up_all, INTERVAL)
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    watcher = asyncio.create_task(watch())
    yield
    watcher.cancel()
    back_up_all(timedelta(0))


def back_up_all(interval: timedelta) -> None:
    for name, path in workspace().projects().items():
        try:
            back_up_if_changed(Folder.open(path), interval)
        except Exception as error:  # one project's trouble must not end the others' backups
            logging.getLogger(__name__).warning("No backup of %s. %s", name, describe(error))

"""What stands around Streamlit: the checks on every request, and the automatic backups."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from starlette.middleware import Middleware

from bilex.project.backups import INTERVAL, try_backing_up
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
    for path in workspace().projects().values():
        try_backing_up(path, interval)

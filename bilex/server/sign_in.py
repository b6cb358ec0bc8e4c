"""Put every page, websocket, upload and download behind a name and a password."""

import hashlib
import time
from collections import deque
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import parse_qsl, quote, unquote

from itsdangerous import TimestampSigner
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bilex.server.accounts import Accounts, tidy
from bilex.server.guard import refuse
from bilex.server.options import REVIEWER_HEADER

COOKIE = "bilex-session"
COOKIE_SECONDS = 14 * 24 * 3600
LONGEST_FORM = 4096
TRIES_A_MINUTE = 10
FORM = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))


def form(message: str = "", status: int = 401) -> Response:
    page = FORM.substitute(message=escape(message))
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})


class SignInRequired:
    """Answers any address with the form until it is filled in, then names the reviewer."""

    def __init__(self, app: ASGIApp, accounts: Accounts) -> None:
        self.app = app
        self.accounts = accounts
        self.failures: deque[tuple[float, str]] = deque()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        cookie = HTTPConnection(scope).cookies.get(COOKIE, "")
        name = self.signed_in(cookie)

        async def receive_while_signed_in() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not self.signed_in(cookie):
                await send({"type": "websocket.close", "code": 1008})
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        if scope["path"] == "/sign-out":
            response: Response = RedirectResponse("/", 303)
            response.delete_cookie(COOKIE)
        elif name:
            MutableHeaders(scope=scope)[REVIEWER_HEADER] = quote(name)
            return await self.app(scope, receive_while_signed_in, send)
        elif scope.get("method") == "POST":
            response = await self.sign_in(Request(scope, receive))
        else:
            response = form()
        return await refuse(response, scope, receive, send)

    def signer(self, name: str) -> TimestampSigner | None:
        key = self.accounts.signing_key(name)
        return TimestampSigner(key, digest_method=hashlib.sha256) if key else None

    def signed_in(self, cookie: str) -> str | None:
        name = unquote(cookie.rsplit(".", 2)[0])
        signer = self.signer(name)
        return name if signer and signer.validate(cookie, COOKIE_SECONDS) else None

    async def sign_in(self, request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > LONGEST_FORM:
                return form()
        fields = dict(parse_qsl(body.decode(errors="replace")))
        attempt = (time.monotonic(), request.client.host if request.client else "")
        while self.failures and self.failures[0][0] < attempt[0] - 60:
            self.failures.popleft()
        if sum(client == attempt[1] for _, client in self.failures) >= TRIES_A_MINUTE:
            return form("There were too many wrong tries: wait a minute.", 429)
        self.failures.append(attempt)  # before the slow check, so that parallel tries count
        name, password = tidy(fields.get("name", "")), fields.get("password", "")
        accepted = await run_in_threadpool(self.accounts.accepts, name, password)
        if not (accepted and (signer := self.signer(name))):
            return form("The name or the password is wrong: try again.")
        self.failures = deque(other for other in self.failures if other is not attempt)
        url = request.url
        response = RedirectResponse(f"/{url.path.lstrip('/')}?{url.query}".rstrip("?"), 303)
        cookie = signer.sign(quote(name, safe="")).decode()
        secure = url.scheme == "https"
        response.set_cookie(COOKIE, cookie, COOKIE_SECONDS, httponly=True, secure=secure)
        return response

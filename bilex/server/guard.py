"""Refuse other machines, and requests that another site makes through the user's browser."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
RESPONSE_HEADERS = {
    # No other site frames the app, and no text in a page makes the browser call out.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
}


async def refuse(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    await (response if scope["type"] == "http" else WebSocketClose(1008))(scope, receive, send)


class ThisMachineOnly:
    """Holds even if a Streamlit option makes the server listen beyond loopback."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["client"][0] in LOOPBACK_NAMES:
            await self.app(scope, receive, send)
        else:
            message = "This bilex serves its own machine only: use `bilex serve` for a team."
            await refuse(PlainTextResponse(message, 403), scope, receive, send)


class SameSiteOnly:
    """Answers only under the given host names, and only to pages that it served itself."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app = app
        self.hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or self.allows(Headers(scope=scope)):
            await self.app(scope, receive, send_with_headers)
        else:
            message = "bilex does not answer this site: open the address that it printed."
            await refuse(PlainTextResponse(message, 403), scope, receive, send)

    def allows(self, headers: Headers) -> bool:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            known = urlsplit(f"//{host}").hostname in self.hosts
        except ValueError:
            return False
        return known and origin in (None, f"http://{host}", f"https://{host}")

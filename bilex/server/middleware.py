"""What every request passes before it reaches Streamlit."""

from starlette.middleware import Middleware

from bilex.server.guard import LOOPBACK_NAMES, SameSiteOnly


def middleware() -> list[Middleware]:
    return [Middleware(SameSiteOnly, hosts=LOOPBACK_NAMES)]

"""Access control for the editor's server. Every request passes here first."""

import secrets
import socket
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .links import Keys

EVERY_ADDRESS = ("0.0.0.0", "::")

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
        " img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # The URL holds a secret token: keep it from other sites.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def allowed_hosts(host: str) -> Collection[str]:
    """Return the names allowed in the HTTP Host header, when listening on the address ``host``."""
    own = socket.gethostname().lower()
    return {*_LOOPBACK, *((own, f"{own}.local") if host in EVERY_ADDRESS else (host.lower(),))}


class Guard:
    """ASGI middleware that refuses a request unless its path starts with a secret token.

    It strips the token from the path, and sets ``scope["guest"]`` to the side that the token lets a
    guest play, or to ``None`` for the person who started the editor. It also refuses requests from
    other sites, and adds security headers to responses.
    """

    def __init__(self, app: ASGIApp, keys: Keys, names: Collection[str]) -> None:
        self._app, self._keys, self._names = app, keys, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        key, slash, path = scope["path"].removeprefix("/").partition("/")
        holders = [
            h for h, own in self._keys.items() if secrets.compare_digest(own.encode(), key.encode())
        ]
        refusal = self._cross_site_refusal(scope)
        if not (holders and slash):
            refusal = refusal or "This link is not valid. Ask for the whole of a new one."
        if refusal:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)
        else:
            inner = {**scope, "path": f"/{path}", "guest": holders[0]}
            await self._app(inner, receive, send_with_headers)

    def _cross_site_refusal(self, scope: Scope) -> str:
        """Return why the request's Host or Origin is refused, or an empty string if neither is.

        Another site can point its own name, or its visitor's browser, at this machine.
        """
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        try:
            name = None if "@" in host else urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        # The port is not compared, since an SSH tunnel may have another.
        if name not in (*self._names, scope["server"][0]):
            return "This server does not go by that name."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Other sites may not use this server."
        return ""

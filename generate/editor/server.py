"""The editor's web server. Changes are made on its one event loop, so they never overlap."""

import asyncio
import json
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ..api import loads
from ..errors import InputError, InputWarning
from ..system.workers import in_another_process
from ..writers import choose_format
from .game_file import Conflict
from .guard import Guard, Keys, names_of
from .session import Forbidden, Session, refuse_guests
from .state import Viewpoint, state

LARGEST_BODY = 32_000

_FILE_CHECKS = 0.25  # seconds between looks at the file, while a page is waiting for a change
_LONGEST_WAIT = 20
_LONGEST_PREVIEW = 600  # moves; a longer game is previewed as its still, to keep the page quick
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_STATUS: dict[type, int] = {Forbidden: 403, Conflict: 409}


class Editor:
    def __init__(self, session: Session, keys: Keys, guest_address: str | None) -> None:
        """``guest_address`` is where other machines find the server, if a page cannot tell."""
        self._session, self._keys, self._guest_address = session, keys, guest_address
        self._changed = asyncio.Event()
        self._page = {
            each.name: each.read_bytes() for each in (files(__package__) / "page").iterdir()
        }
        self.is_stopping: Callable[[], bool] = lambda: False

    def application(self, host: str) -> ASGIApp:
        routes = [
            Route("/state", self._state),
            Route("/change", self._change, methods=["POST"]),
            Route("/wait", self._wait),
            Route("/links", self._links),
            Route("/figure.{format}", self._figure),
            Route("/{name:path}", self._part_of_the_page),
        ]
        handlers = dict.fromkeys((InputError, OSError), _refusal)
        app = Starlette(routes=routes, exception_handlers=handlers)
        app.router.redirect_slashes = False
        return Guard(app, self._keys, names_of(host))

    async def _part_of_the_page(self, request: Request) -> Response:
        if (name := request.path_params["name"] or "index.html") not in self._page:
            raise HTTPException(404)
        return Response(self._page[name], media_type=_TYPES[PurePath(name).suffix])

    async def _state(self, request: Request) -> Response:
        self._session.follow_the_file()
        viewpoint = Viewpoint.of(request.query_params)
        return _json(state(self._session, viewpoint, request.scope["guest"]))

    async def _change(self, request: Request) -> Response:
        """The answer is only sent once the file has been saved."""
        viewpoint, guest = Viewpoint.of(request.query_params), request.scope["guest"]
        edited = self._session.change(await _fields(request), guest)
        self._changed.set()
        self._changed = asyncio.Event()
        has_stepped = edited.at is not None
        shown = state(
            self._session, viewpoint._replace(at=edited.at) if has_stepped else viewpoint, guest
        )
        return _json(shown | {"notice": edited.notice, "hasStepped": has_stepped})

    async def _wait(self, request: Request) -> Response:
        """Answer when there is a version after the one that the page has, or after a while."""
        for _ in range(round(_LONGEST_WAIT / _FILE_CHECKS)):
            self._session.follow_the_file()
            is_news = str(self._session.version) != request.query_params.get("version")
            if is_news or self.is_stopping() or await request.is_disconnected():
                break
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _FILE_CHECKS)
        return _json({"version": self._session.version})

    async def _links(self, request: Request) -> Response:
        refuse_guests(request.scope["guest"])
        origin = self._guest_address or f"http://{request.headers['host']}"
        return _json({player: f"{origin}/{key}/" for player, key in self._keys.items() if player})

    async def _figure(self, request: Request) -> Response:
        """The same bytes that the command would write for the file."""
        refuse_guests(request.scope["guest"])
        format, draft = choose_format(None, request.path_params["format"]), self._session.draft
        is_long = draft.game.move_count > _LONGEST_PREVIEW and "preview" in request.query_params
        draw: Callable[[str], bytes] = partial(_drawn, format.name, not is_long)
        if format.extra == "raster":  # resvg holds the GIL, which would stall every page.
            draw = partial(in_another_process, draw)
        content = await run_in_threadpool(draw, draft.text)
        media_type = "image/svg+xml" if format.name == "svg" else "application/octet-stream"
        headers = {"Content-Disposition": "attachment"}
        return Response(content, media_type=media_type, headers=headers)


def _drawn(format: str, may_animate: bool, text: str) -> bytes:
    warnings.simplefilter("ignore", InputWarning)  # This may be a process of its own.
    return loads(text, animate=None if may_animate else False).to_bytes(format)


async def _fields(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > LARGEST_BODY:
            raise HTTPException(413, f"A change may have {LARGEST_BODY:,} bytes at most.")
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(body), dict):
            return fields
    raise InputError("a change must be a JSON object")


def _json(content: object, status: int = 200) -> Response:
    """This is written in ASCII, as a file's name or a user's text need not be valid Unicode."""
    return Response(json.dumps(content), status, media_type="application/json")


async def _refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        return _json({"error": f"the file could not be saved: {error.strerror}"}, 500)
    return _json({"error": getattr(error, "command_message", "")}, _STATUS.get(type(error), 422))

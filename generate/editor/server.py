"""The editor's web server. Changes are made on its one event loop, so they never overlap."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ..errors import InputError
from ..formats import choose_format
from ..rules import Player
from ..syntax import values
from ..web import bundle
from .actions import change, refuse_guests, save_review
from .background import run_generate, verdicts_on
from .guard import Guard, allowed_hosts
from .links import Links
from .refusals import BothChanged, Conflict, Forbidden, in_the_pages_words
from .session import Session
from .state import state

LARGEST_BODY = 32_000

_FILE_POLL_INTERVAL = 0.25  # seconds between looks at the file, while a page awaits a change
_LONGEST_WAIT = 20  # seconds
_LONGEST_PREVIEW = 600  # moves; a longer game is previewed as its still, to keep the page quick
_PICKS = ("line", "moves")
# A figure's page has its script inline. The sandbox keeps that from the editor's routes, and from
# the browser's storage, so that each try starts afresh.
_PAGE_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline';"
    " style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Editor:
    """The HTTP routes of the editor, for one session."""

    def __init__(self, session: Session, links: Links, guest_address: str | None) -> None:
        """Serve ``session`` to whoever has one of the secret tokens in ``links``.

        ``guest_address`` is the origin to put in the URLs for invited players. With ``None``, they
        get the origin of the request that asks for those URLs.
        """
        self._session, self._links, self._guest_address = session, links, guest_address
        self._changed = asyncio.Event()
        self._page = {
            "index.html": bundle.source("editor/index.html"),
            "editor.css": bundle.styles("editor/editor.css") + bundle.styles("move_list.css"),
            "main.js": bundle.script("editor/main.js"),
        }
        self.is_stopping: Callable[[], bool] = lambda: False

    def application(self, host: str) -> ASGIApp:
        routes = [
            Route("/state", self._state),
            Route("/change", self._change, methods=["POST"]),
            Route("/review", self._review, methods=["POST"]),
            Route("/wait", self._wait),
            Route("/links", self._guest_links, methods=["GET", "POST"]),
            Route("/figure.{format}", self._figure),
            Route("/try", self._page_to_try),
            Route("/{name:path}", self._part_of_the_page),
        ]
        handlers = dict.fromkeys((InputError, OSError, ClientDisconnect), _refusal)
        app = Starlette(routes=routes, exception_handlers=handlers)
        app.router.redirect_slashes = False
        return Guard(app, self._links.keys, allowed_hosts(host))

    async def _part_of_the_page(self, request: Request) -> Response:
        if (name := request.path_params["name"] or "index.html") not in self._page:
            raise HTTPException(404)
        return Response(self._page[name], media_type=_TYPES[PurePath(name).suffix])

    async def _state(self, request: Request) -> Response:
        return _json(state(self._session, self._check_in(request)))

    async def _change(self, request: Request) -> Response:
        """Apply the change in the request's body, and respond only once the file is saved."""
        session, guest = self._session, self._check_in(request)
        outcome = change(session, await _fields(request), guest)
        self._announce()
        return _json(state(session, guest) | outcome._asdict())

    async def _review(self, request: Request) -> Response:
        refuse_guests(request.scope["guest"])
        session = self._session
        session.refresh()
        draft = session.draft
        if draft.bad_move or session.match.is_playing:
            raise Forbidden("a game is reviewed once it is mended, and nobody is playing it")
        is_unwanted = partial(self._is_unwanted, request)
        verdicts = await verdicts_on(draft.study.copy(), is_unwanted)
        notice = save_review(session, draft, verdicts).notice
        self._announce()
        text_version = session.draft.text_version
        return _json({"notice": notice, "textVersion": text_version})

    async def _is_unwanted(self, request: Request) -> bool:
        return self.is_stopping() or await request.is_disconnected()

    async def _wait(self, request: Request) -> Response:
        """Respond once the session's version differs from the page's, or after a timeout."""
        session = self._session
        for _ in range(round(_LONGEST_WAIT / _FILE_POLL_INTERVAL)):
            session.refresh()
            is_news = str(session.version) != request.query_params.get("version")
            if is_news or await self._is_unwanted(request):
                break
            self._check_in(request)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _FILE_POLL_INTERVAL)
        return _json({"version": session.version})

    async def _guest_links(self, request: Request) -> Response:
        """Respond with the URL that invites a player to each side. A POST first replaces them."""
        refuse_guests(request.scope["guest"])
        if request.method == "POST":
            self._links.replace_guest_keys()
            self._session.version += 1
            self._session.links_version += 1
            self._announce()
        origin, keys = self._guest_address or f"http://{request.headers['host']}", self._links.keys
        return _json({player: f"{origin}/{key}/" for player, key in keys.items() if player})

    async def _figure(self, request: Request) -> Response:
        """Respond with the bytes that ``generate`` would write for the file, in the given format.

        For the format ``game``, respond with the file's own text.
        """
        refuse_guests(request.scope["guest"])
        format, query = choose_format(None, request.path_params["format"]), request.query_params
        self._session.refresh()
        draft, arguments = self._session.draft, [f"--format={format.name}"]
        arguments += [f"--{key}={values.text(query[key])}" for key in _PICKS if key in query]
        if query.keys() & _PICKS:  # These moves are asked for to be seen.
            arguments.append("--no-lesson")
        if draft.end.number > _LONGEST_PREVIEW and "preview" in query:
            arguments.append("--no-animate")

        is_unwanted = partial(self._is_unwanted, request)
        is_whole = format.name == "game"
        content = (
            draft.text.encode()
            if is_whole
            else await run_generate(draft.text, arguments, is_unwanted)
        )
        media_type = "image/svg+xml" if format.name == "svg" else "application/octet-stream"
        headers = {"Content-Disposition": "attachment"}
        return Response(content, media_type=media_type, headers=headers)

    async def _page_to_try(self, request: Request) -> Response:
        """Respond with the file's page, for the host to use as a reader would."""
        refuse_guests(request.scope["guest"])
        self._session.refresh()
        is_unwanted = partial(self._is_unwanted, request)
        page = await run_generate(self._session.draft.text, ["--format=html"], is_unwanted)
        headers = {"Content-Security-Policy": _PAGE_POLICY}
        return Response(page, media_type=_TYPES[".html"], headers=headers)

    def _check_in(self, request: Request) -> Player | None:
        """Record that a page is there, and return its guest's side, or ``None`` for the host.

        This also joins a guest to the match, and refreshes the session.
        """
        guest: Player | None = request.scope["guest"]
        if guest:
            self._session.hear_from(guest)
            with suppress(OSError):  # The user was warned at start-up if links cannot be saved.
                self._links.save()
        self._session.refresh()
        return guest

    def _announce(self) -> None:
        """Save the secret tokens and who plays, and wake each request that awaits a change."""
        with suppress(OSError):
            self._links.save()
        self._changed.set()
        self._changed = asyncio.Event()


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
    """Return a JSON response in ASCII, as a file name or a user's text may be invalid Unicode."""
    return Response(json.dumps(content), status, media_type="application/json")


async def _refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        return _json({"error": f"the file could not be saved: {error.strerror}"}, 500)
    status = 403 if isinstance(error, Forbidden) else 409 if isinstance(error, Conflict) else 422
    message = in_the_pages_words(getattr(error, "command_message", "the request was dropped"))
    more = {"theirs": error.theirs} if isinstance(error, BothChanged) else {}
    return _json({"error": message, **more}, status)

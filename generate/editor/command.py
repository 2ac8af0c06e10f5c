"""``generate-edit``: open or start a game file, serve it, and say where."""

import os
import shlex
import socket
import sys
import time
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Thread

import click

from .. import __version__
from ..cli import usage
from ..cli.console import exit_with
from ..errors import InputError, InputWarning
from ..options import ParsedOptions
from ..options.spelling import parse_keywords
from ..system import output
from ..system.extras import importing
from ..system.files import reported_as
from .draft import Draft
from .game_file import GameFile, NotRewritable
from .links import Links, address_on_the_network
from .session import Session
from .versions import Versions

_NAME = "generate-edit"
_LAST_PORT = 65_535
_USUAL_DEPTH = 2
_SHUTDOWN_TIMEOUT = 1  # seconds that a request may take to finish once the server is stopping


@click.command(
    _NAME,
    params=[
        usage.option("depth", f"The depth of a new game. Default: {_USUAL_DEPTH}."),
        usage.option("rules", "The rules of a new game."),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--port",
    type=usage.WholeNumber(0, _LAST_PORT),
    default=0,
    help="The port to listen on. Default: the one last used for this file.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on. 0.0.0.0 lets other machines in, over plain HTTP.",
)
@click.option("--browser/--no-browser", default=True, help="Open the page (default).")
@click.version_option(__version__, message="%(prog)s %(version)s")
def main(file: Path | None, port: int, host: str, browser: bool, **game_options: str) -> None:
    """Make or change a game by clicking on it. Every change is saved in FILE at once."""
    # The page shows the file's warnings, which need not be printed each time that it is drawn.
    warnings.simplefilter("ignore", InputWarning)
    try:
        _check_the_extra()
        game_file, draft = _opened(file or _unused_name(), parse_keywords(game_options))
        is_new = not game_file.path.exists()
        links = Links(game_file.path, is_new=is_new)
        with _listener(host, port, links) as listener:
            if is_new:
                game_file.write(draft)
            versions = Versions(game_file.path, is_new=is_new)
            session = Session(game_file, draft, links.match, versions)
            _serve(session, links, listener, host, opens=browser)
    except (InputError, OSError) as error:
        exit_with([error], _NAME)


def _check_the_extra() -> None:
    with importing("edit", "the editor needs"):
        import starlette  # noqa: F401
        import uvicorn  # noqa: F401


def _listener(host: str, port: int, links: Links) -> socket.socket:
    """Return the editor's listening socket, on the network address ``host`` and ``port``.

    If ``port`` is 0, use the port saved in ``links`` from when this game file was last edited, so
    that its URLs still work. If none is saved, take any free port. If the saved one is in use, also
    warn and switch ``links`` to temporary secret tokens.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if links.port and not port:
        with suppress(OSError):
            return socket.create_server((host, links.port), family=family)
        _warn(f"this file's port, {links.port}, is in use, so it has other links for now")
        links.use_temporary_links()
    with reported_as(f"cannot listen on {host}, port {port}"):
        return socket.create_server((host, port), family=family)


def _warn(message: str) -> None:
    click.echo(f"{_NAME}: warning: {message}", err=True)


def _unused_name() -> Path:
    stem = time.strftime("game-%Y-%m-%d")
    names = (Path(f"{stem}{f'-{number}' if number > 1 else ''}.game") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _opened(path: Path, options: ParsedOptions) -> tuple[GameFile, Draft]:
    """Return the file to edit, and its game. The ``options`` are for a new file, or must agree."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is not a file that a game can be kept in")
    wanted = {name: option.value for name, option in options.items()}
    if_blank = {"depth": _USUAL_DEPTH, **wanted}
    file = GameFile(path, if_blank)
    try:
        draft = file.read()
    except NotRewritable as refusal:
        file, draft = GameFile(_another_name(path, refusal), if_blank), refusal.draft
    for name, value in wanted.items():
        if value != (found := getattr(draft.study.start, name)):
            raise InputError(
                f"{path} has {name} {found}, so --{name} {value} is only for a new file"
            )
    output.check_writable(file.path)
    return file, draft


def _another_name(path: Path, refusal: NotRewritable) -> Path:
    """Ask for a new name for a file that cannot be rewritten, or raise an error off a terminal."""
    if not sys.stdin.isatty():
        copy = shlex.join(["generate", str(path), "-o", "NEW.game"])
        raise InputError(f"{refusal}. Give it a new name, and edit that: {copy}")
    click.echo(f"{refusal}.", err=True)
    while os.path.lexists(name := click.prompt("A new name to save it under", err=True)):
        click.echo(f"{name} exists already.", err=True)
    return Path(name)


def _serve(
    session: Session, links: Links, listener: socket.socket, host: str, *, opens: bool
) -> None:
    """Print the host's link, open it in a browser if ``opens``, and serve until Ctrl-C."""
    import webbrowser

    import uvicorn

    from .guard import EVERY_ADDRESS
    from .server import Editor

    def origin(name: str) -> str:
        return f"http://[{name}]:{links.port}" if ":" in name else f"http://{name}:{links.port}"

    links.port, is_everywhere = listener.getsockname()[1], host in EVERY_ADDRESS
    try:
        links.save()
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}"
        _warn(f"the links and overwritten versions will not outlast a restart: {cause}")
    own_host = ("::1" if ":" in host else "localhost") if is_everywhere else host
    link = f"{origin(own_host)}/{links.keys[None]}/"
    guests_host = address_on_the_network(listener.family) if is_everywhere else None
    editor = Editor(session, links, guests_host and origin(guests_host))
    # There is no log of requests, since each one's address holds a secret token.
    config = uvicorn.Config(
        editor.application(host),
        log_level="error",
        access_log=False,
        proxy_headers=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_TIMEOUT,
    )
    server = uvicorn.Server(config)
    editor.is_stopping = lambda: server.should_exit

    click.echo(link)
    click.echo(f"The game is kept in {session.file.path.absolute()}. Ctrl-C stops the editor.")
    if opens:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])
    again = shlex.join([_NAME, str(session.file.path)])
    click.echo(f"The editor has stopped. To go on with this game: {again}")

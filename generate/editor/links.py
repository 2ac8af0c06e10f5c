"""The URLs at which the editor serves one game file, saved across restarts.

The host, who started the editor, has one link. There is one more for each side, to give to a guest:
a friend who plays that side. Each has a secret token in its path. The tokens, the port and who has
which side are kept among the user's own settings, never in or beside the game file.
"""

import hashlib
import json
import os
import secrets
import socket
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import click

from ..rules import Player
from ..system import output
from .match import Match

Keys = dict[Player | None, str]
"""The secret token in each of the editor's URLs, by who it lets in.

A guest invited to play has the token under ``"X"`` or ``"O"``. That of the host, who started the
editor, is under ``None``.
"""

_KEY_BYTES = 18
_NAME_DIGITS = 24  # of the hash that stands for a game file in the settings folder
_OWNERS_FOLDER, _OWNERS_FILE = 0o700, 0o600
_DOCUMENTATION_ADDRESSES = "192.0.2.1", "2001:db8::1"


class Links:
    """The secret tokens and port of one game file's editor URLs, and who plays which side."""

    def __init__(self, game: Path, *, is_new: bool) -> None:
        """Load the saved links of the file ``game``, or make new ones if there are none.

        A file that ``is_new`` does not inherit the links of an earlier file with the same path.
        """
        self._path: Path | None = settings_path("links", game).with_suffix(".json")
        self.keys: Keys = {holder: _new_key() for holder in (None, "X", "O")}
        self.port, self.match = 0, Match()
        self._saved = b""
        if not is_new:
            with suppress(OSError, ValueError, LookupError, TypeError):
                saved = json.loads(self._path.read_bytes())
                keys: Keys = {holder: str(saved["keys"][holder or "host"]) for holder in self.keys}
                self.keys, self.port, self.match = keys, int(saved["port"]), Match(**saved["match"])

    def replace_guest_keys(self) -> None:
        """Give both guests' URLs new secret tokens, so that the old URLs stop working."""
        self.keys.update({"X": _new_key(), "O": _new_key()})
        self.match.forget_guests()

    def use_temporary_links(self) -> None:
        """Switch to new secret tokens that are never saved, as another editor may use the old."""
        self._path, self.match = None, Match()
        self.keys = {holder: _new_key() for holder in self.keys}

    def save(self) -> None:
        keys = {holder or "host": key for holder, key in self.keys.items()}
        content = json.dumps(
            {"keys": keys, "port": self.port, "match": asdict(self.match)}
        ).encode()
        if self._path and content != self._saved:
            write_privately(self._path, content)
            self._saved = content


def settings_path(kind: str, game: Path) -> Path:
    """Return where in the user's settings the editor keeps one ``kind`` of data about ``game``."""
    name = hashlib.sha256(os.fsencode(game.resolve())).hexdigest()[:_NAME_DIGITS]
    return Path(click.get_app_dir("generate"), kind, name)


def write_privately(path: Path, content: bytes) -> None:
    """Write a file that only the user can read, and make its folder if need be."""
    path.parent.mkdir(_OWNERS_FOLDER, parents=True, exist_ok=True)
    path.touch(_OWNERS_FILE)
    output.write(path, content)


def address_on_the_network(family: socket.AddressFamily) -> str:
    """Return the IP address by which this machine reaches others, or else its host name.

    Connecting a UDP socket picks the address without sending anything.
    """
    with socket.socket(family, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect((_DOCUMENTATION_ADDRESSES[family == socket.AF_INET6], 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)

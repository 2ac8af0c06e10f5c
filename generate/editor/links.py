"""A file's links, which outlast a restart: their keys and port, and who has which side.

They are kept among the user's own settings, and never in or beside the game file.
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
"""The random key of each guest's link, and under ``None`` that of the host's."""

_KEY_BYTES = 18
_OWNER_ONLY = 0o700
_RESERVED_FOR_EXAMPLES = "192.0.2.1", "2001:db8::1"


class Links:
    def __init__(self, game: Path, *, is_new: bool) -> None:
        """A game file that ``is_new`` does not inherit the links of one that had its name."""
        name = hashlib.sha256(os.fsencode(game.resolve())).hexdigest()[:24]
        self._path: Path | None = Path(click.get_app_dir("generate"), "links", f"{name}.json")
        self.keys: Keys = {holder: _new_key() for holder in (None, "X", "O")}
        self.port, self.match = 0, Match()
        self._saved = b""
        if not is_new:
            with suppress(OSError, ValueError, LookupError, TypeError):
                saved = json.loads(self._path.read_bytes())
                keys: Keys = {holder: str(saved["keys"][holder or "host"]) for holder in self.keys}
                self.keys, self.port, self.match = keys, int(saved["port"]), Match(**saved["match"])

    def replace_the_guests(self) -> None:
        self.keys.update({"X": _new_key(), "O": _new_key()})
        self.match.forget_guests()

    def for_this_run_only(self) -> None:
        """Leave the saved links to the editor that may still be using them."""
        self._path, self.match = None, Match()
        self.keys = {holder: _new_key() for holder in self.keys}

    def save(self) -> None:
        keys = {holder or "host": key for holder, key in self.keys.items()}
        content = json.dumps(
            {"keys": keys, "port": self.port, "match": asdict(self.match)}
        ).encode()
        if self._path and content != self._saved:
            self._path.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
            self._path.touch(0o600)
            output.write(self._path, content)
            self._saved = content


def address_on_the_network(family: socket.AddressFamily) -> str:
    """The address by which this machine reaches others. Connecting this socket sends nothing."""
    with socket.socket(family, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect((_RESERVED_FOR_EXAMPLES[family == socket.AF_INET6], 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)

"""Telling that a file is one that we wrote, and that nobody has changed since.

Some files show this themselves: an SVG's id and an article's image's name are made from their
content, and a file that has room for a comment can carry a `Stamp`. For any other, such as a PNG or
a converted page, its folder's `Ledger` has its checksum.
"""

import re
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from .files import content_of, reported_as

LEDGER_NAME = ".generate-checksums"


def checksum(content: bytes) -> str:
    """Return eight hex digits that depend on all the content but its line endings.

    Git may change those when it checks a file out on Windows.
    """
    return format(crc32(content.replace(b"\r\n", b"\n")), "08x")


class Stamp(NamedTuple):
    """A comment line in a text file, which holds the checksum of all the rest of the file."""

    before: bytes
    """The text of the line before the checksum."""
    after: bytes = b""
    is_last_line: bool = False

    def added_to(self, content: bytes) -> bytes:
        """Return ``content`` with this stamp, in place of any that it had."""
        bare = self._pattern.sub(b"", content)
        line = self.before + checksum(bare).encode() + self.after + b"\n"
        return bare + line if self.is_last_line else line + bare

    def is_intact(self, content: bytes) -> bool:
        """Return whether ``content`` is still as it was when it was stamped."""
        return checksum(content) == checksum(self.added_to(content))

    @property
    def _pattern(self) -> re.Pattern[bytes]:
        before, after = re.escape(self.before), re.escape(self.after)
        return re.compile(rb"(?m)^%b[0-9a-f]{8}%b\r?\n" % (before, after))


class Ledger:
    """The checksums of the files that we wrote into a folder, kept in a hidden file in it.

    Lines are only ever appended, so commands that run at the same time lose none of each other's.
    """

    def __init__(self) -> None:
        self._lines: dict[Path, set[bytes]] = {}

    def has(self, path: Path, content: bytes) -> bool:
        """Return whether we have ever written this ``content`` to ``path``."""
        return _entry(path, content) in self._lines_in(path.parent)

    def add(self, path: Path, content: bytes) -> None:
        """Record that we are writing this ``content`` to ``path``."""
        entry, lines = _entry(path, content), self._lines_in(path.parent)
        if entry not in lines:
            ledger = path.with_name(LEDGER_NAME)
            with reported_as(str(ledger)), ledger.open("ab") as file:
                file.write(entry + b"\n")
            lines.add(entry)

    def _lines_in(self, folder: Path) -> set[bytes]:
        if folder not in self._lines:
            self._lines[folder] = set(content_of(folder / LEDGER_NAME).splitlines())
        return self._lines[folder]


def _entry(path: Path, content: bytes) -> bytes:
    return f"{checksum(content)} {path.name}".encode("unicode_escape")

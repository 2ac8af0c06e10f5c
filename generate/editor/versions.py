"""What another program has overwritten in the game file, kept until the author has chosen.

Versions are compared as text, line by line, so no kind of loss can be missed. They are saved in the
user's settings folder, where they outlast a restart.
"""

import json
import re
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from .links import settings_path, write_privately

MarkedText = list[tuple[str, bool]]
"""Some lines in pieces, each with whether it differs from the other version."""


class Difference(NamedTuple):
    """Lines that went from one place in the file, and the lines that came there."""

    went: MarkedText
    came: MarkedText


class Overwrite(NamedTuple):
    """A save by another program that removed or changed lines."""

    old_text: str
    differences: list[Difference]
    copy: str
    """The path of a copy of the old text, or an empty string if none could be written."""


class Versions:
    """The latest text of one game file, and the overwrites that its author has yet to answer."""

    def __init__(self, game: Path, *, is_new: bool) -> None:
        """Load what was saved about the file ``game``, unless the file ``is_new``."""
        self._folder, self._stem = settings_path("versions", game), game.stem
        self.latest = ""
        """The text that the editor last read or wrote, in this run or an earlier one."""
        self.replaced = ""
        """The whole version that `latest` took the place of, until the file is edited again."""
        self.overwrites: list[Overwrite] = []
        if not is_new:
            with suppress(OSError, ValueError, TypeError):
                latest, replaced, rows = json.loads((self._folder / "index.json").read_bytes())
                self.overwrites = [Overwrite(*row) for row in rows]
                self.latest, self.replaced = latest, replaced

    def record(self, text: str, *, replaced: str = "") -> None:
        """Remember that the file now holds ``text``. That answers an overwrite of the same text."""
        self.latest, self.replaced = text, replaced
        self.overwrites = [each for each in self.overwrites if each.old_text != text]
        self._save()

    def record_outside_change(self, text: str) -> None:
        """Remember that another program saved ``text``. If any line went, keep both versions."""
        found = differences(self.latest, text)
        if any(piece.strip() for each in found for piece, _ in each.went):
            self.overwrites.append(Overwrite(self.latest, found, self.keep_a_copy(self.latest)))
            self.keep_a_copy(text)
        self.record(text, replaced=self.latest)

    def accept_overwrites(self) -> None:
        """Stop asking about the overwrites. Their copies stay on disk."""
        self.overwrites = []
        self._save()

    def keep_a_copy(self, text: str) -> str:
        """Save ``text`` as a game file, and return its path, or an empty string if that fails."""
        content = text.encode()
        path = self._folder / f"{self._stem}-{crc32(content):08x}.game"
        with suppress(OSError):
            write_privately(path, content)
            return str(path)
        return ""

    def _save(self) -> None:
        index = json.dumps([self.latest, self.replaced, self.overwrites])
        with suppress(OSError):  # The user was warned at start-up if settings cannot be saved.
            write_privately(self._folder / "index.json", index.encode())


def differences(old: str, new: str) -> list[Difference]:
    """Return each place where the lines of two texts differ, with the differing words marked."""
    old_lines, new_lines = old.splitlines(), new.splitlines()
    opcodes = SequenceMatcher(None, old_lines, new_lines).get_opcodes()
    return [
        _with_words_marked(old_lines[old_start:old_end], new_lines[new_start:new_end])
        for tag, old_start, old_end, new_start, new_end in opcodes
        if tag != "equal"
    ]


def _with_words_marked(went: list[str], came: list[str]) -> Difference:
    """Mark the words that differ, so that a lost note stands out among moves laid out anew."""
    old, new = (re.findall(r"\s*\S+", "\n".join(lines)) for lines in (went, came))
    matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)])
    marked = Difference([], [])
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        marked.went.append(("".join(old[old_start:old_end]), tag != "equal"))
        marked.came.append(("".join(new[new_start:new_end]), tag != "equal"))
    return marked

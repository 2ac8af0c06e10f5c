"""The editor's one file, which its author may be changing in a text editor at the same time."""

import os
import time
import warnings
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import InputError, InputWarning
from ..options import Choices
from ..records import document
from ..records.decoding import decode
from ..records.game_text import IllegalWrittenMove
from ..system import files, output
from .draft import Draft
from .illegal_moves import draft_of
from .refusals import Conflict

_SAVING_TAKES = 0.5  # seconds for which a file may be empty or missing while it is being saved


class NotRewritable(InputError):
    """A file that can be read, but that saving would turn into something else."""

    def __init__(self, message: str, draft: Draft) -> None:
        super().__init__(message)
        self.draft = draft
        """The file's game, which can be saved under another name."""


class GameFile:
    """The file being edited, and what it held when it was last read or written."""

    def __init__(self, path: Path, if_blank: dict[str, Any]) -> None:
        """Track the file at ``path``. ``if_blank`` has the depth and rules if it has no game."""
        self.path, self._if_blank = path, if_blank
        self._known: bytes | None = None
        self._gone_since: float | None = None
        self.warnings: list[str] = []

    @property
    def is_missing(self) -> bool:
        return self._known is None

    def has_changed(self) -> bool:
        """Return whether another program has changed the file, or removed it for a while."""
        content = self._content()
        if content or content == self._known:
            self._gone_since = None
            return content != self._known
        self._gone_since = self._gone_since or time.monotonic()
        return time.monotonic() - self._gone_since > _SAVING_TAKES

    def read(self) -> Draft:
        """Return the file's draft, or raise `NotRewritable` if saving it would change its form."""
        self._known = self._content()
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            text = decode(self._known or b"", self.path.name)
            is_guessed = bool(caught)
            draft, cause = self._draft(text)
        self.warnings = list(dict.fromkeys(str(each.message) for each in caught))
        if cause := cause or ("its encoding is not known" if is_guessed else ""):
            message = f"{self.path.name} is never rewritten, since {cause}"
            raise NotRewritable(message, Draft(draft.study))
        return draft

    def write(self, draft: Draft) -> None:
        """Replace the file in one step, or raise `Conflict` if another program has changed it."""
        content = draft.text.encode()
        if self._content() != self._known:
            raise Conflict(f"{self.path.name} has just been changed, moved or deleted; try again")
        output.write(self.path, content)
        self._known, self.warnings = content, []

    def keep_a_copy(self, draft: Draft) -> Path:
        """Save ``draft`` beside the file, with a free number added to its name. Return the path."""
        names = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        output.write(path, draft.text.encode())
        return path

    def _draft(self, text: str) -> tuple[Draft, str]:
        """Return the draft of ``text``, and the reason, if any, why it may not replace the file."""
        try:
            games = document.from_text(text, Choices({}), self.path.name)
            notation = games.only_entry().choices.options.notation
        except IllegalWrittenMove as error:
            try:
                draft = draft_of(text, self._if_blank)
            except InputError:
                raise error from None
            if draft.bad_move and "notation" in text.lower():
                raise
            return draft, ""
        cause = (
            (notation != "xy" and f"it is in the notation {notation}")
            or (games.format != "game" and "it is not a game file")
            or (games.game_count > 1 and "it holds several games")
        )
        try:
            return draft_of(text, self._if_blank), cause or ""
        except InputError as error:
            raise InputError(f"{self.path.name}, {error.command_message}") from None

    def _content(self) -> bytes | None:
        try:
            return files.read(self.path)[0]
        except FileNotFoundError:
            return None

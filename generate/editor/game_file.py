"""The editor's one file, which its author may be changing in a text editor at the same time."""

import warnings
from pathlib import Path
from typing import Any

from ..api import read_study
from ..errors import InputError, InputWarning
from ..records import document
from ..records.decoding import decode
from ..records.playing import NO_MOVES
from ..system import files, output
from .draft import Draft


class Conflict(InputError):
    """A change that was made to something which has itself changed since."""


class NotRewritable(InputError):
    """A file that can be read, but that saving would turn into something else."""

    def __init__(self, message: str, draft: Draft) -> None:
        super().__init__(message)
        self.draft = draft
        """What it holds, to be saved under another name."""


class GameFile:
    def __init__(self, path: Path, if_blank: dict[str, Any]) -> None:
        """A file that has no game yet gets the depth that is given ``if_blank``."""
        self.path, self._if_blank = path, if_blank
        self._known: bytes | None = None
        self.warnings: list[str] = []

    def has_changed(self) -> bool:
        """A file that is missing may be in the middle of being saved, so it has not changed yet."""
        content = self._content()
        return content is not None and content != self._known

    def read(self) -> Draft:
        self._known = self._content()
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            text = decode(self._known or b"", self.path.name)
            is_guessed = bool(caught)
            draft, cause = self._draft(text)
        self.warnings = list(dict.fromkeys(str(each.message) for each in caught))
        if cause := cause or ("its encoding is not known" if is_guessed else ""):
            raise NotRewritable(f"{self.path.name} is never rewritten, since {cause}", draft)
        return draft

    def write(self, draft: Draft) -> None:
        """The file is replaced in one step, so it is whole whenever the server is stopped."""
        content = draft.text.encode()
        if self.has_changed():
            raise Conflict(f"{self.path.name} has just been changed in another program; try again")
        output.write(self.path, content)
        self._known, self.warnings = content, []

    def _draft(self, text: str) -> tuple[Draft, str]:
        """The draft, and what would be lost by saving it in the file's place."""
        try:
            games = document.from_text(text, {}, self.path.name)
        except InputError as error:
            if NO_MOVES not in str(error):
                raise
            return Draft(read_study(text, **self._if_blank)), ""
        notation = games.only_entry().choices.options.notation
        cause = (
            (notation != "xy" and f"it is in the notation {notation}")
            or (games.format != "game" and "it is not a game file")
            or (len(games) > 1 and "it holds several games")
        )
        try:
            return Draft(read_study(text)), cause or ""
        except InputError as error:
            raise InputError(f"{self.path.name}, {error.command_message}") from None

    def _content(self) -> bytes | None:
        try:
            return files.read(self.path)[0]
        except FileNotFoundError:
            return None

"""The editor's one file, which its author may be changing in a text editor at the same time."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from ..build.request import Request
from ..errors import InputError, InputWarning
from ..records.decoding import decode
from ..records.loading import Input
from ..records.playing import NO_MOVES
from ..syntax.source import Setting, from_lines
from ..system import files, output
from ..writers import FORMATS
from ..writers.game import keys_of
from .draft import Draft

# The editor holds the whole game, whatever part of it the figure shows or goes on to solve.
WHOLE_GAME = (Setting("solve", 0), Setting("moves", 0))


class Conflict(InputError):
    """A change that was made to something which has itself changed since."""


class NotRewritable(InputError):
    """A file that can be read, but that saving would turn into something else."""

    def __init__(self, message: str, draft: Draft) -> None:
        super().__init__(message)
        self.draft = draft
        """What it holds, to be saved under another name."""


class GameFile:
    def __init__(self, path: Path, if_blank: Sequence[Setting]) -> None:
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
            games = self._input(text)
            request = games.only_request()
        self.warnings = [str(each.message) for each in caught]

        notation = request.choices.options.notation
        if cause := (
            (notation != "xy" and f"it is in the notation {notation}")
            or (games.format != "game" and "it is not a game file")
            or (games.count > 1 and "it holds several games")
            or (is_guessed and "its encoding is not known")
        ):
            problem = f"{self.path.name} is never rewritten, since {cause}"
            raise NotRewritable(problem, _in_our_own_form(request))
        return Draft.of(request.whole_game, from_lines(text, self.path.name))

    def write(self, draft: Draft) -> None:
        """The file is replaced in one step, so it is whole whenever the server is stopped."""
        content = draft.text.encode()
        if self.has_changed():
            raise Conflict(f"{self.path.name} has just been changed in another program; try again")
        output.write(self.path, content)
        self._known, self.warnings = content, []

    def _input(self, text: str) -> Input:
        try:
            return Input.from_text(text, WHOLE_GAME, self.path.name)
        except InputError as error:
            if NO_MOVES not in str(error):
                raise
        return Input.from_text(text, [*WHOLE_GAME, *self._if_blank], self.path.name)

    def _content(self) -> bytes | None:
        try:
            return files.read(self.path)[0]
        except FileNotFoundError:
            return None


def _in_our_own_form(request: Request) -> Draft:
    draft, keys = Draft(request.whole_game), keys_of(request.job(FORMATS["game"]))
    for key in (key for key in dict(keys) if key != "moves"):
        draft = draft.with_option(
            key.replace("-", "_"), (value for each, value in keys if each == key)
        )
    return draft

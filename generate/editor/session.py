"""The game that every open page shares: its changes, their undoing, and who may make them."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from ..api import read_study
from ..errors import InputError, either
from ..rules import Player
from ..syntax import values
from .board_view import drawn_board
from .draft import Draft
from .edits import EDITS, Edited, EditRequest, with_other_moves
from .game_file import Conflict, GameFile

_MOST_UNDOINGS = 200


class Forbidden(InputError):
    """Something that a guest may not do."""


def refuse_guests(guest: Player | None) -> None:
    if guest:
        raise Forbidden(f"a guest can only make {guest}'s moves")


class Session:
    def __init__(self, file: GameFile, draft: Draft) -> None:
        self.file, self.draft = file, draft
        self.problem = ""
        """Why the file cannot be used as it now is. Nothing is saved until it is mended."""
        self.version = 0
        self.game_version = 0
        """This counts only changes to the start and the moves, which outdate a page's click."""
        self._earlier: deque[Draft] = deque(maxlen=_MOST_UNDOINGS)
        self._undone: list[Draft] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier or self.draft.game.move_count)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def follow_the_file(self) -> None:
        """Take up another program's change. Undoing would overwrite it, so the past is dropped."""
        try:
            if not self.file.has_changed():
                return
            draft, problem = self.file.read(), ""
        except (InputError, OSError) as error:
            draft, problem = self.draft, str(error)
            if problem == self.problem:
                return
        self._earlier.clear()
        self._undone.clear()
        self.problem = problem
        self._show(draft)

    def change(self, fields: Mapping[str, Any], guest: Player | None) -> Edited:
        """Make and save one change, or raise and leave everything as it was."""
        action = str(fields.get("action"))
        if action != "play":
            refuse_guests(guest)
        self.follow_the_file()
        if self.problem:
            raise Conflict(f"nothing can be saved until the file is mended: {self.problem}")
        if fields.get("gameVersion") != self.game_version:
            raise Conflict("someone else changed the game first; this is how it stands now")
        game = self.draft.game
        at = values.whole(0, game.move_count)(fields.get("at"))
        if guest and at < game.move_count:
            raise Forbidden("go to the last move before you play")
        if guest and game.to_move not in (guest, None):
            raise Forbidden(f"it is {game.to_move}'s turn, and you play {guest}")
        if action in ("undo", "redo"):
            return self._undo() if action == "undo" else self._redo()
        if action not in EDITS:
            raise values.invalid_value(action, either([*EDITS, "undo", "redo"]))

        edited = EDITS[action](self.draft, EditRequest(fields, at))
        if edited.draft is not self.draft:
            if action != "play":  # The engine has judged a move, and a long game is slow to read.
                _check(edited.draft, at if edited.at is None else edited.at)
            self._save(edited.draft, past=self._earlier)
            self._undone.clear()
        return edited

    def _undo(self) -> Edited:
        """Before the first change that was made here, there are still moves to take back."""
        if not self.can_undo:
            raise InputError("there is nothing to undo")
        draft = self._earlier[-1] if self._earlier else self._without_the_last_move()
        edited = self._restore(draft, past=self._undone)
        if self._earlier:
            self._earlier.pop()
        return edited

    def _without_the_last_move(self) -> Draft:
        last = self.draft.copy_at(self.draft.game.move_count)
        assert last.parent
        last.remove()
        last.parent.comments += last.comments
        last.parent.unread_lines += last.unread_lines
        return with_other_moves(last.study)

    def _redo(self) -> Edited:
        if not self._undone:
            raise InputError("there is nothing to redo")
        edited = self._restore(self._undone[-1], past=self._earlier)
        self._undone.pop()
        return edited

    def _restore(self, draft: Draft, *, past: list[Draft] | deque[Draft]) -> Edited:
        has_same_moves = draft.game.moves == self.draft.game.moves
        self._save(draft, past=past)
        return Edited(draft, None if has_same_moves else draft.game.move_count)

    def _save(self, draft: Draft, *, past: list[Draft] | deque[Draft]) -> None:
        self.file.write(draft)
        past.append(self.draft)
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        old, new = self.draft.game, draft.game
        self.game_version += (old.moves, old.start) != (new.moves, new.start)
        self.version += 1
        self.draft = draft


def _check(draft: Draft, at: int) -> None:
    """What is saved has to open, and to draw."""
    read_study(draft.text)
    drawn_board(draft.study.root.end.back_to(at).line(), draft.choices.options, None, "light")

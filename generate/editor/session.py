"""The game that every open page shares, kept in step with its file."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from ..errors import InputError
from ..rules import Player
from ..study import Node
from .draft import Draft
from .edits import Edited, commented_out
from .game_file import GameFile
from .history import History, UndoStep
from .illegal_moves import draft_of
from .match import PLAYERS, Match
from .refusals import Conflict, Forbidden
from .start_edits import has_a_chosen_first_player
from .versions import Versions


class News(NamedTuple):
    """The latest announcement. Its ``number`` goes up each time, so that a page shows it once."""

    number: int = 0
    for_host: str = ""
    for_guests: str = ""


class Outcome(NamedTuple):
    """What the page that asked for a change is told."""

    node: int | None = None
    """The id of the move to show. With ``None`` the page stays where it is."""
    notice: str = ""


class Session:
    """The state that all of the editor's pages share: the game file, undo, and who plays."""

    def __init__(self, file: GameFile, draft: Draft, match: Match, versions: Versions) -> None:
        self.file, self.draft, self.match, self.versions = file, draft, match, versions
        self.history, self.news = History(), News()
        self.problem = ""
        """Why the file on disk cannot be used, if it cannot. Nothing is saved meanwhile."""
        self.version = 0
        """A counter that goes up whenever pages may have something new to show."""
        self.run = secrets.token_hex(4)
        """A random name for this run of the editor, by which a page notices a restart."""
        self.links_version = 0
        """How many times the guests' links have been replaced in this run."""
        self.is_first_player_chosen = has_a_chosen_first_player(draft.study.start)
        self._last_attendance = self._attendance()
        if versions.latest != draft.text:  # It was changed while the editor was stopped.
            versions.record_outside_change(draft.text)
        if versions.replaced:
            with suppress(InputError):  # Its copy is still there, if it cannot be read any more.
                replaced = draft_of(versions.replaced, {})
                self.history.add(_change_of_version("the change of version", replaced, draft))

    def refresh(self) -> None:
        """Pick up changes that another program made to the file, and guests arriving or leaving."""
        self._follow_the_file()
        self.drop_an_outdated_offer()
        if (attendance := self._attendance()) != self._last_attendance:
            self._last_attendance = attendance
            self.version += 1

    def hear_from(self, guest: Player) -> None:
        """Record a request from the guest who has the link for that side. It may start a match."""
        was_playing = self.match.is_playing
        self.match.hear_from(guest)
        if self.match.agreed_version is None and not self.match.computer:
            self.match.agreed_version = self.draft.game_version
        if self.match.is_playing and not was_playing:
            self.tell(f"A guest has joined as {guest}, so you are now playing a friend.", "")

    def tell(self, host: str, guests: str | None = None) -> None:
        """Show the message ``host`` to the host, and ``guests`` (by default the same) to guests."""
        self.news = News(self.news.number + 1, host, host if guests is None else guests)

    @property
    def is_altered(self) -> bool:
        """Whether the host has changed the moves outside of play. A guest accepts by playing on."""
        return self.match.agreed_version not in (None, self.draft.game_version)

    def drop_an_outdated_offer(self) -> None:
        """Withdraw a player's request if the game has changed since it was made, and say so."""
        offer = self.match.offer
        if offer and offer.game_version != self.draft.game_version:
            self.match.offer = None
            self.version += 1
            wish = "for a rematch" if offer.kind == "rematch" else "to take a move back"
            self.tell(f"{offer.by}'s request {wish} has lapsed, since the game has changed.")

    def save(self, edited: Edited, place: Node | None, typing: object = None) -> Outcome:
        """Write an edit to the file, as a step whose undoing shows the move ``place``.

        Edits with the same ``typing``, which names one visit to a text field, make one step.
        """
        old, new = self.draft, edited.draft
        shown = new.ids[edited.shown] if edited.shown else None
        if new.text != old.text:
            self._write(new)
            at = old.ids[place] if place else None
            after = at if shown is None else shown
            self.history.add(UndoStep(edited.what, old, new, at, after, typing))
        return Outcome(shown, f"{edited.notice} {commented_out(old, new)}".strip())

    def restore_overwritten_version(self) -> Outcome:
        """Put back the version that another program overwrote last. That can be undone."""
        if not self.versions.overwrites:
            raise Conflict("there is no other version to go back to")
        present, restored = self.draft, draft_of(self.versions.overwrites[-1].old_text, {})
        copy = self.versions.keep_a_copy(present.text)
        self._write(restored, replaced=present.text)
        step = _change_of_version("going back to the old version", present, restored)
        self.history.add(step)
        kept = f", which is also kept in {copy}" if copy else ""
        return Outcome(
            step.node_after, f"The old version is back. Undo returns to the other{kept}."
        )

    def undo(self) -> Outcome:
        step = self._require_restorable(self.history.to_undo, "undo")
        self._write(step.before)
        self.history.undo()
        return Outcome(step.node_before, f"Undone: {step.what}.")

    def redo(self) -> Outcome:
        step = self._require_restorable(self.history.to_redo, "redo")
        self._write(step.after)
        self.history.redo()
        return Outcome(step.node_after, f"Redone: {step.what}.")

    def may_restore(self, step: UndoStep | None) -> bool:
        """Return whether ``step`` may be undone or redone.

        During a match, a step that changed the moves may not: those go back only by agreement.
        """
        if step is None or not self.match.is_playing:
            return step is not None
        before, after = step.before, step.after
        is_same_tree = before.nodes.keys() == after.nodes.keys()
        return before.game_version == after.game_version and (is_same_tree or not self.match.line)

    def _require_restorable(self, step: UndoStep | None, verb: str) -> UndoStep:
        if step is None:
            raise InputError(f"there is nothing to {verb}")
        if not self.may_restore(step):
            raise Forbidden("a move is only taken back if both players agree; ask for that")
        return step

    def _write(self, draft: Draft, *, replaced: str = "") -> None:
        """Save ``draft`` as the game. ``replaced`` is the text of a version that it puts aside."""
        self.file.write(draft)
        self.versions.record(draft.text, replaced=replaced)
        self.draft = draft
        self.version += 1

    def _follow_the_file(self) -> None:
        """Reload the file if another program has changed it, as a step that can be undone."""
        old, name = self.draft, self.file.path.name
        try:
            if not self.file.has_changed():
                return
            new, problem = self.file.read(), ""
        except (InputError, OSError) as error:
            new, problem = old, str(error)
        if self.file.is_missing:
            new, problem = old, f"{name} has been moved or deleted"
        self.version += problem != self.problem
        self.problem = problem
        if new.text != old.text:
            self.history.add(_change_of_version("the change from another program", old, new))
            self.versions.record_outside_change(new.text)
            self.draft = new
            self.version += 1
            advice = " Choose which version to keep." if self.versions.overwrites else ""
            self.tell(f"{name} was changed in another program.{advice}", "")

    def _attendance(self) -> list[object]:
        """Return a value that changes whenever a player or a watcher comes or goes."""
        return [*map(self.match.seat, PLAYERS), self.match.has_a_watcher]


def _change_of_version(what: str, old: Draft, new: Draft) -> UndoStep:
    """Return a step that replaces the whole text. Where that adds moves, it shows the last one."""
    old_end, new_end = old.ids[old.end], new.ids[new.end]
    before = None if old_end in new.nodes else old_end
    return UndoStep(what, old, new, before, None if new_end in old.nodes else new_end)

"""The game that every open page shares: its changes, their undoing, and who may make them."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..analysis.values import Verdict
from ..errors import InputError, either
from ..rules import Player
from ..study import Node
from ..syntax import values
from . import agreements, edits, losses, outdated, start_edits
from .draft import Draft
from .edits import Edited, EditRequest, Fields, Outcome
from .game_file import GameFile
from .history import History, UndoStep
from .illegal_moves import mended
from .match import PLAYERS, Match, to_move
from .refusals import Conflict, Forbidden

_EDITS: dict[str, Callable[[Draft, EditRequest], Edited]] = {
    edit.__name__: edit
    for edit in (
        *(edits.play, edits.promote, edits.delete, edits.note, edits.mark, edits.options),
        *(start_edits.set_up, start_edits.to_move, start_edits.region, start_edits.start_here),
    )
}
_WHILE_PLAYING = ("play", "note", "mark", "options")
_OF_PLAYERS = ("take_back", "rematch", "accept", "decline")
_OF_THE_HOST = (
    "undo",
    "redo",
    "sit",
    "stop_playing",
    "reply",
    "save_again",
    "bring_back",
    "let_go",
)
_MENDINGS = ("skip_bad_move", "stop_at_bad_move")
_ACTIONS = (*_EDITS, *_OF_PLAYERS, *_OF_THE_HOST, *_MENDINGS)


class News(NamedTuple):
    """The latest announcement. Its ``number`` goes up each time, so that a page shows it once."""

    number: int = 0
    for_host: str = ""
    for_guests: str = ""


def refuse_guests(guest: Player | None) -> None:
    """Raise `Forbidden` if a request came from an invited player, whose side is ``guest``."""
    if guest:
        raise Forbidden(f"a guest can only make {guest}'s moves")


class Session:
    """The state that all of the editor's pages share: the game file, undo, and who plays."""

    def __init__(self, file: GameFile, draft: Draft, match: Match) -> None:
        self.file, self.draft, self.match = file, draft, match
        self.history, self.news = History(), News()
        self.problem = ""
        """Why the file on disk cannot be used, if it cannot.

        Nothing is saved until it is mended.
        """
        self.version = 0
        """A counter that goes up whenever pages may have something new to show."""
        self.run = secrets.token_hex(4)
        """What tells this run of the editor from the last, whose steps of undo are gone."""
        self.links_version = 0
        self.lost: list[losses.Loss] = []
        """What other programs have taken out of the file, until it is brought back or let go."""
        self._before_the_typo: Draft | None = None
        self._seats = self._seats_now()
        self._is_first_player_chosen = start_edits.has_a_chosen_first_player(draft.study.start)

    def refresh(self) -> None:
        """Pick up changes that another program made to the file, and guests arriving or leaving."""
        self._follow_the_file()
        agreements.drop_an_outdated_offer(self)
        if (seats := self._seats_now()) != self._seats:
            self._seats = seats
            self.version += 1

    def hear_from(self, guest: Player) -> None:
        was_playing = self.match.is_playing
        self.match.hear_from(guest)
        if self.match.agreed_version is None and not self.match.computer:
            self.match.agreed_version = self.draft.game_version
        if self.match.is_playing and not was_playing:
            self.tell(f"A guest has joined as {guest}, so you are now playing a friend.", "")

    @property
    def is_altered(self) -> bool:
        """Whether the host has changed the moves outside of play. A guest accepts by playing on."""
        return self.match.agreed_version not in (None, self.draft.game_version)

    def may_restore(self, step: UndoStep | None) -> bool:
        """Return whether ``step`` may be undone or redone.

        During a match, a step that changed the moves may not: those go back only by agreement.
        """
        if step is None or not self.match.is_playing:
            return step is not None
        before, after = step.before, step.after
        is_same_tree = before.nodes.keys() == after.nodes.keys()
        return before.game_version == after.game_version and (is_same_tree or not self.match.line)

    def change(self, fields: Fields, guest: Player | None) -> Outcome:
        """Make and save the change that a page asks for, or raise and leave all as it was.

        ``fields`` is the request's JSON body. ``guest`` is the side of the invited player who sent
        it, or ``None`` for the host, who started the editor.
        """
        action = str(fields.get("action"))
        if action not in ("play", *_OF_PLAYERS):
            refuse_guests(guest)
        if action not in _ACTIONS:
            raise values.invalid_value(action, either(_ACTIONS))
        self.refresh()
        before, was_altered = self.draft.game_version, self.is_altered
        outcome = self._dispatch(action, fields, guest)
        agreements.drop_an_outdated_offer(self)
        has_new_moves = self.draft.game_version != before
        is_play = has_new_moves and self.match.is_playing and action != "bring_back"
        if is_play and self.match.joined and (guest or not was_altered):
            self.match.agreed_version = self.draft.game_version
        self.version += 1
        return outcome

    def save_review(self, seen: Draft, verdicts: Sequence[Verdict]) -> Outcome:
        """Write the ``verdicts`` on the draft that was ``seen`` into the present one.

        Whatever was written meanwhile stays. Raise `Conflict` if the moves are no longer the same.
        """
        self.refresh()
        lines = {each.ids[each.study.drawn_end] for each in (seen, self.draft)}
        is_other_game = len(lines) > 1 or seen.study.start != self.draft.study.start
        if is_other_game or self.problem or self.draft.bad_move:
            raise Conflict("the game changed while it was being reviewed; review it again")
        return self.save(edits.reviewed(self.draft, verdicts), None)

    def _dispatch(self, action: str, fields: Fields, guest: Player | None) -> Outcome:
        if action == "sit":
            return agreements.sit(self, fields)
        if action == "stop_playing":
            return agreements.stop_playing(self)
        if action == "let_go":
            self._check_versions(fields)
            self.lost = []
            return Outcome()
        if action == "save_again" and self.file.is_missing:
            self.file.write(self.draft)
            self.problem = ""
        if self.problem:
            cause = "the host's file has an error" if guest else self.problem
            raise Conflict(f"nothing can be saved until the file is mended: {cause}")
        self._check_versions(fields)
        if action in _OF_PLAYERS:
            return agreements.negotiate(self, action, fields, self.match.require_side(guest))
        if action in ("undo", "redo"):
            return self._undo() if action == "undo" else self._redo()
        if action == "reply":
            return self._reply(fields)
        if action == "bring_back":
            return self._bring_back()
        return Outcome() if action == "save_again" else self._edit(action, fields, guest)

    def _reply(self, fields: Fields) -> Outcome:
        """Play the move that the host's page has found for the computer, if it is still wanted.

        It may not be: the host can take a move back meanwhile, or have a second page open.
        """
        draft, end = self.draft, self.match.end(self.draft)
        is_its_turn = self.match.computers_side and self.match.computers_side == to_move(end)
        if is_its_turn and fields.get("node") == draft.ids[end] and not draft.bad_move:
            self._save_move(edits.play(draft, EditRequest(fields, end)), end)
        return Outcome()

    def _bring_back(self) -> Outcome:
        if self.draft.bad_move:
            raise Conflict("the file's illegal move has to be mended first")
        if not self.lost:
            raise Conflict("nothing is missing any more")
        outcome = self.save(losses.brought_back(self.draft, self.lost), None)
        self.lost = []
        return outcome

    def _check_versions(self, fields: Fields) -> None:
        """Raise `Conflict` if the change in ``fields`` was made to an outdated game or text."""
        draft = self.draft
        versions = {"gameVersion": draft.game_version, "textVersion": draft.text_version}
        if any(fields.get(key, own) != own for key, own in versions.items()):
            raise Conflict("someone else changed the game first; this is how it stands now")

    def _edit(self, action: str, fields: Fields, guest: Player | None) -> Outcome:
        draft, match = self.draft, self.match
        request = EditRequest(
            {**fields, "isFirstPlayerChosen": self._is_first_player_chosen}, self.node_in(fields)
        )
        if action == "play" and (guest or match.is_playing):
            if match.is_repeated_move(guest, draft, request):
                return Outcome()
            match.check_move(guest, draft, request.node)
        elif match.is_playing and action not in (*_WHILE_PLAYING, *_MENDINGS):
            raise Forbidden("that would change the game that is being played; stop playing first")
        if draft.bad_move:
            if guest:
                raise Conflict("nothing can be saved until the host has mended the file")
            edited = mended(draft, draft.bad_move, request)
        elif action in _EDITS:
            edited = _EDITS[action](draft, request)
        else:
            raise Conflict("there is nothing to mend")
        if action == "promote":
            edited = _with_its_result(edited, self.history)
        if action == "play":
            outcome = self._save_move(edited, request.node)
        else:
            place = None if action == "options" else request.node
            outcome = self.save(edited, place, fields.get("typing"))
        self._is_first_player_chosen |= action == "to_move"
        match.has_host_chosen |= action == "play" and match.is_playing and not guest
        return outcome

    def node_in(self, fields: Fields) -> Node:
        """Return the move whose id a request gives, or raise `Conflict` if it is gone."""
        if node := self.draft.nodes.get(values.whole_number(0, 2**53)(fields.get("node"))):
            return node
        raise Conflict("that move is no longer in the game")

    def _save_move(self, edited: Edited, place: Node) -> Outcome:
        is_new, outcome = edited.draft is not self.draft, self.save(edited, place)
        self.match.go_on_to(outcome.node or 0, is_new=is_new)
        return outcome

    def save(self, edited: Edited, place: Node | None, typing: object = None) -> Outcome:
        """Write an edit to the file, as a step that undoing takes back to ``place``."""
        old, new = self.draft, edited.draft
        shown = new.ids[edited.shown] if edited.shown else None
        if new.text != old.text:
            self.file.write(new)
            at = old.ids[place] if place else None
            after = at if shown is None else shown
            self.history.add(UndoStep(edited.what, old, new, at, after, typing))
            self._show(new)
        return Outcome(shown, f"{edited.notice} {outdated.commented_out(old, new)}".strip())

    def _undo(self) -> Outcome:
        step = self._restorable(self.history.to_undo, "undo")
        self.file.write(step.before)
        self.history.undo()
        self._show(step.before)
        return Outcome(step.node_before, f"Undone: {step.what}.")

    def _redo(self) -> Outcome:
        step = self._restorable(self.history.to_redo, "redo")
        self.file.write(step.after)
        self.history.redo()
        self._show(step.after)
        return Outcome(step.node_after, f"Redone: {step.what}.")

    def _restorable(self, step: UndoStep | None, verb: str) -> UndoStep:
        if step is None:
            raise InputError(f"there is nothing to {verb}")
        if not self.may_restore(step):
            raise Forbidden("a move is only taken back if both players agree; ask for that")
        return step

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
            # What follows an illegal move is still in the text, so that waits for the mending.
            self._before_the_typo = self._before_the_typo or (old if new.bad_move else None)
            lost = [] if self._before_the_typo else losses.losses(old, new)
            moves = (each.node.end for each in lost if isinstance(each, losses.LostMoves))
            place = next((old.ids[node] for node in moves), None)
            self.history.add(UndoStep("the change from another program", old, new, place))
            self.lost += lost
            loss = f", and no longer has {losses.in_words(lost)}" if lost else ""
            self._show(new)
            self.tell(
                f"{name} was changed in another program{loss}. Undo goes back to before that.",
                "",
            )

    def _show(self, draft: Draft) -> None:
        self.draft = draft
        self.version += 1
        if self._before_the_typo and not draft.bad_move:
            self.lost += losses.losses(self._before_the_typo, draft)
            self._before_the_typo = None
        self.lost = [each for each in self.lost if losses.is_missing(each, draft)]

    def tell(self, host: str, guests: str | None = None) -> None:
        """Show the message ``host`` to the host, and ``guests`` (by default the same) to guests."""
        self.news = News(self.news.number + 1, host, host if guests is None else guests)

    def _seats_now(self) -> list[object]:
        return [*map(self.match.seat, PLAYERS), self.match.has_a_watcher]


def _with_its_result(promotion: Edited, history: History) -> Edited:
    """Return a ``promotion`` with the result that the promoted line had as the main line."""
    draft = outdated.with_its_result(promotion.draft, history.earlier_drafts)
    shown = promotion.shown and draft.nodes[promotion.draft.ids[promotion.shown]]
    return promotion._replace(draft=draft, shown=shown)

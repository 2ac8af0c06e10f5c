"""Playing a friend or the computer: who has which side, and what one has asked of the other."""

import time
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..records.writing import line_text
from ..rules import Player, format_address, opponent_of
from ..study import Node
from ..study.tree import copy_of, result_tags
from .draft import Draft
from .edits import Edited, EditRequest, draft_with_new_moves, move_name
from .refusals import Conflict, Forbidden

PLAYERS: tuple[Player, Player] = ("X", "O")
STRENGTHS = ("easy", "medium", "hard")
"""The computer's strengths. The host's page searches for its moves, and sends them."""

_AWAY_AFTER = 3  # seconds; an open page is heard from several times a second


class Offer(NamedTuple):
    """One player's request to take back a move or for a rematch. It lapses if the game changes."""

    kind: str
    """Either ``take_back`` or ``rematch``."""
    by: Player
    game_version: int


@dataclass
class Match:
    """Who plays which side in the editor, and any offer that awaits an answer.

    The host is the person who started the editor, and a guest is a friend who opened the URL for
    one side. The computer can also play the host. A ``guest`` parameter is the side whose URL a
    request came by, or ``None`` for the host.
    """

    mode: Literal["unused", "playing", "stopped"] = "unused"
    """Whether a match is on. A guest's arrival starts one, unless the host has stopped it."""
    host: Player | None = None
    has_host_chosen: bool = False
    """Whether the host has picked a side. Until then, a guest who comes for that side gets it."""
    joined: list[Player] = field(default_factory=list)
    computer: str = ""
    """The computer's strength if it plays against the host, or else an empty string."""
    agreed_version: int | None = None
    """The `Draft.game_version` that play last left, or ``None`` until a guest arrives.

    If the draft's version differs, the host has edited the moves.
    """
    offer: Offer | None = None
    last_choice: tuple[Player, str] | None = None
    """The host's side and the computer's strength, as they were last chosen."""
    moves_before: int = 0
    """How many moves had been played when the computer sat down. Those are never taken back."""
    line: list[int] = field(default_factory=list)
    """The ids of the match's positions, unless it is played at the end of the main line."""
    added: list[int] = field(default_factory=list)
    """The ids of those positions that the file did not have before."""
    last_game: str = ""
    """The name of the file in which the game before a rematch is kept."""

    def __post_init__(self) -> None:
        self.offer = self.offer and Offer(*self.offer)  # JSON gives it back as a list.
        self._last_heard: dict[Player, float] = {}

    @property
    def is_playing(self) -> bool:
        return self.mode == "playing"

    def hear_from(self, guest: Player) -> None:
        """Record a request from ``guest``, which joins them to the match and may start it."""
        if self.mode == "unused":
            self.mode, self.host = "playing", opponent_of(guest)
        if self.host == guest and not (self.has_host_chosen and self.is_playing):
            self.host = None
        if not self.computer and self.host != guest and guest not in self.joined:
            self.joined = [*self.joined, guest]
        self._last_heard[guest] = time.monotonic()

    @property
    def computers_side(self) -> Player | None:
        return opponent_of(self.host) if self.computer and self.host else None

    @property
    def has_a_watcher(self) -> bool:
        """Whether a guest is there while the host plays the computer."""
        return bool(self.computer) and any(map(self._is_here, PLAYERS))

    def end(self, draft: Draft) -> Node:
        """Return the position in which the next move of the match is made."""
        known = (draft.nodes[own] for own in reversed(self.line) if own in draft.nodes)
        return next(known, draft.end)

    def begin_at(self, node: Node, draft: Draft) -> None:
        """Play on from ``node``, and leave every move that ``draft`` has as it is."""
        self.moves_before, self.added = node.number, []
        self.line = [] if node is draft.end else [draft.ids[node]]

    def go_on_to(self, own: int, *, is_new: bool) -> None:
        """Record that a move has led to the position with the id ``own``."""
        if self.line:
            self.line = [*self.line, own]
            self.added = [*self.added, own] if is_new else self.added

    def go_back_to(self, node: Node, draft: Draft) -> None:
        """Make ``node``, an earlier position of the match, the one in which it stands."""
        first = node.back_to(self.moves_before)
        self.line = [draft.ids[each] for each in (first, *node.path[first.number :])]

    def last_move_of(self, side: Player, draft: Draft) -> Node | None:
        """Return the move that ``side`` could take back, if there is one."""
        end = self.end(draft)
        latest = (node for node in (end, end.parent) if node and node.number > self.moves_before)
        return next((node for node in latest if node.turn and node.turn.player == side), None)

    def seat_host(self, side: Player | None, computer: str) -> None:
        """Start play with the host on ``side``, against a friend or a ``computer``'s strength."""
        if computer and not side:
            raise Forbidden("the computer does not play itself; take a side")
        if computer and self.is_playing and any(map(self._is_here, self.joined)):
            raise Forbidden("your friend is here; stop playing first")
        if computer and side:
            self.joined, self.agreed_version, self.last_choice = [], None, (side, computer)
        else:
            self.moves_before, self.line, self.added = 0, [], []
        if side in self.joined:
            raise Forbidden(f"your friend has {side}; to take it from them, make new links")
        self.mode, self.host, self.has_host_chosen, self.offer = "playing", side, True, None
        self.computer = computer

    def stop(self) -> None:
        """End play. The host and the guests keep their sides, to go on or for a rematch."""
        self.mode, self.offer, self.computer = "stopped", None, ""
        self.moves_before, self.line, self.added = 0, [], []

    def forget_guests(self) -> None:
        self.joined, self._last_heard, self.offer = [], {}, None
        self.agreed_version = None

    def seat(self, side: Player) -> str:
        """Return who has ``side``.

        The answer is ``host``, ``computer``, ``empty``, or ``here`` or ``away`` for a guest.
        """
        if side == self.host:
            return "host"
        if self.computer:
            return "computer"
        if side not in self.joined:
            return "empty"
        return "here" if self._is_here(side) else "away"

    def _is_here(self, guest: Player) -> bool:
        heard = self._last_heard.get(guest)
        return heard is not None and time.monotonic() - heard < _AWAY_AFTER

    def side_of(self, guest: Player | None) -> Player | None:
        """Return the side of ``guest``, even in a stopped game, or ``None`` if they only watch."""
        if guest and self.computer:
            return None
        return self.host if guest is None else guest if guest != self.host else None

    def require_side(self, guest: Player | None, *, even_if_stopped: bool = False) -> Player:
        """Return the side that ``guest`` plays, or raise an error that says why they have none."""
        if not (self.is_playing or even_if_stopped):
            raise Forbidden("the host has stopped the game" if guest else "nobody is playing")
        if side := self.side_of(guest):
            return side
        raise Forbidden(f"{guest} is taken, so you watch" if guest else "you are watching")

    def is_repeated_move(self, guest: Player | None, draft: Draft, request: EditRequest) -> bool:
        """Return whether ``request`` repeats a move that this player has already made.

        A page that gets no response sends its move again, though the first one may have arrived.
        """
        next_move = self.end(draft).back_to(request.node.number + 1)
        turn = next_move.turn if next_move.parent is request.node else None
        own = self.side_of(guest), request.fields.get("place")
        return turn is not None and (turn.player, format_address(turn.cell)) == own

    def check_move(self, guest: Player | None, draft: Draft, node: Node) -> None:
        """Raise `Forbidden` unless it is the turn of ``guest`` to play after ``node``."""
        side = self.require_side(guest)
        if node is not self.end(draft):
            raise Forbidden("another move was made first; only the last position can be played")
        if to_move(node) != side and not is_over(node):
            raise Forbidden(f"it is {to_move(node)}'s turn, and you play {side}")

    def may_rematch(self, draft: Draft) -> bool:
        """Return whether the game has ended, or has been stopped after a move or more."""
        end = self.end(draft)
        return is_over(end) or (self.mode == "stopped" and end.number > 0)

    def check_offer(self, offer: Offer, draft: Draft) -> None:
        """Raise an error if ``offer`` cannot be made now."""
        if offer.kind == "rematch" and not self.may_rematch(draft):
            raise Forbidden("this game is not over yet")
        if offer.kind == "take_back" and not self.last_move_of(offer.by, draft):
            raise Forbidden("you have made no move to take back")
        if self.offer and self.offer != offer:
            raise Conflict("answer your opponent's question first")

    def offer_to_answer(self, side: Player, seen: object, *, accepts: bool) -> Offer:
        """Return the pending offer that ``side`` is answering, or raise if they may not answer it.

        ``seen`` is the kind of offer that their page was showing. The player who made an offer may
        decline it, which withdraws it, but may not accept it.
        """
        if not (offer := self.offer) or offer.kind != seen:
            raise Conflict("that is no longer being asked")
        if accepts and offer.by == side:
            raise Forbidden("it is for your opponent to agree")
        return offer


def to_move(node: Node) -> Player | None:
    """Return the player whose turn it is after ``node``, if the game goes on."""
    return node.turn.opponent if node.turn else node.study.start.to_move


def is_over(node: Node) -> bool:
    """Return whether the game is won or drawn after ``node``."""
    return bool(node.turn.result if node.turn else node.study.start.result)


def moves_from(first: Node, end: Node) -> str:
    """Return the names of the moves from ``first`` to ``end``, joined by "and"."""
    return " and ".join(map(move_name, end.path[first.number - 1 :]))


def taken_back(draft: Draft, first: Node, end: Node) -> Edited:
    """Return the edit that takes back the moves from ``first`` to ``end``.

    If they have notes, comments or side lines, they are all kept as a comment.
    """
    twin = copy_of(first)
    parent = twin.parent
    assert parent
    # In the main line the alternatives go too, or one of them would become the game.
    removed = [*parent.children] if end is draft.end else [twin]
    gone = [node for child in removed for node in child.walk()]
    has_writing = any(
        any(node.note) or node.annotation.commands or node.comments or node.unread_lines
        for node in gone
    )
    if has_writing or len(gone) > end.number - parent.number:
        written = "\n".join(line_text(removed[0])).splitlines()
        parent.comments += (" Taken back:", *(f" {line}" for line in written))
    parent.children = [each for each in parent.children if each not in removed]
    what = f"taking back {moves_from(first, end)}"
    return Edited(draft_with_new_moves(draft, parent.study), what, parent)


def rematch(draft: Draft) -> Edited:
    """Return the edit that starts a new game with the same set-up, names and options."""
    last = draft.study.copy()  # Its result belongs to the finished game, which is kept elsewhere.
    last.result = ""
    for name in result_tags(last):
        del last.tags[name]
    study = last.excerpt(last.root)
    return Edited(draft_with_new_moves(draft, study), "the rematch", study.root)

"""A game: a start position, the moves played from it, and the author's notes on them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple, Self

from ..errors import InputError, pluralize
from .address import SPOTS, Address, AddressLike, Spot, as_address, format_address, is_inside
from .position import IllegalMove, Position
from .turn import Player, Result, Turn, opponent_of

_LINE = 3  # No board is won or drawn with fewer of its places settled than this.


class Note(NamedTuple):
    """What the author says about a move, or about the start."""

    text: str = ""
    glyph: str = ""
    """The author's verdict on the move: ``!``, ``?`` or a pair of them."""
    marks: tuple[tuple[str, str], ...] = ()
    """The marks drawn with this move alone, as kinds and values: ``("arrow", "1,1:0,0")``."""


class Game:
    """A game of nested tic-tac-toe, ``depth`` levels deep.

    >>> game = Game(depth=3)
    >>> game.play(((1, 0), (2, 1), (0, 2)))
    >>> game.to_move, game.region
    ('O', ((2, 1), (0, 2)))
    """

    def __init__(self, depth: int = 2, rules: str = "standard") -> None:
        self._start = Position(depth, rules)
        self._position = Position(depth, rules)
        self._turns: list[Turn] = []
        self.depth = depth
        self.rules = rules
        self.notes: dict[int, Note] = {}
        """The notes by move number. The note on the start position has the key 0."""

    @classmethod
    def from_position(cls, start: Position) -> Self:
        """Return a game with no moves yet, which begins at the position ``start``."""
        game = cls(start.depth, start.rules)
        game._start, game._position = start.copy(), start.copy()
        return game

    @property
    def start(self) -> Position:
        """A copy of the position before the first move."""
        return self._start.copy()

    @property
    def position(self) -> Position:
        """A copy of the current position."""
        return self._position.copy()

    @property
    def is_set_up(self) -> bool:
        """Whether the game starts from anything but an empty board with X free to play anywhere."""
        return self._start.sent_to is not None or self._start != Position(self.depth, self.rules)

    @property
    def turns(self) -> Sequence[Turn]:
        """The record of each move so far, with the boards it won or drew and the next region."""
        return tuple(self._turns)

    @property
    def moves(self) -> tuple[Address, ...]:
        return tuple(turn.cell for turn in self._turns)

    @property
    def move_count(self) -> int:
        return len(self._turns)

    @property
    def region(self) -> Address | None:
        """The board to play in next: ``()`` is the whole board, ``None`` a finished game."""
        return self._position.region

    @property
    def escalated(self) -> bool:
        """Whether the region is wider than the board that the player was sent to."""
        return self._position.escalated

    @property
    def result(self) -> Result | None:
        return self._position.result

    @property
    def to_move(self) -> Player | None:
        return self._position.to_move

    @property
    def boards(self) -> dict[Address, Result]:
        """The result of each won or drawn inner board, in the order in which they were decided."""
        played = {s.board: s.result for turn in self._turns for s in turn.settled if s.board}
        return self._start.boards | played

    def holder(self, address: AddressLike) -> Result | None:
        """Return the player whose mark is in a cell, or the result of a board.

        Return ``None`` if the cell at ``address`` is empty or the board is undecided.
        """
        return self._position.holder(address)

    def open_spots(self, board: Address) -> list[Spot]:
        """Return the spots that are still open in ``board``, in reading order.

        ``board`` itself must be open.
        """
        return self._position.open_spots(board)

    def is_legal(self, move: AddressLike) -> bool:
        """Return whether `play` would accept ``move``."""
        return self._position.is_legal(move)

    def legal_moves(self) -> Iterator[Address]:
        """Yield every legal move, lazily: a deep board has too many to list."""
        return self._position.legal_moves()

    def closed_stage(self) -> int | None:
        """Return the index of the first later move that the last move sends into a closed board.

        It is an index into `Turn.stages`, from 2 on. Return ``None`` if there is no such move.
        """
        later = enumerate(self._turns[-1].stages[2:] if self._turns else (), start=2)
        return next((stage for stage, board in later if self._position.closed_place(board)), None)

    def play(self, move: AddressLike) -> None:
        """Play ``move``, which is a cell's whole address, as spots or as text such as ``1,1/0,0``.

        Raise `IllegalMove`, and leave the game unchanged, if the rules forbid it.
        """
        number = len(self._turns) + 1
        try:
            self._turns.append(self._position.play(move, number))
        except IllegalMove as error:
            last_player = self._turns[-1].player if self._turns else "O"
            player = self.to_move or opponent_of(last_player)
            raise IllegalMove(
                f"move {number} ({player}): {error}{self._refusal_detail(move)}"
            ) from None

    def turns_after(self, count: int) -> Sequence[Turn]:
        """Return the turns that follow the first ``count`` moves."""
        return self._turns[count:]

    def take_back_to(self, count: int) -> None:
        """Undo every move after the first ``count``. The notes on those moves are kept."""
        while len(self._turns) > count:
            turn = self._turns.pop()
            sent_to = self._turns[-1].sent_to if self._turns else self._start.sent_to
            self._position._take_back(turn, sent_to)

    def copy(self) -> Self:
        """Return an independent copy of the game, with the same moves and notes."""
        twin = copy(self)
        twin._turns, twin.notes = self._turns.copy(), self.notes.copy()
        twin._position = self._position.copy()
        return twin

    def continued(self, moves: Iterable[AddressLike]) -> Self:
        """Return a copy of the game with ``moves`` played at its end."""
        longer = self.copy()
        for move in moves:
            longer.play(move)
        return longer

    def after(self, count: int) -> Self:
        """Return a copy of the game as it stood after its first ``count`` moves."""
        if not 0 <= count <= len(self._turns):
            raise InputError(f"the count runs from 0 to {len(self._turns)}, not {count}")
        if count == len(self._turns):
            return self.copy()
        earlier = self.from_position(self._start)
        earlier.notes = {number: note for number, note in self.notes.items() if number <= count}
        for turn in self._turns[:count]:
            earlier.play(turn.cell)
        return earlier

    def __repr__(self) -> str:
        moves = pluralize(len(self._turns), "move")
        return f"<Game of depth {self.depth}, {self.rules} rules, {moves}>"

    def _repr_svg_(self) -> str:
        """Return the position as an SVG, for a notebook to show.

        This is the only place where the rules import the API.
        """
        from .. import render

        return render(self, view="replay", animate=False).svg

    def _refusal_detail(self, move: AddressLike) -> str:
        """Return the end of the error message for the illegal ``move``, which may be empty.

        A position has no history, so only the game can say which move ended it, chose the region or
        took the cell.
        """
        cell, count = as_address(move), len(self._turns)
        if self.region is None:
            return f" at move {count}" if count else " in the set-up"
        if cell is None or len(cell) != self.depth:
            return ""
        if not is_inside(cell, self.region):
            return f", where {f'move {count}' if count else 'the set-up'} sent {self.to_move}"
        when = ""
        if self._position.closed_place(cell) == cell:
            taken = (f" at move {turn.number}" for turn in self._turns if turn.cell == cell)
            when = next(taken, " in the set-up")
        return f"{when}; {format_address(next(self.legal_moves()))}, for one, is open"


def play_randomly(game: Game, count: int, seed: int) -> None:
    """Add ``count`` random legal moves to ``game``, or fewer if it ends.

    Each free spot is picked at random from the open ones, outermost first. The game that a seed
    gives is a promise to users, so neither this order nor the way of picking may change. Only
    ``Random.random()`` is used, because Python keeps no other method the same between versions.
    """
    from random import Random

    draw = Random(seed).random
    for _ in range(count):
        place = game.region
        if place is None:
            return
        while len(place) < game.depth:
            spots = game.open_spots(place)
            place = (*place, spots[int(draw() * len(spots))])
        game.play(place)


def certain_stages(position: Position, stages: Sequence[Address]) -> int:
    """Return how many of the last move's ``stages`` are sure to restrict the players.

    ``stages`` is that move's `Turn.stages`: its cell, and then the board in which each later move
    is due. ``position`` is the position after the move. A later stage applies if neither its board
    nor any board around it has closed by then. The count errs on the low side: it considers how
    many moves a board needs to be won or drawn, but not whether they can be played there.
    """
    marks, results = position.marks, position.boards
    touched = {place[:level] for place in (*marks, *results) for level in range(len(place) + 1)}

    @cache
    def moves_to_settle(place: Address) -> int:
        if place not in touched:
            return int(_LINE ** (position.depth - len(place)))
        if place in marks or place in results:
            return 0
        return sum(sorted(moves_to_settle((*place, spot)) for spot in SPOTS)[:_LINE])

    for stage, board in enumerate(stages[2:], start=2):
        moves_before = stage - 1
        if any(moves_to_settle(board[:level]) <= moves_before for level in range(len(board) + 1)):
            return stage
    return len(stages)

"""The engine: which moves are legal, and what each one settles."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import ClassVar, NamedTuple, Self

from .. import limits
from ..errors import InputError, counted, either, quoted
from .address import SPOTS, Address, Spot, is_inside, spell
from .turn import Player, Result, Settled, Turn, player_of

RULES = ("standard", "majority", "open")

# A set of a board's places is a nine-bit mask, in reading order.
_BIT = {spot: 1 << i for i, spot in enumerate(SPOTS)}
_ALL = 0b111_111_111
_LINES = {
    1 << first | 1 << (first + last) // 2 | 1 << last: (SPOTS[first], SPOTS[last])
    for first, last in ((0, 2), (3, 5), (6, 8), (0, 6), (1, 7), (2, 8), (0, 8), (2, 6))
}
_SHARED = {spot: spot for spot in SPOTS}


class IllegalMove(InputError):
    """A move that the rules forbid."""


class _Board(NamedTuple):
    x: int = 0
    o: int = 0
    closed: int = 0
    result: Result | None = None


_UNTOUCHED = _Board()


def _as_address(move: Iterable[Sequence[int]]) -> Address | None:
    try:
        return tuple([_SHARED[x, y] for x, y in move])
    except (KeyError, TypeError, ValueError):
        return None


class Game:
    """A game of nested tic-tac-toe, ``depth`` levels deep.

    >>> game = Game(depth=3)
    >>> game.play(((1, 0), (2, 1), (0, 2)))
    >>> game.to_move, game.region
    ('O', ((2, 1), (0, 2)))
    """

    _illustrate: ClassVar[Callable[["Game"], str] | None] = None
    """How a notebook shows a game. The API supplies it, so the rules import no drawing code."""

    def __init__(self, depth: int = 2, rules: str = "standard") -> None:
        if type(depth) is not int or not 1 <= depth <= limits.DEPTH:
            raise InputError(f"depth runs from 1 to {limits.DEPTH}, not {quoted(depth)}")
        if rules not in RULES:
            raise InputError(f"unknown rules {quoted(rules)}; use {either(RULES)}")
        self.depth = depth
        self.rules = rules
        self._turns: list[Turn] = []
        # Only boards with a held or closed place are stored, so nothing grows with 9 ** depth.
        self._boards: dict[Address, _Board] = {}
        # No stored board has a shorter address, which spares deep games most lookups.
        self._outermost = depth

    @property
    def turns(self) -> Sequence[Turn]:
        """Each move so far, with what came of it."""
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
        return self._turns[-1].region if self._turns else ()

    @property
    def escalated(self) -> bool:
        """Whether the region is wider than the board that the last move sent to."""
        return bool(self._turns) and self._turns[-1].escalated

    @property
    def result(self) -> Result | None:
        return self._boards.get((), _UNTOUCHED).result

    @property
    def to_move(self) -> Player | None:
        return None if self.result else player_of(len(self._turns) + 1)

    @property
    def boards(self) -> dict[Address, Result]:
        """The result of each settled inner board."""
        return {s.board: s.result for turn in self._turns for s in turn.settled if s.board}

    def open_spots(self, board: Address) -> list[Spot]:
        """The places of an open ``board`` that are still open, in reading order."""
        closed = self._boards.get(board, _UNTOUCHED).closed
        return [spot for spot in SPOTS if not closed & _BIT[spot]]

    def is_legal(self, move: Iterable[Sequence[int]]) -> bool:
        """Whether `play` would accept ``move``."""
        cell, region = _as_address(move), self.region
        if cell is None or region is None or len(cell) != self.depth:
            return False
        return is_inside(cell, region) and self._open_prefix(cell) == cell

    def closed_stage(self) -> int | None:
        """The first of the last move's later stages whose board is closed already, if any."""
        later = enumerate(self._turns[-1].stages[2:] if self._turns else (), start=2)
        return next((stage for stage, board in later if self._open_prefix(board) != board), None)

    def legal_moves(self) -> Iterator[Address]:
        """Yield every legal move, lazily: a deep board has too many to list."""
        pending = [] if self.region is None else [self.region]
        while pending:
            place = pending.pop()
            if len(place) == self.depth:
                yield place
            else:
                pending += [(*place, spot) for spot in reversed(self.open_spots(place))]

    def play(self, move: Iterable[Sequence[int]]) -> None:
        """Play a cell's whole address, or raise `IllegalMove` and change nothing."""
        cell = self._legal_cell(move)
        number = len(self._turns) + 1
        settled, closed = self._take(cell, player_of(number))
        region = None if self.result else self._open_prefix(cell[1:])
        self._turns.append(Turn(number, cell, region, settled, closed))

    def copy(self) -> Self:
        """An independent game in the same position."""
        twin = copy(self)
        twin._turns = self._turns.copy()
        twin._boards = self._boards.copy()
        return twin

    def after(self, count: int) -> Self:
        """A copy of the game as it stood after its first ``count`` moves."""
        if not 0 <= count <= len(self._turns):
            raise InputError(f"the count runs from 0 to {len(self._turns)}, not {count}")
        if count == len(self._turns):
            return self.copy()
        earlier = type(self)(self.depth, self.rules)
        for turn in self._turns[:count]:
            earlier.play(turn.cell)
        return earlier

    def __repr__(self) -> str:
        moves = counted(len(self._turns), "move")
        return f"<Game of depth {self.depth}, {self.rules} rules, {moves}>"

    def _repr_svg_(self) -> str | None:
        return Game._illustrate(self) if Game._illustrate else None

    def _legal_cell(self, move: Iterable[Sequence[int]]) -> Address:
        region = self.region
        if region is None:
            ending = "was drawn" if self.result == "draw" else f"was won by {self.result}"
            raise self._illegal(f"the game is over: it {ending} at move {len(self._turns)}")
        if (cell := _as_address(move)) is None:
            raise self._illegal(
                f"{quoted(move)} is not an address: give (x, y) spots that run from 0 to 2"
            )
        if len(cell) != self.depth:
            raise self._illegal(
                f"{spell(cell) or 'it'} has {counted(len(cell), 'spot')},"
                f" but a cell at depth {self.depth} has {self.depth}"
            )
        if not is_inside(cell, region):
            raise self._illegal(
                f"{spell(cell)} is outside board {spell(region)},"
                f" where move {len(self._turns)} sent {self.to_move}"
            )
        reach = len(self._open_prefix(cell))
        if reach < self.depth:
            raise self._illegal(self._why_closed(cell, cell[: reach + 1]))
        return cell

    def _why_closed(self, cell: Address, place: Address) -> str:
        if place == cell:
            taker = next(turn for turn in self._turns if turn.cell == cell)
            cause = f"was taken by {taker.player} at move {taker.number}"
        else:
            result = self._boards[place].result
            state = "drawn" if result == "draw" else f"won by {result}"
            cause = f"is in board {spell(place)}, which is closed ({state})"
        return f"{spell(cell)} {cause}; {spell(next(self.legal_moves()))}, for one, is open"

    def _illegal(self, reason: str) -> IllegalMove:
        number = len(self._turns) + 1
        return IllegalMove(f"move {number} ({player_of(number)}): {reason}")

    def _open_prefix(self, address: Address) -> Address:
        """The longest prefix of ``address`` along which every place is open."""
        for level in range(self._outermost, len(address)):
            if self._boards.get(address[:level], _UNTOUCHED).closed & _BIT[address[level]]:
                return address[:level]
        return address

    def _take(
        self, cell: Address, player: Player
    ) -> tuple[tuple[Settled, ...], tuple[Settled, ...]]:
        """Mark ``cell`` and carry the change outward. Returns the boards settled and closed."""
        settled, closed = [], []
        won = shut = True  # what has just become of the place at this level
        for level in reversed(range(self.depth)):
            address, bit = cell[:level], _BIT[cell[level]]
            x, o, full, result = self._boards.get(address, _UNTOUCHED)
            if won:
                x, o = (x | bit, o) if player == "X" else (x, o | bit)
            if shut:
                full |= bit
            verdict = None if result else self._judge(address, _Board(x, o, full), player)
            if verdict:
                settled.append(verdict)
                result = verdict.result
            self._boards[address] = _Board(x, o, full, result)
            self._outermost = min(self._outermost, level)

            won = verdict is not None and verdict.result == player
            shut = full == _ALL if self.rules == "open" else verdict is not None
            if shut and result:
                closed.append(verdict or Settled(address, result))
            if not (won or shut):
                break
        return tuple(settled), tuple(closed)

    def _judge(self, address: Address, board: _Board, player: Player) -> Settled | None:
        """The result, if any, of a so far unsettled board that ``player`` has just changed."""
        held = board.x if player == "X" else board.o
        for line, ends in _LINES.items():
            if held & line == line:
                return Settled(address, player, ends)
        if board.closed != _ALL:
            return None
        lead = board.x.bit_count() - board.o.bit_count()
        if lead and self.rules == "majority" and not address and self.depth > 1:
            return Settled(address, "X" if lead > 0 else "O")
        return Settled(address, "draw")

"""A position: the marks and results on the boards, whose turn it is, and where they must play."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Self

from .. import limits
from ..errors import InputError, either, pluralize, quoted
from .address import (
    SPOTS,
    Address,
    AddressLike,
    Spot,
    as_address,
    board_name,
    format_address,
    is_inside,
)
from .board import BIT, RULES, UNTOUCHED, Board
from .turn import Player, Result, Settled, Turn, opponent_of


class IllegalMove(InputError):
    """Raised for a move that the rules forbid."""


class Position:
    """The state of a game at one moment, without the moves that led to it.

    Equal positions have the same legal moves, with the same outcomes.

    >>> position = Position(depth=2).after(((1, 0), (2, 1)))
    >>> position.holder(((1, 0), (2, 1))), position.to_move, position.region
    ('X', 'O', ((2, 1),))
    """

    def __init__(self, depth: int = 2, rules: str = "standard") -> None:
        if type(depth) is not int or not 1 <= depth <= limits.DEPTH:
            raise InputError(f"depth runs from 1 to {limits.DEPTH}, not {quoted(depth)}")
        if rules not in RULES:
            raise InputError(f"unknown rules {quoted(rules)}; use {either(RULES)}")
        self.depth = depth
        self.rules = rules
        # Only boards with a held or closed place are stored, so nothing grows with 9 ** depth.
        self._boards: dict[Address, Board] = {}
        # No stored board has a shorter address, which spares deep games most lookups.
        self._outermost = depth
        self._player: Player = "X"
        self._sent_to: Address | None = None
        self._region: Address | None = ()

    @property
    def to_move(self) -> Player | None:
        return None if self._region is None else self._player

    @property
    def region(self) -> Address | None:
        """The board to play in next: ``()`` is the whole board, ``None`` a finished game."""
        return self._region

    @property
    def sent_to(self) -> Address | None:
        """The board that the player was sent to, open or closed.

        It is ``None`` at the start of a game, unless a set-up names the board.
        """
        return self._sent_to

    @property
    def escalated(self) -> bool:
        """Whether the region is wider than the board that the player was sent to."""
        return None not in (self._region, self._sent_to) and self._region != self._sent_to

    @property
    def result(self) -> Result | None:
        return self._board(()).result

    @property
    def marks(self) -> dict[Address, Player]:
        """The player who holds each taken cell, by the cell's address."""
        return {
            (*address, spot): player
            for address, board in self._boards.items()
            if len(address) == self.depth - 1
            for spot in SPOTS
            if (player := board.holder(spot))
        }

    @property
    def boards(self) -> dict[Address, Result]:
        """The result of each won or drawn inner board, by the board's address."""
        return {address: b.result for address, b in self._boards.items() if address and b.result}

    @property
    def masks(self) -> Mapping[Address, Board]:
        """The bit masks of each board that has been played in, for another engine to start from."""
        return MappingProxyType(self._boards)

    def holder(self, address: AddressLike) -> Result | None:
        """Return the player whose mark is in a cell, or the result of a board.

        Return ``None`` if the cell at ``address`` is empty or the board is undecided.
        """
        place = as_address(address)
        if place is None or len(place) > self.depth:
            raise InputError(f"{quoted(address)} is not a cell or board at depth {self.depth}")
        if len(place) == self.depth:
            return self._board(place[:-1]).holder(place[-1])
        return self._board(place).result

    def settled(self) -> list[Settled]:
        """Return every board that has a result, including the whole board."""
        boards = self._boards.items()
        return [Settled(at, b.result, b.line(b.result)) for at, b in boards if b.result]

    def closed_place(self, address: Address, *, known_open: int = 0) -> Address | None:
        """Return the outermost closed place that is or contains ``address``, or ``None``.

        The first ``known_open`` spots of ``address`` are assumed to be open, and are not checked.
        Nor is the whole board.

        A place is closed if no move can be made in it any more.
        """
        for level in range(max(self._outermost, known_open), len(address)):
            if self._boards.get(address[:level], UNTOUCHED).closed & BIT[address[level]]:
                return address[: level + 1]
        return None

    def is_closed(self, board: Address) -> bool:
        """Return whether ``board`` itself is closed, ignoring the boards around it."""
        return self._board(board).is_closed(self.rules)

    def open_spots(self, board: Address) -> list[Spot]:
        """Return the spots that are still open in ``board``, in reading order.

        ``board`` itself must be open.
        """
        closed = self._board(board).closed
        return [spot for spot in SPOTS if not closed & BIT[spot]]

    def is_legal(self, move: AddressLike) -> bool:
        """Return whether `play` would accept ``move``."""
        cell = as_address(move)
        if cell is None or self._region is None or len(cell) != self.depth:
            return False
        return is_inside(cell, self._region) and self.closed_place(cell) is None

    def legal_moves(self) -> Iterator[Address]:
        """Yield every legal move, lazily: a deep board has too many to list."""
        return iter(()) if self._region is None else self.open_cells(self._region)

    def open_cells(self, board: Address) -> Iterator[Address]:
        """Yield the cells in ``board`` that can still be played, in reading order at each level.

        ``board`` itself must be open.
        """
        pending = [board]
        while pending:
            place = pending.pop()
            if len(place) == self.depth:
                yield place
            else:
                pending += [(*place, spot) for spot in reversed(self.open_spots(place))]

    def play(self, move: AddressLike, number: int = 1) -> Turn:
        """Play ``move`` and return its `Turn`, or raise `IllegalMove`.

        ``number`` is the move number to record in the turn.
        """
        cell, player = self._legal_cell(move), self._player
        settled, closed = self._take(cell, player)
        self._pass_turn(opponent_of(player), cell[1:])
        return Turn(number, cell, self._region, settled, closed, player)

    def _take_back(self, turn: Turn, sent_to: Address | None) -> None:
        """Undo ``turn``, the last move.

        ``sent_to`` is the board that its player had been sent to.
        """
        released = [turn.cell, *(each.board for each in turn.settled)]
        reopened = [turn.cell, *(each.board for each in turn.closed)]
        for place in released:
            if place != turn.cell:
                self._boards[place] = self._board(place)._replace(result=None)
            if place:
                x, o, closed, result = self._board(place[:-1])
                others = ~BIT[place[-1]]
                self._boards[place[:-1]] = Board(x & others, o & others, closed, result)
        for place in filter(None, reopened):
            board = self._boards[place[:-1]]
            self._boards[place[:-1]] = board._replace(closed=board.closed & ~BIT[place[-1]])
        for around in {place[:-1] for place in (*released, *reopened)}:
            if self._boards[around] == UNTOUCHED:
                del self._boards[around]
        self._pass_turn(turn.player, sent_to)

    def after(self, move: AddressLike) -> Self:
        """Return a new position with ``move`` played, leaving this one unchanged."""
        branch = self.copy()
        branch.play(move)
        return branch

    def copy(self) -> Self:
        # The solver copies a great many positions, and copy.copy takes three times as long.
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _boards=self._boards.copy())
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._state() == other._state()

    def __repr__(self) -> str:
        state = f"result {self.result}" if self.result else f"{self.to_move} to move"
        return f"<Position of depth {self.depth}, {pluralize(len(self.marks), 'mark')}, {state}>"

    def _state(self) -> tuple[object, ...]:
        return self.depth, self.rules, self.to_move, self._region, self._boards

    def _board(self, address: Address) -> Board:
        return self._boards.get(address, UNTOUCHED)

    def _arrange(
        self, boards: Mapping[Address, Board], player: Player, sent_to: Address | None
    ) -> None:
        """Fill an empty position with a set-up's ``boards``. Only `setup.arrange` calls this."""
        self._boards = dict(boards)
        self._outermost = min(map(len, boards), default=self.depth)
        self._pass_turn(player, sent_to)

    def _pass_turn(self, player: Player, sent_to: Address | None) -> None:
        """Give the turn to ``player``, and work out the region from ``sent_to``."""
        self._player, self._sent_to = player, sent_to
        closed = self.closed_place(sent_to or ())
        self._region = None if self.result else closed[:-1] if closed else sent_to or ()

    def _legal_cell(self, move: AddressLike) -> Address:
        """Return ``move`` as an address, or raise `IllegalMove` with the reason."""
        if self._region is None:
            ending = "was drawn" if self.result == "draw" else f"was won by {self.result}"
            raise IllegalMove(f"the game is over: it {ending}")
        if (cell := as_address(move)) is None:
            raise IllegalMove(
                f"{quoted(move)} is not an address: give spots that run from 0 to 2,"
                " as in '1,0/2,1' or ((1, 0), (2, 1))"
            )
        if len(cell) != self.depth:
            raise IllegalMove(
                f"{format_address(cell) or 'it'} has {pluralize(len(cell), 'spot')},"
                f" but a cell at depth {self.depth} has {self.depth}"
            )
        if not is_inside(cell, self._region):
            raise IllegalMove(
                f"{format_address(cell)} is outside {board_name(self._region, self.depth)}"
            )
        if (closed := self.closed_place(cell, known_open=len(self._region))) is None:
            return cell
        result = self.holder(closed)
        state = "drawn" if result == "draw" else f"won by {result}"
        if closed == cell:
            raise IllegalMove(f"{format_address(cell)} was taken by {result}")
        raise IllegalMove(
            f"{format_address(cell)} is in {board_name(closed, self.depth)},"
            f" which is closed ({state})"
        )

    def _take(
        self, cell: Address, player: Player
    ) -> tuple[tuple[Settled, ...], tuple[Settled, ...]]:
        """Mark ``cell`` for ``player``, and update the boards around it from the inside out.

        Return the boards that the move won or drew, and those in which it ended play.
        """
        settled, closed = [], []
        # Whether the place one level further in was just won or closed. The played cell is both.
        is_won = is_closed = True
        for level in reversed(range(self.depth)):
            address, bit = cell[:level], BIT[cell[level]]
            x, o, closed_places, result = self._board(address)
            if is_won:
                x, o = (x | bit, o) if player == "X" else (x, o | bit)
            board = Board(x, o, closed_places | bit if is_closed else closed_places, result)
            verdict = None if result else self._judge(address, board, player)
            if verdict:
                settled.append(verdict)
                board = board._replace(result=verdict.result)
            self._boards[address] = board
            self._outermost = min(self._outermost, level)

            is_won = verdict is not None and verdict.result == player
            is_closed = board.is_closed(self.rules)
            if is_closed and board.result:
                closed.append(verdict or Settled(address, board.result))
            if not (is_won or is_closed):
                break
        return tuple(settled), tuple(closed)

    def _judge(self, address: Address, board: Board, player: Player) -> Settled | None:
        """Return the result of the undecided ``board`` that ``player`` just changed, if any."""
        if line := board.line(player):
            return Settled(address, player, line)
        result = board.result_without_a_line(by_majority=self.goes_by_majority(address))
        return Settled(address, result) if result else None

    def goes_by_majority(self, board: Address) -> bool:
        """Return whether ``board``, if it fills with no line, goes to whoever has more places."""
        return self.rules == "majority" and not board and self.depth > 1

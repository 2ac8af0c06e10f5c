"""Set-up positions, which an author composes from marks instead of reaching them by play."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..errors import InputError, pluralize
from .address import Address, board_name, format_address
from .board import BIT, UNTOUCHED, Board
from .position import Position
from .turn import Player, Result

_PLAYERS: tuple[Player, ...] = ("X", "O")


class Setup(NamedTuple):
    """An author's description of a position. `arrange` works out the rest."""

    placed: Mapping[Address, Result]
    """The marks in cells, and the boards declared won or drawn regardless of their contents."""
    to_move: Player | None = None
    """The player to move, or ``None`` to infer the player from the number of marks."""
    sent_to: Address | None = None
    """The board that the player to move is sent to, as if by a previous move.

    With ``None`` the player may take any open cell, as at the start of a game, and figures show no
    region. ``()`` also allows any open cell, but shows the whole board as the region.
    """
    stated: Mapping[Address, Result | None] = MappingProxyType({})
    """The board results that the cells must agree with.

    ``None`` states that a board is undecided.
    """


def arrange(setup: Setup, depth: int, rules: str) -> Position:
    """Build the position that ``setup`` describes.

    The position need not be reachable by play. Raise `InputError` if it contradicts itself.
    """
    position = Position(depth, rules)
    judged = _boards_from_inside_out(setup, position)
    boards = {address: board for address, board in judged if board != UNTOUCHED}
    is_over = boards.get((), UNTOUCHED).result is not None
    player = setup.to_move or ("X" if is_over else _player_by_count(setup.placed, depth))
    position._arrange(boards, player, setup.sent_to)
    return position


def setup_of(position: Position) -> Setup:
    """Return the smallest set-up from which `arrange` rebuilds ``position``."""
    placed: dict[Address, Result] = dict(position.marks)
    for address, result in position.boards.items():
        if _possible_results(position, address, position._board(address)) != [result]:
            placed[address] = result
    return Setup(placed, position.to_move, position.sent_to if position.to_move else None)


def overruled_boards(position: Position) -> list[Address]:
    """Return the boards whose declared result contradicts a line of three in them."""
    return [
        address
        for address, result in position.boards.items()
        if (winners := _line_holders(position._board(address))) and result not in winners
    ]


def _boards_from_inside_out(setup: Setup, empty: Position) -> Iterator[tuple[Address, Board]]:
    """Yield each board of ``setup`` with its result, innermost level first.

    Each result is entered in the enclosing board before that board is judged. ``empty`` supplies
    the depth and the rules.
    """
    levels: list[dict[Address, Board]] = [{} for _ in range(empty.depth)]
    for address in (*setup.placed, *setup.stated):
        if len(address) < empty.depth:
            levels[len(address)][address] = UNTOUCHED

    def enter(place: Address, result: Result | None, *, is_closed: bool) -> None:
        around, bit = levels[len(place) - 1], BIT[place[-1]]
        x, o, closed, _ = around.get(place[:-1], UNTOUCHED)
        x, o = x | bit if result == "X" else x, o | bit if result == "O" else o
        around[place[:-1]] = Board(x, o, closed | bit if is_closed else closed)

    for address, mark in setup.placed.items():
        if len(address) == empty.depth:
            enter(address, mark, is_closed=True)
    for boards in reversed(levels):
        for address, unjudged in boards.items():
            result = setup.placed.get(address) or _result(setup, empty, address, unjudged)
            board = unjudged._replace(result=result)
            if address and result:
                enter(address, result, is_closed=board.is_closed(empty.rules))
            yield address, board


def _result(setup: Setup, empty: Position, address: Address, board: Board) -> Result | None:
    """Return the result that the places of ``board`` give it.

    Raise `InputError` if the result is ambiguous, or is not the one that ``setup`` states.
    """
    possible, name = _possible_results(empty, address, board), board_name(address, empty.depth)
    if address not in setup.stated and len(possible) == 1:
        return possible[0]
    if address not in setup.stated:
        advice = (
            f"; say who won it with --set, as in --set {format_address(address)}=x"
            if address
            else ""
        )
        raise InputError(f"both players have three in a line in {name}{advice}")
    if (stated := setup.stated[address]) not in possible:
        raise InputError(
            f"{name} is said to be {_state(stated)}, but under {empty.rules} rules"
            f" what it holds makes it {_state(possible[0])}"
        )
    return stated


def _possible_results(position: Position, address: Address, board: Board) -> list[Result | None]:
    """Return the results that the places of ``board`` allow.

    If both players have a line there are two, since either line could have come first.
    """
    by_majority = position.goes_by_majority(address)
    return [*_line_holders(board)] or [board.result_without_a_line(by_majority=by_majority)]


def _line_holders(board: Board) -> list[Player]:
    return [player for player in _PLAYERS if board.line(player)]


def _state(result: Result | None) -> str:
    return "undecided" if result is None else "drawn" if result == "draw" else f"won by {result}"


def _player_by_count(placed: Mapping[Address, Result], depth: int) -> Player:
    """Return whose turn it is by the number of marks, or raise an error if that does not tell."""
    advice = "say whose turn it is with --to-move x or --to-move o"
    if any(len(address) < depth for address in placed):
        raise InputError(f"a whole board is set, so the marks cannot be counted; {advice}")
    crosses = list(placed.values()).count("X")
    noughts = len(placed) - crosses
    if crosses - noughts not in (0, 1):
        raise InputError(f"X has {pluralize(crosses, 'mark')} and O has {noughts:,}; {advice}")
    return "X" if crosses == noughts else "O"

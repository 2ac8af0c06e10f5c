"""A puzzle's precomputed replies, so that a page can play the defence without searching."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from .. import limits
from .address import Address
from .position import Position
from .solver import Search, SearchNode, SearchTooLong

_MOST_DEFENCES, _MOST_EXTRA_MOVES = 3, 2
# The positions that may be searched for each thing that a page can do without.
_BUDGET_FOR_DEFENCES, _BUDGET_FOR_REFUTATIONS, _BUDGET_FOR_SLOWER_WINS = 20_000, 50_000, 8_000
_MOST_REFUTATIONS = 729  # per step; any further wrong moves get no refuting reply


class Defence(NamedTuple):
    """One of the defender's best replies to a winning move."""

    reply: Address
    next_step: int | None
    """The index of the step that the reply leads to, or ``None`` if the reply ends the game."""


class PuzzleStep(NamedTuple):
    """One position of a puzzle, in which the person solving it is to move and can win in time."""

    wins: dict[Address, list[Defence]]
    """The best defences to each move that wins in time. A move that ends the game has none."""
    refutations: dict[Address, Address]
    """For a wrong move, the reply after which there is no win in time, if one was found."""
    slower_wins: list[Address]
    """The wrong moves that are known to win all the same, only later."""


class _Reached(NamedTuple):
    """A step of a puzzle, with its node in the search."""

    step: PuzzleStep
    node: SearchNode
    left: int
    """How many of their own moves the person solving has left."""


def strategy(position: Position, length: int) -> list[PuzzleStep]:
    """Return every position that someone solving a puzzle can reach, with the replies in each.

    ``position`` must be a forced win in ``length`` moves for the player to move. Every winning
    move gets a defence, or else `SearchTooLong` is raised. The rest is added as budgets allow.
    """
    assert position.to_move
    search = Search(position, position.to_move, length)
    try:
        search.allow(_BUDGET_FOR_DEFENCES)
        reached = _steps(search, length, _MOST_DEFENCES)
    except SearchTooLong:  # Each further defence is another puzzle to solve, and this one is hard.
        reached = _steps_with_one_defence(search, length)
    with suppress(SearchTooLong):
        search.allow(_BUDGET_FOR_REFUTATIONS)
        _add_refutations(search, reached)
    with suppress(SearchTooLong):
        search.allow(_BUDGET_FOR_SLOWER_WINS)
        _add_slower_wins(search, reached)
    return [step for step, _, _ in reached]


def _steps_with_one_defence(search: Search, length: int) -> list[_Reached]:
    try:
        search.allow(limits.SEARCHED_POSITIONS)
        return _steps(search, length, 1)
    except SearchTooLong:
        raise SearchTooLong(
            "this puzzle is too large for a page, which needs a reply to every winning move:"
            f" they were not found in {limits.SEARCHED_POSITIONS:,} positions; draw it as a picture"
        ) from None


def _steps(search: Search, length: int, most_defences: int) -> list[_Reached]:
    """Return the steps that winning moves and their defences lead to, the earliest first."""
    reached = [_Reached(PuzzleStep({}, {}, []), search.root, length)]
    indexes: dict[Hashable, int] = {}

    def defences(node: SearchNode, left: int) -> Iterator[Defence]:
        for reply, after in search.longest_defences(node, left)[1][:most_defences]:
            if after.position.result:
                yield Defence(reply, None)
                continue
            index = indexes.setdefault((after.changes, after.position.region, left), len(reached))
            if index == len(reached):
                reached.append(_Reached(PuzzleStep({}, {}, []), after, left))
            yield Defence(reply, index)

    for step, node, left in reached:  # defences() appends to this list during the loop.
        for cell, after in search.winning_moves(node, left):
            step.wins[cell] = [] if after.position.result else list(defences(after, left - 1))
    return reached


def _add_refutations(search: Search, reached: Sequence[_Reached]) -> None:
    """Find a reply to each wrong move, unless that move was the last one allowed."""
    for step, node, left in reached:
        moves = search.moves(node) if left > 1 else ()
        wrong = (move for move in moves if move[0] not in step.wins and move[1].position.to_move)
        for cell, after in islice(wrong, _MOST_REFUTATIONS):
            step.refutations[cell] = _refutation(search, after, left - 1)


def _add_slower_wins(search: Search, reached: Sequence[_Reached]) -> None:
    """Find the wrong moves that win with a few more moves, the quickest first."""
    for extra, (step, node, left) in product(range(1, _MOST_EXTRA_MOVES + 1), reached):
        for cell, after in search.moves(node):
            is_known = cell in step.wins or cell in step.slower_wins
            if not is_known and search.cannot_escape(after, left - 1 + extra):
                step.slower_wins.append(cell)


def _refutation(search: Search, node: SearchNode, left: int) -> Address:
    """Return a reply at ``node`` after which the attacker cannot win within ``left`` moves.

    A reply that wins the game is the easiest to understand, so it is preferred, and then one that
    settles a board.
    """
    defender = node.position.to_move

    def gains(reply: tuple[Address, SearchNode]) -> tuple[bool, int]:
        _, after = reply
        return after.position.result == defender, len(after.changes)

    replies = sorted(search.moves(node), key=gains, reverse=True)
    return next(cell for cell, after in replies if not search.can_win(after, left))

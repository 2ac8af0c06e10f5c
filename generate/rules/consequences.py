"""What a line of moves gains and threatens, and so why one move is worse than another."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .address import Address
from .board import BIT
from .position import Position
from .turn import Player, Result, Turn

MOST_MOVES_TO_A_BOARD, MOST_MOVES_TO_A_DEEP_BOARD = 3, 5
"""A board that takes its winner more moves than this is too far off to be put down to one move.

A game with groups moves more slowly, and has the larger limit.
"""


class Reason(NamedTuple):
    """A fact that is true of a mistake's line and not of the better move's, or the reverse."""

    kind: Literal[
        "loses-game",
        "leaves-game-lost",
        "misses-win",
        "gives-board",
        "misses-board",
        "gives-free-move",
        "leads-to-free-move",
        "misses-free-move",
    ]
    """A move only ``loses-game`` if the better one is known not to. Else it leaves it lost."""
    board: Address = ()
    """The largest board that is given or missed, or the region of the free move."""
    moves: int = 0
    """How many of the winner's own moves the win takes in the line.

    1 means at once, so the claim is exact. It is 0 for a proved win whose line stops before the
    end, for a move that itself ends the game in the opponent's favour, and for a free move.
    """


def reason_for(
    played: Sequence[Turn],
    better: Sequence[Turn],
    proved_after_played: Result | None,
    proved_after_better: Result | None,
) -> Reason | None:
    """Return the weightiest fact that tells two lines from one position apart, if there is one.

    ``played`` is a mistake and the replies that punish it. ``better`` is the better move and its
    continuation, and may be empty. The other two are the results that are proved after each line's
    first move. The game weighs most, then a board, and then a free move. Failing those, the lines
    may differ in the group in which a board is won, or in who gets a free move further on.
    """
    if not played or (better and better[0].cell == played[0].cell):
        return None
    return (
        _about_the_game(played, better, proved_after_played, proved_after_better)
        or _about_a_board(played, better, by_group=False)
        or _about_a_free_move(played, better)
        or _about_a_board(played, better, by_group=True)
        or _about_a_later_free_move(played, better)
    )


def _about_the_game(
    played: Sequence[Turn],
    better: Sequence[Turn],
    proved_after_played: Result | None,
    proved_after_better: Result | None,
) -> Reason | None:
    mover, opponent = played[0].player, played[0].opponent
    after_played = _certain_result(played, proved_after_played)
    after_better = _certain_result(better, proved_after_better)
    if better and better[0].result == mover and played[0].result != mover:
        return Reason("misses-win", moves=1)
    if after_played == opponent and opponent not in (after_better, _last_result(better)):
        moves = _moves_to_win(played, opponent)
        is_the_cause = after_better or played[0].result or moves == 1
        return Reason("loses-game" if is_the_cause else "leaves-game-lost", moves=moves)
    if after_better == mover and mover not in (after_played, _last_result(played)):
        return Reason("misses-win", moves=_moves_to_win(better, mover))
    return None


def _certain_result(line: Sequence[Turn], proved: Result | None) -> Result | None:
    """Return the result of best play after a line's first move, if it is known.

    What happens at once on the board outweighs a stated proof, which an author may have got wrong.
    """
    if not line:
        return None
    if line[0].result:
        return line[0].result
    return line[1].player if line[1:] and line[1].result == line[1].player else proved


def _last_result(line: Sequence[Turn]) -> Result | None:
    return line[-1].result if line else None


def _moves_to_win(line: Sequence[Turn], winner: Player) -> int:
    """Count the ``winner``'s moves in a line that ends with their winning move, or else give 0."""
    if line[-1].result == winner == line[-1].player:
        return sum(turn.player == winner for turn in line)
    return 0


def _about_a_board(
    played: Sequence[Turn], better: Sequence[Turn], *, by_group: bool
) -> Reason | None:
    """Return the largest board that is given or missed, and of those the one that comes soonest."""
    mover, opponent = played[0].player, played[0].opponent
    extra = _boards_in_other_groups if by_group else _extra_boards
    reasons = [
        *(Reason("gives-board", *each) for each in extra(opponent, played, better)),
        *(Reason("misses-board", *each) for each in extra(mover, better, played)),
    ]
    return min(reasons, key=lambda reason: (len(reason.board), reason.moves), default=None)


def _extra_boards(
    player: Player, line: Sequence[Turn], other: Sequence[Turn]
) -> list[tuple[Address, int]]:
    """List the boards that ``player`` soon wins in ``line`` alone, with the moves that each takes.

    A board does not count if the ``other`` line gives the player as many of its size just as soon.
    """
    here, there = _boards_won(player, line), _boards_won(player, other)
    has_groups = bool(line and line[0].cell[2:])
    most = MOST_MOVES_TO_A_DEEP_BOARD if has_groups else MOST_MOVES_TO_A_BOARD

    def count_like(board: Address, won: dict[Address, int]) -> int:
        return sum(len(at) <= len(board) and won[at] <= most for at in won)

    return [
        (board, moves)
        for board, moves in here.items()
        if moves <= most
        and board not in there
        and count_like(board, here) > count_like(board, there)
    ]


def _boards_in_other_groups(
    player: Player, line: Sequence[Turn], other: Sequence[Turn]
) -> list[tuple[Address, int]]:
    """Do as `_extra_boards`, for those in an outer group where ``other`` gives the player none."""
    groups = {board[0] for board in _boards_won(player, other)}
    return [
        (board, moves)
        for board, moves in _boards_won(player, line).items()
        if moves <= MOST_MOVES_TO_A_DEEP_BOARD and board[1:] and board[0] not in groups
    ]


def _boards_won(player: Player, line: Sequence[Turn]) -> dict[Address, int]:
    """Return each inner board that ``player`` wins in a line, and by which of their own moves."""
    own_turns = (turn for turn in line if turn.player == player)
    return {
        settled.board: moves
        for moves, turn in enumerate(own_turns, start=1)
        for settled in turn.settled
        if settled.board and settled.result == player
    }


def _about_a_free_move(played: Sequence[Turn], better: Sequence[Turn]) -> Reason | None:
    if played[0].escalated and not (better and better[0].escalated):
        return Reason("gives-free-move", played[0].region or ())
    return None


def _about_a_later_free_move(played: Sequence[Turn], better: Sequence[Turn]) -> Reason | None:
    """Return the free move that the opponent gets only as played, or the mover only if better."""
    if not (played[1:] and better[1:]):
        return None
    mover, opponent = played[0].player, played[0].opponent
    if (given := free_moves(opponent, played)) and not free_moves(opponent, better):
        return Reason("leads-to-free-move", given[0])
    if (missed := free_moves(mover, better)) and not free_moves(mover, played):
        return Reason("misses-free-move", missed[0])
    return None


def free_moves(player: Player, line: Sequence[Turn]) -> list[Address]:
    """List the regions of the free moves that a ``line`` gives to ``player``."""
    return [turn.region or () for turn in line if turn.escalated and turn.opponent == player]


def threatened_boards(position: Position, player: Player) -> set[Address]:
    """Return the boards, the whole one too, in which one more mark would give ``player`` a line.

    It does not matter whether the player may move there next.
    """
    found: set[Address] = set()
    for address in sorted(position.masks, key=len, reverse=True):
        board = position.masks[address]
        if board.result or position.closed_place(address):
            continue
        is_smallest = len(address) == position.depth - 1
        for spot in position.open_spots(address):
            taken = board._replace(x=board.x | BIT[spot], o=board.o | BIT[spot])
            if (is_smallest or (*address, spot) in found) and taken.line(player):
                found.add(address)
    return found

"""The two searches of a position: alpha-beta, which estimates, and the exact solver."""

from collections.abc import Sequence

import numpy as np

from ...notes.annotation import Value
from ...rules import Address, Player, Position, Result
from ...rules.board import ALL_PLACES
from ..kernel import alpha_beta, estimate, rules, solver
from ..values import Verdict, proof_for
from .state import State, Stop, address_of, empty_trail, index_of, integers, seeded, state_of
from .tuning import WEIGHTS, expected_score, slope_for, style_for

POSITIONS_AN_EFFORT = 10
"""The positions that alpha-beta looks at for each unit of effort."""

_SUREST_ESTIMATE = 0.99  # Only what is proved scores 1 or 0.
_SMALLEST_SPARE = 81  # `winning_cell` may stack nine places for each level.
_SMALLEST_TABLE, _LARGEST_TABLE = 2**10, 2**21  # entries in the solver's hash table


class AlphaBeta:
    """The alpha-beta search of a position, which can follow a game from move to move.

    Other ``weights`` and another ``style`` are for tuning it.
    """

    def __init__(
        self,
        position: Position,
        stop: Stop,
        weights: estimate.Weights = WEIGHTS,
        style: alpha_beta.Style | None = None,
    ) -> None:
        state, style = state_of(position), style or style_for(position.depth)
        self._space = workspace_for(state, style, stop, weights)
        self._region, self._player = state.region, state.player
        self._slope = slope_for(position)

    def lead(self, effort: int, seed: int) -> tuple[Address, float, bool]:
        """Return the best move, the mover's lead as the kernel gives it, and if that is proved."""
        positions = POSITIONS_AN_EFFORT * effort
        cell, lead, is_proved = alpha_beta.search(
            self._space,
            self._region,
            self._player,
            positions,
            self._space.style.variety,
            seeded(seed),
        )
        return address_of(cell), lead, is_proved

    def verdict(self, effort: int, seed: int) -> Verdict:
        """Return the value and best move of the position, which must be unfinished."""
        best, lead, is_proved = self.lead(effort, seed)
        return Verdict(self._value(lead, is_proved), best)

    def values_after(self, moves: Sequence[Address], effort: int) -> list[Value]:
        """Return the value of the position after each of the ``moves``, with ``effort`` for each.

        With an effort of 0, that is the estimate alone.
        """
        cells, positions = np.array(list(map(index_of, moves))), POSITIONS_AN_EFFORT * effort
        leads, are_proved = np.zeros(len(moves)), np.zeros(len(moves), np.bool_)
        alpha_beta.value_moves(self._space, cells, self._player, positions, leads, are_proved)
        return list(map(self._value, leads.tolist(), are_proved.tolist()))

    def play(self, move: Address) -> None:
        """Go on to the position after a legal ``move``."""
        outlook, cell = self._space.outlook, index_of(move)
        self._region = rules.play_cell(outlook.boards, outlook.rules, cell, self._player, None)
        self._player ^= 1
        estimate.update_path(outlook, cell)

    def _value(self, lead: float, is_proved: bool) -> Value:
        """Return the value for X of a position in which the mover has this ``lead``."""
        mover: Player = "O" if self._player else "X"
        if is_proved:
            return proof_for(mover, 0.5 if abs(lead) < alpha_beta.DECISIVE else float(lead > 0))
        score = expected_score(lead, self._slope)
        for_x = score if mover == "X" else 1 - score
        return min(_SUREST_ESTIMATE, max(1 - _SUREST_ESTIMATE, for_x))


def workspace_for(
    state: State, style: alpha_beta.Style, stop: Stop, weights: estimate.Weights = WEIGHTS
) -> alpha_beta.Workspace:
    """Return the arrays for an alpha-beta search of ``state``. They do not grow with the effort."""
    chances = np.empty((len(state.boards), 2))
    estimate.update_all(
        outlook := estimate.Outlook(state.boards.copy(), chances, state.rules, weights)
    )
    plies, width = alpha_beta.MOST_PLIES, max(9, style.first_moves, style.later_moves)
    return alpha_beta.Workspace(
        outlook,
        style,
        trail=empty_trail(state, plies + 1),
        frames=integers(plies, alpha_beta.FRAME_SIZE),
        windows=np.empty((plies, alpha_beta.WINDOW_SIZE)),
        moves=integers(plies, width),
        merits=np.empty((plies, width)),
        spare=integers(max(width, _SMALLEST_SPARE)),
        counters=integers(2),
        stop=stop.flag,
    )


class Solver:
    """An exact solver for the moves of one position.

    All its answers share one ``budget`` of positions to look at, and one table of what is known.
    If only `wins_in` is asked, ``longest_win`` is its largest count, which spares much memory.
    """

    def __init__(
        self, position: Position, budget: int, stop: Stop, longest_win: int | None = None
    ) -> None:
        self._state, self._stop, self._mover = state_of(position), stop, position.to_move or "X"
        boards, leaves = self._state.boards, self._state.boards[self._state.rules.first_leaf :]
        open_cells = int(rules.COUNT[leaves >> rules.OPEN & ALL_PLACES].sum())
        plies = (2 * longest_win if longest_win else open_cells) + 2
        size = 2 ** min(budget.bit_length(), open_cells + 2)
        size = min(_LARGEST_TABLE, max(_SMALLEST_TABLE, size))
        trail = empty_trail(self._state, plies)
        frames, cells = integers(plies, solver.FRAME_SIZE), integers(plies * open_cells)
        table, left = np.zeros(size, np.int64), np.array([budget], np.int64)
        self._space = solver.Workspace(boards, trail, table, frames, cells, left)

    def result_of(self, move: Address) -> Result | None:
        """Return the result after ``move`` with best play, or ``None`` if the budget runs out."""
        wins = self._reaches(move, takes_a_draw=False, plies=solver.NO_LIMIT)
        if wins is not False:
            return self._mover if wins else None
        draws = self._reaches(move, takes_a_draw=True, plies=solver.NO_LIMIT)
        return None if draws is None else proof_for(self._mover, 0.5 if draws else 0)

    def wins_in(self, move: Address, count: int) -> bool | None:
        """Return whether ``move`` forces a win in ``count`` of the mover's moves, itself included.

        Return ``None`` if the budget runs out.
        """
        return self._reaches(move, takes_a_draw=False, plies=2 * count)

    def _reaches(self, move: Address, *, takes_a_draw: bool, plies: int) -> bool | None:
        _, own, _, player = self._state
        goal = solver.Goal(player, takes_a_draw, plies)
        answer = solver.can_reach(self._space, own, index_of(move), player, goal, self._stop.flag)
        return None if answer == solver.UNKNOWN else answer == solver.YES

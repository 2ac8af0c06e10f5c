"""Puzzles with one answer, from given games or from new ones."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..rules import Game, Position
from ..rules.distance import Distance
from ..rules.solver import SearchTooLong, Solution, search
from ..study import Study
from ..syntax.values import invalid_value
from ..system.progress import Progress
from .efforts import effort_for, effort_to_play_on
from .inputs import each_game
from .symmetry import canonical
from .threads import in_threads

if TYPE_CHECKING:
    from .engine import Stop

LONGEST_WIN = 8

_GAMES_A_PUZZLE, _FEWEST_GAMES = 40, 200  # how many new games are tried before giving up
_BUDGET = 300_000  # positions for each candidate, well within what `--solve` may search
_MISSED_CHANCES = 12  # A win is looked for this many moves earlier than it would have had to start.
# The most open cells that a game may start with, to be searched for longer wins or played anew.
_CELLS_FOR_LONGER_WINS, _CELLS_FOR_NEW_GAMES = 9**4, 9**5
_RANGE = re.compile(r"\+?([0-9]{1,9})(?:\s*[-\u2013]\s*([0-9]{1,9}))?")

_Candidates = Mapping[int, Sequence[Game]]
"""The positions of one game that may be puzzles, by the length of their wins."""


class Puzzle(NamedTuple):
    """A position with a forced win that has only one first move."""

    game: Game
    """The game that leads to the puzzle's position."""
    solution: Solution
    """The quickest win from there, against the longest defence."""


def puzzles(
    games: Iterable[Study | Game] | Study | Game | Position,
    count: int,
    win_in: int | str | tuple[int, int] | range,
    *,
    effort: int | None = None,
    seed: int = 0,
    progress: Progress = iter,
) -> list[Puzzle]:
    """Find up to ``count`` positions whose quickest win takes ``win_in`` moves.

    Each has exactly one first move that wins so quickly. If ``games`` is a position, new games are
    played from there, and each gives one puzzle at most. Of a study, the main line is searched.

    ``win_in`` may be a range, such as ``"1-3"``, ``(1, 3)`` or ``range(1, 4)``. The puzzles are
    then spread evenly over it, the easiest first, and no two are from the same game.
    """
    try:
        lengths = win_lengths(win_in)
    except InputError as error:
        raise InputError(f"win_in {error}") from None
    # The threads read this only to skip lengths that are no longer wanted, which changes no result.
    wanted = Counter(islice(cycle(lengths), max(0, count)))
    if isinstance(games, Position):
        start, strength = games, effort_to_play_on("puzzles", games, effort)
        _refuse_a_hopeless_search(start, lengths, plays_games=True)

        def of_a_new_game(number: int, stop: "Stop") -> _Candidates:
            from .engine import self_play

            moves = self_play(start, strength, seed, number, stop)
            game = Game.from_position(start).continued(moves)
            return {
                length: list(
                    islice(_candidates(game, length, 2 * length + _MISSED_CHANCES, stop), 1)
                )
                for length in lengths
                if wanted[length]
            }

        found = in_threads(of_a_new_game, range(_FEWEST_GAMES + _GAMES_A_PUZZLE * count))
    else:

        def of_a_game(game: Game, stop: "Stop") -> _Candidates:
            effort_for("puzzles", game.depth, effort)
            _refuse_a_hopeless_search(game.start, lengths, plays_games=False)
            return {
                length: list(_candidates(game, length, game.move_count, stop))
                for length in lengths
                if wanted[length]
            }

        played = (g.root.end.game() if isinstance(g, Study) else g for g in each_game(games))
        found = in_threads(of_a_game, played)
    with closing(found):
        picked = _picked(found, wanted, is_graded=len(lengths) > 1)
        in_order_found = [each for _, each in zip(progress(range(count)), picked, strict=False)]
    return sorted(in_order_found, key=lambda puzzle: puzzle.solution.length)


def win_lengths(value: object) -> range:
    """Parse how many moves a set's wins take: one number, or a rising range of them."""
    written = str(value)
    if isinstance(value, range) and value and value.step == 1:
        written = f"{value[0]}-{value[-1]}"
    elif isinstance(value, tuple | list) and len(value) == 2:
        written = f"{value[0]}-{value[1]}"
    ends = _RANGE.fullmatch(written.strip())
    least, most = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
    if not 1 <= least <= most <= LONGEST_WIN:
        problem = invalid_value(value, f"a whole number from 1 to {LONGEST_WIN}")
        raise InputError(f"{problem}; for a graded set give a rising range of those, such as 1-3")
    return range(least, most + 1)


def _refuse_a_hopeless_search(start: Position, lengths: range, *, plays_games: bool) -> None:
    """Raise an error if games from ``start`` are too large to yield such puzzles in a minute.

    With each level a game takes eight times as long to play, and is less likely to have one.
    """
    cells = len(list(islice(start.open_cells(()), _CELLS_FOR_NEW_GAMES + 1)))
    if plays_games and cells > _CELLS_FOR_NEW_GAMES:
        raise InputError(
            f"at depth {start.depth}, new games are too long and too often drawn to find puzzles"
            " in; use a depth of 4 or less, or depth 5 with --win-in 1"
        )
    if lengths[-1] > 1 and cells > _CELLS_FOR_LONGER_WINS:
        raise InputError(
            f"at depth {start.depth}, wins in more than one move are too rare to look for;"
            " use --win-in 1, or a depth of 4 or less"
        )


def _candidates(game: Game, win_in: int, reach: int, stop: "Stop") -> Iterator[Game]:
    """Yield the puzzles among the positions of a game's last ``reach`` moves, the latest first."""
    numbers = list(_within_reach(game, win_in, max(0, game.move_count - reach), stop))
    game = game.copy()
    for number in stop.until_set(reversed(numbers)):
        game.take_back_to(number)
        if _has_one_answer(game.position, win_in, stop):
            yield game.copy()


def _within_reach(game: Game, win_in: int, first: int, stop: "Stop") -> Iterator[int]:
    """Yield each count of moves, from ``first`` on, after which a win in ``win_in`` is possible.

    This rules out most of a long game, in which the mover needs too many marks for a line.
    """
    earlier = game.copy()
    earlier.take_back_to(first)
    position, turns = earlier.position, game.turns
    distances = {"X": Distance.of(position, "X"), "O": Distance.of(position, "O")}
    for number in stop.until_set(range(first, game.move_count + 1)):
        if position.to_move and distances[position.to_move].allows_a_win(position, win_in):
            yield number
        if number < game.move_count:
            turn = turns[number]
            position.play(turn.cell)
            distances = {player: each.after(turn) for player, each in distances.items()}


def _has_one_answer(position: Position, win_in: int, stop: "Stop") -> bool:
    """Return whether, of several legal moves, just one wins in ``win_in``, and none sooner."""
    from .engine import Solver

    solver, legal = Solver(position, _BUDGET, stop, win_in), list(position.legal_moves())
    answers = ((move, solver.wins_in(move, win_in)) for move in legal)
    may_win = list(islice(((move, wins) for move, wins in answers if wins is not False), 2))
    if len(legal) == 1 or len(may_win) != 1:
        return False
    [(move, is_proved)] = may_win
    return bool(is_proved) and (win_in == 1 or solver.wins_in(move, win_in - 1) is False)


def _picked(
    games: Iterable[_Candidates], wanted: Counter[int], *, is_graded: bool
) -> Iterator[Puzzle]:
    """Yield puzzles that mirror no earlier one, and count each off the ``wanted`` of its length.

    In a graded set a game gives only its longest wanted win, since long ones are the rarest.
    """
    seen: set[str] = set()
    picked: list[Game] = []
    for candidates in games:
        longest_first = sorted(candidates, reverse=True)
        for length, game in ((n, game) for n in longest_first for game in candidates[n]):
            if not wanted[length] or (key := canonical(game.position)) in seen:
                continue
            if is_graded and any(_are_one_game(game, other) for other in picked):
                continue
            seen.add(key)
            with suppress(SearchTooLong):  # It is of no use if ``--solve`` cannot solve it.
                solution = search(game.position, length)
                assert solution and (solution.length, len(solution.first_moves)) == (length, 1)
                wanted[length] -= 1
                picked.append(game)
                yield Puzzle(game, solution)
                if is_graded:
                    break


def _are_one_game(one: Game, other: Game) -> bool:
    """Return whether one game goes on from the other, so that it could give the other away."""
    pairs = zip(one.turns, other.turns, strict=False)
    return all(mine.cell == theirs.cell for mine, theirs in pairs) and one.start == other.start

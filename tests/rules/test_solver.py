"""The solver, against a plain minimax that has no bounds and no ordering of moves."""

import json
import math
from pathlib import Path

import pytest

from generate import (
    Game,
    InputError,
    Position,
    SearchTooLong,
    limits,
    load,
    read_game,
    render,
    solve,
)
from generate.rules import RULES, solver
from generate.rules.distance import Distance
from generate.rules.strategy import strategy
from tests.support import deep_move, played, random_game, texts


def quickest(position, attacker, most):
    """The fewest of the attacker's moves that force a win, if that is ``most`` or fewer."""
    if position.result:
        return 0 if position.result == attacker else math.inf
    if position.to_move != attacker:
        longest = 0
        for move in position.legal_moves():
            if longest < math.inf:  # One escape is enough.
                longest = max(longest, quickest(position.after(move), attacker, most))
        return longest
    if most == 0:
        return math.inf
    return 1 + min(quickest(position.after(m), attacker, most - 1) for m in position.legal_moves())


def check(position, most):
    """Hold the solver's answer against minimax, and return it."""
    attacker, solution = position.to_move, solve(position, most)
    lengths = {
        m: 1 + quickest(position.after(m), attacker, most - 1) for m in position.legal_moves()
    }
    best = min(lengths.values())
    if solution is None:
        assert best == math.inf
        return None
    assert solution.length == best
    assert solution.first_moves == tuple(move for move in lengths if lengths[move] == best)
    # The line is played out, and the defence has made it last as long as it can.
    game = Game.from_position(position).continued(solution.moves)
    assert game.result == attacker
    assert sum(turn.player == attacker for turn in game.turns) == best
    return solution


@pytest.mark.slow
def test_all_of_plain_tic_tac_toe():
    outcomes = {}

    def value(position):
        """For each player, the fewest own moves that force a win."""
        key = frozenset(position.marks.items())
        if key not in outcomes:
            mover = position.to_move
            after = [value(position.after(move)) for move in position.legal_moves()]
            outcomes[key] = {p: 0 if position.result == p else math.inf for p in "XO"}
            if mover:
                other = "O" if mover == "X" else "X"
                outcomes[key][mover] = 1 + min(each[mover] for each in after)
                outcomes[key][other] = max(each[other] for each in after)
                solution = solve(position, 5)
                assert (solution.length if solution else math.inf) == outcomes[key][mover]
        return outcomes[key]

    value(Position(1))
    assert len(outcomes) == 5478


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("depth", "seeds", "most"), [(2, 14, 3), (3, 3, 2)])
def test_seeded_positions_near_the_end(rules, depth, seeds, most):
    solved = 0
    for seed in range(seeds):
        game = random_game(depth, seed=seed, rules=rules)
        for back in (1, 2, 3, 5):
            position = game.after(game.move_count - back).position
            if len(list(position.open_cells(()))) <= (16 if most > 2 else 70):
                solved += check(position, most) is not None
    assert solved


def test_a_win_by_majority_may_come_on_the_defenders_move():
    boards = dict(
        zip(["0,0", "1,0", "0,1", "2,1", "1,2", "2,0", "1,1", "0,2"], "xxxxxooo", strict=True)
    )
    boards |= {"2,0": "draw"}
    cells = dict(zip(["0,0", "1,0", "2,0", "0,1", "1,1", "2,1", "0,2"], "xoxxooo", strict=True))
    placed = boards | {f"2,2/{cell}": mark for cell, mark in cells.items()}
    solution = check(read_game("", set=placed, to_move="x", rules="majority").position, 1)
    assert len(solution.moves) == 2


def test_a_deep_game_with_no_win_in_sight_is_answered_at_once():
    assert solve(deep_move(100), 100) is None


def test_past_its_budget_it_does_not_know(monkeypatch, command):
    monkeypatch.setattr(limits, "SEARCHED_POSITIONS", 500)
    with pytest.raises(SearchTooLong):
        solve(Game(2), 20)
    result = command("-d 2 --solve 20")
    assert result.exit_code == 2
    assert "not known" in result.stderr and "no forced win" not in result.stderr


def test_a_long_search_reports_its_progress(monkeypatch):
    monkeypatch.setattr(solver, "POSITIONS_A_REPORT", 100)
    reports = []
    solver.search(Position(1), 5, lambda: reports.append(None))
    assert len(reports) > 3


def test_no_win_is_an_error_that_says_so(command):
    result = command("-d 1 1,1 --solve 4")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "O has no forced win in 4 moves" in result.stderr
    with pytest.raises(InputError, match="the game is over"):
        render(random_game(2), solve=1)


def test_only_the_solution_is_replayed_and_numbered(tmp_path):
    figure = render(played("1,1 1,0 0,0 2,2"), moves=2, solve=3, numbers=True)
    assert [hold.label[:6] for hold in figure.scene.holds] == [f"Move {n}" for n in range(1, 6)]
    assert sorted(texts(figure.scene, name="numbers")) == list("12345")
    data = json.loads(figure.to_bytes("json"))
    assert (len(data["moves"]), data["result"], len(data["solutions"])) == (7, "X", 6)
    for format in ("svg", "game"):
        figure.save(path := tmp_path / f"puzzle.{format}")
        assert load(path).svg == figure.svg
        assert load(path, solve=0).game.move_count == 2


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(6))
def test_a_strategy_takes_every_win_in_time_and_refutes_the_rest(seed, rules):
    game = random_game(2, seed=seed, rules=rules)
    starts = (game.after(game.move_count - back).position for back in (5, 6, 4, 3, 2, 1))
    puzzles = [(start, found) for start in starts if (found := solve(start, 3))]
    for start, solution in [*puzzles[:2], (played("1,1 1,0").position, None)]:
        length, solver = solution.length if solution else 3, start.to_move
        steps, pending = strategy(start, length), [(start, 0, length)]
        for position, index, left in pending:
            for move in position.legal_moves():
                after = position.after(move)
                needed = quickest(after, solver, left - 1)
                assert (move in steps[index].wins) == (needed < math.inf)
                for reply, next_step in steps[index].wins.get(move, ()):
                    defended = after.after(reply)
                    assert quickest(defended, solver, left - 1) == needed
                    pending += [] if defended.result else [(defended, next_step, left - 1)]
                if move in steps[index].slower_wins and position.depth == 1:
                    assert needed == math.inf > quickest(after, solver, left + 1)
                if needed == math.inf and left > 1 and not after.result:
                    refuted = after.after(steps[index].refutations[move])
                    assert quickest(refuted, solver, left - 1) == math.inf


def test_a_wrong_move_is_refuted_by_a_win_at_once_if_there_is_one():
    # X had to take the middle. Several replies would now hold X off, and one wins the game.
    first_step, *_ = strategy(played("0,0 2,0 1,0 0,2").position, 2)
    assert first_step.refutations[((2, 1),)] == ((1, 1),)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_nearing_moves_are_those_that_lower_the_distance(depth, rules):
    game = random_game(depth, seed=depth, rules=rules)
    for count in range(0, game.move_count, 7 ** (depth - 1)):
        position = game.after(count).position
        distance = Distance.of(position, position.to_move)
        after = {
            move: distance.after(position.copy().play(move)) for move in position.legal_moves()
        }
        nearer = [move for move in after if after[move].marks < distance.marks]
        assert distance.marks == math.inf or list(distance.nearing_moves(position)) == nearer


@pytest.mark.slow
def test_a_puzzle_with_very_wide_regions_has_a_strategy():
    position = read_game(Path(__file__).with_name("wide_puzzle.game").read_text()).position
    first, *later = strategy(position, 3)
    assert list(first.wins) == [((0, 2), (0, 1), (0, 1), (1, 0))]
    assert {*first.wins, *first.refutations} == set(position.legal_moves())
    assert later and all(step.wins for step in later)


def test_a_page_that_is_too_large_blames_the_page_and_not_the_win(monkeypatch):
    monkeypatch.setattr("generate.rules.strategy._BUDGET_FOR_DEFENCES", 1)
    monkeypatch.setattr(limits, "SEARCHED_POSITIONS", 2)
    with pytest.raises(SearchTooLong, match="too large for a page"):
        strategy(played("1,1 1,0").position, 3)

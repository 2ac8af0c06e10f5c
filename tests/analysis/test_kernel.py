"""The compiled rules, search and solver, held to the plain ones."""

import pytest

from generate import Game, Position, analysis, read_game
from generate.analysis import engine, threads
from generate.analysis.engine.state import address_of, index_of, integers, state_of
from generate.analysis.kernel import rules as kernel
from generate.analysis.statistics import new_tallies, tally
from generate.rules import RULES
from tests.analysis.endings import ending, minimax, open_cells
from tests.support import random_game

pytestmark = pytest.mark.slow  # The first test has to wait for the compiler.


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("depth", "count"), [(1, 50), (2, 40), (3, 3), (4, 1)])
def test_seeded_games_go_as_in_python(depth, count, rules):
    for seed in range(count):
        game, position = random_game(depth, seed=seed, rules=rules), Position(depth, rules)
        boards, own, _, _ = state_of(position)
        cells = integers(9**depth)
        for turn in game.turns:
            region = kernel.play_cell(
                boards, own, index_of(turn.cell), "XO".index(turn.player), None
            )
            position.play(turn.cell)
            if position.result:
                break
            assert address_of(region) == position.region
            listed = cells[: kernel.list_moves(boards, own, region, cells, 0)].tolist()
            assert list(map(address_of, listed)) == list(position.legal_moves())
            fresh = state_of(position).boards
            is_open = fresh >> kernel.OPEN & 511 != 0
            assert (boards[is_open] == fresh[is_open]).all()
        assert region == kernel.OVER
        assert [None, "X", "O", "draw"][boards[0] >> kernel.RESULT] == game.result


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("depth", "effort"), [(1, 0), (2, 0), (3, 0), (5, 0), (1, 50), (2, 50), (3, 5), (4, 1)]
)
def test_its_own_games_are_legal_and_are_counted_as_python_counts(depth, effort, rules):
    start = read_game("", depth=depth, rules=rules, set="1,1=o", to_move="o").position
    count = 1 if depth > 3 else 6
    games = analysis.play(start, count, effort=effort, seed=4)
    assert list(map(tally, games)) == list(new_tallies(start, count, effort, 4, iter))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("depth", "seeds"), [(1, 2), (2, 40), (3, 6)])
def test_what_is_proved_is_what_minimax_finds(depth, seeds, rules):
    positions = list(filter(None, (ending(depth, seed, rules, 9) for seed in range(seeds))))
    assert positions
    for position in positions:
        truth, mover = minimax(position), position.to_move
        found = analysis.moves(position, effort=1)
        assert all(each.proven for each in found)
        assert {m: s if mover == "X" else 1 - s for m, s, _ in found} == truth


@pytest.mark.parametrize("rules", RULES)
def test_every_move_is_proved_with_16_open_cells(rules):
    positions = list(filter(None, (ending(2, seed, rules, 16) for seed in range(30))))
    assert any(open_cells(each) == 16 for each in positions)
    assert all(each.proven for at in positions for each in analysis.moves(at, effort=1))


def test_a_solver_that_runs_out_of_budget_claims_nothing_and_leaves_the_boards():
    solver = engine.Solver(Position(2), 1_000, engine.Stop())
    assert solver.result_of(((1, 1), (1, 1))) is None
    assert (solver._space.boards == state_of(Position(2)).boards).all()


def test_the_answer_is_the_same_on_any_number_of_cores(monkeypatch):
    def answers(count):
        monkeypatch.setattr(threads, "cores", lambda: count)
        game = random_game(2, 30)
        return (
            analysis.moves(game, effort=2_000, seed=1),
            [node.value for node in analysis.review(game, effort=300, seed=1).main_line()],
            analysis.moves(random_game(3, 0), effort=5_000, seed=1),
            [node.value for node in analysis.review(random_game(3, 60), effort=50).main_line()],
            analysis.stats(Position(3), 4, effort=5, seed=1),
            analysis.stats(Position(2), 30_000, seed=1),
            [each.moves for each in analysis.play(Game(2), 3, effort=50, seed=1)],
            [each.game.moves for each in analysis.puzzles(Position(2), 3, 2, seed=1)],
        )

    assert answers(1) == answers(3)

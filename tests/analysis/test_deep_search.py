"""The estimate, the alpha-beta search over it, and what users get from them in deep games."""

import json
import re
from functools import cache
from itertools import islice, pairwise
from statistics import mean

import pytest

from generate import (
    Game,
    InputWarning,
    Position,
    analysis,
    limits,
    read_game,
    write_study,
)
from generate.analysis import reviewing
from generate.analysis.engine import AlphaBeta, Stop, self_play
from generate.analysis.engine.tuning import STYLE
from generate.analysis.evaluation import verdicts
from generate.analysis.kernel.estimate import leaf_chance
from generate.analysis.kernel.rules import HAS_LINE
from generate.notes.annotation import score_for
from generate.rules import RULES, play_randomly
from generate.study import Study
from generate.syntax.notations import NOTATIONS
from tests.analysis.endings import ending, minimax
from tests.support import address, random_game

pytestmark = pytest.mark.slow

VERY_NARROW = STYLE._replace(first_moves=2, later_moves=1)


def test_a_leafs_chance_is_that_of_filling_it_at_random():
    @cache
    def chance(own, theirs):
        empty = [1 << spot for spot in range(9) if not (own | theirs) >> spot & 1]
        if HAS_LINE[own] or HAS_LINE[theirs] or not empty:
            return float(HAS_LINE[own])
        return mean(chance(own | bit, theirs) + chance(own, theirs | bit) for bit in empty) / 2

    for own, theirs in [(0, 0), (0o020, 0), (0o003, 0o004), (0o021, 0o402), (0o007, 0o030)]:
        assert leaf_chance(own, theirs) == pytest.approx(chance(own, theirs))


@pytest.mark.parametrize("rules", RULES)
def test_a_search_that_follows_a_game_says_what_a_new_one_would(rules):
    game = random_game(3, seed=1, rules=rules)
    position, following = game.start, AlphaBeta(game.start, Stop())
    for move in game.moves:
        assert following.lead(20, 0) == AlphaBeta(position, Stop()).lead(20, 0)
        position.play(move)
        following.play(move)


@pytest.mark.parametrize("rules", RULES)
def test_a_proof_is_true_even_if_moves_were_left_out(rules):
    endings = [ending(depth, seed, rules, 9) for depth in (2, 3) for seed in range(60 // depth**2)]
    has_narrow_proof = False
    for position in filter(None, endings):
        truth = minimax(position)
        perfect = (max if position.to_move == "X" else min)(truth.values())
        for style in (None, VERY_NARROW):
            for effort in (1, 10, 100_000):
                value, best, _ = AlphaBeta(position, Stop(), style=style).verdict(effort, 0)
                if isinstance(value, str):
                    has_narrow_proof |= style is VERY_NARROW
                    assert score_for("X", value) == perfect == truth[best]
            assert style or isinstance(value, str)
    assert has_narrow_proof


@pytest.mark.parametrize("depth", [3, 4, 6])
def test_a_win_in_one_is_found_among_any_number_of_cells(depth):
    """At every level X has two places of the bottom row, and the last move is in the far corner."""
    corners = ["2,2/" * level for level in range(depth)]
    held = [f"{corner}{column},2=x" for corner in corners for column in (0, 1)]
    position = read_game("", depth=depth, set=held, to_move="x").position
    found = AlphaBeta(position, Stop(), style=VERY_NARROW).verdict(1, 0)
    assert found[:2] == ("X", ((2, 2),) * depth)


def test_of_several_wins_it_takes_the_quickest():
    for seed in range(8):
        [puzzle] = analysis.puzzles(Position(2), 1, 3, seed=seed)
        found = AlphaBeta(puzzle.game.position, Stop()).verdict(100_000, 0)
        assert found[:2] == (puzzle.game.to_move, puzzle.solution.first_moves[0])


def against(opponent, depth, rules, seed, effort=20):
    """A game in which the search plays O if the seed is odd, and X otherwise."""
    game, search = Game(depth, rules), AlphaBeta(Position(depth, rules), Stop())
    while game.to_move:
        if game.to_move == "XO"[seed % 2]:
            game.play(search.verdict(effort, seed << 20 | game.move_count).best)
        else:
            opponent(game, seed << 20 | game.move_count)
        search.play(game.turns_after(game.move_count - 1)[0].cell)
    return game


def by_chance(game, seed):
    play_randomly(game, 1, seed)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("depth", [2, 3])
def test_it_beats_random_play_with_either_side(depth, rules):
    assert [against(by_chance, depth, rules, seed).result for seed in (0, 1)] == ["X", "O"]


@pytest.mark.parametrize("depth", [3, 4])
def test_a_review_soon_shows_which_side_plays_at_random(depth):
    glyphs = []
    for seed in range(12 if depth == 3 else 1):
        game, winner = against(by_chance, depth, "standard", seed, 100), "XO"[seed % 2]
        nodes = list(analysis.review(game, effort=100).main_line())
        assert score_for(winner, nodes[len(nodes) // 2].value) >= 0.6
        glyphs += [node.turn.player == winner for node in nodes if node.note.glyph]
    assert depth == 4 or mean(glyphs) <= 0.1


@pytest.mark.parametrize(("depth", "games"), [(2, 12), (3, 3)])
def test_an_even_opening_stays_near_a_half_and_the_graph_does_not_saw(depth, games):
    """The players see as much as the review, so a move's own side should neither gain nor lose."""

    def by_the_search(game, seed):
        game.play(AlphaBeta(game.position, Stop()).verdict(300, seed).best)

    gains = []
    for seed in range(games):
        game = against(by_the_search, depth, "standard", seed, 300)
        nodes = list(analysis.review(game, effort=300).main_line())
        assert all(abs(node.value - 0.5) <= 0.1 for node in nodes[: len(nodes) // 10])
        for before, after in pairwise(nodes[: -len(nodes) // 5]):
            mover = after.turn.player
            gains.append(score_for(mover, after.value) - score_for(mover, before.value))
    assert abs(mean(gains)) < 0.005


def test_a_deep_review_names_its_costliest_moves_once():
    once = analysis.review(against(by_chance, 3, "standard", 1, 100), effort=100)
    marked = [node for node in once.main_line() if node.note.glyph]
    assert [(node.note.glyph, len(node.parent.children)) for node in marked] == [("?!", 2)] * 3
    assert write_study(analysis.review(once, effort=100)) == write_study(once)


def test_a_review_in_stretches_misses_no_position(monkeypatch):
    game = random_game(3, 30)
    alone = [next(verdicts(game.after(n).position, (), 50, 0, Stop())).value for n in range(31)]
    monkeypatch.setattr(reviewing, "with_a_second_look", lambda _, __, first_look, *___: first_look)
    assert [each.value for each in reviewing.judged(Study(game), effort=50)] == pytest.approx(alone)


@pytest.mark.parametrize(("depth", "moves", "fewest"), [(1, 9, 25), (2, 10, 30), (3, 40, 30)])
def test_searched_games_part_early(depth, moves, fewest):
    games = analysis.play(Position(depth), 30, effort=10 if depth == 3 else 1_000)
    assert len({game.moves[:moves] for game in games}) >= fewest


def test_varied_play_never_loses_plain_tic_tac_toe():
    assert {game.result for game in analysis.play(Position(1), 50)} == {"draw"}


def test_too_many_moves_to_see_are_drawn_as_their_boards(analyze):
    heat = re.findall(r"([\d,/]+)=\d+%", analyze("moves -d 5 --effort 1").stdout)
    assert len(heat) == 9**4 and {len(address(each)) for each in heat} == {4}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_moves_name_reads_back_in_the_inputs_notation(analyze, notation):
    line = f"moves -d 2 --notation {notation} --effort 1 --format json"
    for each in json.loads(analyze(line).stdout)["moves"]:
        assert read_game(each["name"], depth=2, notation=notation).moves == (address(each["move"]),)


def test_a_game_that_no_file_could_hold_is_cut_short_with_a_warning(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 100)
    with pytest.warns(InputWarning, match="game 1 stops unfinished at 100 moves"):
        [game] = analysis.play(Position(3), effort=1)
    assert game.move_count == 100


def test_a_win_in_one_is_found_at_depth_5():
    [puzzle] = analysis.puzzles(Position(5), 1, 1)
    assert puzzle.game.continued(puzzle.solution.moves).result == puzzle.game.to_move


def test_longer_wins_are_still_looked_for_if_little_of_a_deep_board_is_open():
    won = ["0,0=x", "1,0=x", "2,0=o", "0,1=o", "1,1=x", "2,1=x", "0,2=o", "1,2=o"]
    start = read_game("", depth=5, set=won, to_move="x")
    assert analysis.puzzles([start], 1, 2) == []


def test_a_game_stops_being_replayed_once_it_is_not_wanted():
    moves = self_play(Position(4), 0, 0, 0, stop := Stop())
    assert len(list(islice(moves, 10))) == 10
    stop.set()
    assert list(moves) == []

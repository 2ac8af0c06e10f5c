"""A review's lines and reasons: that they are true, short, and safe to write again."""

import csv
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from generate import Game, analysis, read_study
from generate.analysis.engine import Stop
from generate.analysis.evaluation import best_play
from generate.records.writing import write_study
from generate.rules import RULES, format_address
from generate.rules.solver import Search, search
from generate.study.mistakes import mistake_at
from tests.support import played, random_game

pytestmark = pytest.mark.slow

SLOW_WIN = "2,1 2,2 0,2 1,2 2,0"  # X passes over two wins in 2, and loses.


def mistakes_in(study):
    return list(filter(None, map(mistake_at, study.main_line())))


def summary(study):
    return [
        ([n.move for n in each.played], [n.move for n in each.better], each.reason)
        for each in mistakes_in(study)
    ]


def reviewed(text, **keywords):
    return write_study(analysis.review(read_study(text), **keywords))


def replayed(start, line):
    """Return the position before a line, and after each of its moves."""
    positions = [start]
    for node in line:
        positions.append(positions[-1].after(node.move))
    return positions


def wins_by_force(position, player):
    """Whether ``player`` can force a win, by trying every line to its end."""
    if position.result:
        return position.result == player
    outcomes = (wins_by_force(position.after(move), player) for move in position.legal_moves())
    return any(outcomes) if position.to_move == player else all(outcomes)


def check_win(line, other, winner, moves):
    assert other[-1].result != winner or (moves == 1 and other[1].result != winner)
    if moves:
        assert line[-1].result == winner
        assert [each.to_move for each in line].count(winner) == moves
        solver = Search(line[1], winner, moves)
        if line[0].to_move == winner:
            assert solver.cannot_escape(solver.root, moves - 1)
        else:
            assert solver.can_win(solver.root, moves)
    elif len(list(line[1].open_cells(()))) <= 10:
        assert wins_by_force(line[1], winner)


def check_board(line, other, winner, reason):
    holders = [each.holder(reason.board) for each in line]
    assert reason.board and holders[0] is None and other[-1].holder(reason.board) != winner
    assert [each.to_move for each in line[: holders.index(winner)]].count(winner) == reason.moves


def free_regions(line, player):
    """The regions of more than one board in which ``player`` gets to move, after a line's start."""
    own = [each.region for each in line[1:] if each.to_move == player]
    return [region for region in own if len(region) < line[0].depth - 1]


def check_reason(start, mistake):
    reason, mover = mistake.reason, start.to_move
    opponent = "O" if mover == "X" else "X"
    bad, good = replayed(start, mistake.played), replayed(start, mistake.better)
    if reason.kind == "loses-game":
        check_win(bad, good, opponent, reason.moves)
        if reason.moves != 1 and not bad[1].result:  # It says that the better move does not lose.
            assert mistake.better_value in (mover, "draw")
            assert len(list(good[1].open_cells(()))) > 10 or not wins_by_force(good[1], opponent)
    elif reason.kind == "leaves-game-lost":
        check_win(bad, good, opponent, reason.moves)
    elif reason.kind == "leads-to-free-move":
        assert reason.board in free_regions(bad, opponent) and not free_regions(good, opponent)
    elif reason.kind == "misses-free-move":
        assert reason.board in free_regions(good, mover) and not free_regions(bad, mover)
    elif reason.kind == "misses-win":
        check_win(good, bad, mover, reason.moves)
    elif reason.kind == "gives-board":
        check_board(bad, good, opponent, reason)
    elif reason.kind == "misses-board":
        check_board(good, bad, mover, reason)
    else:
        assert bad[1].region == reason.board and len(reason.board) < start.depth - 1
        assert good[1].result or len(good[1].region) == start.depth - 1


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("depth", "games", "kinds"), [(1, 20, 2), (2, 8, 4), (3, 2, 3)])
def test_every_reason_is_true_and_reviewing_again_changes_nothing(depth, games, kinds, rules):
    seen = Counter()
    for seed in range(games):
        game = random_game(depth, seed=seed, rules=rules)
        game = game.after(game.move_count - seed % 3)  # Some games stop at a mistake.
        study = analysis.review(game, effort=500)
        assert study.root.end.game().moves == game.moves
        for mistake in mistakes_in(study):
            node, reason = mistake.played[0], mistake.reason
            assert mistake.better[0] is node.parent.children[1]
            assert len(mistake.played) > 1 or node.turn.result
            for line in (mistake.played, mistake.better):
                assert len(line) <= (10 if depth == 3 else 8 if line[-1].turn.result else 5)
            if reason:
                check_reason(game.after(node.number - 1).position, mistake)
                seen[reason.kind] += 1
        text = write_study(study)
        assert reviewed(text, effort=500) == text
        assert summary(read_study(write_study(study.excerpt(comments=False)))) == summary(study)
    assert len(seen) >= kinds


def test_a_line_that_the_game_followed_is_not_repeated():
    study = analysis.review(played("0,0 1,1 1,0 2,2 2,0"))
    [mistake] = mistakes_in(study)
    assert mistake.played == study.main_line()[3:] and list(study.side_lines()) == ["4a"]


def test_a_mistake_at_the_end_is_punished_in_a_side_line():
    study = analysis.review(played("0,0 1,1 1,0 2,2"))
    [mistake] = mistakes_in(study)
    assert study.root.end is mistake.played[0] and mistake.played[1].turn.result == "X"
    assert mistake.played[1].parent is study.side_lines()["4b"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("7. 1,1)", "7. 1,1 {Mine.})"),
        ("7. 1,1)", "7. 1,1!)"),
        ("7. 1,1)", "7. 1,1 {[eval 0.9]})"),
        ("7. 1,1)", "7. 1,1 {[%clk 1]})"),
        ("6. 0,0 7. 1,1)", "6. 1,0 7. 1,1)"),
        ("6. 0,0 7. 1,1)", "6. 0,0 7. 1,0 8. 1,1)"),
        ("6. 0,0 7. 1,1)", "6. 0,0 (6. 1,1) 7. 1,1)"),
        ("6. 0,0 7. 1,1)", "6. 0,0)"),
        ("8. 0,0)", "8. 0,0 {Mine.})"),
        ("5. 0,0)", "5. 0,0 6. 1,1)"),
    ],
)
def test_what_the_author_does_to_a_line_stays(ours, theirs):
    def every_move(text):
        nodes = read_study(text).root.walk()
        return {(*(each.move for each in node.path), node.note) for node in nodes}

    text = reviewed(f"depth: 1\n{SLOW_WIN}")
    assert text.count(ours) == 1
    edited = text.replace(ours, theirs)
    again = reviewed(edited)
    assert every_move(edited) <= every_move(again)
    assert again.count("%clk") == edited.count("%clk") and reviewed(again) == again


def test_a_line_whose_first_move_is_changed_stays_but_loses_its_value():
    edited = reviewed(f"depth: 1\n{SLOW_WIN}").replace("(5. 0,1 ", "(5. 1,0 ")
    lines = read_study(reviewed(edited)).side_lines().values()
    [theirs] = (first for first in lines if (first.number, first.move) == (5, ((1, 0),)))
    assert (theirs.value, theirs.end.number) == (None, 7)


def test_a_game_that_goes_on_after_its_review_is_reviewed_afresh():
    study = analysis.review(played("0,0 1,1 1,0 2,2"))
    study.root.end.add("2,0")
    afresh = analysis.review(played("0,0 1,1 1,0 2,2 2,0"))
    assert write_study(analysis.review(study)) == write_study(afresh)


def test_the_authors_side_lines_keep_their_names():
    study = analysis.review(played("1,1 1,0 0,0"))
    study.main_line()[0].add("0,1")
    text = write_study(study)
    assert read_study(text).side_lines()["2b"].move == ((0, 1),) and reviewed(text) == text


def test_reviewing_a_side_line_leaves_the_games_own_review():
    text = reviewed(f"depth: 1\n{SLOW_WIN}")
    again = reviewed(f"line: 5a\n{text}")
    assert summary(read_study(again)) == summary(read_study(text)) and reviewed(again) == again


def test_a_review_with_one_move_side_lines_is_understood_and_replaced():
    """The file is from an earlier release, whose reviews only gave the better move."""
    text = Path(__file__).with_name("one_move_review.game").read_text()
    study = read_study(text)
    assert {len(each.better) for each in mistakes_in(study)} == {1}
    assert any(each.reason for each in mistakes_in(study))
    game = Game(2).continued(study.root.end.game().moves)
    assert reviewed(text, effort=500) == write_study(analysis.review(game, effort=500))


def test_the_better_move_is_the_quickest_win():
    better = analysis.review(played(SLOW_WIN)).side_lines()["5a"]
    assert format_address(better.move) in ("0,1", "1,1") and better.end.number == 7


@pytest.mark.parametrize("depth", [1, 2])
def test_quicker_wins_are_ranked_first_and_are_the_hard_opponents_choice(depth):
    def length(position, move):
        solver = Search(position.after(move), position.to_move, 3)
        return next((left + 1 for left in range(3) if solver.cannot_escape(solver.root, left)), 4)

    games = [random_game(depth, seed=seed) for seed in range(100 if depth == 1 else 15)]
    endings = [game.after(game.move_count - back).position for game in games for back in range(6)]
    has_slower_wins = 0
    for position in endings:
        if (solution := search(position, 2)) and solution.length == 2:
            wins = [each.move for each in analysis.moves(position, effort=5_000) if each.score == 1]
            lengths = [length(position, move) for move in wins]
            assert all(one <= other for one, other in pairwise(lengths))
            assert next(best_play(position, 300_000, 0, Stop())) in solution.first_moves
            has_slower_wins += lengths[-1] > 2
    assert has_slower_wins


def test_the_csv_ends_with_each_players_totals(analyze):
    Path("a.game").write_text("depth: 1\n1,1?! 1,0 1,2 0,0?")
    header, row = csv.reader(analyze("review a.game --format csv").stdout.splitlines())
    assert header[6:9] == ["x_mistakes", "o_mistakes", "deciding_move"]
    assert dict(zip(header[9:], map(int, row[9:]), strict=True)) == {
        **{"x_doubtful": 1, "x_plain_mistakes": 0, "x_blunders": 1},
        **{"o_doubtful": 0, "o_plain_mistakes": 1, "o_blunders": 1},
    }

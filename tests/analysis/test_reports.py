"""What figures say of a reviewed game."""

import re
from functools import cache

import pytest

from generate import InputError, analysis, loads, read_study, render, solve
from generate.notes.annotation import score_for
from generate.phrases import Phrasebook
from generate.phrases.languages import LANGUAGES
from generate.rules import SPOTS, opponent_of
from generate.rules.board import LINES
from generate.scene.shapes import Rect
from generate.study.mistakes import mistake_at
from tests.support import groups, random_game, shapes, texts

MISSED = """depth: 1
graph: yes
[X "Ann"]
{[eval draw]} 0,0 {[eval draw]} 1,0?? {Too far. [eval X]} (2. 1,1 {[eval draw]})
1,1 {Good. [eval X]} 2,2 {[eval X]} 0,1 {[eval X]} 0,2 {[eval X]} 2,1 {[eval X]}"""


@cache
def reviewed(depth, seed, rules="standard"):
    return analysis.review(random_game(depth, seed=seed, rules=rules), effort=30)


def panels(scene):
    return [scene._replace(nodes=(each,)) for each in groups(scene.nodes, "panel")]


def replayed(position, nodes):
    position = position.copy()
    return [position.play(node.move) for node in nodes]


def wins(turns, player, sentence):
    """Whether ``player`` wins, in ``turns``, a board that ``sentence`` names."""
    name = re.search(r"the ([\w-]+) (?:board|group)\.$", sentence)[1]
    spot = next(each for each in SPOTS if Phrasebook().spot(each) == name)
    boards = [each.board for turn in turns for each in turn.settled if each.result == player]
    return any(b[:1] == (spot,) and (len(b) > 1) == ("inside" in sentence) for b in boards)


def is_true(sentence, node):
    mover, opponent, before = node.turn.player, node.turn.opponent, node.parent.game().position
    played, better = (replayed(before, line) for line in mistake_at(node)[:2])
    after, facts = node.game().position, sentence.replace(opponent, "B").replace(mover, "A")
    if facts == "This lets B win the game at once.":
        return solve(after, 1)
    if facts == "A could have won the game at once.":
        return solve(before, 1) and played[0].result != mover
    if facts == "This lets B force a win." and isinstance(node.parent.value, float):
        return False  # Nothing proves that the game was not lost already.
    if facts in ("This lets B force a win.", "After this, B can force a win."):
        return node.value == opponent and (
            played[-1].result != opponent or after.result or solve(after, len(played))
        )
    if facts == "A could have forced a win.":
        is_played_out = better[-1].result == mover
        return node.parent.value == mover != node.value and (
            not is_played_out or solve(before, len(better))
        )
    if facts.startswith("This sends B to a closed board"):
        return before.after(node.move).closed_place(node.move[1:]) and not better[0].escalated
    if facts.endswith("a free choice of board."):
        line, player = (better, mover) if facts.startswith("After") else (played, opponent)
        regions = [t.region for t in line if t.opponent == player and not t.result]
        return any(len(region) < before.depth - 1 for region in regions)
    claims = {
        "This lets B win ": (played[:2], opponent),
        "B goes on to win ": (played, opponent),
        "A could have won ": (better[:1], mover),
        "After the better move, A goes on to win ": (better, mover),
    }
    [claim] = (claims[start] for start in claims if facts.startswith(start))
    return wins(*claim, sentence)


def won_by_one_more_mark(position, player):
    """The boards in which ``player`` would get a line by a mark in some open cell."""
    for cell in position.open_cells(()):
        for size in reversed(range(len(cell))):
            board = cell[:size]
            held = {SPOTS.index(at) for at in SPOTS if position.holder((*board, at)) == player}
            held.add(SPOTS.index(cell[size]))
            if position.holder(board) or not any(held >= set(line) for line in LINES):
                break
            yield board


def is_named(board, sentence):
    if not board or sentence.endswith("the game"):
        return not board and sentence.endswith("the game")
    is_inside = "inside" in sentence
    return f"the {Phrasebook().spot(board[0])} " in sentence and (len(board) > 1) == is_inside


def check_account(said, loser, moves):
    """Check each sentence about a lasting fall, by replaying its ``moves``."""
    winner, before = opponent_of(loser), moves[0].parent.game().position
    turns, after = replayed(before, moves), moves[-1].game().position
    settled = [each for turn in turns for each in turn.settled]
    change, *sentences = said.removesuffix(".").split(". ")
    was, now = (round(100 * score_for(loser, n.value)) for n in (moves[0].parent, moves[-1]))
    assert change == f"{loser}'s chances go from {was}% to {now}%" and was - now >= 15 and sentences
    for sentence in sentences:
        if sentence.startswith("Free choices"):
            free = [turn.opponent for turn in turns[:-1] if turn.escalated]
            counts = f"{free.count(winner)} for {winner}, {free.count(loser)} for {loser}"
            assert sentence.endswith(counts)
        elif sentence.startswith(f"{winner} is then one move from winning"):
            assert any(is_named(board, sentence) for board in won_by_one_more_mark(after, winner))
        elif sentence.startswith(f"{winner} wins no board"):
            assert all(each.result != winner for each in settled)
        else:
            won = [each.board for each in settled if each.result == sentence[0]]
            largest = [board for board in won if len(board) == min(map(len, won))]
            count = re.fullmatch(r"[XO] wins (\d*).*", sentence)[1]
            assert len(largest) == int(count or 1)
            assert "the " not in sentence or all(is_named(board, sentence) for board in largest)


@pytest.mark.parametrize("rules", ["standard", "majority", "open"])
@pytest.mark.parametrize(("depth", "seeds"), [(1, 12), (2, 5), (3, 1)])
def test_every_sentence_of_a_report_is_true(depth, seeds, rules):
    checked = 0
    for study in (reviewed(depth, seed, rules) for seed in range(seeds)):
        moves, told = study.main_line(), set()
        if not (mistakes := {node for node in moves if node.note.glyph in ("?", "??")}):
            continue
        for entry in panels(render(study, moves="mistakes", steps=True).scene)[1:]:
            title = texts(entry, name="heading")[0]
            first, *last = map(int, re.findall(r"\d+", title))
            said = " ".join(texts(entry, name="note"))
            if last:
                check_account(said, title.split()[4], moves[first - 1 : last[0]])
            else:
                told.add(node := moves[first - 1])
                assert not said or is_true(said, node), (said, node)
            checked += bool(said)
        assert mistakes <= told
    assert checked


@pytest.mark.parametrize("moves", ["mistakes", "notes"])
def test_a_report_has_one_graph_the_totals_and_each_better_move(moves):
    figure = loads(MISSED, moves=moves, steps=True)
    summary, entry, *others = panels(figure.scene)
    assert len(groups(figure.scene.nodes, "graph")) == 1 and len(others) == (moves == "notes")
    assert texts(summary, name="heading") == ["Ann wins after 7 moves"]
    assert texts(summary, name="totals") == ["Bad mistakes", "0", "1"]
    assert " / ".join(texts(entry)) == (
        "Move 2: a bad mistake by O / This lets Ann force a win. Too far."
        " / O's chances: 0% / As played / O's chances: 50% / Better"
    )


@pytest.mark.parametrize(
    "options",
    [
        {"moves": "mistakes", "steps": True},
        {"moves": "mistakes", "steps": True, "graph": False, "size": "a4"},
        {"moves": "mistakes", "animate": False},
        {},
    ],
    ids=str,
)
def test_a_saved_review_draws_the_same_again(options):
    figure = render(reviewed(2, 1), **options)
    assert texts(figure.scene, 0 if options else None) and loads(figure.svg).svg == figure.svg


@pytest.mark.parametrize("depth", [2, 3])
def test_a_report_on_paper_keeps_every_panel_on_its_page(depth):
    scene = render(reviewed(depth, 0), moves="mistakes", steps=True, size="a4").scene
    for page, nodes in zip(scene.pages, scene.nodes, strict=True):
        lines = [each.y for each in shapes(scene._replace(nodes=(nodes,))) if hasattr(each, "text")]
        assert page.y < min(lines) and max(lines) < page.y + page.height


def first_mistake(study):
    """The first move that is marked ``?`` or ``??``, and whose lines both have several moves."""
    marked = (node for node in study.main_line() if node.note.glyph in ("?", "??"))
    return next(node for node in marked if min(map(len, mistake_at(node)[:2])) > 1)


def pair(depth, kind, **options):
    """A mistake of a game at ``depth``, as a fork or as the one entry of a report."""
    study = reviewed(depth, 0)
    if kind == "fork":
        return render(study, line=first_mistake(study).number, **options).scene
    return render(study, moves="mistakes", steps=True, **options).scene


def places_of_the_pair(scene):
    """Where the first "Better" stands, and the "As played" that goes with it."""
    drawn = [each for each in shapes(scene) if hasattr(each, "text")]
    better = next(index for index, each in enumerate(drawn) if each.text == "Better")
    return [each for each in drawn[:better] if each.text == "As played"][-1], drawn[better]


@pytest.mark.parametrize("kind", ["fork", "report"])
@pytest.mark.parametrize(
    ("depth", "size", "is_stacked"),
    [
        (2, 360, False),
        (3, None, True),
        (3, 360, True),
        (3, 900, False),
        (3, "a4", False),
        (3, "1200x630", False),
    ],
)
def test_a_pair_is_side_by_side_only_where_each_side_can_be_read(kind, depth, size, is_stacked):
    slides = {"panels": "1x1"} if (kind, size) == ("report", "1200x630") else {}
    played, better = places_of_the_pair(pair(depth, kind, size=size, **slides))
    if is_stacked:
        assert played.x == pytest.approx(better.x) and played.y < better.y
    else:
        assert played.y == pytest.approx(better.y) and played.x < better.x


@pytest.mark.parametrize("panels", ["2x2", "3x2", "1x4"])
def test_the_better_move_is_the_neighbour_of_the_one_played(panels):
    text = MISSED.replace("(2. 1,1", "(2. 2,2?) (2. 1,1")
    scene = loads(text, line=2, panels=panels).scene
    assert texts(scene, name="heading")[:3] == ["As played", "Better", "Instead"]
    played, better = places_of_the_pair(scene)
    assert played.x == pytest.approx(better.x) or played.y == pytest.approx(better.y)


def test_a_pair_numbers_each_line_from_1():
    lines = mistake_at(first_mistake(reviewed(3, 0)))[:2]
    expected = [str(number + 1) for line in lines for number in range(len(line))]
    assert texts(pair(3, "fork"), name="numbers") == expected


def test_a_description_starts_with_the_mistake_and_lists_only_its_lines():
    fork = loads(MISSED, line=2)
    verdict = "Move 2: a bad mistake by O. This lets Ann force a win. "
    assert fork.alt_text == fork.scene.description
    assert fork.alt_text.startswith(
        f"{verdict}As played: O at 1,0. Too far. Better: O at 1,1. Tic-tac-toe. Addresses"
    )
    assert loads(MISSED, moves=2).alt_text.startswith(verdict)
    assert loads(MISSED, moves="mistakes", steps=True).alt_text == f"Tic-tac-toe. {verdict.strip()}"
    assert "force a win" not in loads(MISSED, line=2, quiz=True).alt_text


def test_only_with_four_levels_in_view_has_each_move_of_a_line_a_close_up():
    assert not groups(pair(3, "fork").nodes, "close-ups")
    scene = loads("1,1/1,1/1,1/0,0 2,2 (2. 0,1 3. 1,2) 1,0", line=2).scene
    assert texts(scene, name="close-ups") == ["1", "2", "1", "2"]
    assert not groups(scene.nodes, "ladder")


def test_a_report_shrinks_a_little_to_save_a_page():
    study = reviewed(2, 0).copy()
    marked = [node.number for node in study.main_line() if node.note.glyph in ("?", "??")]
    for node in study.main_line():
        if node.number in marked[6:]:
            node.annotation = node.annotation._replace(glyph="")
        node.annotation = node.annotation._replace(value=None, commands=())  # So it has no falls.
    scene = render(study, moves="mistakes", steps=True, size="a4").scene
    assert (len(panels(scene)), len(scene.pages)) == (7, 1)


@pytest.mark.parametrize("moves", ["2", "2-2"])
def test_a_reviewed_mistake_has_its_reason_without_a_graph(moves):
    study = analysis.review(read_study("depth: 1\n1,1 1,0 0,0 {Later.} (3. 2,0 {Mine.})"))
    figure = render(study, moves=moves, animate=False, graph=False)
    assert texts(figure.scene, name="note") == ["This lets X force a win."]
    assert loads(figure.svg).svg == figure.svg
    assert "Later" not in figure.svg and "Mine" not in figure.svg
    assert not texts(render(study, moves=moves, graph=False, quiz=True).scene, name="note")


def test_a_still_of_a_mistake_says_why():
    said = texts(loads(MISSED, moves=2, animate=False).scene)
    assert "Move 2: a bad mistake by O" in said and "This lets Ann force a win." in " ".join(said)


def test_a_move_and_its_alternative_have_headings_above_and_share_one_graph():
    scene = loads(MISSED, line=2).scene
    assert texts(scene, name="heading") == ["Move 2: a bad mistake by O", "As played", "Better"]
    assert len(groups(scene.nodes, "graph")) == 1 and not groups(scene.nodes, "branch")
    assert [each for each in texts(scene, name="graph") if not each.isdigit()] == [
        "X wins",
        "even",
        "O wins",
        "move",
    ]


@pytest.mark.parametrize(
    "options", [{"explain": True}, {"panels": "2x2"}, {"view": "zoom"}], ids=str
)
def test_a_fork_that_needs_whole_panels_still_has_one_graph(options):
    figure = loads(MISSED, line=2, **options)
    assert len(panels(figure.scene)) == 3 and len(groups(figure.scene.nodes, "graph")) == 1
    assert loads(figure.svg).svg == figure.svg


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_a_report_has_no_english_in_another_language(lang):
    english, other = (
        texts(render(reviewed(2, 1), moves="mistakes", steps=True, lang=each).scene)
        for each in ("en", lang)
    )
    assert not {each for each in english if re.search("[a-z]", each)} & set(other)


def test_mistakes_are_the_moves_marked_with_one_question_mark_or_two():
    study = read_study("depth: 1\n0,0?! 1,0? 2,0!? 0,1?? 1,1")
    assert render(study, moves="mistakes").scene.holds[0].label == "Move 2: a mistake by O"
    assert len(render(study, moves="mistakes").scene.holds) == 2
    with pytest.raises(InputError, match=r"no move is marked \? or \?\?"):
        loads("depth: 1\n0,0?!", moves="mistakes")


@pytest.mark.parametrize("options", [{"animate": False}, {"panels": "1x1"}], ids=str)
def test_a_board_fills_the_height_of_a_card_or_a_slide(options):
    options = {**options, "moves": "20-20", "size": "1200x630", "highlight": ["0,0", "2,2"]}
    scene = render(reviewed(3, 0), **options).scene
    corners = [each for each in shapes(scene, name="washes") if isinstance(each, Rect)]
    height = max(each.y + each.height for each in corners) - min(each.y for each in corners)
    assert height > 0.85 * scene.bounds.height


@pytest.mark.parametrize(("depth", "first_page"), [(2, 12), (3, 4)])
def test_a_sheet_of_paper_takes_only_as_many_boards_as_can_be_read(depth, first_page):
    scene = render(random_game(depth, 13), steps=True, size="a4").scene
    assert len(groups(scene.nodes[:1], "panel")) == first_page


@pytest.mark.parametrize("depth", [2, 3])
def test_the_band_of_a_won_game_passes_the_centres_of_all_three_boards(depth):
    games = (random_game(depth, seed=seed) for seed in range(20))
    won = next(game for game in games if game.result in ("X", "O"))
    [band] = shapes(render(won, animate=False).scene, name="win")
    _, (_, reach) = band.steps
    assert max(map(abs, reach)) > 60  # from the first centre to the third

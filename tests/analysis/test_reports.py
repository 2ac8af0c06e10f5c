"""What figures say of a reviewed game."""

import re
from functools import cache

import pytest

from generate import InputError, analysis, loads, read_study, render, solve
from generate.phrases import Phrasebook
from generate.phrases.languages import LANGUAGES
from generate.rules import SPOTS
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
    if facts == "This lets B force a win.":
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
    claims = {
        "This lets B win ": (played[:2], opponent),
        "B goes on to win ": (played, opponent),
        "A could have won ": (better[:1], mover),
        "After the better move, A goes on to win ": (better, mover),
    }
    [claim] = (claims[start] for start in claims if facts.startswith(start))
    return wins(*claim, sentence)


@pytest.mark.parametrize("rules", ["standard", "majority", "open"])
@pytest.mark.parametrize(("depth", "seeds"), [(1, 12), (2, 5), (3, 1)])
def test_every_sentence_of_a_report_is_true(depth, seeds, rules):
    checked = 0
    for study in (reviewed(depth, seed, rules) for seed in range(seeds)):
        if mistakes := [node for node in study.main_line() if node.note.glyph in ("?", "??")]:
            _, *entries = panels(render(study, moves="mistakes", steps=True).scene)
            for node, entry in zip(mistakes, entries, strict=True):
                if sentence := " ".join(texts(entry, name="note")):
                    assert is_true(sentence, node), (sentence, node)
                    checked += 1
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
    """Where the first "As played" and the first "Better" stand."""
    drawn = [each for each in shapes(scene) if hasattr(each, "text")]
    return [next(each for each in drawn if each.text == text) for text in ("As played", "Better")]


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
    played, better = places_of_the_pair(pair(depth, kind, size=size))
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
    study = reviewed(2, 0)
    marked = [node.number for node in study.main_line() if node.note.glyph in ("?", "??")]
    for node in study.main_line():
        if node.number in marked[6:]:
            node.note = node.note._replace(glyph="")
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

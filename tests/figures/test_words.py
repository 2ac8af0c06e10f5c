"""What the figures say, held against what can really be played."""

import re
from string import Formatter

import pytest

from generate import load, read_game, render
from generate.phrases import Phrasebook
from generate.phrases.catalogue import CATALOGUE
from generate.phrases.sending import reason, stage_destinations
from generate.rules import RULES, is_inside
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    ROOT,
    SENT_ANYWHERE,
    X_WINS_PLAIN,
    deep_move,
    played,
    random_game,
    rows,
    texts,
)

MAJORITY = next(row for row in rows("rules.jsonl") if row["name"] == "majority decides")
MOST_REPLIES = 100  # Past this many, a stage's replies are too many to try them all.


def explanation(game, time=None, **options):
    return " ".join(texts(render(game, explain=True, **options).scene, time, "explanation"))


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        (played("1,1/2,0"), "X took the top-right cell. O must play in the top-right board."),
        (played("1,0/2,1/0,2"), "without its first step. O must play in the framed board."),
        (played(OPENING), "O must play in the framed board."),
        (played(ONE_LEVEL_UP), "X may play in any open board inside the middle board."),
        (played(SENT_ANYWHERE), "a board that X has won. O may play in any open board."),
        (played(X_WINS_PLAIN), "X has three in a line, and wins the game."),
        (played(MAJORITY["moves"], "majority"), "so X wins with more boards."),
        (played(MAJORITY["moves"]), "so the game is drawn."),
        (played("1,1"), "O may take any empty cell."),
    ],
)
def test_a_move_in_plain_words(game, ending):
    assert explanation(game).endswith(ending)


@pytest.mark.parametrize(
    ("theme", "color", "name"),
    [("light", None, "green"), ("dark", None, "lower row"), ("light", "zoom3=tan", "lower row")],
)
def test_a_colour_is_only_named_if_it_is_that_colour(theme, color, name):
    closed = {"2,2/0,1": "o"}
    game = read_game("0,0/1,1/2,2/0,1", set=closed, to_move="x")
    said = explanation(game, 5, view="zoom", theme=theme, color=color)
    assert "would play" in said and name in said


@pytest.mark.parametrize("options", [{"explain": True}, {"magnify": True}, {}], ids=str)
@pytest.mark.parametrize("game", [deep_move(3), deep_move(7), played(ONE_LEVEL_UP)], ids=repr)
def test_each_stage_of_a_zoom_has_words_of_its_own(game, options):
    scene = render(game, view="zoom", **options).scene
    labels = [re.sub(r"Stage \d+", "", hold.label) for hold in scene.holds]
    said = [(label, *texts(scene, h.middle)) for label, h in zip(labels, scene.holds, strict=True)]
    assert len(set(said)) == len(said)


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
@pytest.mark.parametrize("options", [{}, {"magnify": False}, {"magnify": False, "explain": True}])
@pytest.mark.parametrize("depth", [4, 9])
def test_a_deep_figure_says_how_many_levels_it_has(depth, view, options):
    said = " ".join(texts(render(deep_move(depth), view=view, **options).scene))
    assert f"{depth} levels" in said or f"Level 1 of {depth}" in said


def test_an_explained_set_up_says_where_to_play():
    assert explanation(read_game("", depth=2, region="1,1")) == "X must play in the middle board."
    assert explanation(read_game("", depth=3, region="any")) == "X may play in any open board."


def test_the_ladder_says_why_a_region_is_wide():
    said = " ".join(texts(render(played(ONE_LEVEL_UP)).scene, name="coming"))
    assert said == "Sent to a closed board: X may play in any open board inside the framed board"


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
def test_a_deep_figure_spells_no_address_and_says_nothing_twice(view):
    scene = render(deep_move(12), view=view, explain=True).scene
    for hold in scene.holds:
        said = [hold.label, *texts(scene, hold.middle)]
        assert not re.search(r"\d,\d", " ".join(said))
        assert len(set(said)) == len(said)


def test_an_open_board_inside_a_closed_one_is_not_called_closed():
    scene = load(ROOT / "examples/escalation-two-levels.game").scene
    assert "O is sent inside a larger board that X has won." in texts(scene)


def test_a_reply_that_could_free_the_next_player_is_allowed_for():
    said = explanation(random_game(3, 465, seed=6), 5, view="zoom")
    assert "unless a board closes" in said and "X may have to play" in said


def test_a_later_stage_does_not_claim_a_move_in_a_closed_board():
    scene = render(random_game(3, 424), view="zoom").scene
    assert scene.holds[2].label.endswith("closed board, O would play in the middle-right board")


def positions_after(position, moves):
    """Every position that so many legal moves lead to."""
    if moves == 0 or position.result:
        yield position
        return
    for cell in position.legal_moves():
        yield from positions_after(position.after(cell), moves - 1)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("depth", "seed", "stride"), [(1, 0, 1), (2, 1, 1), (3, 6, 3), (4, 2, 150)]
)
def test_every_claim_is_true_of_every_legal_reply(rules, depth, seed, stride):
    whole, checked = random_game(depth, seed=seed, rules=rules), set()
    game = whole.after(0)
    for cell in whole.moves[:-1]:
        game.play(cell)
        if (whole.move_count - game.move_count) % stride:
            continue
        position = game.position
        legal = set(position.legal_moves())
        first, *later = stage_destinations(game)
        assert first.player == position.to_move
        assert legal == set(open_cells(position, first.board))
        assert (first.key in ("must-play", "free-cell")) == (len(first.board) == depth - 1)
        for moves, claim in enumerate(later, start=1):
            if claim.key == "must-play" and len(legal) <= MOST_REPLIES:
                for reached in positions_after(position, moves):
                    assert reached.to_move == claim.player
                    assert is_inside(reached.region, claim.board)
                checked.add(claim.key)
            elif claim.key == "would-play":
                assert any(position.closed_place(each.board) for each in later[:moves])
    assert checked or depth < 3


def open_cells(position, board):
    if len(board) == position.depth:
        yield board
    else:
        for spot in position.open_spots(board):
            yield from open_cells(position, (*board, spot))


@pytest.mark.parametrize("rules", RULES)
def test_every_reason_for_an_escalation_names_its_real_cause(rules):
    whole, found = random_game(3, seed=6, rules=rules), set()
    position = whole.start
    for turn in whole.turns:
        position.play(turn.cell)
        if turn.escalated:
            said = reason(Phrasebook(), turn, whole.boards, rules)
            closed = position.closed_place(turn.sent_to)
            holder = position.holder(closed)
            cause = "drawn" if holder == "draw" else "full" if rules == "open" else f"{holder} has"
            assert cause in said and ("larger" in said) == (closed != turn.sent_to)
            found.add(said)
    assert len(found) > (0 if rules == "open" else 3)


def test_blanks_are_plain_names():
    for text in CATALOGUE.values():
        assert all(name is None or name.isalpha() for _, name, _, _ in Formatter().parse(text))

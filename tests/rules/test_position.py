import pytest

from generate import InputError, Position
from generate.rules import RULES, Game, Setup, arrange, setup_of
from tests.support import OPENING, address, played, random_game


def arranged(placed, depth=2, rules="standard", **more):
    items = (item.split("=") for item in placed.split())
    return arrange(Setup({address(at): result for at, result in items}, **more), depth, rules)


def test_who_holds_a_place():
    game = played(OPENING)
    places = ["1,1/0,0/2,2", "0,0/2,2/2,2", "1,1/0,0/2,1", "1,1/0,0", "1,1", ""]
    assert [game.holder(address(place)) for place in places] == ["X", "O", None, "X", None, None]
    assert game.holder("1,1/0,0") == "X"
    for bad in (address("1,1/1,1/1,1/1,1"), ((3, 0),), "1,1/1,1/1,1/1,1"):
        with pytest.raises(InputError, match="is not a cell or board at depth 3"):
            game.holder(bad)


def test_positions_are_equal_however_they_were_reached():
    assert played("0,0 1,1 2,2").position == played("2,2 1,1 0,0").position
    assert played("0,0 1,1 2,2").position != played("1,1 0,0 2,2").position
    assert arranged("0,0/1,1=X", sent_to=address("1,1")) == played("0,0/1,1").position
    assert arranged("0,0/1,1=X") != played("0,0/1,1").position


def test_a_branch_leaves_its_position_alone():
    start = Position(2)
    branch = start.after(address("0,0/1,1"))
    assert (start, start.marks) == (Position(2), {})
    assert branch.marks == {address("0,0/1,1"): "X"}
    game = Game.from_position(branch)
    game.play(address("1,1/2,2"))
    assert (game.start, game.turns[0].player, game.turns[0].number) == (branch, "O", 1)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_every_position_of_a_game_can_be_arranged(depth, rules):
    game = random_game(depth, seed=2, rules=rules)
    position = game.start
    for move in game.moves:
        position.play(move)
        assert arrange(setup_of(position), depth, rules) == position


def test_a_board_that_is_set_counts_towards_a_line():
    position = arranged("0,0=O 1,1=O 2,2/0,0=O 2,2/1,0=O", to_move="O")
    assert position.after(address("2,2/2,0")).result == "O"


@pytest.mark.parametrize(("rules", "region"), [("standard", ""), ("open", "1,1")])
def test_a_closed_region_escalates(rules, region):
    position = arranged("1,1=X", rules=rules, to_move="O", sent_to=address("1,1"))
    assert (position.region, position.escalated) == (address(region), rules == "standard")


def test_a_set_up_may_be_as_deep_as_a_game():
    cell = ((2, 1),) * 100
    position = arrange(Setup({cell: "X", cell[:50]: "O"}, "O", cell[:99]), 100, "standard")
    assert (position.holder(cell), position.region) == ("X", cell[:49])

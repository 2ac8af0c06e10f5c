import json

import pytest

from generate import Game, render
from tests.support import OPENING, X_WINS_PLAIN, address, played, rows


def txt(game, **options):
    return render(game, **options).to_bytes("txt").decode()


def cells(text, depth):
    """Read a diagram back: the sign at each address."""
    columns, lines = [0], [0]
    width = height = 1
    for level in range(depth):
        across, down = width + (3 if level else 1), height + 1
        columns = [place * across + at for place in range(3) for at in columns]
        lines = [place * down + at for place in range(3) for at in lines]
        width, height = 2 * across + width, 2 * down + height
    grid = text.splitlines()
    return {
        tuple((x // 3**p % 3, y // 3**p % 3) for p in reversed(range(depth))): grid[line][column]
        for y, line in enumerate(lines)
        for x, column in enumerate(columns)
        if grid[line][column] != " "
    }


@pytest.mark.parametrize("case", rows("rules.jsonl"), ids=lambda case: case["name"])
def test_a_diagram_reads_back_as_the_position(case):
    game = played(case["moves"], case["rules"])
    marks = {cell: "xo"[index % 2] for index, cell in enumerate(game.moves)}
    assert cells(txt(game), game.depth) == marks | dict.fromkeys(game.legal_moves(), "?")
    assert cells(txt(game, quiz=True), game.depth) == marks


def test_a_finished_game():
    assert txt(played(X_WINS_PLAIN)) == "x│x│x\n─┼─┼─\no│o│ \n─┼─┼─\n │ │ \n\nX wins.\n"


def test_an_empty_board_has_nothing_on_it():
    assert cells(txt(Game(4)), 4) == {}


def test_focus_shows_one_board_of_a_deep_game():
    move = "/".join(["1,1"] * 39 + ["1,1"])
    heading, _, board = txt(played(move), focus=move[:-4]).split("\n", 2)
    assert heading == f"Board {move[:-4]}"
    assert cells(board, 1) == {
        (spot,): "x" if spot == (1, 1) else "?" for spot in Game(1).open_spots(())
    }


def test_steps_wrap_into_rows():
    lines = txt(played("1,1/0,0 0,0/2,1 2,1/1,1 1,1/2,2"), steps=True).splitlines()
    assert [line.count("Move") for line in lines if "Move" in line] == [3, 1]
    assert max(map(len, lines)) <= 80


def test_steps_of_one_move_are_its_stages():
    panels = txt(played("1,0/2,1/0,2"), steps=True).split("Stage")[1:]
    assert [panel.count("?") for panel in panels] == [0, 9, 81]
    assert cells(panels[1].partition("\n")[2], 3)[address("2,1/0,2/1,1")] == "?"


def test_json():
    assert json.loads(render(played("1,1/0,0 0,0/2,1")).to_bytes("json")) == {
        "depth": 2,
        "rules": "standard",
        "moves": ["1,1/0,0", "0,0/2,1"],
        "to_move": "X",
        "region": "2,1",
        "escalated": False,
        "boards": {},
        "result": None,
        "start": None,
        "events": [],
        "notes": [],
        "tags": {},
        "lines": [],
    }
    assert json.loads(render(played(OPENING)).to_bytes("json"))["boards"] == {"1,1/0,0": "X"}


@pytest.mark.parametrize("case", rows("rules.jsonl"), ids=lambda case: case["name"])
def test_json_of_known_positions(case):
    found = json.loads(render(played(case["moves"], case["rules"])).to_bytes("json"))
    assert all(found[key] == case[key] for key in ("region", "escalated", "result"))
    assert (found["to_move"] is None) == (case["result"] is not None)
    assert "" not in found["boards"]

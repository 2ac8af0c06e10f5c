"""Positions: set up with options, typed as grids, and written by other programs."""

import json
from pathlib import Path

import pytest

from generate import InputError, InputWarning, load, read_game, render
from generate.formats import FORMATS
from generate.rules import RULES, SPOTS, format_address, play_randomly
from tests.support import DATA, address, played, random_game, shapes, texts

CASES = DATA / "positions"
PLAYED = played(
    "2,0/0,2 0,2/0,2 0,2/1,1 1,1/1,2 1,2/0,1 0,1/1,2 1,2/2,0 2,0/0,1 0,1/0,0 0,0/0,0 0,0/0,2"
    " 0,2/2,1 2,1/0,2 0,2/0,0 0,0/2,0 2,0/2,2 2,2/0,1 0,1/2,0 2,0/1,2 1,2/0,0 0,0/2,1 2,1/1,2"
    " 1,2/1,2 1,2/0,2 0,2/1,0 1,0/2,1 2,1/1,1 1,1/2,2 2,2/1,0 1,0/0,2 0,2/2,0 2,0/1,0 1,0/1,2"
    " 1,2/1,0 1,0/0,0 0,0/1,0 1,0/1,1 1,1/1,0 1,0/0,1 0,1/2,1 2,1/0,1 0,1/0,1 0,1/1,1 1,1/0,2"
    " 0,2/0,1 0,1/0,2 0,2/1,2"
)


def case(name):
    return (CASES / name).read_text(encoding="utf-8-sig")


def refusal(text, **options):
    with pytest.raises(InputError) as error:
        read_game(text, **options)
    return str(error.value)


@pytest.mark.parametrize(
    "name",
    ["typed.game", "ruled.txt", "our-text.txt", "openspiel.txt", "utttai.txt", "ultimattt.txt"],
)
def test_forms_that_name_themselves(name):
    game = load(CASES / name).game
    assert (game.position, game.move_count) == (PLAYED.position, 0)
    assert game.boards == {address("1,1"): "O", address("0,2"): "X"}
    assert read_game(f"{case(name)}\n1,1").moves == (address("1,2/1,1"),)


def test_a_spreadsheet_says_nothing_of_the_region():
    figure = load(CASES / "spreadsheet.csv")
    assert (figure.game.position.marks, figure.game.region) == (PLAYED.position.marks, ())
    assert shapes(figure.scene, name="region") == []
    assert figure.scene.description.endswith(" O to play.")
    assert b"?" not in figure.to_bytes("txt")


def test_nine_groups_are_boards_only_when_the_notation_says_so():
    text = case("by-board.txt")
    assert read_game(text, notation="1-9").position == PLAYED.position
    counted = text.replace(" o 8", " o 7").replace(".x.x.....", "1x1x5")
    assert read_game(counted, notation="0-8").position == PLAYED.position
    assert "boards or rows. If they are boards, add notation='1-9'" in refusal(text)


@pytest.mark.parametrize("notation", ["1-9", "0-8"])
@pytest.mark.parametrize("text", ["9/9/9/9/9/9/9/9/X8 O 1", "9/9/9/9/9/9/9/1O7/X8 X 5"])
def test_a_ufen_is_not_taken_for_boards(text, notation):
    with pytest.raises(InputError, match="written in nine rows"):
        read_game(text, notation=notation)


def test_groups_that_only_make_sense_as_rows_are_not_taken_for_boards():
    with pytest.raises(InputError, match="written in nine rows"):
        read_game("9/9/9/9/9/9/9/9/x8 o 7", notation="1-9")
    assert read_game("9/9/9/9/9/9/9/9/x8 o 1", notation="1-9").holder(((2, 2), (0, 0))) == "X"


def test_a_position_may_be_an_argument_a_link_or_a_tag(command):
    digits = case("utttai.txt").strip()
    for argument in (digits, f"https://example.org/init?state={digits}", case("ultimattt.txt")):
        assert json.loads(command([argument, "--format", "json"]).stdout)["region"] == "1,2"
    record = f'[Event "A puzzle"]\n[FEN "{case("ultimattt.txt").strip()}"]\n24... E2'
    game = read_game(record, notation="algebraic")
    assert (game.start, game.moves) == (PLAYED.position, (address("1,2/1,1"),))


@pytest.mark.parametrize(
    "text",
    [
        "x..\n...\n.o.",
        "X - -\n- - -\n- O -",
        "x--\n---\n-o-",
        "X|_|_\n_|_|_\n_|O|_",
        " x |   |\n---+---+---\n   |   |\n---+---+---\n   | o |",
        "x| | \n-----\n | | \n-----\n |o| ",
        "x|.|.\n-----\n.|.|.\n-----\n.|o|.",
        "| x |   |   |\n|---|---|---|\n|   |   |   |\n|   | o |   |",
        "+---+---+---+\n| x | . | . |\n+---+---+---+\n| . | . | . |\n| . | o | . |\n+---+---+---+",
        "x;;\n;;\n;o;",
        "x\t\t\n\t\t\n\to\t",
        '"x","",""\n"","",""\n"","o",""',
        "```\n  x \xb7 \xb7  # top\n  \xb7 \xb7 \xb7\n  \xb7 o \xb7\n```",
    ],
)
def test_grids_as_people_type_them(text):
    assert read_game(text).position.marks == {address("0,0"): "X", address("1,2"): "O"}


@pytest.mark.parametrize("divider", [",", ";", "\t"])
def test_a_spreadsheets_empty_first_rows_count(divider):
    text = "depth: 1\n,,\n,,\n,x,".replace(",", divider)
    assert read_game(text).position.marks == {address("1,2"): "X"}


def test_a_spreadsheet_may_leave_gaps_between_boards():
    rows = [row.split(",") for row in case("spreadsheet.csv").splitlines()]
    lines = [",".join([*row[:3], "", *row[3:6], "", *row[6:]]) for row in rows]
    text = "\n".join(["sep=,", *lines[:3], "," * 10, *lines[3:6], "," * 10, *lines[6:]])
    assert read_game(text).position.marks == PLAYED.position.marks


ROWS = case("typed.game").splitlines()[3:]
DIGITS = case("utttai.txt")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (case("short-row.game"), {}, "line 11: this row of the grid has 8 cells, but needs 9"),
        ("\n".join(ROWS[:-1]), {}, "line 1: the grid that starts here has 8 rows, but needs 9"),
        ("\n".join([*ROWS[:-1], "---------"]), {}, "has 8 rows"),
        ("\n".join(ROWS).replace("xxo x..", "xxo k.."), {}, "line 10: 'k' is not a cell"),
        ("\n".join(ROWS), {"depth": 3}, "depth: is 3, but the position has depth 2"),
        ("\n".join(ROWS), {"set": "0,0/0,0=x"}, "0,0/0,0 is set twice"),
        ("xxx\nooo\n...", {}, "line 1: both players have three in a line in the whole board"),
        ("xx.\n...\n...", {}, "X has 2 marks and O has 0; say whose turn it is"),
        ("x?.\n.o.\n...", {}, "? marks the legal cells, but leaves out 6 cells"),
        ("1,1/0,0\n" + DIGITS, {}, "line 2: a position must come before the moves"),
        (DIGITS * 2, {}, "holds 2 games"),
        (DIGITS[:81] + "1" + DIGITS[82:], {}, "board 0,0 is said to be won by X, but"),
        (DIGITS[:85] + "0" + DIGITS[86:], {}, "board 1,1 is said to be undecided, but"),
        (DIGITS[:92] + "1", {}, "the whole board is said to be won by X"),
        (case("our-text.txt").replace("X has won", "O has won"), {}, "board 0,2 is said to be"),
        ("to-move: x\n" + DIGITS, {}, "line 1: to-move: contradicts the position"),
        (case("openspiel.txt").replace("d: 7", "d: 9"), {}, "line 14: Forced board must be 0 to 8"),
        ("X to play.", {}, "there is no grid"),
        ("depth: 2\nset: 1,1/1,1/1,1=x", {}, "line 2: set: 1,1/1,1/1,1 is too deep"),
        ("", {"set": ["1,1/1,1=x", "1,1/1,1=x"]}, "1,1/1,1 is set twice"),
        ("", {"set": "1,1/1,1=draw", "depth": 2}, "is a cell; only a board is drawn"),
        ("", {"set": "1,1"}, "must be ADDRESS=x, ADDRESS=o or ADDRESS=draw"),
        ("", {"set": "1,1=x", "depth": 2}, "a whole board is set, so the marks cannot be counted"),
        ("", {"region": "1,1/1,1", "depth": 2}, "region: 1,1/1,1 is not a board"),
        ("", {"to_move": "o"}, "no marks to show its depth"),
        ("0,0/0,0", {"region": "1,1"}, "outside board 1,1, where the set-up sent X"),
        ("0,0/0,0", {"set": "0,0/0,0=x"}, "move 1 (O): 0,0/0,0 was taken by X in the set-up"),
        ('[FEN "9/9/9"]\n1... E6', {"notation": "algebraic"}, "line 1: the position in this tag"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_errors_name_the_line_and_the_cause(text, options, message):
    assert message in refusal(text, **options)


@pytest.mark.parametrize(
    "text",
    [
        "." * 40 + "x" + "." * 40,
        DIGITS[:81],
        "9/9/9/9/4x4/9/9/9/9",
        "9/9/9/9/4x4/9/9/9/9 e5 o 1",
        ",".join(DIGITS[:81]),
        json.dumps([[int(digit) for digit in DIGITS[at : at + 9]] for at in range(0, 81, 9)]),
        json.dumps({"board": list(DIGITS[:81])}),
    ],
    ids=lambda text: text[:24],
)
def test_a_position_in_no_known_form_is_called_a_position(text):
    assert "position" in refusal(text) and "grid" in refusal(text)


def test_two_lines_in_a_board_need_a_winner():
    cells = ["1,1/0,0; 1,1/1,0; 1,1/2,0=x", "1,1/0,1; 1,1/1,1; 1,1/2,1=o"]
    assert "three in a line in board 1,1; say who won it" in refusal("", set=cells)
    assert read_game("", set=[*cells, "1,1=o"], to_move="x").boards == {address("1,1"): "O"}
    with pytest.warns(InputWarning, match="board 1,1 is set as won by O, against a line"):
        assert read_game("", set=[cells[0], "1,1=o"], to_move="x").holder(address("1,1")) == "O"


@pytest.mark.parametrize(
    ("options", "depth"),
    [
        ({"set": "1,1=x"}, 1),
        ({"set": {address("1,1/0,0/2,2"): "X"}}, 3),
        ({"set": "1,1=draw", "to_move": "x"}, 2),
        ({"region": "1,1/0,0"}, 3),
        ({"set": "1,1=x", "to_move": "o", "notation": "rowcol"}, 2),
    ],
)
def test_a_set_up_gives_the_depth(options, depth):
    assert read_game("", **options).depth == depth


def by_board(position, signs):
    places = [(board, cell) for board in SPOTS for cell in SPOTS]
    return "".join(signs[position.holder(place)] for place in places)


def other_programs_forms(position):
    """Depth 2 as other programs write it, with the notation that each needs."""
    region = SPOTS.index(position.region[0]) if position.region else None
    player, boards = position.to_move or "X", [position.holder((spot,)) for spot in SPOTS]
    digits = {None: "0", "X": "1", "O": "2", "draw": "3"}
    signs = {None: ".", "X": "X", "O": "O", "draw": "#"}
    ending = f"{digits[player]}{9 if region is None else region}{digits[position.result]}"
    yield by_board(position, digits) + "".join(map(digits.get, boards)) + ending, "xy"
    cells = by_board(position, signs)
    groups = "/".join(cells[start : start + 9] for start in range(0, 81, 9))
    if position.rules == "open":  # These forms cannot say which of two lines came first.
        return
    marked = "".join("@" if at == region else signs[each] for at, each in enumerate(boards))
    yield f"{player};{marked};{groups}", "xy"
    yield f"{groups} {player} {'-' if region is None else region + 1}", "1-9"
    rows = [
        "".join(signs[position.holder(((x // 3, y // 3), (x % 3, y % 3)))] for x in range(9))
        for y in range(9)
    ]
    rows += [f"Current player: {'XO'.index(player)}"]
    yield "\n".join([*rows, f"Forced board: {'any' if region is None else region}"]), "xy"


def own_forms(position):
    figure = render(position, animate=False, size=100)
    for format in ("game", "svg", "json", "txt"):
        yield figure.to_bytes(format).decode(), "xy"


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("depth", "games"), [(1, 8), (2, 12), (3, 4), (4, 2)])
def test_any_position_reads_back_from_every_form_and_plays_on_alike(depth, games, rules):
    for seed in range(games):
        whole = random_game(depth, seed=seed, rules=rules)
        game = whole.after(whole.move_count * (seed + 1) // games)
        position, count = game.position, game.move_count
        forms = [*own_forms(position), *(other_programs_forms(position) if depth == 2 else ())]
        play_randomly(game, 30, seed)
        for text, notation in forms:
            again = read_game(text, notation=notation, rules=rules)
            assert again.position == position, text
            assert list(again.legal_moves()) == list(position.legal_moves())
            play_randomly(again, 30, seed)
            assert (again.moves, again.position) == (game.moves[count:], game.position)


SET_UP = (
    "depth: 2\nrules: open\nset: 0,0=draw\nset: 1,1=x\nset: 2,2/0,0=o\nto-move: o\nregion: 0,0\n"
)


@pytest.mark.parametrize("format", ["game", "svg", "json", "txt"])
def test_boards_that_were_set_and_the_rules_are_kept(format):
    game = read_game(SET_UP)
    assert read_game(render(game).to_bytes(format).decode()).position == game.position


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("view", ["zoom", "replay"])
@pytest.mark.parametrize("moves", ["", "2,0/1,1 2,2"])
def test_every_subject_and_format_works_from_a_set_up(format, view, moves):
    game = read_game(SET_UP + moves)
    figure = render(game, view=view, size=80, speed=20)
    assert figure.to_bytes(format) != render(read_game("depth: 2"), size=80).to_bytes(format)
    assert load_again(figure) == (game.start, game.moves)


def load_again(figure):
    game = read_game(figure.svg)
    return game.start, game.moves


def test_a_set_up_is_replayed_and_its_moves_count_from_one():
    scene = render(read_game(SET_UP + "2,0/1,1"), numbers=True).scene
    assert [hold.label for hold in scene.holds] == ["Move 1, by O"]
    assert texts(scene, name="numbers") == ["1"]


def test_a_set_up_is_written_as_a_grid_where_that_is_readable(command):
    assert command([str(CASES / "utttai.txt"), "--format", "game"]).stdout == (
        "depth: 2\n" + case("typed.game")
    )
    sparse = command("--set 1,1/0,0/2,2=x --region 0,0/2,2 --format game").stdout
    assert sparse == "depth: 3\nto-move: o\nregion: 0,0/2,2\nset: 1,1/0,0/2,2=x\n"


def test_a_set_up_with_more_marks_than_a_file_has_keys_is_saved_whole():
    position = random_game(6, 12_000).position
    assert read_game(render(position).to_bytes("game").decode()).position == position


def test_json_gives_the_start_and_the_events():
    found = json.loads(render(read_game(SET_UP + "2,2/1,1 2,2 2,2/2,2 0,1")).to_bytes("json"))
    assert found["start"] == {
        "set": {"0,0": "draw", "1,1": "X", "2,2/0,0": "O"},
        "to_move": "O",
        "region": "0,0",
    }
    assert found["events"] == [{"move": 3, "settled": {"2,2": "O"}, "escalated": False}]


def test_json_that_denies_its_own_moves_is_refused():
    found = json.loads(render(PLAYED).to_bytes("json"))
    assert read_game(json.dumps(found)).moves == PLAYED.moves
    assert "\"region\" is '0,0', but" in refusal(json.dumps(found | {"region": "0,0"}))
    moves = [*found["moves"], format_address(PLAYED.moves[0])]
    assert "move 48: move 48 (O)" in refusal(json.dumps(found | {"moves": moves}))


def test_a_text_of_one_board_is_not_taken_for_the_whole(command):
    Path("part.txt").write_text(command("1,1/0,0 --focus 1,1 --format txt").stdout)
    assert "shows just one board" in command("part.txt").stderr

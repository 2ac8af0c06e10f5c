"""Drawing a side line, comparing it with the game, and trying moves that the file lacks."""

import json
import re
from pathlib import Path

import pytest

from generate import (
    Game,
    IllegalMove,
    InputError,
    InputWarning,
    Note,
    Study,
    limits,
    load,
    loads,
    read_game,
    read_study,
    render,
    write_study,
)
from generate.rules import Position, format_address
from tests.support import DATA, random_game, texts

STUDY = """\
# private
[Event "Club"]
1,1/0,0 2,1 {main} (2. 1,1 {wiser} 3. 2,2 4. 0,1 (4. 1,0 5. 2,0)) (2. 0,2) 0,1 1,2 2,2 0,0 1-0
"""


def moves(figure):
    return " ".join(format_address(cell[-1:]) for cell in figure.game.moves)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "0,0 2,1 0,1 1,2 2,2 0,0"),
        ({"line": "2a"}, "0,0 1,1 2,2 0,1"),
        ({"line": "2B"}, "0,0 0,2"),
        ({"line": "2a.4a"}, "0,0 1,1 2,2 1,0 2,0"),
        ({"line": "2a", "moves": 3}, "0,0 1,1 2,2"),
        ({"moves": 2, "then": "2,2 1,1"}, "0,0 2,1 2,2 1,1"),
        ({"line": "2b", "then": "1,1"}, "0,0 0,2 1,1"),
    ],
)
def test_the_moves_that_are_drawn(options, expected):
    assert moves(loads(STUDY, **options)) == expected


@pytest.mark.parametrize("name", ["2c", "3a", "2a.3a", "3", "99a"])
def test_a_name_that_is_not_there_lists_those_that_are(name):
    with pytest.raises(InputError, match=r"this game has 2a, 2a\.4a, 2b$"):
        loads(STUDY, line=name)


def test_a_side_line_says_where_it_left_and_is_numbered_from_there():
    scene = loads(STUDY, line="2a", numbers=True).scene
    assert texts(scene, name="branch") == ["What if: imagined from move 2 on"]
    assert sorted(texts(scene, name="numbers")) == ["2", "3", "4"]
    assert texts(loads(STUDY, line="2a").scene, name="numbers") == ["2"]
    assert texts(loads(STUDY).scene, name="branch") == []


def shown(figure):
    return [int(re.search(r"\d+", hold.label)[0]) for hold in figure.scene.holds]


@pytest.mark.parametrize("format", ["svg", "game"])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"line": "2a"}, [2, 3, 4]),
        ({"line": "2a.4a"}, [2, 3, 4, 5]),
        ({"line": "2b", "then": "1,1"}, [2, 3]),
        ({"line": "2a", "moves": 4}, [1, 2, 3, 4]),
        ({"line": "2a", "moves": "3-4"}, [3, 4]),
        ({"moves": 2, "then": "2,2"}, [1, 2, 3]),
    ],
    ids=str,
)
def test_a_side_line_starts_at_its_branch_unless_moves_says_otherwise(options, expected, format):
    figure = loads(STUDY, **options)
    assert shown(figure) == shown(loads(figure.to_bytes(format).decode())) == expected


def test_a_side_line_that_0_4_saved_still_starts_at_move_1():
    old = """<svg xmlns="http://www.w3.org/2000/svg"><metadata>depth: 2
line: 2a

1,1/0,0 2,1 (2. 1,1 3. 2,2) (2. 0,2 3. 1,1)</metadata></svg>"""
    assert shown(loads(old)) == shown(loads(loads(old).to_bytes("game").decode())) == [1, 2, 3]
    assert shown(loads(old, line="2b")) == [2, 3]


def test_a_fork_is_a_sheet_in_which_the_game_goes_as_far_as_the_longest():
    sheet = loads(STUDY, line=2)
    assert list(map(moves, sheet.figures)) == ["0,0 2,1 0,1 1,2", "0,0 1,1 2,2 0,1", "0,0 0,2"]
    assert loads(sheet.svg).svg == sheet.svg


def test_an_image_carries_only_its_line_and_a_page_the_side_lines_too():
    svg, page = (loads(STUDY, line="2b").to_bytes(each).decode() for each in ("svg", "html"))
    assert not any(word in svg for word in ("private", "Club", "wiser", "main}"))
    assert "wiser" in page and "private" not in page


def test_then_is_in_the_files_notation_and_an_illegal_one_is_named():
    assert moves(loads("notation: compass\nC/NW E", then="SE C")) == "0,0 2,1 2,2 1,1"
    with pytest.raises(IllegalMove, match=r"then: move 3 \(X\): 1,1/1,1 is outside board 2,1"):
        loads(STUDY, moves=2, then="1,1/1,1")


def test_random_moves_and_a_solution_go_on_from_the_last_move_shown():
    game = loads(STUDY, moves=2, random=3).game
    assert (game.move_count, game.moves[:2]) == (5, read_game(STUDY).moves[:2])
    assert loads(STUDY, moves=1, then="1,1", random=2).game.moves[1] == ((0, 0), (1, 1))
    assert loads("depth: 1\n1,1 0,0", moves=1, then="1,0", solve=3).game.result == "X"


def test_json_has_tags_and_lines():
    data = json.loads(loads(STUDY).to_bytes("json"))
    assert data["tags"] == {"Event": "Club"}
    assert [line["name"] for line in data["lines"]] == ["2a", "2a.4a", "2b"]
    assert data["lines"][2] == {"name": "2b", "moves": ["1,1/0,0", "0,0/0,2"]}


@pytest.mark.parametrize("options", ["--line 2a", "--line 2", "--then 1,0", "--theme dark"])
def test_rewriting_a_file_keeps_its_whole_tree(command, options):
    Path("a.game").write_text(STUDY)
    assert command(f"a.game {options} -o a.game").exit_code == 0
    study = read_study(Path("a.game").read_text())
    assert list(study.side_lines()) == ["2a", "2a.4a", "2b"]
    assert (len(study.main_line()), study.comments, study.result) == (6, [" private"], "1-0")


@pytest.mark.parametrize("brackets", ["(a fine move)", "(2. 0,0/0,0 1,1/1,1)", "()", "(1,1 {a} x)"])
def test_brackets_without_legal_moves_are_kept_as_text(brackets):
    with pytest.warns(InputWarning, match="this side line is kept as text"):
        saved = write_study(read_study(f"1,1/0,0 2,1 {brackets} 0,1"))
        assert write_study(read_study(saved)) == saved
        assert brackets in saved and read_game(saved).move_count == 3


def test_several_games_of_a_file_make_a_sheet():
    text = "".join(f"1,1/{spot} *\n" for spot in ("0,0", "1,0", "2,0", "0,1", "1,1"))
    assert list(map(moves, loads(text, game="1,3-4").figures)) == ["0,0", "2,0", "0,1"]
    with pytest.raises(InputError, match="holds only 5 games"):
        loads(text, game="1,5-999999999")


def test_a_study_can_be_walked_changed_and_written():
    study = read_study("1,1/0,0 2,1 (2. 1,1) 1-0")
    first, second = study.main_line()
    reply = study.side_lines()["2a"].add("1,1/2,2")
    reply.annotate("Better. [eval 0.6]")
    first.note = Note(glyph="!")
    reply.promote()
    assert write_study(study).splitlines() == [
        "# The result was 1-0",
        "depth: 2",
        "",
        "1,1/0,0!",
        "1,1",
        "  (2. 2,1)",
        "2,2 {Better. [eval 0.6]}",
    ]
    second.remove()
    assert study.side_lines() == {} and moves(render(study)) == "0,0 1,1 2,2"
    with pytest.raises(IllegalMove):
        reply.add("0,0/0,0")
    assert reply.children == []


def test_a_side_line_costs_no_replay_of_the_game_before_it(monkeypatch):
    study = Study(random_game(4, 1_000))
    for node in study.main_line()[-200:]:
        node.parent.add(node.move)
    text, plays, play = write_study(study), [], Game.play
    monkeypatch.setattr(Game, "play", lambda game, cell: plays.append(cell) or play(game, cell))
    assert len(read_study(text).side_lines()) == 200
    assert len(plays) < 4 * 1_200


@pytest.mark.slow
def test_the_longest_line_reaches_no_recursion_limit():
    study = Study(random_game(6, limits.MOVES))
    study.main_line()[-1].parent.add(study.root.end.move)
    again = read_study(write_study(study.copy()))
    assert (again.root.end.number, list(again.side_lines())) == (100_000, ["100000a"])


@pytest.mark.parametrize("rules", ["standard", "majority", "open"])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_taking_moves_back_gives_the_earlier_position(depth, rules):
    whole = random_game(depth, rules=rules, seed=depth)
    game, positions = whole.copy(), [Position(depth, rules)]
    for cell in whole.moves:
        positions.append(positions[-1].after(cell))
    for count in reversed(range(0, whole.move_count, depth)):
        game.take_back_to(count)
        assert (game.position, game.boards) == (positions[count], positions[count].boards)
        assert list(game.legal_moves()) == list(positions[count].legal_moves())


def test_a_notes_value_and_heat():
    text = "depth: 1\n1,1 {[eval 0.62] [heat 0,0=57%; 1,0=3%]} 0,0 {[eval draw]} 1,0 {plain}"
    notes = json.loads(loads(text).to_bytes("json"))["notes"]
    assert [note["eval"] for note in notes] == [0.62, "draw", None]
    assert {"57%", "3%"} <= set(texts(loads(text, moves=1, animate=False).scene))
    assert "57%" not in texts(loads(text, moves=2, animate=False).scene)


def test_heat_values_as_a_program_prints_them():
    figure = loads("depth: 1\n1,1", heat="0,0=0,5\r\n1,0=12\n", say={"heat": "Visits"})
    assert {"0.5", "12", "Visits"} <= set(texts(figure.scene))
    with pytest.raises(InputError, match=r"write 1234 or 1\.234"):
        loads("depth: 1\n1,1", heat="0,0=1,234")


def test_a_mark_that_was_only_text_in_format_2_still_opens():
    with pytest.warns(InputWarning, match="is kept as text"):
        assert read_game("1,1 {[eval unclear]}").notes[1].text == "[eval unclear]"


def test_an_svg_that_was_saved_before_format_3_keeps_such_marks_as_text():
    old = (DATA / "format-2" / "every-key.svg").read_text()
    assert old.count("{A note. ") == 1
    figure = loads(old.replace("{A note. ", "{a [eval 0.5] b [heat 0,0=1] "))
    for each in (figure, loads(figure.svg)):
        assert each.game.notes[1].text == "a [eval 0.5] b [heat 0,0=1]"
    assert loads(loads("1,1 {a [eval 0.5] b}").svg).game.notes[1] == ("a b", "", (("eval", "0.5"),))


def test_two_notes_on_a_move_keep_the_last_value_that_either_has():
    for notes in ("{[eval 0.6]} {a}", "{a} {[eval 0.6]}", "{[eval 0.1]} {a [eval 0.6]}"):
        assert read_study(f"1,1 {notes}").root.end.value == 0.6


def test_files_saved_in_format_3_open_whole():
    """These files are as format 3 was first released. They are never refreshed."""
    folder = DATA / "format-3"
    assert load(folder / "study.game").to_bytes("game") == (folder / "study.game").read_bytes()
    assert load(folder / "study.json").to_bytes("json") == (folder / "study.json").read_bytes()
    line = load(folder / "study.game", line="2a").game
    saved = load(folder / "line.svg").game
    assert (saved.moves, saved.notes) == (line.moves, line.notes)
    assert list(map(moves, load(folder / "fork.svg").figures)) == [
        "0,0 2,1 0,1 1,2",
        "0,0 1,1 2,2 0,1",
        "0,0 0,2",
    ]


@pytest.mark.parametrize("text", ["1,1/0,0 2,1 0,2 (2. 1,1)", "1,1/0,0 2,1 (2. 1,1 5. 2,2)"])
def test_a_side_lines_numbers_are_checked(text):
    with pytest.warns(InputWarning, match="stands before move 3; a side line replaces"):
        read_study(text)


def test_a_side_line_may_count_pairs_where_the_game_does():
    assert list(read_study("1. 1,1/0,0 2,1 2. 0,2 (2. 1,1 1,2 3. 2,2)").side_lines()) == ["3a"]


@pytest.mark.parametrize("options", ["--line 2a", "--line 2", "-m 3"])
def test_a_files_what_if_is_not_lost_by_rewriting_it(command, options):
    Path("a.game").write_text(text := "then: 0,1 1,2 {mine}\n1,1/0,0 2,1 (2. 1,1)\n")
    assert "would lose the moves of its then: key" in command(f"a.game {options} -o a.game").stderr
    assert Path("a.game").read_text() == text


def test_a_files_random_moves_follow_its_whole_game():
    text = "random: 3\nmoves: 2\n1,1/0,0 2,1 0,1"
    assert moves(loads(text)) == "0,0 2,1"
    assert loads(text, moves=6).game.moves[:3] == read_game("1,1/0,0 2,1 0,1").moves


def test_json_of_a_side_line_keeps_the_game():
    again = read_study(loads(STUDY, line="2b").to_bytes("json").decode())
    ends = [again.root.end, *(first.end for first in again.side_lines().values())]
    assert [end.number for end in ends] == [2, 6, 4, 5]
    assert again.side_lines()["2a"].note.text == "main"


def test_a_line_that_was_asked_for_is_drawn():
    assert moves(loads(f"moves: 1\n{STUDY}", line="2b")) == "0,0 0,2"
    with pytest.warns(InputWarning, match="stop before side line 2b starts"):
        loads(STUDY, line="2b", moves=1)


def test_the_line_key_follows_its_line_or_goes_with_it():
    study = read_study(STUDY, line="2b")
    study.side_lines()["2a"].remove()
    assert study.settings == {"line": ["2a"]} and study.result == "1-0"
    study.side_lines()["2a"].remove()
    assert study.settings == {} and moves(loads(write_study(study))) == "0,0 2,1 0,1 1,2 2,2 0,0"


@pytest.mark.parametrize(
    "change",
    [
        lambda study: setattr(study, "result", "draw"),
        lambda study: study.settings.update(caption="Hello"),
        lambda study: study.tags.update(Round=3),
        lambda study: setattr(study.root.end, "comments", "nice"),
    ],
)
@pytest.mark.parametrize("use", [write_study, render])
def test_what_no_file_could_hold_is_refused(change, use):
    change(study := read_study(STUDY))
    with pytest.raises((TypeError, InputError), match=r"lists of text|a result is"):
        use(study)


def test_brackets_before_a_side_lines_first_move_stay_text():
    with pytest.warns(InputWarning, match="it follows no move"):
        saved = write_study(read_study("1,1/0,0 2,1 ((2. 1,1) 2. 0,2)"))
    assert write_study(read_study(saved)) == saved and "(2. 1,1)" in saved

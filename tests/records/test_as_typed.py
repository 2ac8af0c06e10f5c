"""Records from spreadsheets, bots' logs, chess programs and word processors."""

from pathlib import Path

import pytest

from generate import InputError, InputWarning, load, loads, read_game, read_study, write_study
from generate.records.decoding import decode
from generate.rules import format_address
from tests.support import address, played, random_game

TWO = played("1,1/2,0 2,0/1,1").moves


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("compass", "1 X C/NE\n2 O NE/C"),
        ("xy", "X: 1,1/2,0\nO: 1,1"),
        ("xy", "1. 1,1/2,0 1. ... 1,1"),
        ("xy", "1. 1,1/2,0 1\u2026 1,1"),
        ("xy", "[X \u201cAnna\u201d]\n\u201c1,1/2,0\u201d 1,1 1\u20130"),
        ("xy", "depth: 2\n(1,1) (2,0) (1,1)"),
    ],
)
def test_read_without_a_warning(notation, text):
    assert read_game(text, notation=notation).moves == TWO


@pytest.mark.parametrize(
    ("notation", "text", "kept"),
    [
        ("xy", "My best game\n1,1/2,0 1,1", "My best game"),
        ("1-9", "move,board,cell\n1,5,3\n2,3,5", "move,board,cell"),
        ("rowcol", "Player $0 played (3 5) 3 4\nPlayer $1 played (1 7)", "3 4"),
        ("rowcol", "3 5 1234 sims\n1 7", "1234 sims"),
        ("rowcol", "3 5 -0.25\n1 7", "-0.25"),
        ("rowcol", "3 5 (53%)\n1 7", "(53%)"),
        ("rowcol", "Player $0 played (3 5)\nPlayer $1 played (1 7)\n$0 won!", "$0 won!"),
    ],
)
def test_other_text_is_kept_as_a_comment(notation, text, kept):
    with pytest.warns(InputWarning, match="kept as a comment"):
        study = read_study(text, notation=notation)
    assert study.root.end.game().moves == TWO
    assert f"# {kept}\n" in write_study(study)


@pytest.mark.parametrize("line", ["caption My game", "1.1/2.0 was good", "depth 2"])
def test_a_mistyped_key_or_move_is_no_title(line):
    with pytest.raises(InputError, match="line 1"):
        read_game(f"{line}\n1,1/2,0")


@pytest.mark.parametrize("text", ["O: 1,1/2,0", "1 X 1,1/2,0\n2 X 1,1"])
def test_the_named_player_is_checked(text):
    with pytest.raises(InputError, match="is marked as"):
        read_game(text)


def test_a_bracketed_spot_among_bare_ones_is_a_side_line_that_stays_one():
    with pytest.warns(InputWarning, match="read as a side line"):
        saved = write_study(read_study("1,1 0,0 (1,0) 2,2", depth=1))
    assert "(2. 1,0)" in saved and read_game(saved).move_count == 3
    assert read_game("(1,1) (0,0) (1,0) (2,2)", depth=1).move_count == 4


def test_glyphs_of_chess_programs_are_kept():
    notes = read_game("1,1/2,0 $1 1,1 \xb1 0,0 $140").notes
    assert [note.glyph for note in notes.values()] == ["!", "\xb1", "$140"]


def test_joined_glyphs_are_two_at_most():
    assert read_game("1,1/2,0 ! {a} ? {b} !!").notes[1].glyph == "!?"


def test_an_empty_line_in_a_note_is_kept():
    saved = write_study(read_study("1,1/2,0 {One\nparagraph.\n\nAnother.}"))
    assert read_game(saved).notes[1].text == "One paragraph.\n\nAnother."


@pytest.mark.parametrize(
    "grid",
    [
        "x..\n.o.\n\u2026",
        "  0 1 2\n0 x . .\n1 . o .\n2 . . .",
        "3 x . .\n2 . o .\n1 . . .\n  a b c",
        "| | A | B | C |\n|-|-|-|-|\n| 1 | x | . | . |\n| 2 | . | o | . |\n| 3 | . | . | . |",
    ],
)
def test_grids_with_labels_or_autocorrect(grid):
    assert read_game(grid).position.marks == {address("0,0"): "X", address("1,1"): "O"}


def test_a_grid_of_numbers_does_not_say_who_is_who():
    with pytest.raises(InputError, match="a grid has x, o"):
        read_game("1 0 -\n- 1 -\n0 - -")


def test_a_position_on_each_line_is_a_game_each():
    lines = [f"{'0' * cell}1{'0' * (89 - cell)}2{cell}0" for cell in (1, 2, 3)]
    assert read_game("\n".join(lines), game=2).position.marks == {address("0,0/2,0"): "X"}


def games_a_line(count):
    return [" ".join(map(format_address, random_game(2, seed=n).moves)) for n in range(count)]


def test_one_illegal_game_among_lines_is_named_and_the_others_are_drawn(command):
    lines = games_a_line(5)
    lines[3] = f"{lines[3][:7]} {lines[3]}"
    Path("five.txt").write_text("\n".join(lines))
    result = command("five.txt -o out/ --format json")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "game 4, line 4: move 2" in result.stderr
    assert sorted(path.stem[-1] for path in Path("out").glob("*.json")) == list("1235")
    assert "line 4: move 2" in command("five.txt").stderr


def test_many_failures_name_their_games_and_are_summed_up(command):
    Path("many.txt").write_text("\n".join(games_a_line(20)))
    *named, summary = command("many.txt -m 80 -o out/ --format json").stderr.splitlines()
    assert [line.split(": ")[1] for line in named] == [f"many.txt, game {n}" for n in range(1, 6)]
    assert "15 more games of 20 failed: 6, 7" in summary


def test_loads_keeps_the_keys_that_read_game_leaves_out():
    assert loads("caption: Mine\n1,1").scene.title == "Mine"


def test_errors_name_keywords_in_python_and_flags_in_the_command(command):
    with pytest.raises(InputError, match="a depth: depth=2"):
        loads("", random=3)
    assert "a depth: -d 2" in command("--random 3").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("caption", ["\u20ac", "3\xd73", "\xe9", "\u201cA\u201d \u2013 B", "\xbd"])
def test_a_few_accents_do_not_mislead_the_decoder(tmp_path, caption, encoding):
    text = f"caption: {caption}\n1,1\n"
    assert decode(text.encode(encoding), "a") == text
    (tmp_path / "a.game").write_bytes(text.encode(encoding))
    assert load(tmp_path / "a.game").scene.title == caption


@pytest.mark.parametrize("text", ["4 4 (good) 3 3", "4 4 (1. 3 3) 3 3 (good)"])
def test_moves_after_brackets_are_no_bots_message(text):
    with pytest.warns(InputWarning, match="side line is kept as text"):
        assert read_game(text, notation="rowcol").move_count == 2


def test_a_mistyped_first_move_is_no_title():
    with pytest.raises(InputError, match="'Centre/NW' is not a move"):
        read_game("Centre/NW\nE", notation="compass")


@pytest.mark.parametrize("header", ["row,col", "board_row;board_col;row;col", "Row\tColumn"])
def test_a_header_that_puts_rows_first_is_refused(header):
    with pytest.raises(InputError, match="puts the row first"):
        read_game(f"{header}\n0,1", depth=1)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_comment_above_a_game_is_that_games(gap):
    text = f'1,1/0,0 1-0 # first{gap}# second\n[Round "2"]\n1,1/2,2'
    first, second = (write_study(read_study(text, game=number)) for number in (1, 2))
    assert "first" in first and "second" not in first
    assert second.startswith("# second\n") and "first" not in second


def test_an_error_quotes_rows_as_they_were_written():
    with pytest.raises(InputError) as error:
        read_game("1,1,2,2\n2,2,0,1")
    assert "1.1" not in str(error.value)


def test_moves_that_count_by_chance_get_no_warning():
    assert read_game("0,0\n1,1\n2,2", depth=1).move_count == 3

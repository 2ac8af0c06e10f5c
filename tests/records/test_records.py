"""Records as people really have them: with notes, side lines, numbers and several games."""

import json
import random
import warnings
from pathlib import Path

import pytest

from generate import InputError, InputWarning, Note, limits, load, read_game, render
from generate.rules import SPOTS, format_address
from generate.syntax.notations import NOTATIONS
from generate.syntax.source import Source, from_lines
from generate.syntax.tokens import tokenize
from tests.support import DATA, address, played, random_game

THREE = played("1,1/1,1 1,1/0,0 0,0/2,1").moves


def spelled(text, **options):
    return " ".join(map(format_address, read_game(text, **options).moves))


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("xy", "- 1,1/1,1\n- 0,0\n* 2,1"),
        ("xy", "```text\n1,1/1,1 0,0 2,1\n```"),
        ("xy", "1. `1,1/1,1`\n1. `0,0`\n1. `2,1`"),
        ("xy", '"1,1/1,1","1,1/0,0","0,0/2,1"'),
        ("xy", '["1,1/1,1", "1,1/0,0", "0,0/2,1"]'),
        ("xy", json.dumps(THREE)),
        ("xy", json.dumps(THREE, indent=2)),
        ("xy", "1\uff0c1/1\uff0c1 0\uff0c0\uff1b2\uff0c1"),
        ("xy", "# one\u20281,1/1,1 # two\u20290,0 # three\x852,1"),
        ("xy", "1,1/1,1, 0,0, 2,1."),
        ("xy", "1,1/1,1 {a # b\nNote: c} 0,0 # {\n2,1"),
        ("1-9", "5-5 1 6"),
        ("1-9", "1. 5/5 5/1 2. 1/6 *"),
        ("0-8", "depth: 2\n4 4 0 5"),
        ("0-8", "4-4 4-0 0-5"),
        ("index", "40, 36, 5."),
        ("index", "1.40 2.36 3.5"),
        ("index", "0) 40 1) 36 2) 5"),
        ("index", "1. 40 2. 36 3. 5 4."),
        ("rowcol", "-1 -1\n4 4\n3 3\n1 2"),
        ("rowcol", "4;4\n3;3\n1;2"),
        ("rowcol", "[[4, 4], [3, 3], [1, 2]]"),
        ("rowcol", "Player $0 played (4 4)\nPlayer $1 played (3 3)\nPlayer $0 played (1 2)"),
        ("algebraic", "1. E5 {the #1 opening} D6\n2. C8"),
        ("algebraic", "1. E5 {good\nNote: see below} 1... D6\n2. C8# 1-0"),
        ("algebraic", '[Event "A "big" one"]\n[Site "x"] 1. E5# a comment\nD6# 2. C8'),
        ("algebraic", "E5 D6 C8\nnotation: algebraic"),
    ],
)
def test_the_same_three_moves_with_no_warning(notation, text):
    asked = {} if "notation:" in text else {"notation": notation}
    assert read_game(text, **asked).moves == THREE


def test_openspiels_actions_are_free_spots_even_where_whole_addresses_would_do():
    assert spelled("4 0 0 5", notation="0-8", depth=2) == "1,1/0,0 0,0/0,0 0,0/2,1"


DRAWN = random_game(2, seed=0)
ACTIONS = " ".join(str(SPOTS.index(turn.cell[-1])) for turn in DRAWN.turns[:12])


@pytest.mark.parametrize(
    ("notation", "text", "count", "warning"),
    [
        ("xy", "1,1/1,1 (0,0/0,0 2,2/0,0) 0,0\n(1,1) 2,1", 3, "kept as text: move 2 (O) cannot be"),
        ("xy", "1,1/1,1 (a fine move)", 1, "line 1: this side line is kept as text"),
        ("xy", "depth: 1\n1,1 0,0 (1,0) 2,2", 3, "line 2: (1,0) is read as a side line"),
        ("xy", "My best game\n1,1/1,1", 1, "line 1: this line is kept as a comment"),
        ("1-9", "depth: 1\n1,5\n2,9", 2, "the first column counts the rows"),
        ("rowcol", "4 4\n3 3 hello, it's (me\n1 2", 3, "line 2: text after a move is kept"),
        ("index", "40, 36. 39", 2, "'36.' is taken for a move number, but stands before move 2"),
        ("xy", "1. 1,1/1,1\n2. 0,0\n4. 2,1", 3, "line 3: '4.' is taken for a move number"),
        ("algebraic", "1... E6", 1, "1... marks a move by O, but here it is X's turn"),
        (
            "xy",
            " ".join(map(format_address, DRAWN.moves)) + " 0-1",
            DRAWN.move_count,
            "moves give a draw",
        ),
        (
            "xy",
            '[Result "0-1"]\ndepth: 1\n0,0 0,1 1,0 1,1 2,0',
            5,
            "says 0-1, but the moves give a",
        ),
        ("xy", "1,1/1,1 0,0 1,1 1,0 1,1 2,0 1,1 0,1 1,1 2,1 1,1", 9, "under --rules open"),
        ("0-8", f"{SPOTS.index(DRAWN.moves[0][0])} {ACTIONS}", 1, "for a game of ultimate, add"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_doubtful_input_is_read_with_one_warning(command, notation, text, count, warning):
    result = command(f"- --notation {notation} --format json", stdin=text)
    assert (result.exit_code, len(json.loads(result.stdout)["moves"])) == (0, count)
    assert result.stderr.startswith("generate: warning: standard input, line ")
    assert warning in result.stderr and result.stderr.count("\n") == 1
    with pytest.warns(InputWarning):
        read_game(text, notation=notation)


def test_naming_the_rules_settles_which_game_bare_spots_make():
    text = "1,1/1,1 0,0 1,1 1,0 1,1 2,0 1,1 0,1 1,1 2,1 1,1"
    assert [read_game(text, rules=rules).move_count for rules in ("standard", "open")] == [9, 11]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("\u30b2\u30fc\u30e0", "shift_jis"), ("\u0438\u0433\u0440\u0430", "cp1251")],
)
def test_an_old_encoding_that_is_not_western_gets_a_warning(tmp_path, words, encoding):
    (tmp_path / "a.game").write_bytes(f"caption: {words}\n1,1".encode(encoding))
    with pytest.warns(InputWarning, match="neither UTF-8 nor Windows-1252"):
        load(tmp_path / "a.game")


@pytest.mark.parametrize(
    ("notation", "text", "message"),
    [
        (
            "xy",
            "1,1/1,1\n{good 0,0\n{bad} 2,1",
            "line 2: this { starts a note that is never closed",
        ),
        ("xy", "1,1/1,1 good} 0,0", "'good}' is not a move"),
        ("xy", "1,1/1,1 } 0,0", "this } closes no note"),
        ("xy", "1,1/1,1\n(0,0 2,1", "line 2: this ( starts a side line that is never closed"),
        ("xy", "1,1/1,1 0,0)", "this ) closes no side line"),
        ("xy", "1,1/1,1\n" + "(0,0 " * 10_000 + ")" * 10_000, "line 2: side lines may be nested"),
        ("xy", "!! 1,1/1,1", "must follow the move"),
        ("xy", "1,1/1,1\n0,0 {[arrow 1,1]}", "line 2: in this note, must be two addresses"),
        ("xy", "1,1/1,1 {[label 1,1/1,1/1,1=A]}", "in this note, 1,1/1,1/1,1 is too deep"),
        ("xy", "1,1/1,1 {a\x07}", "which XML forbids"),
        ("xy", "depth: 2\n(1,1/0,0)", "line 2: no moves"),
        ("index", "40.0", "'40.0' is not a move"),
        ("index", "40 36.0", "'36.0' is not a move"),
        ("1-9", "5-0", "spots run from 1 to 9"),
        ("1-9", "55", "'55' is not a move; a spot is one digit"),
        ("algebraic", '{"moves": ["E5", "E6"]}', "this JSON was not written by generate"),
        ("algebraic", '# saved\n{"moves": ["E5"]}', "line 2: this is JSON"),
        ("xy", '[{"position": "x", "n": 2}]', "this is a JSON list of objects"),
        ("xy", "l: 1\n1,1", "unknown key 'l'; a file takes the long name, as in animate-limit: N"),
        ("xy", "n: yes\n1,1", "as in animate: no"),
        ("algebraic", "{E5 E6}", "no moves"),
        ("algebraic", '[Event "E5 E6"]', "no moves"),
        ("algebraic", '{"moves": [\n"E5"', "line 2: broken JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_line_and_the_cause(notation, text, message):
    with pytest.raises(InputError) as error:
        read_game(text, notation=notation)
    assert message in str(error.value)


def test_too_many_tokens_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 10)
    with pytest.raises(InputError, match="line 11: an input may hold 10 moves, numbers and notes"):
        read_game("1,1/1,1\n" + "\n{}" * 20)


ANNOTATED = """\
{From the start.}
1,1/1,1!? {Takes the
  centre. [%clk 0:05:00] [highlight 0,0; 2,2=gold] See [below].}
0,0 ? {One.} {Two. [ARROW 1,1/0,0 : 0,0] [label 0,0/2,1=A #1]} 2,1!!
"""
NOTES = {
    0: Note("From the start."),
    1: Note(
        "Takes the centre. See [below].",
        "!?",
        (("highlight", "0,0=gold"), ("highlight", "2,2=gold")),
    ),
    2: Note("One. Two.", "?", (("arrow", "1,1/0,0:0,0"), ("label", "0,0/2,1=A #1"))),
    3: Note(glyph="!!"),
}


@pytest.mark.parametrize("format", ["game", "svg", "json"])
def test_notes_are_read_kept_and_written_back(format):
    game = read_game(ANNOTATED)
    assert (game.moves, game.notes) == (THREE, NOTES)
    assert read_game(render(game).to_bytes(format).decode()).notes == NOTES
    assert read_game(render(game, moves=1).to_bytes(format).decode()).notes.keys() == {0, 1}


@pytest.mark.parametrize("text", ["}{", "[arrow 1,1:0,0]", "[%clk 1]", "&#125; &", '"a": b', "\\"])
@pytest.mark.parametrize("format", ["game", "svg", "json"])
def test_any_text_can_be_a_note(text, format):
    game = played("1,1/1,1")
    game.notes = {0: Note(text), 1: Note(text, marks=(("label", "0,0=]}"),))}
    assert read_game(render(game).to_bytes(format).decode()).notes == game.notes


def test_marks_of_several_kinds_come_back_from_json_in_the_same_order():
    game = read_game("1,1/1,1 {[arrow 1,1:0,0] [highlight 0,0]} {[highlight 2,2]}")
    assert read_game(render(game).to_bytes("json").decode()).notes == game.notes


def test_a_caption_that_holds_braces_stays_a_caption(tmp_path):
    (tmp_path / "a.game").write_text("caption: {X} wins (or {not\n1,1/1,1 # }")
    figure = load(tmp_path / "a.game")
    assert (figure.scene.title, figure.game.notes) == ("{X} wins (or {not", {})


FIRST, SECOND = random_game(2, seed=1), random_game(2, seed=2)
LINES = "".join(" ".join(map(format_address, game.moves)) + "\n" for game in (FIRST, SECOND))


@pytest.mark.parametrize(
    ("notation", "text", "second"),
    [
        ("algebraic", "1. E5 E6 1-0\n1. E8 E4 0-1", "1,0/1,1 1,1/1,2"),
        ("algebraic", '[Round "1"]\nE5 E6\n\n[Round "2"]\n[X "A"]\nE8 E4', "1,0/1,1 1,1/1,2"),
        ("algebraic", "1. E5 E6 2. E8\n1. E4", "1,1/1,2"),
        ("index", "a.org/?actions=x40o37\na.org/?actions=x13", "1,0/1,1"),
        ("xy", LINES, " ".join(map(format_address, SECOND.moves))),
    ],
    ids=lambda value: value[:20],
)
def test_several_games_are_never_merged(notation, text, second):
    with pytest.raises(InputError, match="holds 2 games; pick one with game=N"):
        read_game(text, notation=notation)
    assert spelled(text, notation=notation, game=2) == second
    with pytest.raises(InputError, match="game: the input holds only 2 games"):
        read_game(text, notation=notation, game=3)


def test_unfinished_games_on_lines_need_picking():
    text = "1,1/1,1 0,0 2,1\n0,0/0,0 1,1 2,2"
    with pytest.raises(InputError, match=r"(?s)line 2: move 4 .* pick one with game=N"):
        read_game(text)
    assert read_game(text, game=2).moves[0] == address("0,0/0,0")


def test_a_folder_gets_each_game_and_a_bad_one_costs_no_other(command):
    Path("club.pgn").write_text("notation: algebraic\nE5 E6 1-0\nE5 A1 *\nE8 {Third} E4 0-1")
    result = command("club.pgn -o out/ --index")
    assert (result.exit_code, result.stderr.split(": ")[1]) == (
        2,
        "club.pgn, game 2, line 3, at 'A1'",
    )
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "club-1.svg",
        "club-3.svg",
        "index.html",
    ]
    assert load("out/club-3.svg").game.notes == {1: Note("Third")}
    assert " -o club-3.svg</code>" in Path("out/index.html").read_text()
    assert (
        "would lose its other games"
        in command("club.pgn --game 1 --format game -o club.pgn").stderr
    )


@pytest.mark.parametrize(("name", "panel"), [("article.game", 1), ("puzzle.game", 2)])
def test_an_articles_keys_and_a_sheet_saved_in_format_2_open_whole(name, panel):
    saved, on_the_sheet = (
        DATA / "format-2" / name,
        load(DATA / "format-2" / "sheet.svg", game=panel),
    )
    assert load(saved).to_bytes("game") == saved.read_bytes()
    assert on_the_sheet.to_bytes("json") == load(saved).to_bytes("json")


@pytest.mark.parametrize("name", ["every-key.game", "every-key.svg"])
def test_files_saved_in_format_2_open_whole(name):
    """These files are as format 2 was first released. They are never refreshed."""
    saved = (DATA / "format-2" / "every-key.game").read_bytes()
    assert load(DATA / "format-2" / name).to_bytes("game") == saved


RECORDS = [
    ("xy", ANNOTATED),
    ("xy", "depth: 2\n1. 1,1/1,1 2. 0,0 (1,0 2,2) 3. 2,1 {a}\n4. 1,1 *"),
    ("algebraic", '[X "A"]\n1. E5! {a} D6 2. C8 (2. C9 G9) H5 1-0'),
    ("index", "40, 36, 5, 49"),
    ("1-9", "5-5 1 6 5?"),
    ("rowcol", "-1 -1\n4 4\n3 3\n1 2"),
    ("xy", "to-move: x\nx.o\n.x.\no..\n\n2,2"),
]


def mutated(text, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) - 1)
        inserted = text[:at] + chance.choice('{}()[]#.,/-!?:;"\n 015xoE') + text[at:]
        swapped = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
        text = chance.choice([text[:at] + text[at + 1 :], inserted, swapped])
    return text


def assert_nothing_is_dropped(text, notation):
    """Every letter and digit is in a token or a comment, and every move and note in the game."""
    with warnings.catch_warnings(record=True, action="always") as warned:
        try:
            game = read_game(text, notation=notation)
        except InputError:
            return False
    source = from_lines(text, "")
    tokens, rest = list(tokenize(source, NOTATIONS[notation])), list(source.text)
    for token in tokens:
        rest[token.offset : token.offset + len(token.text)] = " " * len(token.text)
        rest[token.offset] = "#" if token.kind == "comment" else " "
    outside = "".join(line.partition("#")[0] for line in "".join(rest).split("\n"))
    assert not any(map(str.isalnum, outside)), text
    if not warned:
        written = {kind: [t.text for t in tokens if t.kind == kind] for kind in ("move", "note")}
        assert game.move_count <= len(written["move"]) <= game.move_count * game.depth, text
        assert any(note.strip("{} \n") for note in written["note"]) <= bool(game.notes), text
    return True


@pytest.mark.parametrize(("notation", "text"), RECORDS, ids=lambda value: value[:12])
def test_a_damaged_record_is_refused_or_read_without_silent_loss(notation, text):
    chance = random.Random(text)
    read = [assert_nothing_is_dropped(mutated(text, chance), notation) for _ in range(400)]
    assert any(read) and not all(read)


@pytest.mark.parametrize("text", ["1,1", "1,0 2,1 0,2", "1,1/0,0 2,1 0,2/1,1"])
def test_tidy_typed_moves_give_the_tokens_that_the_whole_syntax_gives(text):
    tidy, untidy = (Source(each, str, is_file=False) for each in (text, f"{text} "))
    assert list(tokenize(tidy, NOTATIONS["xy"])) == list(tokenize(untidy, NOTATIONS["xy"]))

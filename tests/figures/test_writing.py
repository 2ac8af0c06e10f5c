"""Notes, labels, heat, names and the author's own words."""

import json
import re

import pytest
from lxml import etree
from pytest import approx

from generate import Game, InputWarning, Note, load, loads, read_game, render
from generate.figures.layers.heat import Scale
from generate.figures.theme import Theme
from generate.notes.marks import Heat
from generate.phrases.catalogue import CATALOGUE
from generate.phrases.languages import translation
from generate.phrases.names import place_name
from generate.scene.colors import contrast, from_hex
from generate.syntax.notations import NOTATIONS
from tests.measure_font import widths_table
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    ROOT,
    address,
    marks_in_sight,
    played,
    random_game,
    shapes,
    square,
    texts,
)

ANNOTATED = """[X "Anna"]
[O "B{o}b"]
{Before the game.}
1,1/2,0 1,1 {A note that takes a few seconds to read through. [arrow 2,0/1,1:1,1=orange]}
0,2!? {[highlight 1,1/1,1=gold] [label 1,1/1,1=A]} 1,1
"""


@pytest.fixture
def annotated(tmp_path):
    (tmp_path / "a.game").write_text(ANNOTATED)
    return lambda **options: load(tmp_path / "a.game", **options)


def test_a_note_and_its_marks_show_with_their_move_alone(annotated):
    scene = annotated().scene
    seen = [
        (bool(texts(scene, t, "note")), bool(shapes(scene, t, "arrows")), texts(scene, t, "labels"))
        for t in (hold.middle for hold in scene.holds)
    ]
    plain = (False, False, [])
    assert seen == [(True, False, []), plain, (True, True, []), (False, False, ["A"]), plain]
    assert texts(scene, scene.holds[3].middle, "glyph") == ["!?"]
    assert scene.holds[3].label == "Move 3: an interesting move by Anna"


def test_a_note_is_held_long_enough_to_read(annotated):
    _, plain, noted, *_ = annotated().scene.holds
    assert plain.end - plain.start == approx(1)
    assert noted.end - noted.start > 9 / 3  # nine words, at three a second


@pytest.mark.parametrize("view", ["replay", "zoom", "flight"])
@pytest.mark.parametrize("presentation", [{}, {"animate": False}, {"steps": True}], ids=str)
def test_every_kind_of_figure_shows_the_note_once(annotated, view, presentation):
    scene = annotated(moves="2-2", view=view, **presentation).scene
    assert " ".join(texts(scene, name="note")) == "A note that takes a few seconds to read through."
    assert shapes(scene, name="arrows")


def test_the_start_has_its_own_note(annotated):
    assert texts(annotated(moves=0).scene, name="note") == ["Before the game."]


def test_a_note_too_long_to_draw_is_cut_with_a_warning():
    game = played("1,1")
    game.notes[1] = Note("word " * 400)
    with pytest.warns(InputWarning, match="only as far as"):
        assert texts(render(game).scene, name="note")[-1].endswith("\u2026")


def test_tags_name_the_players_and_say_adds_to_them(annotated):
    assert texts(annotated().scene, name="players") == ["Anna", "B{o}b"]
    assert texts(annotated(say="o=Cy").scene, name="players") == ["Anna", "Cy"]


@pytest.mark.parametrize(
    ("choice", "numbers"),
    [
        ("3,5-6,9", [3, 5, 6, 9]),
        ([9, (5, 6), "3"], [3, 5, 6, 9]),
        ([4], [4]),
        ("escalations", [10]),
        ("escalations, 2", [2, 10]),
    ],
)
def test_a_list_picks_moves(choice, numbers, tmp_path):
    figure = render(played(ONE_LEVEL_UP), moves=choice, numbers=True)
    scene = figure.scene
    assert [int(re.search(r"\d+", hold.label)[0]) for hold in scene.holds] == numbers
    assert sorted(map(int, texts(scene, name="numbers"))) == numbers
    unnumbered = render(played(ONE_LEVEL_UP), moves=choice, view="replay").scene
    for hold, number in zip(unnumbered.holds, numbers, strict=True):
        still = render(played(ONE_LEVEL_UP), moves=number, animate=False).scene
        assert marks_in_sight(unnumbered, hold.middle) == marks_in_sight(still)
    figure.save(tmp_path / "a.svg")
    assert load(tmp_path / "a.svg").svg == figure.svg


@pytest.mark.parametrize("focus", [(), ((1, 1),)])
def test_wins_are_those_of_the_boards_in_view(focus):
    game = random_game(3)
    expected = [
        turn.number
        for turn in game.turns
        if turn.result or any(each.board[:-1] == focus for each in turn.settled)
    ]
    holds = render(game, moves="wins", focus=focus).scene.holds
    assert [int(re.search(r"\d+", hold.label)[0]) for hold in holds] == expected


def test_notes_picks_the_moves_that_have_one(annotated):
    labels = [hold.label[:6] for hold in annotated(moves="notes").scene.holds]
    assert labels == ["The st", "Move 2", "Move 3"]


def test_marks_land_on_their_addresses_in_their_own_colours():
    cell = address("0,0/0,0/1,1")
    scene = render(played(OPENING), highlight={cell: "gold"}, arrow={"0,0": "2,0=red"}).scene
    [fill], everything = shapes(scene, name="washes"), shapes(scene)
    x, y, side = square(cell)
    assert (fill.x + fill.width / 2, fill.y + fill.height / 2) == approx(
        (x + side / 2, y + side / 2)
    )
    # It is opaque and lies over the yellow region.
    assert (fill.style.fill.color, fill.style.fill_opacity) == ("#ffd700", 1)
    assert everything.index(fill) > everything.index(shapes(scene, name="region")[0])
    _, shaft, head = shapes(scene, name="arrows")
    assert (shaft.steps[0][1], head.steps[0][1]) == (approx((31.4, 20)), approx((68.6, 20)))
    assert shaft.style.stroke.color == "#ff0000"


def test_a_label_is_in_its_cell_or_tied_to_one_that_is_too_small():
    [text] = shapes(render(Game(2), label={address("2,0/1,1"): "A"}).scene, name="labels")
    assert (text.text, text.x) == ("A", 80)
    tie, _, text = shapes(render(Game(5), label="0,0/0,0/0,0/0,0/0,0=A").scene, name="labels")
    assert tie.steps[0][1] == approx((7.8, 7.8), abs=0.2) and text.size > 2


def test_heat_is_solid_and_has_its_values_and_a_legend():
    scene = render(Game(2), heat={"0,0/0,0": -1, "1,1/1,1": 0, "2,2/2,2": 0.5}).scene
    fills = [shape.style for shape in shapes(scene, name="heat")]
    assert [(style.fill.color, style.fill_opacity) for style in fills] == [
        ("#b35806", 1),
        ("#f1f1f1", 1),
        ("#b2abd2", 1),
    ]
    assert texts(scene, name="heat-values") == ["\u22121", "0", "0.5"]
    assert texts(scene, name="legend") == ["\u22121", "0", "1"]


@pytest.mark.parametrize("theme", ["light", "print"])
@pytest.mark.parametrize("ends", [(3, 40), (-9, -1), (0, 1e308), (1e-320, 2e-320)])
def test_a_scale_of_one_sign_darkens_steadily(theme, ends):
    scale = Scale.of(Theme(theme), [Heat((), value) for value in ends], None)
    steps = [scale.color(ends[0] + (ends[1] - ends[0]) / 8 * n) for n in range(9)]
    darkness = [contrast(color, from_hex("#ffffff")) for color in steps]
    assert darkness == sorted(set(darkness))


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("depth", [2, 4])
def test_a_place_is_read_as_it_is_named(notation, depth):
    game = random_game(depth, 9)
    names = [place_name(move, notation, depth) for move in game.moves]
    assert read_game("; ".join(names), notation=notation, depth=depth).moves == game.moves
    figure = render(game, names=notation, steps=True, moves="9-9", label={names[0]: "A"})
    assert f"Move 9: X plays {names[-1]}" in texts(figure.scene)
    assert (
        figure.svg
        == render(game, names=notation, steps=True, moves="9-9", label={game.moves[0]: "A"}).svg
    )


def test_names_follow_the_notation_and_xy_wins(command, tmp_path):
    command("--notation rowcol '4 4' --coordinates --highlight 1,2 --highlight 4,5 -n -o a.svg")
    saved = (tmp_path / "a.svg").read_text()
    assert "highlight: 1,2\nhighlight: 1,1/2,1\nnames: rowcol" in saved
    assert load("a.svg").svg == saved
    assert sorted(texts(load("a.svg").scene, name="coordinates")) == sorted("012345678" * 2)


def test_a_set_up_and_a_note_may_use_the_names_too():
    game = read_game("E6 {[arrow E6:A1]}", notation="algebraic", set="E5=x", to_move="o")
    assert game.holder(address("1,1/1,1")) == "X"
    assert game.notes[1].marks == (("arrow", "1,1/1,0:0,2/0,2"),)


def test_every_word_of_a_figure_has_a_key():
    hidden = dict.fromkeys(CATALOGUE, "")
    for view in ("zoom", "replay", "flight"):
        for options in ({"steps": True, "explain": True}, {"magnify": False}, {}):
            scene = render(played(ONE_LEVEL_UP), view=view, say=hidden, **options).scene
            said = [scene.title, scene.description, *(hold.label for hold in scene.holds)]
            assert not re.search("[A-Za-z]", " ".join([*said, *texts(scene)]))


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_translation_has_every_phrase_with_its_blanks_and_keeps_the_names(language):
    phrases = translation(language)
    assert phrases.keys() == CATALOGUE.keys() - {"x", "o", "heat"}
    for key, text in phrases.items():
        assert set(re.findall("{.*?}", text)) == set(re.findall("{.*?}", CATALOGUE[key])), key
    figure = loads(
        '[X "Anna"]\nsay: start=Go\n{Look.} 1,1/0,0 2,1', lang=f"{language}-CH", steps=True
    )
    assert {phrases["to-play"].format(player="Anna"), "Go"} <= set(texts(figure.scene))
    assert loads(figure.svg).svg == figure.svg


def test_notes_labels_and_phrases_stay_text():
    markup = "</text><b>&amp;"
    game = played("1,1")
    game.notes[1] = Note(markup)
    figure = render(game, view="replay", label="0,0=<b>&", say={"to-play": markup + "{player}"})
    root = etree.fromstring(figure.svg)
    assert {each.text for each in root.iter("{*}text")} == {markup, "<b>&", markup + "O"}
    assert b"<b>" not in figure.to_bytes("html")
    assert json.loads(figure.to_bytes("json"))["notes"][0]["text"] == markup


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--say must-ply=x", "did you mean must-play?"),
        ("--say wins={board}", "'{board}' is not a blank of wins; it may use {player}"),
        ("--say wins={player.__class__}", "is not a blank"),
        ("--say wins={player!r}", "is not a blank"),
        ("--say wins={player:99999999}", "is not a blank"),
        ("--say wins={}", "is not a blank"),
        ("--say x={player}", "it has none"),
        ("--say wins={", "lone brace"),
        ("--heat 1,1=nan", "give a finite number"),
        ("--heat 1,1=hot", "ADDRESS=NUMBER"),
        ("--heat 1,1=1 --heat 1,1=2", "1,1 is given twice"),
        ("--label 2,2/1,1=Unmistakable", "too long for cell 2,2/1,1; shorten it"),
        ("--label 1,1/1,1/1,1=A", "too deep"),
        ("--size 10x5000", "each side a whole number from 16"),
        ("--panels 0x3", "columns and rows"),
        ("--panels 2x3 -n", "needs --steps or several inputs"),
        ("-m wins,notes", "picks no move, since no move settles"),
        ("-m 1,9", "only 2 moves"),
        ("--names compass --highlight Q", "compass spots are"),
    ],
)
def test_bad_input_says_what_to_do(command, arguments, message):
    result = command(f"1,1/0,0 2,1 {arguments}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_table_of_widths_is_the_fonts():
    table = (ROOT / "generate/scene/widths.tsv").read_text("utf-8")
    assert table == widths_table(), "run python -m tests.measure_font, and save what it prints"


def test_asking_for_other_names_does_not_move_a_files_places(tmp_path):
    path = tmp_path / "a.game"
    path.write_text("notation: 1-9\nset: 5-5=x\nregion: 5\nhighlight: 1\n6 {[arrow 1:5]}")
    own, renamed = load(path), load(path, names="0-8", label="0=A")
    assert renamed.to_bytes("json") == own.to_bytes("json")
    assert b"highlight: 0,0\nlabel: 0,0=A\n" in renamed.to_bytes("game")


def test_a_notes_label_does_not_tell_which_cell_is_played_later():
    game = read_game("1,1/2,0 1,1 {[label 1,1/1,1=A] [label 1,1/0,0=A]} 1,1")
    scene = render(game).scene
    one, other = shapes(scene, scene.holds[1].middle, "labels")
    assert one.size == other.size


@pytest.mark.parametrize("board", ["1,1", "1,0"])
def test_a_label_on_a_board_with_marks_keeps_above_them(board):
    scene = render(played(f"{board}/1,0"), label=f"{board}=Key board").scene
    (plate, _), [mark] = shapes(scene, name="labels"), marks_in_sight(scene)
    assert scene.bounds.y - 0.1 < plate.y < plate.y + plate.height < mark.top


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ((0.5012, 0.5014), "0.5012 0.5013 0.5014"),
        ((1234567, 1234569), "1234567 1234568 1234569"),
        ((0, 2e20), "0 1e+20 2e+20"),
        ((0, 0), "0"),
    ],
)
def test_the_legend_tells_its_ends_apart(values, ticks):
    scene = render(Game(2), heat=dict(zip(("0,0", "1,1"), values, strict=True))).scene
    assert texts(scene, name="legend") == ticks.split()

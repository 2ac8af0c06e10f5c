import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generate import Game, InputError, limits, load, read_game, render
from generate.records.decoding import decode
from tests.support import DATA, EXAMPLES, OPENING, played, random_game

TEXT = f"# Première partie\nDepth : 3\ncaption: Café #1: déjà vu\n\n{OPENING}  # seven moves\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="my.game"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_common_way_of_saving_opens(saved, encoding, newline):
    figure = load(saved(TEXT.replace("\n", newline).encode(encoding)))
    assert figure.svg == render(played(OPENING), caption="Café #1: déjà vu").svg


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("depht: 3\n1,1", "my.game, line 1: unknown key 'depht'; did you mean depth?"),
        ("\n\noutput: x.png\n1,1", "line 3: a file cannot set output"),
        ("depth: deep", "line 1: depth: must be a whole number from 1 to 100"),
        ("depth: 2\ndepth: 3", "line 2: depth: contradicts"),
        ("4,4\n3,5\n1,7", "try notation='rowcol'"),
        ("<!DOCTYPE html><p>", "this is a web page"),
        ("quiz: maybe\n1,1", "must be yes or no"),
        ('caption: "a" and "b"\n1,1', "must be a JSON string"),
        ("depth: 2\n1,1/0,0\n\n# note\n2,2/0,0", "line 5: move 2 (O): 2,2/0,0 is outside"),
        ("1,1\nfocus: 1,1/1,1", "line 2: focus: 1,1/1,1 is not a board"),
        (b"\x89PNG\r\n\x1a\n\0\0", "this is not text"),
        ("1,1".encode("utf-16-le"), "UTF-16 with no byte order mark"),
        (b"\xff\xfe1\0,", "this is not text"),
        ("<svg", "not a well-formed SVG"),
        ("<svg><metadata>by hand</metadata></svg>", "no game in its <metadata>"),
    ],
)
def test_errors_name_the_file_and_line(saved, content, message):
    with pytest.raises(InputError) as error:
        load(saved(content))
    assert message in str(error.value)


def test_an_svg_cannot_pull_in_another_file(saved):
    moves = saved("1,1/0,0", "moves.txt").as_uri()
    svg = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{moves}">]>'
    svg += "<svg><metadata>depth: 2\n&e;</metadata></svg>"
    with pytest.raises(InputError, match="uses XML entities"):
        load(saved(svg))


def test_a_huge_input_is_refused(saved):
    with pytest.raises(InputError, match="20 MB at most"):
        load(saved(b" " * (limits.INPUT_BYTES + 1)))


def test_game_format():
    figure = render(played(OPENING, "open"), moves="3-6", speed=2, highlight=["1,1=Gold", "0,0"])
    assert figure.to_bytes("game").decode() == (
        "depth: 3\nrules: open\nmoves: 3-6\nspeed: 2\nhighlight: 1,1=Gold\nhighlight: 0,0\n"
        "\n1,1/0,0/2,2\n2,2 1,1 0,0 1,1 0,0\n"
    )


def test_rewriting_a_file_keeps_moves_that_it_does_not_show(saved):
    rewritten = load(saved(f"moves: 2\n{OPENING}")).to_bytes("game").decode()
    assert read_game(rewritten).move_count == 2
    assert read_game(rewritten, moves=7).moves == played(OPENING).moves


@pytest.mark.parametrize("depth", [1, 2, 3, 7])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 600])
@pytest.mark.parametrize("format", ["game", "svg"])
def test_games_round_trip(depth, count, format):
    game = random_game(depth, count, rules="majority")
    again = read_game(render(game, animate=False).to_bytes(format).decode())
    assert (again.depth, again.rules, again.moves) == (depth, "majority", game.moves)


@pytest.mark.slow
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_svg_drawn_again_is_the_same_bytes(saved, path):
    svg = load(path).svg
    assert load(saved(svg.encode("utf-16"), "again.svg")).svg == svg


@pytest.mark.parametrize("moves", [0, 1, 2, "1-1", "2-2", "3-5", 7])
@pytest.mark.parametrize("view", [None, "zoom"])
def test_a_part_of_a_game_is_drawn_again_the_same(saved, moves, view):
    svg = render(played(OPENING), moves=moves, view=view).svg
    assert load(saved(svg, "again.svg")).svg == svg


@pytest.mark.parametrize("name", ["every-key.game", "every-key.svg"])
def test_files_saved_in_format_1_open_whole(name):
    """These files are as the first release wrote them. They are never refreshed."""
    figure = load(DATA / "format-1" / name)
    assert figure.to_bytes("game") == (DATA / "format-1" / "every-key.game").read_bytes()
    assert json.loads(figure.to_bytes("json"))["moves"] == OPENING.split()


@pytest.mark.filterwarnings("ignore::generate.InputWarning")
@settings(max_examples=300)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"<", b"1,1 "]), st.binary())
def test_any_bytes_give_a_game_or_our_error(start, rest):
    try:
        assert read_game(decode(start + rest, "f")).depth >= 1
    except InputError as error:
        assert str(error)


def test_our_own_svg_opens_however_large_it_is(saved):
    game = random_game(2)
    svg = render(game).svg.replace("</svg>", "<g/>" * 5_000_000 + "</svg>")
    assert load(saved(svg)).game.moves == game.moves


def test_an_svg_opens_after_an_editor_put_its_own_metadata_first(saved):
    svg = render(played(OPENING), caption="Mine").svg
    rdf = '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">Some notes</RDF>'
    assert load(saved(svg.replace("<metadata>", f"<metadata>\n {rdf}\n"))).svg == svg


def test_an_svg_whose_game_was_run_into_one_line_says_so(saved):
    svg = "<svg><metadata>\n  depth: 2 caption: Mine 1,1/0,0\n</metadata></svg>"
    with pytest.raises(InputError, match="run together, as a formatter"):
        load(saved(svg))


@pytest.mark.slow
def test_a_figure_with_very_many_marks_opens_again(tmp_path):
    cells = list(islice(Game(5).legal_moves(), 10_001))
    start = random_game(4, 200).position
    for game, places in ((Game(5), cells), (start, [cell[1:] for cell in cells[:6_000]])):
        figure = render(game, heat=dict.fromkeys(places, 1), highlight=places)
        figure.save(tmp_path / "many.game")
        assert load(tmp_path / "many.game").to_bytes("game") == figure.to_bytes("game")


@pytest.mark.parametrize("count", [400, 500])
def test_a_position_saved_and_loaded_is_the_same_bytes(tmp_path, count):
    figure = render(random_game(3, count).position)
    figure.save(tmp_path / "position.svg")
    assert load(tmp_path / "position.svg").svg == figure.svg


@pytest.mark.parametrize("saved", sorted(DATA.glob("format-4/*")), ids=lambda path: path.name)
def test_files_saved_in_format_4_open_whole(saved):
    """These files are as format 4 was first released. They are never refreshed."""
    assert load(saved).to_bytes("game") == saved.with_suffix(".game").read_bytes()

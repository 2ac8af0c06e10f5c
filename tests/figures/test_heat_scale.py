import pytest

from generate import Game, InputError, load, loads, render
from generate.scene.shapes import Rect
from tests.support import shapes, texts

WIDE = "0,0=120; 1,0=981234; 2,0=10000"


def fills(scene):
    return [each.style.fill.color for each in shapes(scene, name="heat") if isinstance(each, Rect)]


def test_large_numbers_are_shortened():
    scene = render(Game(2), heat="1,1/0,0=120; 1,1/1,0=981234", size=360).scene
    assert texts(scene, name="heat-values") == ["120", "981k"]
    assert texts(scene, name="legend") == ["120", "491k", "981k"]


def test_a_range_fixes_the_colours_and_says_what_lies_beyond_it():
    scene = render(Game(1), heat="0,0=10%; 1,0=30%; 2,0=50%; 0,1=70%", heat_scale="30%:70%").scene
    assert fills(scene) == ["#bfd3e6", "#bfd3e6", "#8c6bb1", "#4d004b"]
    assert texts(scene, name="legend") == ["\u226430%", "50%", "70%"]


def test_0_keeps_the_middle_colour_of_a_lopsided_range():
    scene = render(Game(1), heat="0,0=0", heat_scale=(-1, 9)).scene
    assert fills(scene) == ["#f1f1f1"] and texts(scene, name="legend") == ["\u22121", "0", "9"]


def test_a_logarithmic_scale_puts_the_geometric_mean_in_the_middle():
    scene = render(Game(1), heat="0,0=1; 1,0=1000; 2,0=1000000", heat_scale="log").scene
    assert fills(scene) == ["#bfd3e6", "#8c6bb1", "#4d004b"]
    assert texts(scene, name="legend") == ["1", "1000", "1M"]


def test_a_logarithmic_scale_names_the_value_that_it_cannot_take():
    with pytest.raises(InputError, match="values of 0 or more, and 1,0 has -2"):
        assert render(Game(1), heat="0,0=5; 1,0=-2", heat_scale="log").svg


def test_0_gets_the_first_colour_of_a_logarithmic_scale():
    scene = render(Game(1), heat="0,0=0; 1,0=1; 2,0=10; 0,1=100", heat_scale="log").scene
    assert fills(scene) == ["#bfd3e6", "#bfd3e6", "#8c6bb1", "#4d004b"]
    assert texts(scene, name="heat-values") == ["0", "1", "10", "100"]
    assert texts(scene, name="legend") == ["\u22641", "10", "100"]


@pytest.mark.parametrize("heat", ["0,0=0", "0,0=0; 1,0=5"])
def test_0_and_at_most_one_other_value_look_the_same_on_either_scale(heat):
    plain, logarithmic = (render(Game(1), heat=heat, heat_scale=each).scene for each in ("", "log"))
    assert fills(logarithmic) == fills(plain)


@pytest.mark.parametrize("kind", ["lists", "tuples", "array", "masked", "list of arrays"])
def test_a_grid_gives_heat_by_row_and_column(kind):
    numpy = pytest.importorskip("numpy")
    rows = [[None] * 9 for _ in range(9)]
    rows[1][5], rows[8][0] = 3, 0
    array = numpy.array(rows, dtype="float32")
    grid = {
        "lists": rows,
        "tuples": tuple(map(tuple, rows)),
        "array": array,
        "masked": numpy.ma.masked_invalid(array),
        "list of arrays": list(array),
    }[kind]
    assert render(Game(2), heat=grid).svg == render(Game(2), heat="1,0/2,1=3; 0,2/0,2=0").svg


def test_a_smaller_grid_colours_boards():
    rows = [["", "50%", ""], [""] * 3, [""] * 3]
    assert render(Game(2), heat=iter(rows)).svg == render(Game(2), heat="1,0=50%").svg


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([[1, 2], [3, 4]], "this one has 2"),
        ([1] * 9, "row 0 must be a list of 9 numbers, not 1"),
        ([[1, 2, 3], [1, 2], [1, 2, 3]], "row 1 must be a list of 3 numbers"),
        ([[1, 2, 3], [1, 2, float("inf")], [1, 2, 3]], "row 1, column 2: inf has no place"),
        ([[1] * 9] * 9, "too deep"),
    ],
)
def test_a_bad_grid_is_refused_with_its_place(grid, message):
    with pytest.raises(InputError, match=message):
        render(Game(1), heat=grid)


@pytest.mark.parametrize("scale", ["1", "5:1", "2:2", "a:b", "1:2:3", "0:inf", "ln"])
def test_a_bad_scale_says_what_to_write(scale):
    with pytest.raises(InputError, match="log, or a rising range"):
        render(Game(1), heat_scale=scale)


@pytest.mark.parametrize("scale", ["log", "0:1e6", "-0,5:57%"])
def test_a_saved_figure_keeps_its_scale(scale):
    figure = render(Game(1), heat=WIDE, heat_scale=scale)
    assert figure.svg != render(Game(1), heat=WIDE).svg and loads(figure.svg).svg == figure.svg


@pytest.mark.parametrize(("title", "are_alike"), [("Visits", True), ("Wins", False)])
def test_panels_with_the_same_legend_share_a_scale(tmp_path, title, are_alike):
    paths = tmp_path / "a.game", tmp_path / "b.game"
    paths[0].write_text("depth: 1\nsay: heat=Visits\nheat: 0,0=5; 1,0=10")
    paths[1].write_text(f"depth: 1\nsay: heat={title}\nheat: 0,0=10; 1,0=20")
    figure = load(paths)
    _, ten_here, ten_there, _ = fills(figure.scene)
    assert (ten_here == ten_there) == are_alike and loads(figure.svg).svg == figure.svg


def test_the_legend_and_its_numbers_are_in_the_figures_language():
    scene = loads("depth: 1\nsay: heat={chances}\nheat: 0,0=54.5%; 1,0=57%", lang="de").scene
    assert texts(scene, name="legend-title") == ["Chancen von X nach jedem Zug"]
    assert texts(scene, name="heat-values") == ["54,5\xa0%", "57\xa0%"]

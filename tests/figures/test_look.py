"""The board as it is drawn: its measures, its tiles, the newest mark, closed boards and numbers."""

from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageColor
from pytest import approx

from generate import Game, render
from generate.figures.theme import Theme
from generate.rules import SPOTS
from generate.scene.extent import Extent
from generate.scene.shapes import Text, restyled
from generate.scene.text_layout import text_width
from tests.pixels import extent, picture
from tests.support import (
    SENT_ANYWHERE,
    address,
    extents,
    marks_in_sight,
    played,
    random_game,
    shapes,
    square,
)

LIGHT = Theme("light")
WIDTH, EDGE = 92, 4  # what is visible of the board's 100 units, and where that starts


def place(spots):
    """The whole of a place, margin and all."""
    x, y, side = square(spots)
    return Extent(x, y, x + side, y + side).grown(side / 18)


def rgb(role):
    return ImageColor.getrgb(LIGHT[role].color)


def still(game, **options):
    return render(game, view="replay", animate=False, **options)


def sampler(figure):
    """What comes back gives the colour and opacity at a point of the board."""
    image = Image.open(BytesIO(figure.to_bytes("png"))).convert("RGBA")
    return lambda *point: image.getpixel([int((n - EDGE) / WIDTH * image.width) for n in point])


def test_plain_tic_tac_toe_is_two_pairs_of_lines_over_the_middle_nine_tenths():
    figure = render(Game(1), size=920)
    at = sampler(figure)
    assert extent(picture(figure.to_bytes("png")), rgb("grid")) == approx((5, 5, 915, 915), abs=2)
    assert {at(*point)[:3] for n in (35, 65) for point in ((n, 20), (20, n))} == {rgb("grid")}
    assert {at(*point)[:3] for point in product((20, 50, 80), repeat=2)} == {rgb("paper")}


@pytest.mark.parametrize("depth", [2, 3, 4])
def test_each_smallest_board_is_a_tile_with_fine_lines_and_a_gap_beside_it(depth):
    at = sampler(render(Game(depth), size=2300 if depth == 4 else 920))
    for board in product(SPOTS, repeat=depth - 1):
        x, y, side = square(board)
        for share in (1 / 12, 1 / 2, 11 / 12):
            assert at(x + side * share, y + side * share)[:3] == rgb("tile"), board
        assert sum(at(x + side / 3, y + side / 2)[:3]) < sum(rgb("tile")) - 60, board
        assert at(x - side / 18, y + side / 2)[:3] == rgb("paper"), board
        assert at(x + side / 2, y - side / 18)[:3] == rgb("paper"), board


def test_a_gap_stays_open_in_a_shaded_group_and_shows_the_page_if_there_is_no_paper():
    x, y, side = square(address("2,1/1,1"))
    gap = x - side / 18, y + side / 2
    assert sampler(render(Game(3), highlight="2,1=gold"))(*gap) == (*rgb("paper"), 255)
    assert sampler(render(Game(3), color="background=none"))(*gap)[3] == 0


@pytest.mark.parametrize(("depth", "pixels"), [(2, 35), (3, 10.5), (4, 3.1)])
def test_a_cell_on_a_phone_has_its_size_and_a_mark_nearly_fills_it(depth, pixels):
    # X plays in the middle of a board, and O in the next cell to the right.
    middle = "1,1/" * (depth - 1)
    scene = still(played(f"{middle}1,1 {middle}2,1"), size=360).scene
    x, o = marks_in_sight(scene)
    pitch = (o.left + o.right - x.left - x.right) / 2
    assert pitch * 360 / scene.bounds.width == approx(pixels, rel=0.03)
    assert all(0.65 < (mark.right - mark.left) / pitch < 0.8 for mark in (x, o))


@pytest.mark.parametrize("theme", ["light", "dark", "print"])
@pytest.mark.parametrize(("depth", "count"), [(1, 4), (1, 5), (2, 30), (3, 301), (4, 900)])
def test_the_newest_mark_is_reversed_out_of_its_players_colour(depth, count, theme):
    game, look = random_game(depth, count), Theme(theme)
    ground, mark, *_ = shapes(still(game, theme=theme).scene, name="newest")
    turn = game.turns[-1]
    assert (ground.style.fill, mark.style.stroke) == (look[turn.player], look["paper"])
    assert ("a" in dict(mark.steps)) == (turn.player == "O")
    cell = place(turn.cell)
    assert ground.x + ground.width / 2 == approx((cell.left + cell.right) / 2, abs=0.02)
    assert ground.y + ground.width / 2 == approx((cell.top + cell.bottom) / 2, abs=0.02)


@pytest.mark.parametrize(("depth", "count"), [(1, 9), (2, 50), (3, 60), (4, 60)])
def test_the_newest_marks_square_covers_its_own_mark_and_no_other(depth, count):
    game = random_game(depth, 300 * (depth - 2) + count if depth > 2 else count)
    scene = render(game, moves=f"{max(1, game.move_count - count)}-{game.move_count}").scene
    for hold in scene.holds:
        ground = Extent.of(shapes(scene, hold.middle, "newest")[0])
        marks = extents(shapes(scene, hold.middle, "marks"))
        [own] = filter(ground.overlaps, marks)
        assert ground.contains(own)


def test_a_closed_board_hides_its_marks_unless_it_is_fresh_or_they_are_numbered():
    def marks_in_the_won_board(scene, time=None):
        return sum(map(place(address("0,0")).contains, marks_in_sight(scene, time)))

    fresh, later = played(SENT_ANYWHERE), played(f"{SENT_ANYWHERE} 1,1/1,1")
    assert marks_in_the_won_board(still(fresh).scene) == 3
    assert marks_in_the_won_board(still(later).scene) == 0
    assert marks_in_the_won_board(still(later, numbers=True).scene) == 3
    assert marks_in_the_won_board(still(later, numbers=True, moves="6-6").scene) == 0
    replay = render(later).scene
    assert [marks_in_the_won_board(replay, hold.middle) for hold in replay.holds[-2:]] == [3, 0]
    tint, sign = shapes(still(later).scene, name="results")
    assert (tint.style.fill, sign.style.stroke) == (LIGHT["x-board"], LIGHT["x"])


@pytest.mark.parametrize("size", [360, 600])
@pytest.mark.parametrize(("depth", "count"), [(1, 9), (2, 81), (3, 150)])
def test_each_number_lies_inside_its_own_cell(depth, count, size):
    game = random_game(depth, count)
    drawn = shapes(still(game, numbers=True, size=size).scene, name="numbers")
    numbers = {int(each.text): each for each in drawn if isinstance(each, Text)}
    assert sorted(numbers) == list(range(1, game.move_count + 1))
    cells = [place(cell).grown(0.02) for cell in game.moves]
    for number, text in numbers.items():
        reach = text_width(text.text, bold=True) * text.size / 2
        digits = Extent(text.x - reach, text.y - 0.72 * text.size, text.x + reach, text.y)
        assert cells[number - 1].contains(digits), number
    grounds = list(extents(restyled(s, width=0) for s in drawn if not isinstance(s, Text)))
    assert [sum(map(cell.contains, grounds)) for cell in cells] == [1] * game.move_count


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_mark_under_a_pixel_is_a_dot_in_its_players_colour(theme):
    # X plays in the top-left board, and sends O to the bottom-right one.
    path = "2,2/" * 4
    scene = still(played(f"0,0/{path}2,2 {path}2,2/1,1"), theme=theme).scene
    by_half = {dot.steps[0][1][0] < 50: dot.style.stroke for dot in shapes(scene, name="marks")}
    assert by_half == {True: Theme(theme)["X"], False: Theme(theme)["O"]}

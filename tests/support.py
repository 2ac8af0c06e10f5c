"""Games and helpers that many tests share."""

import json
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from pytest import approx

from generate.rules import Game, format_address, play_randomly
from generate.scene.extent import extent_of
from generate.scene.keyframes import Group
from generate.scene.motion import Pose
from generate.scene.shapes import Path as Outline
from generate.scene.shapes import Rect, Style, Text, restyled

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = sorted((ROOT / "examples").glob("*.game"))

OPENING = "1,1/0,0/2,2 0,0/2,2/2,2 2,2/2,2/1,1 2,2/1,1/0,0 1,1/0,0/1,1 0,0/1,1/0,0 1,1/0,0/0,0"
ONE_LEVEL_UP = f"{OPENING} 0,0/0,0/1,1 0,0/1,1/1,1 1,1/1,1/0,0"
SENT_ANYWHERE = "0,0/2,2 2,2/0,0 0,0/1,1 1,1/0,0 0,0/0,0"
X_WINS_PLAIN = "0,0 0,1 1,0 1,1 2,0"


def address(text):
    return tuple((int(spot[0]), int(spot[2])) for spot in text.split("/") if spot)


def played(moves, rules="standard"):
    """The game of whole addresses, built without the notation reader."""
    cells = [address(move) for move in moves.split()]
    game = Game(len(cells[0]), rules)
    for cell in cells:
        game.play(cell)
    return game


def random_game(depth, count=100_000, seed=0, rules="standard"):
    game = Game(depth, rules)
    play_randomly(game, count, seed)
    return game


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def square(place, focus=()):
    """The (x, y, width) of a highlight, worked out exactly from the geometry in docs/design.md."""

    def corner(spots):
        x = y = Fraction(0)
        width = Fraction(100)
        for column, row in spots:
            x, y = x + (1 + 6 * column) * width / 20, y + (1 + 6 * row) * width / 20
            width = width * 3 / 10
        return x, y, width

    (x, y, width), (left, top, view) = corner(place), corner(focus)
    exact = (x + width / 20 - left, y + width / 20 - top, width * 9 / 10)
    return tuple(float(value * 100 / view) for value in exact)


def exactly(numbers):
    """Equal to these numbers, but for the last digits of a float."""
    return approx(numbers, abs=1e-9)


def deep_move(depth):
    return random_game(depth, 1, seed=depth)


def shapes(scene, time=None, name=None):
    """What a scene shows at a time, or as its still; in all, or in the groups of one name.

    Squares and text are where the groups around them put them. Paths are as they were drawn.
    """
    still = scene.at(scene.still_time if time is None else time)
    return list(_placed(still.nodes, name, Pose()))


def _placed(nodes, name, around):
    left, top, scale, opacity = around
    for node in nodes:
        if isinstance(node, Group):
            x, y, own_scale, own_opacity = node.pose
            pose = Pose(left + x * scale, top + y * scale, scale * own_scale, opacity * own_opacity)
            yield from _placed(node.nodes, None if node.name == name else name, pose)
        elif name is None:
            if isinstance(node, Rect):
                node = node._replace(width=node.width * scale, height=node.height * scale)
            if isinstance(node, Rect | Text):
                node = node._replace(x=left + node.x * scale, y=top + node.y * scale)
            yield restyled(node, fill_opacity=node.style.fill_opacity * opacity)


def extents(drawn):
    """The box round the ink of each mark or square, however they are shared out among paths."""
    for shape in drawn:
        starts = [index for index, (command, _) in enumerate(shape.steps) if command == "M"]
        for start, end in pairwise([*starts, None]):
            outline = Outline(shape.steps[start:end], Style())
            yield extent_of(outline).grown(shape.style.width / 2)


def marks_in_sight(scene, time=None):
    """The boxes of the marks that no closed board covers."""
    results = shapes(scene, time, "results")
    covers = list(extents(s for s in results if s.style.fill and s.style.fill_opacity == 1))
    marks = extents(shapes(scene, time, "marks"))
    return sorted(mark for mark in marks if not any(each.contains(mark) for each in covers))


def groups(nodes, name):
    found = (node for node in nodes if isinstance(node, Group))
    return [
        g for node in found for g in ([node] if node.name == name else groups(node.nodes, name))
    ]


def texts(scene, time=None, name=None):
    return [shape.text for shape in shapes(scene, time, name) if isinstance(shape, Text)]


def strokes(drawn):
    """What is drawn, however it is shared out among paths."""
    return Counter(
        (shape.style, part)
        for shape in drawn
        for part in ([shape] if isinstance(shape, Text) else shape.steps)
    )


def written(cell, notation):
    column = row = index = 0
    for x, y in cell:
        column, row, index = column * 3 + x, row * 3 + y, index * 9 + y * 3 + x
    letters = ("", "A", "B", "C")[column // 26] + chr(ord("A") + column % 26)
    return {
        "xy": format_address(cell),
        "compass": "/".join(("N", "", "S")[y] + ("W", "", "E")[x] or "C" for x, y in cell),
        "1-9": "-".join(str(3 * y + x + 1) for x, y in cell),
        "0-8": "/".join(str(3 * y + x) for x, y in cell),
        "rowcol": f"{row} {column}",
        "index": str(index),
        "algebraic": f"{letters}{3 ** len(cell) - row}",
    }[notation]

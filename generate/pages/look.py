"""How a page's interactive board looks and what it says: the Look of ``web/types.d.ts``."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..figures import live_board
from ..figures.theme import Theme
from ..figures.viewport import WHOLE, frame_of
from ..phrases import Phrasebook
from ..phrases.catalogue import IN_PLAIN_WORDS
from ..phrases.names import column_name, place_name, row_name
from ..phrases.phrasebook import LONGEST_WHOLE_ADDRESS
from ..rules import SPOTS
from ..scene.keyframes import Group, Node, sample
from ..scene.shapes import Shape, Text
from ..writers.svg.attributes import geometry, pose_attributes, presentation
from ..writers.svg.elements import FONTS
from .template import color_scheme, css_color

Data = dict[str, Any]

_ROLES = ("text", "paper", "x", "o", "draw", "frame", "highlight", "x-sign", "o-sign")


def look(
    theme: Theme,
    words: Phrasebook,
    depth: int,
    *,
    has_coordinates: bool = False,
    has_numbers: bool = False,
) -> Data:
    """Return the colours, shapes, phrases and place names for a page's interactive board."""
    sized = live_board.sized_signs(depth, theme, has_numbers=has_numbers)
    return {
        # Without "only", a browser's automatic dark mode would darken the paper and not the lines.
        "scheme": "" if theme["paper"].dark else f"only {color_scheme(theme['paper'])}",
        "colors": {role: css_color(theme[role]) for role in _ROLES},
        "viewBox": frame_of(has_coordinates=has_coordinates)[:4],
        "places": [WHOLE.inner([spot]) for spot in SPOTS],
        "grids": [
            {"tiles": shapes([tiles]), "lines": shapes([lines])}
            for tiles, lines in live_board.grids(depth, theme)
        ],
        "signs": {name: shapes(each) for name, each in live_board.signs(depth, theme)},
        "sizedSigns": [{name: shapes(each) for name, each in level} for level in sized],
        "phrases": words.phrases,
        "names": _names(words, depth),
    }


def shapes(nodes: Iterable[Node]) -> list[object]:
    """Return ``nodes`` at time 0 as JSON data: a tag, attributes, and any text or children."""
    return list(_elements(sample(nodes, 0)))


def _elements(still: Iterable[Node]) -> Iterator[object]:
    for node in still:
        if isinstance(node, Group):
            yield "g", pose_attributes(node.pose), list(_elements(node.nodes))
        elif isinstance(node, Shape):
            attributes = geometry(node) | presentation(node.style)
            for name, paint in (("fill", node.style.fill), ("stroke", node.style.stroke)):
                if paint:
                    attributes[name] = css_color(paint)
            if isinstance(node, Text):
                yield "text", attributes | {"font-family": FONTS}, node.text
            else:
                yield "path" if "d" in attributes else "rect", attributes


def _names(words: Phrasebook, depth: int) -> Data:
    notation = words.notation
    spots = [place_name((spot,), notation, 2) for spot in SPOTS]
    joiner = place_name(SPOTS[:2], notation, 3)[len(spots[0])]
    names: Data = {"spots": spots, "joiner": joiner, "isIndex": notation == "index"}
    names |= {"areShown": words.shows_addresses, "replaced": list(words.replaced)}
    names["chosen"] = [key for key in IN_PLAIN_WORDS if words.uses_address(key)]
    if notation in ("rowcol", "algebraic") and depth <= LONGEST_WHOLE_ADDRESS:
        names["flat"] = {
            "columns": [column_name(index, notation) for index in range(3**depth)],
            "rows": [row_name(index, notation, depth) for index in range(3**depth)],
            "pattern": "{column}{row}" if notation == "algebraic" else "{row} {column}",
        }
    return names

"""The board that is clicked on, and its ladder: the pictures, and where the places are in them."""

from collections.abc import Iterator
from itertools import product
from typing import NotRequired, TypedDict

from ..figures import draw
from ..figures.board_states import BoardStates
from ..figures.ladder_rows import region_row
from ..figures.layers.ladder import Ladder
from ..figures.theme import Theme
from ..figures.viewport import FRAME, WHOLE, Box, locate
from ..options import Options, Subject, Trait
from ..phrases import Phrasebook
from ..phrases.description import next_to_play
from ..rules import SPOTS, Address, Position, format_address, is_inside
from ..rules.address import column_and_row
from ..scene.keyframes import Group
from ..scene.scene import Scene
from ..scene.shapes import Rect
from ..study import Line
from ..writers.svg.document import to_svg

_CLICKED_LEVELS = 2  # The places of a third level would be too small for a finger.
_ON_THE_BOARD = ("board", "coordinates", "status")
_LADDER_MARGIN = 1.5

Shares = tuple[float, float, float, float]
"""The left, top, width and height of a place, as percentages of its picture."""


class Target(TypedDict):
    place: str
    box: Shares
    label: str
    opens: NotRequired[str]
    """For a place that is too deep to play in from here: the board to look at instead."""
    isLegal: NotRequired[bool]
    sends: NotRequired[Shares]


class ClickableImage(TypedDict):
    svg: str
    targets: list[Target]


def followed_focus(position: Position) -> Address:
    """The region if there is room to choose in it, or else the board around it."""
    return (position.region or ())[: max(0, position.depth - _CLICKED_LEVELS)]


def drawn_board(line: Line, own: Options, focus: Address | None, theme_name: str) -> str:
    """The position with the author's marks, but none of the words that go under it."""
    options = own.only(Trait.ON_EDITOR_BOARD).replace(
        view=Subject.REPLAY,
        animate=False,
        magnify=False,
        focus=followed_focus(line.game.position) if focus is None else focus,
        theme=theme_name,
    )
    scene = draw(line, options)
    nodes = (n for n in scene.nodes if isinstance(n, Group) and n.name in _ON_THE_BOARD)
    unclipped = tuple(node._replace(clip=None) for node in nodes)  # The bounds are the clip.
    return to_svg(scene._replace(bounds=FRAME, nodes=unclipped, background=None))


def cell_targets(position: Position, focus: Address) -> Iterator[Target]:
    """The smallest places that can be clicked, in the reading order of their flat grid."""
    levels = min(_CLICKED_LEVELS, position.depth - len(focus))
    words = Phrasebook()
    for spots in sorted(product(SPOTS, repeat=levels), key=lambda at: column_and_row(at)[::-1]):
        place = (*focus, *spots)
        target = _target(position, place, WHOLE.inner(spots))
        if len(place) < position.depth:
            target["opens"] = format_address(place[: position.depth - _CLICKED_LEVELS])
            target["isLegal"] = _can_be_played_in(position, place)
        elif position.is_legal(place):
            after = position.after(place)
            target["isLegal"] = True
            target["label"] += f": {next_to_play(words, after, quiz=False)}"
            if (
                after.region
                and is_inside(after.region, focus)
                and (box := locate(after.region, focus))
            ):
                target["sends"] = _shares(box.scaled(0.75), FRAME)
        yield target


def board_targets(position: Position, focus: Address) -> Iterator[Target]:
    return (_target(position, (*focus, spot), WHOLE.inner([spot])) for spot in SPOTS)


def ladder(position: Position, focus: Address, theme_name: str) -> ClickableImage:
    """The way from the whole board to the one in view, and on to the region if that is in it."""
    theme, region = Theme(theme_name), position.region
    leads_to_region = region is not None and is_inside(region, focus)
    path = region if region is not None and leads_to_region else focus
    tones = theme.zoom_tones(position.depth)
    shading = theme["region"] if leads_to_region else None
    row = region_row(BoardStates(position), path, path, tones[2:], shading)
    drawing = Ladder(position.depth, theme, rows=1, has_keys=False)
    bounds = FRAME._replace(y=-_LADDER_MARGIN, height=drawing.height + 2 * _LADDER_MARGIN)

    nodes, targets = drawing.fixed(0, row), []
    for slot, board_in_row in enumerate(row):
        box = drawing.box(0, slot, is_last=slot == len(row) - 1)
        level = (
            len(focus)
            if len(focus) in board_in_row.levels
            else board_in_row.levels[len(board_in_row.levels) // 2]
        )
        nodes += [drawing.cursor(box)] if level == len(focus) else []
        label = f"Look at level {level + 1} of {position.depth}"
        targets.append(
            Target(place=format_address(path[:level]), box=_shares(box, bounds), label=label)
        )
    scene = Scene(bounds, 600, None, tuple(nodes), "The way to the board in view", "")
    return ClickableImage(svg=to_svg(scene), targets=targets)


def _can_be_played_in(position: Position, board: Address) -> bool:
    region = position.region
    is_on_the_way = region is not None and (is_inside(board, region) or is_inside(region, board))
    return is_on_the_way and position.closed_place(board) is None


def _target(position: Position, place: Address, box: Box) -> Target:
    label = f"{'Cell' if len(place) == position.depth else 'Board'} {Phrasebook().address(place)}"
    holder = position.holder(place)
    return Target(
        place=format_address(place),
        box=_shares(box, FRAME),
        label=f"{label}, {holder}" if holder else label,
    )


def _shares(box: Box, bounds: Rect) -> Shares:
    across, down = 100 / bounds.width, 100 / bounds.height
    left, top = (box.x - bounds.x) * across, (box.y - bounds.y) * down
    return round(left, 3), round(top, 3), round(box.size * across, 3), round(box.size * down, 3)

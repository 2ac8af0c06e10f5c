"""Where the next move must be made."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...rules import SPOTS, Address, Spot, is_inside, is_wide
from ...scene.keyframes import Actor, Group, Key, Slides, slides
from ...scene.motion import HIDDEN, Pose, PoseKey
from ...scene.shapes import Rect, Style, restyled
from ..look import Tone
from ..signs import frame, highlight, rounded
from ..viewport import FINDABLE, WHOLE, Box, Viewport

_WIDENING = 0.4  # the share of an expansion that is left for an escalation
_GLOW = 1.3  # the width of the band round a region that is too small to find


class Sending(NamedTuple):
    """From ``start`` the played cell grows into the board that it sends to, until ``end``."""

    start: float
    end: float
    cell: Address
    sent_to: Address
    region: Address | None
    open_spots: Collection[Spot]
    """Those of the region."""


def shading(view: Viewport, tone: Tone, sendings: Sequence[Sending]) -> Group:
    """A smallest board is shaded whole. Of a larger region, each open board in it is."""
    square = Actor(tuple(key for each in sendings for key in _square(view, tone, each)))
    return Group("region", (square, _open_boards(view, tone, sendings)))


def guides(view: Viewport, tone: Tone, sendings: Sequence[Sending]) -> Group:
    """The growing outline, which closed boards must not hide, and a frame round a tiny region."""
    outline = Actor(tuple(key for each in sendings for key in _outline(view, tone, each)))
    places = [PoseKey(0, HIDDEN)]
    for each in sendings:
        box = view.within_view(each.region) if each.region else None
        places.append(PoseKey(each.start, places[-1].pose._replace(opacity=0)))
        if box and box.size < FINDABLE:
            places.append(PoseKey(each.end, Pose(*(round(value, 2) for value in box.centre))))
    glow = frame(Box(0, 0, 0), Style(stroke=tone.fill, width=_GLOW))
    corner, side = glow.x - _GLOW / 2, glow.width + _GLOW
    edge = Rect(corner, corner, side, side, Style(stroke=tone.outline, width=tone.width))
    return Group("sending", (Group("", (glow, edge), motion=tuple(places)), outline))


def open_board(spot: Spot, tone: Tone) -> Rect:
    """The shading of one board of a region that fills the view."""
    return rounded(highlight(WHOLE.inner([spot]), tone))


def open_boards_in_view(
    view: Viewport, region: Address, open_spots: Collection[Spot]
) -> tuple[Pose, Collection[Spot]]:
    """Where a wide region's boards lie, and which to shade. One around the view stands for it."""
    if view.focus[len(region) :] and is_inside(view.focus, region):
        is_open = view.focus[len(region)] in open_spots
        region, open_spots = view.focus[:-1], view.focus[-1:] if is_open else ()
    elif not is_inside(region, view.focus):
        return HIDDEN, ()
    x, y, size = view.locate(region) or WHOLE
    return Pose(x, y, size / WHOLE.size), open_spots


def _stops(sending: Sending) -> list[tuple[float, Address]]:
    """The cell, the board that it sends to and, if that is closed, the region."""
    start, end, cell, sent_to, region, _ = sending
    if region is None:
        return []
    if end == start:
        return [(end, region)]
    pause = [(end - (end - start) * _WIDENING, sent_to)] if sent_to != region else []
    return [(start, cell), *pause, (end, region)]


def _glide(view: Viewport, tone: Tone, stops: Sequence[tuple[float, Address]]) -> Iterator[Key]:
    before = None
    for time, address in stops:
        box = view.locate(address)
        yield Key(time, box and rounded(highlight(box, tone)), glide=bool(before and box))
        before = box


def _square(view: Viewport, tone: Tone, sending: Sending) -> Iterator[Key]:
    yield Key(sending.start, None)
    if sending.region is None:
        return
    stops = _stops(sending)
    if not is_wide(sending.region, view.depth):
        yield from _glide(view, tone, stops)
    elif stops := stops[:-1]:
        yield from _glide(view, tone, stops)
        yield Key(stops[-1][0], None)


def _outline(view: Viewport, tone: Tone, sending: Sending) -> Iterator[Key]:
    if sending.end > sending.start:
        for time, shape, glide in _glide(view, tone, _stops(sending)):
            yield Key(time, shape and restyled(shape, fill=None), glide)
        yield Key(sending.end, None)


def _open_boards(view: Viewport, tone: Tone, sendings: Sequence[Sending]) -> Group:
    poses = [PoseKey(0, HIDDEN)]
    states: list[tuple[float, Collection[Spot]]] = []
    for each in sendings:
        poses.append(PoseKey(each.start, poses[-1].pose._replace(opacity=0)))
        if each.region is not None and is_wide(each.region, view.depth):
            pose, spots = open_boards_in_view(view, each.region, each.open_spots)
            poses.append(PoseKey(each.end, pose))
            states.append((each.start if states else 0, spots))

    def tile(spot: Spot) -> Slides:
        shown = ((time, spot in spots) for time, spots in states)
        return slides(shown, lambda is_open: [open_board(spot, tone)] * is_open)

    return Group("open-boards", tuple(map(tile, SPOTS)), motion=tuple(poses))

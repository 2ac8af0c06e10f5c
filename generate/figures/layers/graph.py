"""``--graph``: each move's value, with X's winning at the top and O's at the bottom."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...notes.annotation import Value, score_for, score_of
from ...phrases import Phrasebook
from ...phrases.glyphs import judgement
from ...rules import Player
from ...scene.keyframes import Group, Node, slides
from ...scene.motion import Pose, PoseKey
from ...scene.shapes import Paint, Path, PathCommand, Rect, Shape, Style, circle, line
from ...scene.text_layout import centred, fitted
from ...selection.spec import Valued
from ...study.story import Moment
from ..layout import Block
from ..theme import Theme
from ..viewport import FRAME

PLOT = Rect(22, 2, 67, 19)

_AREA_OPACITY, _BAND_OPACITY, _GROUND_OPACITY = 0.3, 0.2, 0.06
_LINE_WIDTH, _CURSOR_WIDTH = 0.4, 0.3
_DOTS = {"?!": 0.8, "?": 0.8, "??": 1.15}  # the radius for each glyph
_DOT_RIM = 0.25  # as a share of the radius
_ROOMY_LENGTH = 100  # moves; in a longer game the dots shrink, or they would hide the line
_SMALLEST_DOTS = 0.5
_MOST_TICKS = 6
_SMALL_TYPE = 0.85  # ems
_AXIS_GAP = 2

Point = tuple[float, float]


def graph(
    theme: Theme,
    words: Phrasebook,
    valued: Sequence[Valued],
    length: int,
    shown: Sequence[tuple[float, int]] = (),
    falls: Sequence[Moment] = (),
) -> Block:
    """Draw the graph of the ``valued`` positions, with a cursor at the move shown.

    ``length`` is the number of moves that the axis spans. ``shown`` pairs a start time in seconds
    with the number of the move then on the board. A mistake is a dot in its player's colour, and
    each of the ``falls`` is a band.
    """
    em, bottom = theme.em, PLOT.y + PLOT.height

    def across(number: int) -> float:
        return round(PLOT.x + PLOT.width * number / max(1, length), 2)

    def down(value: Value) -> float:
        return round(bottom - PLOT.height * score_of(value), 2)

    def band(fall: Moment) -> Rect:
        left, right = across(fall.first - 1), across(fall.last)
        style = Style(theme[fall.player], fill_opacity=_BAND_OPACITY)
        return Rect(left, PLOT.y, round(right - left, 2), PLOT.height, style)

    points = [(across(each.number), down(each.value)) for each in valued]
    outline = Style(stroke=theme["text"], width=_LINE_WIDTH, round_ends=True, round_joins=True)
    scale = max(_SMALLEST_DOTS, min(1, _ROOMY_LENGTH / max(1, length)))
    mistakes = [
        (each.turn.player, point, radius * scale)
        for each, point in zip(valued, points, strict=True)
        if each.turn and (radius := _DOTS.get(judgement(each.glyph)))
    ]
    ticks = [
        centred(str(number), across(number), bottom + em * 0.8, em * _SMALL_TYPE, theme["draw"])
        for number in range(0, length + 1, _tick_step(length))
    ]
    stem = Path(line(0, PLOT.y, 0, bottom), Style(stroke=theme["arrow"], width=_CURSOR_WIDTH))
    poses = tuple(PoseKey(at, Pose(across(number))) for at, number in shown)
    nodes: tuple[Node, ...] = (
        Group("plot", (PLOT._replace(style=Style(theme["text"], fill_opacity=_GROUND_OPACITY)),)),
        *_areas(theme, points),
        *map(band, falls),
        Path(_through([*points, points[-1]]), outline),
        Group("cursor", (stem,) if shown else (), motion=poses),
        *(_dot(theme, point, radius, theme[player]) for player, point, radius in mistakes),
        *_axis_words(theme, words),
        *ticks,
    )
    return Block("graph", nodes, round(bottom + em * 1.7, 1))


def value_sentences(
    theme: Theme,
    words: Phrasebook,
    valued: Sequence[Valued],
    shown: Sequence[tuple[float, int]],
    branch: int | None,
) -> Block:
    """Draw a sentence about the value of each move that is ``shown``, from its time in seconds.

    ``branch`` is the number of a side line's first move, or ``None`` on the main line.
    """
    numbers = [each.number for each in valued]

    def sentence(text: str) -> Iterator[Shape]:
        if text:
            yield fitted(
                centred(text, 50, theme.em * 0.7, theme.em, theme["text"]), FRAME.width - 4
            )

    def said(number: int) -> str:
        index = bisect_right(numbers, number) - 1
        if index < 0 or numbers[index] != number:
            return ""
        latest = valued[max(0, index - 1) : index + 1]
        return _in_words(words, latest, is_alternative=number == branch)

    texts = slides(((at, said(number)) for at, number in shown), sentence)
    return Block("value", (texts,), round(theme.em * 1.8, 1))


def chances_of(words: Phrasebook, player: Player, value: Value) -> str:
    """Return words such as "O's chances: 37%" for a position of this ``value``."""
    return words.say("graph-score", player=words.name(player), score=_share(words, value, player))


def _share(words: Phrasebook, value: Value, player: Player) -> str:
    return words.percent(score_for(player, value))


def _dot(theme: Theme, centre: Point, radius: float, paint: Paint) -> Path:
    return Path(circle(*centre, radius), Style(paint, theme["paper"], radius * _DOT_RIM))


def _axis_words(theme: Theme, words: Phrasebook) -> Iterator[Shape]:
    """Write what the graph's top, middle and bottom mean, and that it runs by moves."""
    size, bottom = theme.em * _SMALL_TYPE, PLOT.y + PLOT.height
    # A name could be too long here. The players' strip says whose mark is whose.
    x_wins, o_wins = (words.say("wins", player=player) for player in "XO")
    rows = (
        (x_wins, PLOT.y + size / 2, "x"),
        (words.say("graph-even"), PLOT.y + PLOT.height / 2, "text"),
        (o_wins, bottom - size / 2, "o"),
        (words.say("graph-moves"), bottom + theme.em * 0.8, "draw"),
    )
    for text, y, role in rows:
        label = centred(text, PLOT.x - _AXIS_GAP, y, size, theme[role], bold=role in ("x", "o"))
        if text:
            yield fitted(label._replace(anchor="end"), PLOT.x - _AXIS_GAP - FRAME.x)


def _areas(theme: Theme, points: Sequence[Point]) -> Iterator[Path]:
    """Fill the areas between the graph's line and its middle, in the colour of whoever is ahead."""
    middle, crossing = PLOT.y + PLOT.height / 2, [points[0]]
    for (x, y), (next_x, next_y) in pairwise(points):
        if (y - middle) * (next_y - middle) < 0:
            crossing.append((x + (next_x - x) * (middle - y) / (next_y - y), middle))
        crossing.append((next_x, next_y))
    for player, nearer in (("X", min), ("O", max)):
        edge = [
            (points[0][0], middle),
            *((x, nearer(y, middle)) for x, y in crossing),
            (points[-1][0], middle),
        ]
        yield Path(_through(edge), Style(theme[player], fill_opacity=_AREA_OPACITY))


def _through(points: Sequence[Point]) -> tuple[PathCommand, ...]:
    rounded = [(round(x, 2), round(y, 2)) for x, y in points]
    strides = (("l", (x - from_x, y - from_y)) for (from_x, from_y), (x, y) in pairwise(rounded))
    return (("M", rounded[0]), *strides)


def _tick_step(length: int) -> int:
    steps = (first * int(10**power) for power in range(7) for first in (1, 2, 5))
    return next(step for step in steps if length // step < _MOST_TICKS + 1)


def _in_words(words: Phrasebook, latest: Sequence[Valued], *, is_alternative: bool) -> str:
    """Return the sentence under the graph, which describes the value ``latest[-1]``.

    ``latest[0]`` is the value before it, if there is one. Scores are given for X, except that a
    mistake, or a side line's first move (``is_alternative``), is scored for its own player.
    """
    now, before = latest[-1], latest[0]
    if now.turn and "?" in now.glyph and before.number == now.number - 1:
        mover = now.turn.player
        was, score = (_share(words, each.value, mover) for each in (before, now))
        if was != score:
            return words.say("graph-change", player=words.name(mover), before=was, score=score)
    if now.turn and now.turn.result:  # The status line says how it ended.
        return ""
    if now.value == "draw":
        return words.say("graph-drawn")
    if isinstance(now.value, str):
        return words.say("graph-won", player=words.name(now.value))
    return chances_of(words, now.turn.player if is_alternative and now.turn else "X", now.value)

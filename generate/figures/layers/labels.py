"""What is written around the board."""

from collections.abc import Iterator, Sequence

from ... import phrases
from ...rules import SPOTS, Player, Result
from ...scene.keyframes import Group, slides
from ...scene.shapes import Rect, Style, Text
from ..lettering import LEADING, centred, paragraph, text_width
from ..look import Look
from ..viewport import FRAME, WHOLE, Viewport


def status(look: Look, states: Sequence[tuple[float, Result | None, Player]]) -> Group:
    """The result, or else whose turn it is, in the margin under the board."""

    def label(result: Result | None, player: Player) -> Text:
        size = 4.2 if result else min(look.em, 3.8)
        text = phrases.outcome(result) if result else f"{player} to play"
        return centred(text, 50, 91, size, look[result or player], bold=True)

    return Group(
        "status", slides((time, [label(result, player)]) for time, result, player in states)
    )


def coordinates(view: Viewport, look: Look) -> Group:
    """Column and row numbers for the outermost level, and smaller ones for the next."""
    paint, labels = look["text"], []
    for outer in range(3):
        board = WHOLE.inner([(outer, outer)])
        places = [(outer, board, 7.9, 3.0)]
        if view.levels > 1:
            places += [(inner, board.inner([(inner, inner)]), 10.9, 2.2) for inner in range(3)]
        for number, box, margin, size in places:
            for x, y in ((box.centre[0], margin), (margin, box.centre[1])):
                labels.append(centred(str(number), x, y, size, paint, bold=box is board))
    return Group("coordinates", tuple(labels))


def focus_note(view: Viewport, look: Look, top: float) -> tuple[Group, float]:
    """Which board is in focus, in words and as a little map of each level, and their height."""
    focus, em = view.focus, look.em
    label = f"Board {phrases.brief(focus)}"
    mapped = focus if len(focus) <= 3 else ()
    pitch = 2.2 * em
    size = min(em, (look.width - 10 - len(mapped) * pitch) / text_width(label))
    left = look.middle - (text_width(label) * size + len(mapped) * pitch) / 2

    def maps() -> Iterator[Rect]:
        for level, chosen in enumerate(mapped):
            for x, y in SPOTS:
                style = Style(look["text"], fill_opacity=1 if (x, y) == chosen else 0.2)
                corner = left + level * pitch + x * 0.58 * em, top + (0.3 + y * 0.58) * em
                yield Rect(*corner, 0.48 * em, 0.48 * em, style)

    text = centred(label, left + len(mapped) * pitch, top + 1.12 * em, size, look["text"])
    return Group("focus", (*maps(), text._replace(anchor="start"))), 2.6 * em


def caption(text: str, look: Look, width: float, em: float, top: float) -> tuple[Group, float]:
    """The wrapped caption of a picture ``width`` wide, and its height."""
    lines = paragraph(text, FRAME.x + width / 2, top, width - 2 * em, em, look["text"])
    return Group("caption", tuple(lines)), em * (len(lines) * LEADING + 0.9)

"""``--label``, and the ``!`` or ``?`` beside a move."""

from collections.abc import Iterator, Sequence

from ...errors import InputError, quoted
from ...notes.annotation import drawn_glyph
from ...notes.marks import Heat, Label
from ...rules import Address, format_address
from ...scene.keyframes import Group, slides
from ...scene.shapes import Path, Rect, Shape, Style, line, restyled
from ...scene.text_layout import LEADING, centred, room_for, wrap
from ..annotations import AuthorMarks
from ..contents import Contents
from ..theme import Theme
from ..timeline import Timeline
from ..viewport import FINDABLE, Box, Viewport

_ROOM = 0.94  # of a cell's width; a board's label has less
_LARGEST, _SMALLEST = 0.66, 0.23  # the size of the type, as a share of that room
_SMALLEST_ON_A_BOARD, _LARGEST_ON_A_BOARD = 2.4, 6.5
_BOARD_ROOM = 0.8  # of a board's place
_MOST_LINES = 3
_ROOMY = 4  # A smaller place holds one letter at most. A longer label goes beside it.
_SHRINKING = 0.95  # each try's factor, for a label that does not fit
_BESIDE_A_MARK, _ABOVE_A_BOARD = 0.38, 0.105  # the size of the type, as a share of the place
_SMALLEST_TAB = 1.9
_DROP_IN_A_CELL, _DROP_ON_A_BOARD = 0.55, 0.26  # from the place's top to the label's middle, in ems
_PLATE_OPACITY = 0.9
_CALLOUT_SIZE, _WIDEST_CALLOUT, _CALLOUT_DISTANCE = 2.6, 22, 4.2
_GLYPH_SIZE = 2.9


def labels(
    view: Viewport, theme: Theme, contents: Contents, heat: Sequence[Heat], marks: AuthorMarks
) -> Iterator[Shape]:
    """Draw the author's labels in their places. A tiny place has its label beside it instead.

    Raise `InputError` if a label is too long to fit.
    """
    if not marks.labels:
        return
    occupied = contents.occupied_places((label.address for label in marks.labels), marks.time)
    heated = {each.address for each in heat}
    for label in marks.labels:
        box = view.within_view(label.address)
        if box is None or label.address == view.focus:
            continue
        is_cell = len(label.address) == view.depth
        if box.size < _ROOMY:
            is_free = is_cell and label.address not in occupied and box.size >= FINDABLE
            if is_free and len(label.text) == 1:
                yield centred(label.text, *box.centre, box.size, theme["text"], bold=True)
            else:
                yield from _callout(theme, label, box)
            continue
        (x, y), (lines, size) = box.centre, _fit(label, box, is_cell=is_cell)
        # A short label makes way for the marks: it goes to the top of its place.
        on_one_line = box.size * _ROOM / room_for(label.text, bold=True)
        if label.address in occupied and (not lines[1:] or on_one_line >= _SMALLEST_TAB):
            lines, share = [label.text], _BESIDE_A_MARK if is_cell else _ABOVE_A_BOARD
            size = min(size, on_one_line, max(_SMALLEST_ON_A_BOARD, box.size * share))
            x -= box.size * 0.26 if is_cell else 0
            y = box.y + size * (_DROP_IN_A_CELL if is_cell else _DROP_ON_A_BOARD)
        is_bare = is_cell and label.address not in occupied and label.address not in heated
        yield from _written(theme, lines, x, y, size, on_a_plate=not is_bare)


def glyphs(view: Viewport, theme: Theme, timeline: Timeline) -> Group:
    """Draw each move's ``!`` or ``?`` at the corner of its cell, while that move is the newest."""
    notes = dict(timeline.notes)

    def draw(state: tuple[Address, str] | None) -> Iterator[Shape]:
        if state and (box := view.within_view(state[0])):
            reach, size = max(box.size * 0.42, FINDABLE + 0.6), _GLYPH_SIZE * (1 + box.size / 50)
            x, y = box.centre[0] + reach, box.centre[1] - reach
            width, height = size * (0.75 + 0.45 * len(state[1])), size * 1.2
            style = Style(theme["text"], theme["paper"], 0.25)
            yield Rect(x - width / 2, y - height / 2, width, height, style, corner=height / 2)
            yield centred(state[1], x, y, size, theme["paper"], bold=True)

    judged = (
        (time, turn.cell, drawn_glyph(notes[time].glyph)) for time, turn in timeline.newest if notes
    )
    return Group("glyph", (slides(((t, (c, g) if g else None) for t, c, g in judged), draw),))


def _fit(label: Label, box: Box, *, is_cell: bool) -> tuple[list[str], float]:
    """Return the lines of ``label`` and the largest size at which they fit with no word broken."""
    room = box.size * (_ROOM if is_cell else _BOARD_ROOM)
    size, least = room * _LARGEST, min(room * _SMALLEST, _SMALLEST_ON_A_BOARD)
    size = size if is_cell else min(size, _LARGEST_ON_A_BOARD)
    while size >= least:
        lines = wrap(label.text, room / size, bold=True)
        fits = len(lines) <= _MOST_LINES and len(lines) * size * LEADING <= room
        if fits and " ".join(lines) == label.text:
            return lines, size
        size *= _SHRINKING
    raise _too_long(label, "cell" if is_cell else "board")


def _callout(theme: Theme, label: Label, box: Box) -> Iterator[Shape]:
    width = room_for(label.text, bold=True) * _CALLOUT_SIZE
    if width > _WIDEST_CALLOUT:
        raise _too_long(label, "place")
    x, y = box.centre
    # It goes toward the middle of the board, where there is always room.
    across, down = (_CALLOUT_DISTANCE * (1 if value < 50 else -1) for value in (x, y))
    tie = line(x + across / 8, y + down / 8, x + across, y + down)
    yield Path(tie, Style(stroke=theme["text"], width=0.25))
    left = x + across + (width / 2 - _CALLOUT_SIZE / 2) * (1 if across > 0 else -1)
    plate, *text = _written(theme, [label.text], left, y + down, _CALLOUT_SIZE, on_a_plate=True)
    yield from (restyled(plate, stroke=theme["text"], width=0.2, fill_opacity=1), *text)


def _written(
    theme: Theme, lines: Sequence[str], x: float, y: float, size: float, *, on_a_plate: bool
) -> Iterator[Shape]:
    if on_a_plate:
        width = (max(room_for(each, bold=True) for each in lines) * 0.92 + 0.3) * size
        height = size * (LEADING * len(lines) - 0.15)
        style = Style(theme["paper"], fill_opacity=_PLATE_OPACITY)
        yield Rect(x - width / 2, y - height / 2, width, height, style, corner=size / 4)
    for row, text in enumerate(lines):
        middle = y + (row - (len(lines) - 1) / 2) * size * LEADING
        yield centred(text, x, middle, size, theme["text"], bold=True)


def _too_long(label: Label, place: str) -> InputError:
    return InputError(
        f"the label {quoted(label.text)} is too long for {place} {format_address(label.address)};"
        " shorten it and explain it in the caption, or enlarge its board with --focus"
    )

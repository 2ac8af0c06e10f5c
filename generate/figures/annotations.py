"""What the author asked to have added to the board, or kept off it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from ..notes.marks import Arrow, Heat, Highlight, Label, Mark
from ..options import Subject
from ..options.moves import picked_moves
from ..options.value_types import HeatScale
from ..selection.spec import FigureSpec, Kind
from .viewport import LEGIBLE_LEVELS

# With at least this many levels in view, the ladder is drawn by default.
_LADDER_FROM = {Subject.ZOOM: 5, Subject.REPLAY: 4, Subject.FLIGHT: 4}
_EXPLAINED_LADDER_FROM = 3


class AuthorMarks(NamedTuple):
    """The highlights, arrows and labels that an author drew, from the options or from one note."""

    highlights: tuple[Highlight, ...]
    arrows: tuple[Arrow, ...]
    labels: tuple[Label, ...]
    time: float = math.inf
    """When the marks are shown, in seconds. A label moves aside for any X or O played by then."""

    @classmethod
    def of(cls, marks: Iterable[Mark], time: float) -> Self:
        """Sort ``marks`` by kind, leaving out heat values."""
        marks = list(marks)
        return cls(
            tuple(mark for mark in marks if isinstance(mark, Highlight)),
            tuple(mark for mark in marks if isinstance(mark, Arrow)),
            tuple(mark for mark in marks if isinstance(mark, Label)),
            time,
        )


class Annotations(NamedTuple):
    """What a figure shows besides the game itself, as resolved from its options."""

    marks: AuthorMarks
    heat: Sequence[Heat]
    numbered: Mapping[int, int]
    """The number to draw on each move that gets one, by the move's own number."""
    coordinates: bool
    explains: bool
    is_quiz: bool
    ladder: bool
    """Whether to draw the ladder, the rows of enlarged boards under a deep figure."""
    may_enlarge: bool
    """Whether a move that is too small to read gets a close-up."""
    heat_scale: HeatScale | None
    has_status: bool
    """Whether to say whose turn it is. A puzzle's task says that already."""
    sequence_from: int | None = None
    """In a still of several moves at once, the number of the first. The boards that they win keep
    their marks."""

    @classmethod
    def of(cls, spec: FigureSpec) -> Self:
        line, game, options = spec.line, spec.line.game, spec.options
        enough = _LADDER_FROM[options.view or Subject.REPLAY]
        enough = min(enough, _EXPLAINED_LADDER_FROM) if options.explain else enough
        levels = game.depth - len(options.focus)
        numbered = picked_moves(options.moves, game, options.focus) if options.numbers else []
        if line.branch:  # A side line's first move always has its number.
            numbered = [line.branch, *(number for number in numbered if number > line.branch)]
        # In a small cell the game's own numbers would be too long, so a side line counts from 1.
        skipped = line.branch - 1 if line.branch and levels >= LEGIBLE_LEVELS else 0
        return cls(
            marks=AuthorMarks(options.highlight, options.arrow, options.label),
            heat=options.heat,
            numbered={number: number - skipped for number in numbered},
            coordinates=options.coordinates,
            explains=options.explain,
            is_quiz=options.quiz,
            ladder=levels >= enough if options.magnify is None else options.magnify,
            may_enlarge=options.magnify is not False,
            heat_scale=options.heat_scale,
            has_status=spec.kind is not Kind.PUZZLE,
        )

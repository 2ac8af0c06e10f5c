"""What the author asked to have added to the board, or kept off it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..options import Options, Subject
from ..options.places import Arrow, Highlight

# With this many levels in view, the ladder is drawn unasked.
_LADDER_FROM = {Subject.ZOOM: 5, Subject.REPLAY: 3, Subject.FLIGHT: 1}
_EXPLAINED_LADDER_FROM = 3


class Annotations(NamedTuple):
    highlights: Sequence[Highlight] = ()
    arrows: Sequence[Arrow] = ()
    first_numbered: int | None = None
    """The first move that shows its number, if any does."""
    coordinates: bool = False
    explains: bool = False
    is_quiz: bool = False
    ladder: bool = False

    @classmethod
    def of(cls, options: Options, levels: int) -> Self:
        """``levels`` is how many are in view."""
        enough = _LADDER_FROM[options.view or Subject.REPLAY]
        enough = min(enough, _EXPLAINED_LADDER_FROM) if options.explain else enough
        return cls(
            highlights=options.highlight,
            arrows=options.arrow,
            first_numbered=options.moves_skipped + 1 if options.numbers else None,
            coordinates=options.coordinates,
            explains=options.explain,
            is_quiz=options.quiz,
            ladder=levels >= enough if options.magnify is None else options.magnify,
        )

    def numbers(self, move_number: int) -> bool:
        return self.first_numbered is not None and move_number >= self.first_numbered

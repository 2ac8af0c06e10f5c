"""What the author asked to have added to the board, or kept off it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..options import Options
from ..options.places import Arrow, Highlight


class Annotations(NamedTuple):
    highlights: Sequence[Highlight] = ()
    arrows: Sequence[Arrow] = ()
    first_numbered: int | None = None
    """The first move that shows its number, if any does."""
    coordinates: bool = False
    explains: bool = False
    is_quiz: bool = False

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(
            highlights=options.highlight,
            arrows=options.arrow,
            first_numbered=options.moves_skipped + 1 if options.numbers else None,
            coordinates=options.coordinates,
            explains=options.explain,
            is_quiz=options.quiz,
        )

    def numbers(self, move_number: int) -> bool:
        return self.first_numbered is not None and move_number >= self.first_numbered

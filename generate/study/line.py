"""One way through a study, which is what a figure draws."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..notes.annotation import Annotation
from ..rules import Game
from .tree import Node


class Line(NamedTuple):
    """A game to draw, with its notes and the move at which it leaves its study's main line."""

    game: Game
    notes: Mapping[int, Annotation] = MappingProxyType({})
    """The game's notes with their marks parsed, by move number."""
    branch: int | None = None
    """The number of the first move that leaves the main line, if any does."""

    @classmethod
    def up_to(cls, last: Node) -> "Line":
        """Return the line of a study that leads to the move ``last``."""
        departures = (n.number for n in last.path if n.parent and n.parent.children[:1] != [n])
        return cls(last.game(), last.notes_so_far(), next(departures, None))

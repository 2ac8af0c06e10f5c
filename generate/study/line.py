"""One way through a study, which is what a figure draws."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..notes.annotation import Annotation, Value
from ..rules import Game, Player, Turn
from ..rules.consequences import Reason
from .mistakes import Totals
from .tree import Node


class Valued(NamedTuple):
    """A position that has a value, which is one point of a graph."""

    number: int
    value: Value
    turn: Turn | None
    """The move that led to the position. The start has none."""
    glyph: str


class Comparison(NamedTuple):
    """A mistake and the better move, each as a short game from the position before them."""

    played: "Line"
    better: "Line"


class Review(NamedTuple):
    """What a figure may say of a game's mistakes. The mappings are by the moves' numbers."""

    reasons: Mapping[int, Reason]
    comparisons: Mapping[int, Comparison]
    """The mistakes that a report sets beside their better moves. Other figures have none."""
    totals: Mapping[Player, Totals]
    ending: Turn | None
    """The game's last move, even if the figure stops before it."""


class Line(NamedTuple):
    """A game to draw, with what its study knows of it besides the moves."""

    game: Game
    notes: Mapping[int, Annotation] = MappingProxyType({})
    """The game's notes with their marks parsed, by move number."""
    branch: int | None = None
    """The number of the first move that leaves the main line, if any does."""
    valued: Sequence[Valued] = ()
    """For a graph: each position that has a value, also after the last move that is shown."""
    review: Review | None = None
    task: int = 0
    """If the last position is set as a puzzle, in how many moves its mover wins."""
    is_answer: bool = False
    """Whether the game starts at a puzzle, and its moves are the solution."""
    puzzle_number: int = 0
    """Which puzzle of a sheet this is, or is the answer to. It is 0 if there is no such sheet."""

    @classmethod
    def up_to(cls, last: Node) -> "Line":
        """Return the line of a study that leads to the move ``last``."""
        departures = (n.number for n in last.path if n.parent and n.parent.children[:1] != [n])
        return cls(last.game(), last.notes_so_far(), next(departures, None))

    @property
    def is_report(self) -> bool:
        return bool(self.review and self.review.comparisons)

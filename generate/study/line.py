"""One way through a study, which is what a figure draws."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..rules import Game
from .notes import Annotation


class Line(NamedTuple):
    game: Game
    notes: Mapping[int, Annotation] = MappingProxyType({})
    """The game's notes with their marks parsed, by move number."""
    branch: int | None = None
    """The number of the first move that leaves the main line, if any does."""
    puzzle: Game | None = None
    """If the game is a puzzle's solution, the game that led to that puzzle."""

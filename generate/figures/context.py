"""The input and the output of a subject: a zoom, a replay or a flight."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from ..notes.annotation import Annotation
from ..phrases import Phrasebook
from ..rules import Game, Player, Turn
from ..scene.keyframes import Node
from ..scene.shapes import Rect
from ..selection.spec import FigureSpec
from .annotations import Annotations
from .layout import Block
from .theme import Theme
from .timeline import Timeline
from .viewport import Viewport, frame_of


class Context(NamedTuple):
    """A game, and the options as they have been resolved for one figure."""

    spec: FigureSpec
    shown: Sequence[Turn]
    """The moves that the figure is about. The last of them is the game's last."""
    shows_start: bool
    """Whether a replay first rests on the game's start."""
    view: Viewport
    theme: Theme
    annotations: Annotations
    words: Phrasebook
    speed: float
    expansions: int | None
    """The most times that a zoom enlarges a board, or ``None`` for no limit.

    With 0, a replay's region also jumps into place instead of growing.
    """
    can_be_paused: bool = False
    """Whether the figure is for a page, in which the reader can stop at any move."""

    @classmethod
    def of(cls, spec: FigureSpec, numbers: Sequence[int], pixel: float, em: float) -> Self:
        """Return the context for the moves ``numbers`` of a figure, where 0 is the start.

        ``pixel`` is the size of one pixel, and ``em`` that of running text, in the board's units.
        """
        game, turns, options = spec.line.game, spec.line.game.turns, spec.options
        return cls(
            spec=spec,
            shown=[turns[number - 1] for number in numbers if number],
            shows_start=0 in numbers,
            view=Viewport(game.depth, options.focus, pixel),
            theme=Theme(options.theme, options.color, em),
            annotations=Annotations.of(spec),
            words=spec.words,
            speed=options.speed,
            expansions=options.animate_limit,
        )

    @property
    def game(self) -> Game:
        return self.spec.line.game

    @property
    def frame(self) -> Rect:
        """What is visible of the board."""
        return frame_of(has_coordinates=self.annotations.coordinates)

    @property
    def notes(self) -> Mapping[int, Annotation]:
        return self.spec.line.notes

    @property
    def graph_length(self) -> int:
        """How many moves the graph spans. It has the values of later moves too."""
        return max([self.game.move_count, *(each.number for each in self.spec.values[-1:])])

    def task(self, player: Player, count: int) -> str:
        """Return the words that set a puzzle, after its number if it is one of a sheet."""
        task, puzzle = self.words.task(player, count), self.spec.puzzle
        number = puzzle.number if puzzle else 0
        return self.words.say("numbered-puzzle", number=number, task=task) if number else task


class Picture(NamedTuple):
    """A drawn zoom, replay or flight: the board, the strips below it, and their timing."""

    timeline: Timeline
    board: tuple[Node, ...]
    below: Sequence[Block]
    """The strips that go under the board: words, and any rows of enlarged boards."""

"""What a figure or a sheet is to show, as data. Nothing that draws or writes decides it again."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..notes.annotation import Value
from ..options import Options
from ..phrases import Phrasebook
from ..phrases.description import description
from ..rules import Player, Turn
from ..rules.solver import Solution
from ..study import Line, Study
from ..study.mistakes import Mistake, Totals


class Kind(Enum):
    """What a figure is."""

    PLAIN = auto()
    """Moves or a position, or a sheet of any figures."""
    PUZZLE = auto()
    """A position in which the reader has to find a win."""
    ANSWER = auto()
    """The solution of a puzzle, played from its position and numbered from 1."""
    FORK = auto()
    """A sheet of one move beside its alternatives."""
    REPORT = auto()
    """Panels that set each of a game's mistakes beside the better move."""


class Valued(NamedTuple):
    """A position that has a value, which is one point of a graph."""

    number: int
    value: Value
    turn: Turn | None
    """The move that led to the position. The start has none."""
    glyph: str


class Review(NamedTuple):
    """What a figure says of a game's mistakes."""

    mistakes: Mapping[int, Mistake]
    """The mistakes that the figure explains, by the numbers of their moves."""
    totals: Mapping[Player, Totals]
    ending: Turn | None
    """The game's last move, even if the figure stops before it."""


class Puzzle(NamedTuple):
    """A position from which the player to move can force a win."""

    line: Line
    """The game that leads to the position."""
    solution: Solution
    number: int = 0
    """Which puzzle of a sheet this is. It is 0 if the puzzle stands alone."""


class FigureSpec(NamedTuple):
    """Everything about one figure in one format."""

    kind: Kind
    line: Line
    """The moves to draw."""
    options: Options
    """The options that take effect in the format."""
    saved: Study
    """As much of the study as the format carries, with the keys that select this figure again."""
    values: Sequence[Valued] = ()
    """For a graph: each position that has a value, also after the last move that is shown."""
    review: Review | None = None
    puzzle: Puzzle | None = None
    """The puzzle that the figure sets or answers."""

    @property
    def words(self) -> Phrasebook:
        return self.options.phrasebook(self.line.game.depth)

    @property
    def task(self) -> int:
        """In how many moves the reader has to win, or 0 if the figure sets no puzzle."""
        return self.puzzle.solution.length if self.puzzle and self.kind is Kind.PUZZLE else 0

    @property
    def description(self) -> str:
        """The position in words, for someone who cannot see the figure."""
        return description(self.words, self.line.game, quiz=self.options.quiz, task=self.task)

    @property
    def alt_text(self) -> str:
        """The figure's title, or else its caption and its description."""
        return _alt_text(self.options, self.as_a_quiz().description)

    def as_a_quiz(self) -> "FigureSpec":
        """Return the figure, but if it is an answer that is asked for as a quiz, its puzzle."""
        if not (self.kind is Kind.ANSWER and self.puzzle and self.options.quiz):
            return self
        options = self.options.without("quiz")
        return self._replace(kind=Kind.PUZZLE, line=self.puzzle.line, options=options)

    def with_options(self, **changes: object) -> "FigureSpec":
        return self._replace(options=self.options.replace(**changes))

    def showing_only(self, line: Line, options: Options) -> "FigureSpec":
        """Return a plain figure of ``line``, with no graph or review, to be a part of this one."""
        return FigureSpec(Kind.PLAIN, line, options, self.saved)


class Fork(NamedTuple):
    """The move at which the panels of a sheet part. The first panel has it as it was played."""

    game: FigureSpec
    """The game up to that move, with the values of all the game."""
    mistake: Mistake | None
    """The move's record, if it is marked as a mistake."""
    better: int | None
    """The index of the panel that has the mistake's better line."""


class SheetSpec(NamedTuple):
    """Everything about a sheet in one format."""

    panels: Sequence[FigureSpec]
    options: Options
    """The options of the sheet itself, such as its caption and size."""
    fork: Fork | None = None

    @property
    def kind(self) -> Kind:
        return Kind.FORK if self.fork else Kind.PLAIN

    @property
    def words(self) -> Phrasebook:
        return self.panels[0].words

    @property
    def description(self) -> str:
        return " ".join(panel.alt_text for panel in self.panels)

    @property
    def alt_text(self) -> str:
        """The sheet's title, or else its caption and the alt text of each panel."""
        return _alt_text(self.options, self.description)

    def with_options(self, **changes: object) -> "SheetSpec":
        return self._replace(options=self.options.replace(**changes))


Spec = FigureSpec | SheetSpec


def _alt_text(options: Options, about: str) -> str:
    title, caption = options.title.strip(), options.caption.strip()
    stop = "." if caption[-1:].isalnum() else ""
    return " ".join((title or f"{caption}{stop} {about}").split())

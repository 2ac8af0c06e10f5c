"""What a figure or a sheet is to show, as data. Nothing that draws or writes decides it again."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..notes.annotation import NO_ANNOTATION, Value
from ..options import Options
from ..phrases import Phrasebook
from ..phrases.description import as_sentences, description, listed_moves
from ..phrases.mistakes import turning_point, why_mistaken
from ..rules import Player, Turn
from ..rules.solver import Solution
from ..study import Line, Study
from ..study.mistakes import Mistake, Totals
from ..study.story import Moment


class Kind(Enum):
    """What a figure is."""

    PLAIN = auto()
    """Moves or a position, or a sheet of any figures."""
    PUZZLE = auto()
    """A position in which the reader has to find a win."""
    ANSWER = auto()
    """The solution of a puzzle, played from its position and numbered from 1."""
    LESSON = auto()
    """The position from which the reader has to play a line, with its question."""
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
    falls: Sequence[Moment] = ()
    """The lasting falls that the figure tells, each at its last move."""
    turning_point: Moment | None = None
    shown_of: tuple[int, int] | None = None
    """If there was no room for all the game's moments: how many are shown, and how many it has."""
    worst: int | None = None
    """If the figure is asked for the game's mistakes: the move of the worst, which is its still."""

    def summary(self, words: Phrasebook) -> str:
        """Return sentences that say where the game turned, and whether anything is left out."""
        sentences = [turning_point(words, self.turning_point.turns)] if self.turning_point else []
        if self.shown_of:
            count, total = self.shown_of
            sentences.append(words.say("totals-left-out", count=count, total=total))
        return " ".join(sentences)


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
    lesson: Line | None = None
    """For a lesson: the game up to its last move. ``line`` stops where the lesson starts."""

    @property
    def words(self) -> Phrasebook:
        return self.options.phrasebook(self.line.game.depth)

    @property
    def asks_for_a_move(self) -> bool:
        """Whether the figure is about the reader's next move, and not about the last one played."""
        return self.kind in (Kind.PUZZLE, Kind.LESSON)

    @property
    def task(self) -> int:
        """In how many moves the reader has to win, or 0 if the figure sets no puzzle."""
        return self.puzzle.solution.length if self.puzzle and self.kind is Kind.PUZZLE else 0

    @property
    def description(self) -> str:
        """The figure in words, for someone who cannot see it. Any mistakes come first."""
        words, game = self.words, self.line.game
        mistakes, falls = (self.review.mistakes, self.review.falls) if self.review else ({}, ())
        if self.review and self.kind is Kind.REPORT:
            told = [(fall.first, fall.in_words(words)) for fall in falls]
            told += [(n, self.verdict(n, each, shows_lines=True)) for n, each in mistakes.items()]
            in_order = (text for _, text in sorted(told, key=lambda each: each[0]))
            return as_sentences(words.game(game.depth), self.review.summary(words), *in_order)
        texts = [fall.in_words(words) for fall in falls if fall.last == game.move_count]
        if mistake := mistakes.get(game.move_count):
            texts.append(self.verdict(game.move_count, mistake, shows_lines=False))
        return " ".join([*texts, description(words, game, quiz=self.options.quiz, task=self.task)])

    def verdict(self, number: int, mistake: Mistake | None, *, shows_lines: bool) -> str:
        """Return sentences that name the move ``number``, and give the reason of its ``mistake``.

        Some reasons are only true of a figure that ``shows_lines``.
        """
        words, turn = self.words, self.line.game.turns[number - 1]
        name = words.move_in_words(turn, self.line.notes.get(number, NO_ANNOTATION).glyph)
        reason = mistake.reason if mistake else None
        why = why_mistaken(words, reason, turn.player, shows_lines=shows_lines) if reason else ""
        return as_sentences(name, why)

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

    @property
    def number(self) -> int:
        return self.game.line.game.move_count

    def headed(self, panels: Sequence[FigureSpec]) -> list[tuple[int, str]]:
        """Return the index and heading of each panel, with the better line next to the game's."""
        keys = {0: "as-played"} | ({self.better: "better"} if self.better else {})
        keys |= {index: "instead" for index in range(len(panels)) if index not in keys}
        return [(index, self.game.words.say(key)) for index, key in keys.items()]

    def description(self, panels: Sequence[FigureSpec]) -> str:
        """Return the move, why it is a mistake, and the moves and notes of each of ``panels``."""
        words, explained = self.game.words, self.mistake if self.better else None
        texts = [self.game.verdict(self.number, explained, shows_lines=True)]
        for index, heading in self.headed(panels):
            game, notes, _ = panels[index].line
            texts.append(f"{heading}: {listed_moves(words, game.turns[self.number - 1 :])}")
            texts.append(words.outcome(game.result) if game.result else "")
            noted = dict.fromkeys((self.number, game.move_count))
            texts += (notes.get(number, NO_ANNOTATION).text for number in noted)
        name = words.game(self.game.line.game.depth)
        return as_sentences(*texts, name, words.say("about-addresses"))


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
        if self.fork:
            return self.fork.description(self.panels)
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
    return " ".join((title or f"{as_sentences(caption)} {about}").split())

"""The games that a task is given: by a caller in Python, in files, or on the command line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..options import Choices, Trait, having
from ..options.spelling import parse_keywords
from ..records import document
from ..records.document import Document
from ..rules import Game, Position
from ..selection import SelectedGame
from ..study import Study

USUAL_DEPTH = 2


def one_game(given: Study | Game | Position) -> Game:
    """Return the game that a task is to go on from. Of a study, that is the line that it draws."""
    if isinstance(given, Position):
        return Game.from_position(given)
    checked = _game_or_study(given)
    return checked.drawn_end.game() if isinstance(checked, Study) else checked


def each_game(given: Iterable[Study | Game] | Study | Game) -> Iterator[Study | Game]:
    """Yield the games or studies that a task is ``given``, whether there is one or are several."""
    return map(_game_or_study, given if isinstance(given, Iterable) else [given])


def _game_or_study(given: object) -> Study | Game:
    """Return what is ``given`` if it is a game or a study, and otherwise raise an error."""
    if not isinstance(given, Study | Game):
        raise InputError(f"this needs a Game or a Study, and was given a {type(given).__name__}")
    return given


class InputGame(NamedTuple):
    """One game, and where in the inputs it came from."""

    selected: SelectedGame
    path: str
    """The path of its file. For typed moves it is ``-``, as for standard input."""
    number: int
    """Which game of that input it is, counted from 1."""
    games_in_input: int

    @property
    def as_played(self) -> Game:
        """The main line, whatever the file's keys would draw, unless the caller picks moves."""
        selected = self.selected
        if any(map(selected.choices.is_requested, having(Trait.PLAYS))):
            return selected.shown.game
        return selected.study.root.end.game()

    @property
    def file_name(self) -> str:
        """The name of the file in a folder that gets what is written about this game."""
        stem = "game" if self.path == "-" else Path(self.path).stem
        return f"{stem}.game" if self.games_in_input == 1 else f"{stem}-{self.number}.game"


class Inputs:
    """The inputs of a command, each a path or a list of typed moves, and its game options."""

    def __init__(self, given: Sequence[str | list[str]], options: Mapping[str, object]) -> None:
        self.paths = [each for each in given if isinstance(each, str)]
        self.is_empty = not given
        if self.is_empty and "set" not in options:
            options = {"depth": USUAL_DEPTH, **options}
        self.choices = Choices.of_caller(parse_keywords(options))
        self._given = given or [[]]  # With no input, the one game is what the options make.
        self.failures: list[Exception] = []
        """The errors of the games that `games` has left out."""

    def games(self) -> Iterator[InputGame]:
        """Yield every game. A bad one among several is left out, and added to `failures`."""
        count = 0
        for given in self._given:
            try:
                games = self._document(given)
            except InputError as error:
                if not self._given[1:]:
                    raise
                self.failures.append(error)
                continue
            for number in games.numbers:
                try:
                    game = _read(games, given, number)
                except InputError as error:
                    self.failures.append(error)
                else:
                    count += 1
                    yield game
        if not count:
            raise self.failures.pop()

    def only_game(self) -> InputGame:
        """Return the one game of the inputs, or raise an error if there are several."""
        first, *others = self._given
        games = self._document(first)
        if others or games.numbers[1:]:
            raise InputError(
                "this needs one position, and there are several games; pick one with --game N"
            )
        return _read(games, first, games.numbers[0])

    def _document(self, given: str | list[str]) -> Document:
        """Parse one input, which is a path or a list of typed moves."""
        if isinstance(given, list):
            return document.from_typed(given, self.choices)
        return document.from_file(given, self.choices)


def _read(games: Document, given: str | list[str], number: int) -> InputGame:
    """Read the ``number``-th of an input's ``games``, so that an error says which game it is."""
    with games.naming_the_game(number) if games.name or games.game_count > 1 else nullcontext():
        selected = SelectedGame(games.read(number))
    return InputGame(selected, given if isinstance(given, str) else "-", number, games.game_count)

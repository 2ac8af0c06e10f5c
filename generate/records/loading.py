"""From an input and the options that were asked for, to the games in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from ..build.request import Request
from ..errors import InputError, pluralize, quoted, warn
from ..options import Choices, parse_settings
from ..options.phrase_overrides import combined
from ..options.settings import comment_in, option_name
from ..rules import Game, IllegalMove
from ..syntax.source import ParseError, Setting, Source, from_lines
from ..system import files
from ..system.files import Pathname
from ..system.output import Origin
from ..writers import Progress
from . import hints
from .data import Data, is_json, read_data
from .decoding import check_size, decode
from .embedded import games_in_svg, is_markup
from .playing import IllegalGame, lines_of
from .reading import game_of
from .record import Record, UnknownWord, notation_key, read_document

_LINES_TRIED = 20  # So many lines must each be a game before a file is taken for a game a line.
_HOW_TO_COMMENT = "\nA comment starts with #, and an option is written like this: caption: My game"


def naming_the_input(error: InputError, name: str) -> InputError:
    return error if str(error).startswith(name) else InputError(f"{name}: {error}")


class NotMoves(InputError):
    """An input that holds a word which is no move. The command asks whether it names a file."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class HoldsASheet(InputError):
    """An SVG of several figures, where one game was wanted. The command draws the sheet again."""

    def __init__(
        self,
        name: str,
        identity: files.Identity | None,
        sources: Sequence[Source],
        settings: Sequence[Setting],
    ) -> None:
        games = pluralize(len(sources), "game")
        super().__init__(f"{name or 'the text'} is a sheet of {games}; pick one with --game N")
        self._name, self._identity, self._sources = name, identity, sources
        self.settings = settings

    def inputs(self, from_caller: Sequence[Setting]) -> list["Input"]:
        return [Input(source, from_caller, self._name, self._identity) for source in self._sources]


class Input:
    """The games in one input, of which there is usually one."""

    def __init__(
        self,
        source: Source,
        from_caller: Sequence[Setting],
        name: str = "",
        identity: files.Identity | None = None,
        data: Data | None = None,
    ) -> None:
        self._source, self._name, self._identity, self._data = source, name, identity, data
        self._from_caller = parse_settings(from_caller)
        self._from_file = {}
        self._only_game: tuple[Game, list[str]] | None = None
        try:
            if key := notation_key(source):
                self._from_file = parse_settings([key])
            self._document = read_document(source, self._choices(Record()).options.notation)
        except ParseError as error:
            raise self._located(error) from None
        self._from_file = parse_settings(self._document.settings)
        self._records = self._document.records
        if len(self._records) == 1:
            self._split_if_each_line_is_a_game()

    @classmethod
    def from_text(
        cls,
        text: str,
        from_caller: Sequence[Setting],
        name: str = "",
        identity: files.Identity | None = None,
    ) -> Self:
        """The text of a game file, of a position, of our JSON, or of one of our SVGs."""
        check_size(len(text), name or "the text")
        if is_markup(text):
            return cls._from_svg(text, from_caller, name, identity)
        data = read_data(text, name or "the text") if is_json(text) else None
        return cls(
            data.source if data else from_lines(text, name), from_caller, name, identity, data
        )

    @classmethod
    def _from_svg(
        cls, text: str, from_caller: Sequence[Setting], name: str, identity: files.Identity | None
    ) -> Self:
        def source(text: str, part: str = "") -> Source:
            return from_lines(text, f"{name} <metadata>{part}".lstrip())._replace(format="svg")

        sheet, games = games_in_svg(text, name or "the text")
        if sheet is None:
            return cls(source(games[0]), from_caller, name, identity)
        sources = [
            source(game, f" of panel {number}") for number, game in enumerate(games, start=1)
        ]
        others = [each for each in from_caller if option_name(each) != "game"]
        if (picked := parse_settings(from_caller).get("game")) is None:
            try:
                settings = read_document(source(sheet), "xy").settings
            except ParseError as error:
                raise InputError(f"{name or 'the text'} <metadata>: {error}") from None
            raise HoldsASheet(name, identity, sources, settings)
        if picked.value > len(games):
            raise InputError(
                f"{picked.place}: the sheet holds only {pluralize(len(games), 'game')}"
            )
        return cls(sources[picked.value - 1]._replace(format="sheet"), others, name, identity)

    @classmethod
    def from_file(cls, path: Pathname, from_caller: Sequence[Setting]) -> Self:
        content, identity = files.read(path)
        name = files.display_name(path)
        return cls.from_text(decode(content, name), from_caller, name, identity)

    @property
    def format(self) -> str:
        return self._source.format

    @property
    def count(self) -> int:
        return len(self._records)

    @property
    def numbers(self) -> Sequence[int]:
        """The games that are wanted, counted from 1: the one that was picked, or else them all."""
        choices, count = self._choices(Record()), len(self._records)
        if (picked := choices.options.game) and picked > count:
            raise choices.error("game", f"{self._subject} holds only {pluralize(count, 'game')}")
        return [picked] if picked else range(1, count + 1)

    def only_request(self, progress: Progress = iter) -> Request:
        first, *others = self.numbers
        if others:
            raise InputError(
                f"{self._subject} holds {len(self._records):,} games; pick one with --game N,"
                " or draw them all into a folder with -o folder/"
            )
        return self.request(first, progress)

    def request(self, number: int, progress: Progress = iter) -> Request:
        record = self._records[number - 1]
        try:
            game, doubts = self._only_game or self._play(record)
        except ParseError as error:
            raise self._located(error) from None
        if self._data:
            self._data.check(game, self._subject)
        request = Request.of(game.copy(), self._choices(record), self._origin(), progress)
        for warning in (*(self._document.doubts() if number == self.numbers[0] else ()), *doubts):
            warn(warning)
        return request

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Among several inputs, an error must say which one it is about."""
        try:
            yield
        except InputError as error:
            raise naming_the_input(error, self._subject) from None

    @property
    def _subject(self) -> str:
        return self._name or "the input"

    def _choices(self, record: Record) -> Choices:
        own = parse_settings(record.settings)
        if "say" in own and "say" in self._from_file:  # The file's own names win over a tag's.
            phrase_overrides = combined(own["say"].value, self._from_file["say"].value)
            own["say"] = own["say"]._replace(value=phrase_overrides)
        for name in own.keys() & self._from_file.keys() - {"say"}:
            if own[name].value != self._from_file[name].value:
                raise InputError(
                    f"{self._from_file[name].place}: contradicts the position; keep one of them"
                )
        return Choices(self._from_file | own, self._from_caller)

    def _play(self, record: Record) -> tuple[Game, list[str]]:
        return game_of(record, self._document, self._choices(record))

    def _split_if_each_line_is_a_game(self) -> None:
        """Any stretch of a game is legal from an empty board, so legal lines alone prove nothing.

        The lines are games if they do not make one together, and either one of them is played to
        its end or the user has picked a game.
        """
        [whole] = self._records
        try:
            self._only_game = self._play(whole)
        except IllegalGame as error:
            lines = lines_of(whole.moves) if self._source.is_file and not whole.start else []
            games = []
            with suppress(InputError):
                tried = (Record(moves=list(line)) for line in lines[:_LINES_TRIED])
                games = [self._play(line)[0] for line in tried] if lines[1:] else []
            is_picked = self._choices(whole).options.game is not None
            if games and (is_picked or any(game.result for game in games)):
                self._records = whole.split([line[0].offset for line in lines])
                return
            could_be = games and min(game.move_count for game in games) > 2
            hint = "\nIf each line is a game of its own, pick one with --game N" if could_be else ""
            raise self._located(error, hint) from None
        except ParseError as error:
            raise self._located(error) from None

    def _origin(self) -> Origin | None:
        if self._identity is None:
            return None
        document, loss = self._document, ""
        if self._records[1:]:
            loss = "its other games"
        elif self._source.format == "game" and (
            document.passed_over or any(map(comment_in, document.settings))
        ):
            loss = "its comments, tags or side lines"
        return Origin(self._identity, self._source.format, loss)

    def _located(self, error: ParseError, hint: str = "") -> InputError:
        """The error for the user: with its place, and with the notation to try if there is one."""
        source, options = self._source, self._choices(Record()).options
        place = source.place(error.offset)
        is_illegal = isinstance(error, IllegalGame)
        if not is_illegal or options.notation != "xy":
            hint += hints.other_notation(source, options.depth, options.rules, options.notation)
        if is_illegal:
            # The engine speaks xy, so the word that was written is shown as well.
            moves = (move for record in self._document.records for move in record.moves)
            written = next((move for move in moves if move.offset == error.offset), None)
            place += f", at {quoted(written.text)}" if written and options.notation != "xy" else ""
            return IllegalMove(f"{place}: {error}{hint}")
        if not isinstance(error, UnknownWord):
            return InputError(f"{place}: {error}{hint}")
        if source.is_file and source.text[error.offset].isalpha() and not hint:
            hint = _HOW_TO_COMMENT
        return NotMoves(f"{place}: {error}{hint}", error.offset)

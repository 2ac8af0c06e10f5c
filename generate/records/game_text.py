"""The games in the text of a game file or a command line, and errors that name their place."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..errors import InputError, quoted
from ..options import Choices, Layer, ParsedOptions, parse_settings
from ..rules import IllegalMove
from ..syntax.source import ParseError, Source
from .parser import ParsedInput, UnknownWord, notation_key
from .playing import IllegalGame, lines_of
from .reading import Reading, read_record
from .record import Record

_LINES_TRIED = 20  # So many lines are played before a file is taken for a game a line.
_ROWS_NOT_BY_CHANCE = 3
_NUMBERED_ROW = r'(?m)^[ \t"|]*+([0-9]{1,6})(?="?[ \t,;|]++\S)(?P<player>"?[ \t,;|"]++[xoXO]\b)?'
_HOW_TO_COMMENT = "\nA comment starts with #, and an option is written like this: caption: My game"


class NotMoves(InputError):
    """The error for a word that is not a move. On a command line, it may be a missing file."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class IllegalWrittenMove(IllegalMove):
    """An illegal move with its ``offset`` in the text, where the editor can open the game."""

    def __init__(self, message: str, offset: int = 0, cause: str = "") -> None:
        super().__init__(message)
        self.offset, self.cause = offset, cause


class GameText:
    """The keys and the games of a text, read under the options that are ``given`` outside it."""

    def __init__(self, source: Source, given: Choices) -> None:
        self._source, self._given = source, given
        self.keys: ParsedOptions = {}
        self._parsed: ParsedInput | None = None
        self._warnings: list[str] = []
        self.readers: Sequence[Callable[[], Reading]] = ()
        """A function that reads each game. An error in a game's moves is raised by its reader."""
        try:
            if key := notation_key(source):
                self.keys = parse_settings([key])
            self._read_with_or_without_row_numbers()
        except ParseError as error:
            raise self._located(error) from None

    @property
    def _choices(self) -> Choices:
        return self._given.with_layer(Layer.FILE, self.keys)

    def _read_with_or_without_row_numbers(self) -> None:
        """Find the games. A first column of 1, 2, 3 is taken for move numbers if the rest fits."""
        rows = numbered_rows(self._source) if self._source.is_file else None
        numbered, failure = None, None
        if rows:
            try:
                self._parse(rows.source)
                start_lines_after_numbers(self._records[0])
                numbered = self._read(self._records[0]) if len(self._records) == 1 else None
            except ParseError as error:
                failure = error
        if rows and numbered and rows.fit(numbered.study.root.end.number):
            with suppress(InputError):
                self._parse(self._source)
                self._read(self._records[0])
                numbered.warnings.append(
                    f"{self._source.place(0)}: the first column counts the rows, so it is read as"
                    " move numbers; if those are moves, put all the moves on one line"
                )
            self.readers = [lambda: numbered]
            return
        try:
            self._parse(self._source)
            first = self._records[0]
            is_counted = rows and _ROWS_NOT_BY_CHANCE <= rows.row_count < len(first.moves)
            # A table has no side lines, so a file with any was written by hand.
            if is_counted and not (first.numbers or first.diagrams or first.side_lines):
                self._warnings.append(
                    f"{self._source.place(0)}: the first column counts the rows, but only makes"
                    " a game if it is read as moves; if it is not, remove it"
                )
            self._find_games()
        except ParseError as error:
            # The likelier reading is the one that knows every word, or else that gets further.
            knows_more = isinstance(error, IllegalGame) and isinstance(failure, UnknownWord)
            is_further = failure and failure.offset > error.offset
            raise failure if failure and is_further and not knows_more else error from None

    def _parse(self, source: Source) -> None:
        parsed = self._parsed = ParsedInput(source, self._choices.options.notation)
        self.keys, self._records = parse_settings(parsed.settings), parsed.records
        self._warnings = list(_about_the_text(parsed))

    def _find_games(self) -> None:
        """Make a reader for each record, or for each line if the file has a game on each.

        Any stretch of a game is legal from an empty board, so legal lines alone prove nothing. The
        lines are games if they do not make one together, most are legal alone, and either one of
        them is played to its end or the user has picked a game.
        """
        whole, *others = records = self._records
        if not others:
            try:
                reading = self._read(whole)
                self.readers = [lambda: reading]
                return
            except IllegalGame as error:
                lines = lines_of(whole.moves) if self._source.is_file and not whole.diagrams else []
                records = whole.split([line[0].offset for line in lines]) if lines[1:] else []
                tried = records[:_LINES_TRIED]
                games = [each.study.root.end.game() for each in self._legal_ones(tried)]
                are_most_legal = len(games) > len(tried) / 2
                is_picked = self._choices.options.game is not None
                if not (are_most_legal and (is_picked or any(game.result for game in games))):
                    if are_most_legal and min(game.move_count for game in games) > 2:
                        error.args = (
                            f"{error}\nIf each line is a game of its own, pick one with --game N",
                        )
                    raise
        self.readers = [partial(self._read_or_explain, record) for record in records]

    def _legal_ones(self, records: Sequence[Record]) -> Iterator[Reading]:
        assert self._parsed
        for record in records:
            with suppress(InputError):
                yield read_record(record, self._parsed, self.keys, self._given)

    def _read(self, record: Record) -> Reading:
        assert self._parsed
        reading = read_record(record, self._parsed, self.keys, self._given)
        reading.warnings[:0], self._warnings = self._warnings, []
        return reading

    def _read_or_explain(self, record: Record) -> Reading:
        try:
            return self._read(record)
        except ParseError as error:
            raise self._located(error) from None

    def _located(self, error: ParseError) -> InputError:
        """Return ``error`` for the user: with its place, and with any other notation to try."""
        from .hints import other_notation

        source, options, hint = self._source, self._choices.options, ""
        place = source.place(error.offset)
        is_illegal = isinstance(error, IllegalGame)
        if not is_illegal or options.notation != "xy":
            hint_for = partial(other_notation, options.depth, options.rules, options.notation)
            hint = hint_for(source)
            if not hint and (rows := numbered_rows(source)):
                hint = hint_for(rows.source)
        if is_illegal:
            # The engine speaks xy, so the word that was written is shown as well.
            records = self._parsed.records if self._parsed and options.notation != "xy" else []
            moves = (move for record in records for move in record.moves)
            if written := next((move for move in moves if move.offset == error.offset), None):
                place += f", at {quoted(written.text)}"
            return IllegalWrittenMove(f"{place}: {error}{hint}", error.offset, str(error))
        if not isinstance(error, UnknownWord):
            return InputError(f"{place}: {error}{hint}")
        if source.is_file and source.text[error.offset].isalpha() and not hint:
            hint = _HOW_TO_COMMENT
        return NotMoves(f"{place}: {error}{hint}", error.offset)


def _about_the_text(parsed: ParsedInput) -> Iterator[str]:
    """Yield a warning for each kind of text that is kept only as a comment."""
    for tokens, what in ((parsed.titles, "this line"), (parsed.messages, "text after a move")):
        if tokens:
            more = f" (and {len(tokens) - 1:,} more like it)" if tokens[1:] else ""
            yield f"{parsed.source.place(tokens[0].offset)}: {what} is kept as a comment{more}"


class NumberedRows(NamedTuple):
    """A text in which the first column is taken for move numbers."""

    source: Source
    """The same text, with a point after each row's number to make it a move number."""
    row_count: int

    def fit(self, move_count: int) -> bool:
        """Return whether a game of this length has one move in each row, or a pair in each."""
        return move_count in (self.row_count, 2 * self.row_count - 1, 2 * self.row_count)


def numbered_rows(source: Source) -> NumberedRows | None:
    """Return ``source`` with its first column as move numbers, if that counts from 1 or from 0."""
    text, first = source.text, None
    ends: list[int] = []
    names_players = False
    for row in re.finditer(_NUMBERED_ROW, text):
        first = int(row[1]) if first is None else first
        if first > 1 or int(row[1]) != first + len(ends):
            return None
        ends.append(row.end(1))
        names_players = bool(row["player"])
    if len(ends) < 2 and not names_players:
        return None
    pieces = (
        text[start:end]
        for start, end in zip([0, *(n + 1 for n in ends)], [*ends, None], strict=True)
    )
    return NumberedRows(source._replace(text=".".join(pieces), as_written=text), len(ends))


def start_lines_after_numbers(record: Record) -> None:
    """Let each row's first move start its line, so that rows of bare spots give the depth."""
    offsets = [move.offset for move in record.moves]
    for number in record.numbers:
        if number.starts_line and (index := bisect_right(offsets, number.offset)) < len(offsets):
            record.moves[index] = record.moves[index]._replace(starts_line=True)

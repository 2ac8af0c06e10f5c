"""A document: the games of one input, each of which is read when it is wanted."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from ..errors import InputError, pluralize, warn
from ..options import Choices, Layer, ParsedOptions, parse_settings
from ..study import Study
from ..syntax.source import ParseError, Source, from_arguments, from_lines
from ..system import files
from ..system.files import Input, Pathname
from .decoding import check_size, decode
from .embedded import FORMAT, EmbeddedGames, games_in_svg, is_markup
from .game_text import GameText
from .parser import ParsedInput
from .reading import Reading

MARKDOWN_ENDINGS = (".md", ".markdown")

_GAMES_CHECKED = 20  # When several games are refused, so many of them are searched for an error.
_ARTICLE_BLOCK = r"(?im)^[ \t>]*+(?:```|~~~)[`~ \t]*+\{?[ \t]*+\.?tictactoe\b"


class Entry(NamedTuple):
    """One study of a document, with the options that apply to it."""

    study: Study
    choices: Choices
    source: Input | None = None
    """The file that the study was read from."""


class Document(NamedTuple):
    """The games of one input: a game file, a log, our JSON or SVG, or typed moves."""

    readers: Sequence[Callable[[], Reading]]
    """A function for each game, which reads it."""
    given: Choices
    """The options from outside the input."""
    keys: ParsedOptions
    """The input's own options: the keys of all its games, or those of a saved sheet."""
    name: str = ""
    format: str = "game"
    """What the text was: ``game``, ``json``, ``svg``, or ``md`` for an article."""
    source: Input | None = None
    is_sheet: bool = False
    svg_format: int = FORMAT
    """The format of an SVG's games."""

    @property
    def choices(self) -> Choices:
        """The input's own options, in their place among those from outside."""
        return self.given.with_layer(Layer.FILE, self.keys)

    @property
    def game_count(self) -> int:
        return len(self.readers)

    @property
    def has_picks(self) -> bool:
        """Whether the ``game`` option picks some of the games."""
        return self.choices.is_set("game")

    @property
    def is_whole_sheet(self) -> bool:
        """Whether this is a saved sheet of which no panel was picked, and so is drawn again."""
        return self.is_sheet and not self.has_picks

    @property
    def numbers(self) -> Sequence[int]:
        """The numbers of the games that were picked, or else of them all, counted from 1."""
        holder = "the sheet" if self.is_sheet else self.name or "the input"
        return picked_numbers(self.choices, self.game_count, holder)

    def read(self, number: int) -> Entry:
        """Read the game with this ``number``, and give its warnings."""
        study, keys, warnings = self.readers[number - 1]()
        for warning in warnings:
            warn(warning)
        return Entry(study, self.given.with_layer(Layer.FILE, keys), self.source)

    def only_entry(self) -> Entry:
        """Read the one game that is wanted, or raise an error if there are several."""
        first, *others = self.numbers
        if others:
            raise InputError(
                f"{self.name or 'the input'} holds {self.game_count:,} games; pick one with"
                " --game N, or draw them all into a folder with -o folder/" + self._first_error()
            )
        return self.read(first)

    @contextmanager
    def naming_the_game(self, number: int) -> Iterator[None]:
        """Make an error in the block name this input, and which of its games it is about."""
        try:
            yield
        except InputError as error:
            name, message = self.name or "the input", str(error)
            game = f"{name}, game {number}" if self.game_count > 1 else name
            is_placed = message.startswith(name)
            error.args = (game + message.removeprefix(name) if is_placed else f"{game}: {message}",)
            raise

    def _first_error(self) -> str:
        for read in self.readers[:_GAMES_CHECKED]:
            try:
                read()
            except InputError as error:
                return f"\nOne of them has an error: {error}"
        return ""


def picked_numbers(choices: Choices, count: int, holder: str) -> Sequence[int]:
    """Return the numbers that ``game`` picks among the ``count`` games of ``holder``, from 1."""
    if (picks := choices.options.game) is None:
        return range(1, count + 1)
    if max(each[-1] for each in picks) > count:
        raise choices.error("game", f"{holder} holds only {pluralize(count, 'game')}")
    return list(dict.fromkeys(number for each in picks for number in each))


def from_typed(arguments: Sequence[str], given: Choices) -> Document:
    """Return the document of the moves on a command line."""
    text = GameText(from_arguments(arguments), given)
    return Document(text.readers, given, text.keys)


def from_file(path: Pathname, given: Choices) -> Document:
    content, source = files.read(path)
    name = files.display_name(path)
    document = from_text(decode(content, name), given, name)
    if source:
        loss = "its other games" if document.game_count > 1 and not document.is_whole_sheet else ""
        source = source._replace(format=document.format, loss=loss)
    return document._replace(source=source)


def from_text(text: str, given: Choices, name: str = "") -> Document:
    """Return the document of a game file's text, a position, our JSON, or one of our SVGs."""
    check_size(len(text), name or "the text")
    if is_markup(text):
        return _from_svg(games_in_svg(text, name or "the text"), given, name)
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        from .data import is_json, read_data

        if is_json(text):
            reader = partial(read_data, text, name or "the text", given)
            return Document([reader], given, {}, name, "json")
    games = GameText(from_lines(text, name), given)
    blocks = len(re.findall(_ARTICLE_BLOCK, text)) if "```" in text or "~~~" in text else 0
    if blocks > 1:
        warn(f"{name or 'the text'} is an article, and its {blocks:,} blocks are read as one file")
    is_article = blocks or PurePath(name).suffix.lower() in MARKDOWN_ENDINGS
    return Document(games.readers, given, games.keys, name, "md" if is_article else "game")


def _from_svg(embedded: EmbeddedGames, given: Choices, name: str) -> Document:
    def in_metadata(text: str, part: str = "") -> Source:
        source = from_lines(text, f"{name} <metadata>{part}".lstrip())
        return source._replace(format="svg", is_before_format_3=embedded.format < 3)

    def read_panel(number: int, text: str) -> Reading:
        return GameText(in_metadata(text, f" of panel {number}"), given).readers[0]()

    if embedded.sheet is None:
        game = GameText(in_metadata(embedded.games[0]), given)
        return Document(game.readers, given, game.keys, name, "svg")
    readers = [partial(read_panel, *each) for each in enumerate(embedded.games, start=1)]
    keys = _keys_of_a_sheet(in_metadata(embedded.sheet))
    return Document(readers, given, keys, name, "svg", is_sheet=True, svg_format=embedded.format)


def _keys_of_a_sheet(source: Source) -> ParsedOptions:
    try:
        return parse_settings(ParsedInput(source, "xy").settings)
    except ParseError as error:
        raise InputError(f"{source.place(error.offset)}: {error}") from None

"""A document: the studies of one input, each read when it is wanted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..errors import InputError, pluralize, warn
from ..options import Choices, parse_settings
from ..study import Study
from ..syntax.source import ParseError, Setting, Source, from_arguments, from_lines
from ..system import files
from ..system.files import Identity, Pathname
from ..system.output import Origin
from .decoding import check_size, decode
from .embedded import games_in_svg, is_markup
from .game_text import GameText
from .parser import ParsedInput
from .reading import ParsedOptions, Reading

_GAMES_CHECKED = 20  # A refusal of several games names an error in so many of the first.


class Entry(NamedTuple):
    """One study of a document, with the options that apply to it."""

    study: Study
    choices: Choices
    origin: Origin | None = None
    """The file that it was read from."""


class Document:
    def __init__(
        self,
        readers: Sequence[Callable[[], Reading]],
        picked: Choices,
        name: str = "",
        origin: Origin | None = None,
        sheet_settings: Sequence[Setting] | None = None,
    ) -> None:
        """``picked`` has the ``game`` option. A saved sheet has ``sheet_settings``."""
        self._readers, self._picked, self._origin = readers, picked, origin
        self.name, self.sheet_settings = name, sheet_settings
        self.format = "game"
        """What the text was: a game file, ``json`` or ``svg``."""

    def __len__(self) -> int:
        return len(self._readers)

    @property
    def has_picks(self) -> bool:
        return self._picked.options.game is not None

    @property
    def numbers(self) -> Sequence[int]:
        """The games that are wanted, counted from 1: those that were picked, or else them all."""
        if (picks := self._picked.options.game) is None:
            return range(1, len(self) + 1)
        if max(each[-1] for each in picks) > len(self):
            holder = "the sheet" if self.sheet_settings is not None else self.name or "the input"
            raise self._picked.error("game", f"{holder} holds only {pluralize(len(self), 'game')}")
        return list(dict.fromkeys(number for each in picks for number in each))

    def read(self, number: int) -> Entry:
        study, choices, warnings = self._readers[number - 1]()
        for warning in warnings:
            warn(warning)
        return Entry(study, choices, self._origin)

    def only_entry(self) -> Entry:
        first, *others = self.numbers
        if others:
            raise InputError(
                f"{self.name or 'the input'} holds {len(self):,} games; pick one with --game N,"
                " or draw them all into a folder with -o folder/" + self._first_error()
            )
        return self.read(first)

    def _first_error(self) -> str:
        for read in self._readers[:_GAMES_CHECKED]:
            try:
                read()
            except InputError as error:
                return f"\nOne of them has an error: {error}"
        return ""


def from_typed(arguments: Sequence[str], from_caller: ParsedOptions) -> Document:
    text = GameText(from_arguments(arguments), from_caller)
    return Document(text.readers, text.choices)


def from_file(path: Pathname, from_caller: ParsedOptions) -> Document:
    content, identity = files.read(path)
    name = files.display_name(path)
    return from_text(decode(content, name), from_caller, name, identity)


def from_text(
    text: str, from_caller: ParsedOptions, name: str = "", identity: Identity | None = None
) -> Document:
    """The text of a game file, of a position, of our JSON, or of one of our SVGs."""
    check_size(len(text), name or "the text")
    picked, sheet_settings = Choices({}, _only_the_picks(from_caller)), None
    if is_markup(text):
        format = "svg"
        sheet, games = games_in_svg(text, name or "the text")
        if sheet is None:
            readers = GameText(_in_metadata(games[0], name), from_caller).readers
        else:
            sheet_settings = _sheet_settings(_in_metadata(sheet, name))
            readers = [
                partial(_panel, _in_metadata(game, name, f" of panel {number}"), from_caller)
                for number, game in enumerate(games, start=1)
            ]
    elif text.lstrip("\ufeff \t\r\n").startswith("{") and _is_json(text):
        from .data import read_data

        format, readers = "json", [partial(read_data, text, name or "the text", from_caller)]
    else:
        games_text = GameText(from_lines(text, name), from_caller)
        format, readers, picked = "game", games_text.readers, games_text.choices
    is_whole_sheet = sheet_settings is not None and picked.options.game is None
    loss = "its other games" if readers[1:] and not is_whole_sheet else ""
    origin = Origin(identity, format, loss) if identity else None
    document = Document(readers, picked, name, origin, sheet_settings)
    document.format = format
    return document


def _only_the_picks(options: ParsedOptions) -> ParsedOptions:
    return {"game": options["game"]} if "game" in options else {}


def _is_json(text: str) -> bool:
    from .data import is_json

    return is_json(text)


def _in_metadata(text: str, name: str, part: str = "") -> Source:
    return from_lines(text, f"{name} <metadata>{part}".lstrip())._replace(format="svg")


def _panel(source: Source, from_caller: ParsedOptions) -> Reading:
    return GameText(source, from_caller).readers[0]()


def _sheet_settings(source: Source) -> Sequence[Setting]:
    try:
        settings = ParsedInput(source, "xy").settings
    except ParseError as error:
        raise InputError(f"{source.place(error.offset)}: {error}") from None
    parse_settings(settings)
    return settings

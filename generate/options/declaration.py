"""The parts of an option's declaration, and the helpers with which `table` declares options."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from ..syntax import values
from ..syntax.addresses import is_address
from ..syntax.values import Pair


class Trait(Flag):
    """A property of an option. Other modules ask for the options that have one, and list none."""

    READS = auto()
    """The option says how to read the input, so it cannot be given once a game is made."""
    PICKS_GAMES = auto()
    """The option picks among the games of an input."""
    SETS_UP = auto()
    """The option describes the start position."""
    PLAYS = auto()
    """The option picks or adds moves. An option with none of these four is a figure option."""
    KEPT = auto()
    """A game option that stays a key when the game is written out."""
    REFERS_TO_MOVES = auto()
    """The option names or continues moves of the tree, so a change of moves can make it untrue."""
    REFERS_TO_POSITION = auto()
    """The option makes a claim about the last position shown, which is untrue of any other."""
    NEEDS_VALUES = auto()
    """The option is an error unless some move of the line has a value."""
    FREE_TEXT = auto()
    """A # in the option's value is part of that value, and not the start of a comment."""
    NAMES_PLACES = auto()
    """The option's parser also takes the notations in which addresses may be written."""
    MARKS = auto()
    """The option marks places on the board."""
    ONE_PER_PLACE = auto()
    NEEDS_MOTION = auto()
    NOT_IN_HEAT_MAP = auto()
    """The option would keep a figure from being one still of the position and its legal moves."""
    IN_TEXT = auto()
    """The txt format shows the option."""
    IN_DATA = auto()
    """The json format accepts the option."""
    ONLY_IN_PAGE = auto()
    """Only the html format can act on the option."""
    OF_SHEET = auto()
    """A sheet has the option too, besides its panels."""
    ONLY_OF_SHEET = auto()
    """When the option is given for a sheet, it applies to the sheet and not to each panel."""
    NOT_IN_PANEL = auto()
    """The option has no effect on a sheet's panels, which are stills of one size."""
    NOT_FOR_SHEET = auto()
    """Giving the option for a sheet is an error."""
    COMMON = auto()
    """The short help shows the option."""
    EDITOR_CONTROL = auto()
    """The editor's page has a control for the option."""
    ON_EDITOR_BOARD = auto()
    """The option shows on the editor's board, and not only in its figure."""


NO_TRAITS = Trait(0)


class Declaration(NamedTuple):
    """Everything about one option: its default, its help, and how its value is parsed."""

    default: object
    help: str
    keyword_type: str
    """The type annotation of the option's Python keyword, from which `keywords` is generated."""
    parse: Callable[..., Any]
    metavar: str = ""
    traits: Trait = NO_TRAITS
    aliases: tuple[str, ...] = ()
    """Other spellings on the command line. A flag's aliases switch it off, as -n does."""
    choices: Sequence[str] = ()
    repeatable: bool = False

    @property
    def is_flag(self) -> bool:
        return self.parse is values.flag


def option(*declaration: Any, **more: Any) -> Any:
    """Declare an option. The result is typed ``Any``, so that it can stand for its value."""
    return Declaration(*declaration, **more)


def flag(default: bool | None, help: str, traits: Trait = NO_TRAITS, **more: Any) -> Any:
    """Declare an option that is on or off."""
    return Declaration(default, help, "bool", values.flag, "", traits, **more)


def choice(
    default: str | None,
    help: str,
    choices: Sequence[str],
    traits: Trait = NO_TRAITS,
    convert: Callable[[str], object] = str,
) -> Any:
    """Declare an option whose value is one of the ``choices``."""

    def parse(value: object) -> object:
        return convert(values.one_of(choices)(value))

    literal = f"Literal[{', '.join(repr(str(each)) for each in choices)}]"
    return Declaration(default, help, literal, parse, "|".join(choices), traits, choices=choices)


def text(help: str, traits: Trait) -> Any:
    """Declare an option whose value is the user's own words."""
    return Declaration("", help, "str", values.text, "TEXT", traits | Trait.FREE_TEXT)


def _is_one_address(written: object) -> bool:
    """Return whether a value is the spots of one address. An empty sequence is no value at all."""
    return is_address(written) and bool(written)


def repeatable(
    help: str,
    keyword_type: str,
    parse: Callable[..., Iterable[object]],
    metavar: str,
    traits: Trait,
    is_one_value: Callable[[object], bool] = _is_one_address,
) -> Any:
    """Declare an option that may be given several times. Its value is a tuple of them all.

    ``is_one_value`` tells a sequence that is a single value from a sequence of several.
    """

    def parse_all(written: object, *notations: object) -> tuple[object, ...]:
        written = list(written) if isinstance(written, Iterator) else written
        several = [written] if is_one_value(written) else _each_value(written)
        return tuple(item for each in several for item in parse(each, *notations))

    help += " Repeatable."
    return Declaration((), help, keyword_type, parse_all, metavar, traits, repeatable=True)


def _each_value(written: object) -> Iterable[object]:
    """Return each value of a repeatable option, given one value, a collection or a dict."""
    if isinstance(written, Mapping):
        return [Pair(key, value) for key, value in written.items()]
    if isinstance(written, str):
        return [written] if written else []
    return (each for each in written if each != "") if isinstance(written, Iterable) else [written]

"""What can be said of an option, and the helpers with which `table` says it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from ..syntax import values
from ..syntax.addresses import is_address
from ..syntax.values import Pair


class Trait(Flag):
    """What the rest of the program needs to know of an option. No other module lists options."""

    READS = auto()
    """It says how to read the input, so it cannot be given once a game is made."""
    PICKS_GAMES = auto()
    """It picks among the games of an input."""
    SETS_UP = auto()
    """It describes the start position."""
    PLAYS = auto()
    """It picks or adds moves. An option with none of these four is a figure option."""
    KEPT = auto()
    """A game option that stays a key when the game is written out."""
    FREE_TEXT = auto()
    """A # in its value is part of that value, and not the start of a comment."""
    NAMES_PLACES = auto()
    """Its parser also takes the notations in which addresses may be written."""
    MARKS = auto()
    """It marks places on the board."""
    ONE_PER_PLACE = auto()
    NEEDS_MOTION = auto()
    IN_TEXT = auto()
    """The txt format shows it."""
    IN_DATA = auto()
    """Even JSON takes it."""
    OF_SHEET = auto()
    """A sheet has it too."""
    ONLY_OF_SHEET = auto()
    """Given for a sheet, it is the sheet's alone, and not each panel's."""
    NOT_IN_PANEL = auto()
    """A sheet's panels are stills of one size, so it has no effect on them."""
    NOT_FOR_SHEET = auto()
    """Given for a sheet, it is an error."""
    COMMON = auto()
    """The short help shows it."""
    EDITOR_CONTROL = auto()
    ON_EDITOR_BOARD = auto()


NO_TRAITS = Trait(0)


class Declaration(NamedTuple):
    default: object
    help: str
    keyword_type: str
    """The annotation of its Python keyword, from which `keywords` is generated."""
    parse: Callable[..., Any]
    metavar: str = ""
    traits: Trait = NO_TRAITS
    aliases: tuple[str, ...] = ()
    """Other spellings on the command line. Those of a flag switch it off, as -n does."""
    choices: Sequence[str] = ()
    repeatable: bool = False

    @property
    def is_flag(self) -> bool:
        return self.parse is values.flag


def option(*declaration: Any, **more: Any) -> Any:
    return Declaration(*declaration, **more)


def flag(default: bool | None, help: str, traits: Trait = NO_TRAITS, **more: Any) -> Any:
    return Declaration(default, help, "bool", values.flag, "", traits, **more)


def choice(
    default: str | None,
    help: str,
    choices: Sequence[str],
    traits: Trait = NO_TRAITS,
    convert: Callable[[str], object] = str,
) -> Any:
    def parse(value: object) -> object:
        return convert(values.one_of(choices)(value))

    literal = f"Literal[{', '.join(repr(str(each)) for each in choices)}]"
    return Declaration(default, help, literal, parse, "|".join(choices), traits, choices=choices)


def text(help: str, traits: Trait) -> Any:
    return Declaration("", help, "str", values.text, "TEXT", traits | Trait.FREE_TEXT)


def repeatable(
    help: str,
    keyword_type: str,
    parse: Callable[..., Iterable[object]],
    metavar: str,
    traits: Trait,
) -> Any:
    def parse_all(written: object, *notations: object) -> tuple[object, ...]:
        return tuple(item for each in _several(written) for item in parse(each, *notations))

    help += " Repeatable."
    return Declaration((), help, keyword_type, parse_all, metavar, traits, repeatable=True)


def _several(written: object) -> Iterable[object]:
    """The values of a repeatable option, given one, a collection or a dict. Empty text is none."""
    if isinstance(written, Mapping):
        return [Pair(key, value) for key, value in written.items()]
    if isinstance(written, str) or is_address(written):
        return [written] if written else []
    return (each for each in written if each != "") if isinstance(written, Iterable) else [written]

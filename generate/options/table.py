"""Every game and figure option: its name, its values, its default and its help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from .. import limits
from ..notation.notations import NOTATIONS
from ..rules import RULES, Address
from . import values
from .values import Arrow, Highlight, MoveRange, Recolor


class Declaration(NamedTuple):
    help: str
    parse: Callable[[object], object] = values.flag
    metavar: str = ""
    aliases: tuple[str, ...] = ()
    """Other spellings on the command line. A flag's mean "off"."""
    choices: Sequence[str] = ()
    repeatable: bool = False

    @property
    def is_flag(self) -> bool:
        return self.parse is values.flag


def _option(default: object, *declaration: Any, **more: Any) -> Any:
    return field(default=default, metadata={"declaration": Declaration(*declaration, **more)})


def _choice(default: str | None, text: str, choices: Sequence[str]) -> Any:
    return _option(default, text, values.one_of(choices), "|".join(choices), choices=choices)


def _many(text: str, parse: Callable[[object], object], metavar: str) -> Any:
    return _option((), f"{text} Repeatable.", parse, metavar, repeatable=True)


@dataclass(frozen=True)
class Options:
    """Validated options. ``None`` leaves a choice to the figure."""

    depth: int | None = _option(
        None,
        "Levels of boards: 1 is plain tic-tac-toe, 2 is ultimate. Default: the first move's.",
        values.whole(1, limits.DEPTH),
        "N",
        ("-d",),
    )
    rules: str = _choice("standard", "The rule set. Default: standard.", RULES)
    notation: str = _choice("xy", "How the moves are written. Default: xy.", tuple(NOTATIONS))
    random: int | Literal["all"] = _option(
        0, "Go on with N random moves, or to the end.", values.count_or_all, "N|all"
    )
    seed: int = _option(0, "Which random game. Default: 0.", values.whole(0, 2**64), "S")
    moves: MoveRange | None = _option(
        None,
        "Show up to move N, or moves A to B. 0 is the empty board.",
        values.move_range,
        "N|A-B",
        ("-m",),
    )

    view: str | None = _choice(
        None,
        "How the last move binds later ones (default for one move), or the game move by move.",
        ("zoom", "replay"),
    )
    animate: bool = _option(True, "Animate (default), or draw a still.", aliases=("-n",))
    steps: bool = _option(False, "Draw a panel for each stage or move.")
    animate_limit: int | None = _option(
        None,
        "At most N expansions for a move.",
        values.whole(0, 10**9),
        "N",
        ("-l", "--animate_limit"),
    )
    speed: float = _option(1.0, "Play F times as fast.", values.speed, "F")
    once: bool = _option(False, "Play once and rest on the last frame.")
    focus: Address = _option((), "Draw only this board, at full size.", values.address, "ADDRESS")
    magnify: bool | None = _option(
        None, "Enlarge the played cell. Default: with 5 or more levels in view."
    )
    explain: bool = _option(False, "Say why the next move goes where it does.")
    coordinates: bool = _option(False, "Label columns and rows.")
    numbers: bool = _option(False, "Number the marks.")
    quiz: bool = _option(False, "Do not give away the next region.")
    highlight: tuple[Highlight, ...] = _many(
        "Mark a board or cell.", values.highlight, "ADDRESS[=COLOR]"
    )
    arrow: tuple[Arrow, ...] = _many("Draw an arrow.", values.arrow, "ADDRESS:ADDRESS")
    caption: str = _option("", "Text under the board.", values.text, "TEXT")
    title: str = _option("", "The name that screen readers announce.", values.text, "TEXT")
    theme: str = _choice(
        "light",
        "auto follows the reader's colour scheme. Default: light.",
        ("light", "dark", "auto", "print"),
    )
    color: tuple[Recolor, ...] = _many(
        "Recolour background, grid, text, x, o, draw, region, last, highlight, arrow,"
        " or zoom1 to zoom8. background=none is transparent.",
        values.recolor,
        "ROLE=COLOR",
    )
    size: int | None = _option(
        None, "Width in pixels. Default: 600 for one board.", values.whole(16, 100_000), "PX"
    )

    @property
    def moves_skipped(self) -> int:
        """How many moves come before the range of ``moves``: they are its starting position."""
        return self.moves.first - 1 if self.moves else 0


DECLARED: dict[str, Declaration] = {f.name: f.metadata["declaration"] for f in fields(Options)}
DEFAULTS = Options()
GAME_OPTIONS = ("depth", "rules", "notation", "random", "seed", "moves")
FIGURE_OPTIONS = tuple(name for name in DECLARED if name not in GAME_OPTIONS)


def key_of(name: str) -> str:
    """An option's name in a game file, and after ``--`` on the command line."""
    return name.replace("_", "-")


def default_view(move_count: int) -> str:
    return "zoom" if move_count == 1 else "replay"

"""Every game and figure option: its name, its values, its default and its help."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from typing import Any, Literal, NamedTuple

from .. import limits
from ..records.notations import NOTATIONS
from ..rules import RULES, Address, Game, Player
from . import pages, places, values
from .moves import MoveChoice, move_choice
from .pages import Canvas, PanelGrid
from .places import Arrow, Heat, Highlight, Label, Placement
from .sayings import Saying, sayings
from .values import Pair, Recolor


class Subject(StrEnum):
    """What a figure is about."""

    ZOOM = "zoom"
    REPLAY = "replay"
    FLIGHT = "flight"


class Presentation(Enum):
    """How a figure shows what happens in it."""

    ANIMATION = auto()
    STILL = auto()
    PANELS = auto()


class Declaration(NamedTuple):
    help: str
    parse: Callable[..., Any] = values.flag
    metavar: str = ""
    aliases: tuple[str, ...] = ()
    """Other spellings on the command line. Those of a flag switch it off, as -n does."""
    choices: Sequence[str] = ()
    repeatable: bool = False
    takes_free_text: bool = False
    """Whether a # in its value is part of that value, and not the start of a comment."""
    names_places: bool = False
    """Whether its parser also takes the `Naming` in which addresses may be written."""

    @property
    def is_flag(self) -> bool:
        return self.parse is values.flag


def _option(default: object, *declaration: Any, **more: Any) -> Any:
    return field(default=default, metadata={"declaration": Declaration(*declaration, **more)})


def _choice(default: str | None, text: str, choices: Sequence[str]) -> Any:
    return _option(default, text, values.one_of(choices), "|".join(choices), choices=choices)


def _text(text: str) -> Any:
    return _option("", text, values.text, "TEXT", takes_free_text=True)


def _many(text: str, parse: Callable[..., Iterable[object]], metavar: str, **more: Any) -> Any:
    def parse_all(written: object, *naming: object) -> tuple[object, ...]:
        return tuple(item for each in _several(written) for item in parse(each, *naming))

    return _option((), f"{text} Repeatable.", parse_all, metavar, repeatable=True, **more)


def _several(written: object) -> Iterable[object]:
    """The values of a repeatable option, given one, a collection or a dict. Empty text is none."""
    if isinstance(written, Mapping):
        return [Pair(key, value) for key, value in written.items()]
    if isinstance(written, str) or places.is_address(written):
        return [written] if written else []
    return written if isinstance(written, Iterable) else [written]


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
    game: int | None = _option(
        None, "Which game, of a file that holds several.", values.whole(1, 10**9), "N"
    )
    set: tuple[Placement, ...] = _many(
        "Start with a mark in a cell, or with a board won or drawn.",
        places.placements,
        "ADDRESS=x|o|draw",
        names_places=True,
    )
    to_move: Player | None = _option(
        None,
        "Who moves first. Default: by the count of marks.",
        values.player,
        "x|o",
        choices=("x", "o"),
    )
    region: Address | None = _option(
        None, "Where the first move must be made.", places.region, "ADDRESS|any", names_places=True
    )
    random: int | Literal["all"] = _option(
        0, "Go on with N random moves, or to the end.", values.count_or_all, "N|all"
    )
    seed: int = _option(0, "Which random game. Default: 0.", values.whole(0, 2**64), "S")
    moves: MoveChoice | None = _option(
        None,
        "Show up to move N, moves A to B, or a list such as 3,10-12,wins,escalations,notes.",
        move_choice,
        "N|A-B|LIST",
        ("-m",),
    )
    solve: int = _option(
        0,
        "Go on with the quickest forced win, of at most N moves.",
        values.whole(0, limits.SOLVED_MOVES),
        "N",
    )

    view: Subject | None = _option(
        None,
        "zoom: how the last move binds later ones (default for one move). replay: the game."
        " flight: from the last mark out to the whole board, and into the region.",
        lambda value: Subject(values.one_of(tuple(Subject))(value)),
        "|".join(Subject),
        choices=tuple(Subject),
    )
    animate: bool = _option(True, "Animate (default), or draw a still.", aliases=("-n",))
    steps: bool = _option(False, "Draw a panel for each stage, move or level.")
    animate_limit: int | None = _option(
        None,
        "At most N expansions for a move.",
        values.whole(0, 10**9),
        "N",
        ("-l", "--animate_limit"),
    )
    speed: float = _option(1.0, "Play F times as fast.", values.speed, "F")
    once: bool = _option(False, "Play once and rest on the last frame.")
    focus: Address = _option(
        (), "Draw only this board, at full size.", places.board, "ADDRESS", names_places=True
    )
    magnify: bool | None = _option(
        None, "Show the paths of the move and the region as ladders of boards. Default: when deep."
    )
    explain: bool = _option(False, "Say why the next move goes where it does.")
    coordinates: bool = _option(False, "Label columns and rows.")
    numbers: bool = _option(False, "Number the marks.")
    quiz: bool = _option(False, "Do not give away the next region.")
    highlight: tuple[Highlight, ...] = _many(
        "Mark a board or cell.", places.highlights, "ADDRESS[=COLOR]", names_places=True
    )
    arrow: tuple[Arrow, ...] = _many(
        "Draw an arrow.", places.arrows, "ADDRESS:ADDRESS[=COLOR]", names_places=True
    )
    label: tuple[Label, ...] = _many(
        "Write in a cell or board.",
        places.labels,
        "ADDRESS=TEXT",
        names_places=True,
        takes_free_text=True,
    )
    heat: tuple[Heat, ...] = _many(
        "Colour a cell or board by a number.", places.heats, "ADDRESS=NUMBER", names_places=True
    )
    names: str | None = _choice(
        None, "How the figure names places. Default: the notation.", tuple(NOTATIONS)
    )
    say: tuple[Saying, ...] = _many(
        "Replace a phrase. The keys x and o are the players' names.",
        sayings,
        "KEY=TEXT",
        takes_free_text=True,
    )
    caption: str = _text("Text under the board.")
    title: str = _text("The name that screen readers announce.")
    theme: str = _choice(
        "light",
        "auto follows the reader's colour scheme. Default: light.",
        ("light", "dark", "auto", "print"),
    )
    color: tuple[Recolor, ...] = _many(
        "Recolour background, grid, text, x, o, draw, region, last, highlight, arrow,"
        " or zoom1 to zoom8. background=none is transparent.",
        values.recolors,
        "ROLE=COLOR",
    )
    size: int | Canvas | None = _option(
        None,
        "The width in pixels, or a fixed canvas. Default: 600 for one board.",
        pages.size,
        "PX|WxH|a4|letter",
    )
    panels: PanelGrid | None = _option(
        None, "Columns and rows of panels on a page.", pages.panel_grid, "CxR"
    )

    @property
    def presentation(self) -> Presentation:
        if self.steps:
            return Presentation.PANELS
        return Presentation.ANIMATION if self.animate else Presentation.STILL

    @property
    def is_animated(self) -> bool:
        return self.presentation is Presentation.ANIMATION

    @property
    def canvas(self) -> Canvas | None:
        return self.size if isinstance(self.size, Canvas) else None


DECLARED: dict[str, Declaration] = {f.name: f.metadata["declaration"] for f in fields(Options)}
DEFAULTS = Options()
GAME_OPTIONS = tuple(DECLARED)[: tuple(DECLARED).index("view")]
FIGURE_OPTIONS = tuple(name for name in DECLARED if name not in GAME_OPTIONS)
SHEET_OPTIONS = ("caption", "title", "theme", "color", "size", "panels")


def key_of(name: str) -> str:
    """An option's name in a game file, and after ``--`` on the command line."""
    return name.replace("_", "-")


def default_subject(game: Game, options: Options) -> Subject:
    is_one_move = game.move_count == 1 and not (game.is_set_up or options.solve)
    return Subject.ZOOM if is_one_move else Subject.REPLAY

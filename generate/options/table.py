"""Every game and figure option: its name, its values, its default, its help and its traits."""

from enum import Enum, StrEnum, auto
from functools import cache
from typing import Any, Literal, Self

from .. import limits
from ..notes import marks
from ..notes.marks import Arrow, Heat, Highlight, Label
from ..phrases import Phrasebook
from ..phrases.languages import LANGUAGES, language_of, translation
from ..rules import RULES, Address, Game, Player
from ..syntax import values
from ..syntax.addresses import one_address
from ..syntax.notations import NOTATIONS
from ..syntax.values import Recolor
from . import value_types
from .declaration import Declaration, Trait, choice, flag, option, repeatable, text
from .moves import GameList, MoveChoice, game_list, move_choice
from .value_types import Canvas, HeatScale, LineName, PanelGrid, PhraseOverride, Placement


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


_MARK = Trait.NAMES_PLACES | Trait.MARKS | Trait.ON_EDITOR_BOARD
_MOTION = Trait.NEEDS_MOTION | Trait.NOT_IN_PANEL | Trait.NOT_FOR_SHEET | Trait.NOT_IN_HEAT_MAP
_SELECTS = Trait.PLAYS | Trait.KEPT | Trait.REFERS_TO_MOVES
_OF_A_PUZZLE = Trait.PLAYS | Trait.KEPT | Trait.REFERS_TO_POSITION | Trait.NOT_IN_HEAT_MAP
_SHEETS_OWN = Trait.OF_SHEET | Trait.ONLY_OF_SHEET


class Options:
    """The checked value of every option. It never changes. ``None`` lets the figure decide."""

    depth: int | None = option(
        None,
        "Levels of boards: 1 is plain tic-tac-toe, 2 is ultimate."
        " Default: the number of spots in the first move.",
        "int",
        values.whole_number(1, limits.DEPTH),
        "N",
        Trait.READS | Trait.COMMON,
        ("-d",),
    )
    rules: str = choice("standard", "The rule set. Default: standard.", RULES, Trait.READS)
    notation: str = choice(
        "xy", "How the moves are written. Default: xy.", tuple(NOTATIONS), Trait.READS
    )
    game: GameList | None = option(
        None,
        "Which games to use, if the file holds several.",
        "int | str | Iterable[int]",
        game_list,
        "N|LIST",
        Trait.PICKS_GAMES,
    )
    set: tuple[Placement, ...] = repeatable(
        "Start with a mark in a cell, or with a board won or drawn.",
        "str | Iterable[str] | ByPlace[str]",
        value_types.placements,
        "ADDRESS=x|o|draw",
        Trait.SETS_UP | Trait.NAMES_PLACES,
    )
    to_move: Player | None = option(
        None,
        "Who moves first after --set. Default: whoever's turn it is by the number of marks.",
        "Literal['x', 'o', 'X', 'O']",
        values.player,
        "x|o",
        Trait.SETS_UP,
        choices=("x", "o"),
    )
    region: Address | None = option(
        None,
        "The board in which the first move must be made.",
        "Place",
        value_types.region,
        "ADDRESS|any",
        Trait.SETS_UP | Trait.NAMES_PLACES,
    )
    line: LineName | None = option(
        None,
        "Draw a side line: 12a is the first alternative to move 12. With 12 alone, draw that"
        " move beside its alternatives.",
        "int | str",
        value_types.parse_line_name,
        "NAME",
        _SELECTS,
    )
    then: str = option(
        "",
        "Add these moves after the last move shown, to see what would have happened.",
        "str",
        values.long_text,
        "MOVES",
        _SELECTS | Trait.FREE_TEXT,
    )
    random: int | Literal["all"] = option(
        0,
        "Add N random moves, or with all, play at random to the end of the game.",
        "int | Literal['all']",
        values.count_or_all,
        "N|all",
        Trait.PLAYS,
    )
    seed: int = option(
        0,
        "Another seed gives other random moves. Default: 0.",
        "int",
        values.whole_number(0, 2**64),
        "S",
        Trait.PLAYS,
    )
    moves: MoveChoice | None = option(
        None,
        "Show up to move N, moves A to B, or a list such as 3,10-12,wins,notes,mistakes.",
        "int | str | tuple[int, int] | Iterable[int | str | tuple[int, int]]",
        move_choice,
        "N|A-B|LIST",
        _SELECTS | Trait.COMMON,
        ("-m",),
    )
    puzzle: int = option(
        0,
        "Set the position as a puzzle, in which the player to move wins in N moves.",
        "int",
        values.whole_number(0, limits.SOLVED_MOVES),
        "N",
        _OF_A_PUZZLE,
    )
    solve: int = option(
        0,
        "Show the quickest forced win from the position, if it takes at most N moves.",
        "int",
        values.whole_number(0, limits.SOLVED_MOVES),
        "N",
        _OF_A_PUZZLE,
    )

    view: Subject | None = choice(
        None,
        "zoom shows where the last move sends the next ones, and is the default for one move."
        " replay shows the game move by move. flight flies out from the last move, and in to"
        " where the next must go.",
        tuple(Subject),
        Trait.COMMON | Trait.EDITOR_CONTROL,
        convert=Subject,
    )
    animate: bool = flag(
        True,
        "Animate (default), or draw a still.",
        Trait.COMMON | Trait.EDITOR_CONTROL,
        aliases=("-n",),
    )
    steps: bool = flag(
        False,
        "Draw the animation as a series of still panels.",
        Trait.IN_TEXT
        | Trait.NOT_IN_PANEL
        | Trait.NOT_FOR_SHEET
        | Trait.NOT_IN_HEAT_MAP
        | Trait.COMMON
        | Trait.EDITOR_CONTROL,
    )
    animate_limit: int | None = option(
        None,
        "Zoom out at most N times. With 0, a replay's next board is shaded at once.",
        "int",
        values.whole_number(0, 10**9),
        "N",
        Trait.NOT_IN_PANEL,
        ("-l", "--animate_limit"),
    )
    speed: float = option(1.0, "Play F times as fast.", "float", values.speed, "F", _MOTION)
    once: bool = flag(False, "Play once instead of looping.", _MOTION)
    focus: Address = option(
        (),
        "Draw only this board, at full size.",
        "Place",
        one_address,
        "ADDRESS",
        Trait.NAMES_PLACES | Trait.IN_TEXT,
    )
    magnify: bool | None = flag(
        None, "Enlarge the boards around a move that is too small to see. Default: when needed."
    )
    explain: bool = flag(
        False, "Say why the next move goes where it does.", Trait.COMMON | Trait.EDITOR_CONTROL
    )
    coordinates: bool = flag(
        False, "Label columns and rows.", Trait.EDITOR_CONTROL | Trait.ON_EDITOR_BOARD
    )
    numbers: bool = flag(False, "Number the marks.", Trait.COMMON | Trait.EDITOR_CONTROL)
    graph: bool = flag(
        False,
        "Draw a graph of who is ahead. It needs a reviewed game.",
        Trait.EDITOR_CONTROL | Trait.NEEDS_VALUES,
    )
    quiz: bool = flag(
        False,
        "Hide where the next move must go. In html, ask the reader.",
        Trait.IN_TEXT | Trait.EDITOR_CONTROL | Trait.NOT_IN_HEAT_MAP,
    )
    lesson: bool = flag(
        False,
        "Have the reader play the moves, in html. A picture has only the first question.",
        Trait.IN_TEXT | Trait.EDITOR_CONTROL | Trait.NOT_IN_HEAT_MAP,
    )
    opponent: str | None = choice(
        None,
        "In html, let the reader play against the computer.",
        ("easy", "medium", "hard"),
        Trait.ONLY_IN_PAGE | Trait.NOT_IN_PANEL | Trait.NOT_FOR_SHEET | Trait.NOT_IN_HEAT_MAP,
    )
    highlight: tuple[Highlight, ...] = repeatable(
        "Mark a board or cell.",
        "Place | Iterable[Place] | ByPlace[str | None]",
        marks.highlights,
        "ADDRESS[=COLOR]",
        _MARK | Trait.COMMON,
    )
    arrow: tuple[Arrow, ...] = repeatable(
        "Draw an arrow.",
        "str | Iterable[str | Sequence[Place]] | Mapping[Any, Place]",
        marks.arrows,
        "ADDRESS:ADDRESS[=COLOR]",
        _MARK,
    )
    label: tuple[Label, ...] = repeatable(
        "Write in a cell or board.",
        "str | Iterable[str] | ByPlace[str]",
        marks.labels,
        "ADDRESS=TEXT",
        _MARK | Trait.ONE_PER_PLACE | Trait.FREE_TEXT,
    )
    heat: tuple[Heat, ...] = repeatable(
        "Colour a cell or board by a number.",
        "str | Iterable[str] | ByPlace[float] | Rows",
        marks.heats,
        "ADDRESS=NUMBER",
        _MARK | Trait.ONE_PER_PLACE,
        is_one_value=marks.is_grid,
    )
    heat_scale: HeatScale | None = option(
        None,
        "The range of the heat's colours, or a logarithmic scale. Default: the values' range.",
        "str | tuple[float, float]",
        value_types.heat_scale,
        "MIN:MAX|log",
        Trait.ON_EDITOR_BOARD,
    )
    names: str | None = choice(
        None,
        "Write addresses in the figure, in this notation.",
        tuple(NOTATIONS),
        Trait.IN_TEXT | Trait.IN_DATA | Trait.ON_EDITOR_BOARD,
    )
    say: tuple[PhraseOverride, ...] = repeatable(
        "Replace one of the figure's phrases. --say x=Anna names player X.",
        "str | Iterable[str] | Mapping[str, str]",
        value_types.phrase_overrides,
        "KEY=TEXT",
        Trait.FREE_TEXT | Trait.ON_EDITOR_BOARD,
    )
    lang: str = option(
        "en",
        "The language of the figure's words. Default: en.",
        "str",
        lambda tag: values.one_of(LANGUAGES)(language_of(tag)),
        "|".join(LANGUAGES),
        choices=LANGUAGES,
    )
    caption: str = text("Text under the board.", _SHEETS_OWN | Trait.COMMON | Trait.EDITOR_CONTROL)
    title: str = text("The name that screen readers announce.", _SHEETS_OWN)
    theme: str = choice(
        "light",
        "The colours. auto is light or dark as the reader prefers. Default: light.",
        ("light", "dark", "auto", "print"),
        Trait.OF_SHEET | Trait.COMMON | Trait.EDITOR_CONTROL,
    )
    color: tuple[Recolor, ...] = repeatable(
        "Recolour background, grid, text, x, o, draw, region, last, highlight, arrow,"
        " or zoom1 to zoom8. background=none is transparent.",
        "str | Iterable[str] | Mapping[str, str]",
        values.recolors,
        "ROLE=COLOR",
        Trait.OF_SHEET,
    )
    size: int | Canvas | None = option(
        None,
        "The width in pixels, or a width and height, or a size of paper. Default: 600.",
        "int | str | tuple[int, int]",
        value_types.size,
        "PX|WxH|a4|letter",
        _SHEETS_OWN | Trait.NOT_IN_PANEL | Trait.COMMON,
    )
    panels: PanelGrid | None = option(
        None,
        "How many columns and rows of panels go on a page.",
        "str | tuple[int, int]",
        value_types.panel_grid,
        "CxR",
        _SHEETS_OWN | Trait.NOT_IN_PANEL | Trait.NOT_IN_HEAT_MAP,
    )

    # A dataclass would do, but defining one takes a fiftieth of the plain command's time.
    def __init__(self, **chosen: Any) -> None:
        vars(self).update(_DEFAULT_VALUES, **chosen)

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def only(self, trait: Trait) -> Self:
        """Return a copy in which every option that lacks ``trait`` is back at its default."""
        return type(self)(**{name: getattr(self, name) for name in having(trait)})

    def without(self, *names: str) -> Self:
        """Return a copy in which the named options are back at their defaults."""
        return self.replace(**{name: _DEFAULT_VALUES[name] for name in names})

    @property
    def phrases(self) -> dict[str, str]:
        """The phrases that replace the English ones, by key. ``say`` wins over ``lang``."""
        return {**translation(self.lang), **dict(self.say)}

    def phrasebook(self, depth: int) -> Phrasebook:
        """Return the words for a figure of a game that has ``depth`` levels."""
        notation = self.names or ("xy" if self.coordinates else None)
        return Phrasebook(self.phrases, notation, depth, [each.key for each in self.say])

    @property
    def presentation(self) -> Presentation:
        if self.steps:
            return Presentation.PANELS
        return Presentation.ANIMATION if self.animate else Presentation.STILL

    @property
    def is_animated(self) -> bool:
        return self.presentation is Presentation.ANIMATION

    @property
    def replays_moves(self) -> bool:
        """Whether the figure shows each move that is picked, and not only the last."""
        return self.view is Subject.REPLAY and (self.animate or self.steps)

    @property
    def canvas(self) -> Canvas | None:
        return self.size if isinstance(self.size, Canvas) else None


DECLARED = {name: each for name, each in vars(Options).items() if isinstance(each, Declaration)}
_DEFAULT_VALUES = {name: each.default for name, each in DECLARED.items()}
DEFAULTS = Options()


@cache
def having(traits: Trait) -> tuple[str, ...]:
    """Return the names of the options that have any of the ``traits``, in the table's order."""
    return tuple(name for name, each in DECLARED.items() if each.traits & traits)


GAME_OPTIONS = having(Trait.READS | Trait.PICKS_GAMES | Trait.SETS_UP | Trait.PLAYS)
FIGURE_OPTIONS = tuple(name for name in DECLARED if name not in GAME_OPTIONS)


def key_of(name: str) -> str:
    """Return an option's name as a game file spells it, and the command line after ``--``."""
    return name.replace("_", "-")


def default_subject(game: Game, options: Options) -> Subject:
    """Return the subject of a figure for which no ``view`` was chosen."""
    is_exercise = options.solve or options.puzzle or options.lesson
    is_one_move = game.move_count == 1 and not (game.is_set_up or is_exercise)
    return Subject.ZOOM if is_one_move else Subject.REPLAY

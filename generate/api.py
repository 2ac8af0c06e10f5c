"""The Python API: the names that the package exports."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar, Unpack

from .build.request import Request
from .build.sheets import SheetRequest, save
from .errors import InputError, InputWarning, pluralize
from .options import Choices, Trait, having, notes, parse_settings
from .options.keywords import FigureKeywords, GameKeywords, Keywords, SheetKeywords
from .options.table import GAME_OPTIONS
from .records.loading import Input
from .rules import Game, IllegalMove, Note, Position
from .rules.solver import SearchTooLong, Solution, search
from .syntax.source import Setting
from .system.files import Pathname
from .writers import FORMATS, Job, Progress, choose_format

if TYPE_CHECKING:
    from .scene.scene import Scene

__all__ = [
    "Figure",
    "Game",
    "IllegalMove",
    "InputError",
    "InputWarning",
    "Note",
    "Position",
    "SearchTooLong",
    "Sheet",
    "Solution",
    "load",
    "read_game",
    "render",
    "sheet",
    "solve",
]

_Request = TypeVar("_Request", Request, SheetRequest)


def read_game(text: str, **options: Unpack[GameKeywords]) -> Game:
    """Read moves, a position, a game file or an SVG of ours. The keywords are the game options.

    >>> read_game("4 4  3 5", notation="rowcol").moves
    (((1, 1), (1, 1)), ((1, 1), (2, 0)))
    """
    if not isinstance(text, str):
        raise TypeError(f"read_game takes text, not {type(text).__name__}; load opens a file")
    settings = _settings(options)
    for name in parse_settings(settings):
        if name not in (*GAME_OPTIONS, "names"):
            raise InputError(f"{name} is a figure option; give it to render, not read_game")
    return Input.from_text(text, settings).only_request().game


def render(game: Game | Position, **options: Unpack[FigureKeywords]) -> "Figure":
    """Draw a game as it now stands, or a bare position. The keywords follow the long options.

    >>> render(read_game("1,0 2,1 0,2"), steps=True, highlight=["1,1=gold"])
    <Figure of a game of depth 3, 1 move>
    """
    if not isinstance(game, Game | Position):
        raise TypeError(f"render takes a Game, not {type(game).__name__}; read_game makes one")
    game = game.copy() if isinstance(game, Game) else Game.from_position(game)
    choices = Choices({}, parse_settings(_settings(options)))
    fixed = {"depth": game.depth, "rules": game.rules, "notation": "xy"}
    for name in (*fixed, *having(Trait.SETS_UP)):
        if choices.set_by_caller(name) and getattr(choices.options, name) != fixed.get(name):
            raise choices.error(name, "is settled when a game is made; give it to read_game")
    for number, note in game.notes.items():
        try:
            if not isinstance(note, Note):
                raise TypeError(f"a game's notes are Notes, as in Note({note!r})")
            if not 0 <= number <= game.move_count:
                raise InputError("the game has no such move")
            game.notes[number] = notes.checked(note, choices.naming(game.depth))
        except InputError as error:
            raise InputError(f"the note on move {number}: {error}") from None
    return Figure(Request.of(game, choices))


def load(path: Pathname, **options: Unpack[Keywords]) -> "Figure":
    """Draw a game file, or an SVG of ours. The keywords override the file's own options."""
    return Figure(Input.from_file(path, _settings(options)).only_request())


def solve(game: Game | Position, moves: int) -> Solution | None:
    """The quickest forced win in at most so many of the mover's own ``moves``, if there is one.

    The answer is exact. A search that would pass its budget raises `SearchTooLong`.

    >>> solve(read_game("1,1 1,0", depth=1), 3).length
    3
    """
    if not isinstance(game, Game | Position):
        raise TypeError(f"solve takes a Game, not {type(game).__name__}; read_game makes one")
    most = parse_settings([Setting("solve", moves)])["solve"].value
    return search(game.position if isinstance(game, Game) else game, most)


def sheet(figures: Iterable["Figure"], **options: Unpack[SheetKeywords]) -> "Sheet":
    """Put the stills of several figures side by side, each with its own caption and marks."""
    panels = list(figures)
    if not all(isinstance(figure, Figure) for figure in panels):
        raise TypeError("sheet takes Figures; render and load make them")
    settings = _settings(options)
    for name in parse_settings(settings):
        if name not in having(Trait.OF_SHEET):
            raise InputError(f"{name} is an option of each figure; give it to render, not sheet")
    return Sheet(SheetRequest.of([figure._request for figure in panels], settings))


class _Drawing(Generic[_Request]):
    """What a figure and a sheet have in common."""

    def __init__(self, request: _Request) -> None:
        self._request: _Request = request
        # Options that contradict each other are refused now, not when the figure is first used.
        self._job: Job = request.job(FORMATS["svg"])

    @cached_property
    def scene(self) -> "Scene":
        """The shapes and keyframes of the SVG."""
        return self._job.draw()

    @cached_property
    def svg(self) -> str:
        """The SVG document."""
        return self.to_bytes("svg").decode()

    def to_bytes(self, format: str = "svg", *, progress: Progress = iter) -> bytes:
        """The figure in any format. ``progress`` wraps the list of a GIF's frames."""
        return self._request.to_bytes(choose_format(None, format), progress)

    def save(self, path: Pathname, format: str | None = None, *, progress: Progress = iter) -> None:
        """Write the figure whole or not at all, in the format that ``path``'s ending names."""
        save(self._request, path, choose_format(path, format), progress)

    def check_destination(self, path: Pathname, format: str) -> None:
        """Refuse to overwrite the file that the figure came from with less than it holds."""
        self._request.check_destination(path, choose_format(None, format))

    def _repr_svg_(self) -> str:
        return self.svg


class Figure(_Drawing[Request]):
    """A game and how to draw it. Made by `render` and `load`, it never changes after."""

    @property
    def game(self) -> Game:
        """A copy of the game, up to the last move shown."""
        return self._request.game

    def __repr__(self) -> str:
        game = self.game
        return f"<Figure of a game of depth {game.depth}, {pluralize(game.move_count, 'move')}>"


class Sheet(_Drawing[SheetRequest]):
    """Several figures as one. It is made by `sheet`."""

    def __repr__(self) -> str:
        return f"<Sheet of {pluralize(len(self._request.panels), 'figure')}>"


def _settings(keywords: Mapping[str, object]) -> list[Setting]:
    return [Setting(key, value) for key, value in keywords.items() if value is not None]


Game._illustrate = lambda game: render(game, view="replay", animate=False).svg

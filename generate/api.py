"""The Python API: the names that the package exports. The commands are built on these."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar, Unpack

from .errors import InputError, InputWarning, pluralize
from .formats import FORMATS, choose_format
from .options import DECLARED, Choices, Layer, Trait, having
from .options.keywords import FigureKeywords, GameKeywords, Keywords, SheetKeywords
from .options.spelling import errors_with_keywords, parse_keywords
from .options.table import GAME_OPTIONS
from .records import document
from .records.document import Document, Entry
from .records.reading import keys_and_tags_of
from .records.writing import write_study
from .rendering import output
from .rules import Game, IllegalMove, Note, Position
from .rules.solver import SearchTooLong, Solution, search
from .selection import SelectedGame
from .selection.figure import FigureRequest
from .selection.requests import Request, request_for, request_for_all, with_a_true_review
from .selection.saving import as_game_file
from .selection.sheet import SheetRequest
from .study import Node, Study
from .syntax.values import one_of
from .system.files import Pathname
from .system.progress import Progress

if TYPE_CHECKING:
    from .scene.scene import Scene

__all__ = [
    "Figure",
    "Game",
    "IllegalMove",
    "InputError",
    "InputWarning",
    "Node",
    "Note",
    "Position",
    "SearchTooLong",
    "Sheet",
    "Solution",
    "Study",
    "gallery",
    "load",
    "loads",
    "read_game",
    "read_studies",
    "read_study",
    "render",
    "sheet",
    "solve",
    "write_study",
]

_Request = TypeVar("_Request", FigureRequest, SheetRequest)


@errors_with_keywords
def read_game(text: str, **options: Unpack[GameKeywords]) -> Game:
    """Read moves, a position, a game file or an SVG of ours. The keywords are the game options.

    A `Game` keeps none of a file's figure options, side lines, tags or comments. `loads` and
    `read_study` keep those.

    >>> read_game("4 4  3 5", notation="rowcol").moves
    (((1, 1), (1, 1)), ((1, 1), (2, 0)))
    """
    given = _given(options)
    for name in filter(given.is_set, DECLARED):
        if name not in (*GAME_OPTIONS, "names"):
            raise InputError(f"{name} is a figure option; give it to render, not read_game")
    entry = with_a_true_review(_from_text(text, given, "read_game").only_entry())
    return FigureRequest(SelectedGame(entry)).game


@errors_with_keywords
def read_study(text: str, **options: Unpack[Keywords]) -> Study:
    """Read all that a game file holds, as a tree of moves. The keywords override its options.

    >>> list(read_study("1,1/0,0 2,1 (1,1 0,2)").side_lines())
    ['2a']
    """
    return as_game_file(SelectedGame(_from_text(text, _given(options), "read_study").only_entry()))


@errors_with_keywords
def read_studies(text: str, **options: Unpack[Keywords]) -> Iterator[Study]:
    """Return an iterator over the studies of a log, or over those that ``game`` picks.

    The text is parsed once, and each game is played when its turn comes. A game with an error
    raises it then, and the iterator can still go on to the next.

    >>> [study.result for study in read_studies("depth: 1\\n1,1 1-0\\n0,0 0-1")]
    ['1-0', '0-1']
    """
    log = _from_text(text, _given(options), "read_studies")

    @errors_with_keywords
    def study(number: int) -> Study:
        with log.naming_the_game(number):
            return as_game_file(SelectedGame(log.read(number)))

    return map(study, log.numbers)


@errors_with_keywords
def render(game: Game | Position | Study, **options: Unpack[FigureKeywords]) -> "Figure | Sheet":
    """Draw a game as it now stands, a bare position, or a study with the options saved in it.

    >>> render(read_game("1,0 2,1 0,2"), steps=True, highlight=["1,1=gold"])
    <Figure of a game of depth 3, 1 move>
    """
    if not isinstance(game, Game | Position | Study):
        raise TypeError(f"render takes a Game, not {type(game).__name__}; read_game makes one")
    given = _given(options)
    if isinstance(game, Study):
        game.check()
        study = game.copy()
    else:
        played = game if isinstance(game, Game) else Game.from_position(game)
        study = Study(played, given.naming(game.depth))
    fixed = {"depth": study.depth, "rules": study.start.rules, "notation": "xy"}
    for name in having(Trait.READS | Trait.SETS_UP):
        if given.is_set(name) and getattr(given.options, name) != fixed.get(name):
            raise given.error(name, "is settled when a game is made; give it to read_game")
    choices = given.with_layer(Layer.FILE, keys_and_tags_of(study))
    return _figure_of(request_for(Entry(study, choices)))


@errors_with_keywords
def load(
    path: Pathname | Sequence[Pathname],
    *,
    format: str | None = None,
    progress: Progress = iter,
    **options: Unpack[Keywords],
) -> "Figure | Sheet":
    """Draw a game file, or an SVG of ours. The keywords override the file's own options.

    Several paths make a sheet. With a ``format``, an option that it cannot show is an error.
    ``progress`` wraps the steps of a long search.
    """
    given = _given(options)
    paths = [path] if isinstance(path, str | os.PathLike) else path
    if not paths:
        raise InputError("load needs a path")
    documents = [document.from_file(each, given) for each in paths]
    return _figure_of(request_for_all(documents, progress), format)


@errors_with_keywords
def loads(
    text: str | list[str],
    *,
    format: str | None = None,
    progress: Progress = iter,
    **options: Unpack[Keywords],
) -> "Figure | Sheet":
    """Draw the text of a game file, as `load` draws a file.

    A list is taken for the arguments of a command line, which errors then name by number.

    >>> loads("caption: The centre\\n1,1/1,1").scene.title
    'The centre'
    """
    given = _given(options)
    if isinstance(text, list):
        read = document.from_typed(text, given)
    else:
        read = _from_text(text, given, "loads")
    return _figure_of(request_for_all([read], progress), format)


@errors_with_keywords
def gallery(
    inputs: Iterable[Pathname | list[str]],
    folder: Pathname,
    *,
    format: str = "svg",
    index: bool = False,
    progress: Progress = iter,
    **options: Unpack[Keywords],
) -> list[Exception]:
    """Draw every game of the ``inputs`` into a folder, and return the errors of those that fail.

    Each input is a path, or a list of typed moves as in `loads`.
    """
    from .rendering.gallery import Gallery

    drawn = Gallery(Path(folder), choose_format(None, format), _given(options), indexed=index)
    drawn.draw([each if isinstance(each, list) else os.fspath(each) for each in inputs], progress)
    return drawn.failures


@errors_with_keywords
def solve(game: Game | Position, moves: int) -> Solution | None:
    """Return the quickest forced win in at most ``moves`` of the mover's own moves, or ``None``.

    The answer is exact. A search that would pass its budget raises `SearchTooLong`.

    >>> solve(read_game("1,1 1,0", depth=1), 3).length
    3
    """
    if not isinstance(game, Game | Position):
        raise TypeError(f"solve takes a Game, not {type(game).__name__}; read_game makes one")
    most = parse_keywords({"solve": str(moves)})["solve"].value
    return search(game.position if isinstance(game, Game) else game, most)


@errors_with_keywords
def sheet(figures: Iterable["Figure"], **options: Unpack[SheetKeywords]) -> "Sheet":
    """Put several figures side by side, unanimated, each with its own caption and marks."""
    panels = list(figures)
    if not all(isinstance(figure, Figure) for figure in panels):
        raise TypeError("sheet takes Figures; render and load make them")
    given = _given(options)
    for name in filter(given.is_set, DECLARED):
        if Trait.OF_SHEET not in DECLARED[name].traits:
            raise InputError(f"{name} is an option of each figure; give it to render, not sheet")
    return Sheet(SheetRequest([figure._request for figure in panels], given))


class _Drawing(Generic[_Request]):
    """What a figure and a sheet have in common."""

    def __init__(self, request: _Request, format: str | None = None) -> None:
        self._request: _Request = request
        chosen = choose_format(None, format)
        if format:
            request.check_format(chosen)
        # Options that contradict each other are refused now, not when the figure is first used.
        request.spec(chosen)

    @cached_property
    @errors_with_keywords
    def scene(self) -> "Scene":
        """The shapes and keyframes from which the SVG is written."""
        from .figures import draw

        return draw(self._request.spec(FORMATS["svg"]))

    @cached_property
    def svg(self) -> str:
        """The SVG document."""
        return self.to_bytes("svg").decode()

    @errors_with_keywords
    def to_bytes(self, format: str = "svg", *, progress: Progress = iter) -> bytes:
        """Return the figure in any format. ``progress`` wraps the list of a GIF's frames."""
        chosen = choose_format(None, format)
        return output.to_bytes(self._request.spec(chosen), chosen, progress)

    @errors_with_keywords
    def save(self, path: Pathname, format: str | None = None, *, progress: Progress = iter) -> None:
        """Write the figure whole or not at all, in the format that ``path``'s ending names."""
        output.save(self._request, path, choose_format(path, format), progress)

    @cached_property
    def alt_text(self) -> str:
        """Text for someone who cannot see the figure: its title, or caption and description."""
        return self._request.spec(FORMATS["svg"]).alt_text

    @errors_with_keywords
    def to_html(self, format: str = "svg") -> str:
        """Return an HTML fragment: an inline svg, png or gif, or with ``html`` a playable board."""
        from .rendering.fragment import fragment

        name = one_of(("svg", "png", "gif", "html"))(format)
        return fragment(self._request.spec(FORMATS[name]), name, self.alt_text)

    def _repr_svg_(self) -> str:
        return self.svg


class Figure(_Drawing[FigureRequest]):
    """A game and how to draw it. Made by `render` and `load`, it never changes after."""

    @property
    def game(self) -> Game:
        """A copy of the game, up to the last move shown."""
        return self._request.game

    def __repr__(self) -> str:
        game = self.game
        return f"<Figure of a game of depth {game.depth}, {pluralize(game.move_count, 'move')}>"


class Sheet(_Drawing[SheetRequest]):
    """Several figures, unanimated and side by side, as one figure."""

    @property
    def figures(self) -> list[Figure]:
        return [Figure(panel) for panel in self._request.panels]

    @property
    def game(self) -> Game:
        """The first panel's game."""
        return self._request.panels[0].game

    def __repr__(self) -> str:
        return f"<Sheet of {pluralize(len(self._request.panels), 'figure')}>"


def _figure_of(request: Request, format: str | None = None) -> Figure | Sheet:
    """Wrap a request in its public class. With a ``format``, its options are checked for that."""
    if isinstance(request, FigureRequest):
        return Figure(request, format)
    return Sheet(request, format)


def _given(keywords: Mapping[str, object]) -> Choices:
    return Choices.of_caller(parse_keywords(keywords))


def _from_text(text: str, given: Choices, function: str) -> Document:
    if not isinstance(text, str):
        raise TypeError(f"{function} takes text, not {type(text).__name__}; load opens a file")
    return document.from_text(text, given)

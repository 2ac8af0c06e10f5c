"""The Python API. The command is a thin layer over it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from . import files, limits
from .errors import InputError, InputWarning, counted
from .files import Pathname
from .formats import Progress, choose_format
from .notation.decoding import decode
from .notation.moves import read_moves
from .notation.source import Setting, Source, from_text
from .options import Choices, Options, parse_settings
from .options.table import GAME_OPTIONS, default_view
from .rules import Game, IllegalMove, play_randomly
from .writers import game as game_writer

if TYPE_CHECKING:
    from .scene.scene import Scene

__all__ = [
    "Figure",
    "Game",
    "IllegalMove",
    "InputError",
    "InputWarning",
    "load",
    "read_game",
    "render",
]


def read_game(text: str, **options: object) -> Game:
    """Read moves, a game file or an SVG of ours. The keywords are the game options.

    >>> read_game("4 4  3 5", notation="rowcol").moves
    (((1, 1), (1, 1)), ((1, 1), (2, 0)))
    """
    if not isinstance(text, str):
        raise TypeError(f"read_game takes text, not {type(text).__name__}; load opens a file")
    settings = _settings(options)
    for name in parse_settings(settings):
        if name not in GAME_OPTIONS:
            raise InputError(f"{name} is a figure option; give it to render, not read_game")
    return figure_of(from_text(text), settings).game


def render(game: Game, **options: object) -> "Figure":
    """Draw ``game`` as it now stands. The keywords follow the long options.

    >>> render(read_game("1,0 2,1 0,2"), steps=True, highlight=["1,1=gold"])
    <Figure of a game of depth 3, 1 move>
    """
    if not isinstance(game, Game):
        raise TypeError(f"render takes a Game, not {type(game).__name__}; read_game makes one")
    choices = Choices({}, parse_settings(_settings(options)))
    for name, fixed in (("depth", game.depth), ("rules", game.rules), ("notation", "xy")):
        if choices.was_asked(name) and getattr(choices.options, name) != fixed:
            raise choices.error(name, "is settled when a game is made; give it to read_game")
    return Figure(game.copy(), choices)._checked()


def load(path: Pathname, **options: object) -> "Figure":
    """Draw a game file, or an SVG of ours. The keywords override the file's own options."""
    return open_figure(path, _settings(options))._checked()


def open_figure(path: Pathname, settings: Sequence[Setting]) -> "Figure":
    """`load`, with the options as settings."""
    data, identity = files.read(path)
    name = files.display_name(path)
    source = from_text(decode(data, name), name)
    figure = figure_of(source, settings)
    figure.origins = {identity: source.format} if identity else {}
    figure.commented = identity if source.has_comments and source.format == "game" else None
    return figure


def figure_of(source: Source, settings: Sequence[Setting]) -> "Figure":
    """Play a source's moves, under its own settings and ``settings`` over them."""
    choices = Choices(parse_settings(source.settings), parse_settings(settings))
    options = choices.options
    return Figure(read_moves(source.moves, options.depth, options.rules, options.notation), choices)


class Figure:
    """A game and how to draw it. Made by `render` and `load`; a notebook shows it by itself."""

    def __init__(self, game: Game, choices: Choices) -> None:
        choices.check_addresses(game.depth)
        _go_on(game, choices)
        self.choices = choices
        self.origins: Mapping[files.Identity, str] = {}
        """The format of each file that it was read from, which `save` will not change."""
        self.commented: files.Identity | None = None
        """The file that it was read from, if that has comments, which `save` would not write."""
        self._whole = game
        moves = choices.options.moves
        if moves and moves.last > game.move_count:
            raise choices.error("moves", f"the game has only {counted(game.move_count, 'move')}")
        self._shown = game.after(moves.last) if moves else game

    @property
    def game(self) -> Game:
        """A copy of the game, up to the last move shown."""
        return self._shown.copy()

    @cached_property
    def scene(self) -> "Scene":
        """The shapes and keyframes of the SVG."""
        return self._draw("svg")

    @cached_property
    def svg(self) -> str:
        """The SVG document."""
        from .writers.svg import document as svg

        return svg.write(self.scene, game_writer.write(self._shown, self._options("svg")))

    def to_bytes(self, format: str = "svg", *, progress: Progress = iter) -> bytes:
        """The figure in any format. ``progress`` wraps the list of a GIF's frames."""
        match choose_format(None, format):
            case "png":
                from .writers.raster import png

                return png.write(self._draw("png"))
            case "gif":
                from .writers.raster import gif

                return gif.write(self._draw("gif"), progress)
            case "html":
                from .writers.html import player

                text = player.write(self.scene, self.svg)
            case "txt":
                from .writers import text as txt

                text = txt.write(self._shown, self._options("txt"))
            case "json":
                from .writers import json

                text = json.write(self._shown)
            case "game":
                # A file's own "moves" key stays a key, so rewriting the file loses no moves.
                game = self._shown if self.choices.was_asked("moves") else self._whole
                text = game_writer.write(game, self._options("game"))
            case _:
                text = self.svg
        return text.encode()

    def save(self, path: Pathname, format: str | None = None, *, progress: Progress = iter) -> None:
        """Write the figure whole or not at all, in the format that ``path``'s ending names."""
        format = choose_format(path, format)
        self.check_destination(path, format)
        files.check_writable(path)
        files.write(path, self.to_bytes(format, progress=progress))

    def check_destination(self, path: Pathname, format: str) -> None:
        """Refuse to overwrite an input with less than it holds."""
        files.check_not_input(path, format, self.origins)
        if self.commented and files.identity(path) == self.commented:
            raise InputError(
                f"{files.display_name(path)} is an input, and would lose its comments;"
                " choose another name"
            )
        shown = self._shown.move_count
        is_cut = self.choices.was_asked("moves") and shown < self._whole.move_count
        if is_cut and files.identity(path) in self.origins:
            raise InputError(
                f"{files.display_name(path)} is an input, and would lose its moves after move"
                f" {shown}; choose another name"
            )

    def __repr__(self) -> str:
        moves = counted(self._shown.move_count, "move")
        return f"<Figure of a game of depth {self._shown.depth}, {moves}>"

    def _repr_svg_(self) -> str:
        return self.svg

    def _options(self, format: str) -> Options:
        return self.choices.for_format(format, default_view(self._whole.move_count))

    def _draw(self, format: str) -> "Scene":
        from .figures import draw

        return draw(self._shown, self._options(format))

    def _checked(self) -> "Figure":
        """Refuse options that contradict each other now, not when the figure is first used."""
        self._options("svg")
        return self


def _settings(keywords: Mapping[str, object]) -> list[Setting]:
    return [Setting(key, value, "") for key, value in keywords.items() if value is not None]


def _go_on(game: Game, choices: Choices) -> None:
    """Play the random moves, if any."""
    count, cells = choices.options.random, 9**game.depth
    count = cells if count == "all" else count
    if count and min(game.move_count + count, cells) > limits.MOVES:
        raise choices.error(
            "random",
            f"a game may have {limits.MOVES:,} moves, and this one could pass that;"
            " give a smaller number, as in --random 500",
        )
    if count:
        play_randomly(game, count, choices.options.seed)


Game._illustrate = lambda game: render(game, view="replay", animate=False).svg

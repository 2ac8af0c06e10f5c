"""The output formats. A new one is a module with a ``write(job)`` function, and a line here."""

import os
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InputError, either, quoted
from ..options import Capabilities, Keeps, Options, Presentation, Trait, having
from ..options.table import FIGURE_OPTIONS
from ..phrases import Phrasebook
from ..phrases.description import description
from ..rules import Game
from ..rules.solver import Solution
from ..study import Line, Study
from ..system.files import Pathname

if TYPE_CHECKING:
    from ..scene.scene import Scene

Progress = Callable[[Sequence[Any]], Iterable[Any]]
"""Yields the items of some long work, and may show how far it has come."""


class Job(NamedTuple):
    """What a writer is given."""

    line: Line
    options: Options
    """Only those that take effect in its format."""
    saved_study: Callable[[], Study]
    """Makes as much of the study as the format carries, with the keys that draw this figure."""
    progress: Progress = iter
    solution: Solution | None = None
    """This follows the line."""
    panels: Sequence["Job"] = ()
    """If there are any, this is a sheet of them, and it has no game of its own."""

    @property
    def replayed(self) -> tuple[Line, Options]:
        """What is shown. A solution starts from its puzzle, so that its moves count from 1."""
        if self.solution is None:
            return self.line, self.options
        puzzle = self.line.game
        answer = Game.from_position(puzzle.position).continued(self.solution.moves)
        return Line(answer, puzzle=puzzle), self.options.replace(moves=None)

    @property
    def description(self) -> str:
        """The position in words. A sheet's has each panel's."""
        if self.panels:
            return " ".join(panel.alt_text for panel in self.panels)
        line, options = self.replayed
        return description(Phrasebook(options.phrases), line.game, quiz=options.quiz)

    @property
    def alt_text(self) -> str:
        title, caption = self.options.title.strip(), self.options.caption.strip()
        if self.solution and self.options.quiz:  # It must not give the answer away.
            return self._replace(solution=None, options=self.options.without("quiz")).alt_text
        stop = "." if caption[-1:].isalnum() else ""
        return " ".join((title or f"{caption}{stop} {self.description}").split())

    def draw(self) -> "Scene":
        from ..figures import draw, draw_sheet

        if self.panels:
            return draw_sheet([panel.replayed for panel in self.panels], self.options)
        return draw(*self.replayed)


class Format(NamedTuple):
    name: str
    """It is also the ending of a file's name."""
    module: str
    """This is imported only when it is used, which keeps start-up short."""
    capabilities: Capabilities = Capabilities()
    is_binary: bool = False
    extra: str = ""
    """The optional libraries that it needs."""

    def write(self, job: Job) -> bytes:
        written: str | bytes = self._writer().write(job)
        return written.encode() if isinstance(written, str) else written

    def _writer(self) -> ModuleType:
        if not self.extra:
            return import_module(self.module, __package__)
        from ..system.extras import importing

        with importing(self.extra, f"a {self.name} needs"):
            return import_module(self.module, __package__)


_NOTHING_MOVES = (Presentation.STILL, Presentation.PANELS)
_ON_PAPER = Capabilities(
    _NOTHING_MOVES, set(FIGURE_OPTIONS) - set(having(Trait.NEEDS_MOTION)), shows_sheets=True
)
_ONLY_MOTION = Capabilities(
    (Presentation.ANIMATION,),
    advice="a gif is the animation; write a png for a still or for panels",
)

FORMATS = {
    format.name: format
    for format in (
        Format("svg", ".svg.document", Capabilities(shows_sheets=True)),
        Format("png", ".raster.png", _ON_PAPER, is_binary=True, extra="raster"),
        Format("gif", ".raster.gif", _ONLY_MOTION, is_binary=True, extra="raster"),
        Format("pdf", ".pdf", _ON_PAPER, is_binary=True, extra="pdf"),
        Format(
            "html",
            ".html.page",
            Capabilities(shows_sheets=True, labels_moves=True, keeps=Keeps.SIDE_LINES),
        ),
        Format("txt", ".text", Capabilities(_NOTHING_MOVES, having(Trait.IN_TEXT))),
        Format(
            "json", ".json", Capabilities(_NOTHING_MOVES, having(Trait.IN_DATA), keeps=Keeps.TAGS)
        ),
        Format("game", ".game", Capabilities(keeps=Keeps.EVERYTHING)),
    )
}


def choose_format(path: Pathname | None, named: str | None) -> Format:
    """The format that is ``named``, or that ``path`` ends in. With neither, SVG."""
    ending = Path(path or "").suffix.lower().removeprefix(".")
    named = named and named.lower()
    ending = "html" if ending == "htm" else ending
    if named is not None and named not in FORMATS:
        raise InputError(f"unknown format {quoted(named)}; use {either(FORMATS)}")
    # Game files are text, and may have any ending.
    if named and ending in FORMATS and named != ending and (named, ending) != ("game", "txt"):
        raise InputError(f"{os.fspath(path or '')} is named as {ending}, but the format is {named}")
    if not named and ending and ending not in FORMATS:
        raise InputError(
            f"{os.fspath(path or '')}: no format ends in .{ending};"
            f" end the name in {either(FORMATS)}, or name one with --format"
        )
    return FORMATS[named or ending or "svg"]

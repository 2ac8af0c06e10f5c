"""The output formats. A new one is a module with a ``write(job)`` function, and a line here."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError, either, quoted
from ..options import Capabilities, Keeps, Options, Presentation, Trait, having
from ..options.formats import GAME_FILE, PICTURE_OPTIONS
from ..options.table import FIGURE_OPTIONS
from ..phrases import Phrasebook
from ..phrases.description import description
from ..rules import Game
from ..rules.solver import Solution
from ..study import Line, Study
from ..system.files import Pathname
from ..system.progress import Progress

if TYPE_CHECKING:
    from ..scene.scene import Scene


class Job(NamedTuple):
    """Everything that a writer is given: the moves to show, the options, and the study to save."""

    line: Line
    options: Options
    """The options that take effect in the format being written."""
    saved_study: Callable[[], Study]
    """A function that returns as much of the study as the format saves, with its options."""
    progress: Progress = iter
    solution: Solution | None = None
    """The forced win that follows the line, if a puzzle was solved."""
    panels: Sequence["Job"] = ()
    """The jobs of a sheet's panels. A job that has panels has no game of its own."""

    @property
    def replayed(self) -> tuple[Line, Options]:
        """The line and options to draw.

        For a solved puzzle the line is the solution, played from the puzzle and numbered from 1.
        """
        if self.solution is None:
            return self.line, self.options
        answer = Game.from_position(self.line.game.position).continued(self.solution.moves)
        line = Line(answer, is_answer=True, puzzle_number=self.line.puzzle_number)
        return line, self.options.replace(moves=None)

    @property
    def moves_to_find(self) -> int:
        """In how many moves the reader has to win, or 0 if there is no puzzle or it is answered."""
        if self.solution:
            return self.solution.length if self.options.quiz else 0
        return self.line.task

    @property
    def unanswered(self) -> "Job":
        """This job, but without the answer if that is for the reader to find."""
        if not (self.solution and self.options.quiz):
            return self
        line = self.line._replace(task=self.solution.length)
        return self._replace(line=line, solution=None, options=self.options.without("quiz"))

    @property
    def description(self) -> str:
        """The position in words, or for a sheet the alt texts of all its panels."""
        if self.panels:
            return " ".join(panel.alt_text for panel in self.panels)
        line, options = self.replayed
        return description(
            Phrasebook(options.phrases), line.game, quiz=options.quiz, task=line.task
        )

    @property
    def alt_text(self) -> str:
        """The figure's title, or else its caption and its description."""
        title, caption = self.options.title.strip(), self.options.caption.strip()
        stop = "." if caption[-1:].isalnum() else ""
        return " ".join((title or f"{caption}{stop} {self.unanswered.description}").split())

    def draw(self) -> "Scene":
        if self.panels:
            from ..figures.sheets import draw_sheet

            return draw_sheet([panel.replayed for panel in self.panels], self.options)
        from ..figures import draw

        return draw(*self.replayed)


class Format(NamedTuple):
    """An output format, and the module that writes it."""

    name: str
    """The format's name, which is also the ending of its files."""
    module: str
    """The writer's module. It is only imported when it is used, which keeps start-up short."""
    capabilities: Capabilities = Capabilities()
    is_binary: bool = False
    extra: str = ""
    """The extra in pyproject.toml that has the writer's libraries, or ``""`` if it needs none."""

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
    _NOTHING_MOVES, PICTURE_OPTIONS - set(having(Trait.NEEDS_MOTION)), shows_sheets=True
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
            "..pages.page",
            Capabilities(
                options=FIGURE_OPTIONS, shows_sheets=True, labels_moves=True, keeps=Keeps.SIDE_LINES
            ),
        ),
        Format("txt", ".text", Capabilities(_NOTHING_MOVES, having(Trait.IN_TEXT))),
        Format(
            "json", ".json", Capabilities(_NOTHING_MOVES, having(Trait.IN_DATA), keeps=Keeps.TAGS)
        ),
        Format("game", ".game", GAME_FILE),
    )
}


def choose_format(path: Pathname | None, named: str | None) -> Format:
    """Return the format that is ``named``, or that ``path`` ends in, or else SVG."""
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

"""Several games, or several lines of one, as a sheet on which each one's still is a panel."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import NamedTuple, Self

from .. import limits
from ..errors import InputError, either
from ..options import Choices, Keeps, Subject, Trait, having
from ..options.formats import is_switched_on, reject_unsupported
from ..options.moves import Span
from ..options.settings import keys_of
from ..records.document import Entry
from ..rules import Game
from ..selection import SelectedGame, Selection
from ..study import Line, Node, Study
from ..system.files import Input
from ..system.progress import Progress
from ..writers import FORMATS, Format, Job
from .request import FigureRequest


class SheetRequest(NamedTuple):
    """A sheet that has been asked for, which can be written in any format that shows sheets."""

    panels: Sequence[FigureRequest]
    choices: Choices
    """The options of the sheet itself, such as its caption and size."""
    whole_study: FigureRequest | None = None
    """If the panels are the lines of a fork, the one figure of the study that has them all."""

    @classmethod
    def of(
        cls,
        panels: Sequence[FigureRequest],
        choices: Choices,
        whole_study: FigureRequest | None = None,
    ) -> Self:
        """Return a sheet, or raise an error for too many panels or an option that it cannot use."""
        check_count(len(panels))
        moving = ["animate"] if choices.options.animate else []
        for name in (*having(Trait.NOT_FOR_SHEET), *moving):
            if is_switched_on(choices, name):
                problem = "does not apply to a sheet, which has a still of each game"
                raise choices.error(name, problem)
        return cls(panels, choices, whole_study)

    @classmethod
    def of_a_fork(cls, entry: Entry) -> Self:
        """Return a sheet of the move that ``line`` names, beside each of its alternatives."""
        choices = entry.choices
        for name in having(Trait.PLAYS):
            if name != "line" and choices.is_requested(name):
                problem = "needs one line, such as --line 12a, and not a sheet of them"
                raise choices.error(name, problem)
        whole_study = FigureRequest(SelectedGame(entry))
        assert choices.options.line
        own = entry.study.find(choices.options.line)
        alternatives = own.parent.children[1:] if own.parent else []
        check_count(1 + len(alternatives))
        longest = max(each.end.number for each in alternatives)
        panels = [_line_panel(entry, own, min(longest, own.end.number))]
        panels += [_line_panel(entry, each, each.end.number) for each in alternatives]
        return cls.of(panels, choices, whole_study)

    def job(self, format: Format, progress: Progress = iter) -> Job:
        """Return what the writer of ``format`` needs."""
        if not format.capabilities.shows_sheets:
            return self._in_place_of_a_sheet(format).job(format, progress)
        options = self.choices.options.only(Trait.OF_SHEET)
        heading = Study(Game())
        heading.settings = keys_of(options, having(Trait.OF_SHEET))
        jobs = _in_step([each.job(format, as_panel=True) for each in self.panels])
        return Job(Line(Game()), options, partial(Study.copy, heading), progress, panels=jobs)

    def check_format(self, format: Format) -> None:
        """Raise an error for an option that was requested, but that ``format`` cannot show."""
        reject_unsupported(self.choices, format.name, format.capabilities)

    def inputs(self, format: Format) -> tuple[Input, ...]:
        """Return the files that were read, each with what writing ``format`` over it would lose."""
        if self.whole_study:
            return self.whole_study.inputs(format)
        found = [each for panel in self.panels for each in panel.inputs(format)]
        if len({each.identity for each in found}) > 1:
            return tuple(each._replace(loss="its own figure") for each in found)
        return tuple(found)

    def _in_place_of_a_sheet(self, format: Format) -> FigureRequest:
        """Return what a ``format`` that has no sheets is given, or raise an error.

        One file serves every format, so a fork that is the file's own ``line`` is passed over.
        """
        keeps_the_key = format.capabilities.keeps is Keeps.EVERYTHING
        if self.whole_study and (keeps_the_key or not self.choices.is_requested("line")):
            return self.whole_study
        able = [each.name for each in FORMATS.values() if each.capabilities.shows_sheets]
        advice = "write its inputs to a folder, as in -o gallery/, or pick one with --game N"
        raise InputError(
            f"this is a sheet of several games, which can be {either(able)} but not"
            f" {format.name}; {'pick one, as in --line 12a' if self.whole_study else advice}"
        )


def check_count(panels: int) -> None:
    if not 1 <= panels <= limits.SHEET_PANELS:
        raise InputError(f"a sheet has 1 to {limits.SHEET_PANELS:,} panels, not {panels:,}")


def for_a_panel(entry: Entry) -> Entry:
    """Return ``entry`` without the options that were meant for its sheet, such as a caption."""
    return entry._replace(choices=entry.choices.left_to_the_file(having(Trait.ONLY_OF_SHEET)))


def _in_step(jobs: Sequence[Job]) -> list[Job]:
    """Return the jobs of a sheet's panels, with the puzzles numbered and heat on one scale."""
    from ..figures.sheets import with_shared_heat_scales

    numbers = count(1)
    return [
        job._replace(
            options=options,
            line=job.line._replace(puzzle_number=next(numbers) if job.line.task else 0),
        )
        for job, options in zip(
            jobs, with_shared_heat_scales([(job.line, job.options) for job in jobs]), strict=True
        )
    ]


def _line_panel(entry: Entry, first: Node, last: int) -> FigureRequest:
    """Return a panel of the moves from ``first`` to number ``last``."""
    options = entry.choices.options
    choices = for_a_panel(entry).choices.with_values(
        solve=0,
        puzzle=0,
        names=options.names or (options.notation if entry.choices.is_set("notation") else None),
        view=options.view or Subject.REPLAY,
        numbers=options.numbers or not entry.choices.is_set("numbers"),
        caption="",
        title="",
    )
    selection = Selection(first.end, first.end, Span(first.number, last))
    return FigureRequest(SelectedGame(entry._replace(choices=choices), selection))

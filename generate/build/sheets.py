"""Several inputs as one sheet, on which each game's still is a panel."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from .. import limits
from ..errors import InputError, either
from ..options import Choices, Trait, having, parse_settings
from ..options.settings import option_name
from ..records.loading import HoldsASheet, Input
from ..rules import Game
from ..syntax.source import Setting
from ..system import output
from ..system.files import Pathname
from ..writers import FORMATS, Format, Job, Progress
from .request import Request


class SheetRequest(NamedTuple):
    panels: Sequence[Request]
    choices: Choices

    @classmethod
    def of(
        cls,
        panels: Sequence[Request],
        from_caller: Sequence[Setting],
        saved: Sequence[Setting] = (),
    ) -> Self:
        _check_count(len(panels))
        choices = Choices(parse_settings(saved), parse_settings(from_caller))
        moving = ["animate"] if choices.options.animate else []
        for name in filter(choices.enabled_by_caller, (*having(Trait.NOT_FOR_SHEET), *moving)):
            raise choices.error(name, "does not apply to a sheet, which has a still of each input")
        return cls(panels, choices)

    @classmethod
    def from_files(
        cls, paths: Sequence[str], from_caller: Sequence[Setting], progress: Progress
    ) -> Self:
        """A file of several games gives a panel for each, and so does a saved sheet."""
        inputs: list[Input] = []
        for path in paths:
            try:
                inputs.append(Input.from_file(path, _for_each_panel(from_caller)))
            except HoldsASheet as sheet:
                inputs += sheet.inputs(_for_each_panel(from_caller))
        return cls.of(_panels(inputs, progress), from_caller)

    @classmethod
    def again(cls, saved: HoldsASheet, from_caller: Sequence[Setting], progress: Progress) -> Self:
        return cls.of(
            _panels(saved.inputs(_for_each_panel(from_caller)), progress),
            from_caller,
            saved.settings,
        )

    def job(self, format: Format, progress: Progress = iter) -> Job:
        if not format.capabilities.shows_sheets:
            able = [each.name for each in FORMATS.values() if each.capabilities.shows_sheets]
            raise InputError(
                f"this is a sheet of several games, which can be {either(able)} but not"
                f" {format.name}; write its inputs to a folder, as in -o gallery/, or pick one"
                " of a saved sheet's games with --game N"
            )
        jobs = [_as_a_panel(each.job(format)) for each in self.panels]
        return Job(Game(), self.choices.options.only(Trait.OF_SHEET), progress, panels=jobs)

    def to_bytes(self, format: Format, progress: Progress = iter) -> bytes:
        return format.write(self.job(format, progress))

    def check_format(self, format: Format) -> None:
        self.choices.reject_unsupported(format.name, format.capabilities)

    def check_destination(self, path: Pathname, format: Format) -> None:
        """Only a sheet that was read from one file alone may replace that file."""
        origins = {each.origin.identity: each.origin for each in self.panels if each.origin}
        for origin in origins.values():
            if len(origins) > 1:
                origin = origin._replace(loss="its own figure")
            output.check_not_input(path, format.name, origin)
        for each in self.panels:
            each.check_destination(path, format)


def _for_each_panel(from_caller: Sequence[Setting]) -> list[Setting]:
    return [each for each in from_caller if option_name(each) not in having(Trait.ONLY_OF_SHEET)]


def _panels(inputs: Sequence[Input], progress: Progress) -> list[Request]:
    _check_count(sum(len(games.numbers) for games in inputs))
    panels = []
    for games in inputs:
        with games.named_in_errors():
            panels += [games.request(number, progress) for number in games.numbers]
    return panels


def _check_count(panels: int) -> None:
    if not 1 <= panels <= limits.SHEET_PANELS:
        raise InputError(f"a sheet has 1 to {limits.SHEET_PANELS:,} panels, not {panels:,}")


def _as_a_panel(job: Job) -> Job:
    still = job.options.without(*having(Trait.NOT_IN_PANEL)).replace(animate=False)
    return job._replace(options=still)


def save(
    request: Request | SheetRequest, path: Pathname, format: Format, progress: Progress
) -> None:
    """Write a figure or a sheet. What is sure to fail does so before time is spent on drawing."""
    request.check_destination(path, format)
    output.check_writable(path)
    output.write(path, request.to_bytes(format, progress))

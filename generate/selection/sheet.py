"""A sheet that has been asked for: several games, or the lines of a fork, each as a panel."""

from collections.abc import Sequence
from itertools import count

from .. import limits
from ..errors import InputError, either
from ..formats import FORMATS, Format
from ..options import Choices, Keeps, Subject, Trait, having
from ..options.formats import is_switched_on, reject_unsupported
from ..options.moves import Span
from ..options.settings import keys_of
from ..options.table import FIGURE_OPTIONS
from ..records.document import Entry
from ..study import Node, Study
from ..study.mistakes import Mistake, mistake_at
from ..study.tree import counterpart
from ..system.files import Input
from .figure import FigureRequest
from .saving import inputs_of
from .selected_game import SelectedGame
from .spec import FigureSpec, Fork, SheetSpec, Spec
from .steps import Selection


class SheetRequest:
    """Figures to draw side by side, each as a still.

    ``choices`` are the options of the sheet itself, such as its caption and size. Too many panels,
    or an option that a sheet cannot use, raise an error.
    """

    def __init__(self, panels: Sequence[FigureRequest], choices: Choices) -> None:
        check_count(len(panels))
        moving = ["animate"] if choices.options.animate else []
        for name in (*having(Trait.NOT_FOR_SHEET), *moving):
            if is_switched_on(choices, name):
                problem = "does not apply to a sheet, which has a still of each game"
                raise choices.error(name, problem)
        self.panels, self.choices = panels, choices

    def spec(self, format: Format) -> Spec:
        """Return what ``format`` is to show, or raise an error if it has no sheets."""
        if not format.capabilities.shows_sheets:
            advice = "write its inputs to a folder, as in -o gallery/, or pick one with --game N"
            raise _not_a_format_of_sheets(format, advice)
        numbers = count(1)
        panels = [
            each._replace(puzzle=each.puzzle._replace(number=next(numbers)))
            if each.puzzle and each.options.puzzle
            else each
            for each in (panel.spec(format, as_panel=True) for panel in self.panels)
        ]
        return SheetSpec(panels, self.choices.options.only(Trait.OF_SHEET))

    def check_format(self, format: Format) -> None:
        """Raise an error for an option that was requested, but that ``format`` cannot show."""
        reject_unsupported(self.choices, format.name, format.capabilities)

    def inputs(self, format: Format) -> tuple[Input, ...]:
        """Return the files that were read, each with what writing ``format`` over it would lose."""
        found = [each for panel in self.panels for each in panel.inputs(format, as_panel=True)]
        if len({each.identity for each in found}) > 1:
            return tuple(each._replace(loss="its own figure") for each in found)
        return tuple(found)


class ForkRequest(SheetRequest):
    """A sheet of the move that ``line`` names, as it was played and then with each alternative."""

    def __init__(self, entry: Entry) -> None:
        choices = entry.choices
        for name in having(Trait.PLAYS):
            if name != "line" and choices.is_requested(name):
                problem = "needs one line, such as --line 12a, and not a sheet of them"
                raise choices.error(name, problem)
        self._whole_study = FigureRequest(SelectedGame(entry))
        assert choices.options.line
        self._move = entry.study.find(choices.options.line)
        self._mistake = mistake_at(self._move)
        self._ends = _ends_of_the_lines(self._move, self._mistake)
        check_count(len(self._ends))
        number = self._move.number
        self._game = _panel(entry, self._move.end, Span(number, number))
        panels = [_panel(entry, end, Span(number, end.number)) for end in self._ends]
        super().__init__(panels, choices)

    def spec(self, format: Format) -> Spec:
        """Return what ``format`` is to show.

        One file serves every format, so one with no sheets passes over the file's own ``line``.
        """
        if not format.capabilities.shows_sheets:
            keeps_the_key = format.capabilities.keeps is Keeps.EVERYTHING
            if self.choices.is_requested("line") and not keeps_the_key:
                raise _not_a_format_of_sheets(format, "pick one, as in --line 12a")
            return self._whole_study.spec(format)
        game, mistake, better = self._game.spec(format, as_panel=True), self._mistake, None
        if mistake and mistake.better:
            better = [end.back_to(self._move.number) for end in self._ends].index(mistake.better[0])
        if mistake and game.options.quiz:
            mistake = mistake._replace(reason=None)
        fork = Fork(game._replace(saved=self._saved(game)), mistake, better)
        panels = [panel.spec(format, as_panel=True) for panel in self.panels]
        panels = [each.showing_only(each.line, each.options) for each in panels]
        return SheetSpec(panels, self.choices.options.only(Trait.OF_SHEET), fork)

    def inputs(self, format: Format) -> tuple[Input, ...]:
        if not format.capabilities.shows_sheets:
            return self._whole_study.inputs(format)
        saved = self._saved(self._game.spec(format, as_panel=True))
        return inputs_of(self._whole_study.selected, saved)

    def _saved(self, game: FigureSpec) -> Study:
        """Return the moves that the fork shows, as a study whose keys draw the same fork."""
        ends = [*self._ends, *([self._move.end] if game.values else ())]
        ends += self._mistake.played[-1:] if self._mistake else ()
        shown = {node for end in ends for node in end.path}
        # A side line only stays one beside the move that it replaces.
        shown |= {node.parent.children[0] for node in shown if node.parent}
        saved = self._move.study.excerpt(only=shown, comments=False)
        own = {name: getattr(self.choices.options, name) for name in having(Trait.ONLY_OF_SHEET)}
        saved.settings = keys_of(game.options.replace(**own), FIGURE_OPTIONS)
        saved.set_key("numbers", "yes" if game.options.numbers else "no")
        outer_line = counterpart(self._move, saved).line_name
        saved.set_key("line", ".".join(map(str, filter(None, (outer_line, self._move.number)))))
        return saved


def check_count(panels: int) -> None:
    if not 1 <= panels <= limits.SHEET_PANELS:
        raise InputError(f"a sheet has 1 to {limits.SHEET_PANELS:,} panels, not {panels:,}")


def for_a_panel(entry: Entry) -> Entry:
    """Return ``entry`` without the options that were meant for its sheet, such as a caption."""
    return entry._replace(choices=entry.choices.left_to_the_file(having(Trait.ONLY_OF_SHEET)))


def _not_a_format_of_sheets(format: Format, advice: str) -> InputError:
    able = [each.name for each in FORMATS.values() if each.capabilities.shows_sheets]
    return InputError(
        f"this is a sheet of several games, which can be {either(able)} but not {format.name};"
        f" {advice}"
    )


def _ends_of_the_lines(move: Node, mistake: Mistake | None) -> list[Node]:
    """Return the last move that each panel of a fork shows, starting with the line as played.

    A review's lines are shown as it gave them. Otherwise the game runs as far as the longest other.
    """
    assert move.parent
    ends = {each: each.end for each in move.parent.children[1:]}
    longest = max(end.number for end in ends.values())
    if not (mistake and mistake.is_from_a_review):
        punished_by = mistake.played[-1].number if mistake else 0
        return [move.end.back_to(max(longest, punished_by)), *ends.values()]
    played = mistake.played[-1]
    ends.pop(played.back_to(move.number), None)  # This side line only repeats the last move.
    if mistake.better:
        ends[mistake.better[0]] = mistake.better[-1]
    return [played, *ends.values()]


def _panel(entry: Entry, end: Node, shown: Span) -> FigureRequest:
    """Return a panel of a fork, which has the moves ``shown`` of the line that leads to ``end``."""
    options = entry.choices.options
    choices = for_a_panel(entry).choices.with_values(
        solve=0,
        puzzle=0,
        lesson=False,
        names=options.names or (options.notation if entry.choices.is_set("notation") else None),
        view=options.view or Subject.REPLAY,
        numbers=options.numbers or not entry.choices.is_set("numbers"),
        caption="",
        title="",
    )
    return FigureRequest(SelectedGame(entry._replace(choices=choices), Selection(end, end, shown)))

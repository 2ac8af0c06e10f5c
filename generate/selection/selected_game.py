"""A study together with the line that its options select."""

from collections.abc import Generator
from contextlib import closing
from functools import cached_property

from .. import limits
from ..errors import InputError, pluralize, warn
from ..options import Capabilities, Options
from ..options.choices import check_addresses
from ..options.formats import resolve
from ..options.moves import picked_moves
from ..options.table import default_subject
from ..records.document import Entry
from ..rules.solver import POSITIONS_A_REPORT, SearchTooLong, Solution, search
from ..study import Line, Node
from ..study.line import Valued
from ..system.progress import Progress
from .steps import Selection, select


class SelectedGame:
    """One game of an input, with its options, and the line of it that they select."""

    def __init__(self, entry: Entry, selection: Selection | None = None) -> None:
        """Without a ``selection``, the entry's options make one. Any error in them is raised."""
        self.source = entry.source
        self.choices = entry.choices.with_addresses_read(entry.study.depth)
        check_addresses(self.choices, entry.study.depth)
        self.selection = selection or select(entry.study, self.choices)
        self.study = self.selection.last_own.study
        """The author's study, with any random moves that lengthen it, but without a what-if."""
        self.last_shown = self._last_shown()

    @cached_property
    def whole(self) -> Line:
        """All of the selected line, including moves after the last one shown."""
        return self._line_to(self.selection.end)

    @cached_property
    def shown(self) -> Line:
        """The selected line, as far as the last move shown."""
        is_whole = self.last_shown is self.selection.end
        return self.whole if is_whole else self._line_to(self.last_shown)

    def options_for(self, capabilities: Capabilities) -> Options:
        """Return the options that take effect in a format that has these ``capabilities``."""
        subject = default_subject(self.whole.game, self.choices.options)
        return resolve(self.choices, capabilities, subject).replace(moves=self.selection.moves)

    def values(self) -> list[Valued]:
        """Return each position of the whole line that has a value, for a graph to draw."""
        valued = [
            Valued(node.number, value, node.turn, node.annotation.glyph)
            for node in (self.study.root, *self.selection.end.path)
            if (value := node.value) is not None
        ]
        if not valued:
            raise self.choices.error(
                "graph",
                "this game has no values to draw; generate-analyze review adds them,"
                " or write {[eval 0.6]} after a move",
            )
        return valued

    def warn_if_side_line_is_hidden(self) -> None:
        name = self.choices.options.line
        if name and not name.is_fork and self.whole.branch and not self.shown.branch:
            warn(f"the moves shown stop before side line {name} starts, so it is not drawn")

    def solve(self, progress: Progress = iter) -> Solution | None:
        """Return the win that ``solve`` asks for after the last move shown, if it asks for one."""
        most = self.choices.options.solve
        return self._forced_win("solve", most, progress) if most else None

    def task(self, solution: Solution | None, progress: Progress = iter) -> int:
        """Return in how many moves the ``puzzle`` is won, once that is proved, or 0 if none is set.

        ``solution`` is what `solve` has found, which spares a second search.
        """
        if not (stated := self.choices.options.puzzle):
            return 0
        if solution is None or solution.length > stated:
            solution = self._forced_win("puzzle", stated, progress)
        if solution.length < stated:
            quicker = (
                f"the win takes only {pluralize(solution.length, 'move')}, so that is the task"
            )
            warn(str(self.choices.error("puzzle", quicker)))
        return solution.length

    def _forced_win(self, option: str, most: int, progress: Progress) -> Solution:
        """Search for a win in ``most`` moves, and if there is none, blame that on ``option``."""
        choices, game = self.choices, self.shown.game
        if game.result:
            raise choices.error(option, "the game is over; go back to the puzzle with --moves N")

        def reports() -> Generator[object, None, None]:
            # Nothing is shown until the first report, so a short search has no progress bar.
            yield from progress(range(limits.SEARCHED_POSITIONS // POSITIONS_A_REPORT))

        try:
            with closing(reports()) as bar:
                solution = search(game.position, most, lambda: next(bar, None))
        except SearchTooLong as error:
            raise SearchTooLong(str(choices.error(option, error))) from None
        if solution is None:
            when = f" after move {game.move_count}" if self.selection.moves else ""
            problem = f"{game.to_move} has no forced win in {pluralize(most, 'move')}{when}"
            is_the_files = option == "puzzle" and not choices.is_requested(option)
            advice = "; to draw the position anyway, add --puzzle 0" if is_the_files else ""
            raise choices.error(option, problem + advice)
        return solution

    def _last_shown(self) -> Node:
        end, _, moves = self.selection
        if moves is None:
            return end
        try:
            picked = picked_moves(moves, self.whole.game, self.choices.options.focus)
        except InputError as error:
            raise self.choices.error("moves", error) from None
        return end.back_to(max(picked, default=0))

    def _line_to(self, last: Node) -> Line:
        """Return the line up to ``last``. A what-if leaves the game even if it follows its end."""
        line, first_what_if = Line.up_to(last), self.selection.last_own.number + 1
        if last.number < first_what_if:
            return line
        return line._replace(branch=min(line.branch or first_what_if, first_what_if))

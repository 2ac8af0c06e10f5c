"""A study together with the line that its options select."""

from functools import cached_property

from ..errors import InputError
from ..options import Capabilities, Options
from ..options.choices import check_addresses
from ..options.formats import resolve
from ..options.moves import MoveChoice, MoveList, Span, names_moves_by, picked_moves
from ..options.table import default_subject
from ..records.document import Entry
from ..study import Line, Node
from ..study.story import Story, story_of
from .lessons import with_a_lesson_alone
from .steps import Selection, select


class SelectedGame:
    """One game of an input, with its options, and the line of it that they select."""

    def __init__(self, entry: Entry, selection: Selection | None = None) -> None:
        """Without a ``selection``, the entry's options make one. Any error in them is raised."""
        self.source, self.as_read = entry.source, entry.study
        self.choices = entry.choices.with_addresses_read(entry.study.depth)
        check_addresses(self.choices, entry.study.depth)
        self.selection = selection or select(entry.study, self.choices)
        self.choices = with_a_lesson_alone(self.choices, self.selection)
        self.study = self.selection.last_own.study
        """The author's study, with any random moves that lengthen it, but without a what-if."""
        self.last_shown = self._last_shown()

    @cached_property
    def whole(self) -> Line:
        """All of the selected line, including moves after the last one shown."""
        return self.line_to(self.selection.end)

    @cached_property
    def shown(self) -> Line:
        """The selected line, as far as the last move shown."""
        is_whole = self.last_shown is self.selection.end
        return self.whole if is_whole else self.line_to(self.last_shown)

    @cached_property
    def story(self) -> Story:
        return story_of(self.selection.end)

    @cached_property
    def picks(self) -> MoveChoice | None:
        """The moves to show. The word ``mistakes`` also picks the last move of each lasting fall.

        So does ``notes``, in a report.
        """
        moves, options = self.selection.moves, self.choices.options
        is_a_report = names_moves_by(moves, "notes") and options.steps and options.graph
        if not (isinstance(moves, MoveList) and (is_a_report or names_moves_by(moves, "mistakes"))):
            return moves
        return MoveList((*moves.items, *(Span(m.last, m.last) for m in self.story.moments)))

    def options_for(self, capabilities: Capabilities) -> Options:
        """Return the options that take effect in a format that has these ``capabilities``."""
        subject = default_subject(self.whole.game, self.choices.options)
        return resolve(self.choices, capabilities, subject).replace(moves=self.selection.moves)

    def _last_shown(self) -> Node:
        end, moves = self.selection.end, self.picks
        if moves is None:
            return end
        try:
            picked = picked_moves(moves, self.whole.game, self.choices.options.focus)
        except InputError as error:
            raise self.choices.error("moves", error) from None
        return end.back_to(max(picked, default=0))

    def line_to(self, last: Node) -> Line:
        """Return the line up to ``last``. A what-if leaves the game even if it follows its end."""
        line, first_what_if = Line.up_to(last), self.selection.last_own.number + 1
        if last.number < first_what_if:
            return line
        return line._replace(branch=min(line.branch or first_what_if, first_what_if))

"""The editor's undo and redo stacks."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from .draft import Draft

_MOST_STEPS = 200


class UndoStep(NamedTuple):
    """One change that can be undone, with the drafts before and after it."""

    what: str
    """A description of the change that can follow "Undo" or "Redo", such as "the rematch"."""
    before: Draft
    after: Draft
    node_before: int | None = None
    """The id of the move to show after undoing. With ``None`` the page stays where it is."""
    node_after: int | None = None
    typing: object = None
    """The page's name for the visit to a text field in which the change was typed, if any."""


class History:
    """The steps that can be undone, and those that have been undone and can be redone."""

    def __init__(self) -> None:
        self._done: deque[UndoStep] = deque(maxlen=_MOST_STEPS)
        self._undone: list[UndoStep] = []

    @property
    def to_undo(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    @property
    def to_redo(self) -> UndoStep | None:
        return self._undone[-1] if self._undone else None

    @property
    def earlier_drafts(self) -> Iterator[Draft]:
        """The versions that Undo can bring back, the latest first."""
        return (step.before for step in reversed(self._done))

    def add(self, step: UndoStep) -> None:
        """Record ``step``, and clear the redo stack.

        What is typed in one visit to a field is one step, however often it was saved.
        """
        last = self.to_undo
        if step.typing and last and (last.what, last.typing) == (step.what, step.typing):
            step = step._replace(before=self._done.pop().before)
        self._done.append(step)
        self._undone.clear()

    def undo(self) -> None:
        self._undone.append(self._done.pop())

    def redo(self) -> None:
        self._done.append(self._undone.pop())

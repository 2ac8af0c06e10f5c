"""Which options can go with a lesson, and where a lesson starts."""

from ..options import Choices, Layer, Subject
from ..options.moves import picked_moves
from ..study import Line
from .steps import Selection

OTHER_EXERCISES = ("quiz", "puzzle", "solve", "opponent")
"""The options that give the reader something else to do than a lesson does."""
SHOWING_MOVES = ("animate", "steps", "panels", "speed", "once", "graph")
"""The options that mean nothing in a lesson, whose picture is one position."""


def with_a_lesson_alone(choices: Choices, selection: Selection) -> Choices:
    """Return ``choices`` without a site's default that cannot go with a lesson, or the reverse.

    Raise an error if any other option cannot go with one.
    """
    if not choices.options.lesson:
        return choices
    rivals = _rivals(choices)
    defaults = [name for name in rivals if choices.layer_of(name) is Layer.SITE]
    if choices.layer_of("lesson") is Layer.SITE and (rivals or not selection.origin.number):
        return choices.left_to_the_file(["lesson"])
    for name in rivals:
        if name not in defaults:
            raise choices.error(name, "cannot go with a lesson; drop it, or add --no-lesson")
    return choices.left_to_the_file(defaults)


def _rivals(choices: Choices) -> list[str]:
    """Return the options that cannot go with a lesson, less those that a lesson passes over."""
    options = choices.options
    requested = filter(choices.is_requested, SHOWING_MOVES)
    rivals = [name for name in (*OTHER_EXERCISES, *requested) if getattr(options, name)]
    if choices.is_requested("view") and options.view is not Subject.REPLAY:
        rivals.append("view")
    if options.line and options.line.is_fork:
        rivals.append("line")
    return rivals


def first_move(choices: Choices, selection: Selection, shown: Line) -> int:
    """Return the number of a lesson's first move, or raise an error if it has no run of moves."""
    picked = picked_moves(selection.moves, shown.game, choices.options.focus)
    numbers = [number for number in picked if number]
    if not numbers:
        raise choices.error("lesson", "needs a move for the reader to play, and none is shown")
    first, last = numbers[0], numbers[-1]
    if last - first >= len(numbers):
        problem = f"cannot skip moves in a lesson; give one range, as in --moves {first}-{last}"
        raise choices.error("moves", problem)
    return first

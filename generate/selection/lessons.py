"""Whether a game is set as a lesson, and where that starts."""

from ..options.moves import picked_moves
from ..study import Node
from .selected_game import SelectedGame


def lesson_start(selected: SelectedGame) -> Node | None:
    """Return the position before the first move shown, or ``None`` if this is no lesson."""
    choices = selected.choices
    if not choices.options.lesson:
        return None
    picked = picked_moves(selected.selection.moves, selected.shown.game, choices.options.focus)
    numbers = [number for number in picked if number]
    if not numbers:
        raise choices.error("lesson", "there is no move for the reader to play; add or pick some")
    if numbers[-1] - numbers[0] >= len(numbers):
        problem = f"a lesson cannot skip moves; give one range, such as {numbers[0]}-{numbers[-1]}"
        raise choices.error("moves", problem)
    return selected.last_shown.back_to(numbers[0] - 1)

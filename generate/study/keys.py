"""Finding the keys and the stated result that an edit of a study has made untrue.

Nothing that the author wrote is dropped: an untrue key or result becomes a comment.
"""

from collections.abc import Callable

from ..options import Trait, having
from ..options.moves import Span, move_choice
from ..options.table import key_of
from .tree import Study


def follow_the_ending(study: Study, earlier: Study) -> None:
    """Comment out what ``study`` says of how the game ends, if it now ends unlike ``earlier``."""
    has_new_start = study.start != earlier.start
    if has_new_start or study.root.end.turn is not earlier.root.end.turn:
        study.forget_result()
        if has_new_start or "moves" not in study.settings:  # That key holds the position in place.
            study.comment_out(having(Trait.REFERS_TO_POSITION))


def comment_out_broken_keys(study: Study, can_be_drawn: Callable[[Study], bool]) -> None:
    """Comment out each key that keeps a changed ``study`` from being drawn.

    The keys build on each other, so each is tried without those that come after it.
    """
    names = having(Trait.REFERS_TO_MOVES | Trait.NEEDS_VALUES)
    for index, name in enumerate(names):
        if study.settings.get(key_of(name)):
            trial = study.copy()
            for later in names[index + 1 :]:
                trial.set_key(later)
            if not can_be_drawn(trial):
                study.comment_out((name, *having(Trait.REFERS_TO_POSITION)))


def follow_the_lesson(study: Study, earlier: Study, dropped: int) -> None:
    """Fit a lesson's ``moves`` key to ``study``, even if the edit has made that key a comment.

    The lesson keeps its first move, and still ends with its line if it did so in ``earlier``. The
    edit has ``dropped`` so many moves from the start of the game.
    """
    written, kept = "".join(earlier.settings.get("moves", ())), len(earlier.comments)
    old, fresh = move_choice(written) if written else None, study.comments[kept:]
    has_lost_its_line = f" line: {earlier.drawn_line}" in fresh
    if not isinstance(old, Span) or has_lost_its_line or "then" in earlier.settings:
        return
    end = study.drawn_end.number
    first = max(old.first - dropped, 1)
    last = end if old.last == earlier.drawn_end.number else min(old.last - dropped, end)
    if first <= last:
        study.set_key("moves", None if (first, last) == (1, end) else Span(first, last))
        study.comments[kept:] = [each for each in fresh if each != f" moves: {written}"]

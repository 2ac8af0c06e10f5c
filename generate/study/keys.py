"""Finding the keys and the stated result that an edit of a study has made untrue.

Nothing that the author wrote is dropped: an untrue key or result becomes a comment.
"""

from collections.abc import Callable

from ..options import Trait, having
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

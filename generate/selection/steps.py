"""The steps from a study to the line that a figure is about. `select` takes them in order.

Each step is a function from a selection to a selection. One that adds moves adds them to a copy of
the study, so no step changes what it is given.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..options import Choices
from ..options.moves import MoveChoice, Span, last_numbered, with_more
from ..records.playing import IllegalGame
from ..records.reading import read_continuation
from ..rules import IllegalMove, play_randomly
from ..study import Line, Node, Study
from ..study.reviews import remove_outdated_review_from, warn_of_outdated_review
from ..study.tree import copy_of


class Selection(NamedTuple):
    """A line of moves, and which of them to show.

    The line may end in a what-if: moves that are shown, but that are no part of the author's game.
    They are an ordinary line in a copy of the study.
    """

    end: Node
    """The last move of the line."""
    last_own: Node
    """The line's last move before any what-if, in the study that does not have that what-if."""
    moves: MoveChoice | None = None
    """The moves to show. ``None`` shows them all."""

    @property
    def has_what_if(self) -> bool:
        return self.end is not self.last_own

    @property
    def origin(self) -> Node:
        """The move after which new moves are added: the last one that ``moves`` has by number.

        It is the line's end if ``moves`` reaches past that, or has a word such as ``wins``.
        """
        last = last_numbered(self.moves)
        return self.end if last is None else self.end.back_to(last)


def select(study: Study, choices: Choices) -> Selection:
    """Return the line and the moves that ``line``, ``moves``, ``then`` and ``random`` select.

    The file's own keys come first, since they are part of its game. The options from outside the
    file then pick among the moves of that game, and go on from the last one that they pick.

    From outside, ``then`` adds to the file's ``then``, but ``random`` replaces the file's own.
    ``line`` sets the file's ``then`` aside, and its ``moves`` too if it names another line. If
    ``moves`` reaches past the end of the line, it picks among the added moves as well. With no
    ``moves``, a side line that ``line`` names is shown from where it leaves the game.
    """
    options, in_file, is_outside = (
        choices.options,
        choices.in_the_file(),
        choices.is_set_from_outside,
    )
    if choices.is_requested("seed") and not choices.is_set("random"):
        raise choices.error("seed", "picks a random game, so it needs --random")

    selection = follow_line(study, choices)
    is_another_line = options.line != in_file.options.line
    if not is_another_line or (options.line and options.line.is_fork):
        selection = show_moves(selection, in_file)
    if options.then and not is_outside("line"):  # An empty --then sets the file's aside too.
        selection = try_moves(selection, choices.left_to_the_file(["then"]))
    if not is_outside("random"):
        add_random = go_on_randomly if selection.has_what_if else lengthen_randomly
        selection = add_random(selection, choices)

    if is_outside("moves"):
        selection = show_moves(selection, choices)
    if is_outside("then"):
        selection = try_moves(selection, choices)
    if is_outside("random"):
        # A game with no moves has none to go on from, so ``moves`` picks among the random ones.
        add_random = go_on_randomly if selection.end.number else lengthen_randomly
        selection = add_random(selection, choices)
    if selection.moves is None and options.line and not options.line.is_fork:
        return selection._replace(moves=usual_moves(selection.end, is_named=True))
    return selection


def usual_moves(last: Node, *, is_named: bool) -> Span:
    """Return the moves that are shown by default of the line up to ``last``.

    That is all of them, but a line that ``is_named`` by ``line`` starts where it leaves the game.
    """
    return Span((Line.up_to(last).branch if is_named else None) or 1, last.number)


def follow_line(study: Study, choices: Choices) -> Selection:
    """Select all of the line that ``line`` names, or else all of the main line."""
    name = choices.options.line
    with _blaming(choices, "line"):
        end = (study.find(name) if name else study.root).end
    return Selection(end, last_own=end)


def show_moves(selection: Selection, choices: Choices) -> Selection:
    """Show only the moves that ``moves`` picks. The line itself stays whole."""
    return selection._replace(moves=choices.options.moves)


def try_moves(selection: Selection, choices: Choices) -> Selection:
    """Go on from the last move shown with the moves of ``then``, as a what-if."""
    options = choices.options
    if not options.then.strip():
        return selection
    origin = copy_of(selection.origin)
    naming = choices.naming(origin.study.depth, in_a_file=not choices.is_set_from_outside("then"))
    with _blaming(choices, "then"):
        first = read_continuation(options.then, origin, options.notation, naming)
    if (number := remove_outdated_review_from(first)) is not None:
        warn_of_outdated_review(number)
    return _as_what_if(selection, first)


def go_on_randomly(selection: Selection, choices: Choices) -> Selection:
    """Go on from the last move shown with ``random`` moves, and show those too.

    After the last move of the author's own line they become part of that line. Anywhere else they
    are a what-if.
    """
    origin = selection.origin
    if not (first := _add_random_moves(origin, choices)):
        return selection
    if origin is selection.end and not selection.has_what_if:
        return _as_own_moves(first, _also_showing(selection.moves, first))
    return _as_what_if(selection, first)


def lengthen_randomly(selection: Selection, choices: Choices) -> Selection:
    """Add ``random`` moves at the end of the line, and leave ``moves`` to pick among them all."""
    first = _add_random_moves(selection.end, choices)
    return _as_own_moves(first, selection.moves) if first else selection


def _add_random_moves(origin: Node, choices: Choices) -> Node | None:
    """Play the ``random`` moves after ``origin`` in a copy of its study, and return the first."""
    count, cells = choices.options.random, 9**origin.study.depth
    if not count:
        return None
    count = cells if count == "all" else count
    if min(origin.number + count, cells) > limits.MOVES:
        raise choices.error(
            "random",
            f"a game may have {limits.MOVES:,} moves, and this one could pass that;"
            " give a smaller number, as in --random 500",
        )
    origin = copy_of(origin)
    with origin.study.playing_from(origin) as game:
        if game.result:
            return None
        play_randomly(game, count, choices.options.seed)
    return origin.children[-1]


def _as_what_if(selection: Selection, first: Node) -> Selection:
    """Select the new line that starts with ``first``, and keep it out of the author's study."""
    last_own = selection.last_own.back_to(first.number - 1)
    return Selection(first.end, last_own, _also_showing(selection.moves, first))


def _as_own_moves(first: Node, moves: MoveChoice | None) -> Selection:
    """Select the new line that starts with ``first``, as part of the author's study."""
    if first.end is first.study.root.end:
        first.study.forget_result()
    return Selection(first.end, first.end, moves)


def _also_showing(moves: MoveChoice | None, first: Node) -> MoveChoice | None:
    """Return ``moves`` with the line from ``first`` added, if they stopped just before it."""
    if moves and last_numbered(moves) == first.number - 1:
        return with_more(moves, Span(first.number, first.end.number))
    return moves


@contextmanager
def _blaming(choices: Choices, name: str) -> Iterator[None]:
    """Make an error in the block start with where the option ``name`` was given."""
    try:
        yield
    except IllegalGame as error:
        raise IllegalMove(str(choices.error(name, error))) from None
    except InputError as error:
        raise choices.error(name, error) from None

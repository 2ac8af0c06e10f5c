"""A puzzle's answer: its moves, numbered on one board, with the lines that they make."""

from collections.abc import Iterator, Sequence

from ...phrases import Phrasebook
from ...rules import Turn
from ...scene.keyframes import Group, Node
from ...scene.motion import AT_REST, HIDDEN, PoseKey
from ..context import Context, Picture
from ..layers import captions
from ..layers.captions import Heading
from ..layout import Block, stacked
from .replay import replay
from .sequence import sequence

_REST = 4  # seconds for which an animation ends on the answer


def answer(context: Context) -> Picture:
    """Draw the solution ``context.game`` without animation, with its moves numbered."""
    numbered = {turn.number: turn.number for turn in context.game.turns}
    annotations = context.annotations._replace(numbered=numbered, explains=False)
    picture = sequence(context._replace(annotations=annotations), 1, _REST / context.speed)
    return picture._replace(below=[*_words(context), *picture.below])


def played_out(context: Context) -> Picture:
    """Draw a replay of a puzzle's solution, which ends on the picture that `answer` draws.

    That picture is also what shows where the figure cannot be animated.
    """
    moving, still = replay(context), answer(context)
    *holds, last = moving.timeline.holds
    start = last.end
    ending = last._replace(start=start, end=start + still.timeline.holds[0].end)
    before = (PoseKey(0, AT_REST), PoseKey(start, HIDDEN))
    after = (PoseKey(0, HIDDEN), PoseKey(start, AT_REST))

    def one_then_the_other(first: list[Node], second: list[Node]) -> tuple[Node, ...]:
        return Group("", tuple(first), motion=before), Group("answer", tuple(second), motion=after)

    (first, one), (second, other) = stacked(moving.below, 0), stacked(still.below, 0)
    return Picture(
        moving.timeline._replace(holds=(*holds, ending), beat=0),
        one_then_the_other([*moving.board], [*still.board]),
        [Block("", one_then_the_other(first, second), max(one, other))],
    )


def _words(context: Context) -> Iterator[Block]:
    """Yield the task, and which numbers are whose. If the author asks, list the addresses."""
    theme, words, turns = context.theme, context.words, context.game.turns
    winner = turns[0].player
    task = context.task(winner, len(turns[::2]))
    yield captions.headings("result", theme, [(0, Heading(task, winner, is_bold=True))])
    if words.shows_addresses:
        written = [f"{turn.number}. {words.place(turn.cell)}" for turn in turns]
        yield captions.written_moves(theme, written)
    elif turns[1:]:
        moves, replies = _in_order(words, turns[::2]), _in_order(words, turns[1::2])
        names = {"player": words.name(winner), "opponent": words.name(turns[0].opponent)}
        said = words.say("answer", moves=moves, replies=replies, **names)
        # A line that began with "3. O's best" would read as a numbered item.
        yield from captions.sentences("moves", theme, said.replace(". ", ".\n"))


def _in_order(words: Phrasebook, turns: Sequence[Turn]) -> str:
    """Return the numbers of ``turns`` as "1, then 3", since "1, 3" would read as an address."""
    listed, *later = (str(turn.number) for turn in turns)
    for number in later:
        listed = words.say("answer-then", earlier=listed, number=number)
    return listed

"""A puzzle's answer: the puzzle's own position, with the moves numbered on it and written out."""

from collections.abc import Iterator

from ...rules import Game, Position
from ...scene.keyframes import Group, Node
from ...scene.motion import AT_REST, HIDDEN, PoseKey
from ...scene.scene import Hold
from ..board import board
from ..contents import Contents
from ..layers import labels, region
from ..layers.labels import Heading
from ..layers.newest import newest
from ..layers.numbers import numbers
from ..layers.region import Sending
from ..layers.results import foretold
from ..layout import Block, stacked
from ..plan import Picture, Plan
from ..timeline import Timeline
from .replay import replay

_REST = 4  # seconds for which an animation ends on the answer


def answer(plan: Plan, puzzle: Game) -> Picture:
    """``plan`` has the solution as its game, which starts where ``puzzle`` ends."""
    view, look, solution = plan.view, plan.look, plan.game
    numbered = plan.annotations._replace(numbered=range(1, solution.move_count + 1))
    timed = [(0.0, turn) for turn in solution.turns]
    sendings = [] if plan.annotations.is_quiz else list(_region_of(solution.start))
    timeline = Timeline([], (Hold("", 0, _REST / plan.speed),), still=0)
    nodes = board(
        plan._replace(game=solution.after(0)),
        timeline,
        region=region.shading(view, look, sendings),
        trail=[foretold(view, look, Contents.of(Position(view.depth), timed))],
        present=[
            region.growing_frame(view, look, sendings),
            newest(view, look, [(0, turn) for turn in puzzle.turns[-1:]], is_numbered=False),
        ],
        cover=[numbers(view, look, numbered._replace(explains=False), timed)],
    )
    return Picture(timeline, nodes, list(_words(plan)), uses_margin=False)


def played_out(plan: Plan, puzzle: Game) -> Picture:
    """A replay of the solution, which ends on the answer and has that as its still."""
    moving, still = replay(plan), answer(plan, puzzle)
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
        uses_margin=False,  # The answer's words leave room for what the replay writes there.
    )


def _region_of(start: Position) -> Iterator[Sending]:
    if start.depth > 1 and start.sent_to is not None and start.region is not None:
        yield Sending(0, 0, (), start.sent_to, start.region, start.open_spots(start.region))


def _words(plan: Plan) -> Iterator[Block]:
    look, words, turns = plan.look, plan.words, plan.game.turns
    winner = turns[0].player
    claim = words.say("wins-in", player=words.name(winner), count=len(turns[::2]))
    if plan.view.focus:
        yield labels.focus_note(plan.view, look, words)
    yield labels.headings("result", look, [(0, Heading(claim, winner, is_bold=True))])
    yield labels.written_moves(look, [f"{turn.number}. {words.place(turn.cell)}" for turn in turns])

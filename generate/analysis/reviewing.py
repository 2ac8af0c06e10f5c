"""A game's review: a value for every move, and for each mistake a glyph and two short lines."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..notes.annotation import Value
from ..rules import Address, Game, Player, Position, Turn
from ..study import Node, Study
from ..study.mistakes import Totals, totals
from ..study.reviews import reviewed_value, without_outdated_review
from ..study.story import story_of
from ..system.progress import Progress
from . import evaluation
from .best_lines import cut_to_the_point, with_lines
from .efforts import effort_for
from .hindsight import MISTAKE, glyphs, loss, rounded, values_with_hindsight
from .inputs import one_game
from .review_marks import ReviewMarks
from .second_look import with_a_second_look
from .threads import in_threads
from .values import Verdict

if TYPE_CHECKING:
    from .engine import Stop

_Stretch = tuple[Position, Sequence[Address]]


class Mistakes(NamedTuple):
    """How many mistakes each player made in a game, and which one decided it."""

    counts: dict[Player, int]
    deciding_move: int | None
    """The number of the first move of the game's turning point, if it has one."""
    totals: dict[Player, Totals]
    """Each player's moves by glyph, including those that the author has judged."""


def review(
    game: Study | Game, *, effort: int | None = None, seed: int = 0, progress: Progress = iter
) -> Study:
    """Return a new study of a game, with a value on each move, and its mistakes explained.

    Each mistake gets a glyph, the line that punishes it, and the better move with its continuation.
    Of a study, the line that it draws is reviewed. All that its author wrote is kept.
    """
    study = game if isinstance(game, Study) else Study(one_game(game))
    return annotated(study, judged(study, effort=effort, seed=seed, progress=progress))


def judged(
    study: Study, *, effort: int | None = None, seed: int = 0, progress: Progress = iter
) -> list[Verdict]:
    """Search each position of the line that ``study`` draws, from the start to its end."""
    effort = effort_for("review", study.depth, effort)
    nodes = [study.root, *study.drawn_end.path]

    def judge(stretch: _Stretch, stop: "Stop") -> list[Verdict]:
        return list(evaluation.verdicts(*stretch, effort, seed, stop))

    with closing(in_threads(judge, _stretches(study.start, nodes[1:]))) as answers:
        each_verdict = zip(progress(nodes), chain.from_iterable(answers), strict=True)
        verdicts = [verdict for _, verdict in each_verdict]
    turns = _turns(nodes)
    verdicts = with_a_second_look(study.start, turns, verdicts, effort, seed)
    return list(with_lines(study.start, turns, verdicts, effort, seed))


def annotated(original: Study, verdicts: Sequence[Verdict]) -> Study:
    """Return a copy of a study, with a review made from the ``verdicts`` of the line it draws."""
    study, _ = without_outdated_review(original.copy())
    nodes = [study.root, *study.drawn_end.path]
    turns = _turns(nodes)
    values = values_with_hindsight(turns, verdicts)
    best_values = dict(zip(nodes, map(_value_of_best_move, verdicts, values), strict=True))
    marks = ReviewMarks(dict(zip(nodes, values, strict=True)), best_values)
    for index, glyph in glyphs(turns, verdicts, values).items():
        before, node = nodes[index : index + 2]
        played = [turns[index], *verdicts[index + 1].line]
        better = verdicts[index].line or [_turn_of(verdicts[index].best or (), before)]
        lines = cut_to_the_point(played, better, values[index + 1], best_values[before])
        marks.mark(node, glyph, *lines)
    marks.write_values()
    if (name := study.drawn_line) and not name.is_fork:  # A side line before it may have gone.
        study.set_key("line", nodes[-1].line_name)
    study.set_key("graph", "yes")
    return study


def mistakes(study: Study) -> Mistakes:
    """Count the mistakes in a study that has been reviewed, by its values and by its glyphs."""
    end = study.drawn_end
    counts: dict[Player, int] = {"X": 0, "O": 0}
    for node in end.path:
        assert node.turn and node.parent
        player, before, after = node.turn.player, reviewed_value(node.parent), reviewed_value(node)
        assert before is not None and after is not None
        counts[player] += loss(player, before, after) >= MISTAKE
    turning_point = story_of(end).turning_point
    return Mistakes(counts, turning_point.first if turning_point else None, totals(end.path))


def _turns(nodes: Sequence[Node]) -> list[Turn]:
    return [node.turn for node in nodes if node.turn]


def _turn_of(move: Address, node: Node) -> Turn:
    """Return the record of a ``move`` after ``node``, without adding it to the study."""
    with node.study.playing_from(node) as game:
        return game.position.play(move, node.number + 1)


def _value_of_best_move(verdict: Verdict, position_value: Value) -> Value:
    """Return the position's value, unless that is a proof which its own search did not find."""
    is_proved_elsewhere = isinstance(position_value, str) and position_value != verdict.value
    return rounded(verdict.value) if is_proved_elsewhere else position_value


def _stretches(start: Position, nodes: Sequence[Node]) -> Iterator[_Stretch]:
    """Cut a line into stretches for the threads, each as its first position and its moves.

    Setting up a search takes longer with each level, so a deeper game has longer stretches.
    """
    position, moves = start.copy(), [node.move or () for node in nodes]
    length = 9 ** max(0, start.depth - 2)  # in positions
    for first in range(0, len(moves) + 1, length):
        yield position.copy(), moves[first : first + length - 1]
        for move in moves[first : first + length]:
            position.play(move)

"""The story of a game: its mistakes and lasting falls, what each cost, and where it turned."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..notes.annotation import Value
from ..phrases import Phrasebook
from ..phrases.description import as_sentences
from ..phrases.glyphs import is_mistake, judgement
from ..phrases.mistakes import gains
from ..rules import Address, Player, Turn, opponent_of
from ..rules.consequences import threatened_boards
from .falls import LEAD_IN, scores_for, unexplained_falls
from .mistakes import LEAST_COSTS
from .reviews import is_reviewed, reviewed_value
from .tree import Node

ABOUT_EVEN = 0.45
"""A player who gets back to these chances has made up for whatever went before."""


class Moment(NamedTuple):
    """One marked move, or the moves of a lasting fall, for which nobody is blamed."""

    player: Player
    """Whose chances fell."""
    turns: Sequence[Turn]
    chances: tuple[float, float] | None
    """That player's chances before and after. A move that an author marked may have none."""
    cost: float
    """The expected score that was lost. Without values, it is the least that the glyph means."""
    threat: Address | None = None
    """The largest board that a fall leaves the opponent one move from winning. Only a new threat
    counts, and only to a larger board than any that they win in the fall."""

    @property
    def first(self) -> int:
        return self.turns[0].number

    @property
    def last(self) -> int:
        return self.turns[-1].number

    @property
    def is_fall(self) -> bool:
        return len(self.turns) > 1

    def title(self, words: Phrasebook) -> str:
        """Return the heading of a fall, which names its moves."""
        player = words.name(self.player)
        return words.say("fall-title", player=player, first=self.first, last=self.last)

    def account(self, words: Phrasebook) -> str:
        """Return sentences that say how deep a fall is, and what the opponent gains in it."""
        before, after = map(words.percent, self.chances or ())
        return as_sentences(
            words.say("graph-change", player=words.name(self.player), before=before, score=after),
            gains(words, opponent_of(self.player), self.turns, self.threat),
        )

    def in_words(self, words: Phrasebook) -> str:
        """Return a fall's title and account as running text."""
        return as_sentences(self.title(words), self.account(words))


class Story(NamedTuple):
    """What reports, pages and tables tell of a game."""

    moments: Sequence[Moment] = ()
    """Its mistakes, and the falls that those do not explain, each with its doubtful moves."""
    turning_point: Moment | None = None
    """The loser's first mistake or fall after which the game was never about even again."""

    @property
    def falls(self) -> list[Moment]:
        return [each for each in self.moments if each.is_fall]

    def worst_first(self) -> list[Moment]:
        """Return the moments by their cost. Of two that cost the same, the later comes first."""
        return sorted(self.moments, key=lambda each: (each.cost, each.last), reverse=True)


def story_of(end: Node) -> Story:
    """Return the story of the line that leads to ``end``, with its moments in the game's order."""
    path = end.path
    found = map(reviewed_value, takewhile(is_reviewed, (end.study.root, *path)))
    values = [value for value in found if value is not None]
    mistakes = [marked_move(node) for node in path if is_mistake(node.annotation.glyph)]
    falls = list(_falls(path, values, mistakes))
    doubtful = (
        marked_move(node)
        for fall in falls
        for node in path[fall.first - 1 : fall.last]
        if node.turn
        and node.turn.player == fall.player
        and judgement(node.annotation.glyph) == "?!"
    )
    moments = sorted([*falls, *mistakes, *doubtful], key=lambda each: each.first)
    is_all_reviewed = len(values) > len(path)
    return Story(moments, _turning_point(moments, values) if is_all_reviewed else None)


def marked_move(node: Node) -> Moment:
    """Return the moment of a move that is marked ``?!``, ``?`` or ``??``."""
    assert node.turn and node.parent
    player, before, after = node.turn.player, reviewed_value(node.parent), reviewed_value(node)
    if before is None or after is None:
        return Moment(player, [node.turn], None, LEAST_COSTS[judgement(node.annotation.glyph)])
    return _between(before, after, player, [node.turn])


def _between(before: Value, after: Value, player: Player, turns: Sequence[Turn]) -> Moment:
    was, now = scores_for(player, (before, after))
    return Moment(player, turns, (was, now), max(0, round(was - now, 2)))


def _falls(
    path: Sequence[Node], values: Sequence[Value], mistakes: Sequence[Moment]
) -> Iterator[Moment]:
    turns = [node.turn for node in path if node.turn]
    for player, top, foot in unexplained_falls(values, {m.last: m.player for m in mistakes}):
        if foot > top + 1:  # A single move is no stretch, even if its author took its mark away.
            fall = _between(values[top], values[foot], player, turns[top:foot])
            yield fall._replace(threat=_new_threat(opponent_of(player), path[top:foot]))


def _new_threat(player: Player, moves: Sequence[Node]) -> Address | None:
    """Return the `Moment.threat` that ``player`` has after the ``moves`` of a fall."""

    def threats_at(node: Node) -> set[Address]:
        with node.study.playing_from(node) as game:
            return threatened_boards(game.position, player)

    earlier = moves[0].back_to(max(0, moves[0].number - 1 - LEAD_IN))
    new = threats_at(moves[-1]) - threats_at(earlier)
    settled = (each for node in moves if node.turn for each in node.turn.settled)
    won = [each.board for each in settled if each.result == player]
    larger = (board for board in sorted(new) if all(len(board) < len(each) for each in won))
    return min(larger, key=len, default=None)


def _turning_point(moments: Sequence[Moment], values: Sequence[Value]) -> Moment | None:
    if (winner := values[-1]) != "X" and winner != "O":
        return None
    loser = opponent_of(winner)
    even = (n for n, score in enumerate(scores_for(loser, values)) if score >= ABOUT_EVEN)
    last_even = max(even, default=0)
    costly = (each for each in moments if each.player == loser and each.cost >= LEAST_COSTS["?"])
    return next((each for each in costly if each.last > last_even), None)

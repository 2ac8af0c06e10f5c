"""Choosing the phrases that truthfully say where a move sends the players, and why."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..rules import Address, Game, Player, Result, Turn, is_wide
from ..rules.game import certain_stages
from .phrasebook import Phrasebook


class Destination(NamedTuple):
    """A claim that ``player`` must or may play in ``board``.

    ``key`` names the catalogue's phrase for it, such as ``must-play`` or ``may-have-to``. The
    phrase is chosen to be true whatever is played in between.
    """

    key: str
    player: Player
    board: Address

    @property
    def binds(self) -> bool:
        """Whether the player can be made to play there: false if a board on the way is closed."""
        return self.key != "would-play"

    def spoken(self, words: Phrasebook, board_name: str) -> str:
        """Return the claim in words, calling its board ``board_name``."""
        return words.say(self.key, player=words.name(self.player), board=board_name)


def destination_of(player: Player, region: Address, depth: int) -> Destination:
    """Return the claim for the very next move, which ``player`` must make in ``region``."""
    if depth == 1:
        return Destination("free-cell", player, region)
    if not is_wide(region, depth):
        return Destination("must-play", player, region)
    return Destination("free-within" if region else "free", player, region)


def stage_destinations(game: Game) -> Iterator[Destination]:
    """Yield who plays where at each later move that the last move of ``game`` restricts.

    The first claim is for the reply, which is stage 1 of `Turn.stages`.
    """
    turn = game.turns[-1]
    closed, certain = game.closed_stage(), certain_stages(game.position, turn.stages)
    if turn.region is not None:
        yield destination_of(turn.opponent, turn.region, game.depth)
    for stage, board in enumerate(turn.stages[2:], start=2):
        unsure = "would-play" if closed and stage >= closed else "may-have-to"
        yield Destination("must-play" if stage < certain else unsure, turn.player_at(stage), board)


def reason(words: Phrasebook, turn: Turn, results: Mapping[Address, Result], rules: str) -> str:
    """Return a sentence that says why the reply to ``turn`` goes where it does, or why none does.

    ``results`` may come from a later position, since a board's result never changes.
    """
    names = {"player": words.name(turn.player), "opponent": words.name(turn.opponent)}
    if turn.region is None:
        return _ending(words, turn)
    if not turn.escalated:
        key = "took-cell" if len(turn.cell) <= 2 else "same-path"
        return words.say(key, spot=words.spot(turn.cell[-1]), **names)
    closed = turn.sent_to[: len(turn.region) + 1]
    result = results[closed]
    cause = "drawn" if result == "draw" else "full" if rules == "open" else "won"
    key = f"sent-{'to' if closed == turn.sent_to else 'into'}-{cause}"
    return words.say(key, winner=words.name(result), **names)


def _ending(words: Phrasebook, turn: Turn) -> str:
    """Return the sentence that says how ``turn`` ended the game."""
    _, result, line = turn.settled[-1]
    if result == "draw":
        return words.say("drawn-game")
    key = words.key_for("won-by-boards" if line else "won-by-majority", turn.cell[:1])
    if line:
        key = words.special_case(key, "won-by-line") if turn.cell[1:] else "won-by-line"
    return words.say(key, player=words.name(result))


def board_won(words: Phrasebook, turn: Turn) -> str:
    """Return a heading that says which board or group ``turn`` won or drew, or else ``""``.

    Of several it names the largest. The end of the game is left to `reason`.
    """
    if not turn.settled or turn.result:
        return ""
    won = [each.board for each in turn.settled if each.result == turn.player]
    if not won:
        return words.say_of("drew-board", turn.settled[-1].board)
    key = "won-larger-board" if won[1:] else "won-small-board" if won[0][1:] else "won-board"
    return words.say(key, player=words.name(turn.player), spot=words.spot(won[-1][0]))


def later_reason(words: Phrasebook, turn: Turn, stage: int, claim: Destination) -> str:
    """Return the sentence that says why a zoom of ``turn`` arrives at ``claim``.

    ``stage`` counts the boards enlarged so far, and must be 1 or more.
    """
    if stage == 1:
        return words.say_of("board-grows", turn.cell[:1])
    key = "shorter-path-unsure" if claim.key == "may-have-to" else "shorter-path"
    return words.say(key, number=stage)


def explained(words: Phrasebook, why: str, claim: str) -> str:
    """Join the reason ``why`` and ``claim`` into an explanation. With no claim, return ``why``."""
    return words.say("explanation", reason=why, claim=claim).strip() if claim else why

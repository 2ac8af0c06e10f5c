"""The words that go under a board, and how they name the board that a player is sent to."""

from collections.abc import Sequence
from typing import NamedTuple

from ..phrases.sending import Claim, explained
from ..rules import Player, Result
from ..scene.keyframes import Node
from .layers import labels
from .layers.labels import Heading
from .layout import Block
from .plan import Plan

_DEEP = 4  # From this many levels they are hard to count, so the figure states their number.


class Statement(NamedTuple):
    """What there is to say from some time on."""

    mover: Player | None
    """Who made the move that the ladder's upper row shows."""
    to_play: Player
    result: Result | None = None
    claim: Claim | None = None
    board_name: str = ""
    reason: str = ""
    stage: int = 0
    """How many times a zoom has enlarged the board."""


Statements = Sequence[tuple[float, Statement]]


def board_name(plan: Plan, claim: Claim) -> str:
    """What to call the board of ``claim``, which has the frame."""
    words, board = plan.words, claim.board
    if plan.view.focus and not plan.annotations.ladder:  # The frame may be out of view.
        return words.say("board-address", address=words.place(board))
    if len(board) == 1 and not plan.view.focus:
        return words.say("board-at", spot=words.spot(board[0]))
    return words.say("board-shaded")


def unframed_board_name(plan: Plan, claim: Claim, role: str) -> str:
    """What to call a board that cannot be played in, and only has the colour of ``role``."""
    words, has_ladder = plan.words, plan.annotations.ladder
    if plan.view.focus and has_ladder:
        return words.say("board-last")
    if plan.view.focus or len(claim.board) == 1:
        return board_name(plan, claim)
    if color := plan.look.color_key(role, plan.game.depth):
        return words.say("board-colored", color=words.say(color))
    return words.say("board-last" if has_ladder else "board-innermost")


def words_and_ladder(
    plan: Plan, statements: Statements, ladder: Block | None, *, says_whose_turn: bool = True
) -> tuple[tuple[Node, ...], list[Block]]:
    """What goes in the board's margin, and the blocks that go below it.

    Each thing is said once: by the explanation, or else under the ladder, or else in the margin.
    """
    look, words, depth = plan.look, plan.words, plan.game.depth
    levels = words.say("levels", depth=depth) if depth >= _DEEP else ""
    explains = plan.annotations.explains and any(s.reason or s.claim for _, s in statements)
    blocks = [labels.focus_note(plan.view, look, words)] if plan.view.focus else []
    if not (ladder or explains):
        states = [(at, _status(plan, s, says_whose_turn)) for at, s in statements]
        return (labels.status(look, states, levels),), blocks

    titles = [(at, _title(plan, each) if ladder else levels) for at, each in statements]
    if any(title for _, title in titles):
        blocks.append(labels.headings("played", look, ((at, Heading(t)) for at, t in titles)))
    blocks += [ladder] if ladder else []
    if explains:
        sentences = ((at, _explanation(plan, each)) for at, each in statements)
        return (), [*blocks, labels.explanation(look, sentences)]
    coming = ((at, _coming(plan, each)) for at, each in statements)
    return (), [*blocks, labels.headings("coming", look, coming, has_two_lines=True)]


def _status(plan: Plan, statement: Statement, says_whose_turn: bool = True) -> Heading:
    if statement.result:
        return Heading(plan.words.outcome(statement.result), statement.result, is_bold=True)
    text = plan.words.to_play(statement.to_play) if says_whose_turn else ""
    return Heading(text, statement.to_play, is_bold=True)


def _title(plan: Plan, statement: Statement) -> str:
    """The line above the ladder."""
    words, depth = plan.words, plan.game.depth
    if depth == 1:
        return ""
    if statement.mover is None:
        return words.say("levels", depth=depth)
    return words.say("path", player=words.name(statement.mover), depth=depth)


def _coming(plan: Plan, statement: Statement) -> Heading:
    """The line under the ladder."""
    words, claim, stage = plan.words, statement.claim, statement.stage
    if statement.result or claim is None:
        return _status(plan, statement)
    text = claim.spoken(words, words.say("board-this") if claim.binds else statement.board_name)
    if stage == 1:
        text = words.say("enlarged", claim=text)
    elif statement.mover and claim.key in ("free", "free-within"):
        text = words.say("escalated", claim=text)
    elif statement.mover and claim.key == "must-play":
        text = words.say("drop-another" if stage else "drop-first", claim=text, number=stage)
    return Heading(text, statement.to_play, is_bold=True)


def _explanation(plan: Plan, statement: Statement) -> str:
    claim = statement.claim.spoken(plan.words, statement.board_name) if statement.claim else ""
    return explained(plan.words, statement.reason, claim) or _status(plan, statement).text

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


class Statement(NamedTuple):
    """What there is to say from some time on."""

    mover: Player | None
    """Who made the move that the ladder's upper row shows."""
    to_play: Player
    result: Result | None = None
    claim: Claim | None = None
    board_name: str = ""
    reason: str = ""
    lead: str = "drop-first"
    """The key of the phrase that ties a plain sending to the ladder."""


Statements = Sequence[tuple[float, Statement]]


def board_name(plan: Plan, claim: Claim, role: str, *, is_nested: bool) -> str:
    """What to call the board of ``claim``, which is shaded in the colour of ``role``.

    ``is_nested`` says that the boards around it are shaded too.
    """
    words, board, has_ladder = plan.words, claim.board, plan.annotations.ladder
    by_address = words.say("board-address", address=words.place(board))
    if plan.view.focus:
        return words.say("board-last") if has_ladder else by_address
    if len(board) == 1:
        return words.say("board-at", spot=words.spot(board[0]))
    if claim.key == "free-within" and not is_nested:  # Only the open boards in it are shaded.
        return words.say("board-last") if has_ladder else by_address
    if color := plan.look.color_key(role, plan.game.depth):
        return words.say("board-colored", color=words.say(color))
    if is_nested:
        return words.say("board-last" if has_ladder else "board-innermost")
    return words.say("board-shaded")


def words_and_ladder(
    plan: Plan, statements: Statements, ladder: Block | None, *, says_whose_turn: bool = True
) -> tuple[tuple[Node, ...], list[Block]]:
    """What goes in the board's margin, and the blocks that go below it.

    Each thing is said once: by the explanation, or else under the ladder, or else in the margin.
    """
    look, words = plan.look, plan.words
    explains = plan.annotations.explains and any(each.reason for _, each in statements)
    blocks = [labels.focus_note(plan.view, look, words)] if plan.view.focus else []
    if ladder:
        if any(each.mover for _, each in statements):
            played = ((at, _played(plan, each)) for at, each in statements)
            blocks.append(labels.headings("played", look, played))
        blocks.append(ladder)
    if explains:
        sentences = ((at, _explanation(plan, each)) for at, each in statements)
        return (), [*blocks, labels.explanation(look, sentences)]
    if ladder:
        coming = labels.headings("coming", look, ((at, _coming(plan, s)) for at, s in statements))
        return (), [*blocks, coming._replace(height=coming.height + 1)]
    states = ((at, (s.result, s.to_play)) for at, s in statements if says_whose_turn or s.result)
    return (labels.status(look, words, states),), blocks


def _played(plan: Plan, statement: Statement) -> Heading:
    if statement.mover is None:
        return Heading("")
    return Heading(plan.words.say("path", player=plan.words.name(statement.mover)))


def _coming(plan: Plan, statement: Statement) -> Heading:
    words = plan.words
    if statement.result:
        return Heading(words.outcome(statement.result), statement.result, is_bold=True)
    if statement.claim is None:
        return Heading(words.to_play(statement.to_play), statement.to_play, is_bold=True)
    claim = statement.claim.spoken(words, words.say("board-this"))
    if statement.mover and statement.claim.key == "must-play":
        claim = words.say(statement.lead, claim=claim)
    return Heading(claim, statement.to_play, is_bold=True)


def _explanation(plan: Plan, statement: Statement) -> str:
    claim = statement.claim.spoken(plan.words, statement.board_name) if statement.claim else ""
    return explained(plan.words, statement.reason, claim)

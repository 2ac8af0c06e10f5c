"""The words that go under a board, and how they name the board that a player is sent to."""

from collections.abc import Sequence
from typing import NamedTuple

from ..options import Subject
from ..phrases.sending import Destination, explained
from ..rules import Player, Result, is_inside
from .context import Context
from .layers import captions
from .layers.captions import Heading
from .layout import Block

_DEEP = 4  # From this depth the levels are hard to count, so the figure states their number.


class Statement(NamedTuple):
    """The facts from which the words under a board are chosen at one moment."""

    mover: Player | None
    """The player who has just moved, or ``None`` at the start of the game."""
    to_play: Player
    result: Result | None = None
    claim: Destination | None = None
    """Who must or may play where next, or ``None`` if the figure does not say."""
    board_name: str = ""
    reason: str = ""
    stage: int = 0
    """How many times a zoom has enlarged the board."""
    win: str = ""
    """The words that say which board the move won or drew, if it settled one."""


Statements = Sequence[tuple[float, Statement]]


def board_name(context: Context, claim: Destination) -> str:
    """Return the words that name the board or group to play in, such as "the framed board".

    ``claim`` says which that is. It must be drawn with the region's frame.
    """
    words, board = context.words, claim.board
    if context.view.focus and not context.annotations.ladder:  # The frame may be out of view.
        if words.uses_address("board-address"):
            return words.say_of("board-address", board)
        if board[1:] and not context.view.within_view(board):
            is_around = is_inside(context.view.focus, board)
            return words.say("board-around") if is_around else words.say_of("board-unseen", board)
    if len(board) == 1 and not (context.view.focus and context.annotations.ladder):
        return words.say_of("board-at", board)
    return words.say_of("board-shaded", board)


def unframed_board_name(context: Context, claim: Destination, role: str) -> str:
    """Return the words that name a group with no frame round it, such as "the pink group".

    ``claim`` says which group. It cannot be played in, so only the colour of ``role`` marks it.
    """
    words, has_ladder = context.words, context.annotations.ladder
    if context.view.focus and has_ladder:
        return words.say("board-last")
    if context.view.focus or len(claim.board) == 1:
        return board_name(context, claim)
    if color := context.theme.color_key(role, context.game.depth):
        return words.say("board-colored", color=words.say(color))
    return words.say("board-last" if has_ladder else "board-innermost")


def words_and_ladder(
    context: Context,
    statements: Statements,
    ladder: Block | None,
    *,
    tells_turns: bool = True,
    tells_depth: bool = True,
) -> list[Block]:
    """Return the strips that go below the board.

    ``statements`` pairs a start time in seconds with the facts to state from then on. ``ladder`` is
    the drawn rows of enlarged boards, or ``None`` if the figure has none. Each thing is said once:
    by the explanation, or else under the ladder, or else in a line that says how the game ended
    and, if the figure ``tells_turns``, whose turn it is. A figure that has its own line about the
    levels turns ``tells_depth`` off.
    """
    theme, words = context.theme, context.words
    explains = context.annotations.explains and any(s.reason or s.claim for _, s in statements)
    blocks = [captions.focus_note(context.view, theme, words)] if context.view.focus else []
    if not (ladder or explains):
        told = [
            (at, _status(context, each)) for at, each in statements if tells_turns or each.result
        ]
        has_status = context.annotations.has_status and any(each.text for _, each in told)
        return [*([captions.headings("status", theme, told)] if has_status else []), *blocks]

    def title(statement: Statement) -> Heading:
        if explains and statement.win:
            return Heading(statement.win, statement.mover or "text", is_bold=True)
        return Heading(_title(context, statement, has_ladder=bool(ladder)) if tells_depth else "")

    titles = [(at, title(each)) for at, each in statements]
    if any(heading.text for _, heading in titles):
        blocks.append(captions.headings("played", theme, titles))
    blocks += [ladder] if ladder else []
    if explains:
        sentences = ((at, _explanation(context, each)) for at, each in statements)
        return [*blocks, captions.explanation(theme, sentences)]
    if not context.annotations.has_status:
        return blocks
    coming = ((at, _next_move_heading(context, each)) for at, each in statements)
    return [*blocks, captions.headings("coming", theme, coming, has_two_lines=True)]


def _status(context: Context, statement: Statement) -> Heading:
    if statement.result:
        return Heading(context.words.outcome(statement.result), statement.result, is_bold=True)
    return Heading(context.words.to_play(statement.to_play), statement.to_play, is_bold=True)


def _title(context: Context, statement: Statement, *, has_ladder: bool) -> str:
    """Return the line that introduces the ladder's path, or else counts a deep game's levels."""
    words, depth = context.words, context.game.depth
    if has_ladder and depth > 1 and statement.mover and not context.spec.asks_for_a_move:
        return words.say("path", player=words.name(statement.mover), depth=depth)
    return words.say("levels", depth=depth) if depth >= _DEEP else ""


def _next_move_heading(context: Context, statement: Statement) -> Heading:
    """Return the line of text that says where the next move goes, or how the game ended.

    It goes under the ladder, the rows of enlarged boards below a deep figure.
    """
    words, claim, stage = context.words, statement.claim, statement.stage
    if statement.result or claim is None:
        return _status(context, statement)
    name = words.say_of("board-shaded", claim.board) if claim.binds else statement.board_name
    text = claim.spoken(words, name)
    is_a_zoom = context.spec.options.view is Subject.ZOOM
    if stage == 1:
        text = words.say("enlarged", claim=text)
    elif statement.mover and claim.key in ("free", "free-within"):
        text = words.say("escalated", claim=text)
    elif is_a_zoom and claim.key == "must-play":
        text = words.say("drop-another" if stage else "drop-first", claim=text, number=stage)
    return Heading(text, statement.to_play, is_bold=True)


def _explanation(context: Context, statement: Statement) -> str:
    claim = statement.claim.spoken(context.words, statement.board_name) if statement.claim else ""
    return explained(context.words, statement.reason, claim) or _status(context, statement).text

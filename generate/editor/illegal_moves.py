"""Opening a file just before its illegal move, and mending that move in the file's text."""

import re
from collections.abc import Mapping
from typing import Any

from ..api import read_study
from ..errors import InputError
from ..records.game_text import IllegalWrittenMove
from ..records.playing import NO_MOVES
from ..rules import format_address
from ..syntax.addresses import one_address
from ..syntax.notations import NOTATIONS, POSITION_GLYPH
from ..syntax.source import from_lines
from .draft import BadMove, Draft
from .edits import Edited, EditRequest
from .refusals import Conflict

# The number and the player that may stand before a move, as in "2. O: ".
_MOVE_PREFIX = r"(?:\b[0-9]+[.)]+\s*)?(?:\b[xoXO] *:?\s*)?\Z"
# The glyphs and notes that follow a move.
_MOVE_SUFFIX = re.compile(rf"(?:\s*(?:[!?]|{POSITION_GLYPH}|\{{[^}}]*\}}))*")


def draft_of(text: str, if_blank: Mapping[str, Any]) -> Draft:
    """Return the draft of a file's ``text``, as far as any illegal move.

    ``if_blank`` has the options for a text that has no game yet.
    """
    try:
        return Draft(read_study(text), text)
    except IllegalWrittenMove as error:
        if error.cause == NO_MOVES:
            return Draft(read_study(text, **if_blank))
        lines = from_lines(text, "").text
        before, rest = lines[: error.offset], lines[error.offset :]
        if not (written := re.match(NOTATIONS["xy"].move, rest)):
            raise
        try:
            legal = draft_of(re.sub(_MOVE_PREFIX, "", before), if_blank)
        except InputError:
            raise error from None
        if legal.bad_move or not legal.end.number:
            raise
        return Draft(
            legal.study, text, BadMove(before, written[0], rest[written.end() :], error.cause)
        )


def mended(draft: Draft, bad: BadMove, request: EditRequest) -> Edited:
    """Return the edit that mends ``bad``, an illegal move in the game file.

    The request's action plays another move in its place, drops it, or turns it and all the text
    after it into a comment.
    """
    action, number = request.fields.get("action"), draft.end.number + 1
    notices = []
    if action == "play" and request.node is draft.end:
        cell = one_address(request.text("place"))
        draft.end.game().play(cell)
        rest = format_address(cell) + bad.after
    elif action == "skip_bad_move":
        # Left where they are, the move's glyph and notes would pass to the move before it.
        own = _MOVE_SUFFIX.match(bad.after)
        assert own
        rest = bad.after[own.end() :]
        if own[0]:
            lines = f"Dropped: {bad.written}{own[0]}".splitlines()
            rest = "".join(f"\n# {line}" for line in lines) + "\n" + rest
            notices.append("The dropped move's note is now a comment in the file.")
    elif action == "stop_at_bad_move":
        rest = "".join(f"\n# {line}" for line in (bad.written + bad.after).splitlines()) + "\n"
    else:
        raise Conflict(f"move {number} has to be mended first")
    before = bad.before if action == "play" else re.sub(_MOVE_PREFIX, "", bad.before)
    changed = draft_of(before + rest, {})
    shown = changed.end if changed.bad_move else changed.end.back_to(number)
    if changed.end.number >= number + (action == "play"):
        notices.append(
            "Check the later moves: one that was written as a spot alone now follows this position."
        )
    return Edited(changed, f"mending move {number}", shown, " ".join(notices))

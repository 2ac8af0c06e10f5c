"""All that one page shows, as JSON. The page itself knows no rules, and draws nothing."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..options import Options
from ..phrases import Phrasebook
from ..phrases.description import next_to_play
from ..rules import Address, Game, Note, Player, format_address
from ..study import Line
from ..syntax import values
from ..syntax.addresses import one_address
from ..writers import FORMATS
from .board_view import board_targets, cell_targets, drawn_board, followed_focus, ladder
from .edits import FIGURE_CONTROLS
from .session import Session

_LADDER_FROM = 3


class Viewpoint(NamedTuple):
    """Where one page is looking. ``None`` follows the last move, or the region."""

    at: int | None
    focus: Address | None
    theme: str

    @classmethod
    def of(cls, query: Mapping[str, str]) -> "Viewpoint":
        return cls(
            values.whole(0, 10**9)(query["at"]) if "at" in query else None,
            one_address(query["focus"]) if "focus" in query else None,
            values.one_of(("light", "dark"))(query.get("theme", "light")),
        )


def state(session: Session, viewpoint: Viewpoint, guest: Player | None) -> dict[str, Any]:
    whole, words, theme = session.draft.game, Phrasebook(), viewpoint.theme
    at = whole.move_count if viewpoint.at is None else min(viewpoint.at, whole.move_count)
    line = session.draft.study.root.end.back_to(at).line()
    game, options = line.game, session.draft.choices.options
    position = game.position
    focus = (
        followed_focus(position) if viewpoint.focus is None else viewpoint.focus[: game.depth - 1]
    )
    problems = [session.problem] if session.problem else []
    try:
        svg = drawn_board(line, options, focus, theme)
    except InputError as error:  # A label may be too long for its cell at this size.
        svg = drawn_board(Line(Game.from_position(position)), Options(), focus, theme)
        problems.append(str(error))
    note = game.notes.get(at, Note())
    shown = {
        "version": session.version,
        "gameVersion": session.game_version,
        "guest": guest,
        "game": words.game(game.depth),
        "at": at,
        "moveCount": whole.move_count,
        "move": words.move(game.turns[-1], note.glyph) if at else words.say("start"),
        "next": next_to_play(words, position, quiz=False),
        "toMove": position.to_move,
        "note": note.text,
        "glyph": note.glyph,
        "focus": format_address(focus),
        "svg": svg,
        "cells": list(cell_targets(position, focus)),
        "boards": list(board_targets(position, focus)),
        "ladder": ladder(position, focus, theme) if game.depth >= _LADDER_FROM else None,
        "problems": problems + ([] if guest else session.file.warnings),
    }
    return shown if guest else shown | _for_the_owner(session, options)


def _for_the_owner(session: Session, options: Options) -> dict[str, Any]:
    path = session.file.path
    source = f"./{path}" if str(path).startswith("-") else str(path)
    commands = {
        name: ["generate", source, "-o", str(Path(source).with_suffix(f".{name}"))]
        for name in FORMATS
    }
    for name, command in commands.items():
        if name == "game" or command[1] == command[3]:  # That output would be the file itself.
            command[2:] = ["--format", name]
    return {
        "file": str(path.absolute()),
        "isLocked": bool(session.problem),
        "canUndo": session.can_undo,
        "canRedo": session.can_redo,
        "firstPlayer": session.draft.game.start.to_move,
        "options": {name: getattr(options, name) for name in FIGURE_CONTROLS},
        "commands": {name: shlex.join(command) for name, command in commands.items()},
    }

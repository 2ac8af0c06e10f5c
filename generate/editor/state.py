"""The JSON that tells one page everything that it shows."""

import shlex
from functools import lru_cache
from typing import Any

from ..figures.theme import Theme
from ..formats import FORMATS
from ..options import Options, Trait, having
from ..options.table import key_of
from ..pages.look import look
from ..pages.study_data import digits, start_data, study_data
from ..phrases import Phrasebook
from ..records.writing import key_line
from ..rules import Player
from .draft import Draft
from .edits import FIGURE_CONTROLS
from .match import PLAYERS, moves_from
from .session import Session

PageState = dict[str, Any]

_SELECTING = [key_of(name) for name in having(Trait.PLAYS)]
_ALTERED = "The host has changed this game's moves outside of play. Check them before you go on."


def state(session: Session, guest: Player | None) -> PageState:
    """Return the whole game as JSON data for an editor page.

    ``guest`` is the side of the invited player whose page it is, or ``None`` for the host, who
    started the editor. A guest is not sent the host's notes, marks or side lines.
    """
    draft, news = session.draft, session.news
    shown: PageState = {
        "run": session.run,
        "version": session.version,
        "gameVersion": draft.game_version,
        "guest": guest,
        "game": Phrasebook().game(draft.study.depth),
        "problems": _problems(session, guest),
        "news": [news.number, news.for_guests if guest else news.for_host],
        "match": _match(session, guest),
        **_board(draft, is_for_a_guest=bool(guest)),
    }
    return shown if guest else shown | _for_the_host(session)


def _problems(session: Session, guest: Player | None) -> list[str]:
    """Return the warnings to show. A guest's quote nothing from the file."""
    if not guest:
        return [*filter(None, [session.problem]), *session.file.warnings]
    if session.problem or session.draft.bad_move:
        return ["The host's file has an error, so play has to wait."]
    return [_ALTERED] if session.is_altered else []


@lru_cache(maxsize=4)
def _board(draft: Draft, *, is_for_a_guest: bool) -> PageState:
    """Return what the page's board is drawn from: its look, the moves, and their ids."""
    study = draft.study
    options = draft.choices.options.only(Trait.ON_EDITOR_BOARD).replace(theme="auto")
    words = Phrasebook(options.phrases, options.names or "xy", study.depth)
    if is_for_a_guest:
        nodes = list(study.root.onward())
        moves = [digits(node.move) for node in nodes if node.move]
        data = {"start": start_data(study.start), "moves": moves, "parents": {}, "notes": {}}
    else:
        nodes, data = list(study.root.walk()), study_data(study, options, words)
    return {
        "look": look(Theme("auto"), words, study.depth, has_coordinates=options.coordinates),
        "study": data,
        "ids": [draft.ids[node] for node in nodes],
    }


def _match(session: Session, guest: Player | None) -> PageState:
    """Return who plays which side, and what the player on this page can ask or must answer."""
    match, draft = session.match, session.draft
    side, offer = match.side_of(guest), match.offer
    first, end = match.last_move_of(offer.by, draft) if offer else None, match.end(draft)
    return {
        "isPlaying": match.is_playing,
        "side": side,
        "computer": match.computer,
        "seats": {each: match.seat(each) for each in PLAYERS},
        "offer": offer
        and {"kind": offer.kind, "by": offer.by, "moves": first and moves_from(first, end)},
        "canTakeBack": bool(side and match.is_playing and match.last_move_of(side, draft)),
        "canRematch": bool(side and match.may_rematch(draft)),
    }


def _for_the_host(session: Session) -> PageState:
    """Return what no guest is sent: the file, its versions, undo, and the figure's options."""
    draft, path, history = session.draft, session.file.path.absolute(), session.history
    options: Options = draft.choices.options
    commands = {name: ["generate", str(path), "-o", f"./{path.stem}.{name}"] for name in FORMATS}
    for name, command in commands.items():
        if name == "game" or path.suffix == f".{name}":  # That output could be the file itself.
            command[2:] = ["--format", name]
    bad, match = draft.bad_move, session.match
    return {
        "file": str(path),
        "textVersion": draft.text_version,
        "isLocked": bool(session.problem or bad),
        "isMissing": session.file.is_missing,
        "badMove": bad and bad.cause,
        "canUndo": session.may_restore(history.to_undo),
        "canRedo": session.may_restore(history.to_redo),
        "undo": history.to_undo and history.to_undo.what,
        "redo": history.to_redo and history.to_redo.what,
        "lines": {draft.ids[first]: name for name, first in draft.study.side_lines().items()},
        "firstPlayer": draft.study.start.to_move,
        "options": {name: getattr(options, name) for name in FIGURE_CONTROLS},
        "selection": ", ".join(
            key_line(key, value)
            for key in _SELECTING
            for value in draft.study.settings.get(key, ())
        ),
        "overwrites": [each.differences for each in session.versions.overwrites],
        "linksVersion": session.links_version,
        "play": {
            "end": draft.ids[match.end(draft)],
            "lastChoice": match.last_choice,
            "lastGame": match.last_game,
            "hasWatcher": match.has_a_watcher,
        },
        "commands": {name: shlex.join(command) for name, command in commands.items()},
    }

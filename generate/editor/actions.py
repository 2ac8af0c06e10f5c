"""The changes that a page can ask for: who may make each one, and what it does to the session."""

from collections.abc import Callable, Sequence

from ..analysis.values import Verdict
from ..errors import InputError, quoted
from ..rules import Player
from ..study import Node
from ..syntax import values
from . import edits, start_edits
from .draft import Draft
from .edits import Edited, EditRequest, Fields
from .illegal_moves import mended
from .match import STRENGTHS, Offer, is_over, moves_from, rematch, taken_back, to_move
from .refusals import Conflict, Forbidden
from .session import Outcome, Session

_EDITS: dict[str, Callable[[Draft, EditRequest], Edited]] = {
    edit.__name__: edit
    for edit in (
        *(edits.play, edits.promote, edits.delete, edits.note, edits.mark, edits.options),
        edits.lesson_from_here,
        *(start_edits.set_up, start_edits.to_move, start_edits.region, start_edits.start_here),
    )
}
_MENDINGS = ("skip_bad_move", "stop_at_bad_move")
_ALLOWED_DURING_PLAY = ("play", "note", "mark", "options", *_MENDINGS)
_NEGOTIATIONS = ("take_back", "rematch", "accept", "decline")
_LARGEST_ID = 2**53


def change(session: Session, fields: Fields, guest: Player | None) -> Outcome:
    """Make and save the change that a page asks for, or raise and leave all as it was.

    ``fields`` is the request's JSON body. ``guest`` is the side of the invited player who sent it,
    or ``None`` for the host, who started the editor.
    """
    action, match = str(fields.get("action")), session.match
    if action not in ("play", *_NEGOTIATIONS):
        refuse_guests(guest)
    session.refresh()
    before, was_altered = session.draft.game_version, session.is_altered
    outcome = _dispatch(session, action, fields, guest)
    session.drop_an_outdated_offer()
    has_new_moves = session.draft.game_version != before
    is_play = has_new_moves and match.is_playing and action != "keep_old_version"
    if is_play and match.joined and (guest or not was_altered):
        match.agreed_version = session.draft.game_version
    session.version += 1
    return outcome


def refuse_guests(guest: Player | None) -> None:
    """Raise `Forbidden` if a request came from an invited player, whose side is ``guest``."""
    if guest:
        raise Forbidden(f"a guest can only make {guest}'s moves")


def save_review(session: Session, seen: Draft, verdicts: Sequence[Verdict]) -> Outcome:
    """Write the ``verdicts`` on the draft that was ``seen`` into the present one.

    Whatever was written meanwhile stays. Raise `Conflict` if the moves are no longer the same.
    """
    session.refresh()
    draft = session.draft
    lines = {each.ids[each.study.drawn_end] for each in (seen, draft)}
    is_other_game = len(lines) > 1 or seen.study.start != draft.study.start
    if is_other_game or session.problem or draft.bad_move:
        raise Conflict("the game changed while it was being reviewed; review it again")
    return session.save(edits.reviewed(draft, verdicts), None)


def _dispatch(session: Session, action: str, fields: Fields, guest: Player | None) -> Outcome:
    if action == "sit":
        return _seat_the_host(session, fields)
    if action == "stop_playing":
        session.match.stop()
        session.tell("", "The host has stopped the game, and may change it.")
        return Outcome()
    if action == "save_again":
        if session.file.is_missing:
            session.file.write(session.draft)
            session.problem = ""
        return Outcome()
    _check_that_saving_is_safe(session, fields, guest)
    match action:
        case "undo":
            return session.undo()
        case "redo":
            return session.redo()
        case "keep_old_version":
            return session.restore_overwritten_version()
        case "keep_new_version":
            return _keep_the_new_version(session)
        case "reply":
            return _play_for_the_computer(session, fields)
    if action in _NEGOTIATIONS:
        return _negotiate(session, action, fields, guest)
    if action in (*_EDITS, *_MENDINGS):
        return _edit(session, action, fields, guest)
    raise InputError(f"there is no action called {quoted(action)}")


def _check_that_saving_is_safe(session: Session, fields: Fields, guest: Player | None) -> None:
    """Raise `Conflict` if the file has an error, or has changed since the page last saw it."""
    if session.problem:
        cause = "the host's file has an error" if guest else session.problem
        raise Conflict(f"nothing can be saved until the file is mended: {cause}")
    draft = session.draft
    versions = {"gameVersion": draft.game_version, "textVersion": draft.text_version}
    if any(fields.get(key, own) != own for key, own in versions.items()):
        raise Conflict("someone else changed the game first; this is how it stands now")


def _keep_the_new_version(session: Session) -> Outcome:
    overwrites = session.versions.overwrites
    session.versions.accept_overwrites()
    copy = overwrites and overwrites[-1].copy
    return Outcome(notice=f"The old version is kept in {copy}." if copy else "")


def _edit(session: Session, action: str, fields: Fields, guest: Player | None) -> Outcome:
    """Make one of the author's edits, or a player's move, or mend the file's illegal move."""
    draft, match = session.draft, session.match
    node = _node_with_id(draft, fields.get("node"))
    request = EditRequest(fields, node, session.is_first_player_chosen)
    if action == "play" and (guest or match.is_playing):
        if match.is_repeated_move(guest, draft, request):
            return Outcome()
        match.check_move(guest, draft, node)
    elif match.is_playing and action not in _ALLOWED_DURING_PLAY:
        raise Forbidden("that would change the game that is being played; stop playing first")
    if draft.bad_move:
        if guest:
            raise Conflict("nothing can be saved until the host has mended the file")
        edited = mended(draft, draft.bad_move, request)
    elif action in _EDITS:
        edited = _EDITS[action](draft, request)
    else:
        raise Conflict("there is nothing to mend")
    if action == "promote":
        edited = edits.with_its_earlier_result(edited, session.history.earlier_drafts)
    if action == "play":
        outcome = _save_move(session, edited, node)
    else:
        outcome = session.save(edited, None if action == "options" else node, fields.get("typing"))
    session.is_first_player_chosen |= action == "to_move"
    match.has_host_chosen |= action == "play" and match.is_playing and not guest
    return outcome


def _node_with_id(draft: Draft, written: object) -> Node:
    if node := draft.nodes.get(values.whole_number(0, _LARGEST_ID)(written)):
        return node
    raise Conflict("that move is no longer in the game")


def _save_move(session: Session, played: Edited, parent: Node) -> Outcome:
    """Save the move that was ``played`` after ``parent``, and let the match go on from it."""
    is_new = played.draft is not session.draft
    outcome = session.save(played, parent)
    session.match.go_on_to(outcome.node or 0, is_new=is_new)
    return outcome


def _play_for_the_computer(session: Session, fields: Fields) -> Outcome:
    """Play the move that the host's page has found for the computer, if it is still wanted.

    It may not be: the host can take a move back meanwhile, or have a second page open.
    """
    draft, side = session.draft, session.match.computers_side
    end = session.match.end(draft)
    is_wanted = side and side == to_move(end) and fields.get("node") == draft.ids[end]
    if is_wanted and not draft.bad_move:
        _save_move(session, edits.play(draft, EditRequest(fields, end)), end)
    return Outcome()


def _seat_the_host(session: Session, fields: Fields) -> Outcome:
    """Give the host a side, against a friend or the computer, or let them watch."""
    draft, match, side = session.draft, session.match, fields.get("side")
    strength = values.one_of(STRENGTHS)(fields["computer"]) if fields.get("computer") else ""
    first = _node_with_id(draft, fields["from"]) if "from" in fields else draft.end
    was_playing, is_new_to_the_computer = match.is_playing, strength and not match.computer
    match.seat_host(values.player(side) if side else None, strength)
    if is_new_to_the_computer:
        match.begin_at(first, draft)
    elif not was_playing:
        session.tell("", "The host has started the game.")
    return Outcome(draft.ids[match.end(draft)])


def _negotiate(session: Session, action: str, fields: Fields, guest: Player | None) -> Outcome:
    """Make or answer a request to take back a move, or for a rematch."""
    draft, match = session.draft, session.match
    # A rematch is the one thing that the players of a stopped game can still ask for.
    side = match.require_side(guest, even_if_stopped=action != "take_back")
    if action in ("take_back", "rematch"):
        offer = Offer(action, side, draft.game_version)
        match.check_offer(offer, draft)
        if not match.computer:  # The computer agrees to anything at once.
            match.offer = offer
            return Outcome()
    else:
        offer = match.offer_to_answer(side, fields.get("offer"), accepts=action == "accept")
    if action == "decline":
        outcome = Outcome()
        session.tell(f"{side} {'no longer asks' if side == offer.by else 'has said no'}.")
    elif offer.kind == "rematch":
        outcome = _begin_a_rematch(session)
    else:
        outcome = _take_back(session, offer.by)
    match.offer = None
    return outcome


def _begin_a_rematch(session: Session) -> Outcome:
    draft, match, news = session.draft, session.match, "A new game has begun."
    if match.moves_before or match.line:  # Earlier moves stay, so the new game is a side line.
        first = match.end(draft).back_to(match.moves_before)
        first = draft.study.root if is_over(first) else first
        match.begin_at(first, draft)
        session.tell(f"{news} The last one is still in the file.", news)
        return Outcome(draft.ids[first])
    kept = session.file.keep_a_copy(draft)
    outcome = session.save(rematch(draft), draft.end)
    match.mode, match.last_game = "playing", kept.name
    session.tell(f"{news} The last one is kept in {kept.name}.", news)
    return outcome


def _take_back(session: Session, side: Player) -> Outcome:
    """Go back to before the last move of ``side``, and remove the moves that the match added."""
    draft, match = session.draft, session.match
    end, first = match.end(draft), match.last_move_of(side, draft)
    assert first and first.parent
    moves = end.path[first.number - 1 :]
    added = [each for each in moves if not match.line or draft.ids[each] in match.added]
    outcome = session.save(taken_back(draft, added[0], end), end) if added else Outcome()
    if match.line:
        match.go_back_to(first.parent, draft)
    session.tell(f"Taken back, as agreed: {moves_from(first, end)}.")
    return outcome._replace(node=draft.ids[first.parent])

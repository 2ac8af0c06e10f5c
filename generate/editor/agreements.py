"""What the players of a match settle between them: seats, moves taken back, and rematches."""

from typing import TYPE_CHECKING

from ..rules import Player
from ..syntax import values
from .edits import Fields, Outcome
from .match import STRENGTHS, Offer, is_over, moves_from, rematch, taken_back

if TYPE_CHECKING:
    from .session import Session


def sit(session: "Session", fields: Fields) -> Outcome:
    """Give the host a side, against a friend or the computer, or let them watch."""
    was_playing, side, strength = session.match.is_playing, fields.get("side"), ""
    if fields.get("computer"):
        strength = values.one_of(STRENGTHS)(fields["computer"])
    first = session.node_in({"node": fields["from"]}) if "from" in fields else session.draft.end
    sits_down = strength and not session.match.computer
    session.match.seat_host(values.player(side) if side else None, strength)
    if sits_down:
        session.match.begin_at(first, session.draft)
    elif not was_playing:
        session.tell("", "The host has started the game.")
    return Outcome(session.draft.ids[session.match.end(session.draft)])


def stop_playing(session: "Session") -> Outcome:
    session.match.stop()
    session.tell("", "The host has stopped the game, and may change it.")
    return Outcome()


def negotiate(session: "Session", action: str, fields: Fields, side: Player) -> Outcome:
    """Make or answer a request to take back a move, or for a rematch."""
    draft, match = session.draft, session.match
    if action in ("take_back", "rematch"):
        match.ask(Offer(action, side, draft.game_version), draft)
        if not match.computers_side:
            return Outcome()
        try:  # The computer agrees to anything.
            return negotiate(session, "accept", {"offer": action}, match.computers_side)
        finally:
            match.offer = None
    offer = match.offer_to_answer(side, fields.get("offer"), accepts=action == "accept")
    if action == "decline":
        match.offer = None
        session.tell(f"{side} {'no longer asks' if side == offer.by else 'has said no'}.")
        return Outcome()
    return _rematch(session) if offer.kind == "rematch" else _take_back(session, offer.by)


def _rematch(session: "Session") -> Outcome:
    draft, match, news = session.draft, session.match, "A new game has begun."
    if match.moves_before or match.line:  # Earlier moves stay, so the new game is a side line.
        first = match.end(draft).back_to(match.moves_before)
        first = draft.study.root if is_over(first) else first
        match.begin_at(first, draft)
        session.tell(f"{news} The last one is still in the file.", news)
        return Outcome(draft.ids[first])
    kept = session.file.keep_a_copy(draft)
    outcome = session.save(rematch(draft), draft.end)
    match.offer, match.last_game = None, kept.name
    session.tell(f"{news} The last one is kept in {kept.name}.", news)
    return outcome


def _take_back(session: "Session", side: Player) -> Outcome:
    draft, match = session.draft, session.match
    end, first = match.end(draft), match.last_move_of(side, draft)
    assert first and first.parent
    moves = end.path[first.number - 1 :]
    own = [each for each in moves if not match.line or draft.ids[each] in match.added]
    outcome = session.save(taken_back(draft, own[0], end), end) if own else Outcome()
    if match.line:
        match.go_back_to(first.parent, draft)
    match.offer = None
    session.tell(f"Taken back, as agreed: {moves_from(first, end)}.")
    return outcome._replace(node=draft.ids[first.parent])


def drop_an_outdated_offer(session: "Session") -> None:
    offer = session.match.offer
    if offer and offer.game_version != session.draft.game_version:
        session.match.offer = None
        session.version += 1
        wish = "for a rematch" if offer.kind == "rematch" else "to take a move back"
        session.tell(f"{offer.by}'s request {wish} has lapsed, since the game has changed.")

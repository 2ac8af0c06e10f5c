"""The changes that an author can make to the start position. The moves are played again from it."""

from contextlib import suppress

from ..errors import InputError, pluralize
from ..notes.marks import check_depth
from ..options import value_types
from ..records.writing import move_lines
from ..rules import Game, IllegalMove, Player, Position, Setup, arrange, setup_of
from ..study import Node, Study
from ..syntax import values
from ..syntax.addresses import one_address
from .draft import Draft
from .edits import Edited, EditRequest, draft_with_new_moves, move_name, only


def set_up(draft: Draft, request: EditRequest) -> Edited:
    """Put a mark or a result in the start position, or take the same one out again."""
    start = draft.study.start
    place, result = only(
        value_types.placements(f"{request.text('place')}={request.text('result')}")
    )
    check_depth([place], start.depth)
    if result == "draw" and len(place) == start.depth:
        raise InputError("only a board can be drawn; choose boards, and click one")
    before = setup_of(start)
    placed = {**before.placed, place: result}
    if before.placed.get(place) == result:
        del placed[place]
    setup = before._replace(placed=placed)
    # Whose turn it is follows the count of marks, until someone has moved or the author has chosen.
    is_fixed = draft.study.root.children or request.is_first_player_chosen
    if not is_fixed:
        setup = setup._replace(to_move=_player_by_count(setup, start) or before.to_move)
    return _started_from(draft, setup, "the set-up")


def has_a_chosen_first_player(start: Position) -> bool:
    """Return whether the player to move is not the one that the count of marks would give."""
    return _player_by_count(setup_of(start), start) not in (start.to_move, None)


def to_move(draft: Draft, request: EditRequest) -> Edited:
    """Choose who moves first."""
    player, start = values.player(request.text("player")), draft.study.start
    if draft.study.root.children and player != start.to_move:
        raise InputError(f"{start.to_move} has made the first move, and it stays {start.to_move}'s")
    return _started_from(draft, setup_of(start)._replace(to_move=player), "who moves first")


def region(draft: Draft, request: EditRequest) -> Edited:
    """Send the first player to a board, or to the board around a cell. A second time undoes it."""
    board = one_address(request.text("place"))[: draft.study.depth - 1]
    setup = setup_of(draft.study.start)
    sent_to = None if setup.sent_to == board else board
    return _started_from(draft, setup._replace(sent_to=sent_to), "the first region")


def start_here(draft: Draft, request: EditRequest) -> Edited:
    """Make the position after the request's move the start. The earlier moves become comments."""
    old, node = draft.study, request.node
    if not node.parent:
        return Edited(draft)
    study = _replayed(node, node.game().position)
    study.root.annotation = old.root.annotation.joined(node.annotation._replace(glyph=""))
    study.root.comments, study.root.unread_lines = (), ()
    earlier = "\n".join(move_lines(old.excerpt(node))).splitlines()
    study.comments += [" Before the start:", *(f" {line}" for line in earlier)]
    others = len(draft.nodes) - node.number - sum(1 for _ in node.walk())
    also = f", and {pluralize(others, 'move')} of other lines," if others else ""
    notice = f"This is now the start. The moves before it{also} are comments in the file."
    what = f"starting from {move_name(node)}"
    return Edited(draft_with_new_moves(draft, study, dropped=node.number), what, study.root, notice)


def _started_from(draft: Draft, setup: Setup, what: str) -> Edited:
    """Return the edit, called ``what``, that plays the same moves from a new ``setup``."""
    old = draft.study.start
    start = arrange(setup._replace(to_move=setup.to_move or "X"), old.depth, old.rules)
    try:
        study = _replayed(draft.study.root, start)
    except IllegalMove as error:
        raise InputError(
            f"the game could not be played from that start, because of {error}."
            " To set up from a later position, use Start here first"
        ) from None
    return Edited(draft_with_new_moves(draft, study), what)


def _replayed(first: Node, start: Position) -> Study:
    """Return a study of the moves after ``first``, played from ``start``, with the same options."""
    old, study = first.study.copy(), Study(Game.from_position(start))
    study.settings, study.key_comments, study.tags = old.settings, old.key_comments, old.tags
    study.comments, study.result = old.comments, old.result
    twins = {first: study.root}
    for node in first.walk():
        if node is not first and node.parent and node.move:
            twins[node] = twins[node.parent].add(node.move)
        twin = twins[node]
        twin.annotation, twin.comments = node.annotation, node.comments
        twin.unread_lines = node.unread_lines
    return study


def _player_by_count(setup: Setup, start: Position) -> Player | None:
    """Return whose turn the numbers of marks in ``setup`` make it, if they decide that."""
    with suppress(InputError):
        return arrange(setup._replace(to_move=None), start.depth, start.rules).to_move
    return None

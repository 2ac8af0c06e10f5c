"""Each change that the page can ask for, from one draft to the next. The engine judges them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from ..errors import InputError, either, pluralize
from ..options import DECLARED, Trait, having, notes, places, values
from ..options.moves import picked_moves
from ..options.places import Arrow, Highlight, Label
from ..options.table import DEFAULTS
from ..records.notes import MARK_KINDS, joined
from ..rules import Game, IllegalMove, Note, Player, Setup, arrange, setup_of
from ..syntax.addresses import AddressNotations
from .draft import Draft, Line

FIGURE_CONTROLS = having(Trait.EDITOR_CONTROL)
_Item = TypeVar("_Item")


class EditRequest(NamedTuple):
    """What the page sent. Nothing in it is trusted."""

    fields: Mapping[str, Any]
    at: int
    """How many moves the page was showing."""

    def text(self, name: str) -> str:
        return values.text(self.fields.get(name, ""))


class Edited(NamedTuple):
    draft: Draft
    at: int | None = None
    """The move that the page should now show. With ``None`` it stays as it is."""
    notice: str = ""


def play(draft: Draft, request: EditRequest) -> Edited:
    game, cell, at = draft.game, places.board(request.text("place")), request.at
    if at < game.move_count and game.turns[at].cell == cell:
        return Edited(draft, at + 1)
    later = game.move_count - at
    notice = f"This replaced {pluralize(later, 'later move')}. Undo brings them back." * bool(later)
    return Edited(with_game(draft, game.after(at).continued([cell])), at + 1, notice)


def set_up(draft: Draft, request: EditRequest) -> Edited:
    """Put a mark or a result in the start position, or take the same one out again."""
    placement = _one(places.placements(f"{request.text('place')}={request.text('result')}"))
    places.check_depth(placement, draft.game.depth)
    place, result = placement
    if result == "draw" and len(place) == draft.game.depth:
        raise InputError("only a board can be drawn; choose Boards, and click one")
    before = setup_of(draft.game.start)
    placed = {**before.placed, place: result}
    if before.placed.get(place) == result:
        del placed[place]
    setup = before._replace(placed=placed)
    # Whose turn it is follows the count of marks, until the author has chosen otherwise.
    if _player_by_count(before, draft.game) in (before.to_move, None):
        setup = setup._replace(to_move=_player_by_count(setup, draft.game) or before.to_move)
    return _started_from(draft, setup)


def to_move(draft: Draft, request: EditRequest) -> Edited:
    player = values.player(request.text("player"))
    return _started_from(draft, setup_of(draft.game.start)._replace(to_move=player))


def region(draft: Draft, request: EditRequest) -> Edited:
    """Send the first player to a board, or to the board around a cell. A second time undoes it."""
    board = places.board(request.text("place"))[: draft.game.depth - 1]
    setup = setup_of(draft.game.start)
    return _started_from(draft, setup._replace(sent_to=None if setup.sent_to == board else board))


def start_here(draft: Draft, request: EditRequest) -> Edited:
    game = Game.from_position(draft.game.after(request.at).position)
    opening, latest = (draft.game.notes.get(number, Note()) for number in (0, request.at))
    if any(kept := joined([opening, latest._replace(glyph="")]) if request.at else opening):
        game.notes[0] = kept
    notice = "This is now the start. Undo brings back the moves and their notes."
    return Edited(with_game(draft, game), 0, notice)


def note(draft: Draft, request: EditRequest) -> Edited:
    old = draft.game.notes.get(request.at, Note())
    glyph = request.text("glyph") if request.at else ""
    return _with_note(
        draft, request.at, old._replace(text=" ".join(request.text("text").split()), glyph=glyph)
    )


def mark(draft: Draft, request: EditRequest) -> Edited:
    """Add a highlight, an arrow or a label. Giving the same one again takes it away."""
    kind = values.one_of(MARK_KINDS)(request.text("kind"))
    new = _one(notes.marks_of(Note(marks=((kind, request.text("value")),))))
    old_note = draft.game.notes.get(request.at, Note())
    is_in_note = request.fields.get("isForMove") is True
    old = notes.marks_of(old_note) if is_in_note else getattr(draft.choices.options, kind)
    kept = [each for each in old if _where(each) != _where(new)]
    kept += [] if any(type(each) is type(new) and each == new for each in old) else [new]
    if is_in_note:
        written = tuple((type(each).__name__.lower(), str(each)) for each in kept)
        return _with_note(draft, request.at, old_note._replace(marks=written))
    return Edited(draft.with_option(kind, map(str, kept)))


def options(draft: Draft, request: EditRequest) -> Edited:
    """Set some of the figure's options. One that has its default is left out of the file."""
    chosen = request.fields.get("options")
    if not isinstance(chosen, dict) or not chosen.keys() <= set(FIGURE_CONTROLS):
        raise InputError(f"the page can set only {either(FIGURE_CONTROLS)}")
    for name, written in chosen.items():
        is_default = written == "" or DECLARED[name].parse(written) == getattr(DEFAULTS, name)
        text = ("yes" if written else "no") if isinstance(written, bool) else str(written)
        draft = draft.with_option(name, [] if is_default else [text])
    return Edited(draft)


EDITS: dict[str, Callable[[Draft, EditRequest], Edited]] = {
    edit.__name__: edit for edit in (play, set_up, to_move, region, start_here, note, mark, options)
}


def with_game(draft: Draft, game: Game) -> Draft:
    """A ``moves`` key that the new game is too short for would leave the file unreadable."""
    draft = draft._replace(game=game)
    if any(line.option == "moves" for line in draft.heading):
        try:
            picked_moves(draft.choices.options.moves, game, draft.choices.options.focus)
        except InputError:
            lines = (
                Line(f"# {each.text}") if each.option == "moves" else each for each in draft.heading
            )
            return draft._replace(heading=tuple(lines))
    return draft


def _one(items: Iterable[_Item]) -> _Item:
    first, *others = items
    if others:
        raise InputError("give one place at a time")
    return first


def _with_note(draft: Draft, at: int, new: Note) -> Edited:
    game = draft.game.copy()
    game.notes[at] = notes.checked(new, AddressNotations(depth=game.depth))
    if not any(new):
        del game.notes[at]
    return Edited(with_game(draft, game))


def _started_from(draft: Draft, setup: Setup) -> Edited:
    old = draft.game
    start = arrange(setup._replace(to_move=setup.to_move or "X"), old.depth, old.rules)
    try:
        game = Game.from_position(start).continued(old.moves)
    except IllegalMove as error:
        raise InputError(
            f"the game could not be played from that start, because of {error}."
            " To set up without the moves, use Start here first"
        ) from None
    game.notes = old.notes.copy()
    return Edited(with_game(draft, game), 0)


def _player_by_count(setup: Setup, game: Game) -> Player | None:
    with suppress(InputError):
        return arrange(setup._replace(to_move=None), game.depth, game.rules).to_move
    return None


def _where(mark: Highlight | Arrow | Label) -> object:
    return type(mark), mark[:2] if isinstance(mark, Arrow) else mark.address

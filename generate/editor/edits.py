"""Each change that the page can ask for, from one draft to the next. The engine judges them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from ..api import render
from ..errors import InputError, either, pluralize
from ..options import DECLARED, Trait, having, places
from ..options.table import DEFAULTS
from ..rules import Game, IllegalMove, Player, Setup, arrange, setup_of
from ..study import Annotation, Node, Study
from ..study.marks import Arrow, Mark, check_depth
from ..study.notes import paragraphs, parse_marks
from ..syntax import values
from ..syntax.addresses import AddressNotations, one_address
from .draft import Draft

_MARK_KINDS = ("highlight", "arrow", "label")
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
    """The move joins the main line. Later moves become a side line, with all that they own."""
    game, cell, at = draft.game, one_address(request.text("place")), request.at
    if at < game.move_count and game.turns[at].cell == cell:
        return Edited(draft, at + 1)
    node = draft.copy_at(at)
    (next((each for each in node.children if each.move == cell), None) or node.add(cell)).promote()
    later, notice = game.move_count - at, ""
    if later:
        notice = f"This replaced {pluralize(later, 'later move')}, now a side line in the file."
    return Edited(with_other_moves(node.study), at + 1, notice)


def set_up(draft: Draft, request: EditRequest) -> Edited:
    """Put a mark or a result in the start position, or take the same one out again."""
    placement = _one(places.placements(f"{request.text('place')}={request.text('result')}"))
    check_depth([placement.address], draft.game.depth)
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
    board = one_address(request.text("place"))[: draft.game.depth - 1]
    setup = setup_of(draft.game.start)
    return _started_from(draft, setup._replace(sent_to=None if setup.sent_to == board else board))


def start_here(draft: Draft, request: EditRequest) -> Edited:
    old = draft.study
    node = old.root.end.back_to(request.at)
    study = _without_moves(old, Game.from_position(node.game().position))
    if request.at:
        study.root.annotation = old.root.annotation.joined(node.annotation._replace(glyph=""))
    study.root.comments += tuple(each for later in old.main_line() for each in later.comments)
    notice = "This is now the start. Undo brings back the moves and their notes."
    return Edited(with_other_moves(study), 0, notice)


def note(draft: Draft, request: EditRequest) -> Edited:
    node = draft.copy_at(request.at)
    glyph = request.text("glyph") if request.at else ""
    node.note = node.note._replace(text=paragraphs(request.text("text")), glyph=glyph)
    return Edited(with_valid_keys(node.study))


def mark(draft: Draft, request: EditRequest) -> Edited:
    """Add a highlight, an arrow or a label. Giving the same one again takes it away."""
    kind, node = values.one_of(_MARK_KINDS)(request.text("kind")), draft.copy_at(request.at)
    new = _one(parse_marks(kind, request.text("value"), AddressNotations(depth=draft.game.depth)))
    is_in_note = request.fields.get("isForMove") is True
    old = node.marks if is_in_note else getattr(draft.choices.options, kind)
    kept = [each for each in old if _where(each) != _where(new)]
    kept += [] if any(type(each) is type(new) and each == new for each in old) else [new]
    if is_in_note:
        node.annotation = node.annotation._replace(marks=()).joined(Annotation(marks=tuple(kept)))
        return Edited(with_valid_keys(node.study))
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


def with_other_moves(study: Study) -> Draft:
    study.forget_result()
    return with_valid_keys(study)


def with_valid_keys(study: Study) -> Draft:
    """A key that the changed game no longer suits would leave the file unreadable."""
    for name in ("line", "then", "moves"):
        if study.settings.get(name) and not _opens_with(study, name):
            [value] = study.settings.pop(name)
            study.comments.append(f" {name}: {value}")
    return Draft(study)


def _opens_with(study: Study, name: str) -> bool:
    """Whether this key, and those before it, fit the game."""
    later = {"line": ("then", "moves"), "then": ("moves",), "moves": ()}[name]
    trial = study.copy()
    trial.settings = {key: study.settings[key] for key in study.settings if key not in later}
    try:
        render(trial, solve=0)
    except InputError:
        return False
    return True


def _one(items: Iterable[_Item]) -> _Item:
    first, *others = items
    if others:
        raise InputError("give one place at a time")
    return first


def _without_moves(old: Study, game: Game) -> Study:
    """A study of ``game``, with the keys, tags and opening remarks of ``old``."""
    study, head = Study(game), old.excerpt(old.root)
    study.settings, study.tags = head.settings, old.tags.copy()
    study.comments, study.key_comments, study.result = (
        [*old.comments],
        head.key_comments,
        old.result,
    )
    _copy_remarks(old.root, study.root)
    return study


def _copy_remarks(source: Node, target: Node) -> None:
    target.annotation, target.comments = source.annotation, source.comments
    target.unread_lines = source.unread_lines


def _started_from(draft: Draft, setup: Setup) -> Edited:
    old = draft.game
    start = arrange(setup._replace(to_move=setup.to_move or "X"), old.depth, old.rules)
    study = _without_moves(draft.study, Game.from_position(start))
    twins = {draft.study.root: study.root}
    try:
        for node in draft.study.root.walk():
            if node.parent and node.move:
                twins[node] = twins[node.parent].add(node.move)
                _copy_remarks(node, twins[node])
    except IllegalMove as error:
        raise InputError(
            f"the game could not be played from that start, because of {error}."
            " To set up without the moves, use Start here first"
        ) from None
    return Edited(with_other_moves(study), 0)


def _player_by_count(setup: Setup, game: Game) -> Player | None:
    with suppress(InputError):
        return arrange(setup._replace(to_move=None), game.depth, game.rules).to_move
    return None


def _where(mark: Mark) -> object:
    return type(mark), mark[:2] if isinstance(mark, Arrow) else mark.address

"""The changes that an author can make to moves, notes and options in the editor.

Each takes a draft, which is one version of the game file, and returns the next.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ..analysis import reviewing
from ..analysis.values import Verdict
from ..api import render
from ..errors import InputError, either, pluralize
from ..notes.annotation import Annotation, paragraphs, parse_marks
from ..notes.marks import Arrow, Mark
from ..options import DECLARED, Trait, having
from ..options.moves import Span
from ..options.table import DEFAULTS, key_of
from ..selection.lessons import OTHER_EXERCISES
from ..study import Node, Study, keys
from ..study.results import UNFINISHED
from ..study.tree import copy_of, result_comment, result_tags
from ..syntax import values
from ..syntax.addresses import AddressNotations, one_address
from .draft import Draft
from .refusals import BothChanged

FIGURE_CONTROLS = having(Trait.EDITOR_CONTROL)

Fields = Mapping[str, Any]
"""The JSON body of a request."""

_MARK_KINDS = ("highlight", "arrow", "label")
_Item = TypeVar("_Item")


class EditRequest(NamedTuple):
    """A change that a page asks for. Its ``fields`` have not been checked."""

    fields: Fields
    node: Node
    """The move that the change is made to."""
    is_first_player_chosen: bool = False
    """Whether the author has said who moves first, so that a set-up must not change that."""

    def text(self, name: str) -> str:
        """Return the field ``name``, or raise an error if it is not text that a file can hold."""
        return values.long_text(self.fields.get(name, ""))


class Edited(NamedTuple):
    """The result of a change: the new draft, and what the page is told of it."""

    draft: Draft
    what: str = ""
    """What was changed, in words that can follow "Undo" or "Redo"."""
    shown: Node | None = None
    """The move of the new draft that the page should go to, if any."""
    notice: str = ""


def play(draft: Draft, request: EditRequest) -> Edited:
    """Play a cell after the request's move. If another move follows there, start a side line."""
    cell = one_address(request.text("place"))
    if known := next((each for each in request.node.children if each.move == cell), None):
        return Edited(draft, shown=known)
    node, notice = copy_of(request.node).add(cell), ""
    if request.node.children:
        notice = f"This starts side line {node.line_name}. The other moves are still there."
    return Edited(draft_with_new_moves(draft, node.study), move_name(node), node, notice)


def promote(draft: Draft, request: EditRequest) -> Edited:
    """Make the line of the request's move the main line."""
    if not (name := request.node.line_name):
        return Edited(draft)
    node = copy_of(request.node)
    node.promote()
    notice = "This is now the main line, and the old one is a side line."
    return Edited(
        draft_with_new_moves(draft, node.study), f"making {name} the main line", node, notice
    )


def delete(draft: Draft, request: EditRequest) -> Edited:
    """Delete the request's move and all that follows it."""
    node = copy_of(request.node)
    node.remove()
    gone = list(node.walk())
    counts = {
        "move": len(gone),
        "note": sum(bool(each.note.text or each.note.glyph) for each in gone),
        "mark": sum(len(each.marks) for each in gone),
        "comment": sum(len(each.comments) + len(each.unread_lines) for each in gone),
    }
    what = " and ".join(pluralize(count, noun) for noun, count in counts.items() if count)
    was_first = request.node.parent and request.node.parent.children[0] is request.node
    heir = (
        " Its side line takes its place."
        if was_first and node.parent and node.parent.children
        else ""
    )
    notice = f"Deleted {what}.{heir} Undo brings them back."
    return Edited(draft_with_new_moves(draft, node.study), f"deleting {what}", node.parent, notice)


def note(draft: Draft, request: EditRequest) -> Edited:
    """Set the text or the glyph of a move's note. Whichever is not given stays as it is."""
    old, fields = request.node.note, request.fields
    text = paragraphs(request.text("text")) if "text" in fields else old.text
    glyph = request.text("glyph") if "glyph" in fields and request.node.parent else old.glyph
    _check_unchanged(request, old.text, text)
    node = copy_of(request.node)
    node.note = old._replace(text=text, glyph=glyph)
    what = f"the {'note' if 'text' in fields else 'glyph'} on {move_name(node)}"
    return Edited(_drawable_draft(node.study), what)


def mark(draft: Draft, request: EditRequest) -> Edited:
    """Add a highlight, an arrow or a label. Giving the same one again takes it away."""
    kind, node = values.one_of(_MARK_KINDS)(request.text("kind")), copy_of(request.node)
    study, written = node.study, request.text("value")
    if kind == "label" and not written.partition("=")[2].strip():
        raise InputError("type the label's text first")
    new = only(parse_marks(kind, written, AddressNotations(depth=study.depth)))
    is_in_note = request.fields.get("isForMove") is True
    old = node.marks if is_in_note else getattr(draft.choices.options, kind)
    is_removal = any(type(each) is type(new) and each == new for each in old)
    others = [each for each in old if _place_of(each) != _place_of(new)]
    kept = others if is_removal else [*others, new]
    if kind == "label" and not is_removal:
        _check_that_the_label_fits(draft, str(new))
    if is_in_note:
        node.annotation = node.annotation._replace(marks=()).joined(Annotation(marks=tuple(kept)))
    else:
        study.settings[kind] = list(map(str, kept))
    return Edited(_drawable_draft(study), f"{'removing ' if is_removal else ''}the {kind}")


def options(draft: Draft, request: EditRequest) -> Edited:
    """Set some of the figure's options. An option at its default is left out of the file."""
    chosen, study = request.fields.get("options"), draft.study.copy()
    if not isinstance(chosen, dict) or not chosen.keys() <= set(FIGURE_CONTROLS):
        raise InputError(f"the page can set only {either(FIGURE_CONTROLS)}")
    for name, written in chosen.items():
        try:
            is_default = written == "" or DECLARED[name].parse(written) == getattr(DEFAULTS, name)
        except InputError as error:
            raise InputError(f"the {name} {error}") from None
        text = ("yes" if written else "no") if isinstance(written, bool) else str(written)
        study.settings[key_of(name)] = [] if is_default else [text]
    if "caption" in chosen:
        _check_unchanged(request, draft.choices.options.caption, chosen["caption"])
    if "lesson" in chosen:  # Once the lesson is gone, the figure shows the whole line again.
        study.comment_out(OTHER_EXERCISES if study.settings["lesson"] else ["moves"])
    changed = Draft(study)
    shown = changed.choices.options
    if shown.quiz and shown.lesson:
        raise InputError("a lesson cannot be a quiz too; untick Lesson first")
    if shown.quiz and (shown.explain or shown.view not in (None, "replay")):
        raise InputError("a quiz is a replay with no explanation, or it would give its answer away")
    if chosen.get("graph") and not _can_be_drawn(study):
        raise InputError("this game has no values to draw; review it first")
    return Edited(changed, "the caption" if "caption" in chosen else "the figure's options")


def lesson_from_here(draft: Draft, request: EditRequest) -> Edited:
    """Make a lesson of the moves that follow the request's move."""
    node, study = request.node, draft.study.copy()
    if not node.children:
        raise InputError("play the lesson's moves first, and then go back to where it starts")
    first, end = node.children[0], node.end
    study.comment_out(("then", *OTHER_EXERCISES))
    study.set_key("lesson", "yes")
    study.set_key("line", end.line_name)
    study.set_key("moves", Span(first.number, end.number) if node.parent else None)
    notice = (
        f"The reader has to find {move_name(first)}, and the note here is the question."
        " A side line is a wrong try, unless you give its first move the glyph \u201c!\u201d."
    )
    return Edited(Draft(study), f"the lesson from {move_name(first)}", notice=notice)


def reviewed(draft: Draft, verdicts: Sequence[Verdict]) -> Edited:
    """Return the edit that writes the ``verdicts`` into ``draft``, and says what they found."""
    study = reviewing.annotated(draft.study, verdicts)
    (counts, deciding, _), end = reviewing.mistakes(study), study.drawn_end
    found = " and ".join(f"{pluralize(n, 'mistake')} by {side}" for side, n in counts.items() if n)
    notice = f"The review found {found or 'no mistake'}."
    notice += (
        " They are marked ? or ??, with the punishing and the better moves as side lines."
        if found
        else ""
    )
    notice += f" The game turned at {move_name(end.back_to(deciding))}." if deciding else ""
    return Edited(Draft(study), "the review", notice=notice)


def with_its_earlier_result(promotion: Edited, earlier: Iterable[Draft]) -> Edited:
    """Return a ``promotion`` with the result that its line had as the main line of a past draft.

    That result had become a comment, which is now taken out. If the author has deleted the comment,
    the result stays out too. ``earlier`` has the past drafts, the latest first.
    """
    draft = promotion.draft
    same = (each for each in earlier if each.game_version == draft.game_version)
    stated = next(filter(_stated_results, same), None)
    if stated is None or _stated_results(draft):
        return promotion
    comments = {result_comment(each) for each in _stated_results(stated)}
    if not comments <= set(draft.study.comments):
        return promotion
    study = draft.study.copy()
    study.comments = [each for each in study.comments if each not in comments]
    study.result, study.tags = stated.study.result, study.tags | result_tags(stated.study)
    restored = Draft(study)
    shown = promotion.shown and restored.nodes[draft.ids[promotion.shown]]
    return promotion._replace(draft=restored, shown=shown)


def commented_out(old: Draft, new: Draft) -> str:
    """Return a sentence that names each key and result of ``old`` that ``new`` comments out."""
    fresh = set(new.study.comments) - set(old.study.comments)
    lines = (f"{key}: {value}" for key, given in old.study.settings.items() for value in given)
    names = [f"the key \u201c{line}\u201d" for line in lines if f" {line}" in fresh]
    results = dict.fromkeys(_stated_results(old))
    names += [f"the result {each}" for each in results if result_comment(each) in fresh]
    return f"No longer true, and now a comment in the file: {', '.join(names)}." if names else ""


def _stated_results(draft: Draft) -> list[str]:
    """Return the results that the file states, after its moves or in its tags."""
    stated = (draft.study.result, *result_tags(draft.study).values())
    return [each for each in stated if each not in ("", UNFINISHED)]


def move_name(node: Node) -> str:
    """Return a name such as "O's move 6"."""
    return f"{node.turn.player}'s move {node.number}" if node.turn else "the start"


def only(items: Iterable[_Item]) -> _Item:
    """Return the one place or mark that a request gave, or raise an error if it gave several."""
    first, *others = items
    if others:
        raise InputError("give one place at a time")
    return first


def draft_with_new_moves(old: Draft, study: Study, *, dropped: int = 0) -> Draft:
    """Return the draft of a ``study`` whose moves or start differ from those of the ``old`` one.

    What the file says of the old game's ending becomes a comment, if that has changed. The new
    start comes after ``dropped`` moves of the old game.
    """
    keys.follow_the_ending(study, old.study)
    keys.comment_out_broken_keys(study, _can_be_drawn)
    if old.choices.options.lesson:
        keys.follow_the_lesson(study, old.study, dropped)
    return Draft(study)


def _drawable_draft(study: Study) -> Draft:
    """Return the draft of ``study``, making a comment of any key that keeps it from being drawn."""
    keys.comment_out_broken_keys(study, _can_be_drawn)
    return Draft(study)


def _can_be_drawn(study: Study) -> bool:
    """Return whether the study's keys fit its moves. The solver, which is slow, is left out.

    A lesson is too, so that it stays one while its author has no move on the board.
    """
    try:
        render(study, solve=0, puzzle=0, lesson=False)
    except InputError:
        return False
    return True


def _check_unchanged(request: EditRequest, found: str, wanted: object) -> None:
    """Raise `BothChanged` if the text ``found`` is not the one that the page started from."""
    if found not in (request.fields.get("was", found), wanted):
        raise BothChanged(found)


def _check_that_the_label_fits(draft: Draft, label: str) -> None:
    """Raise an error if ``label`` is too long for its place in the figure."""
    focus = draft.choices.options.focus
    render(draft.study.start, label=label, focus=focus or None, animate=False).scene  # noqa: B018


def _place_of(mark: Mark) -> object:
    """Return a value that two marks share if one would replace the other."""
    return type(mark), mark[:2] if isinstance(mark, Arrow) else mark.address

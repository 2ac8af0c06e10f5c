"""A page's moves, notes and puzzle, as the data that ``web/types.d.ts`` describes."""

from collections.abc import Sequence

from ..figures import live_board
from ..figures.annotations import AuthorMarks
from ..figures.layers.coordinates import coordinates
from ..figures.theme import Theme
from ..notes.annotation import drawn_glyph, score_of
from ..notes.marks import Heat, Mark
from ..options import Options
from ..phrases import Phrasebook
from ..phrases.mistakes import why_mistaken
from ..rules import SPOTS, Address, Position
from ..rules.strategy import strategy
from ..study import Node, Study
from ..study.mistakes import mistake_at
from ..study.story import marked_move, story_of
from .look import Data, shapes

_DIGITS = {spot: str(index) for index, spot in enumerate(SPOTS)}
_Overlay = tuple[list[object], list[object], list[object], dict[str, list[object]]]


def digits(address: Address) -> str:
    """Return ``address`` as the browser spells it: a digit from 0 to 8 for each spot."""
    return "".join(map(_DIGITS.__getitem__, address))


def start_data(position: Position) -> Data:
    sent_to = position.sent_to
    return {
        "depth": position.depth,
        "rules": position.rules,
        "player": position.to_move or "X",
        "sentTo": None if sent_to is None else digits(sent_to),
        "boards": {digits(address): board for address, board in sorted(position.masks.items())},
    }


def study_data(study: Study, options: Options, words: Phrasebook) -> Data:
    """Return the start, the moves, the notes and the drawn marks of ``study`` as JSON data."""

    def note(node: Node) -> Data:
        found: Data = {"text": node.annotation.text, "glyph": drawn_glyph(node.annotation.glyph)}
        found["marks"] = _overlay(node, node.marks, options, words) if node.marks else None
        return {key: value for key, value in found.items() if value}

    nodes = list(study.root.walk())
    indexes = {node: index for index, node in enumerate(nodes)}
    parents = {index: indexes[node.parent] for index, node in enumerate(nodes) if node.parent}
    data: Data = {
        "start": start_data(study.start),
        "moves": [digits(node.move) for node in nodes if node.move],
        "parents": {index: parent for index, parent in parents.items() if parent != index - 1},
        "notes": {indexes[node]: note(node) for node in nodes if node.annotation.is_shown},
    }
    if lasting := _lasting_marks(study.root.end, options, words):
        data["marks"] = lasting
    return data


def playable_study_data(
    study: Study, options: Options, words: Phrasebook, shown: Node, *, has_reasons: bool
) -> Data:
    """Return `study_data` with each move's value, for a page on which the reader can play on.

    The heat among the ``options`` is only true of one position, which is the node ``shown``. A
    page that ``has_reasons`` says why each mistake is one, and tells each fall at its first move.
    """
    data = study_data(study, options.without("heat"), words)
    indexes = {node: index for index, node in enumerate(study.root.walk())}
    for node, index in indexes.items():
        if node.value is not None:
            data["notes"].setdefault(index, {})["score"] = score_of(node.value)
        if node.turn and not options.quiz and (mistake := mistake_at(node)):
            own = data["notes"].setdefault(index, {})
            own["cost"] = marked_move(node).cost
            if has_reasons and (reason := mistake.reason):
                own["reason"] = why_mistaken(words, reason, node.turn.player, shows_lines=True)
            if mistake.better:
                own["better"] = indexes[mistake.better[0]]
            if mistake.better_value is not None:
                own["betterScore"] = score_of(mistake.better_value)
        if node is shown and options.heat:
            own = data["notes"].setdefault(index, {})
            own["lastingMarks"] = _lasting_marks(node, options, words)
    end = study.root.end
    for fall in story_of(end).falls if has_reasons else ():
        own = data["notes"].setdefault(indexes[end.back_to(fall.first)], {})
        own["reason"] = f"{own.get('reason', '')} {fall.account(words)}".strip()
        own["fall"], own["cost"] = fall.title(words), max(fall.cost, own.get("cost", 0))
    return data


def _lasting_marks(node: Node, options: Options, words: Phrasebook) -> _Overlay | None:
    """Draw the marks and coordinates that the ``options`` give every move, if there are any."""
    view, theme = live_board.whole_view(node.study.depth), Theme(options.theme, options.color)
    labels = shapes([coordinates(view, theme, words.notation)] if options.coordinates else [])
    marks: list[Mark] = [*options.highlight, *options.arrow, *options.label, *options.heat]
    if not (marks or labels):
        return None
    washes, fills, over, closer = _overlay(node, marks, options, words)
    return washes, fills, [*over, *labels], closer


def _overlay(node: Node, marks: Sequence[Mark], options: Options, words: Phrasebook) -> _Overlay:
    """Draw ``marks`` on the position at ``node``, as the layers of an Overlay."""
    heat, theme = (
        [each for each in marks if isinstance(each, Heat)],
        Theme(options.theme, options.color),
    )
    with node.study.playing_from(node) as game:
        washes, fills, over, closer = live_board.overlay(
            game.position, AuthorMarks.of(marks, 0), heat, options.heat_scale, theme, words
        )
    by_digits = {digits(group): shapes(nodes) for group, nodes in closer.items()}
    return shapes(washes), shapes(fills), shapes(over), by_digits


def puzzle_data(position: Position, length: int) -> Data:
    """Return a puzzle's precomputed replies as JSON data, for a page to play the defence.

    ``position`` must be a forced win in ``length`` moves.
    """
    steps = [
        {
            "wins": {
                digits(cell): [(digits(reply), next_step) for reply, next_step in defences]
                for cell, defences in step.wins.items()
            },
            "refutations": {digits(cell): digits(each) for cell, each in step.refutations.items()},
            "slowerWins": list(map(digits, step.slower_wins)),
        }
        for step in strategy(position, length)
    ]
    return {"length": length, "steps": steps}

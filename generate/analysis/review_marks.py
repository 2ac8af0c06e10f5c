"""Writing a review's glyphs and side lines into a study, in place of those of the last review.

Whatever the author has added to or changed has become theirs, and stays.
"""

from collections.abc import Iterable, Mapping, Sequence

from ..notes.annotation import Annotation, Value, joined_glyph
from ..phrases.glyphs import judgement
from ..rules import Turn
from ..study import Node
from ..study.mistakes import listed_nodes
from ..study.reviews import (
    ADDED_BY_REVIEW,
    LINE_KINDS,
    glyph_command,
    is_bare,
    line_command,
    listed_moves,
    remove_review,
    write_values,
)


class ReviewMarks:
    """Marks the mistakes of one line of a study. Making it removes the last review's marks.

    ``values`` has the value of each node of that line, from the root on. ``best_values`` says what
    best play is worth from each.
    """

    def __init__(self, values: Mapping[Node, Value], best_values: Mapping[Node, Value]) -> None:
        nodes, self._values = list(values), dict(values)
        self._end, self._best_values = nodes[-1], best_values
        self._added: set[Node] = set()
        # A new side line takes the place of a removed one, so that the author's keep their names.
        self._free_places = _remove_side_lines(nodes)
        for node in nodes:
            remove_review(node)

    def mark(self, node: Node, glyph: str, played: Sequence[Turn], better: Sequence[Turn]) -> None:
        """Give a mistake its two lines, and a ``glyph`` unless its author has judged it."""
        assert node.parent
        note, commands = node.annotation, []
        if not judgement(note.glyph):
            note = note._replace(glyph=joined_glyph(glyph + note.glyph))
            commands.append(glyph_command(glyph))
        better = self._add_line(node.parent, better)
        played = [played[0], *self._add_line(node, played[1:])]
        commands.append(line_command("played", (turn.cell for turn in played)))
        commands.append(line_command("better", (turn.cell for turn in better)))
        node.annotation = note._replace(commands=(*note.commands, *commands))

    def write_values(self) -> None:
        """Put the values on the line and on the side lines that were added. Call this last."""
        write_values(self._end.study, self._values)

    def _add_line(self, node: Node, line: Sequence[Turn]) -> Sequence[Turn]:
        """Add the moves of a ``line`` from ``node`` that the tree lacks, and return what it has.

        No line of the author's is made longer. Past the end of the game, the line goes on from a
        side line that repeats the last move. At the end of any other, it stops.
        """
        for count, turn in enumerate(line):
            if node is self._end:
                node = self._twin_of(node)
            known = next((child for child in node.children if child.move == turn.cell), None)
            if not (known or node.children or node in self._added):
                return line[:count]
            node = known or self._add(node, turn, self._best_values.get(node))
        return line

    def _twin_of(self, last: Node) -> Node:
        """Return a side line that repeats the ``last`` move and can go on, adding one if needed."""
        assert last.parent and last.turn
        twins = (each for each in last.parent.children if each.move == last.move and each.children)
        return next(twins, None) or self._add(last.parent, last.turn, self._values[last])

    def _add(self, parent: Node, turn: Turn, value: Value | None) -> Node:
        """Add a move after ``parent``. If it starts a side line, mark it and give it a value."""
        self._added.add(child := parent.add(turn.cell))
        if parent.children[1:]:
            child.annotation = Annotation(commands=(ADDED_BY_REVIEW,))
            self._values |= {} if value is None else {child: value}
        if places := self._free_places.get(parent):
            parent.children.insert(places.pop(0), parent.children.pop())
        return child


def _remove_side_lines(nodes: Sequence[Node]) -> dict[Node, list[int]]:
    """Remove the unchanged side lines of a line's last review, and return the places they had.

    A changed one loses its mark. One that also explains a mistake in another line is left alone.
    """
    reviewed, listed = set(nodes), _in_listed_lines(nodes)
    still_needed = _in_listed_lines(node for node in nodes[0].walk() if node not in reviewed)
    # A review of format 3 lists no lines, and each that it adds has one move.
    lists_nothing = not any(listed_moves(node, "better") for node in nodes)
    ends = _listed_ends(nodes)

    def is_unchanged(first: Node) -> bool:
        if lists_nothing:
            return is_bare(first) and not first.children
        return all(
            is_bare(node) and node in listed and (node.children or node in ends)
            for node in first.walk()
        )

    places: dict[Node, list[int]] = {}
    for parent in sorted(reviewed | listed, key=lambda node: -node.number):
        for place, first in list(enumerate(parent.children))[1:]:
            note = first.annotation
            if ADDED_BY_REVIEW not in note.commands or first in still_needed:
                continue
            if first not in reviewed and is_unchanged(first):
                parent.children.remove(first)
                places.setdefault(parent, []).append(place)
            else:
                others = tuple(each for each in note.commands if each != ADDED_BY_REVIEW)
                first.annotation = note._replace(commands=others)
    return places


def _in_listed_lines(nodes: Iterable[Node]) -> set[Node]:
    """Return every move of the lines that any of the ``nodes`` lists."""
    marked = (node for node in nodes if node.annotation.commands)
    steps = (step for node in marked for kind in LINE_KINDS for step in listed_nodes(node, kind))
    return {each for step in steps for each in step}


def _listed_ends(nodes: Iterable[Node]) -> set[Node]:
    """Return the last move of each listed line that the author has not cut short."""
    ends: set[Node] = set()
    for node in (node for node in nodes if node.annotation.commands):
        for kind in LINE_KINDS:
            if (steps := listed_nodes(node, kind)) and len(steps) == len(listed_moves(node, kind)):
                ends.update(steps[-1])
    return ends

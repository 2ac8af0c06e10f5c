"""The commands by which a review marks what it wrote, and finding what is no longer true.

- ``[%review of 3fa2 0.62]`` gives a position's fingerprint, and the value that the review found.
- ``[%review ??]`` gives the glyph that it put on a mistake.
- ``[%review played 1,1/0,0 ...]`` and ``[%review better ...]`` list a mistake's two lines.
- ``[%review]`` marks the first move of a side line that it added.

A value or a glyph that differs from its command is the author's. A fingerprint stands for the
rules, the start and the moves that lead to a position. Formats 3 and 4 have no fingerprints.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile, takewhile
from typing import Literal, get_args
from zlib import crc32

from ..errors import warn
from ..notes.annotation import Value, format_value, parse_value
from ..phrases.glyphs import judgement
from ..rules import Address, format_address, setup_of
from .tree import REVIEW_COMMAND, Node, Study, is_from_a_review

LineKind = Literal["played", "better"]
LINE_KINDS: tuple[LineKind, ...] = get_args(LineKind)
ADDED_BY_REVIEW = f"{REVIEW_COMMAND}]"

_STAMP = re.compile(re.escape(REVIEW_COMMAND) + r" of (?P<fingerprint>\w+)(?: (?P<value>\S+))?\]")
_FINGERPRINTS = 0x10000  # Four hex digits miss one change in 65,536.


def glyph_command(glyph: str) -> str:
    """Return the command that marks a mistake's ``glyph`` as the review's."""
    return f"{REVIEW_COMMAND} {glyph}]"


def line_command(kind: LineKind, moves: Iterable[Address]) -> str:
    """Return the command by which a mistake lists one of its lines, from its first move on."""
    return f"{REVIEW_COMMAND} {kind} {' '.join(map(format_address, moves))}]"


def listed_moves(node: Node, kind: LineKind) -> list[str]:
    """Return the addresses, as they are written, in a mistake's `line_command` of this ``kind``."""
    start = f"{REVIEW_COMMAND} {kind} "
    command = next((each for each in node.annotation.commands if each.startswith(start)), "")
    return command.removeprefix(start).removesuffix("]").split()


def write_values(study: Study, values: Mapping[Node, Value]) -> None:
    """Give nodes a review's ``values``. A value that the author wrote stays in place."""
    fingerprints = _fingerprints(study)
    for node, value in values.items():
        is_the_authors = node.value is not None and not has_the_reviews_value(node)
        # If both agree, the command names no value, or it would claim the author's.
        written = "" if is_the_authors and node.value == value else f" {format_value(value)}"
        stamp = f"{REVIEW_COMMAND} of {fingerprints[node]}{written}]"
        others = (each for each in node.annotation.commands if not _STAMP.fullmatch(each))
        node.annotation = node.annotation._replace(
            value=node.value if is_the_authors else value, commands=(*others, stamp)
        )


def is_reviewed(node: Node) -> bool:
    """Return whether a review has valued the position at ``node``."""
    return bool(node.annotation.commands and _stamp(node))


def reviewed_value(node: Node) -> Value | None:
    """Return the value that a review found, even where the author's own is the one shown."""
    stamp = _stamp(node)
    return parse_value(stamp["value"]) if stamp and stamp["value"] else node.value


def has_the_reviews_value(node: Node) -> bool:
    stamp = _stamp(node)
    return bool(stamp and node.value is not None and stamp["value"] == format_value(node.value))


def is_bare(node: Node) -> bool:
    """Return whether a move has nothing on it but what a review gives the moves that it adds."""
    note = node.annotation
    has_more = node.comments or node.unread_lines or note.is_shown
    are_ours = all(each == ADDED_BY_REVIEW or _STAMP.fullmatch(each) for each in note.commands)
    return not has_more and are_ours and (note.value is None or has_the_reviews_value(node))


def remove_review(node: Node) -> None:
    """Remove what a review said of a move, except a value or glyph that the author has changed."""
    note = node.annotation
    if note.commands:
        has_our_glyph = glyph_command(judgement(note.glyph)) in note.commands
        node.annotation = note._replace(
            glyph=note.glyph.lstrip("!?") if has_our_glyph else note.glyph,
            value=None if has_the_reviews_value(node) else note.value,
            commands=tuple(each for each in note.commands if not is_from_a_review(each)),
        )


def without_outdated_review(
    study: Study, *, is_another_game: bool = False
) -> tuple[Study, int | None]:
    """Return ``study``, or a copy of it, without what a review wrote about some other game.

    Also return the number of the first move that lost something, or ``None`` if none did.
    ``is_another_game`` says that the rules or the start are not those of the study's file, which is
    all that is known of a review without fingerprints.
    """
    commands = (each for node in study.root.walk() for each in node.annotation.commands)
    if not any(map(is_from_a_review, commands)):
        return study, None
    study = study.copy()
    early = {
        node: node.value for node in _valued_by_an_early_review(study) if node.value is not None
    }
    fingerprints, outdated = _fingerprints(study), set[Node]()
    for node in study.root.walk():
        is_of_another_game = is_another_game and node in early
        if node.parent in outdated or is_of_another_game or _has_changed(node, fingerprints):
            outdated.add(node)
    for node in early:
        node.annotation = node.annotation._replace(value=None)
    write_values(study, early)  # From here on, they are known for the review's.
    marked = [node for node in outdated if any(map(is_from_a_review, node.annotation.commands))]
    _remove_side_lines_of(outdated, study)
    for node in marked:
        remove_review(node)
    return study, min((node.number for node in marked), default=None)


def remove_outdated_review_from(first: Node) -> int | None:
    """Remove what is outdated of a review from the line that starts at ``first``, a what-if.

    Return the number of the first move that lost something, or ``None`` if none did.
    """
    line = [node for node in first.onward() if node.annotation.commands]
    fingerprints = _fingerprints(first.study) if line else {}
    outdated = list(dropwhile(lambda node: not _has_changed(node, fingerprints), line))
    for node in outdated:
        remove_review(node)
    return outdated[0].number if outdated else None


def warn_of_outdated_review(number: int) -> None:
    """Warn that a review is left out from move ``number`` on."""
    what = f"from move {number} on, the review is of other moves"
    what = what if number else "the review is of other rules or another start"
    warn(f"{what}, so it is left out; run generate-analyze review again")


def _has_changed(node: Node, fingerprints: Mapping[Node, str]) -> bool:
    """Return whether a review's commands on a move show that they were written for another."""
    stamp, played = _stamp(node), listed_moves(node, "played")
    if stamp:
        return stamp["fingerprint"] != fingerprints[node]
    return bool(played) and played[0] != format_address(node.move or ())


def _stamp(node: Node) -> re.Match[str] | None:
    return next(filter(None, map(_STAMP.fullmatch, node.annotation.commands)), None)


def _fingerprints(study: Study) -> dict[Node, str]:
    """Return the fingerprint of each position. Saved files hold these, so they may never change."""
    setup = setup_of(study.start)
    placed = [f"{format_address(at)}={setup.placed[at]}" for at in sorted(setup.placed)]
    region = "" if setup.sent_to is None else f"in {format_address(setup.sent_to)}"
    start = (str(study.depth), study.start.rules, setup.to_move or "", region, *placed)
    sums = {study.root: crc32(" ".join(start).encode())}
    for node in study.root.walk():
        for child in node.children:
            sums[child] = crc32(format_address(child.move or ()).encode(), sums[node])
    return {node: f"{each % _FINGERPRINTS:04x}" for node, each in sums.items()}


def _valued_by_an_early_review(study: Study) -> Iterator[Node]:
    """Yield the nodes whose values are from a review of format 3 or 4, which did not mark them.

    It valued the first move of each side line that it added, and all the line that has its marks.
    """
    ends = set()
    for node in study.root.walk():
        if any(map(is_from_a_review, node.annotation.commands)) and not _stamp(node):
            if ADDED_BY_REVIEW in node.annotation.commands:
                yield node
            else:
                ends.add(node.end)
    for end in ends:
        valued = takewhile(lambda node: node.value is not None, (study.root, *end.path))
        yield from (node for node in valued if not _stamp(node))


def _remove_side_lines_of(outdated: set[Node], study: Study) -> None:
    """Remove the side lines that a review added to ``outdated`` moves, unless they were changed.

    One stays if it is drawn, or if the author has a later one there, which would get its name.
    """
    # With another move before it, a listed move is in another board, but it keeps its last spot.
    listed = {
        (number, written.rpartition("/")[2])
        for node in outdated
        for kind in LINE_KINDS
        for number, written in enumerate(listed_moves(node, kind), start=node.number)
    }
    drawn = set(study.drawn_end.path)

    def is_unchanged(first: Node) -> bool:
        later = list(first.walk())[1:]
        are_listed = all((n.number, format_address((n.move or ())[-1:])) in listed for n in later)
        is_ours = ADDED_BY_REVIEW in first.annotation.commands and first not in drawn
        return is_ours and are_listed and all(map(is_bare, first.walk()))

    for siblings in (node.parent.children for node in outdated if node.parent):
        while siblings[1:] and siblings[0] in outdated and is_unchanged(siblings[-1]):
            siblings.pop()

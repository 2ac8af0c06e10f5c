"""Studies as the text of a game file, which `document` reads back."""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from .. import limits
from ..errors import InputError, quoted
from ..notes.annotation import NO_ANNOTATION, write_note
from ..rules import Address, Position, format_address, setup_of
from ..study import Node, Study
from ..study.results import WRITTEN, stated_result

_MOVES_A_LINE = 10
_MOST_SET_LINES = 1_000  # Past this they share lines, which are quicker to read.
_ALWAYS_A_GRID_UP_TO = 2  # levels; a deeper grid is written once it has a mark for each row
_INDENT = "  "
_CANNOT_SHARE_A_FILE = (
    "these games have different keys or starts; write them to a folder, as in -o games/"
)

_Key = tuple[str, str]
"""The name and the value of one ``key: value`` line."""


def write_study(study: Study) -> str:
    """Return a study as a game file in ``xy``, which reads back as the same study."""
    study.check()
    start_keys, grid = _start(study.start) if study.is_set_up else ([], [])
    head = _head(study, [*_keys(study), *start_keys], study.tags, study.key_comments)
    return _as_file([study], [head, grid, _body(study, study.result)])


def write_studies(studies: Sequence[Study]) -> str:
    """Return several studies as one game file, from which each is read back as it is.

    A file's keys apply to all its games, so the studies must have the same keys. A game that has no
    result is ended with ``*`` where nothing else would part it from the next.
    """
    first, *others = studies
    if not others:
        return write_study(first)
    for study in studies:
        study.check()
    keys = _keys(first)
    if any(_keys(study) != keys for study in others):
        raise InputError(_CANNOT_SHARE_A_FILE)
    if all(setup_of(study.start) == setup_of(first.start) for study in others):
        keys += set_up_keys(first.start) if first.is_set_up else []
        tags = [study.tags for study in studies]
    else:
        tags = [study.tags | _position_tag(study) for study in studies]

    paragraphs = [_head(first, keys, tags[0], first.key_comments)]
    for index, study in enumerate(studies):
        has_moves, is_last = bool(study.root.children), index == len(others)
        is_clearly_ended = (has_moves or tags[index]) if is_last else has_moves and tags[index + 1]
        result = study.result or ("" if is_clearly_ended else WRITTEN[stated_result(study)])
        own_comments = {} if study.key_comments == first.key_comments else study.key_comments
        head = _head(study, [], tags[index], own_comments) if index else []
        paragraphs.append([*head, *_body(study, result)])
    return _as_file(studies, paragraphs)


def _keys(study: Study) -> list[_Key]:
    """Return a study's keys, other than those of its set-up."""
    keys = [("depth", str(study.depth))]
    keys += [("rules", study.start.rules)] if study.start.rules != "standard" else []
    return keys + [(key, value) for key, values in study.settings.items() for value in values]


def _head(
    study: Study,
    keys: Sequence[_Key],
    tags: Mapping[str, str],
    key_comments: Mapping[str, Sequence[str]],
) -> list[str]:
    """Return the lines above a game's moves. A comment whose key is gone joins the first ones."""
    written = {key for key, _ in keys}
    above = {key: each for key, each in key_comments.items() if key in written}
    strays = [c for key, each in key_comments.items() if key not in written for c in each]
    lines = [*_comment_lines([*study.comments, *strays]), *map(_tag_line, tags.items())]
    for key, value in keys:
        lines += [*_comment_lines(above.pop(key, ())), key_line(key, value)]
    return lines


def _body(study: Study, result: str) -> list[str]:
    return [*move_lines(study), *([result] if result else [])]


def _position_tag(study: Study) -> dict[str, str]:
    """Return a tag that gives a game its own start. Only a game of ultimate can have one."""
    from ..syntax.diagrams import as_uttt_ai

    if not study.is_set_up:
        return {}
    if digits := as_uttt_ai(study.start):
        return {"Position": digits}
    raise InputError(_CANNOT_SHARE_A_FILE)


def key_line(key: str, value: str) -> str:
    """Return a ``key: value`` line, with the value in quotes if it would not be read back bare."""
    plain = value.isprintable() and value == value.strip() and value[:1] not in ("", '"')
    if plain:
        return f"{key}: {value}"
    import json

    return f"{key}: {json.dumps(value)}"


def set_up_keys(position: Position, *, besides: Container[Address] = ()) -> list[_Key]:
    """Return the keys that set ``position`` up, leaving out the places in ``besides``."""
    setup = setup_of(position)
    keys = [("to-move", setup.to_move.lower())] if setup.to_move else []
    if setup.sent_to is not None:
        keys.append(("region", format_address(setup.sent_to) or "any"))
    listed = sorted(at for at in setup.placed if at not in besides)
    return [*keys, *_set_keys({format_address(at): setup.placed[at].lower() for at in listed})]


def move_lines(study: Study) -> Iterator[str]:
    """Yield the lines of text that hold a study's moves, notes and side lines.

    The first move is a whole address on a line of its own. Later ones are only their free spots.
    """
    root = study.root
    if opening := write_note(root.annotation).strip():
        yield opening
    yield from (*_comment_lines(root.comments), *root.unread_lines)
    if root.children:
        yield from _line(root.children[0], level=0)


def line_text(first: Node) -> Iterator[str]:
    """Yield the text of the numbered moves from ``first`` on, with their notes and side lines."""
    return _line(first, level=1)


def continuation(nodes: Sequence[Node]) -> str:
    """Return moves as the value of ``then``. The first is a whole address, so none is ambiguous."""
    return " ".join(_move(node, is_whole=node is nodes[0]) for node in nodes)


def _line(first: Node, level: int) -> Iterator[str]:
    """Yield the text of the line from ``first``, which is inside ``level`` pairs of brackets."""
    if level > limits.NESTED_SIDE_LINES:
        raise InputError(f"side lines may be nested {limits.NESTED_SIDE_LINES} deep at most")
    words: list[str] = []
    for node in first.onward():
        # A side line has move numbers, so that it cannot be taken for a spot in brackets.
        number = f"{node.number}. " if level else ""
        words.append(number + _move(node, is_whole=node.number == 1))
        siblings = node.parent.children if node.parent else []
        alternatives = siblings[1:] if siblings[0] is node else []
        is_first = node.number == 1 and not level
        has_more = node.comments or node.unread_lines or alternatives
        if is_first or has_more or len(words) == _MOVES_A_LINE or words[-1].endswith("}"):
            trailing, *comments = _comment_lines(node.comments) or [""]
            yield " ".join(words) + (f"  {trailing}" if trailing else "")
            yield from comments
            words = []
        for alternative in alternatives:
            yield from _in_brackets(alternative, level + 1)
        yield from node.unread_lines
    if words:
        yield " ".join(words)


def _in_brackets(first: Node, level: int) -> list[str]:
    lines = list(_line(first, level))
    last = first.end
    has_alternatives = last is not first and last.parent and last.parent.children[1:]
    if last.comments and not (last.unread_lines or has_alternatives):
        lines.append("")  # A comment runs to the end of its line, and would take in the bracket.
    lines[0] = f"({lines[0]}"
    lines[-1] += ")"
    return [_INDENT + each for each in lines]


def _move(node: Node, *, is_whole: bool) -> str:
    before = node.parent.turn if node.parent else None
    fixed = 0 if is_whole or before is None else len(before.region or ())
    note = "" if node.annotation is NO_ANNOTATION else write_note(node.annotation)
    return format_address((node.move or ())[fixed:]) + note


def _comment_lines(comments: Iterable[str]) -> list[str]:
    return [f"#{line}".rstrip() for each in comments for line in each.splitlines() or [""]]


def _tag_line(tag: tuple[str, str]) -> str:
    name, value = tag
    if not re.fullmatch(r"\w+", name):
        raise InputError(f"{quoted(name)} cannot be the name of a tag, which is one word")
    escaped = re.sub(r'(["\\])', r"\\\1", " ".join(value.splitlines()))
    return f'[{name} "{escaped}"]'


def _as_file(studies: Sequence[Study], paragraphs: Iterable[Sequence[str]]) -> str:
    """Join paragraphs of lines, or raise an error if the file would be too large to open again."""
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
    if len(text.encode(errors="replace")) > limits.INPUT_BYTES:
        raise InputError(
            f"this game and its marks take over {limits.INPUT_BYTES // 10**6} MB to write down,"
            " so the file could not be opened again; leave some marks or notes out"
        )
    for study in studies if "[" in text else ():
        if sum(len(node.marks) for node in study.root.walk()) > limits.NOTE_MARKS:
            raise InputError(f"notes may hold {limits.NOTE_MARKS:,} marks in all")
    return text


def _set_keys(placed: Mapping[str, str]) -> Iterator[_Key]:
    """Yield a ``set`` key for each address, or for each few if there are very many."""
    per_line = math.ceil(len(placed) / _MOST_SET_LINES)
    for result, entries in groupby(sorted(placed, key=placed.__getitem__), placed.__getitem__):
        while addresses := list(islice(entries, per_line)):
            yield "set", f"{'; '.join(addresses)}={result}"


def _start(position: Position) -> tuple[list[_Key], list[str]]:
    """Return the keys of a set-up, and the rows of its grid if a grid is the easier to read."""
    from ..syntax.grids import DEPTHS, write_grid

    marks, depth = position.marks, position.depth
    is_dense = len(marks) >= (1 if depth <= _ALWAYS_A_GRID_UP_TO else 3**depth)
    if is_dense and depth in DEPTHS.values():
        return set_up_keys(position, besides=marks), write_grid(marks, depth)
    return set_up_keys(position), []

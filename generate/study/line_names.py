"""The names of side lines: ``12a`` is the first at move 12, and ``12a.15b`` is one inside it."""

from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ..errors import InputError
from ..options.value_types import LineName, parse_line_name
from ..phrases.names import column_name

if TYPE_CHECKING:
    from .tree import Node, Study

_LISTED = 12  # An error lists this many of the names.


def side_lines(study: "Study") -> Iterator[tuple[str, "Node"]]:
    """Yield each side line's name and first move, in the order in which they are written."""
    pending = [(study.root, "", "")]  # a node, the name of its line, and that name if it starts it
    while pending:
        node, line, started = pending.pop()
        if started:
            yield started, node
        if node.children:
            main, *others = node.children
            names = [
                f"{line}{'.' if line else ''}{_step(main.number, n)}" for n in range(len(others))
            ]
            pending.append((main, line, ""))
            pending += reversed(list(zip(others, names, names, strict=True)))


def name_of(node: "Node") -> LineName | None:
    """Return the name of the side line that ``node`` is on, or ``None`` on the main line."""
    places = ((each.number, each.parent.children.index(each)) for each in node.path if each.parent)
    steps = [_step(number, index - 1) for number, index in places if index]
    return LineName(".".join(steps)) if steps else None


def find(study: "Study", name: LineName) -> "Node":
    """Return the first move of a side line, or for a fork the move that has the alternatives."""
    node = study.root
    for step in name.text.split("."):
        number = int(step.rstrip(ascii_lowercase))
        parent = next((each for each in node.onward() if each.number == number - 1), None)
        main, *others = parent.children if parent and parent.children else [node]
        named = {_step(number, index): each for index, each in enumerate(others)}
        if not (step in named or (step.isdigit() and others)):
            what = f"at move {name}" if name.is_fork else name
            raise InputError(f"there is no side line {what}; {_list(study)}")
        node = named.get(step, main)
    return node


def drawn_line(study: "Study") -> LineName | None:
    """Return the value of a study's own ``line`` key, or ``None`` if it draws its main line."""
    return parse_line_name("".join(study.settings.get("line", ())))


def drawn_end(study: "Study") -> "Node":
    """Return the last move of the line that a study's ``line`` key names, or of its main line."""
    name = drawn_line(study)
    return find(study, name).end if name else study.root.end


def _list(study: "Study") -> str:
    names = [name for name, _ in islice(side_lines(study), _LISTED + 1)]
    if not names:
        return "this game has none. Write one in brackets after the move that it replaces"
    return f"this game has {', '.join(names[:_LISTED])}{' and more' if names[_LISTED:] else ''}"


def _step(number: int, index: int) -> str:
    """Return a name such as ``12a`` for a side line. After ``z`` comes ``aa``, as in columns."""
    return f"{number}{column_name(index, 'algebraic').lower()}"

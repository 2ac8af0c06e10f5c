"""A study and its nodes. Nothing here recurses, since a line may have 100,000 moves.

Side lines have names: ``12a`` is the first at move 12, and ``12a.15b`` is one inside it.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from string import ascii_lowercase
from typing import Self

from ..errors import InputError, quoted, warn
from ..notes.annotation import NO_ANNOTATION, Annotation, Value, read_note
from ..notes.marks import Mark
from ..options import DECLARED, Trait, having
from ..options.table import key_of
from ..options.value_types import LineName, parse_line_name
from ..phrases.names import column_name
from ..rules import Address, Game, Note, Position, Turn, format_address
from ..rules.address import AddressLike
from ..syntax.addresses import AddressNotations
from ..syntax.notations import RESULTS

REVIEW_COMMAND = "[%review"
"""How the commands start by which a review marks its own glyphs and lines."""
_LISTED_NAMES = 12  # An error lists this many of the side lines.
_KEY_ORDER = {key_of(name): rank for rank, name in enumerate(DECLARED)}


class Node:
    """A move with all that its author said of it. A study's root stands for the start."""

    # Most moves have none of these, so a new node shares them with all the others.
    annotation: Annotation = NO_ANNOTATION
    comments: tuple[str, ...] = ()
    """The ``#`` comments that follow the move, each without its ``#``."""
    unread_lines: tuple[str, ...] = ()
    """The side lines after the move that are not legal, as the text that was written."""

    def __init__(self, study: "Study", parent: "Node | None", turn: Turn | None) -> None:
        self.study, self.parent, self.turn = study, parent, turn
        self.number = turn.number if turn else 0
        self.children: list[Node] = []
        """The moves that may follow. The first goes on with this line; others start side lines."""

    @property
    def move(self) -> Address | None:
        return self.turn.cell if self.turn else None

    @property
    def note(self) -> Note:
        """The move's words, glyph and marks as a `Note`. It can be assigned to."""
        return self.annotation.as_note()

    @note.setter
    def note(self, note: Note) -> None:
        if not isinstance(note, Note):
            raise TypeError(f"a game's notes are Notes, as in Note({note!r})")
        parsed = Annotation.from_note(note, AddressNotations(depth=self.study.depth))
        self.annotation = parsed._replace(commands=self.annotation.commands)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.annotation.marks

    @property
    def value(self) -> Value | None:
        return self.annotation.value

    @property
    def path(self) -> list["Node"]:
        """The moves from the start to this one."""
        nodes, node = [], self
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    @property
    def end(self) -> "Node":
        """The last move of the line that goes on from here."""
        node = self
        while node.children:
            node = node.children[0]
        return node

    def onward(self) -> Iterator["Node"]:
        """Yield this node, and then the rest of its line."""
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all that follow it in any line, each before its children."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)

    def back_to(self, number: int) -> "Node":
        """Return the last node on the way here whose move number is at most ``number``."""
        node = self
        while node.parent and node.number > number:
            node = node.parent
        return node

    def game(self) -> Game:
        """Return the game that leads here, with its notes."""
        with self.study.playing_from(self) as shared:
            game = shared.copy()
        game.notes = {number: each.as_note() for number, each in self.notes_so_far().items()}
        return game

    def notes_so_far(self) -> dict[int, Annotation]:
        """Return the notes from the start to here that a figure can show, by move number."""
        every = ((node.number, node.annotation) for node in (self.study.root, *self.path))
        return {number: each for number, each in every if each.is_shown or each.value is not None}

    @property
    def line_name(self) -> LineName | None:
        """The name of the side line that this move is on, or ``None`` on the main line."""
        places = ((n.number, n.parent.children.index(n)) for n in self.path if n.parent)
        steps = [_step(number, index - 1) for number, index in places if index]
        return LineName(".".join(steps)) if steps else None

    def add(self, move: AddressLike) -> "Node":
        """Add a move after this one, and return its node.

        ``move`` is a whole address. If another move follows already, this starts a side line.
        """
        with self.study.playing_from(self) as game:
            game.play(move)
        return self.children[-1]

    def annotate(self, text: str) -> None:
        """Add to the note. ``text`` is what would stand in its braces, marks and value included."""
        added = read_note(text, AddressNotations(depth=self.study.depth), warn)
        self.annotation = self.annotation.joined(added)

    def promote(self) -> None:
        """Make the line that leads here the main line. An outdated key becomes a comment."""
        with self.study._keeping_keys_true():
            for node in self.path:
                assert node.parent
                siblings = node.parent.children
                siblings.insert(0, siblings.pop(siblings.index(node)))

    def remove(self) -> None:
        """Delete this move and all that follows it. An outdated key becomes a comment."""
        if self.parent is None:
            raise InputError("the start cannot be removed")
        with self.study._keeping_keys_true():
            self.parent.children.remove(self)

    def _attach(self, turns: Iterable[Turn]) -> list["Node"]:
        """Add nodes for ``turns`` that the engine has already played from here, and return them."""
        nodes, parent = [], self
        for turn in turns:
            parent.children.append(node := Node(self.study, parent, turn))
            nodes.append(parent := node)
        return nodes

    def __repr__(self) -> str:
        return (
            f"<Node {self.number}. {format_address(self.move)}>" if self.move else "<Node: start>"
        )


class Study:
    """A game as its author wrote it: a start position, and a tree of moves with their notes.

    It also has the rest of its file: options such as ``caption: Mine``, which are called keys, tags
    such as ``[X "Anna"]``, and comments. Here two replies to the first move make a side line:

    >>> study = Study(Game(depth=1))
    >>> first = study.root.add("1,1")
    >>> first.add("0,0"), first.add("1,0")
    (<Node 2. 0,0>, <Node 2. 1,0>)
    >>> study.side_lines()
    {'2a': <Node 2. 1,0>}
    """

    def __init__(self, game: Game, naming: AddressNotations | None = None) -> None:
        """Make a study whose main line is ``game``. ``naming`` says how its notes name places."""
        self.depth = game.depth
        self.settings: dict[str, list[str]] = {}
        """The file's keys, each with a list of its values as text."""
        self.tags: dict[str, str] = {}
        self.result = ""
        """The result that is stated after the moves, such as ``1-0``, or an empty string."""
        self.comments: list[str] = []
        """The comments at the head of the file, each without its ``#``."""
        self.key_comments: dict[str, list[str]] = {}
        """The comments that stand above each key."""
        self.root = Node(self, None, None)
        # One game is moved about the tree, so that no line costs a replay of the moves before it.
        self._cursor = game.copy()
        self._cursor.notes = {}
        self._cursor_path = [self.root, *self.root._attach(game.turns)]
        for number, note in game.notes.items():
            try:
                if not isinstance(note, Note):
                    raise TypeError(f"a game's notes are Notes, as in Note({note!r})")
                if not 0 <= number <= game.move_count:
                    raise InputError("the game has no such move")
                parsed = Annotation.from_note(note, naming or AddressNotations(depth=game.depth))
            except InputError as error:
                raise InputError(f"the note on move {number}: {error}") from None
            self._cursor_path[number].annotation = parsed

    @property
    def start(self) -> Position:
        return self._cursor.start

    @property
    def is_set_up(self) -> bool:
        return self._cursor.is_set_up

    def main_line(self) -> list[Node]:
        return list(self.root.onward())[1:]

    def side_lines(self) -> dict[str, Node]:
        """Return the first move of each side line by its name, in the order they are written."""
        found = {}
        pending = [(self.root, "", False)]  # a node, its line's name, and whether it starts that
        while pending:
            node, line, is_first = pending.pop()
            if is_first:
                found[line] = node
            if node.children:
                main, *others = node.children
                pending.append((main, line, False))
                for index, other in reversed(list(enumerate(others))):
                    name = f"{line}{'.' if line else ''}{_step(main.number, index)}"
                    pending.append((other, name, True))
        return found

    def find(self, name: LineName) -> Node:
        """Return the first move of a side line, or for a fork the move that has alternatives."""
        node = self.root
        for step in name.text.split("."):
            number = int(step.rstrip(ascii_lowercase))
            parent = next((each for each in node.onward() if each.number == number - 1), None)
            main, *others = parent.children if parent and parent.children else [node]
            named = {_step(number, index): each for index, each in enumerate(others)}
            if not (step in named or (step.isdigit() and others)):
                what = f"at move {name}" if name.is_fork else name
                raise InputError(f"there is no side line {what}; {_listed(self.side_lines())}")
            node = named.get(step, main)
        return node

    @property
    def drawn_line(self) -> LineName | None:
        """The value of the study's own ``line`` key, or ``None`` if it draws its main line."""
        return parse_line_name("".join(self.settings.get("line", ())))

    @property
    def drawn_end(self) -> Node:
        """The last move of the line that the study's ``line`` key names, or of its main line."""
        return self.find(name).end if (name := self.drawn_line) else self.root.end

    def set_key(self, name: str, *values: object) -> None:
        """Give the option ``name`` these ``values``, in its usual place among the study's keys.

        With no values, or with ``None``, the key is removed.
        """
        keys = {**self.settings, key_of(name): [str(each) for each in values if each is not None]}
        in_order = sorted(keys, key=lambda key: _KEY_ORDER.get(key, len(_KEY_ORDER)))
        self.settings = {key: keys[key] for key in in_order if keys[key]}

    def comment_out(self, names: Iterable[str]) -> None:
        """Turn the keys of the options in ``names`` into comments, so that they are not lost."""
        for key in map(key_of, names):
            self.comments += [f" {key}: {value}" for value in self.settings.pop(key, ())]

    @contextmanager
    def _keeping_keys_true(self) -> Iterator[None]:
        """Wrap a reordering or removal of moves, and update the result and the keys after it.

        If the line that the study draws is still there, ``line`` gets that line's new name.
        """
        name, old_end, drawn = self.drawn_line, self.root.end, self.drawn_end
        yield
        if self.root.end is not old_end:
            self.forget_result()
        is_still_there = all(node.parent and node in node.parent.children for node in drawn.path)
        can_be_named = is_still_there and not drawn.children and not (name and name.is_fork)
        if can_be_named and (name or "then" in self.settings):
            self.set_key("line", drawn.line_name)
        elif name or drawn is not self.root.end:
            self.comment_out(having(Trait.REFERS_TO_MOVES | Trait.REFERS_TO_POSITION))

    @contextmanager
    def playing_from(self, node: Node) -> Iterator[Game]:
        """Lend the game as it stands at ``node``, for the length of a ``with`` block.

        Any moves that are played on it in the block become a new line, as ``node``'s last child.
        """
        game, path, shared, ahead = self._cursor, self._cursor_path, node, []
        while not (shared.number < len(path) and path[shared.number] is shared):
            assert shared.parent
            ahead.append(shared)
            shared = shared.parent
        if shared.number < game.move_count - shared.number:  # It is quicker to start again.
            game = self._cursor = game.after(shared.number)
        game.take_back_to(shared.number)
        del path[shared.number + 1 :]
        for each in reversed(ahead):
            game.play(each.move or ())
            path.append(each)
        try:
            yield game
            path += node._attach(game.turns_after(node.number))
        finally:
            game.take_back_to(len(path) - 1)

    def check(self) -> None:
        """Raise an error if a key, tag, comment or result was set to what no file could hold."""
        lists = [self.comments, *self.settings.values(), *self.key_comments.values()]
        for texts in (*lists, list(self.tags.values()), *(n.comments for n in self.root.walk())):
            if isinstance(texts, str) or not all(isinstance(each, str) for each in texts):
                raise TypeError(
                    f"a tag is text, and comments and a key's values are lists of text: {texts!r}"
                )
        if self.result and not re.fullmatch(RESULTS, self.result):
            raise InputError(f"a result is 1-0, 0-1, 1/2-1/2 or *, not {quoted(self.result)}")

    def copy(self) -> Self:
        return self.excerpt()

    def excerpt(
        self,
        last: Node | None = None,
        *,
        only: Collection[Node] | None = None,
        comments: bool = True,
    ) -> Self:
        """Return a copy that has no moves after ``last``.

        With ``only``, it has no moves but those nodes. Without ``comments`` it has no tags, result,
        unread lines or other programs' commands either. A review's commands stay.
        """
        twin = type(self)(Game.from_position(self.start))
        twin.settings = {key: values.copy() for key, values in self.settings.items()}
        if comments:
            twin.tags, twin.result, twin.comments = self.tags.copy(), self.result, [*self.comments]
            twin.key_comments = {key: [*each] for key, each in self.key_comments.items()}
        pending = [(self.root, twin.root)]
        while pending:
            node, copied = pending.pop()
            copied.annotation = node.annotation
            if node is self._cursor_path[-1]:  # This spares the copy a replay of the game.
                twin._cursor, twin._cursor_path = self._cursor.copy(), [twin.root, *copied.path]
            if comments:
                copied.comments, copied.unread_lines = node.comments, node.unread_lines
            elif node.annotation.commands:
                kept = filter(is_from_a_review, node.annotation.commands)
                copied.annotation = node.annotation._replace(commands=tuple(kept))
            for child in () if node is last else node.children:
                if only is None or child in only:
                    copied.children.append(Node(twin, copied, child.turn))
                    pending.append((child, copied.children[-1]))
        if twin.root.end.turn is not self.root.end.turn:
            twin.forget_result()
        return twin

    def forget_result(self) -> None:
        """Turn the stated result into a comment. Call this when the main line has changed."""
        tags = [name for name, value in result_tags(self).items() if value != "*"]
        stated = [self.result, *map(self.tags.pop, tags)]
        self.comments += [result_comment(each) for each in dict.fromkeys(stated) if each.strip("*")]
        self.result = ""


def is_from_a_review(command: str) -> bool:
    """Return whether a note's ``command`` is one that a review writes."""
    return command.startswith((f"{REVIEW_COMMAND} ", f"{REVIEW_COMMAND}]"))


def result_tags(study: Study) -> dict[str, str]:
    """Return the study's ``Result`` tags, in whatever case their names are written."""
    return {name: value for name, value in study.tags.items() if name.lower() == "result"}


def result_comment(result: str) -> str:
    """Return the comment that a stated ``result`` becomes once it is no longer true."""
    return f" The result was {result}"


def counterpart(node: Node, copy: Study) -> Node:
    """Return the node that stands for ``node`` in a ``copy`` or an excerpt of its study."""
    found = copy.root
    for each in node.path:
        found = next(child for child in found.children if child.turn is each.turn)
    return found


def copy_of(node: Node) -> Node:
    """Return the counterpart of ``node`` in a new copy of its study."""
    return counterpart(node, node.study.copy())


def _listed(names: Collection[str]) -> str:
    """Return the end of an error's message, which says what side lines there are."""
    if not names:
        return "this game has none. Write one in brackets after the move that it replaces"
    more = " and more" if len(names) > _LISTED_NAMES else ""
    return f"this game has {', '.join(islice(names, _LISTED_NAMES))}{more}"


def _step(number: int, index: int) -> str:
    """Return a name such as ``12a`` for a side line. After ``z`` comes ``aa``, as in columns."""
    return f"{number}{column_name(index, 'algebraic').lower()}"

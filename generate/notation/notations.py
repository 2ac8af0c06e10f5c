"""The five ways of writing a move, and the scanner that splits text into moves."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import InputError, quoted
from ..rules import SPOTS, Address, Spot

# What counts as a space: the semicolon, and what editors and web pages leave without showing it.
_SPACES = ";\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a"
_MOVE_NUMBER = r"[0-9]{1,6}(?:\.+|\))"
_NUMBER = r"[-+]?[0-9]{1,100}"
_END = r"(?:(?<=[])])|(?=[\s,]|$))"  # a token must not run on into other text
_COMPASS = dict(zip(("nw", "n", "ne", "w", "c", "e", "sw", "s", "se"), SPOTS, strict=True))
_XY = {(str(x), str(y)): (x, y) for x, y in SPOTS}


class Token(NamedTuple):
    """One bare spot, or spots that make up one move."""

    spots: Address
    offset: int
    player: str = ""
    """Whose move the text says it is, if it says."""


class Unreadable(InputError):
    """Text at ``offset`` that is not a move."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


class Notation(NamedTuple):
    move: str
    """A pattern for one token."""
    decode: Callable[[str, int], Address]
    """From a token and the depth to its spots."""
    example: str
    flat: bool = False
    """Whether a token is a whole cell on the flat grid, which takes the depth to decode."""
    noise: str = _MOVE_NUMBER
    """A pattern for what is skipped."""
    players: str = ""
    """The letters with which a token may start to say whose move it is."""

    def words(self, text: str) -> Iterator[re.Match[str]]:
        """Find each token without decoding it, and stop at anything else."""
        for space in _SPACES:
            text = text.replace(space, " ")
        # Early releases of Python 3.11 mishandle a possessive repeat of a group, (...)*+, so the
        # patterns here use an atomic group, which means the same.
        pattern = rf"(?>(?:\s+|{self.noise})*)(?:(?P<move>{self.move}),?|(?P<junk>\S+)|\Z)"
        for match in re.finditer(pattern, text):
            if match["junk"]:
                # Part of the word may have passed for a move number, as in 1.1/2.0.
                word = match[0].split()[-1]
                raise Unreadable(
                    f"{quoted(word)} is not a move; {self.example}", match.end() - len(word)
                )
            if match["move"]:
                yield match

    def tokens(self, text: str, depth: int) -> Iterator[Token]:
        for match in self.words(text):
            word, offset = match["move"].lower(), match.start("move")
            player = word[0].upper() if word[0] in self.players else ""
            try:
                spots = self.decode(word, depth)
            except InputError as error:
                problem = f"{quoted(match['move'])} is off the board: {error}"
                raise Unreadable(problem, offset) from None
            yield Token(spots, offset, player)


def _joined(spot: str) -> str:
    """A pattern for spots joined by slashes. ``1,1,1`` is not a spot with something after it."""
    return rf"(?:{spot})(?>(?:\s*+/\s*+(?:{spot}))*){_END}(?!\s*+/|,[0-9])"


def _pair(between: str) -> str:
    """A pattern for two numbers, with or without brackets."""
    pair = rf"{_NUMBER}{between}{_NUMBER}"
    return rf"{pair}|\(\s*+{pair}\s*+\)|\[\s*+{pair}\s*+\]"


def _decode_xy(word: str, _depth: int) -> Address:
    numbers = re.findall(_NUMBER, word)
    try:
        return tuple([_XY[pair] for pair in zip(numbers[::2], numbers[1::2], strict=True)])
    except KeyError:
        raise InputError("spots run from 0 to 2, column first") from None


def _decode_compass(word: str, _depth: int) -> Address:
    return tuple(_COMPASS[point.strip()] for point in word.split("/"))


def _decode_rowcol(word: str, depth: int) -> Address:
    row, column = map(int, re.findall(_NUMBER, word))
    if not (0 <= row < 3**depth and 0 <= column < 3**depth):
        raise InputError(f"at depth {depth}, rows and columns run from 0 to {3**depth - 1}")
    return _cell_at(column, row, depth)


def _decode_index(word: str, depth: int) -> Address:
    index = int(word.lstrip("xo"))
    if index >= 9**depth:
        raise InputError(f"at depth {depth}, indexes run from 0 to {9**depth - 1}")
    return tuple(SPOTS[digit] for digit in _digits(index, 9, depth))


def _decode_algebraic(word: str, depth: int) -> Address:
    square = word.rstrip("+#!?")
    letters = square.rstrip("0123456789")
    rank, side = int(square[len(letters) :]), 3**depth
    column = 0
    for letter in letters:  # A to Z, then AA, as in a spreadsheet
        column = column * 26 + ord(letter) - ord("a") + 1
    if not (1 <= column <= side and 1 <= rank <= side):
        raise InputError(f"depth {depth} has {side} columns from A, and ranks 1 to {side}")
    return _cell_at(column - 1, side - rank, depth)


def _cell_at(column: int, row: int, depth: int) -> tuple[Spot, ...]:
    return tuple(zip(_digits(column, 3, depth), _digits(row, 3, depth), strict=True))


def _digits(number: int, base: int, count: int) -> list[int]:
    return [number // base**power % base for power in reversed(range(count))]


NOTATIONS = {
    "xy": Notation(
        _joined(_pair(r"\s*+,\s*+")),
        _decode_xy,
        "write a spot as column,row and join spots with /, as in 1,0/2,1",
    ),
    "compass": Notation(
        _joined("(?ai:[ns][ew]?|[ewc])"),
        _decode_compass,
        "compass spots are NW N NE W C E SW S SE, joined as in N/E",
    ),
    "rowcol": Notation(
        "(?:" + _pair(r"(?:\s*+,\s*+|\s++)") + ")" + _END,
        _decode_rowcol,
        "a rowcol move is a row and a column, as in 1 5",
        flat=True,
    ),
    "index": Notation(
        rf"[xoXO]?[0-9]{{1,100}}(?:(?=[]xoXO&])|{_END})",
        _decode_index,
        "an index move is one number, as in 14 or x14",
        flat=True,
        noise=rf"{_MOVE_NUMBER}|(?<!\S)\S{{0,200}}?(?i:actions)=|&\S*|[][]",
        players="xo",
    ),
    "algebraic": Notation(
        rf"[a-zA-Z]{{1,40}}[0-9]{{1,100}}[+#!?]*{_END}",
        _decode_algebraic,
        "an algebraic move is a column letter and a rank, as in F8",
        flat=True,
        noise=rf'{_MOVE_NUMBER}|\[\w+\s+"[^\n]*|\{{[^}}]*\}}|1-0|0-1|1/2-1/2|\xbd-\xbd|\*',
    ),
}


def parse_address(text: str) -> Address:
    """Read one address in ``xy``. No spots at all is the whole board."""
    return tuple(spot for token in NOTATIONS["xy"].tokens(text, 0) for spot in token.spots)

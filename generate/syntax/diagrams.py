"""Positions as people and programs write them: grids, strings, and sentences about a grid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from ..errors import quoted
from ..rules import SPOTS, Address, Position, Result, format_address, setup_of
from ..rules.address import board_name, cell_at
from . import grids
from .source import ParseError

HOW_TO_GIVE_A_POSITION = "give a position as a grid of x, o and . in a file, or with --set"

_LINK = r"(?:\S{0,200}?state=)?"
_UTTT_AI = rf"{_LINK}([0-3]{{91}}[0-9][0-3])(?:&\S*)?"
_ULTIMATTT = r"([xo]);([.xo@#]{9});((?:[.xo]{9}/){8}[.xo]{9})"
_BY_BOARD = r"((?:[.xo1-9]{1,9}/){8}[.xo1-9]{1,9})[ \t]+([xo])[ \t]+([0-9-])"
_ADDRESS = r"[0-2],[0-2](?>(?:/[0-2],[0-2]){0,100})"
_BOARDS = r"(?:board|group)s?\s++[0-2][0-2,/;\s]*+(?:and\s+[0-9,]+\s+more)?\."

SENTENCE = (
    rf"(?:[XO] has won|Drawn:|Set outright:) {_BOARDS}|(?:[XO] wins|Draw|Under \w+ rules)\."
    rf"|[XO] to play(?: anywhere| in (?:board|group) {_ADDRESS})?\.|(?:Board|Group) {_ADDRESS}$"
    r"|Current player: *-?[0-9]+[^\S\n]*$|Forced board: *\w+[^\S\n]*$"
)
"""A pattern for what our own text, and OpenSpiel's, says beneath a grid."""

_LONGEST_GRID = 400  # lines; the largest grid has 81 rows, and rules or gaps between them
_LONGEST_ROW = 2_000  # characters
_GRID_CHARACTERS = f'xoXO?{grids.EMPTY}{grids.BARS}{grids.RULING},;" \t\xa0\u2026'
_SURE_SIGN_OF_A_GRID = f"[xoXO?._{grids.BARS}\u00b7\u2026]"
_RESULT_SIGNS: dict[str, Result] = {
    "1": "X",
    "2": "O",
    "3": "draw",
    "x": "X",
    "o": "O",
    "#": "draw",
}


@dataclass
class Diagram:
    """A position as it was written, before the engine has judged it."""

    offset: int
    depth: int | None = None
    placed: dict[Address, Result] = field(default_factory=dict)
    stated: dict[Address, Result | None] = field(default_factory=dict)
    """The results that the text claims for boards. ``None`` claims that one is undecided."""
    legal_cells: list[Address] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)
    """Who is to move, the region and the rules, as a game file's ``key: value`` lines give them."""

    def add(self, text: str, offset: int, notation: str) -> None:
        """Add what one ``DIAGRAM`` token says: a grid, a position string, or a sentence."""
        if re.fullmatch(SENTENCE, text, re.MULTILINE):
            self._read_sentence(text, offset)
            return
        if self.depth:
            raise ParseError("this is a second position; give each one a file of its own", offset)
        self.offset, self.depth = offset, 2
        if match := re.fullmatch(_UTTT_AI, text):
            self._read_uttt_ai(match[1])
        elif match := re.fullmatch(_ULTIMATTT, text.lower()):
            self._read_ultimattt(*match.groups())
        elif match := re.fullmatch(_BY_BOARD, text, re.IGNORECASE):
            self._read_by_board(match[1], match[2], match[3], notation)
        else:
            self.depth, marks, self.legal_cells = grids.read_grid(text, offset)
            self.placed |= marks

    def _read_sentence(self, text: str, offset: int) -> None:
        boards = [_address(each) for each in re.findall(_ADDRESS, text)]
        if text.startswith(("Board", "Group")):
            raise ParseError(
                "this text shows just one board or group, so it cannot be read back;"
                " save the position with --format game",
                offset,
            )
        if text.startswith(("Current", "Forced")):
            self._read_openspiel(text, offset)
        elif text.startswith("Under"):
            self.keys["rules"] = text.split()[1]
        elif " to play" in text:
            self.keys["to-move"] = text[0]
            if boards or "anywhere" in text:
                self.keys["region"] = format_address(boards[0]) if boards else "any"
        elif text.startswith("Set"):
            self.placed |= {b: result for b in boards if (result := self.stated.pop(b, None))}
        else:
            result = "draw" if text.startswith("Draw") else _RESULT_SIGNS[text[0].lower()]
            for board in boards or [()]:
                if self.stated.setdefault(board, result) != result:
                    name = board_name(board, self.depth or 0)
                    raise ParseError(f"{name} is given two results", offset)

    def _read_openspiel(self, line: str, offset: int) -> None:
        name, _, value = line.partition(":")
        value = value.strip().lower()
        if name == "Current player" and value in ("0", "1"):
            self.keys["to-move"] = "xo"[int(value)]
        elif name == "Forced board" and re.fullmatch("any|[0-8]", value):
            self.keys["region"] = value if value == "any" else format_address((SPOTS[int(value)],))
        elif not value.startswith("-"):  # A finished game has a player below zero.
            expected = "0 or 1" if name == "Current player" else "0 to 8, or any"
            raise ParseError(f"{name} must be {expected}, not {quoted(value)}", offset)

    def _read_uttt_ai(self, digits: str) -> None:
        cells, boards = digits[:81], digits[81:90]
        player, region, result = digits[90], digits[91], digits[92]
        if "3" in cells or player not in "12":
            raise ParseError(
                "in a uttt.ai position, each cell is 0, 1 or 2, and the player is 1 or 2",
                self.offset,
            )
        self._read_boards(cells, "xo"[int(player) - 1], int(region) if region != "9" else None)
        self.stated = {(s,): _RESULT_SIGNS.get(sign) for s, sign in zip(SPOTS, boards, strict=True)}
        self.stated[()] = _RESULT_SIGNS.get(result)

    def _read_ultimattt(self, player: str, boards: str, cells: str) -> None:
        if boards.count("@") > 1:
            raise ParseError("only one board can be marked @, as the one to play in", self.offset)
        region = boards.index("@") if "@" in boards else None
        self._read_boards(cells.replace("/", ""), player, region)
        signs = zip(SPOTS, boards, strict=True)
        self.stated = {(spot,): _RESULT_SIGNS.get(sign) for spot, sign in signs if sign != "@"}

    def _read_by_board(self, groups: str, player: str, region: str, notation: str) -> None:
        if notation not in ("1-9", "0-8"):
            raise ParseError(
                "this is a position, but programs differ on whether its nine groups are boards or"
                " rows. If they are boards, add --notation 1-9 (or 0-8, if the board to play in"
                f" counts from 0). If they are rows, {HOW_TO_GIVE_A_POSITION}",
                self.offset,
            )
        is_like_ufen = bool(re.fullmatch("[1-9XO/]+[XO][0-9]", groups + player + region))
        boards = re.sub("[1-9]", lambda run: "." * int(run[0]), groups.lower()).split("/")
        for number, board in enumerate(boards, start=1):
            if len(board) != len(SPOTS):
                problem = f"group {number} of this position has {len(board)} cells, but needs 9"
                raise ParseError(problem, self.offset)
        index = None if region == "-" else int(region) - int(notation[0])
        if index is not None and not 0 <= index < len(SPOTS):
            raise ParseError(f"the board to play in must be {notation}, or - for any", self.offset)
        cells, player = "".join(boards), player.lower()
        if is_like_ufen or _only_fits_as_rows(cells, player, index):
            raise ParseError(
                "this position seems to be written in nine rows, as UFEN is, and not board by"
                f" board; {HOW_TO_GIVE_A_POSITION}"
                + (". If its groups are boards, write it in small letters" if is_like_ufen else ""),
                self.offset,
            )
        self._read_boards(cells, player, index)

    def _read_boards(self, cells: str, player: str, region: int | None) -> None:
        """Take in the 81 ``cells`` of a game of depth 2, which are listed board by board."""
        for address, sign in zip(_cells_by_board(), cells, strict=True):
            if sign in _RESULT_SIGNS:
                self.placed[address] = _RESULT_SIGNS[sign]
        self.keys["to-move"] = player
        self.keys["region"] = "any" if region is None else format_address((SPOTS[region],))


def _only_fits_as_rows(cells: str, player: str, region: int | None) -> bool:
    """Return whether an opponent's mark sends to ``region`` only if ``cells`` are in rows."""
    if region is None:
        return False
    theirs = [index for index, sign in enumerate(cells) if sign not in (".", player)]
    as_boards = {SPOTS[index % 9] for index in theirs}
    as_rows = {cell_at(index % 9, index // 9, 2)[-1] for index in theirs}
    return SPOTS[region] in as_rows - as_boards


def as_uttt_ai(position: Position) -> str | None:
    """Return a position as the 93 digits of uttt.ai, or ``None`` if they cannot say all of it."""
    setup, digits = setup_of(position), {None: "0", "X": "1", "O": "2", "draw": "3"}
    has_region = setup.sent_to is not None or position.result
    if position.depth != 2 or setup.placed != position.marks or not has_region:
        return None
    places = [*_cells_by_board(), *((spot,) for spot in SPOTS)]
    region = SPOTS.index(setup.sent_to[0]) if setup.sent_to else 9
    held = "".join(digits[position.holder(place)] for place in places)
    return f"{held}{digits[position.to_move or 'X']}{region}{digits[position.result]}"


def string_at(text: str, offset: int) -> re.Match[str] | None:
    """Match the position string that starts at ``offset``, if one does."""
    return _string_pattern().match(text, offset)


def grid_at(text: str, space_start: int, space_end: int) -> re.Match[str] | None:
    """Match the grid, if any, that holds the first character after a stretch of space.

    Empty rows of a spreadsheet are only commas, so the grid may start within that space.
    """
    start = text.rfind("\n", 0, space_end) + 1
    for _ in range(_LONGEST_GRID):
        above = text.rfind("\n", 0, max(0, start - 1)) + 1
        if above == start or above < space_start or not _is_empty_row(text[above : start - 1]):
            break
        start = above
    match = _grid_pattern().match(text, start) if start >= space_start else None
    return match if match and re.search(_SURE_SIGN_OF_A_GRID, _uncommented(match[0])) else None


def looks_like_a_position(text: str) -> bool:
    """Return whether ``text``, which is no move, is likely some other program's position."""
    signs = re.sub(r"""[\s,;|/\[\]()"']""", "", text.lower())
    has_cells = re.search(r"^[0-2]{81}$|[-.xo_*e#@]{81}", signs) or re.search("[0-2]{81}", text)
    has_rows = re.search(r"(?:[-.xo_0-9]{1,11}[/|]){8}", text.lower()) and re.search("[xo]", signs)
    return bool(has_cells or has_rows or re.search(r"state=[0-9]{9}", text))


def stray_sign_in_row(line: str) -> str:
    """Return the one character that keeps ``line`` from being a row of a grid, or ``""``."""
    strays = re.findall(f"[^{_GRID_CHARACTERS}]", line)
    cells = re.findall("[xoXO._]", line)
    is_row = len(cells) >= 2 * len(strays) + 3 or (len(strays) == 1 and len(line.strip()) == 3)
    return str(strays[0]) if strays and is_row and len(cells) > 1 else ""


def is_grid_of_digits(lines: str) -> bool:
    """Return whether the first three lines are rows of ``0``, ``1``, ``2`` and empty cells."""
    rows = [re.sub(r"[\s,;|\"]", "", line) for line in lines.split("\n")[:3]]
    is_grid = len(rows) == 3 and all(re.fullmatch("[-._012]{3}|[-._012]{9}", row) for row in rows)
    return is_grid and len(set(map(len, rows))) == 1


def _is_empty_row(line: str) -> bool:
    return len(line) < _LONGEST_ROW and bool(re.fullmatch(r'(?:[ "]*+[,;\t]){2,}[ "]*', line))


def _uncommented(text: str) -> str:
    return re.sub("#.*", "", text)


def _address(text: str) -> Address:
    return tuple((int(spot[0]), int(spot[2])) for spot in text.split("/"))


def _cells_by_board() -> Iterator[Address]:
    return ((board, cell) for board in SPOTS for cell in SPOTS)


@cache
def _string_pattern() -> re.Pattern[str]:
    return re.compile(rf'(?P<diagram>{_UTTT_AI}|(?i:{_ULTIMATTT}|{_BY_BOARD}))(?![^\s"`])')


@cache
def _grid_pattern() -> re.Pattern[str]:
    line = rf"[{_GRID_CHARACTERS}]{{0,{_LONGEST_ROW}}}+(?:#.*)?$"
    return re.compile(rf"(?P<diagram>{line}(?>(?:\n{line}){{0,{_LONGEST_GRID}}}))", re.MULTILINE)

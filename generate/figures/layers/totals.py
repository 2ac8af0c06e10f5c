"""A review's table of how many mistakes each player made."""

from collections.abc import Iterator, Mapping

from ...phrases import Phrasebook
from ...rules import Player
from ...scene.shapes import Shape
from ...scene.text_layout import LEADING, centred, fitted
from ...study.mistakes import Totals
from ..layout import Block
from ..signs import sign
from ..theme import Theme
from ..viewport import Box

_ROWS = ("totals-doubtful", "totals-mistakes", "totals-blunders")
_LABEL_LEFT, _LABEL_WIDTH = 22, 36
_COLUMNS: dict[Player, float] = {"X": 64, "O": 76}
_SIGN_SIZE = 1.7  # ems


def rows_of_totals(
    words: Phrasebook, counts: Mapping[Player, Totals]
) -> Iterator[tuple[str, int, int]]:
    """Yield the name of each kind of mistake that was made, with X's count and O's."""
    for key, by_x, by_o in zip(_ROWS, counts["X"], counts["O"], strict=True):
        if by_x or by_o:
            yield words.say(key), by_x, by_o


def totals(theme: Theme, words: Phrasebook, counts: Mapping[Player, Totals]) -> Iterator[Block]:
    """Yield a table with a row for each kind of mistake that was made, or nothing if none was."""
    em, paint = theme.em, theme["text"]
    if not (rows := list(rows_of_totals(words, counts))):
        return
    size = em * _SIGN_SIZE
    shapes: list[Shape] = [
        sign(player, Box(x - size / 2, em - size / 2, size), theme[player])
        for player, x in _COLUMNS.items()
    ]
    for row, (kind, *numbers) in enumerate(rows, start=1):
        y = em * (1 + row * LEADING)
        label = centred(kind, _LABEL_LEFT, y, em, paint)._replace(anchor="start")
        shapes.append(fitted(label, _LABEL_WIDTH))
        columns = zip(numbers, _COLUMNS.values(), strict=True)
        shapes += [centred(str(number), x, y, em, paint) for number, x in columns]
    yield Block("totals", tuple(shapes), round(em * (2.3 + len(rows) * LEADING), 1))

"""Drawing the characters that our font lacks in the machine's own fonts.

A line is split into runs: stretches of text that are all in our font, or all foreign to it. Given a
whole line, resvg would set all of it in whichever font has the unusual character.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from ...errors import InputError
from ...scene.keyframes import Group, Node, every_shape
from ...scene.scene import Scene
from ...scene.shapes import ANCHORS, Paint, Rect, Style, Text
from ...scene.text_layout import POP_DIRECTION, RIGHT_TO_LEFT, has_glyph, text_width
from ..fonts import visible_characters

if TYPE_CHECKING:
    from PIL import Image

FOREIGN = "foreign"
"""The name of a group whose text is set in the machine's fonts."""

_NO_SUCH_CHARACTER = "\U0010fffd"
_SPECIMEN_SIZE = 32
_BEARING = 0.06  # ems between a run's last ink and its end
_VARIATIONS = re.compile("[\ufe0e\ufe0f]")
# A flag, a skin tone or a joined emoji is several characters that only some fonts make one of.
_COMPOUND_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\u20e3]"
    "|[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?\u200d"
)


class Typesetter:
    """Splits lines of text into pieces for our own font and pieces for the machine's fonts.

    ``paint`` is a callback that renders a scene, with which the latter are measured.
    """

    def __init__(self, paint: Callable[[Scene], "Image.Image"]) -> None:
        self._paint = paint
        self._width = cache(self._measure)

    def check(self, nodes: Iterable[Node]) -> None:
        """Raise `InputError` if any text in ``nodes`` would come out as empty boxes."""
        texts = {shape.text for shape in every_shape(nodes) if isinstance(shape, Text)}
        if emoji := next(filter(None, map(_COMPOUND_EMOJI.search, sorted(texts))), None):
            raise InputError(
                f"the flag or joined emoji at U+{ord(emoji[0][0]):04X} cannot be drawn in a png or"
                " gif; leave it out, or write an svg"
            )
        unusual = sorted({char for text in texts for char in _plain(text) if _is_foreign(char)})
        failures = [self._specimen(text).tobytes() for text in " " + _NO_SUCH_CHARACTER if unusual]
        for char in unusual:
            if unicodedata.category(char) != "Mn" and self._specimen(char).tobytes() in failures:
                raise InputError(
                    f"no font on this machine has {char!r} (U+{ord(char):04X}), which the figure"
                    " uses; install a font that has it, or write an svg"
                )

    def set(self, still: Iterable[Node]) -> tuple[Node, ...]:
        """Return the unanimated nodes ``still``, with their text made ready for resvg.

        A line with characters that our font lacks becomes several texts side by side, so that only
        those characters are drawn in the machine's fonts.
        """
        done: list[Node] = []
        for node in still:
            if isinstance(node, Group):
                done.append(node._replace(nodes=self.set(node.nodes)))
            elif isinstance(node, Text) and not node.text.isascii():
                done += self._in_runs(node._replace(text=_plain(node.text)))
            else:
                done.append(node)
        return tuple(done)

    def _in_runs(self, line: Text) -> Iterator[Node]:
        if not any(map(_is_foreign, line.text)):
            yield line
            return
        is_leftward = line.text.startswith(RIGHT_TO_LEFT)
        runs = list(_runs(line.text.strip(RIGHT_TO_LEFT + POP_DIRECTION)))[
            :: -1 if is_leftward else 1
        ]
        widths = [
            line.size
            * (self._width(run, line.bold) if is_foreign else text_width(run, bold=line.bold))
            for run, is_foreign in runs
        ]
        left = line.x - sum(widths) * ANCHORS[line.anchor]
        for (run, is_foreign), width in zip(runs, widths, strict=True):
            run = f"{RIGHT_TO_LEFT}{run}{POP_DIRECTION}" if is_leftward else run
            text = line._replace(text=run.replace(" ", "\xa0"), x=left, anchor="start")
            yield Group(FOREIGN, (text,)) if is_foreign else text
            left += width

    def _measure(self, run: str, bold: bool) -> float:
        ink = self._specimen(run, bold=bold).getbbox()
        return ink[2] / _SPECIMEN_SIZE + _BEARING if ink else 0

    def _specimen(self, text: str, *, bold: bool = False) -> "Image.Image":
        size = _SPECIMEN_SIZE
        letters = Text(text, 0, size * 1.4, size, Style(Paint("#000000")), "start", bold)
        bounds = Rect(0, 0, 2 * size * len(text), 2 * size)
        return self._paint(Scene(bounds, bounds.width, None, (Group(FOREIGN, (letters,)),), "", ""))


def _plain(text: str) -> str:
    return _VARIATIONS.sub("", unicodedata.normalize("NFC", text))


def _is_foreign(char: str) -> bool:
    return not has_glyph(char) and any(visible_characters(char))


def _runs(text: str) -> Iterator[tuple[str, bool]]:
    """Split ``text`` into runs, and yield each with whether it is foreign.

    Spaces, digits and punctuation between two foreign runs join them into one.
    """
    pieces = [("".join(run), is_foreign) for is_foreign, run in groupby(text, _is_foreign)]
    joined = (
        (run, is_foreign or (0 < index < len(pieces) - 1 and not any(map(str.isalpha, run))))
        for index, (run, is_foreign) in enumerate(pieces)
    )
    for is_foreign, some in groupby(joined, key=lambda piece: piece[1]):
        yield "".join(run for run, _ in some), is_foreign

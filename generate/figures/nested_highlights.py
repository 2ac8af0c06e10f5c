"""The nested highlights of a move: one on each prefix of its address, in a colour of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from ..rules import Address, Game
from ..scene.keyframes import Node
from ..scene.shapes import Shape, Style, restyled
from .theme import HighlightStyle, Theme
from .viewport import LINED_SHARE, Viewport

_OVER_A_VEIL = 0.55  # The sign of a closed board shows through a highlight of this opacity.
_SMALLEST = 1.5  # pixels
_SEEN_LEVELS = 7  # Highlights further in than this are under a pixel at any size.


class Highlights(NamedTuple):
    """Drawn highlights, split by whether they go under or over the board's lines and marks."""

    beneath: tuple[Node, ...]
    """The highlights that lie under the lines and marks."""
    above: tuple[Node, ...]
    """The highlights in closed boards, which go on top so that they are not covered too."""


class NestedHighlights:
    """Draws the highlights of a game's last move, one on each prefix of its address.

    It also draws them for what is left of the address as a zoom drops spots from its front.
    """

    def __init__(self, game: Game, theme: Theme) -> None:
        position = game.position
        just_closed = {each.board for turn in game.turns[-1:] for each in turn.closed}
        self._veiled = set(filter(position.is_closed, position.boards)) - just_closed
        self.tones = theme.zoom_tones(game.depth)
        """The style of the highlight on each prefix of the move, indexed by the prefix's length."""

    def highlights(
        self,
        view: Viewport,
        path: Address,
        stage: int,
        lengths: Iterable[int],
        *,
        outline: float | None = None,
    ) -> Highlights:
        """Draw the highlights on the prefixes of ``path`` that have the given ``lengths``.

        ``stage`` is how many spots of the move were dropped to leave ``path``. ``outline`` fixes
        the outline's width as a fraction of each highlight's side, so that it looks alike at any
        scale.
        """
        beneath: list[Shape] = []
        above: list[Shape] = []
        for length in (length for length in lengths if length <= len(path)):
            place = path[:length]
            box = view.locate(place) if length <= len(view.focus) + _SEEN_LEVELS else None
            if box is None or box.size < view.pixel * _SMALLEST:
                continue
            square = box.square(_style(self.tones[stage + length], box.size * LINED_SHARE, outline))
            if self._is_veiled(view, place):
                above.append(restyled(square, fill_opacity=_OVER_A_VEIL))
            elif stage == 0 and length == view.depth - 1 and view.levels > 2:
                # The gaps round this tile would cut its outline. Later stages have the frame there.
                beneath.append(square._replace(style=Style(square.style.fill)))
                above.append(restyled(square, fill=None))
            else:
                beneath.append(square)
        return Highlights(tuple(beneath), tuple(above))

    def _is_veiled(self, view: Viewport, place: Address) -> bool:
        """Return whether ``place`` lies in a board in view that an earlier move has closed."""
        lengths = range(len(view.focus) + 1, len(place) + 1)
        return any(place[:length] in self._veiled for length in lengths)


def _style(tone: HighlightStyle, side: float, outline: float | None) -> Style:
    return tone.style(side) if outline is None else Style(tone.fill, tone.outline, side * outline)

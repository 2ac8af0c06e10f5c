"""What a block becomes, for its host to put into the page."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_MOST_IMAGES_IN_A_FIGURE = 4  # More may not fit on a page.


class Illustration(NamedTuple):
    """The figure that has been drawn for a block."""

    format: str
    """``html`` for a fragment of a page, or else the format of a whole image."""
    rows: Sequence[Sequence[bytes]]
    """The fragment or image. On paper there may be several images, in rows that fit the page."""
    alt_text: str = ""
    caption: str = ""
    """The caption that is left for the host to set, if it sets captions."""
    is_caption_markup: bool = False
    """Whether the caption was written in the page, and so in its markup. A game file's is text."""
    width: str = ""
    """The length at which to set each image on paper, or ``""`` to leave it at its own."""
    is_animated: bool = False
    """Whether it is an SVG in a page that moves by itself."""
    looks: Sequence[str] = ()
    """The HTML that holds the looks of its live boards. Each must be in its page once."""
    warnings: Sequence[str] = ()
    sources: Sequence[Path] = ()
    """The files that the block names."""
    has_pattern: bool = False
    """Whether it names them by a pattern, which a new file may come to match."""

    @property
    def content(self) -> bytes:
        """The fragment, or the only image."""
        [[content]] = self.rows
        return content

    @property
    def is_live(self) -> bool:
        """Whether it has a board to play on, so that its page needs our script."""
        return bool(self.looks)

    @property
    def rows_before_the_figure(self) -> int:
        """How many rows go before a host's numbered figure, since that cannot run over pages."""
        return len(self.rows) - 1 if sum(map(len, self.rows)) > _MOST_IMAGES_IN_A_FIGURE else 0

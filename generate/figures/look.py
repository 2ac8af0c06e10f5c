"""The look of a figure: a paint for each role, the tints that follow, and the size of its type."""

from collections.abc import Iterable
from typing import NamedTuple

from ..options.values import ZOOM_ROLES, Recolor
from ..scene.colors import NONE, Color, edge, from_hex, mix
from ..scene.shapes import Paint, Style
from .palettes import PALETTES
from .viewport import FRAME

EM = 3.4
"""The usual size of running text: 14 pixels when the board is 360."""
WASH = 0.28
"""The opacity of an author's highlight."""


class Tone(NamedTuple):
    """A highlight's fill, and an outline that can be seen on all that it touches."""

    fill: Paint
    outline: Paint

    def style(self, side: float) -> Style:
        return Style(self.fill, self.outline, min(0.4, side / 7))


class Look:
    """Paints by role. ``auto`` is ``light`` with ``dark`` as every paint's alternative."""

    def __init__(
        self,
        theme: str,
        overrides: Iterable[Recolor] = (),
        em: float = EM,
        width: float = FRAME.width,
    ) -> None:
        self.em = em
        """The size of running text."""
        self.width = width
        """The width of one board's picture."""
        self.middle = FRAME.x + width / 2
        names = ("light", "dark") if theme == "auto" else (theme,)
        self._schemes = [_scheme(each, dict(overrides)) for each in names]

    def __getitem__(self, role: str) -> Paint:
        return _paint(scheme[role.lower()] for scheme in self._schemes)

    @property
    def background(self) -> Paint | None:
        return None if self._schemes[0]["background"] is NONE else self["background"]

    def tone(self, role: str, color: Color | None = None) -> Tone:
        """The tone of a role, or of the author's own ``color`` in that role."""
        fills = [color or scheme[role] for scheme in self._schemes]
        outlines = [
            edge(fill, _surfaces(scheme, role, fill))
            for scheme, fill in zip(self._schemes, fills, strict=True)
        ]
        return Tone(_paint(fills), _paint(outlines))

    def zoom_tones(self, depth: int) -> list[Tone]:
        """The tone of each prefix of a move, by its length. Those under 2 are the region's."""
        tones = [self.tone(role) for role in ZOOM_ROLES[: max(1, depth - 1)]]
        if depth == 1:
            return tones * 2
        return [self.tone("region")] * 2 + [tones[i % len(tones)] for i in range(depth - 1)]


def _paint(colors: Iterable[Color]) -> Paint:
    light, *others = colors
    dark = next((other.hex for other in others if other.hex != light.hex), None)
    return Paint(light.hex, dark, light.opacity)


def _scheme(name: str, overrides: dict[str, Color]) -> dict[str, Color]:
    own = {role: from_hex(color) for role, color in PALETTES[name].items()}
    colors = own | overrides
    paper = own["background"] if colors["background"] is NONE else colors["background"]
    tints = {f"{role}-board": mix(paper, colors[role], 0.18) for role in ("x", "o", "draw")}
    return colors | tints | {"paper": paper, "fine-grid": mix(colors["grid"], paper, 0.45)}


def _surfaces(scheme: dict[str, Color], role: str, fill: Color) -> list[Color]:
    """What the outline of a highlight in this role can lie on, the paper first."""
    beneath = [scheme[name] for name in ("paper", "region", "x-board", "o-board", "draw-board")]
    if role == "highlight":
        beneath += [scheme[name] for name in ("last", *ZOOM_ROLES)]
        return [*beneath, mix(scheme["paper"], fill, WASH)]
    if role in ZOOM_ROLES:
        beneath.append(scheme[ZOOM_ROLES[ZOOM_ROLES.index(role) - 1]])
    return [*beneath, fill]

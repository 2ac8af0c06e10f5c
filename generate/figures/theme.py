"""Themes: a colour for each role, and the tints and outlines that follow from them."""

from collections.abc import Iterable
from typing import NamedTuple

from ..colors import NONE, Color, edge, from_hex, mix
from ..options.values import ZOOM_ROLES, Recolor
from ..shapes import Paint, Style

# X and O are blue and orange-red, which stay apart under every common colour blindness. In the
# light theme they are as bright as 3:1 contrast with LightSeaGreen allows.
_PALETTES = {
    "light": """
        background=#ffffff grid=#24292f text=#1f2328 x=#0a4ca0 o=#9c2300 draw=#4b5058
        region=#fff3b0 last=#c9efc0 highlight=#8f4fd1 arrow=#115a2b
        zoom1=#fafad2 zoom2=#ffb6c1 zoom3=#90ee90
        zoom4=#add8e6 zoom5=#ffa07a zoom6=#20b2aa
        zoom7=#f5deb3 zoom8=#dda0dd""",
    "dark": """
        background=#15181e grid=#c9d1d9 text=#e8ecf1 x=#79c0ff o=#ffa657 draw=#b4bcc6
        region=#4a4213 last=#1d5232 highlight=#c79bff arrow=#7ee2a0
        zoom1=#4a4517 zoom2=#7a2f4b zoom3=#1f5c32 zoom4=#22496e zoom5=#753c1e zoom6=#0f5856
        zoom7=#4d3d2c zoom8=#5b3673""",
    "print": """
        background=#ffffff grid=#000000 text=#000000 x=#000000 o=#000000 draw=#000000
        region=#f0f0f0 last=#c4c4c4 highlight=#555555 arrow=#000000
        zoom1=#eeeeee zoom2=#bbbbbb zoom3=#f8f8f8 zoom4=#cccccc zoom5=#e6e6e6 zoom6=#aaaaaa
        zoom7=#dddddd zoom8=#b2b2b2""",
}
WASH = 0.28
"""The opacity of an author's highlight."""


class Tone(NamedTuple):
    """A highlight's fill, and an outline that can be seen on all that it touches."""

    fill: Paint
    outline: Paint

    def style(self, side: float) -> Style:
        return Style(self.fill, self.outline, min(0.4, side / 7))


class Theme:
    """Paints by role. ``auto`` is ``light`` with ``dark`` as every paint's alternative."""

    def __init__(self, name: str, overrides: Iterable[Recolor] = ()) -> None:
        names = ("light", "dark") if name == "auto" else (name,)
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
    entries = (entry.split("=") for entry in _PALETTES[name].split())
    own = {role: from_hex(color) for role, color in entries}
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

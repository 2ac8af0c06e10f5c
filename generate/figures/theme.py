"""A figure's theme: a paint for each role, the tints that follow, and the size of its type."""

from collections.abc import Iterable
from typing import NamedTuple

from ..phrases.catalogue import COLOR_KEYS
from ..scene.colors import NONE, Color, contrast, contrasting_shade, from_hex, mix
from ..scene.shapes import Paint, Style
from ..syntax.values import ZOOM_ROLES
from .palettes import PALETTES

EM = 3.6
"""The usual size of running text: 14 pixels when the board is 360."""

_OUTLINE = 0.36
_FRAME = 1.1  # the width of the line round the region
_THICKEST_OUTLINE = 0.1  # as a share of the side of what it goes round
_BOARD_TINT, _PRINTED_BOARD_TINT = 0.2, 0.04  # shares of the winner's colour
_TILE_TINT, _TILE_LINE_TINT = 0.18, 0.52  # shares of the tiles' ink
_PALE_TINT, _TINTS = 0.28, (1, 0.7, 0.5, 0.38, 0.28)  # shares of a highlight's colour
_FINE_GRID_TINT, _DROPPED_TINT = 0.55, 0.16  # shares of the grid's colour
_PALE_MARK = 0.55  # the share of a player's colour in a mark that is too small to read
_MARK_CONTRAST = 3
_PRINTED_SIGN = 0.85  # how black a closed board's sign is, which must not outweigh the region


class HighlightStyle(NamedTuple):
    """A highlight's fill, and an outline that contrasts with everything it may touch."""

    fill: Paint
    outline: Paint
    width: float = _OUTLINE

    def style(self, side: float) -> Style:
        """Return the style for a square of this ``side``. A small square gets a thinner outline."""
        return Style(self.fill, self.outline, min(self.width, side * _THICKEST_OUTLINE))


class Theme:
    """The paints of a figure, looked up by role, as in ``theme["grid"]``.

    The theme ``auto`` is ``light``, with ``dark`` as every paint's alternative.
    """

    def __init__(
        self, name: str, overrides: Iterable[tuple[str, Color]] = (), em: float = EM
    ) -> None:
        self.em = em
        """The size of running text."""
        self._name, self._overrides = name, dict(overrides)
        self._paints: dict[str, Paint] = {}
        self._tones: dict[tuple[str, Color | None], HighlightStyle] = {}
        names = ("light", "dark") if name == "auto" else (name,)
        self._schemes = [_scheme(each, self._overrides) for each in names]

    def __getitem__(self, role: str) -> Paint:
        if role not in self._paints:
            self._paints[role] = _paint(scheme[role.lower()] for scheme in self._schemes)
        return self._paints[role]

    def with_em(self, em: float) -> "Theme":
        """Return the same paints with another size of type."""
        return Theme(self._name, self._overrides.items(), em)

    @property
    def background(self) -> Paint | None:
        return None if self._schemes[0]["background"] is NONE else self["background"]

    @property
    def is_grey(self) -> bool:
        return self._name == "print"

    def tint(self, color: Color | None, *, is_pale: bool) -> Paint:
        """Return an opaque fill for an author's highlight: ``color`` mixed with the background.

        Unless ``is_pale``, it is the strongest mix against which X and O are still legible.
        """

        def tinted(scheme: dict[str, Color]) -> Color:
            own = color or scheme["highlight"]
            shares = (_PALE_TINT,) if is_pale else _TINTS
            fills = [mix(scheme["paper"], own, share * own.opacity) for share in shares]
            inks = scheme["x"], scheme["o"]
            clear = (f for f in fills if all(contrast(f, ink) >= _MARK_CONTRAST for ink in inks))
            return next(clear, fills[-1])

        return _paint(map(tinted, self._schemes))

    def tone(self, role: str, color: Color | None = None) -> HighlightStyle:
        """Return the fill and outline for ``role``, using the author's ``color`` if given."""
        if (role, color) not in self._tones:
            self._tones[role, color] = self._tone(role, color)
        return self._tones[role, color]

    def _tone(self, role: str, color: Color | None) -> HighlightStyle:
        fills = [color or scheme[role] for scheme in self._schemes]
        outlines = [
            contrasting_shade(fill, tuple(_surfaces(scheme, role, fill)))
            for scheme, fill in zip(self._schemes, fills, strict=True)
        ]
        if role == "region":
            is_themed = self.is_grey or role not in self._overrides
            return HighlightStyle(
                _paint(fills), self["frame"] if is_themed else _paint(outlines), _FRAME
            )
        return HighlightStyle(_paint(fills), _paint(outlines))

    def zoom_tones(self, depth: int) -> list[HighlightStyle]:
        """Return the highlight style for each prefix of a move, indexed by the prefix's length."""
        roles = [zoom_role(length, depth) for length in range(depth + 1)]
        tones = {role: self.tone(role) for role in set(roles)}
        return [tones[role] for role in roles]

    def step_tones(self, depth: int) -> list[HighlightStyle]:
        """Return the style of each step of a move in the ladder, outermost first.

        Steps have one colour, which nothing else has, unless the author recolours their level.
        """
        roles = (zoom_role(length, depth) for length in range(1, depth + 1))
        return [self.tone(role if role in self._overrides else "step") for role in roles]

    def color_key(self, role: str, depth: int) -> str | None:
        """Return the name of the phrase for the colour of the zoom ``role``, such as "pink".

        Return ``None`` if the name could be wrong or ambiguous: in a theme other than ``light``,
        for a recoloured role, or at a ``depth`` where the colours repeat.
        """
        if self._name != "light" or role in self._overrides:
            return None
        repeats = depth - 1 > len(ZOOM_ROLES)
        return None if repeats else COLOR_KEYS[ZOOM_ROLES.index(role)]


def zoom_role(length: int, depth: int) -> str:
    """Return the colour role of the highlight on a move's first ``length`` spots.

    The first spot has the role ``dropped``, since sending drops it.
    """
    if depth == 1:
        return ZOOM_ROLES[0]
    return "dropped" if length < 2 else ZOOM_ROLES[(length - 2) % len(ZOOM_ROLES)]


def _paint(colors: Iterable[Color]) -> Paint:
    light, *others = colors
    dark = next((other.hex for other in others if other.hex != light.hex), None)
    return Paint(light.hex, dark, light.opacity)


def _scheme(name: str, overrides: dict[str, Color]) -> dict[str, Color]:
    own = {role: from_hex(color) for role, color in PALETTES[name].items()}
    colors = own | overrides
    paper = own["background"] if colors["background"] is NONE else colors["background"]
    for role in ("x", "o", "draw"):
        color = colors[role]
        colors[f"{role}-board"] = mix(
            paper, color, _PRINTED_BOARD_TINT if name == "print" else _BOARD_TINT
        )
        colors[f"{role}-pale"] = mix(paper, color, _PALE_MARK)
        # The newest mark is reversed out of its player's colour, unless `last` has been given one.
        colors[f"{role}-last"] = overrides.get("last", color)
        colors[f"{role}-on-last"] = color if "last" in overrides else paper
        colors[f"{role}-sign"] = mix(paper, color, _PRINTED_SIGN) if name == "print" else color
    grid, ink = colors["grid"], overrides.get("grid", colors["tile-ink"])
    greys = {
        "tile": mix(paper, ink, _TILE_TINT),
        "tile-line": mix(paper, ink, _TILE_LINE_TINT),
        "fine-grid": mix(paper, grid, _FINE_GRID_TINT),
        "dropped": mix(paper, grid, _DROPPED_TINT),
    }
    return colors | greys | {"paper": paper, "shadow": from_hex("#000000")}


def _surfaces(scheme: dict[str, Color], role: str, fill: Color) -> list[Color]:
    """Return the colours that the outline of a ``role`` highlight can lie on, the paper first."""
    beneath = [
        scheme[name] for name in ("paper", "tile", "region", "x-board", "o-board", "draw-board")
    ]
    if role == "highlight":
        beneath += [scheme[name] for name in ZOOM_ROLES]
        return [*beneath, mix(scheme["paper"], fill, _PALE_TINT)]
    if role in ZOOM_ROLES:
        beneath.append(scheme[ZOOM_ROLES[ZOOM_ROLES.index(role) - 1]])
    return [*beneath, fill]

"""Scenes as pixels, through resvg: no browser, no system library, no font required."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from PIL import Image
from resvg_py import svg_to_bytes

from ... import limits
from ...errors import InputError
from ...scene.cropping import Cropper, Layer
from ...scene.extent import Extent
from ...scene.keyframes import Group
from ...scene.motion import Pose
from ...scene.scene import Scene
from ...scene.shapes import Rect
from ..fonts import FAMILY, font_file
from ..svg.bare import to_bare_svg
from .typesetter import FOREIGN, Typesetter

Pixels = tuple[int, int, int, int]
"""A box of whole pixels: left, top, right and bottom."""

# Left to find a character by itself, resvg may take it from a bold italic.
_OTHER_FAMILIES = "'DejaVu Sans',Arial,'Noto Sans','Liberation Sans'"
_STYLES = (
    f"text{{font-family:'{FAMILY}'}}.ttt-{FOREIGN} text{{font-family:{_OTHER_FAMILIES},'{FAMILY}'}}"
)


class Painter:
    """Cuts unanimated scenes for `as_png` or `as_image` out of one scene, by box and time.

    The constructor raises `InputError` if the scene is too large, or has text that cannot be drawn.
    """

    def __init__(self, scene: Scene) -> None:
        _check_size(scene)
        self._typesetter = Typesetter(as_image)
        self._typesetter.check(scene.nodes)
        self.scene, self._cropper = scene, Cropper(scene.nodes)
        self._pixel = scene.bounds.width / scene.size[0]
        self.whole: Pixels = (0, 0, *scene.size)

    def part(self, time: float, box: Pixels) -> Scene:
        """Return an unanimated scene of everything that shows in ``box`` at ``time`` seconds."""
        bounds = self._bounds(box)
        nodes = self._typesetter.set(self._cropper.seen_through(Extent.of(bounds), time))
        return Scene(bounds, box[2] - box[0], self.scene.background, nodes, "", "")

    def layers(self, time: float, box: Pixels) -> Iterator[Layer]:
        return self._cropper.layers(Extent.of(self._bounds(box)), time)

    def still_of_layers(self, layers: Iterable[Layer], box: Pixels) -> Scene:
        """Return an unanimated scene of ``box`` with only ``layers`` in it, and no background."""
        nodes = self._typesetter.set(Group("", (node,), pose) for node, pose, _ in layers)
        return Scene(self._bounds(box), box[2] - box[0], None, nodes, "", "")

    def in_pixels(self, extent: Extent) -> Extent:
        x, y = self.scene.bounds[:2]
        return extent.to_local(Pose(x, y, self._pixel))

    def _bounds(self, box: Pixels) -> Rect:
        x, y = self.scene.bounds[:2]
        left, top, right, bottom = (side * self._pixel for side in box)
        return Rect(x + left, y + top, right - left, bottom - top)


def as_png(still: Scene) -> bytes:
    """Render the unanimated scene ``still`` as a PNG.

    Our font is loaded only if there is text, and the system's only for text that ours lacks.
    """
    svg = to_bare_svg(still)
    if "<text" not in svg:
        return svg_to_bytes(svg, skip_system_fonts=True)
    return svg_to_bytes(
        svg,
        font_files=[font_file(bold=False), font_file(bold=True)],
        style_sheet=_STYLES,
        skip_system_fonts=f'class="ttt-{FOREIGN}"' not in svg,
    )


def as_image(still: Scene) -> Image.Image:
    return Image.open(BytesIO(as_png(still)), formats=["PNG"])


def _check_size(scene: Scene) -> None:
    width, height = scene.size
    if max(width, height) > limits.RASTER_PIXELS:
        # Narrower panels take more rows, so only a wide picture is sure to fit once shrunk.
        advice = f"use --size {limits.RASTER_PIXELS} or less"
        if height > width:
            advice = "lower --size (for panels, raise it or pick fewer --moves)"
        raise InputError(
            f"{width:,} by {height:,} px is over the limit of {limits.RASTER_PIXELS:,};"
            f" {advice}, or write an svg or a pdf"
        )


def to_png(scene: Scene) -> bytes:
    """Return ``scene`` as a PNG, as it looks without animation."""
    painter = Painter(scene)
    return as_png(painter.part(scene.still_time, painter.whole))

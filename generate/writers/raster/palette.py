"""The colours of a GIF. Flat fills keep their exact values, and few others are spent on edges."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from PIL import Image

from ...scene.colors import Color, from_hex, mix
from ...scene.keyframes import Group, every_shape, walk
from ...scene.scene import Scene
from ...scene.shapes import Shape
from .painter import Painter, as_image

ByteRGB = tuple[int, ...]

_MOST_COLORS = 255  # One more entry stands for no colour at all.
_FLAT_APART = 7  # Pillow could not tell colours apart that were nearer than this.
_EDGE_APART = 48  # Fewer shades on edges make a much smaller file.
_COMMON_SHARE = 0.004  # A colour that covers this much of a picture is a fill, and not an edge.
_GROUND_SHARE = 0.04
_FADED_FILLS, _FADED_STROKES = (0.85, 0.7, 0.55, 0.4, 0.25, 0.12), (0.75, 0.5, 0.25)
_SAMPLE_PIXELS = 200
_SAMPLED_HOLDS, _SAMPLED_GLIDES = 3, 2


def palette_of(scene: Scene) -> list[ByteRGB]:
    """Choose the palette for a GIF of ``scene``.

    The colours of its shapes come first, then the blends found in a few small renderings of it.
    """
    chosen: list[ByteRGB] = []

    def add(color: ByteRGB, apart: float) -> None:
        if len(chosen) < _MOST_COLORS and all(math.dist(color, other) > apart for other in chosen):
            chosen.append(color)

    counts, inks = _sampled_colors(scene), _inks(scene)
    total = counts.total()
    # A translucent tint lies on the paper, or on what covers much of that, such as the tiles.
    wide = (color for color, count in counts.most_common() if count > total * _GROUND_SHARE)
    for ground in (from_hex(scene.paper.color), *(from_hex(f"#{bytes(c).hex()}") for c in wide)):
        for ink, opacity in inks:
            add(tuple(bytes.fromhex(mix(ground, ink, opacity).hex[1:])), _FLAT_APART)
    for color, count in counts.most_common():
        add(color, _FLAT_APART * 2 if count > total * _COMMON_SHARE else _EDGE_APART)
    return chosen


def on_paper(image: Image.Image, scene: Scene) -> Image.Image:
    """Flatten ``image`` onto the paper colour of ``scene``, and return it as RGB."""
    if scene.background and scene.background.opacity == 1:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, scene.paper.color)
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")


def _inks(scene: Scene) -> list[tuple[Color, float]]:
    """Return each colour that the shapes of ``scene`` are painted in, with its opacity."""
    styles = dict.fromkeys(shape.style for shape in every_shape(scene.nodes))
    inks = [(scene.paper, 1.0), *((style.fill, style.fill_opacity) for style in styles)]
    inks += [(style.stroke, style.stroke_opacity) for style in styles]
    # Without its paler shades, a colour that fades would pass through other colours on its way.
    for style in dict.fromkeys(shape.style for shape in _fading_shapes(scene)):
        inks += [(style.fill, style.fill_opacity * share) for share in _FADED_FILLS]
        inks += [(style.stroke, style.stroke_opacity * share) for share in _FADED_STROKES]
    painted = ((from_hex(paint.color), paint.opacity * opacity) for paint, opacity in inks if paint)
    return list(dict.fromkeys(painted))


def _fading_shapes(scene: Scene) -> Iterator[Shape]:
    for node in walk(scene.nodes):
        if isinstance(node, Group) and any(
            key.easing and key.pose.opacity != before.pose.opacity
            for before, key in pairwise(node.motion)
        ):
            yield from every_shape(node.nodes)


def _sampled_colors(scene: Scene) -> Counter[ByteRGB]:
    holds, glides = scene.holds, scene.glides()
    times = [hold.middle for hold in holds[:: -math.ceil(len(holds) / _SAMPLED_HOLDS) or 1]] or [0]
    times += [sum(glide) / 2 for glide in glides[:: math.ceil(len(glides) / _SAMPLED_GLIDES) or 1]]
    painter = Painter(scene._replace(pixels=min(scene.pixels, _SAMPLE_PIXELS)))
    counts: Counter[ByteRGB] = Counter()
    for time in times:
        picture = on_paper(as_image(painter.part(time, painter.whole)), scene)
        found = cast("list[tuple[int, ByteRGB]]", picture.getcolors(picture.width * picture.height))
        counts.update({color: count for count, color in found})
    return counts

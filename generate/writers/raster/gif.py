"""An animation as a GIF: the scene, sampled. One frame at a time is held in memory."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from typing import NamedTuple, cast

from ... import limits
from ...errors import InputError
from ...scene.scene import Scene
from ..registry import Job
from .painter import painter

# isort: split
# This follows the import above, which says how to install what is missing.
from PIL import GifImagePlugin, Image, ImageChops

_SMOOTH, _THRIFTY = 20, 12  # frames a second while something moves
_MOST_SMOOTH_FRAMES = 500  # a longer gif is thrifty: motion is most of its bytes
_SHORTEST = 2  # hundredths: browsers stretch a briefer frame to a tenth of a second
_COLORS = 63
_CLEAR = _COLORS  # the palette's last entry: see through to the frame before, or to the page
_KEEP, _ERASE = 1, 2  # what a viewer does with a frame before it draws the next


class Frame(NamedTuple):
    time: float
    hundredths: int


def write(job: Job) -> bytes:
    scene = job.draw()
    frames = timetable(scene)
    if len(frames) > limits.GIF_FRAMES:
        raise InputError(
            f"this gif needs {len(frames):,} frames, and the limit is {limits.GIF_FRAMES:,};"
            " pick fewer moves with --moves A-B, raise --speed, or write an svg"
        )
    with painter(scene) as paint:

        def picture(time: float) -> Image.Image:
            return Image.open(BytesIO(paint(scene.at(time)))).convert("RGBA")

        palette = _palette(map(picture, _representative_times(scene)))
        return b"".join(_encode(job.progress(frames), picture, palette, loops=scene.loops))


def timetable(scene: Scene) -> list[Frame]:
    """One long frame for each hold, and short ones for the motion that leads to it."""
    frames = _frames(scene, _SMOOTH)
    return frames if len(frames) <= _MOST_SMOOTH_FRAMES else _frames(scene, _THRIFTY)


def _frames(scene: Scene, rate: int) -> list[Frame]:
    spans, now = [], 0.0
    for hold in scene.holds:
        count = math.ceil((hold.start - now) * rate - 1e-6)
        step = (hold.start - now) / max(count, 1)
        spans += [(now + i * step, now + (i + 1) * step) for i in range(count)]
        spans.append((hold.start, now := hold.end))
    # Rounding each end, not each length, keeps the whole in time with the SVG.
    frames, shown = [], 0
    for start, end in spans:
        length = round(end * 100 + 1e-6) - shown
        if length >= _SHORTEST or end == now:
            frames.append(Frame((start + end) / 2, max(length, _SHORTEST)))
            shown += length
    return frames


def _representative_times(scene: Scene) -> list[float]:
    """Enough moments to meet every colour: the first holds, some later ones, and motion."""
    holds = scene.holds
    spread = holds[:: -max(1, len(holds) // 5)]
    times = {hold.middle for hold in (*holds[:9], *spread)}
    return sorted(times | {(start + end) / 2 for start, end in scene.glides()[:2]})


def _palette(pictures: Iterable[Image.Image]) -> Image.Image:
    """The commonest colours that are not alike, so that flat fills keep their exact values."""
    counts: Counter[tuple[int, ...]] = Counter()
    for picture in pictures:
        found = picture.getcolors(picture.width * picture.height)
        for count, color in cast("list[tuple[int, tuple[int, ...]]]", found):
            counts[color[:3]] += count if color[3] >= 128 else 0
    chosen: list[tuple[int, ...]] = []
    for color, _ in counts.most_common():
        apart = 8 if len(chosen) < 16 else 36
        if len(chosen) < _COLORS and all(math.dist(color, other) > apart for other in chosen):
            chosen.append(color)
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for color in chosen for channel in color])
    return palette


def _encode(
    frames: Iterable[Frame],
    picture: Callable[[float], Image.Image],
    palette: Image.Image,
    *,
    loops: bool,
) -> Iterator[bytes]:
    before = None
    for frame in frames:
        rgba = picture(frame.time)
        image = rgba.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
        if before is None:
            yield from _header(image, loops=loops)
        patch, box, disposal = image.copy(), (0, 0, *image.size), _KEEP
        if (see_through := _mask(rgba.getchannel("A"), lambda alpha: alpha < 128)).getbbox():
            patch.paste(_CLEAR, mask=see_through)
            disposal = _ERASE
        elif before is not None:
            change = ImageChops.difference(_indexes(before), _indexes(image))
            patch.paste(_CLEAR, mask=_mask(change, lambda amount: amount == 0))
            box = change.getbbox() or (0, 0, 1, 1)
        yield from GifImagePlugin.getdata(
            patch.crop(box),
            box[:2],
            duration=frame.hundredths * 10,
            transparency=_CLEAR,
            disposal=disposal,
        )
        before = image
    yield b";"


def _header(image: Image.Image, *, loops: bool) -> Sequence[bytes]:
    colors = bytes(image.getpalette() or ()).ljust(3 * (_COLORS + 1), b"\0")
    model = image.copy()
    model.putpalette(colors)
    info = {"transparency": _CLEAR, "background": _CLEAR, **({"loop": 0} if loops else {})}
    return GifImagePlugin.getheader(model, info=info)[0]


def _indexes(image: Image.Image) -> Image.Image:
    return Image.frombytes("L", image.size, image.tobytes())


def _mask(image: Image.Image, wanted: Callable[[int], bool]) -> Image.Image:
    return image.point([255 * wanted(value) for value in range(256)])

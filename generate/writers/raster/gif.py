"""An animation as a GIF. Only what changes from one frame to the next is painted and written."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain

from PIL import GifImagePlugin, Image, ImageChops

from ...scene.changes import changes
from ...scene.extent import Extent
from ...scene.scene import Scene
from ...system.progress import Progress
from ...system.workers import cores, in_parallel
from .compositor import Compositor
from .frames import Frame, frames_of
from .painter import Painter, Pixels
from .palette import palette_of

_CLEAR = 255  # the palette's last entry: see through to the frame before, or to the page
_KEEP, _ERASE = 1, 2  # what a viewer does with a frame before it draws the next
_FAINTEST = 10  # Of 255. Any stronger ink is kept on a transparent page, so thin lines stay whole.
_BUSY_PIXELS = 30_000
_PAINT_OVERHEAD = 4_000  # pixels; the fixed cost of painting one more box
# Batches depend only on the number of frames, so any number of workers gives the same file.
_SMALLEST_BATCH, _LARGEST_BATCH, _FEWEST_BATCHES = 6, 32, 16
_MOST_WORKERS = 8
_PIXELS_AT_ONCE = 8_000_000  # among all the workers


def to_gif(scene: Scene, progress: Progress = iter) -> bytes:
    """Return the animation of ``scene`` as a GIF. ``progress`` wraps the list of its frames."""
    frames = frames_of(scene)
    encoder = _FrameEncoder(scene, frames, bytes(chain.from_iterable(palette_of(scene))))
    length = min(_LARGEST_BATCH, max(_SMALLEST_BATCH, math.ceil(len(frames) / _FEWEST_BATCHES)))
    batches = [
        range(len(frames))[start : start + length] for start in range(0, len(frames), length)
    ]
    workers = min(cores(), _MOST_WORKERS, len(batches), _PIXELS_AT_ONCE // math.prod(scene.size))
    with closing(in_parallel(encoder.encode, batches, workers)) as encoded:
        shown = zip(progress(frames), chain.from_iterable(encoded), strict=True)
        return b"".join([*encoder.header(), *(data for _, data in shown), b";"])


class _FrameEncoder:
    """Paints a scene's frames in one palette, and encodes them as the parts of a GIF."""

    def __init__(self, scene: Scene, frames: Sequence[Frame], colors: bytes) -> None:
        self._scene, self._frames, self._painter = scene, frames, Painter(scene)
        self._colors = colors
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(self._colors)
        self._compositor = Compositor(self._painter)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the inputs, so that each worker makes its own painter and caches."""
        return _FrameEncoder, (self._scene, self._frames, self._colors)

    def header(self) -> Sequence[bytes]:
        model = Image.new("P", self._scene.size)
        model.putpalette(self._colors.ljust(3 * (_CLEAR + 1), b"\0"))
        loop = {"loop": 0} if self._scene.loops else {}
        info = {"transparency": _CLEAR, "background": _CLEAR, "optimize": False, **loop}
        return GifImagePlugin.getheader(model, info=info)[0]

    def encode(self, batch: range) -> list[bytes]:
        """Return the GIF data of each frame whose index is in ``batch``."""
        time = self._frames[max(0, batch.start - 1)].time
        screen, encoded = self._painted(time, self._painter.whole), []
        for index in batch:
            frame, before = self._frames[index], screen.copy()
            for box in self._changed_boxes(time, frame.time):
                screen.paste(self._painted(frame.time, box), box[:2])
            encoded.append(self._encoded(before if index else None, screen, frame))
            time = frame.time
        return encoded

    def _changed_boxes(self, before: float, after: float) -> Iterator[Pixels]:
        whole = Extent(*self._painter.whole)
        changed = dict.fromkeys(changes(self._scene.nodes, before, after))
        boxes = map(self._painter.in_pixels, changed)
        for left, top, right, bottom in _merge_boxes(
            b.intersection(whole) for b in boxes if b.overlaps(whole)
        ):
            # The slack keeps a box that ends on a pixel's edge from taking in the next pixel.
            low, high = 1e-6, -1e-6
            box = int(left + low), int(top + low), math.ceil(right + high), math.ceil(bottom + high)
            if box[0] < box[2] and box[1] < box[3]:
                yield box

    def _painted(self, time: float, box: Pixels) -> Image.Image:
        """Render ``box`` at ``time`` as a greyscale image whose values are palette indexes."""
        picture = self._compositor.picture(time, box)
        indexed = picture.colors.quantize(palette=self._palette, dither=Image.Dither.NONE)
        indexes = Image.frombytes("L", indexed.size, indexed.tobytes())
        if picture.coverage:
            indexes.paste(_CLEAR, mask=_mask(picture.coverage, below=_FAINTEST))
        return indexes

    def _encoded(self, before: Image.Image | None, screen: Image.Image, frame: Frame) -> bytes:
        """Encode ``screen`` as a GIF frame, writing only the box that differs from ``before``.

        A frame cannot clear what is under it, so with a transparent background it is written whole.
        """
        patches, corner, is_transparent = [screen], (0, 0), self._scene.background is None
        if before and not is_transparent:
            change = ImageChops.difference(before, screen)
            box = change.getbbox() or (0, 0, 1, 1)
            holed, corner = screen.crop(box), box[:2]
            unchanged = _mask(change.crop(box), below=1)
            holed.paste(_CLEAR, mask=unchanged)
            # Where much has changed, holes may only break up the runs that compress well.
            is_busy = unchanged.histogram()[0] > _BUSY_PIXELS
            patches = [holed, screen.crop(box)] if is_busy else [holed]
        options = {
            "duration": frame.hundredths * 10,
            "transparency": _CLEAR,
            "disposal": _ERASE if is_transparent else _KEEP,
        }
        encodings = (GifImagePlugin.getdata(patch, corner, **options) for patch in patches)
        return min(map(b"".join, encodings), key=len)


def _merge_boxes(boxes: Iterable[Extent]) -> list[Extent]:
    """Merge ``boxes`` wherever painting one larger box is cheaper than painting two."""
    kept: list[Extent] = []
    for box in sorted(boxes, key=lambda each: -each.area):
        if any(other.contains(box) for other in kept):
            continue
        while near := next((other for other in kept if _are_better_joined(box, other)), None):
            kept.remove(near)
            box = box.union(near)
        kept.append(box)
    return kept


def _are_better_joined(one: Extent, other: Extent) -> bool:
    width = max(one.right, other.right) - min(one.left, other.left)
    height = max(one.bottom, other.bottom) - min(one.top, other.top)
    return width * height <= one.area + other.area + _PAINT_OVERHEAD


def _mask(image: Image.Image, *, below: int) -> Image.Image:
    return image.point([255] * below + [0] * (256 - below))

"""When a GIF's frames are taken, and how long each is shown."""

import math
from typing import NamedTuple

from ... import limits
from ...errors import InputError
from ...scene.scene import Scene

_RATES = (20, 12, 8)  # frames a second in motion; lower rates are for long animations
_MOST_SMOOTH_FRAMES = 4_000
_SHORTEST = 2  # hundredths: browsers stretch a briefer frame to a tenth of a second
_LONGEST = 0xFFFF  # hundredths: the format has no more digits


class Frame(NamedTuple):
    """One GIF frame: the scene at ``time`` seconds, shown for ``hundredths`` of a second."""

    time: float
    hundredths: int


def frames_of(scene: Scene) -> list[Frame]:
    """Return a GIF's frames: a long one for each pause in ``scene``, and short ones for motion.

    A still has one frame. Raise `InputError` if there would be too many.
    """
    if not scene.holds:
        return [Frame(0, _LONGEST)]
    for rate in _RATES:
        if len(frames := _frames_at_rate(scene, rate)) <= _MOST_SMOOTH_FRAMES:
            break
    if len(frames) > limits.GIF_FRAMES:
        raise InputError(
            f"this gif needs {len(frames):,} frames, and the limit is {limits.GIF_FRAMES:,};"
            " pick fewer moves with --moves A-B, raise --speed, or write an svg"
        )
    return frames


def _frames_at_rate(scene: Scene, rate: int) -> list[Frame]:
    """Return one frame for each of a scene's holds, and ``rate`` frames a second between them."""
    spans, now = [], 0.0
    for hold in (hold for hold in scene.holds if hold.end > hold.start):
        count = math.ceil((hold.start - now) * rate - 1e-6)
        step = (hold.start - now) / max(count, 1)
        spans += [(now + i * step, now + (i + 1) * step) for i in range(count)]
        spans.append((hold.start, now := hold.end))
    # Rounding each end, not each length, keeps the whole in time with the SVG.
    frames, shown = [], 0
    for start, end in spans:
        length = round(end * 100 + 1e-6) - shown
        if length >= _SHORTEST or end == now:
            frames.append(Frame((start + end) / 2, min(max(length, _SHORTEST), _LONGEST)))
            shown += length
    return frames

"""A camera that flies between levels, one level at a time, so that it is exact at any depth.

Each step enlarges a board until one of its places fills the view, or the reverse. The next step
starts afresh in the coordinates of the next board. The frame never holds anything of a board's
neighbours, so no seam shows.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...rules import Address, Spot
from ...scene.keyframes import Group, Node
from ...scene.motion import AT_REST, GENTLE, HIDDEN, STEADY, Easing, Pose, PoseKey
from ...scene.shapes import Rect
from ..viewport import PLACE_SHARE, WHOLE

_SCALE = 1 / PLACE_SHARE
_EVEN_ZOOM = Easing(math.log(_SCALE) / (_SCALE - 1), _SCALE * math.log(_SCALE) / (_SCALE - 1))
"""An easing that grows the scale by nearly the same factor in each instant, which looks steady."""
_BRAKING = 1.4  # A step that starts or ends at rest takes this much longer.


class CameraStep(NamedTuple):
    """The camera's move between ``board`` and the board at ``spot`` in it.

    ``start`` and ``end`` are times in seconds.
    """

    board: Address
    spot: Spot
    is_inward: bool
    is_innermost: bool
    start: float
    end: float

    @property
    def inner(self) -> Address:
        return (*self.board, self.spot)


def steps_along(
    path: Address, start: float, seconds: float, *, is_inward: bool
) -> list[CameraStep]:
    """Return the camera's steps from the whole board in to ``path``, or from ``path`` out.

    They begin at the time ``start`` and take ``seconds`` each. The first and last take longer.
    """
    steps = []
    for level in range(len(path)) if is_inward else reversed(range(len(path))):
        is_innermost = level == len(path) - 1
        end = start + seconds * (_BRAKING if is_innermost or level == 0 else 1)
        steps.append(CameraStep(path[:level], path[level], is_inward, is_innermost, start, end))
        start = end
    return steps


def filmed(steps: Sequence[CameraStep], nodes: Sequence[Node], frame: Rect) -> Group:
    """Return ``nodes`` as the camera sees them. They are in the coordinates of each step's board.

    The camera zooms about the middle of the view, and pans with a gentle start and end. So where
    two steps meet it only zooms, and its motion has no corner.
    """

    def pan(step: CameraStep) -> Iterator[PoseKey]:
        x, y = WHOLE.inner([step.spot]).centre
        # The pan leads a zoom that is braking, or the inner board would leave the frame.
        share = 1 / _BRAKING if step.is_innermost else 1
        return _keys(step, Pose(-50, -50), Pose(-x, -y), GENTLE, share)

    def zoom(step: CameraStep) -> Iterator[PoseKey]:
        is_outermost = not step.board
        stretch = _BRAKING if is_outermost or step.is_innermost else 1
        start = 0 if is_outermost else _EVEN_ZOOM.start * stretch
        end = 0 if step.is_innermost else _EVEN_ZOOM.end * stretch
        return _keys(step, AT_REST, Pose(scale=_SCALE), Easing(start, end))

    panned = Group("", tuple(nodes), motion=_motion(steps, pan))
    zoomed = Group("", (panned,), motion=_motion(steps, zoom))
    return Group("board", (Group("camera", (zoomed,), Pose(50, 50)),), clip=frame)


def fading(steps: Sequence[CameraStep], nodes: Sequence[Node]) -> Group:
    """Return ``nodes`` in a group that fades out as each step's inner board fills the view."""
    keys = _motion(steps, lambda step: _keys(step, AT_REST, HIDDEN, STEADY))
    return Group("fading", tuple(nodes), motion=keys)


def emerging(steps: Sequence[CameraStep], nodes: Sequence[Node]) -> Group:
    """Return ``nodes`` in a group that fades in as each step's inner board fills the view."""
    keys = _motion(steps, lambda step: _keys(step, HIDDEN, AT_REST, STEADY))
    return Group("emerging", tuple(nodes), motion=keys)


def _keys(
    step: CameraStep, far: Pose, near: Pose, easing: Easing, share: float = 1
) -> Iterator[PoseKey]:
    """Yield the keyframes that glide between the poses ``far`` and ``near`` during ``step``.

    ``easing`` is for the way in, and is reversed for the way out. The glide takes only ``share`` of
    the step's time, at the end where the camera is far.
    """
    length = (step.end - step.start) * share
    if step.is_inward:
        yield PoseKey(step.start, far)
        yield PoseKey(step.end if share == 1 else step.start + length, near, easing)
    else:
        yield PoseKey(step.start, near)
        yield PoseKey(step.start if share == 1 else step.end - length, near)
        yield PoseKey(step.end, far, easing.backward)


def _motion(
    steps: Sequence[CameraStep], keys_of: Callable[[CameraStep], Iterator[PoseKey]]
) -> tuple[PoseKey, ...]:
    keys = [key for step in steps for key in keys_of(step)]
    return (PoseKey(0, keys[0].pose), *keys)

"""A still, or a sheet of panels, as a PNG."""

from ...scene.scene import Scene
from .painter import painter


def write(scene: Scene) -> bytes:
    with painter(scene) as paint:
        return paint(scene.at(scene.still_time))

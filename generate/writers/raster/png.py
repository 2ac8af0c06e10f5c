"""A still, or a sheet of panels, as a PNG."""

from ...scene.scene import Scene
from ..registry import Job
from .painter import painter


def write(job: Job) -> bytes:
    return to_png(job.draw())


def to_png(scene: Scene) -> bytes:
    with painter(scene) as paint:
        return paint(scene.at(scene.still_time))

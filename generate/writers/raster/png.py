"""An unanimated figure, or a sheet of panels, as a PNG."""

from ...scene.scene import Scene
from ..registry import Job
from .painter import Painter, as_png


def write(job: Job) -> bytes:
    return to_png(job.draw())


def to_png(scene: Scene) -> bytes:
    """Return the still of a ``scene`` as a PNG file."""
    painter = Painter(scene)
    return as_png(painter.part(scene.still_time, painter.whole))

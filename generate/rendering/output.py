"""A figure as bytes in any format, and as a file.

Each writer is imported when it is first used, which keeps the command's start-up short.
"""

from ..errors import quoted
from ..formats import Format
from ..records.decoding import decode
from ..records.writing import write_study
from ..scene.scene import Scene
from ..selection.requests import Request
from ..selection.saving import embedded_files
from ..selection.spec import FigureSpec, Kind, Spec
from ..system.files import Pathname
from ..system.plan import Output, Plan
from ..system.progress import Progress


def to_bytes(spec: Spec, format: Format, progress: Progress = iter) -> bytes:
    """Return the file that shows ``spec`` in ``format``. ``progress`` wraps a GIF's frames."""
    if isinstance(spec, FigureSpec) and not format.capabilities.is_drawn:
        return _as_text(spec, format).encode()
    if format.name == "html":
        from ..pages.page import to_page

        return to_page(spec).encode()
    from ..figures import draw

    if format.name == "svg":
        from ..writers.svg.document import to_svg

        return to_svg(draw(spec), *embedded_files(spec)).encode()
    return to_image(draw(spec), format, progress)


def to_image(scene: Scene, format: Format, progress: Progress = iter) -> bytes:
    """Return ``scene`` as a png, a gif or a pdf, or raise an error that says what to install."""
    from ..system.extras import importing

    with importing(format.extra, f"a {format.name} needs"):
        if format.name == "gif":
            from ..writers.raster.gif import to_gif

            return to_gif(scene, progress)
        if format.name == "pdf":
            from ..writers.pdf import to_pdf

            return to_pdf(scene)
        from ..writers.raster.painter import to_png

        return to_png(scene)


def output_at(path: Pathname, request: Request, format: Format) -> Output:
    """Return the output that saves ``request`` under a name that the user has given."""
    additions = {"svg": _added_to_an_svg, "json": _added_to_json}.get(format.name)
    return Output(path, format.name, made_from=request.inputs(format), name_additions=additions)


def save(request: Request, path: Pathname, format: Format, progress: Progress) -> None:
    """Write a figure to ``path``. A write that is sure to fail does so before any drawing."""
    plan, planned = Plan(), output_at(path, request, format)
    plan.check(planned)
    plan.write({planned: to_bytes(request.spec(format), format, progress)})


def _as_text(spec: FigureSpec, format: Format) -> str:
    if format.name == "game":
        return write_study(spec.saved)
    if format.name == "txt":
        from ..writers.text import to_text

        return to_text(spec.line.game, spec.options)
    from ..records.data import to_json

    if spec.kind is Kind.ANSWER and spec.puzzle:
        return to_json(spec.puzzle.line, spec.saved, spec.puzzle.solution)
    return to_json(spec.line, spec.saved)


def _added_to_an_svg(content: bytes) -> str:
    from ..writers.svg.identity import is_intact

    return "" if is_intact(content) else "what was changed in it since it was drawn"


def _added_to_json(content: bytes) -> str:
    from ..records.data import foreign_key

    key = foreign_key(decode(content, "the JSON"))
    return "" if key is None else f"its key {quoted(key)}"

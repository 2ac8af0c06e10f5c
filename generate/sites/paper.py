"""A block's figure as images for a printed page or a slide."""

from ..errors import warn
from ..figures import draw
from ..figures.pictures import levels_in_view
from ..formats import FORMATS
from ..options.value_types import PanelGrid
from ..rendering.output import to_image
from ..scene.panels import pages_of, panels_of
from ..scene.scene import Scene
from ..selection.spec import FigureSpec, Kind, Spec
from .illustration import Illustration

# Widths in pixels, of which there are 96 to the inch.
_SHALLOW_PIXELS = 260  # Two such figures fit a page with their text.
_DEEP_PIXELS, _SHALLOW_LEVELS = 360, 2
_PANEL_PIXELS, _PANELS_IN_A_ROW = 220, 2  # These fit the narrow text of LaTeX's article.
_REPORT_PIXELS = 440  # for a panel with two boards
_PIXELS_AN_INCH = 96
_PNG_SHARPNESS = 2.5  # pixels of a panel's image to one of the page
_PANELS_ON_A_PAGE = PanelGrid(2, 2)


def on_paper(spec: Spec, format: str, width: str, *, is_slide: bool) -> Illustration:
    """Return a figure as ``pdf`` or ``png`` images. ``width`` is the author's, or else ``""``.

    A page cannot break inside an image, so each panel is one, unless the author has laid the panels
    out on pages. A slide does not break at all, and gets one image.
    """
    scene, options = draw(spec), spec.options
    panels = [] if options.canvas or options.panels else panels_of(scene)
    if panels and not (is_slide or options.caption.strip()):
        drawn = _panel_by_panel(panels, format, is_report=spec.kind is Kind.REPORT)
    elif panels:  # These stay together, for a slide or with the caption that is drawn under them.
        grid = None if is_slide else _PANELS_ON_A_PAGE
        together = spec.with_options(size=None, panels=grid)
        drawn = _page_by_page(draw(together), format)
    elif options.size or options.panels:
        drawn = _page_by_page(scene, format)
    else:
        is_shallow = isinstance(spec, FigureSpec) and levels_in_view(spec) <= _SHALLOW_LEVELS
        pixels = _SHALLOW_PIXELS if is_shallow else _DEEP_PIXELS
        image = to_image(
            scene if format == "png" else scene._replace(pixels=pixels), FORMATS[format]
        )
        drawn = Illustration(format, [[image]], width=_in_inches(pixels))
    if width and len(drawn.rows[0]) > 1:
        warn("the width is not used on paper, where panels are set two to a row")
        return drawn
    return drawn._replace(width=width or drawn.width)


def _panel_by_panel(panels: list[Scene], format: str, *, is_report: bool) -> Illustration:
    pixels, count = (_REPORT_PIXELS, 1) if is_report else (_PANEL_PIXELS, _PANELS_IN_A_ROW)
    sharpness = _PNG_SHARPNESS if format == "png" else 1
    images = [
        to_image(each._replace(pixels=pixels * sharpness), FORMATS[format]) for each in panels
    ]
    rows = [images[start : start + count] for start in range(0, len(images), count)]
    return Illustration(format, rows, width=_in_inches(pixels))


def _page_by_page(scene: Scene, format: str) -> Illustration:
    return Illustration(format, [[to_image(page, FORMATS[format])] for page in pages_of(scene)])


def _in_inches(pixels: int) -> str:
    """Return a length that every host understands. Typst has no pixels."""
    return f"{pixels / _PIXELS_AN_INCH:.2f}in"

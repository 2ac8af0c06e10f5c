"""A block's figure as images for a printed page or a slide."""

from ..errors import warn
from ..figures import draw
from ..figures.page_layout import DEEP_PAIR_PIXELS
from ..figures.sheets import in_separate_panels, is_deep
from ..formats import FORMATS
from ..options.value_types import PanelGrid
from ..rendering.output import to_image
from ..scene.panels import pages_of, panels_of
from ..scene.scene import Scene
from ..selection.spec import FigureSpec, Kind, SheetSpec, Spec
from .illustration import Illustration

# Widths in pixels, of which there are 96 to the inch.
_SHALLOW_PIXELS = 260  # Two such figures fit a page with their text.
_DEEP_PIXELS = 360
_DEEP_PANEL_PIXELS = 280  # A report's two boards, one above the other, still fit a page.
_PANEL_PIXELS, _PANELS_IN_A_ROW = 220, 2  # These fit the narrow text of LaTeX's article.
_REPORT_PIXELS = 440  # for a panel with two shallow boards side by side
_PIXELS_AN_INCH = 96
_PNG_SHARPNESS = 2.5  # pixels of a panel's image to one of the page
_PANELS_ON_A_PAGE, _DEEP_PAIRS_ON_A_PAGE = PanelGrid(2, 2), PanelGrid(1, 2)


def on_paper(spec: Spec, format: str, width: str, *, is_slide: bool) -> Illustration:
    """Return a figure as ``pdf`` or ``png`` images. ``width`` is the author's, or else ``""``.

    A page cannot break inside an image, so each panel is one, unless the author has laid the panels
    out on pages. A slide does not break at all, and gets one image.
    """
    options = spec.options
    is_laid_out, stays_together = (
        options.canvas or options.panels,
        is_slide or options.caption.strip(),
    )
    has_deep_pairs = spec.kind in (Kind.FORK, Kind.REPORT) and is_deep(spec) and not is_laid_out
    if has_deep_pairs and isinstance(spec, SheetSpec) and not stays_together:
        spec = in_separate_panels(spec)
    scene = draw(spec)
    panels = [] if is_laid_out else panels_of(scene)
    if has_deep_pairs and stays_together:  # One above the other, they would not fit a page.
        grid = _DEEP_PAIRS_ON_A_PAGE if spec.kind is Kind.REPORT and not is_slide else None
        drawn = _page_by_page(draw(spec.with_options(size=DEEP_PAIR_PIXELS, panels=grid)), format)
    elif panels and not stays_together:
        drawn = _panel_by_panel(spec, panels, format)
    elif panels:  # These stay together, for a slide or with the caption that is drawn under them.
        grid = None if is_slide else _PANELS_ON_A_PAGE
        together = spec.with_options(size=None, panels=grid)
        drawn = _page_by_page(draw(together), format)
    elif options.size or options.panels:
        drawn = _page_by_page(scene, format)
    else:
        is_shallow = isinstance(spec, FigureSpec) and not is_deep(spec)
        pixels = _SHALLOW_PIXELS if is_shallow else _DEEP_PIXELS
        image = to_image(
            scene if format == "png" else scene._replace(pixels=pixels), FORMATS[format]
        )
        drawn = Illustration(format, [[image]], width=_in_inches(pixels))
    if width and len(drawn.rows[0]) > 1:
        warn("the width is not used on paper, where panels are set two to a row")
        return drawn
    return drawn._replace(width=width or drawn.width)


def _panel_by_panel(spec: Spec, panels: list[Scene], format: str) -> Illustration:
    if is_deep(spec):
        pixels, count = _DEEP_PANEL_PIXELS, 1
    elif spec.kind is Kind.REPORT:
        pixels, count = _REPORT_PIXELS, 1
    else:
        pixels, count = _PANEL_PIXELS, _PANELS_IN_A_ROW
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

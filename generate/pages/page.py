"""A figure's HTML page: one interactive board, panels that wrap, or a set of puzzles."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from ..figures import draw
from ..figures.sheets import in_separate_panels, is_deep, is_one_picture, with_shared_heat_scales
from ..figures.theme import Theme
from ..scene.panels import panels_of
from ..scene.scene import Scene
from ..selection.saving import embedded_files
from ..selection.spec import FigureSpec, Kind, SheetSpec, Spec
from ..writers.svg.document import to_svg
from .board import BoardElement, Looks, script
from .template import page

_NUMBERED = r"(?:\w+ )?[0-9]+(?:[.:)]|$)"  # a caption such as "3. Fork" or "Puzzle 3"
_PANEL_PIXELS = 328  # This fills a phone's width.
_COLUMN_PIXELS = 348  # This leaves as much for each panel that is cut out of a column.
_MOST_SHRINKING = 0.64  # In an article, panels may take this share of their width to stay in a row.
_GAP = 10  # pixels between panels, as in article.css
_inline = partial(to_svg, is_inline=True)


def to_page(spec: Spec) -> str:
    """Return a figure or a sheet as a whole HTML page."""
    options, first = spec.options, spec.panels[0] if isinstance(spec, SheetSpec) else spec
    title = options.title.strip() or options.caption.strip()
    title = title or spec.words.game(first.line.game.depth)
    if isinstance(spec, FigureSpec) and not options.steps:
        content, scripts = BoardElement(spec).element(owns_page=True), script()
    else:
        pictures = panels(spec, looks := Looks())
        content, scripts = "".join([*looks.values(), pictures]), script() if looks else ""
    heading = "" if "<h1>" in content else f'<h1 class="unseen">{escape(title)}</h1>\n'
    return page(
        title,
        f"<main>\n{heading}{content}</main>\n{scripts}",
        styles=("figure_page.css", "figure.css"),
        paper=Theme(options.theme, options.color)["paper"],
        language=spec.words.say("language"),
    )


def panels(
    spec: Spec, looks: Looks | None, *, is_live: bool = True, is_embedded: bool = False
) -> str:
    """Return the HTML for a sheet, for the steps of a figure, or for a set of puzzles.

    Each panel is an SVG of its own, so that the page can wrap them, unless ``--size`` fixes the
    layout. So does ``--panels``, except that a figure that ``is_embedded`` in an article only takes
    it for the longest row. Puzzles get live boards if ``is_live``, which share ``looks`` if given.
    """
    options, files = spec.options, embedded_files(spec)
    caption = escape(options.caption)
    if isinstance(spec, SheetSpec):
        spec = with_shared_heat_scales(spec)
        if is_live and any(panel.asks_for_a_move for panel in spec.panels):
            heading = f"<h1>{caption}</h1>\n" if caption else ""
            puzzles = "".join(_puzzles(spec.panels, looks))
            return f'{heading}{_summary(spec.panels)}<div class="ttt-set">\n{puzzles}</div>\n'
        if is_one_picture(spec) and (options.size or not is_deep(spec)):
            picture = _inline(draw(spec), *files)
            return f'<figure class="ttt-panels ttt-fitted">\n{picture}</figure>\n'
    if options.size or (options.panels and not is_embedded):
        return f'<figure class="ttt-panels">\n{_inline(draw(spec), *files)}</figure>\n'
    first, *others = scenes = _scenes_of_panels(spec)
    pictures = "".join([_inline(first, *files), *map(_inline, others)])
    if is_embedded:
        columns = options.panels.columns if options.panels else len(scenes)
        can_shrink = not (spec.kind is Kind.REPORT or is_deep(spec))
        least = round(first.pixels * (_MOST_SHRINKING if can_shrink else 1))
        widest = min(columns * (first.pixels + _GAP), (columns + 1) * (least + _GAP) - _GAP - 1)
        style = f"--least:{least}px;max-width:{widest:.0f}px"
        pictures = f'<div class="ttt-row" style="{style}">\n{pictures}</div>\n'
    ending = f"<figcaption>{caption}</figcaption>\n" if caption else ""
    return f'<figure class="ttt-panels">\n{pictures}{ending}</figure>\n'


def _scenes_of_panels(spec: Spec) -> list[Scene]:
    if isinstance(spec, FigureSpec):
        return panels_of(_still(spec, _COLUMN_PIXELS) if spec.kind is Kind.REPORT else draw(spec))
    if spec.kind is Kind.FORK:
        return panels_of(_still(in_separate_panels(spec), _COLUMN_PIXELS))
    return list(map(_still, spec.panels))


def _summary(figures: Sequence[FigureSpec]) -> str:
    """Return the HTML that says how many of a set's puzzles are solved, and links to each."""
    first, *_ = puzzles = [each for each in figures if each.asks_for_a_move]
    count = first.words.say("puzzle-count", number=0, count=len(puzzles))
    links = "".join(f'<a href="#puzzle-{n}">{n}</a>' for n in range(1, len(puzzles) + 1))
    return f'<p class="ttt-solved"><b role="status">{escape(count)}</b>{links}</p>\n'


def _puzzles(figures: Sequence[FigureSpec], looks: Looks | None) -> Iterator[str]:
    """Yield the HTML of a numbered, playable board for each puzzle or lesson, or else a picture."""
    number = 0
    for figure in figures:
        if not figure.asks_for_a_move:
            yield f"<div>\n{_inline(_still(figure))}</div>\n"
            continue
        number += 1
        element = BoardElement(figure)
        caption = element.caption.strip()
        if not caption:
            key = "lesson-number" if figure.kind is Kind.LESSON else "puzzle-number"
            caption = element.words.say(key, number=number)
        elif not re.match(_NUMBERED, caption):
            caption = f"{number}. {caption}"
        heading = escape(caption)
        board = element.element(looks, shows_caption=False)
        # This is no <section>, since reveal.js would take that for a slide.
        yield f'<div class="ttt-puzzle" id="puzzle-{number}"><h2>{heading}</h2>\n{board}</div>\n'


def _still(spec: Spec, pixels: int = _PANEL_PIXELS) -> Scene:
    return draw(spec.with_options(size=pixels))

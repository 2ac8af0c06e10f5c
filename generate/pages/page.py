"""A figure's HTML page: one interactive board, panels that wrap, or a set of puzzles."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from ..figures.forks import parting_move
from ..figures.sheets import is_one_picture
from ..figures.theme import Theme
from ..options.value_types import PanelGrid
from ..phrases import Phrasebook
from ..scene.panels import panels_of
from ..scene.scene import Scene
from ..writers import game as game_file
from ..writers.registry import Job
from ..writers.svg.document import to_svg
from .board import BoardElement, Looks, script
from .template import page

_NUMBERED = r"(?:\w+ )?[0-9]+(?:[.:)]|$)"  # a caption such as "3. Fork" or "Puzzle 3"
_PANEL_PIXELS = 328  # This fills a phone's width.
_MOST_SHRINKING = 0.64  # In an article, panels may take this share of their width to stay in a row.
_GAP = 10  # pixels between panels, as in article.css
_inline = partial(to_svg, is_inline=True)


def write(job: Job) -> str:
    options = job.options
    first = job.panels[0] if job.panels else job
    words = Phrasebook(first.options.phrases)
    name = words.game(first.line.game.depth)
    if not (job.panels or options.steps):
        body = f"<main>\n{BoardElement(job).element(owns_page=True)}</main>\n{script()}"
    else:
        content = panels(job, looks := Looks())
        body = f"<main>\n{''.join(looks.values())}{content}</main>\n{script() if looks else ''}"
    return page(
        options.title.strip() or options.caption.strip() or name,
        body,
        styles=("figure_page.css", "figure.css"),
        paper=Theme(options.theme, options.color)["paper"],
        language=words.say("language"),
    )


def _has_puzzles(job: Job) -> bool:
    return any(panel.moves_to_find for panel in job.panels)


def panels(
    job: Job, looks: Looks | None, *, is_live: bool = True, is_embedded: bool = False
) -> str:
    """Return the HTML for a sheet, for the steps of a figure, or for a set of puzzles.

    Each panel is an SVG of its own, so that the page can wrap them, unless ``--size`` fixes the
    layout. So does ``--panels``, except that a figure that ``is_embedded`` in an article only takes
    it for the longest row. Puzzles get live boards if ``is_live``, which share ``looks`` if given.
    """
    options, files = job.options, game_file.files_of(job)
    caption = escape(options.caption)
    if is_live and _has_puzzles(job):
        heading = f"<h1>{caption}</h1>\n" if caption else ""
        puzzles = "".join(_puzzles(job.panels, looks))
        return f'{heading}{_summary(job.panels)}<div class="ttt-set">\n{puzzles}</div>\n'
    if job.panels and is_one_picture([panel.replayed for panel in job.panels], options):
        return f'<figure class="ttt-panels ttt-fitted">\n{_inline(job.draw(), *files)}</figure>\n'
    if options.size or (options.panels and not is_embedded):
        return f'<figure class="ttt-panels">\n{_inline(job.draw(), *files)}</figure>\n'
    first, *others = scenes = _scenes_of_panels(job)
    pictures = "".join([_inline(first, *files), *map(_inline, others)])
    if is_embedded:
        columns = options.panels.columns if options.panels else len(scenes)
        least = round(first.pixels * (1 if job.line.is_report else _MOST_SHRINKING))
        widest = min(columns * (first.pixels + _GAP), (columns + 1) * (least + _GAP) - _GAP - 1)
        style = f"--least:{least}px;max-width:{widest:.0f}px"
        pictures = f'<div class="ttt-row" style="{style}">\n{pictures}</div>\n'
    ending = f"<figcaption>{caption}</figcaption>\n" if caption else ""
    return f'<figure class="ttt-panels">\n{pictures}{ending}</figure>\n'


def _scenes_of_panels(job: Job) -> list[Scene]:
    figures = [panel.replayed for panel in job.panels]
    if figures and parting_move(figures) is None:
        return list(map(_still, job.panels))
    if figures:  # A fork. In one column, each of its panels keeps its own height.
        job = job._replace(options=job.options.replace(panels=PanelGrid(1, len(figures) + 1)))
    return panels_of(_still(job) if figures or job.line.is_report else job.draw())


def _summary(jobs: Sequence[Job]) -> str:
    """Return the HTML that says how many of a set's puzzles are solved, and links to each."""
    first, *_ = puzzles = [job for job in jobs if job.moves_to_find]
    count = Phrasebook(first.options.phrases).say("puzzle-count", number=0, count=len(puzzles))
    links = "".join(f'<a href="#puzzle-{n}">{n}</a>' for n in range(1, len(puzzles) + 1))
    return f'<p class="ttt-solved"><b role="status">{escape(count)}</b>{links}</p>\n'


def _puzzles(jobs: Sequence[Job], looks: Looks | None) -> Iterator[str]:
    """Yield the HTML of a numbered, playable board for each puzzle, or a picture for other jobs."""
    number = 0
    for job in jobs:
        if not job.moves_to_find:
            yield f"<section>\n{_inline(_still(job))}</section>\n"
            continue
        number += 1
        element = BoardElement(job)
        caption = element.caption.strip()
        if not caption:
            caption = element.words.say("puzzle-number", number=number)
        elif not re.match(_NUMBERED, caption):
            caption = f"{number}. {caption}"
        heading = escape(caption)
        board = element.element(looks, shows_caption=False)
        yield f'<section class="ttt-puzzle" id="puzzle-{number}"><h2>{heading}</h2>\n{board}'
        yield "</section>\n"


def _still(panel: Job) -> Scene:
    return panel._replace(options=panel.options.replace(size=_PANEL_PIXELS)).draw()

"""A figure as part of someone else's page."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ..writers import game as game_file
from ..writers.registry import FORMATS, Job
from ..writers.svg.document import to_svg
from .board import BoardElement, Looks
from .page import panels


def fragment(
    job: Job, format: str, alt_text: str, classes: Sequence[str] = (), looks: Looks | None = None
) -> str:
    """Return the figure of ``job`` as one line of HTML, to embed in another page.

    ``format`` is svg, png, gif, or html for the live board. The outermost element gets any
    ``classes``, besides its own. With ``looks``, a live board leaves its look to those.
    """
    if format in ("png", "gif"):
        content = b64encode(FORMATS[format].write(job)).decode()
        inside = f'<img src="data:image/{format};base64,{content}" alt="{escape(alt_text)}">'
    elif job.panels or job.options.steps:
        inside = panels(job, looks, is_live=format == "html", is_embedded=True)
    elif format == "html":
        inside = BoardElement(job).element(looks)
    else:
        inside = to_svg(job.draw(), *game_file.files_of(job), is_inline=True)
    is_one_picture = not (job.panels or job.options.steps or job.options.size)
    role = "group" if "<tictactoe-board" in inside else "img"
    naming = "" if format in ("png", "gif") else f' role="{role}" aria-label="{escape(alt_text)}"'
    own = ["ttt-figure", "ttt-usual-size"] if is_one_picture else ["ttt-figure"]
    whole = f'<div class="{" ".join((*own, *classes))}"{naming}>{inside}</div>'
    return re.sub(r"(?<=>)\n(?=<)", "", whole).replace("\n", "&#10;")

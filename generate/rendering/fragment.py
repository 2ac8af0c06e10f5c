"""A figure as part of someone else's page."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ..figures import draw
from ..formats import FORMATS
from ..pages.board import BoardElement, Looks
from ..pages.page import panels
from ..selection.saving import embedded_files
from ..selection.spec import SheetSpec, Spec
from ..writers.svg.document import to_svg
from .output import to_bytes


def fragment(
    spec: Spec, format: str, alt_text: str, classes: Sequence[str] = (), looks: Looks | None = None
) -> str:
    """Return a figure or a sheet as one line of HTML, to embed in another page.

    ``format`` is svg, png, gif, or html for the live board. The outermost element gets any
    ``classes``, besides its own. With ``looks``, a live board leaves its look to those.
    """
    if format in ("png", "gif"):
        content = b64encode(to_bytes(spec, FORMATS[format])).decode()
        inside = f'<img src="data:image/{format};base64,{content}" alt="{escape(alt_text)}">'
    elif isinstance(spec, SheetSpec) or spec.options.steps:
        inside = panels(spec, looks, is_live=format == "html", is_embedded=True)
    elif format == "html":
        inside = BoardElement(spec).element(looks)
    else:
        inside = to_svg(draw(spec), *embedded_files(spec), is_inline=True)
    is_one_picture = not (isinstance(spec, SheetSpec) or spec.options.steps or spec.options.size)
    role = "group" if "<tictactoe-board" in inside else "img"
    naming = "" if format in ("png", "gif") else f' role="{role}" aria-label="{escape(alt_text)}"'
    own = ["ttt-figure", "ttt-usual-size"] if is_one_picture else ["ttt-figure"]
    whole = f'<div class="{" ".join((*own, *classes))}"{naming}>{inside}</div>'
    return re.sub(r"(?<=>)\n(?=<)", "", whole).replace("\n", "&#10;")

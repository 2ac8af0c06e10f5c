"""A page that holds the figure, with controls to play, pause, step and scrub."""

import json
from html import escape
from string import Template

from .. import game as game_file
from ..registry import Job
from ..svg.document import to_svg
from ..svg.elements import DRIVEN
from .pages import asset, page


def write(job: Job) -> str:
    scene = job.draw()
    svg = to_svg(scene, *game_file.files_of(job))
    body = f"<figure>\n{svg}</figure>\n"
    if scene.moves:
        timeline = {
            "holds": [
                [hold.label, round(hold.start, 5), round(hold.end, 5)] for hold in scene.holds
            ],
            "still": scene.still,
            "loops": scene.loops,
            "driven": DRIVEN,
        }
        body += Template(asset("player.html")).substitute(
            timeline=escape(json.dumps(timeline, separators=(",", ":")), quote=False),
            script=asset("player.js"),
        )
    main = f'<main style="max-width: {max(scene.size[0], 320)}px">\n{body}</main>'
    return page(scene.title, main, styles="player.css", background=scene.background)

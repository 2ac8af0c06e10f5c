"""A page that holds the figure, with controls to play it, step through it and be quizzed on it."""

import json
from collections.abc import Sequence
from html import escape
from string import Template

from ...figures import draw
from ...figures.theme import Theme
from ...options import Options
from ...phrases import Phrasebook
from ...phrases.catalogue import CATALOGUE
from ...rules import Game
from ...scene.keyframes import Group, every_shape, walk
from ...scene.scene import Hold, Scene
from ...scene.shapes import Rect, Text
from .. import game as game_file
from ..registry import Job
from ..svg.document import to_svg
from ..svg.elements import DRIVEN
from .stops import stops
from .template import asset, css_color, page


def write(job: Job) -> str:
    line, options = job.replayed
    game = line.game
    own_words = job.panels[0].options.say if job.panels else options.say
    words = Phrasebook(dict(own_words), options.names or "xy", game.depth)
    scene = job.draw() if job.panels else draw(line, options, from_the_start=True)
    is_one_board = not (job.panels or options.steps)
    controls = ""
    if is_one_board and (scene.moves or options.quiz):
        controls = _controls(game, options, scene, words)
        if options.quiz and scene.moves:  # Its list of moves would tell where each was made.
            scene = scene._replace(description=words.game(game.depth))
    kind = "player" if controls else "board" if is_one_board else "panels"
    files = game_file.files_of(job)
    can_wrap = options.steps and not (options.size or options.panels)
    figure = _loose_panels(scene, options.caption, files) if can_wrap else to_svg(scene, *files)
    body = (
        f'<main class="{kind}" style="--width: {scene.size[0]}px">\n'
        f"<figure>\n{figure}</figure>\n{controls}</main>"
    )
    language = words.say("language")
    return page(scene.title, body, styles="player.css", paper=scene.paper, language=language)


def _loose_panels(scene: Scene, caption: str, files: Sequence[str]) -> str:
    """Each panel as an SVG of its own, so that the page can wrap them. The first has the game."""
    pictures: list[str] = []
    for panel in walk(scene.nodes):
        if isinstance(panel, Group) and panel.name == "panel":
            frame, *_ = panel.nodes
            assert isinstance(frame, Rect)
            label = [each for each in every_shape(panel.nodes[-1:]) if isinstance(each, Text)]
            title = label[0].text if label else scene.title
            pixels = round(frame.width * scene.pixels / scene.bounds.width)
            alone = Scene(frame, pixels, scene.background, panel.nodes, title, "")
            pictures.append(to_svg(alone, *(() if pictures else files)))
    return "".join(pictures) + (f"<figcaption>{escape(caption)}</figcaption>\n" if caption else "")


def _controls(game: Game, options: Options, scene: Scene, words: Phrasebook) -> str:
    theme = Theme(options.theme, options.color)
    holds = scene.holds or [Hold(words.move(game.turns[-1]) if game.move_count else "", 0, 0)]
    phrases = {
        key: words.say(key, number="{number}", count="{count}")
        for key in CATALOGUE
        if key.startswith("player-")
    }
    tone = theme.tone("region")
    timeline = {
        "stops": list(stops(game, options, holds, scene.still, words)),
        "still": scene.still,
        "loops": scene.loops,
        "isQuiz": options.quiz,
        "driven": DRIVEN,
        "words": {key.removeprefix("player-"): text for key, text in phrases.items()},
    }
    paints = {
        "x": theme["x"],
        "o": theme["o"],
        "draw": theme["draw"],
        "region": tone.fill,
        "edge": tone.outline,
    }
    return Template(asset("player.html")).substitute(
        {
            key.removeprefix("player-").replace("-", "_"): escape(text)
            for key, text in phrases.items()
        },
        colors="".join(f"--{role}: {css_color(paint)}; " for role, paint in paints.items()),
        # In a script's text, only a "<" could end the element, and JSON can spell that otherwise.
        timeline=json.dumps(timeline, separators=(",", ":")).replace("<", "\\u003c"),
        script=asset("player.js"),
    )

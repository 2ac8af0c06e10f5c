"""Chromium's pictures of SVGs.

A new page, and a screenshot through Playwright, each cost several times what drawing a figure does.
So pages are used again, and are photographed whole through the DevTools protocol.
"""

import math
from base64 import b64decode

from tests.pixels import picture

_SEEK = """time => {
    const svg = [...document.querySelectorAll("svg")].at(-1);
    svg.pauseAnimations();
    svg.setCurrentTime(time);
}"""
_SHOW = """([markup, scale]) => {
    document.body.style.scale = scale;
    document.body.innerHTML = markup;
    return [...document.querySelectorAll("svg")].at(-1).getBoundingClientRect().toJSON();
}"""
_VIEWPORT_STEP = 100  # Resizing is slow too, so figures of like sizes share a viewport.


class Viewer:
    def __init__(self, browser):
        self._page = browser.new_page()
        self._page.set_content('<body style="margin:0;overflow:hidden;transform-origin:0 0">')
        self._devtools = self._page.context.new_cdp_session(self._page)
        self._media = {}

    def show(self, markup, scale=1, **media):
        """The last SVG in the markup is photographed at ``scale`` times its size, and shrunk."""
        if media != self._media:
            self._page.emulate_media(**{"color_scheme": "null", "reduced_motion": "null"} | media)
            self._media = media
        self._box, self._scale = self._page.evaluate(_SHOW, [markup, scale]), scale
        width, height = (
            math.ceil(self._box[side] / _VIEWPORT_STEP) * _VIEWPORT_STEP
            for side in ("right", "bottom")
        )
        if self._page.viewport_size != {"width": width, "height": height}:
            self._page.set_viewport_size({"width": width, "height": height})

    def at(self, time=0):
        self._page.evaluate(_SEEK, time)
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        box = [round(self._box[side]) for side in ("left", "top", "right", "bottom")]
        return picture(b64decode(shot["data"])).reduce(self._scale, box)

"""Opening pages, and using their boards as a reader does."""

from pathlib import Path

from generate.figures.viewport import FRAME, WHOLE
from generate.rules import SPOTS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
CALM = {"reduced_motion": "reduce"}


class Pages:
    """Opens pages from files, so that they have addresses, and notes what goes wrong in them."""

    def __init__(self, browser, folder: Path):
        self.browser, self.folder, self.opened, self.problems = browser, folder, [], []

    def __call__(self, figure, link="", **device):
        text = figure if isinstance(figure, str) else figure.to_bytes("html").decode()
        (path := self.folder / f"page-{len(self.opened)}.html").write_text(text)
        return self.at(path.as_uri() + link, **device)

    def at(self, url, **device):
        self.opened.append(page := self.browser.new_page(**device))
        page.on("pageerror", self.problems.append)
        page.on("request", lambda sent: sent.is_navigation_request() or self.problems.append(sent))
        page.goto(url)
        return page


def board(page, script, *arguments):
    """Evaluate ``script`` with the page's first board as ``board``, and the rest as ``given``."""
    return page.locator("tictactoe-board").first.evaluate(f"(board, given) => {script}", arguments)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, name):
    """Press a button by keyboard, wherever it is: in the row, or behind More."""
    if not button(page, name).is_visible():
        button(page, "More").press("Enter")
    button(page, name).press("Enter")


def place(page, name):
    """The button over a cell or board, such as "Cell 1,1/0,0", whoever holds it."""
    return page.locator(f'.picker :is([aria-label="{name}"], [aria-label^="{name}, "])')


def pad(page, spot):
    return page.locator(".picker button").nth(SPOTS.index(spot))


def in_whole(page, address):
    """Where the middle of a place is on the screen, in the picture of the whole game."""
    box, (x, y) = page.locator(".square").first.bounding_box(), WHOLE.inner(address).centre
    scale = box["width"] / FRAME.width
    return box["x"] + (x - FRAME.x) * scale, box["y"] + (y - FRAME.y) * scale


def lies_on(page, part, address):
    """Whether the middle of ``part`` is that of a place in the picture of the whole game."""
    box, (x, y) = part.bounding_box(), in_whole(page, address)
    return abs(box["x"] + box["width"] / 2 - x) + abs(box["y"] + box["height"] / 2 - y) < 2


def spots_of(page, picture, parts):
    """The spots of a close-up on which the ``parts`` lie."""
    whole = page.locator(f"{picture} > .picture").bounding_box()

    def third(box, at, side):
        return int(3 * (box[at] + box[side] / 2 - whole[at]) / whole[side])

    boxes = [each.bounding_box() for each in page.locator(f"{picture} {parts}").all()]
    return [(third(box, "x", "width"), third(box, "y", "height")) for box in boxes]


def is_in_view(page, part):
    box, size = part.bounding_box(), page.viewport_size
    return (
        min(box["x"], box["y"]) >= 0
        and box["x"] + box["width"] <= size["width"]
        and box["y"] + box["height"] <= size["height"]
    )


def serve(page, html):
    """Answer all of the page's requests with ``html``, so that it can be at any address."""
    page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))


def stop_the_clock(page):
    """From here on, the page's timers only run in ``page.clock.run_for``."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")

"""Building real sites with their own programs, and looking at them in Chromium."""

import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from textwrap import indent
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE

BLOCK = "```tictactoe\ntitle: The <same> one\n1,1/0,0 2,1\n```\n"
PAGE = f"""\
# Page

{BLOCK}
- An item

{indent(BLOCK, "    ")}
> A quote
>
{indent(BLOCK, "> ")}
````text
```tictactoe
quoted
```
````

```tictactoe
file: games/a.game
steps: yes
```

```tictactoe
format: png
1,1/2,2
```

```tictactoe
format: html
depth: 2
```

```tictactoe
format: html
caption: {{{{% braces %}}}}
solve: 1
quiz: yes
depth: 1
0,0 0,1 1,0 1,1
```
"""
BAD = "---\ntitle: Bad\n---\n\n# Bad\n\n> ```tictactoe\n> 1,1/0,0\n> 2,2/0,0\n> ```\n"
DOUBTFUL = "# Doubt\n\n```tictactoe\ndepth: 1\n1,1 0,0 (1,0) 2,2\n```\n"
LIGHT_LINES, DARK_LINES = "rgb(154, 167, 185)", "rgb(112, 122, 138)"
VIEWPORT = '<meta name="viewport" content="width=device-width">'
PANELS = "```tictactoe\nsteps: yes\nsize: 360\n1,1/0,0 2,1 0,2 1,1 2,2 0,1 1,0\n```\n"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def run(line, *, fails=False, cwd=None):
    if not shutil.which(program := line.split()[0]):
        pytest.skip(f"{program} is not on the PATH")
    done = subprocess.run(line.split(), capture_output=True, text=True, cwd=cwd)
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr


def looked_at(browser, path, *, identical=3, url=None):
    """Open a page that was built from ``PAGE`` on a phone, and check what every host promises."""
    page, problems = browser.new_page(**PHONE), []
    page.on("pageerror", problems.append)
    page.route("https://**", lambda route: route.abort())
    page.goto(url or Path(path).absolute().as_uri())
    assert page.locator('[aria-label="The <same> one"], [alt*="<same>"]').count() == identical
    assert page.locator("li :is(.ttt-figure, img), blockquote :is(.ttt-figure, img)").count() >= 2
    expect(page.locator("pre").filter(has_text="quoted")).to_contain_text("```tictactoe")
    pictures = page.locator('.ttt-figure :is(svg[id], img):visible, img[src*="-ttt-"]').all()
    boxes = [each.bounding_box() for each in pictures]
    assert len(boxes) >= 5 and all(200 < box["width"] <= 360 for box in boxes)
    assert Path(path).read_text().count('customElements.define("tictactoe-board"') <= 1
    empty, puzzle = page.locator("tictactoe-board").all()
    for _ in range(2):
        empty.locator(".picker button").first.tap()
    assert empty.evaluate("board => board.moves") == ["0,0/0,0"]
    assert puzzle.evaluate("board => board.play('2,0') && board.result") == "X"
    expect(puzzle.locator("#caption")).to_have_text("{{% braces %}}")
    assert problems == []
    return page


def expect_lines(page, color):
    for grid in (".ttt-figure .ttt-grid path", "tictactoe-board .grid path"):
        expect(page.locator(grid).first).to_have_css("stroke", color)


@contextmanager
def served(folder, **headers):
    """Serve a built site on this machine, and give its address."""

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            super().end_headers()

        def log_message(self, *_):
            pass

    handler = partial(Handler, directory=Path(folder).absolute())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def widths_of_images(browser, url):
    """The widths of a page's images as they were loaded. A broken one has 0."""
    with browser.new_page(**PHONE) as page:
        page.route("https://**", lambda route: route.abort())
        page.goto(url)
        return page.evaluate("[...document.images].map((image) => image.naturalWidth)")

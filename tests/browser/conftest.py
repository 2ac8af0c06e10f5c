import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.browser import FLAGS
from tests.pixels import SCREEN, screenshot


@pytest.fixture(scope="session")
def launch():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)(
            "Chromium is not on the PATH, so pictures are not checked in a browser"
        )
    with sync_playwright() as playwright:
        yield lambda *more: playwright.chromium.launch(executable_path=path, args=[*FLAGS, *more])


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture
def page(browser):
    with browser.new_page(**SCREEN) as opened:
        yield opened


@pytest.fixture
def show(browser):
    """Open an SVG. What comes back takes a picture of it at any time."""
    pages = []

    def opened(svg, **media):
        page = browser.new_page(**SCREEN, **media)
        pages.append(page)
        page.set_content(f'<body style="margin:0">{svg}')

        def at(time=0):
            seek = "(svg, time) => { svg.pauseAnimations(); svg.setCurrentTime(time); }"
            page.locator("svg").first.evaluate(seek, time)
            return screenshot(page.locator("svg").first)

        return at

    yield opened
    for page in pages:
        page.close()

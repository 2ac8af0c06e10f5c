import os
import shlex
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import settings

from generate.cli import main
from tests.editing import Editor
from tests.pixels import SCREEN, screenshot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def fail_if_skipped(report):
    """With FORBID_SKIPS set, a missing browser or tool cannot pass for success."""
    if os.environ.get("FORBID_SKIPS") and report.skipped and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"FORBID_SKIPS is set. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=None):
        arguments = shlex.split(line) if isinstance(line, str) else line
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def launch():
    """What comes back starts Chromium, with any more flags."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on the PATH, so pictures are not checked in a browser")
    # These are imported late, so that the other tests can run without Playwright.
    from playwright.sync_api import sync_playwright

    from benchmarks.browser import FLAGS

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


@pytest.fixture
def edit(tmp_path):
    """What comes back starts the editor on ``lesson.game``, which holds any text that is given."""
    started = []

    def start(*arguments, text=None):
        if text is not None:
            (tmp_path / "lesson.game").write_text(text)
        started.append(editor := Editor("lesson.game", *arguments, cwd=tmp_path))
        editor.path = tmp_path / "lesson.game"
        return editor

    yield start
    assert [editor.stop() for editor in started] == [""] * len(started)

import compileall
import gc
import os
import shlex
import shutil
import signal
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import generate
from generate.cli import main
from generate.cli.analyze import main as analysis_main
from tests.browser.boards import Pages
from tests.editing import Editor
from tests.fonts import EXACT_TEXT, limit_fonts
from tests.pixels import SCREEN, SMOOTH
from tests.viewer import Viewer

# The headless shell is the same engine without the windows, so a page costs it far less to open.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Every new window would otherwise load its address bar's pop-ups and start a spare process.
SLOW_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"]
# Naming those replaces Playwright's own list, so the parts of it that matter here are repeated.
PLAYWRIGHTS_FEATURES = [
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("AimEnabled", "PreconnectToSearch", "LensOverlay"),
]
FEWER_FEATURES = "--disable-features=" + ",".join([*SLOW_FEATURES, *PLAYWRIGHTS_FEATURES])
OBJECTS_BETWEEN_COLLECTIONS = 200_000

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    # Long games make a great many objects, which the collector would search in vain.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Under PYTHONDONTWRITEBYTECODE, every command that a test runs would compile the package again.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(generate.__file__).parent, quiet=2)


def pytest_collection_modifyitems(items):
    """Whatever starts a browser or the editor is slow, and need not say so."""
    for item in items:
        if {"launch", "edit"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def known_fonts(tmp_path_factory):
    limit_fonts(tmp_path_factory.mktemp("fonts"))


@pytest.fixture(scope="session", autouse=True)
def own_settings_folder(tmp_path_factory):
    """The editor keeps its links there."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("settings"))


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


@pytest.fixture
def analyze(command):
    """Run ``generate-analyze`` in this process, in the same folder as `command`."""
    return lambda line: CliRunner().invoke(analysis_main, shlex.split(line), catch_exceptions=False)


@pytest.fixture(scope="session")
def launch():
    """What comes back starts Chromium, with any more flags."""
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not path:
        pytest.skip("Chromium is not on the PATH, so pictures are not checked in a browser")
    # These are imported late, so that the other tests can run without Playwright.
    from playwright.sync_api import Error, sync_playwright

    from benchmarks.browser import FLAGS

    def launched(*more):
        try:
            return playwright.chromium.launch(
                executable_path=path, args=[*FLAGS, FEWER_FEATURES, *EXACT_TEXT, *more]
            )
        except Error as error:
            pytest.skip(f"{path} does not start: {error.message.splitlines()[0]}")

    with sync_playwright() as playwright:
        yield launched


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture
def page(browser):
    with browser.new_page(**SCREEN) as opened:
        yield opened


@pytest.fixture
def opened(browser, tmp_path):
    """What comes back opens a figure's page, which must load nothing and throw nothing."""
    yield (pages := Pages(browser, tmp_path))
    for each in pages.opened:
        each.close()
    assert pages.problems == []


@pytest.fixture
def visit(browser):
    """What comes back opens an editor's link. No page may fail, or ask any other server."""
    pages, problems = [], []

    def open_link(link, **device):
        screen = {"viewport": {"width": 1280, "height": 800}}
        pages.append(page := browser.new_page(**screen | device))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and problems.append(line))
        own = (link, "blob:", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page.set_default_timeout(15_000)
        page.goto(link)
        page.locator("#count:not(:empty)").wait_for()
        return page

    yield open_link
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture(scope="session")
def viewers():
    return []


@pytest.fixture
def show(browser, viewers):
    """Open an SVG. What comes back takes a picture of it at any time.

    The two figures that were opened last stay open. An earlier one is opened again when needed.
    """
    viewers += (Viewer(browser) for _ in range(2 - len(viewers)))
    showing = {}

    def opened(svg, **media):
        def at(time=0):
            if at not in showing:
                free = [each for each in viewers if each not in showing.values()]
                showing[at] = free[0] if free else showing.pop(next(iter(showing)))
                showing[at].show(svg, **media)
            showing[at] = showing.pop(at)
            return showing[at].at(time)

        return at

    return opened


@pytest.fixture
def show_smooth(show):
    """For pictures whose edges are smoothed in different ways. It is four times as slow."""
    return partial(show, scale=SMOOTH)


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
    running = [editor for editor in started if editor.process.returncode is None]
    assert [editor.stop() for editor in running] == [""] * len(running)

import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from generate import InputError, load, read_study, render
from generate.writers.svg.document import to_svg
from tests.support import EXAMPLES, OPENING, ROOT, deep_move, played, random_game

COMMITTED = sorted([*ROOT.glob("tests/golden/*.svg"), *ROOT.glob("docs/figures/*.svg")])


@pytest.mark.parametrize("path", COMMITTED, ids=lambda path: str(path.relative_to(ROOT)))
def test_committed_figures_are_current(command, path):
    assert command([str(path)]).stdout == path.read_text(), "run make figures, and look at it"


@pytest.mark.parametrize(("depth", "most"), [(3, 10_000), (4, 14_000), (6, 32_000), (30, 150_000)])
def test_zoom_bytes(depth, most):
    assert max(len(render(random_game(depth, 1, seed)).svg) for seed in range(60 // depth)) <= most


@pytest.mark.slow
@pytest.mark.parametrize("depth", [3, 4])
def test_replay_bytes(depth):
    game = random_game(depth)
    assert len(render(game).svg) <= 300 * game.move_count
    assert len(render(game, magnify=False).svg) <= 250 * game.move_count


def test_a_flights_bytes_grow_in_step_with_its_depth():
    sizes = {depth: len(render(deep_move(depth), view="flight").svg) for depth in (8, 30, 100)}
    assert sizes[8] <= 50_000
    assert sizes[100] / 100 <= sizes[30] / 30 <= sizes[8] / 8


def test_frames_of_one_scene_have_ids_of_their_own():
    scene = render(played("1,0/2,1/0,2")).scene
    ids = [etree.fromstring(to_svg(scene.at(time))).get("id") for time in (0, 1, 1.5, 3)]
    assert ids[0] == ids[1] and len(set(ids)) == 3


@pytest.mark.slow
def test_the_still_of_a_whole_depth_5_game_is_under_a_megabyte():
    assert len(render(random_game(5), animate=False).svg) < 1_000_000


@pytest.fixture(scope="module", params=EXAMPLES, ids=lambda path: path.stem)
def figure(request):
    """Each example, drawn once for all the tests that take it."""
    return load(request.param, theme="auto")


@pytest.mark.slow
def test_safe_to_publish(figure):
    svg = figure.svg
    root = etree.fromstring(svg)
    assert svg.isascii() and svg.startswith("<svg ")
    assert root.get("role") == "img"
    assert root.findtext("{*}title") and root.findtext("{*}desc")
    assert {etree.QName(element).localname for element in root.iter()} <= {
        *("svg", "title", "desc", "metadata", "defs", "style", "clipPath"),
        *("g", "path", "rect", "text", "set", "animate", "animateTransform"),
    }
    assert svg.count("http") == 1 and "href" not in svg
    ids = root.xpath("//@id")
    assert len(set(ids)) == len(ids) and all(each.startswith(root.get("id")) for each in ids)
    rules = [part.split("}")[-1] for part in root.findtext(".//{*}style").split("{")[:-1]]
    assert all(
        rule.strip().startswith(("@media", "@supports", f"#{root.get('id')}")) for rule in rules
    )


@pytest.mark.slow
def test_smil_is_well_formed_and_on_one_clock(figure):
    tracks = etree.fromstring(figure.svg).xpath("//*[@dur]")
    assert bool(tracks) == figure.scene.moves
    for track in tracks:
        assert float(track.get("dur").removesuffix("s")) == pytest.approx(figure.scene.duration)
        assert track.get("begin") is None and " " not in track.get("keyTimes", "")
        times = [float(time) for time in track.get("keyTimes", "0").split(";")]
        assert times == sorted(times) and times[0] == 0
        count, is_discrete = (
            len(track.get("values").split(";")),
            track.get("calcMode") == "discrete",
        )
        assert len(times) == count or (is_discrete and track.get("keyTimes") is None)
        assert times[-1] == 1 or is_discrete or count == 1
        if splines := track.get("keySplines"):
            assert len(splines.split(";")) == count - 1
            assert all(0 <= float(number) <= 1 for number in re.split("[; ]", splines))


def test_the_same_bytes_in_every_process():
    line = [sys.executable, "-m", "generate", "-d3", "--random=300", "--theme=auto", "--explain"]
    runs = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    assert len({subprocess.check_output(line, env=environment) for environment in runs}) == 1


AWKWARD = [
    "</text><script>",
    "&amp;",
    "]]>",
    '"',
    "\\",
    "#",
    "\r",
    "\n",
    " ",
    "\x85",
    "\u2028",
    "é",
]


@given(st.text() | st.lists(st.sampled_from(AWKWARD), min_size=1).map("".join))
def test_the_users_text_stays_text(text):
    try:
        svg = render(played("1,1"), caption=text, title=f"<{text}>").svg
    except InputError as error:
        assert "XML forbids" in str(error)
        return
    root = etree.fromstring(svg)
    drawn = "".join(root.xpath("//*[@class='ttt-caption']//text()"))
    assert "".join(drawn.split()) == "".join(text.split())
    assert root.findtext("{*}title") == f"<{text}>"
    assert read_study(svg).settings.get("caption", [""]) == [text]


def test_the_metadata_is_the_game_file():
    figure = render(played(OPENING), moves="2-5", theme="dark", caption="Hi")
    carried = etree.fromstring(figure.svg).findtext("{*}metadata")
    assert carried == figure.to_bytes("game").decode()


@pytest.mark.parametrize("size", [None, 333, 1001])
def test_the_background_reaches_every_edge(size):
    root = etree.fromstring(render(played(OPENING), explain=True, caption="A", size=size).svg)
    _, _, width, height = map(float, root.get("viewBox").split())
    assert height / width * int(root.get("width")) == pytest.approx(
        int(root.get("height")), abs=0.01
    )


@pytest.mark.parametrize("title", ["One", "a\n\nb", "a\n \t\n\n\nb"])
def test_no_line_is_empty_since_that_ends_html_in_markdown(title):
    svg = render(played(OPENING), title=title).svg
    assert all(line.strip() for line in svg.splitlines())
    assert etree.fromstring(svg).findtext("{*}title") == title


@pytest.mark.parametrize(("speed", "duration"), [(10, "0.6s"), (0.6, "10s"), (1, "6s")])
def test_a_duration_has_a_digit_before_its_point(speed, duration):
    root = etree.fromstring(render(played("1,0/2,1/0,2"), speed=speed).svg)
    assert set(root.xpath("//@dur")) == {duration}


def test_colours_are_hex_with_their_opacity_apart():
    colors = ["x=rebeccapurple", "o=#f008"]
    root = etree.fromstring(render(played("1,1 0,0"), color=colors, highlight="2,2=Gold").svg)
    assert all(
        re.fullmatch("none|#([0-9a-f]{3}){1,2}", each) for each in root.xpath("//@fill|//@stroke")
    )
    assert root.xpath("//*[@stroke='#639']")
    assert set(root.xpath("//*[@stroke='#f00']/@stroke-opacity")) == {".533"}

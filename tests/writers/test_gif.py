"""A GIF is painted in patches by several workers, and must look as if it were painted whole."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from loky.backend.queues import Queue
from PIL import Image, ImageChops, ImageOps, ImageSequence
from PIL.ImageFilter import MaxFilter, MinFilter

from generate import Note, render
from generate.system import workers
from generate.writers.raster import gif
from generate.writers.raster.frames import frames_of
from generate.writers.raster.painter import as_image
from generate.writers.raster.palette import on_paper
from tests.pixels import differing
from tests.support import ONE_LEVEL_UP, SENT_ANYWHERE, deep_move, played, random_game

pytestmark = pytest.mark.slow


def noted():
    game = played(SENT_ANYWHERE)
    game.notes[2] = Note("Gr\xfc\xdfe", "!", (("arrow", "0,0:2,2"), ("label", "1,1/0,0=A")))
    return game


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (noted(), {"explain": True, "numbers": True, "speed": 2}),
        (played(ONE_LEVEL_UP), {"theme": "dark", "moves": "6-10", "speed": 3}),
        (played(ONE_LEVEL_UP), {"theme": "print", "view": "zoom", "explain": True}),
        (random_game(3), {"theme": "auto", "moves": "wins", "speed": 9}),
        (played(SENT_ANYWHERE), {"color": "background=none", "speed": 2}),
        (played(ONE_LEVEL_UP), {"focus": "1,1", "speed": 3}),
        (random_game(4, 60), {"view": "flight", "speed": 3}),
        (
            deep_move(5),
            {"size": "480x250", "speed": 3, "theme": "dark", "color": "background=none"},
        ),
    ],
    ids=str,
)
def test_every_frame_is_the_whole_picture_at_its_time(game, options):
    figure = render(game, **{"size": 264} | options)
    scene, frames = (
        figure.scene,
        ImageSequence.Iterator(Image.open(BytesIO(figure.to_bytes("gif")))),
    )
    for frame, (moment, _) in zip(frames, frames_of(scene), strict=True):
        shown = Image.alpha_composite(
            Image.new("RGBA", frame.size, scene.paper.color), frame.convert("RGBA")
        )
        shown, whole = shown.convert("RGB"), on_paper(as_image(scene.at(moment)), scene)
        if options.get("view") == "flight":  # A line is smoothed wrongly where it leaves the view.
            shown, whole = ImageOps.crop(shown, 1), ImageOps.crop(whole, 1)
        # The first finds a stale line or a seam, and the second a stale tint.
        assert differing(shown, whole, tolerance=90) == 0, moment
        assert differing(shown.reduce(6), whole.reduce(6), tolerance=26) == 0, moment


@pytest.mark.parametrize("theme", ["light", "dark", "print"])
def test_tiles_and_tints_keep_their_colours(theme):
    figure = render(random_game(3, 200), moves="199-200", theme=theme)  # O has just won a board.
    image = Image.open(BytesIO(figure.to_bytes("gif")))
    image.seek(image.n_frames - 1)
    whole = on_paper(as_image(figure.scene.at(figure.scene.holds[-1].middle)), figure.scene)
    lightest, darkest = (whole.filter(each(7)) for each in (MaxFilter, MinFilter))
    edges = ImageChops.difference(lightest, darkest).convert("L").point(lambda n: 255 * (n > 0))
    flat_areas = Image.composite(whole, image.convert("RGB"), edges)
    assert differing(flat_areas, whole, tolerance=7) == 0


def test_the_finest_lines_stay_whole_on_a_transparent_page():
    figure = render(deep_move(4), color="background=none", animate_limit=0)
    opaque = Image.open(BytesIO(figure.to_bytes("gif"))).convert("RGBA").getchannel("A")
    ink = as_image(figure.scene.at(0)).getchannel("A")
    assert all(kept for kept, own in zip(opaque.tobytes(), ink.tobytes(), strict=True) if own > 20)


def test_a_whole_game_of_ultimate_moves_at_20_frames_a_second():
    frames = frames_of(render(random_game(2)).scene)
    assert sorted(frame.hundredths for frame in frames)[len(frames) // 2] == 5


@pytest.mark.parametrize("options", [{"speed": 0.025}, {"view": "flight", "speed": 0.1}], ids=str)
def test_a_very_slow_gif_lowers_its_rate_to_stay_allowed(options):
    assert len(frames_of(render(deep_move(9), **options).scene)) <= 4000


@pytest.mark.parametrize("count", [2, 3])
def test_any_number_of_workers_gives_the_same_bytes(monkeypatch, count):
    figure = render(random_game(2, 12), size=120)
    monkeypatch.setattr(gif, "cores", lambda: 1)
    alone = figure.to_bytes("gif")
    monkeypatch.setattr(gif, "cores", lambda: count)
    assert figure.to_bytes("gif") == alone


def test_a_workers_error_or_death_reaches_the_caller():
    with pytest.raises(ValueError, match="one"):
        list(workers.in_parallel(int, ["one", "2"], 2))
    with pytest.raises(MemoryError), workers._workers(os._exit, 1) as submit:
        submit(1).result()


ON_TWO_CORES = "from generate.writers.raster import gif; gif.cores = lambda: 2\n"


def test_a_script_with_no_main_guard_runs_once_and_gets_its_gif(tmp_path):
    script = "import generate; print('run'); generate.render(generate.read_game('1,1/0,0 2,1'),"
    (tmp_path / "draw.py").write_text(ON_TWO_CORES + script + " size=99).save('a.gif')")
    done = subprocess.run([sys.executable, "draw.py"], cwd=tmp_path, capture_output=True)
    assert (done.stdout, done.stderr) == (b"run\n", b"")
    assert Image.open(tmp_path / "a.gif").n_frames > 10


def test_no_thread_outlives_the_workers_to_be_cut_off_at_exit(monkeypatch):
    def feed_and_linger(*arguments, feed=Queue._feed):
        feed(*arguments)
        time.sleep(0.3)

    monkeypatch.setattr(Queue, "_feed", staticmethod(feed_and_linger))
    before = set(threading.enumerate())
    assert list(workers.in_parallel(abs, [-1, -2, -3], 2)) == [1, 2, 3]
    assert set(threading.enumerate()) <= before


def processes_in_session(leader):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, session, *_ = path.read_text().rpartition(")")[2].split()
            if int(session) == leader and state != "Z":
                found.append(path.with_name("cmdline").read_text())
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for workers in /proc")
@pytest.mark.parametrize(
    ("stop", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)],
    ids=["Ctrl-C", "terminated", "killed"],
)
def test_a_stopped_command_leaves_no_worker_and_no_file(tmp_path, stop, number):
    script = ON_TWO_CORES + "from generate.__main__ import start; start()"
    line = [sys.executable, "-c", script, "-d2", "--random=all", "--size=900", "-o", "slow.gif"]
    with subprocess.Popen(
        line, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    ) as run:
        while sum("tracker" not in each for each in processes_in_session(run.pid)) < 2:
            assert run.poll() is None
            time.sleep(0.02)
        time.sleep(0.05)
        stop(run.pid, number)
        # Every worker has standard error too, so this returns only once they have all ended.
        said = run.communicate(timeout=60)[1]
    if number != signal.SIGKILL:
        assert (said, run.returncode) == (b"generate: interrupted\n", 128 + number)
    assert list(tmp_path.iterdir()) == []

"""A GIF is painted in patches by several workers, and must look as if it were painted whole."""

import os
import signal
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from generate import Note, render
from generate.writers.raster import gif, workers
from generate.writers.raster.painter import as_image
from generate.writers.raster.palette import on_paper
from generate.writers.raster.timetable import timetable
from tests.pixels import differing
from tests.support import ONE_LEVEL_UP, SENT_ANYWHERE, deep_move, played, random_game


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
    for frame, (moment, _) in zip(frames, timetable(scene), strict=True):
        shown = Image.alpha_composite(
            Image.new("RGBA", frame.size, scene.paper.color), frame.convert("RGBA")
        )
        shown, whole = shown.convert("RGB"), on_paper(as_image(scene.at(moment)), scene)
        # The first finds a stale line or a seam, and the second a stale tint.
        assert differing(shown, whole, tolerance=90) == 0, moment
        assert differing(shown.reduce(6), whole.reduce(6), tolerance=26) == 0, moment


def test_the_finest_lines_stay_whole_on_a_transparent_page():
    figure = render(deep_move(4), color="background=none", animate_limit=0)
    opaque = Image.open(BytesIO(figure.to_bytes("gif"))).convert("RGBA").getchannel("A")
    ink = as_image(figure.scene.at(0)).getchannel("A")
    assert all(kept for kept, own in zip(opaque.tobytes(), ink.tobytes(), strict=True) if own > 20)


def test_a_whole_game_of_ultimate_moves_at_20_frames_a_second():
    frames = timetable(render(random_game(2)).scene)
    assert sorted(frame.hundredths for frame in frames)[len(frames) // 2] == 5


@pytest.mark.parametrize("options", [{"speed": 0.025}, {"view": "flight", "speed": 0.1}], ids=str)
def test_a_very_slow_gif_lowers_its_rate_to_stay_allowed(options):
    assert len(timetable(render(deep_move(9), **options).scene)) <= 4000


@pytest.mark.parametrize(("count", "can_fork"), [(2, True), (3, True), (3, False)])
def test_any_number_of_workers_gives_the_same_bytes(monkeypatch, count, can_fork):
    figure = render(random_game(2, 12), size=120)
    monkeypatch.setattr(gif, "cores", lambda: 1)
    alone = figure.to_bytes("gif")
    monkeypatch.setattr(gif, "cores", lambda: count)
    monkeypatch.setattr(workers, "_can_fork", lambda: can_fork)
    assert figure.to_bytes("gif") == alone


def test_a_workers_error_or_death_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(workers, "_can_fork", lambda: True)
    with pytest.raises(ZeroDivisionError):
        list(workers.in_parallel(lambda number: 1 / number, [1, 0], 2))
    with pytest.raises(MemoryError):
        list(workers.in_parallel(os._exit, [1, 1], 2))


@pytest.mark.parametrize("stop", [os.killpg, os.kill], ids=["Ctrl-C", "the parent alone"])
def test_an_interrupt_stops_every_worker_and_leaves_no_file(tmp_path, stop):
    script = "from generate.writers.raster import gif; gif.cores = lambda: 2; "
    script += "from generate.process import start; start()"
    line = [sys.executable, "-c", script, "-d3", "--random=all", "-o", "slow.gif"]
    with subprocess.Popen(
        line, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    ) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while len(children.read_text().split()) < 2 and run.poll() is None:
            time.sleep(0.02)
        started = children.read_text().split()
        stop(run.pid, signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"generate: interrupted\n", 130)
    assert len(started) == 2 and not any(Path("/proc", pid).exists() for pid in started)
    assert list(tmp_path.iterdir()) == []

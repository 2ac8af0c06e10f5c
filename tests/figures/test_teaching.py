"""Panels, numbers, arrows and the author's marks."""

import math
from itertools import combinations

import pytest

from generate import read_game, render
from generate.scene.shapes import Text
from generate.scene.text_layout import wrap
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    address,
    deep_move,
    groups,
    played,
    random_game,
    shapes,
    square,
    texts,
)


def test_panels_are_the_holds_in_reading_order():
    animation = render(played(OPENING), size=300).scene
    panels = groups(render(played(OPENING), steps=True).scene.nodes, "panel")
    places = [(panel.pose.y, panel.pose.x) for panel in panels]
    assert places == sorted(set(places))
    assert len({y for y, _ in places}) == 3
    for panel, hold in zip(panels, animation.holds, strict=True):
        assert groups(panel.nodes, "board") == groups(animation.at(hold.middle).nodes, "board")
        assert groups(panel.nodes, "heading")[0].nodes[0].text == hold.label


def test_panels_wrap_sooner_in_a_narrow_picture():
    panels = groups(render(played("1,0/2,1/0,2"), steps=True, size=360).scene.nodes, "panel")
    assert [panel.pose.x for panel in panels] == [panels[0].pose.x] * 3


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("short", ["short"]),
        ("one\ntwo", ["one", "two"]),
        ("It is move 9. Where must O reply?", ["It is move 9.", "Where must O reply?"]),
        ("aaaa aaaa aaaa aaaa aaaa aaaa", ["aaaa aaaa aaaa"] * 2),
        ("\u65e5" * 16, ["\u65e5" * 11, "\u65e5" * 5]),
    ],
)
def test_wrapping(text, lines):
    assert wrap(text, 13) == lines


def test_every_stage_of_a_deep_zoom_looks_different_and_shows_something():
    scene = render(deep_move(12)).scene
    stages = [tuple(shapes(scene, hold.middle, "highlights")) for hold in scene.holds]
    assert len(set(stages)) == 12
    assert all(any(4 < shape.width < 30 for shape in stage) for stage in stages)


@pytest.mark.parametrize(("depth", "count"), [(1, 5), (2, 30), (3, 30), (3, 200), (8, 20)])
def test_every_mark_is_numbered(depth, count):
    scene = render(random_game(depth, count), numbers=True, animate=False).scene
    assert sorted(map(int, texts(scene, name="numbers"))) == list(range(1, count + 1))


def test_a_range_numbers_only_its_own_moves():
    assert texts(render(played(OPENING), numbers=True, moves="5-7").scene, name="numbers") == list(
        "567"
    )


def test_number_badges_keep_apart():
    scene = render(played(ONE_LEVEL_UP), numbers=True).scene
    labels = [shape for shape in shapes(scene, name="numbers") if isinstance(shape, Text)]
    assert min(math.dist(a[1:3], b[1:3]) for a, b in combinations(labels, 2)) > 3


def test_focus_says_where_it_is_and_hides_the_rest():
    scene = render(played(OPENING), focus="2,2").scene
    assert texts(scene, name="focus") == ["The bottom-right group"]
    assert [len(path.steps) for path in shapes(scene, name="marks")] == [4, 3]


@pytest.mark.parametrize(("depth", "count", "move"), [(3, 70, 10), (3, 70, 50), (4, 40, 10)])
def test_numbers_in_a_long_replay_are_those_of_the_still(depth, count, move):
    game = random_game(depth, count)
    scene = render(game, numbers=True).scene
    still = render(game, numbers=True, moves=move, animate=False).scene
    for layer in ("numbers", "marks"):
        assert shapes(scene, scene.holds[move - 1].middle, layer) == shapes(still, name=layer) != []


@pytest.mark.parametrize("spot", ["0,0", "1,0", "1,1", "0,1", "1,2", "2,2"])
def test_an_arrow_to_a_marks_own_board_lands_outside_it_and_clear_of_the_labels(spot):
    scene = render(played(f"{spot}/{spot}"), explain=True).scene
    x, y = shapes(scene, name="sent")[-1].steps[0][1]
    left, top, side = square(address(spot))
    assert not (left < x < left + side and top < y < top + side)
    assert x > 15 and 15 < y < 85


def test_a_right_to_left_caption_keeps_its_word_order():
    hebrew = "\u05d0\u05d9\u05e4\u05d4 O?"
    for caption, written in ((hebrew, f"\u202b{hebrew}\u202c"), (f"O {hebrew}", f"O {hebrew}")):
        assert texts(render(played("1,1"), caption=caption).scene, name="caption") == [written]


def test_an_arrow_ends_at_the_board_that_it_sends_to():
    for seed in range(60):
        game = random_game(2 + seed % 3, 1 + seed, seed)
        if game.result:
            continue
        scene = render(game, view="replay", explain=True, animate=False).scene
        x, y = shapes(scene, name="sent")[-1].steps[0][1]
        left, top, side = square(game.turns[-1].sent_to)
        outside = max(left - x, x - left - side, top - y, y - top - side)
        assert outside <= (0 if game.depth < 4 else 2), seed  # A tiny board has a ring round it.


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (random_game(3, 151), {"focus": "1,1", "explain": True}),
        (played("1,1/0,0/2,2"), {"focus": "1,1", "explain": True}),
        (played("0,0/1,1/2,2"), {"focus": "1,1", "explain": True}),
        (deep_move(30), {"focus": "1,1/" * 20 + "1,1", "arrow": "1,1/" * 21 + "0,0:2,2"}),
    ],
)
def test_an_arrow_that_leaves_the_view_ends_at_its_edge_and_says_so(game, options):
    scene = render(game, view="replay", animate=False, **options).scene
    *_, shaft, head, slip, note = shapes(scene, name="arrows" if "arrow" in options else "sent")
    ends = [*shaft.steps[0][1], *head.steps[0][1]]
    assert note.text == "out of view"
    assert max(abs(value - 50) for value in ends) == pytest.approx(45)
    assert 4 < slip.x < slip.x + slip.width < 96 and 4 < slip.y < slip.y + slip.height < 96


def test_a_number_leaves_its_mark_in_sight_and_can_be_read_on_a_phone():
    scene = render(played("1,1/0,0"), numbers=True, animate=False).scene
    _, number = shapes(scene, name="numbers")
    left, top, side = square(address("1,1/0,0"))
    assert left + side / 2 < number.x < left + side and top + side / 2 < number.y < top + side
    assert number.size * 360 / scene.bounds.width >= 11


def test_each_of_a_notes_marks_adds_time_to_read_it():
    def seconds(marks):
        hold = render(read_game(f"1,1/0,0 2,1 {{{'word ' * 4}{marks}}} 0,1")).scene.holds[1]
        return hold.end - hold.start

    assert (
        seconds("")
        < seconds("[highlight 1,1; 0,0; 2,2]")
        < seconds("[label 0,0; 1,0; 2,0; 0,1; 1,1; 2,1=A]")
    )

"""What a still must show to a reader who has no other help."""

import re
from colorsys import rgb_to_hsv
from itertools import product

import pytest

from generate import loads, read_game, render
from generate.figures.arrows import sending_route
from generate.figures.theme import Theme
from generate.figures.viewport import WHOLE, Viewport
from generate.phrases.languages import LANGUAGES
from generate.rules import SPOTS, Game
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    SENT_ANYWHERE,
    X_WINS_PLAIN,
    address,
    played,
    random_game,
    shapes,
    texts,
)

AN_ADDRESS = r"\d,\d"


def ends_of(band):
    (_, (x, y)), (_, (across, down)) = band.steps
    return complex(x, y), complex(x + across, y + down)


@pytest.mark.parametrize("depth", [2, 3])
def test_no_arrow_runs_over_the_move_that_it_explains(depth):
    view = Viewport(depth, (), 92 / 360)
    for cell in product(SPOTS, repeat=depth):
        if not (way := sending_route(view, Game(depth).position.play(cell))):
            continue
        start, (one, other), neck, tip, _ = way
        shaft = [
            (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * one + t * other) + t**3 * neck
            for t in (n / 20 for n in range(21))
        ]
        box = WHOLE.inner(cell)
        gap = min(abs(point - complex(*box.centre)) for point in (*shaft, (neck + tip) / 2, tip))
        assert gap > box.size * 0.3 + 0.3, cell


@pytest.mark.parametrize("view", ["replay", "zoom", "flight"])
def test_the_move_that_wins_a_board_shows_its_line_and_says_so(view):
    scene = render(played(SENT_ANYWHERE), view=view, explain=True, animate=False).scene
    outline, band = shapes(scene, name="fresh")
    assert outline.style.fill_opacity < 0.2 and not shapes(scene, name="results")
    centres = [complex(*WHOLE.inner(address(at)).centre) for at in ("0,0/0,0", "0,0/2,2")]
    assert all(abs(end - centre) < 2.5 for end, centre in zip(ends_of(band), centres, strict=True))
    assert "Three in a line: X wins the top-left board" in texts(scene)


def test_in_an_animation_the_line_comes_first_and_then_the_sign():
    scene = render(played(f"{SENT_ANYWHERE} 1,1/1,1")).scene
    winning, after = (hold.middle for hold in scene.holds[-2:])
    assert shapes(scene, winning, "fresh") and not shapes(scene, winning, "results")
    assert shapes(scene, after, "results") and not shapes(scene, after, "fresh")


def test_a_larger_board_shows_its_line_of_boards_and_the_ladder_shows_both_lines():
    whole = random_game(3, seed=3)
    turn = next(t for t in whole.turns if len(t.settled) == 2 and all(s.line for s in t.settled))
    scene = render(whole.after(turn.number), animate=False, explain=True).scene
    for layer in ("fresh", "ladder"):
        bands = [s for s in shapes(scene, name=layer) if s.style.stroke_opacity == 0.3]
        assert sum(len(band.steps) for band in bands) == 4
    assert f"Three in a line: {turn.player} wins a group" in " ".join(texts(scene))


def test_the_line_that_wins_plain_tic_tac_toe_runs_through_its_three_marks():
    [band] = shapes(render(played(X_WINS_PLAIN)).scene, name="win")
    first, last = ends_of(band)
    assert first.real < 20 and last.real > 80 and first.imag == last.imag == 20


@pytest.mark.parametrize("seed", [3, 8])
def test_the_line_that_wins_the_game_crosses_its_three_boards_and_lies_under_the_move(seed):
    game = random_game(2, seed=seed)
    scene, ends = render(game).scene, game.turns[-1].settled[-1].line
    [band] = shapes(scene, name="win")
    first, last = (complex(*WHOLE.inner([spot]).centre) for spot in ends)
    overhang = (last - first) * 0.07
    assert ends_of(band) == pytest.approx((first - overhang, last + overhang), abs=0.02)
    assert shapes(scene).index(band) < shapes(scene).index(shapes(scene, name="newest")[0])


def test_the_sign_of_a_drawn_board_is_explained():
    assert texts(render(random_game(2, seed=0), lang="de").scene, name="draw-labels") == ["remis"]


FIGURES = [
    {"steps": True, "moves": "8-10"},
    {"steps": True, "view": "zoom"},
    {"focus": "1,1", "explain": True, "magnify": False},
    {"focus": "0,0/0,0", "explain": True, "magnify": False},
]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("options", FIGURES, ids=str)
def test_no_address_is_drawn_unasked_but_a_screen_reader_gets_them(options, lang):
    scene = render(played(ONE_LEVEL_UP), lang=lang, **options).scene
    assert not re.search(AN_ADDRESS, " ".join(texts(scene)))
    assert "1,1/1,1/0,0" in scene.description


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        ("coordinates: yes\n1,1/0,0 2,1?", "Move 2: O plays 0,0/2,1?"),
        ("names: xy\n1,1/0,0 2,1", "Move 2: O plays 0,0/2,1"),
        ("notation: compass\nC/NW E", "Move 2: O plays NW/E"),
        ("say: move=No. {number} at {address}\n1,1/0,0 2,1", "No. 2 at 0,0/2,1"),
        ("1,1/0,0 2,1?", "Move 2: a mistake by O"),
    ],
)
def test_an_author_can_ask_for_addresses_and_a_saved_figure_keeps_that(keys, label):
    figure = loads(f"steps: yes\n{keys}")
    assert label in texts(figure.scene) and loads(figure.svg).svg == figure.svg


@pytest.mark.parametrize(
    ("key", "moves", "options"),
    [
        ("focus", OPENING, {"focus": "1,1"}),
        ("board-address", OPENING, {"focus": "1,1", "explain": True, "magnify": False}),
        ("wins-in", "0,0 0,1 1,0 1,1", {"solve": 1}),
        ("won-by-line", None, {"explain": True}),
    ],
)
def test_a_released_phrase_still_takes_the_authors_words(key, moves, options):
    game = played(moves) if moves else random_game(2, seed=3)
    assert "Mine" in " ".join(texts(render(game, say={key: "Mine"}, **options).scene))


def test_a_glyph_is_put_into_words():
    assert "Move 2: a good move by O" in texts(render(read_game("1,1/0,0 2,1!")).scene)


@pytest.mark.parametrize("role", [f"zoom{number}" for number in range(1, 9)])
def test_a_zoom_colour_has_the_same_hue_in_the_dark(role):
    light, dark = (
        rgb_to_hsv(*bytes.fromhex(Theme(name)[role].color[1:]))[0] for name in ("light", "dark")
    )
    assert min(abs(light - dark), 1 - abs(light - dark)) < 30 / 360


@pytest.mark.parametrize(
    ("moves", "has_arrow"),
    [
        ("1,1/2,0 1,1 0,2 1,1 1,1", False),  # It would loop back to the board that it has closed.
        ("1,1/1,1", True),
        ("1,1/1,1/0,0", True),
        ("1,0/2,1/0,2", True),
    ],
)
def test_the_sending_arrow_is_left_out_where_it_would_hide_the_move(moves, has_arrow):
    scene = loads(moves, explain=True, animate=False).scene
    assert bool(shapes(scene, name="sent")) == has_arrow


def test_a_hurried_replay_shows_a_won_boards_line_only_for_its_last_move():
    scene = render(game := random_game(3, seed=1)).scene
    first_win = next(turn.number for turn in game.turns if turn.settled)
    assert not shapes(scene, scene.holds[first_win - 1].middle, "fresh")
    assert shapes(scene, name="fresh")

import doctest

import pytest

import generate
import generate.api
from generate import Game, InputError, load, read_game, render
from generate.formats import FORMATS
from tests.support import OPENING, ROOT, played


def test_the_public_names():
    promised = {"Figure", "Game", "IllegalMove", "InputError", "load", "read_game", "render"}
    assert set(generate.__all__) >= promised
    assert all(hasattr(generate, name) for name in generate.__all__)


@pytest.mark.parametrize(
    "module", [generate, generate.api, generate.rules.game, generate.rules.position]
)
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted > 0
    assert result.failed == 0


def test_a_figure_keeps_the_position_it_was_given():
    game = played("1,1/0,0")
    figure = render(game, random=2)
    assert game.move_count == 1
    game.play(((0, 0), (2, 2)))
    figure.game.play(next(figure.game.legal_moves()))
    assert figure.svg == render(played("1,1/0,0"), random=2).svg


@pytest.mark.parametrize("format", FORMATS)
def test_save_takes_the_format_from_the_ending(tmp_path, format):
    figure = render(played("1,0/2,1"), size=50, speed=10)
    figure.save(tmp_path / f"a.{format.upper()}")
    assert (tmp_path / f"a.{format.upper()}").read_bytes() == figure.to_bytes(format)


def test_save_does_not_destroy_what_was_loaded(tmp_path):
    (tmp_path / "a.txt").write_text(OPENING)
    with pytest.raises(InputError, match="would destroy it"):
        load(tmp_path / "a.txt").save(tmp_path / "a.txt")


def test_a_notebook_shows_a_figure_and_a_game():
    game = played(OPENING)
    assert render(game)._repr_svg_() == render(game).svg
    assert game._repr_svg_() == render(game, animate=False).svg
    assert "an empty board" in Game(2)._repr_svg_()


def test_a_mixed_up_call_says_which_function_to_use():
    with pytest.raises(TypeError, match="read_game makes one"):
        render("1,1")
    with pytest.raises(TypeError, match="load opens a file"):
        read_game(ROOT)
    with pytest.raises(InputError, match="give it to render"):
        read_game("1,1", theme="dark")

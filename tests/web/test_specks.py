"""On the live board, marks too small for a shape are specks in their own players' colours."""

from generate import Game, render
from generate.figures.theme import Theme
from tests.browser.boards import board


def test_a_speck_has_the_colour_of_the_player_whose_mark_it_stands_for(opened):
    page = opened(render(Game(5)), reduced_motion="reduce")
    for move in ("0,0/2,2/2,2/2,2/2,2", "2,2/2,2/2,2/2,2/1,1"):
        assert board(page, "board.play(given[0])", move)
    specks = page.locator('.square [class^="speck-"] path').all()
    from_the_left = sorted(specks, key=lambda speck: speck.bounding_box()["x"])
    colours = [speck.get_attribute("stroke") for speck in from_the_left]
    assert colours == [Theme("light")[f"{player}-pale"].color for player in "XO"]

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.boards import PHONE, button
from tests.pixels import screenshot
from tests.support import random_game


def test_the_index_on_a_phone(command, browser):
    Path("long.game").write_text("depth: 2\nrandom: all\nseed: 3\ncolor: background=none")
    command("long.game -o out/ --index")
    with browser.new_page(
        **PHONE, color_scheme="dark", permissions=["clipboard-read", "clipboard-write"]
    ) as page:
        page.goto(Path("out/index.html").absolute().as_uri())
        expect(page.locator("figure small")).to_have_text("Depth 2 \xb7 57 moves \xb7 X wins")
        thumbnail = page.locator("figure img")
        assert thumbnail.get_attribute("src").startswith("data:")
        shown = screenshot(thumbnail)
        beside_the_status = shown.width // 5, shown.height - 4
        assert shown.getpixel(beside_the_status) == (255, 255, 255)
        page.get_by_role("button", name="Copy command").press("Enter")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert (
            page.evaluate("navigator.clipboard.readText()") == page.locator("code").text_content()
        )
        thumbnail.tap()
        large = page.locator("dialog img")
        expect(large).to_have_attribute("src", re.compile("long.svg"))
        assert large.bounding_box()["width"] > thumbnail.bounding_box()["width"]


def test_a_large_gallery_is_sorted_and_filtered(command, browser):
    games = [random_game(2, seed=seed) for seed in range(12)]
    for seed in range(12):
        Path(f"g{seed}.game").write_text(f"depth: 2\nrandom: all\nseed: {seed}\nanimate: no")
    command([*map(str, sorted(Path().glob("*.game"))), "-o", "out/", "--index"])
    with browser.new_page(**PHONE) as page:
        page.goto(Path("out/index.html").absolute().as_uri())
        shown = page.locator("figure:visible h2")
        assert page.locator("code:visible").count() == 0
        page.get_by_label("Order").select_option("Shortest first")
        page.get_by_label("Result").select_option("O wins")
        page.get_by_label("Least moves").fill("55")
        wanted = [n for n, game in enumerate(games) if game.result == "O" and game.move_count >= 55]
        lengths = [games[int(name[1:])].move_count for name in shown.all_text_contents()]
        assert 1 < len(wanted) < 12 and lengths == sorted(games[n].move_count for n in wanted)
        page.get_by_label("Name").fill(f"G{max(wanted)}")
        assert shown.all_text_contents() == [f"g{max(wanted)}"]


def test_a_wide_figure_is_enlarged_to_be_read_and_back_closes_it(command, browser):
    Path("wide.game").write_text("steps: yes\n1,0 2,1 0,2")
    command("wide.game -o out/ --index")
    with browser.new_page(**PHONE) as page:
        page.goto(url := Path("out/index.html").absolute().as_uri())
        page.locator("figure img").tap()
        assert page.locator("dialog img").bounding_box()["width"] > 800
        expect(button(page, "Close")).to_be_in_viewport()
        page.go_back()
        expect(page.locator("dialog")).to_be_hidden()
        assert page.url == url

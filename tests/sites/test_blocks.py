"""A block and its place, and articles in plain Markdown."""

import html
import os
import re
from pathlib import Path
from textwrap import indent

import pytest
from markdown_it import MarkdownIt

from generate import analysis, load, loads, read_study, write_study
from generate.sites.block import BlockContext, BlockError, draw
from generate.sites.media import Medium

BLOCK = "```tictactoe\n1,1/0,0 2,1\n```\n"


@pytest.fixture
def place(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a.game").write_text(
        "caption: Theirs\nlang: fr\nnumbers: yes\n1,1/0,0 2,1 0,2"
    )
    (tmp_path / "secret.game").write_text("1,1")
    (tmp_path / "site/link.game").symlink_to(tmp_path / "secret.game")
    return BlockContext("post.md", 11, tmp_path / "site", tmp_path / "site", {"lang": "de"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("caption: a\n1,1/0,0\n2,2/0,0", "line 13: move 2 .O.: 2,2/0,0 is outside"),
        ("1,1\ncaptoin: a", "line 12: unknown key 'captoin'"),
        ("1,1\nformat: pdf", "line 12: format: must be svg, png, gif or html"),
        ("\nfile: ../secret.game", "line 12: file: '../secret.game' is outside the project"),
        ("file: link.game", "line 11: file: 'link.game' is outside the project"),
        ("file: /etc/hostname", "line 11: file: '/etc/hostname' is outside the project"),
        ("file: gone.game", "line 11: file: 'gone.game': No such file"),
        ("file: l*.game", "line 11: file: 'link.game' is outside the project"),
        ("file: ../*.game", "line 11: file: '../\\*.game' is outside the project"),
        ("file: z*.game", "line 11: file: 'z\\*.game': No such file"),
        ("file: .", "line 11: file: '.' is not a file"),
        ("file: a.game\n1,1", "line 12: the moves come from the file"),
        ("file: a.game\n\nmoves: 9", "line 13: moves: the game has only 3 moves"),
        ("file: a.game\nfile: a.game", "line 12: file: is given twice"),
        ("1,1/0,0\nlabel: 0,0/0,0=Unmistakable", "line 10: the label 'Unmistakable' is too long"),
        ("", "line 10: this block is empty"),
    ],
)
def test_an_error_names_the_page_its_line_and_the_cause(place, text, message):
    with pytest.raises(BlockError, match=f"^post.md, {message}"):
        draw(text, place, Medium.PAGE)


def test_a_warning_names_its_line_too(place):
    [warning] = draw("depth: 1\n1,1 0,0 (1,0) 2,2", place, Medium.PAGE).warnings
    assert warning.startswith("post.md, line 12: (1,0) is read as a side line")


def test_a_blocks_keys_win_over_its_files_and_those_over_the_sites(place):
    drawn = draw(
        "file: a.game\ncaption: Mine #1\nno-numbers: yes\nmoves: 2 # two", place, Medium.MARKDOWN
    )
    assert drawn.alt_text.startswith("Mine #1. Super morpion, apr\xe8s 2 coups")
    assert b"numbers" not in drawn.content and drawn.sources == [place.folder / "a.game"]
    assert "nach einem Zug" in draw("1,1/0,0", place, Medium.PAGE).alt_text
    assert draw("title: A <b>\n1,1", place, Medium.PAGE).alt_text == "A <b>"


@pytest.mark.parametrize("medium", Medium)
@pytest.mark.parametrize("key", ["quiz: yes", "solve: 1", "lang: fr", "size: 900", "theme: dark"])
def test_a_comment_in_a_block_or_its_file_has_no_effect(place, medium, key):
    for keys in ("solve: 1", "quiz: yes", "solve: 1\nquiz: yes"):
        game = f"depth: 1\n{keys}\n0,0 0,1 1,0 1,1"
        (place.folder / "b.game").write_text(f"# {key}\n{game}")
        plain = draw(game, place, medium).content
        assert draw(f"# {key}\n{game}", place, medium).content == plain
        assert draw(f"# {key}\nfile: b.game", place, medium).content == plain


def test_a_line_of_a_note_is_no_key(place):
    drawn = draw("1,1 {Mind the\nsize: it matters.}", place, Medium.MARKDOWN)
    assert loads(drawn.content.decode()).scene.size[0] == 360


@pytest.mark.parametrize("quiz", ["quiz: yes", 'quiz: "yes"', "no-quiz: no", "--quiz: on # hide"])
def test_a_puzzle_hides_its_answer_however_its_key_is_written(place, quiz):
    drawn = draw(f"depth: 1\nsolve: 1\n{quiz}\n0,0 0,1 1,0 1,1", place, Medium.MARKDOWN)
    assert loads(drawn.content.decode()).game.move_count == 4


def test_a_sites_default_gives_way_to_a_block_that_it_does_not_suit(place):
    site = place._replace(defaults={"speed": 2, "steps": True, "quiz": True})
    drawn = draw("animate: no\nexplain: yes\n1,1/0,0 2,1", site, Medium.MARKDOWN)
    assert (
        drawn.content
        == draw(
            "animate: no\nexplain: yes\n1,1/0,0 2,1", place._replace(defaults={}), Medium.MARKDOWN
        ).content
    )


@pytest.mark.parametrize("format", ["svg", "html"])
def test_an_authors_braces_cannot_start_a_tag_of_hugo_or_jekyll(command, format):
    block = f"```tictactoe\nformat: {format}\ncaption: {{{{ a }}}} {{% b %}}\n1,1\n```\n"
    text = converted(command, block).decode()
    assert "{{" not in text and "{%" not in text
    assert "{{ a }} {% b %}" in html.unescape(text)


def test_a_key_inside_a_note_is_only_text(place):
    assert "file: gone" in draw("1,1 {A note.\nfile: gone}", place, Medium.PAGE).alt_text


@pytest.mark.parametrize("medium", [Medium.LATEX, Medium.OFFICE])
def test_on_paper_a_puzzle_does_not_show_its_answer(place, medium):
    puzzle = "depth: 1\n0,0 0,1 1,0 1,1"
    drawn = draw(f"format: html\nsolve: 1\nquiz: yes\n{puzzle}", place, medium)
    assert drawn.content == draw(puzzle, place, medium).content
    assert drawn.content.startswith(b"%PDF" if medium is Medium.LATEX else b"\x89PNG")


def converted(command, text):
    Path("post.md").write_bytes(text if isinstance(text, bytes) else text.encode())
    result = command("post.md -o site/post.md")
    assert (result.exit_code, result.stderr) == (0, "")
    return Path("site/post.md").read_bytes()


def test_every_other_byte_stays(command):
    head = b"\xef\xbb\xbf---\r\nx: |\r\n  ```tictactoe\r\n  ```\r\n---\r\nCaf\xe9\t \r\n\r\n"
    tail = b"\r\n````\r\n```tictactoe\r\nno\r\n```\r\n````\r\n\r\n    ```tictactoe\n    no\n    ```"
    text = converted(command, head + b"~~~ tictactoe\r\ntitle: \xe9t\xe9\r\n1,1\r\n~~~\r\n" + tail)
    assert text.startswith(head) and text.endswith(tail)
    assert re.fullmatch(
        rb"!\[&#233;t&#233;\]\(post-ttt-\w+\.svg\)\r\n", text[len(head) : -len(tail)]
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Before\n{BLOCK}---\nAfter",
        "- one\n- ```tictactoe\n  1,1\n  ```\n- three\n",
        "1. Step\n\n   ```tictactoe\n   1,1\n   ```\n   More\n2. Next\n",
        "> Said\n> ```tictactoe\n> 1,1\n> ```\nOutside\n",
        "> - ```tictactoe\n>   title: *a* [b] <c>\n>   1,1\n>   ```\n",
    ],
)
def test_the_image_stands_where_the_block_stood(command, text):
    def structure(source):
        page = re.sub(
            r"(?s)<pre>.*?</pre>|<p><img [^>]*></p>|<img [^>]*>", "@", MarkdownIt().render(source)
        )
        return re.sub(r"\s|</?p>", "", page)

    assert structure(converted(command, text).decode()) == structure(text)


def test_only_changed_images_are_written_and_only_our_stale_ones_go(command):
    converted(command, f"{BLOCK}\n{BLOCK}\n{BLOCK.replace('2,1', '1,1')}")
    before = set(Path("site").glob("*.svg"))
    theirs = [Path("site", name) for name in ("photo.svg", "post-ttt-0123456789.svg")]
    for path in theirs:
        path.write_text("mine")
    Path("other.md").write_text(BLOCK.replace("2,1", "0,1"))
    command("other.md -o site/ --format md")
    for path in before:
        os.utime(path, (0, 0))
    text = converted(command, BLOCK)
    [kept] = (path for path in before if path.exists())
    assert len(before) == 2 and kept.stat().st_mtime == 0 and kept.name.encode() in text
    assert all(map(Path.exists, theirs)) and len(list(Path("site").glob("other*"))) == 2
    assert load(kept).game.moves == loads("1,1/0,0 2,1").game.moves


def test_an_input_is_never_overwritten_and_a_bad_page_writes_nothing(command):
    Path("post.md").write_text(text := f"{BLOCK}\n```tictactoe\n9,9\n```\n")
    assert "is an input" in command("post.md -o post.md").stderr
    assert "is an input" in command("post.md -o ./ --format md").stderr
    result = command("post.md -o site/post.md")
    assert result.exit_code == 2 and "post.md, line 6: '9,9' is off the board" in result.stderr
    assert Path("post.md").read_text() == text and not Path("site").exists()


def test_a_folder_of_pages_keeps_its_shape_and_its_languages(command):
    Path("pages/inner").mkdir(parents=True)
    Path("pages/a.md").write_text(f"---\nlang: es\n---\n{BLOCK}")
    Path("pages/inner/a.md").write_text(BLOCK)
    for _ in range(2):
        assert command("pages -o pages/site/ --format md --theme dark").exit_code == 0
    assert len(list(Path("pages/site").rglob("*.md"))) == 2
    assert "tras 2 jugadas" in Path("pages/site/a.md").read_text()
    assert "theme: dark" in next(Path("pages/site/inner").glob("*.svg")).read_text()


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_front_matter_is_read_with_any_line_break(command, line_break):
    text = converted(command, f"---\nlang: es\n---\n{BLOCK}".replace("\n", line_break))
    assert b"tras 2 jugadas" in text


def test_panels_are_stacked_to_fit_a_phone(command):
    converted(command, "```tictactoe\nsteps: yes\n1,0 2,1 0,2\n```")
    width, height = load(next(Path("site").glob("*.svg"))).scene.size
    assert width == 360 and height > 3 * 360


def test_an_article_that_is_taken_for_a_game_is_told_its_format(command):
    Path("post.md").write_text(f"---\nlang: de\n---\n{BLOCK}")
    assert "add --format md" in command("post.md -o site/").stderr
    assert "add --format md" not in command("gone.md -o site/").stderr


def test_an_article_is_told_its_way_to_a_pdf(command):
    Path("art.md").write_text(f"---\nlang: de\n---\n{BLOCK}")
    assert (
        "pandoc art.md --filter generate-pandoc -o art.pdf" in command("art.md -o art.pdf").stderr
    )


def test_blocks_that_are_read_as_one_game_get_a_warning(command):
    Path("art.md").write_text(BLOCK + "```tictactoe\n2,1/0,0\n```\n")
    assert "art.md is an article, and its 2 blocks" in command("art.md").stderr


def test_the_images_of_a_jekyll_post_are_kept_out_of_its_posts(command):
    Path("site").mkdir()
    Path("site/_config.yml").touch()
    for moves in ("1,1", "0,0"):
        Path("a.md").write_text(f"```tictactoe\n{moves}\n```\n")
        assert command("a.md -o site/news/_posts/2026-01-01-a.md").exit_code == 0
    [post], [image] = (
        list(Path("site/news", each).iterdir()) for each in ("_posts", "assets/posts")
    )
    assert post.read_text().endswith(
        f"({{{{ '/news/assets/posts/{image.name}' | relative_url }}}})\n"
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"<details>\n{BLOCK}</details>\n", 2),
        (f"!!! note\n{indent(BLOCK, '    ')}", 2),
        (f"!!! note\n\n{indent(BLOCK, '    ')}", 3),
    ],
)
def test_a_block_in_which_markdown_sees_no_fence_is_noticed(command, text, line):
    Path("post.md").write_text(f"{text}\n<!--\n{BLOCK}-->\n")
    [warning] = command("post.md -o site/post.md").stderr.splitlines()
    assert f"post.md, line {line}: this tictactoe block is not drawn" in warning


def test_an_image_keeps_the_id_and_the_caption_of_its_block(command):
    text = converted(command, '```{#one .tictactoe caption="A|B" alt="C|D"}\n1,1\n```\n').decode()
    assert text.startswith('<span id="one"></span>![C\\|D](')
    assert ">A|B</text>" in next(Path("site").glob("*.svg")).read_text()


@pytest.mark.parametrize("medium", [Medium.LATEX, Medium.OFFICE])
@pytest.mark.parametrize(("keys", "rows"), [("steps: yes", [2, 2, 1]), ("panels: 2x2", [1, 1])])
def test_on_paper_each_panel_or_page_is_an_image(place, medium, keys, rows):
    drawn = draw(f"{keys}\n1,1/0,0 2,1 0,2 1,1 2,2", place, medium)
    assert list(map(len, drawn.rows)) == rows and not drawn.warnings
    assert len({image for row in drawn.rows for image in row}) == sum(rows)


def test_a_pattern_makes_a_set_of_its_files_in_the_order_of_their_names(place):
    for name, keys in (("p2", "puzzle: 2\n1,1 1,0 0,0 2,2"), ("p1", "puzzle: 1\n0,0 0,1 1,0 1,1")):
        (place.folder / f"{name}.game").write_text(f"depth: 1\n{keys}")
    drawn = draw("file: p*.game\nformat: html\nlang: en", place, Medium.PAGE)
    assert [path.name for path in drawn.sources] == ["p1.game", "p2.game"]
    assert re.findall(rb">X to play and win in (\d)", drawn.content) == [b"1", b"2"]
    assert drawn.content.count(b"<tictactoe-board") == 2


def test_an_image_is_described_by_its_outer_caption_and_warns_of_a_class(command):
    Path("post.md").write_text('```{.tictactoe .big caption="Mine"}\n1,1\n```\n')
    assert "line 1: an image in Markdown takes no class" in command("post.md -o s/post.md").stderr
    assert Path("s/post.md").read_text().startswith("![Mine. Tic-tac-toe")


def test_markdown_takes_each_board_for_html_and_leaves_it_alone(command):
    blocks = "\n".join(f"```tictactoe\nformat: html\ndepth: {depth}\n```\n" for depth in (1, 2, 2))
    tokens = MarkdownIt().parse(converted(command, blocks).decode())
    assert [each.type for each in tokens] == ["html_block"] * 3


@pytest.mark.parametrize(
    ("keys", "has_graph"),
    [
        ("moves: 2", False),
        ("line: 2", False),
        ("moves: 2\ngraph: yes", True),
        ("moves: mistakes\nsteps: yes", True),
        ("", True),
    ],
)
def test_a_part_of_a_reviewed_game_has_its_reason_but_not_the_games_graph(place, keys, has_graph):
    study = analysis.review(read_study("depth: 1\n1,1 1,0 0,0"))
    (place.folder / "r.game").write_text(write_study(study))
    drawn = draw(f"file: r.game\nlang: en\n{keys}", place, Medium.PAGE).content.decode()
    assert (">even<" in drawn) == has_graph and ">This lets X force a win.<" in drawn


def test_a_deep_fork_is_in_panels_that_a_phone_or_a_printed_page_can_stack(place):
    block = "1,1/1,1/0,0 2,2 (2. 0,1)\nline: 2\nlang: en"
    drawn = draw(block, place, Medium.PAGE).content.decode()
    played, other = re.findall(r"(?s)<svg.*?</svg>", drawn)
    assert ">As played<" in played and ">Instead<" in other
    assert int(re.search(r"--least:(\d+)px", drawn)[1]) >= 320
    assert list(map(len, draw(block, place, Medium.OFFICE).rows)) == [1, 1]

"""``--lesson``: what its picture shows and hides, what its page is given, and what goes with it."""

import html
import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from generate import InputError, load, loads, read_study
from generate.sites.block import BlockContext, BlockError, draw
from generate.sites.media import Medium
from tests.support import DATA, texts

QUESTION = "Make two threats."
MOVES = """
1,1 {Before.} 1,0 0,0 2,2 {Make two threats. [label 1,2=Q]}
0,2 {Secret: right. [label 2,1=A]} (0,1! {Secret: also right.} 2,1 0,2) (2,0 {Secret: wrong.})
2,0 0,1 {Secret: done.}
"""
LESSON = f"depth: 1\nlesson: yes\nmoves: 5-7\n{MOVES}"


def boards_in(page):
    found = re.findall("<template>(.*?)</template>", page)
    return [json.loads(html.unescape(each)) for each in found]


def data_of(figure):
    (data,) = boards_in(figure.to_bytes("html").decode())
    return data


def lines_in(data):
    """Each line of a page's study as its moves' digits, the main line first."""
    study, paths = data["study"], [""]
    for index, move in enumerate(study["moves"], start=1):
        paths.append(paths[study["parents"].get(str(index), index - 1)] + move)
    return [each for each in paths if not any(o != each and o.startswith(each) for o in paths)]


def block(tmp_path, text, medium=Medium.PAGE, **defaults):
    (tmp_path / "a.game").write_text(LESSON)
    return draw(text, BlockContext("post.md", 1, tmp_path, tmp_path, defaults), medium)


@pytest.mark.parametrize("keys", ["", "steps: yes", "view: zoom", "graph: yes", "speed: 2"])
def test_its_picture_is_the_still_of_its_start_whatever_else_the_file_says(keys):
    scene = loads(f"{keys}\n{LESSON}").scene
    assert scene.nodes == loads(LESSON, lesson=False, moves=4, animate=False).scene.nodes
    assert sorted(texts(scene)) == [QUESTION, "Q", "X to play"]
    assert not scene.moves


def test_on_an_empty_board_it_still_says_whose_turn_it_is():
    assert texts(loads("depth: 1\nlesson: yes\n{Where?} 1,1").scene) == ["X to play", "Where?"]


def test_nothing_that_is_seen_or_read_aloud_has_the_answer():
    figure = loads(LESSON)
    unseen = r"(?s)<(metadata|template|script|style)\b.*?</\1>"
    pages = [figure.svg, figure.to_bytes("html").decode(), figure.to_html("html")]
    for said in (figure.alt_text, *(re.sub(unseen, "", each) for each in pages)):
        assert QUESTION in said and "after 4 moves" in said
        assert "Secret" not in said and "at 0,2" not in said


def test_its_gif_is_one_frame_of_the_same_picture():
    figure = loads(LESSON, size=200)
    gif, png = (Image.open(BytesIO(figure.to_bytes(each))) for each in ("gif", "png"))
    difference = ImageChops.difference(gif.convert("RGB"), png.convert("RGB"))
    assert (gif.n_frames, gif.size) == (1, png.size)
    assert max(ImageStat.Stat(difference).mean) < 1


def test_text_has_its_start_and_data_has_all_its_moves():
    figure = loads(LESSON)
    assert figure.to_bytes("txt") == loads(LESSON, lesson=False, moves=4).to_bytes("txt")
    assert figure.to_bytes("json") == loads(LESSON, lesson=False).to_bytes("json")
    assert loads(figure.to_bytes("game").decode()).svg == figure.svg


@pytest.mark.parametrize(
    ("options", "start", "last", "lines"),
    [
        ({}, 4, 7, ["4108623", "4108356", "41082"]),
        ({"moves": "3-5"}, 2, 5, ["41086", "4108356", "41082"]),
        ({"moves": 3}, 0, 3, ["410"]),
        ({"moves": "5,6"}, 4, 6, ["410862", "4108356", "41082"]),
        ({"line": "5a"}, 4, 7, ["4108356", "4108623", "41082"]),
        ({"moves": "5-5", "then": "0,1 2,0"}, 4, 7, ["4108632", "4108356", "41082"]),
    ],
)
def test_its_page_has_the_moves_that_are_picked_also_when_drawn_from_its_svg(
    options, start, last, lines
):
    figure = loads(LESSON, **options)
    data = data_of(figure)
    assert (data["shown"], data["lesson"], lines_in(data)) == (start, {"last": last}, lines)
    assert [stop[0] for stop in data["stops"]] == [start]
    assert not (data["startsLive"] or data["isQuiz"])
    again = loads(figure.svg)
    assert (again.svg, data_of(again)) == (figure.svg, data)


def test_its_page_has_the_notes_and_numbers_of_its_moves():
    data = data_of(loads(LESSON, numbers=True))
    notes = {each["text"]: each for each in data["study"]["notes"].values()}
    assert notes[QUESTION]["marks"] and notes["Secret: also right."]["glyph"] == "!"
    assert data["numbered"] == [1, 2, 3, 4, 5, 6, 7]


def test_its_svg_can_be_drawn_as_the_answer():
    assert loads(loads(LESSON).svg, lesson=False).svg == loads(LESSON, lesson=False).svg


@pytest.mark.parametrize(
    "flags",
    [
        *("--quiz", "--puzzle 2", "--solve 2", "--opponent easy", "--line 5"),
        *("--steps", "--panels 2x2", "--animate", "--speed 2", "--view zoom", "--graph"),
    ],
)
def test_what_cannot_go_with_it_is_named(command, flags):
    Path("a.game").write_text(LESSON)
    refused = command(f"a.game {flags} --format html")
    assert refused.exit_code == 2
    assert f"{flags.split()[0]}: cannot go with a lesson" in refused.stderr


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"quiz: yes\n{LESSON}", "line 1: quiz: cannot go with a lesson"),
        ("depth: 2\nlesson: yes", "line 2: lesson: needs a move for the reader to play"),
        (LESSON.replace("5-7", "0"), "line 2: lesson: needs a move for the reader to play"),
        (LESSON.replace("5-7", "3,7"), "line 3: moves: cannot skip moves in a lesson"),
    ],
)
def test_a_file_that_is_no_lesson_is_told_why(text, problem):
    with pytest.raises(InputError, match=problem):
        loads(text)


def test_several_are_a_set_in_a_page_and_questions_on_a_sheet(command):
    Path("a.game").write_text(LESSON)
    Path("b.game").write_text("lesson: yes\ncaption: Open well\n1,1/1,1 {Secret.}")
    sheet = load(["a.game", "b.game"])
    assert QUESTION in texts(sheet.scene)
    assert "Secret" not in " ".join([*texts(sheet.scene), sheet.alt_text])
    for each in (sheet, loads(sheet.svg)):
        page = each.to_bytes("html").decode()
        assert re.findall("<h2>(.*?)</h2>", page) == ["Lesson 1", "2. Open well"]
        assert list(map(lines_in, boards_in(page))) == [["4108623", "4108356", "41082"], ["44"]]


@pytest.mark.parametrize("text", [LESSON, "file: a.game"])
def test_a_block_is_a_page_on_the_web_and_its_question_on_paper(tmp_path, text):
    for medium in (Medium.PAGE, Medium.MARKDOWN):
        (data,) = boards_in(block(tmp_path, text, medium).content.decode())
        assert data["lesson"] == {"last": 7}
    printed = block(tmp_path, text, Medium.OFFICE)
    start = block(tmp_path, "file: a.game\nlesson: no\nmoves: 4", Medium.OFFICE)
    assert (printed.content, printed.alt_text) == (start.content, start.alt_text)
    assert boards_in(block(tmp_path, f"format: svg\n{text}").content.decode()) == []


@pytest.mark.parametrize(
    "default", [{"quiz": True}, {"opponent": "easy"}, {"solve": 1}, {"steps": True}], ids=str
)
def test_a_sites_default_gives_way_to_a_lesson(tmp_path, default):
    drawn, plain = block(tmp_path, LESSON, **default), block(tmp_path, LESSON)
    assert boards_in(drawn.content.decode()) == boards_in(plain.content.decode())


@pytest.mark.parametrize("text", ["depth: 2", "quiz: yes\n1,1/0,0 2,1"])
def test_a_sites_lesson_gives_way_to_a_block_that_cannot_be_one(tmp_path, text):
    (data,) = boards_in(block(tmp_path, text, lesson=True).content.decode())
    assert "lesson" not in data


def test_a_blocks_own_key_does_not_give_way(tmp_path):
    with pytest.raises(BlockError, match=r"post\.md, line 2: quiz: cannot go with a lesson"):
        block(tmp_path, "file: a.game\nquiz: yes")


@pytest.mark.parametrize("name", ["lesson.game", "lesson.svg"])
def test_a_lesson_of_format_5_opens_whole(name):
    path = DATA / "format-5" / name
    data = data_of(load(path))
    assert (data["shown"], data["lesson"]) == (4, {"last": 7})
    assert lines_in(data) == ["4108623", "4108356", "41082"]
    right, wrong = (each.note for each in read_study(path.read_text()).side_lines().values())
    assert (right.glyph, wrong.text) == ("!", "That is only one threat, and O blocks it.")

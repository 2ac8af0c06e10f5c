"""A page's state, tested in Node with the data of real pages. The tests are in *.test.js."""

import json
import shutil

import lxml.html
import pytest

from generate import Game, loads, render
from tests.support import played, random_game
from tests.web.test_rules import HERE, node

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")

REVIEWED = """depth: 1
graph: yes
{[eval draw]} 1,1 {[eval draw]} 1,0?? {[eval X] [%review ??]} (2. 0,0 {[eval draw]} 3. 2,2)
1,2?? {[eval draw]} (3. 0,0 {[eval X]}) 0,0 {[eval draw]}
"""
TWO_MISTAKES = """depth: 1
graph: yes
{[eval 0.5]} 1,1 {[eval 0.5]} 1,0? {[eval 0.7]} 1,2?? {[eval 0.2]} 0,0 {[eval 0.2]}
"""
LESSON = """depth: 1
lesson: yes
moves: 3-5
0,0 1,1 {Threaten a line.}
1,0 {Two in a row.}
  (0,1! 0,2 {Defend again.} 2,0) (2,1 1,0 {O gets there first.} 1,2) (2,2!?)
2,0 {Now defend.} 0,2 {Well held.} 0,1 {Past the end.} 2,1
"""


def data_of(figure):
    return json.loads(lxml.html.fromstring(figure.to_bytes("html")).findtext(".//template"))


@pytest.mark.parametrize("part", ["state", "exercises", "review"])
def test_the_state_behaves_as_readers_expect(part, tmp_path, monkeypatch):
    figures = {
        "plain": render(Game(1)),
        "for two": render(Game(2)),
        "against easy": render(Game(2), opponent="easy"),
        "from a position": render(played("1,1 0,0"), opponent="medium"),
        "reviewed": loads(REVIEWED),
        "one mistake": loads("depth: 1\n1,1 1,0?? 0,0\n"),
        "two mistakes": loads(TWO_MISTAKES),
        "lesson": loads(LESSON),
        "longer lesson": loads(LESSON.replace("3-5", "3-7")),
        "lost lesson": loads("depth: 1\nlesson: yes\nmoves: 6-6\n0,0 1,0 1,1 2,2 0,1 2,1"),
        "sending lesson": loads("lesson: yes\nmoves: 3-3\n1,1/0,0 1,1 2,0"),
        "two wins": loads("depth: 1\nlesson: yes\nmoves: 7-7\n0,0 1,0 1,1 2,2 0,2 2,1 0,1"),
        "deep quiz": render(played("1,0/2,1/0,2"), quiz=True),
        "quiz": render(played("1,1/0,0 0,0/2,1"), quiz=True),
        "win in 2": render(played("0,0 1,0 1,1 2,2"), solve=2, quiz=True),
        "win in 3": render(random_game(2, 54, seed=49), solve=3, quiz=True),
    }
    pages = tmp_path / "pages.json"
    pages.write_text(json.dumps({name: data_of(each) for name, each in figures.items()}))
    monkeypatch.setenv("PAGES", str(pages))
    assert "# fail 0" in node("--test", "--test-reporter=tap", HERE / f"{part}.test.js")

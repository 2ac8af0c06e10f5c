"""What a review wrote is only stated of the game that it reviewed, and the author's work stays."""

import html
import json
import re
from pathlib import Path

import pytest

from generate import (
    InputWarning,
    Study,
    analysis,
    loads,
    read_game,
    read_study,
    render,
    write_study,
)
from tests.support import DATA, random_game, texts

LEFT_OUT = "so it is left out"


def reviewed(text, **keywords):
    return write_study(analysis.review(read_study(text), **keywords))


def said(figure):
    return " ".join(texts(figure.scene))


def notes_in_the_page(figure):
    data = re.search("<template>(.*?)</template>", figure.to_bytes("html").decode())[1]
    return json.loads(html.unescape(data))["study"]["notes"]


def test_a_changed_move_loses_its_review():
    text = reviewed("depth: 1\n1,1 1,0")
    assert "This lets X force a win" in said(loads(text, animate=False))
    with pytest.warns(InputWarning, match=f"from move 2 on.*{LEFT_OUT}"):
        figure = loads(text.replace("1,0??", "2,2??"), animate=False)
    assert not re.search(r"force|\?|mistake", said(figure))
    data = json.loads(figure.to_bytes("json"))
    assert [note["move"] for note in data["notes"]] == [0, 1] and data["lines"] == []
    assert set(notes_in_the_page(figure)) == {"0", "1"}


@pytest.mark.parametrize(
    ("format", "change"),
    [
        *((each, {"rules": "majority"}) for each in ("game", "json", "svg")),
        ("game", {"to_move": "o"}),
    ],
)
def test_other_rules_or_another_start_get_no_review(format, change):
    study = analysis.review(random_game(2, 30, seed=1), effort=20)
    text = render(study).to_bytes(format).decode()
    assert "chances" in said(loads(text, animate=False, graph=True))
    with pytest.warns(InputWarning, match=LEFT_OUT):
        figure = loads(text, animate=False, **change)
    assert "chances" not in said(figure) and figure.game.notes == {}


def test_rules_that_are_changed_in_the_file_are_noticed_too():
    text = "rules: open\n" + reviewed("depth: 1\n1,1 1,0")
    with pytest.warns(InputWarning, match=LEFT_OUT):
        assert read_game(text).notes == {}


def test_a_game_that_is_cut_short_or_goes_on_keeps_its_review():
    text = reviewed("depth: 1\n1,1 1,0 0,0")
    for each in (f"{text} 2,2", loads(text, moves=2).to_bytes("game").decode()):
        assert read_game(each).notes[2].glyph == "??"


def test_the_authors_note_and_glyph_outlast_an_outdated_review():
    text = reviewed("depth: 1\n1,1 1,0?! {Mine. [eval 0.8]}").replace("1,0?!", "2,2?!")
    with pytest.warns(InputWarning, match=LEFT_OUT):
        assert read_game(text).notes[2] == ("Mine.", "?!", (("eval", "0.8"),))


def test_reviewing_a_changed_game_leaves_nothing_of_the_old_review():
    changed = reviewed("depth: 1\n1,1 1,0").replace("1,0??", "2,2??")
    assert reviewed(changed) == reviewed("depth: 1\n1,1 2,2")


def test_an_outdated_review_is_not_dropped_from_its_file(command):
    Path("a.game").write_text(reviewed("depth: 1\n1,1 1,0").replace("1,0??", "2,2??"))
    result = command("a.game -o a.game")
    assert result.exit_code == 2 and "would lose its review of another game" in result.stderr


@pytest.mark.parametrize("value", [0.73, "draw"])
def test_the_authors_value_is_kept_however_often_the_game_is_reviewed(value):
    once = reviewed(f"depth: 1\n1,1 {{[eval {value}]}} 0,0")
    assert read_study(once).main_line()[0].value == value and reviewed(once) == once
    with pytest.warns(InputWarning, match=LEFT_OUT):
        assert read_game(once, rules="open").notes[1].marks == (("eval", str(value)),)


def test_a_value_that_the_author_changes_becomes_theirs():
    text = reviewed("depth: 1\n1,1 0,0").replace("0,0 {[eval draw]", "0,0 {[eval 0.4]")
    assert read_study(reviewed(text)).root.end.value == 0.4


@pytest.mark.parametrize("release", ["0.3", "0.4"])
@pytest.mark.parametrize("name", ["plain", "ultimate"])
def test_an_earlier_releases_review_is_shown_and_replaced(release, name):
    text = (DATA / f"saved-{release}" / f"reviewed-{name}.game").read_text()
    assert any(note.glyph for note in read_game(text).notes.values())
    game = read_game(text)
    game.notes = {}
    again, afresh = (analysis.review(each, effort=20) for each in (read_study(text), game))
    assert again.root.end.game().notes == afresh.root.end.game().notes
    with pytest.warns(InputWarning, match=LEFT_OUT):
        assert read_game(text, rules="majority").notes == {}


def test_a_changed_mistake_is_noticed_in_a_review_without_fingerprints():
    text = re.sub(r" \[%review of [^]]*\]", "", reviewed("depth: 1\n1,1 1,0"))
    with pytest.warns(InputWarning, match=LEFT_OUT):
        assert "force" not in said(loads(text.replace("1,0??", "2,2??"), animate=False))


def test_a_quiz_gives_no_reason():
    text = "1,1/2,0 1,1 0,2 1,1 1,1 2,2/0,1 {[eval 0.7]} 1,1? {[eval 0.4]}"
    assert "closed board" in said(loads(text, animate=False, graph=True))
    assert "closed board" not in said(loads(text, animate=False, graph=True, quiz=True))


def test_the_page_and_the_report_have_the_same_better_move():
    text = reviewed("depth: 1\n0,0 1,1 1,0 2,2 (4. 2,0) 2,0")
    assert "Better" in texts(loads(text, moves="mistakes", steps=True).scene)
    mistake = notes_in_the_page(loads(text))["4"]
    nodes = list(read_study(text).root.walk())
    assert nodes[mistake["better"]].move == ((2, 0),) and mistake["betterScore"] == 0.5


def test_a_fork_shows_the_lines_of_the_report():
    text = reviewed("depth: 1\n1,1 1,0 2,1")  # The game leaves the line that punishes move 2.
    played, better = loads(text, line=2).figures
    assert played.game.result == "X" and better.game.moves[1] != played.game.moves[1]
    assert loads(loads(text, line=2).svg).svg == loads(text, line=2).svg


@pytest.mark.parametrize(("old", "new"), [("1,0??", "2,2??"), ("\n1,1 ", "\n0,2 ")])
def test_a_reviewed_what_if_is_checked_too(analyze, old, new):
    Path("a.game").write_text("depth: 1\nthen: 1,0\n1,1")
    text = analyze("review a.game").stdout
    assert "mistake" in said(loads(text, animate=False))
    with pytest.warns(InputWarning, match=LEFT_OUT):
        assert not re.search("mistake|force", said(loads(text.replace(old, new), animate=False)))


def test_a_review_stays_marked_in_a_game_and_in_what_is_played_on_from_it(analyze):
    text = reviewed("depth: 1\n1,1 1,0")
    Path("a.game").write_text(text.replace("1,0??", "2,2??"))
    played_on = analyze("play a.game --effort 0").stdout
    through_a_game = write_study(Study(read_game(text))).replace("1,0??", "2,2??")
    for each in (played_on, through_a_game):
        with pytest.warns(InputWarning, match=LEFT_OUT):
            assert 2 not in read_game(each).notes

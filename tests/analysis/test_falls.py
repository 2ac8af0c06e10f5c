"""Lasting falls: which stretches count as one, and how a review tells them."""

from pathlib import Path

import pytest

from benchmarks.stories import is_told
from generate import Study, limits, loads, read_study, render
from generate.analysis import evaluation, reviewing
from generate.analysis.second_look import with_a_second_look
from generate.analysis.values import Verdict
from generate.options import Options
from generate.pages.study_data import playable_study_data
from generate.phrases import Phrasebook
from generate.study.falls import lasting_falls
from generate.study.reviews import write_values
from generate.study.story import story_of
from tests.support import groups, random_game, shapes, texts

SAVED = Path(__file__).parents[1] / "data/format-5/falls.game"
STRETCH = (
    "Moves 105 to 115: X loses ground. X's chances go from 55% to 27%."
    " O is then one move from winning the top-right group."
)


def slope(first, last, moves):
    return [first + (last - first) * step / moves for step in range(1, moves + 1)]


@pytest.mark.parametrize(
    ("scores", "falls"),
    [
        ([], []),
        ([0.5] * 40, []),
        ([0.5, 0.5, 0], [(1, 2)]),
        ([0.5, 0.36, 0.36], []),
        ([0.5, 0.35, 0.35], [(0, 1)]),
        ([0.5] * 10 + slope(0.5, 0.26, 12) + [0.26] * 30, [(9, 21)]),
        ([0.5, 0.3] + [0.4] * 30, [(0, 1)]),
        ([0.5, 0.3] + [0.41] * 30, []),
        ([0.5] + [0.3] * 25 + [0.9] * 30, [(0, 1)]),
        ([0.5, *slope(0.5, 0.2, 100)], []),
        ([0.7] + [0.5] * 40 + [0.2] * 5, [(0, 1), (40, 41)]),
        ([0.7, 0.5, 0.52, 0.5, 0.2, 0.2], [(0, 4)]),
    ],
)
def test_a_fall_is_deep_and_quick_and_lasts(scores, falls):
    assert lasting_falls(scores) == falls


def valued(values, glyphs=None):
    """A game whose review found these ``values``, with ``glyphs`` by the numbers of their moves."""
    study = Study(random_game(2, len(values) - 1))
    nodes = [study.root, *study.main_line()]
    write_values(study, dict(zip(nodes, values, strict=True)))
    for number, glyph in (glyphs or {}).items():
        nodes[number].annotation = nodes[number].annotation._replace(glyph=glyph)
    study.set_key("graph", "yes")
    return study


def spans(moments):
    return [(each.first, each.last) for each in moments]


SLIDE = [0.5, 0.5, 0.5, 0.44, 0.4, 0.35, 0.3, 0.3]


@pytest.mark.parametrize(
    ("values", "glyphs", "moments", "turning_point"),
    [
        (SLIDE, {}, [(3, 6)], None),
        (SLIDE, {1: "?!", 3: "?!", 4: "?!"}, [(3, 6), (3, 3)], None),
        ([0.5, 0.5, 0.5, 0.33, 0.3, 0.3], {3: "?"}, [(3, 3)], None),
        ([0.5, 0.5, 0.5, 0.3, 0.3], {}, [], None),
        ([0.9, 0.85, 0.8, 0.75, 0.7], {}, [], None),
        ([*SLIDE, *[0.3] * 27, "O"], {35: "??"}, [(3, 6), (35, 35)], (3, 6)),
        (
            [0.5, 0.3, 0.5, 0.5, 0.5, "O"],
            {1: "?", 2: "?", 5: "??"},
            [(1, 1), (2, 2), (5, 5)],
            (5, 5),
        ),
    ],
)
def test_a_story_has_the_mistakes_and_the_falls_that_they_leave_unexplained(
    values, glyphs, moments, turning_point
):
    story = story_of(valued(values, glyphs).root.end)
    assert spans(story.moments) == moments
    assert spans(filter(None, [story.turning_point])) == ([turning_point] if turning_point else [])


def test_an_authors_own_values_make_no_fall():
    study = valued(SLIDE)
    for node in study.root.walk():
        node.annotation = node.annotation._replace(commands=())
    assert not story_of(study.root.end).moments


@pytest.mark.parametrize(("after_the_other", "marked"), [(0.5, {3: "?!"}), (0.45, {})])
def test_a_move_is_only_blamed_for_a_fall_if_another_holds_up(monkeypatch, after_the_other, marked):
    game = random_game(2, len(SLIDE) - 1)
    other = next(move for move in game.after(2).position.legal_moves() if move != game.moves[2])
    first_look = list(map(Verdict, SLIDE, [*game.moves, None]))
    efforts = set()

    def search(position, _, effort, *__):
        efforts.add(effort)
        if position == game.after(2).position:
            yield Verdict(0.5, other)
        elif position == game.after(2).position.after(other):
            yield Verdict(after_the_other, None)
        else:
            yield first_look[len(position.marks)]

    monkeypatch.setattr(evaluation, "verdicts", search)
    verdicts = with_a_second_look(game.start, game.turns, first_look, 10, 0)
    study = reviewing.annotated(Study(game), verdicts)
    assert {node.number: node.note.glyph for node in study.main_line() if node.note.glyph} == marked
    assert spans(story_of(study.root.end).falls) == [(3, 6)] and min(efforts) > 10


def saved(**options):
    return loads(SAVED.read_text(), **options)


def test_a_report_names_the_turning_point_and_tells_each_stretch_in_its_place():
    figure = saved(moves="mistakes", steps=True)
    panels = [figure.scene._replace(nodes=(each,)) for each in groups(figure.scene.nodes, "panel")]
    titles = [texts(each, name="heading")[0].partition(":")[0] for each in panels[1:]]
    assert titles[:4] == ["Moves 105 to 115", "Move 112", "Moves 290 to 296", "Move 291"]
    assert texts(panels[0], name="note") == ["The game turned in moves 105 to 115."]
    assert STRETCH.endswith(" ".join(texts(panels[1], name="note")))
    assert texts(panels[1], name="numbers") == [str(number) for number in range(1, 12)]
    assert STRETCH in figure.alt_text and loads(figure.svg).svg == figure.svg


def test_a_band_on_the_graph_spans_the_stretch():
    drawn = shapes(render(valued(SLIDE), moves="mistakes", steps=True).scene, name="graph")
    plot, band = (each for each in drawn if hasattr(each, "corner"))
    ends = [7 * (x - plot.x) / plot.width for x in (band.x, band.x + band.width)]
    assert ends == pytest.approx([2, 6], abs=0.01)


@pytest.mark.parametrize(
    "options", [{"animate": False}, {"animate": False, "size": "1200x630"}, {}]
)
def test_a_figure_with_room_for_one_moment_shows_the_worst(options):
    figure = saved(moves="mistakes", **options)
    assert " ".join(texts(figure.scene.at(figure.scene.still_time), name="note")) == STRETCH
    assert loads(figure.svg).svg == figure.svg


def test_without_values_the_worst_mistake_is_the_one_with_the_worst_glyph():
    figure = loads("depth: 1\n0,0 1,0?? 2,0? 0,1 1,1?", moves="mistakes", animate=False)
    assert "Move 2: a bad mistake by O" in texts(figure.scene)


def test_a_report_that_is_too_long_has_the_worst_that_fit(monkeypatch):
    monkeypatch.setattr(limits, "PANELS", 2)
    scene = saved(moves="mistakes", steps=True).scene
    named = [text.partition(":")[0] for text in texts(scene, name="heading") if ":" in text]
    assert named == ["Moves 105 to 115", "Move 329"]
    assert "Only the 2 worst of 6 moments are shown." in " ".join(texts(scene, name="note"))
    with pytest.warns(UserWarning, match="only the 2 worst of 6"):  # Slides have no summary.
        assert len(saved(moves="mistakes", steps=True, panels="1x1").scene.pages) == 2


def test_a_stretch_is_not_told_in_a_quiz_or_of_another_game():
    assert "loses ground" not in saved(moves=115, animate=False, quiz=True).alt_text
    assert STRETCH in saved(moves=115, animate=False).alt_text
    with pytest.warns(UserWarning, match="review is of other rules"):
        assert "loses ground" not in saved(moves=115, animate=False, rules="majority").alt_text


def test_a_page_has_each_stretch_at_its_first_move_and_the_cost_of_each_moment():
    study = read_study(SAVED.read_text())
    end, nodes = study.root.end, list(study.root.walk())
    data = playable_study_data(study, Options(), Phrasebook(depth=3), end, has_reasons=True)
    notes = {node.number: data["notes"][nodes.index(node)] for node in end.path}
    title, account = STRETCH.split(". ", 1)
    assert notes[105] | {"score": 0} == {
        "fall": title,
        "reason": account,
        "cost": 0.28,
        "score": 0,
    }
    assert notes[329]["cost"] == notes[328]["score"] and "fall" not in notes[329]


def test_the_deciding_move_starts_the_turning_point():
    assert reviewing.mistakes(read_study(SAVED.read_text())).deciding_move == 105


def test_the_benchmark_notices_a_fall_that_is_not_told():
    ending = [*[0.2] * 26, "O"]
    assert is_told(valued([0.5, 0.5, 0.4, 0.3, 0.2, *ending], {31: "?"}))
    assert not is_told(valued([0.5, 0.5, 0.5, 0.2, 0.2, *ending], {31: "?"}))

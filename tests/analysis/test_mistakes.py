"""The facts about a mistake, in lines that an author wrote by hand."""

import pytest

from generate import read_study
from generate.records.writing import write_study
from generate.rules.consequences import Reason
from generate.study import Study
from generate.study.mistakes import Mistake, Totals, mistake_at, totals

MIDDLE = ((1, 1),)
OPENING = "depth: 2\n1,1/2,0 1,1 0,2 1,1"  # X can now win the middle board at its middle cell.


def only_mistake(study: Study) -> Mistake:
    [mistake] = filter(None, map(mistake_at, study.root.walk()))
    return mistake


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("depth: 1\n0,0 1,1 1,0 2,2? (4. 2,0) 2,0", Reason("loses-game", moves=1)),
        ("depth: 1\n0,0 1,1 1,0 2,0 (4. 2,2? 5. 2,0)", Reason("loses-game", moves=1)),
        ("depth: 1\n0,0 1,1 1,0 2,2 0,1?! (5. 2,0)", Reason("misses-win", moves=1)),
        ("depth: 1\n1,1 1,0?? {[eval X]} (2. 0,0 {[eval draw] [%review]})", Reason("loses-game")),
        ("depth: 1\n1,1 1,0?? {[eval X]} (2. 0,1 {[eval X]})", None),
        ("depth: 1\n1,1 1,0?? {[eval X]} (2. 0,0 {[eval 0.6]})", Reason("leaves-game-lost")),
        ("depth: 1\n1,1 0,0 (2. 1,0? 3. 0,0 4. 0,1 5. 2,2)", None),  # A long win is no proof.
        (f"{OPENING} 0,0? (5. 1,1)", Reason("misses-board", MIDDLE, 1)),
        ("depth: 2\n1,1/2,0 1,1 0,2 1,1? (4. 0,0) 1,1", Reason("gives-board", MIDDLE, 1)),
        (f"{OPENING} 1,1 2,2/0,1 1,1? (7. 0,0)", Reason("gives-free-move", ())),
        (f"{OPENING} 0,0?", None),
    ],
)
def test_the_reason_for_an_authors_mistake(text: str, reason: Reason | None) -> None:
    assert only_mistake(read_study(text)).reason == reason


def test_an_excerpt_with_side_lines_keeps_the_lines_that_a_review_listed() -> None:
    study = read_study(
        "depth: 1\n1,1 1,0?? {[%clk 1] [%review played 1,0 0,0] [%review better 2,2]}"
        " (2. 0,0) (2. 2,2 3. 0,0) 0,1 (3. 0,0)"
    )
    text = write_study(study.excerpt(comments=False))
    played, better, *_ = only_mistake(read_study(text))
    assert [node.move for node in played] == [((1, 0),), ((0, 0),)]
    assert [node.move for node in better] == [((2, 2),)]
    assert "%clk" not in text


def test_totals_count_each_players_glyphs() -> None:
    study = read_study("depth: 1\n0,0?! 1,0?? 2,2? (3. 1,1??) 0,1?? 2,0!? 2,1!")
    assert totals(study.main_line()) == {"X": Totals(1, 1, 0), "O": Totals(0, 0, 2)}

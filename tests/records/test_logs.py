"""Several games in one file: where each ends, and that they are read back as they were written."""

import random

import pytest

import generate
from generate import Game, InputError, Note, Study, read_game, read_study, write_study
from generate.options import Choices
from generate.records import document
from generate.records.writing import write_studies
from generate.rules import play_randomly, setup_of
from generate.selection import SelectedGame
from generate.selection.saving import as_game_file
from generate.study.results import stated_result
from tests.support import random_game

WORDS = ["good", "1-0", "*", '[X "a"]', "key: value", "1. 1,1", "(so)"]


def studies_in(text):
    games = document.from_text(text, Choices({}))
    return [as_game_file(SelectedGame(games.read(number))) for number in games.numbers]


def random_start(chance, depth):
    game = random_game(depth, chance.randint(1, 3**depth), chance.random())
    return game.position if chance.random() < 0.7 else Game(depth).position


def random_study(chance, start):
    def sometimes(value):
        return value if chance.random() < 0.4 else type(value)()

    def words():
        return " ".join(chance.choices(WORDS, k=2))

    game = Game.from_position(start)
    play_randomly(game, chance.choice([0, 0, 1, 5, 100]), chance.random())
    study = Study(game)
    study.tags = sometimes({"X": "Ann", "O": words()}) | sometimes({"Round": "1"})
    if not game.result:
        study.tags |= sometimes({"Result": "0-1"})
        study.result = "" if "Result" in study.tags else sometimes("1-0")
    study.comments = sometimes([f" {words()}", " head"])
    for node in {study.root, study.root.end}:
        node.note = Note(sometimes(f"{words()}\n\n{words()}"))
        node.comments = sometimes((f" {words()}", " more"))
    if (last := study.root.end).parent and chance.random() < 0.3:
        last.parent.add(last.move).note = Note(words())
    return study


def contents(study):
    """All that a study holds. Above its first move, a comment has only one place to stand."""
    nodes = [(node.number, node.move, node.note) for node in study.root.walk()]
    comments = [*study.comments, *(each for node in study.root.walk() for each in node.comments)]
    return setup_of(study.start), study.settings, study.tags, stated_result(study), nodes, comments


@pytest.mark.parametrize("seed", range(60))
def test_several_studies_are_read_back_as_they_were_written(seed):
    chance = random.Random(seed)
    depth = chance.choice([1, 2, 2, 3])
    shared, has_own_starts = random_start(chance, depth), depth == 2 and chance.random() < 0.5
    starts = [random_start(chance, depth) if has_own_starts else shared for _ in range(4)]
    studies = [random_study(chance, start) for start in starts]
    for study in studies:
        study.settings, study.key_comments = {"caption": ["Ours"]}, {"caption": [" why"]}
    again = studies_in(text := write_studies(studies))
    assert list(map(contents, again)) == list(map(contents, studies)), text
    assert text.count("# why") == 1 and write_studies(again) == text
    for study in again:  # Each must also open from a file of its own.
        assert contents(read_study(write_study(study))) == contents(study)


def test_games_with_different_keys_cannot_share_a_file():
    with pytest.raises(InputError, match="different keys or starts"):
        write_studies([read_study("1,1/0,0"), read_study("1,1/0,0", rules="open")])


@pytest.mark.parametrize(
    ("between", "first", "second"),
    [
        (" 1-0\n\n# round 2\n{Two}\n", "", "Two"),
        (" 1-0\n{One}\n", "One", ""),
        (" 1-0 {One\n\nmore}\n\n{Two}\n", "One\n\nmore", "Two"),
        (" 1-0\n{One}\n\n{Two}\n", "One", "Two"),
        ('\n{One}\n[Round "2"]\n', "One", ""),
        ('\n\n{One}\n\n[Round "2"]\n', "One", ""),
        ('\n{One}\n\n{Two}\n[Round "2"]\n', "One", "Two"),
    ],
)
def test_a_note_between_games_goes_to_the_one_that_it_stands_by(between, first, second):
    one, two = studies_in(f'depth: 1\n[X "Ann"]\n1,1{between}0,0 0-1')
    assert (one.root.end.note.text, two.root.note.text) == (first, second)
    assert "round" not in write_study(one)
    assert two.comments == ([" round 2"] if "#" in between else [])


@pytest.mark.parametrize("keys", ["depth: 2\n", ""])
@pytest.mark.parametrize(
    "forfeit",
    [
        '[X "Ann"]\n[O "Bob"]\n[Result "1-0"]\n\n',
        '[X "Ann"]\n[O "Bob"]\n[Result "1-0"]\n\n# Next\n[Round "2"]\n',
        '[X "Ann"]\n[O "Bob"]\n[Result "1-0"]\n',
        '[X "Ann"]\n[O "Bob"]\n[Result "1-0"]\n\n1-0\n\n',
        '[X "Ann"]\n[O "Bob"]\n1-0 # Bob stayed at home\n',
    ],
)
def test_a_forfeit_is_a_game_of_its_own(keys, forfeit):
    one, two = studies_in(f'{keys}{forfeit}[X "Cy"]\n[O "Di"]\n1,1/0,0 2,1')
    assert (one.tags["X"], stated_result(one), one.root.end.number, one.depth) == ("Ann", "X", 0, 2)
    assert (two.tags["X"], stated_result(two), two.root.end.number) == ("Cy", None, 2)
    assert ("Round" in two.tags, "Next" in write_study(two)) == ("Next" in forfeit,) * 2
    assert "home" not in write_study(two) and "Round" not in one.tags


def test_a_tag_that_is_corrected_starts_no_game():
    assert read_study('[X "Anm"]\n[X "Ann"]\n1,1/0,0').tags == {"X": "Ann"}
    assert read_study('[Result "1-0"]\n[By "a"]\n[By "b"]\n1,1/0,0').tags["Result"] == "1-0"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_side_line_after_the_result_stays_with_its_game(gap):
    one, _ = studies_in(f"depth: 1\n1,1 0,0 1-0{gap}(2. 2,2)\n0,1 0-1")
    assert list(one.side_lines()) == ["2a"]


def test_a_result_alone_is_no_game_where_it_may_be_a_mistyped_move():
    with pytest.raises(InputError, match="no moves"):
        read_game("notation: 1-9\ndepth: 2\n1-0")


def test_read_studies_gives_each_game_and_goes_on_after_a_bad_one():
    log = 'depth: 1\n[X "Anna"]\n1,1 0,0 *\n\n1,1 1,1 *\n\n0,0 {Mine.} 1-0'
    studies = generate.read_studies(log)
    assert next(studies).tags == {"X": "Anna"}
    with pytest.raises(generate.IllegalMove, match="game 2"):
        next(studies)
    assert [each.root.end.note.text for each in studies] == ["Mine."]
    assert [each.result for each in generate.read_studies(log, game=[3, 1])] == ["1-0", "*"]

"""What the figures say, held against what can really be played."""

import re
from string import Formatter

import pytest

from generate import IllegalMove, load, read_game, render
from generate.phrases import Phrasebook
from generate.phrases.catalogue import CATALOGUE, RETIRED_KEYS
from generate.phrases.languages import translation
from generate.phrases.mistakes import why_mistaken
from generate.phrases.sending import board_won, reason, stage_destinations
from generate.rules import RULES, format_address, is_inside
from generate.rules.consequences import Reason
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    ROOT,
    SENT_ANYWHERE,
    X_WINS_PLAIN,
    address,
    deep_move,
    played,
    random_game,
    rows,
    texts,
)

MAJORITY = next(row for row in rows("rules.jsonl") if row["name"] == "majority decides")
MOST_REPLIES = 100  # Past this many, a stage's replies are too many to try them all.


def explanation(game, time=None, **options):
    return " ".join(texts(render(game, explain=True, **options).scene, time, "explanation"))


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        (played("1,1/2,0"), "X took the top-right cell. O must play in the top-right board."),
        (played("1,0/2,1/0,2"), "without its first step. O must play in the framed board."),
        (played(OPENING), "O must play in the framed board."),
        (played(ONE_LEVEL_UP), "X may play in any open board inside the middle group."),
        (played(SENT_ANYWHERE), "a board that X has won. O may play in any open board."),
        (played(X_WINS_PLAIN), "X has three in a line, and wins the game."),
        (played(MAJORITY["moves"], "majority"), "so X wins with more boards."),
        (played(MAJORITY["moves"]), "so the game is drawn."),
        (played("1,1"), "O may take any empty cell."),
    ],
)
def test_a_move_in_plain_words(game, ending):
    assert explanation(game).endswith(ending)


@pytest.mark.parametrize(
    ("theme", "color", "name"),
    [("light", None, "green"), ("dark", None, "lower row"), ("light", "zoom3=tan", "lower row")],
)
def test_a_colour_is_only_named_if_it_is_that_colour(theme, color, name):
    closed = {"2,2/0,1": "o"}
    game = read_game("0,0/1,1/2,2/0,1", set=closed, to_move="x")
    said = explanation(game, 5, view="zoom", theme=theme, color=color)
    assert "would play" in said and name in said


@pytest.mark.parametrize("options", [{"explain": True}, {"magnify": True}, {}], ids=str)
@pytest.mark.parametrize("game", [deep_move(3), deep_move(7), played(ONE_LEVEL_UP)], ids=repr)
def test_each_stage_of_a_zoom_has_words_of_its_own(game, options):
    scene = render(game, view="zoom", **options).scene
    labels = [re.sub(r"Stage \d+", "", hold.label) for hold in scene.holds]
    said = [(label, *texts(scene, h.middle)) for label, h in zip(labels, scene.holds, strict=True)]
    assert len(set(said)) == len(said)


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
@pytest.mark.parametrize("options", [{"magnify": True}, {"magnify": False, "explain": True}])
@pytest.mark.parametrize("depth", [4, 9])
def test_a_deep_figure_says_once_how_many_levels_it_has(depth, view, options):
    said = " ".join(texts(render(deep_move(depth), view=view, **options).scene))
    assert said.count(f"{depth} levels") + said.count(f"Level 1 of {depth}") == 1


def test_an_explained_set_up_says_where_to_play():
    assert explanation(read_game("", depth=2, region="1,1")) == "X must play in the middle board."
    assert explanation(read_game("", depth=3, region="any")) == "X may play in any open board."


def test_the_ladder_says_why_a_region_is_wide():
    said = " ".join(texts(render(played(ONE_LEVEL_UP), magnify=True).scene, name="coming"))
    assert said == "Sent to a closed board: X may play in any open board inside the framed group"


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
def test_a_deep_figure_spells_no_address_and_says_nothing_twice(view):
    scene = render(deep_move(12), view=view, explain=True).scene
    for hold in scene.holds:
        said = [hold.label, *texts(scene, hold.middle)]
        assert not re.search(r"\d,\d", " ".join(said))
        assert len(set(said)) == len(said)


def test_an_open_board_inside_a_closed_one_is_not_called_closed():
    scene = load(ROOT / "examples/escalation-two-levels.game").scene
    assert "O is sent into a group that X has won." in texts(scene)


def test_a_reply_that_could_free_the_next_player_is_allowed_for():
    said = explanation(random_game(3, 465, seed=6), 5, view="zoom")
    assert "unless a board closes" in said and "X may have to play" in said


def test_a_later_stage_does_not_claim_a_move_in_a_closed_board():
    scene = render(random_game(3, 424), view="zoom").scene
    assert scene.holds[2].label.endswith("were closed, O would play in the middle-right group")


def positions_after(position, moves):
    """Every position that so many legal moves lead to."""
    if moves == 0 or position.result:
        yield position
        return
    for cell in position.legal_moves():
        yield from positions_after(position.after(cell), moves - 1)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("depth", "seed", "stride"), [(1, 0, 1), (2, 1, 1), (3, 6, 3), (4, 2, 150)]
)
def test_every_claim_is_true_of_every_legal_reply(rules, depth, seed, stride):
    whole, checked = random_game(depth, seed=seed, rules=rules), set()
    game = whole.after(0)
    for cell in whole.moves[:-1]:
        game.play(cell)
        if (whole.move_count - game.move_count) % stride:
            continue
        position = game.position
        legal = set(position.legal_moves())
        first, *later = stage_destinations(game)
        assert first.player == position.to_move
        assert legal == set(open_cells(position, first.board))
        assert (first.key in ("must-play", "free-cell")) == (len(first.board) == depth - 1)
        for moves, claim in enumerate(later, start=1):
            if claim.key == "must-play" and len(legal) <= MOST_REPLIES:
                for reached in positions_after(position, moves):
                    assert reached.to_move == claim.player
                    assert is_inside(reached.region, claim.board)
                checked.add(claim.key)
            elif claim.key == "would-play":
                assert any(position.closed_place(each.board) for each in later[:moves])
    assert checked or depth < 3


def open_cells(position, board):
    if len(board) == position.depth:
        yield board
    else:
        for spot in position.open_spots(board):
            yield from open_cells(position, (*board, spot))


@pytest.mark.parametrize("rules", RULES)
def test_every_reason_for_an_escalation_names_its_real_cause(rules):
    whole, found = random_game(3, seed=6, rules=rules), set()
    position = whole.start
    for turn in whole.turns:
        position.play(turn.cell)
        if turn.escalated:
            said = reason(Phrasebook(depth=3), turn, whole.boards, rules)
            closed = position.closed_place(turn.sent_to)
            holder = position.holder(closed)
            cause = "drawn" if holder == "draw" else "full" if rules == "open" else f"{holder} has"
            assert cause in said and ("group" in said) == (closed != turn.sent_to)
            found.add(said)
    assert len(found) > (0 if rules == "open" else 3)


GROUP_WORDS = {"en": "group", "de": "gruppe", "fr": "groupe", "es": "grupo"}
BOARD_WORDS = {"en": "board", "de": "brett", "fr": "grille", "es": "tablero"}


def noun_for(place, depth):
    """A board is a place whose nine places are cells."""
    return "board" if len(place) + 1 == depth else "group"


def first_noun(text, lang="en"):
    """Which of the two nouns comes first in a text, in English."""
    found = re.search(f"({GROUP_WORDS[lang]})|{BOARD_WORDS[lang]}", text.lower())
    return "group" if found[1] else "board"


@pytest.mark.parametrize("lang", GROUP_WORDS)
@pytest.mark.parametrize("depth", [2, 3, 4])
def test_what_is_won_or_closed_is_called_a_group_if_it_is_one(depth, lang):
    game, words = random_game(depth, seed=3), Phrasebook(translation(lang), depth=depth)
    results, nouns = game.boards, set()
    *turns, last = game.turns
    for turn in turns:
        said = []
        if turn.settled:
            won = [each.board for each in turn.settled if each.result == turn.player]
            place = won[-1] if won else turn.settled[-1].board
            missed = Reason("misses-board", place, 1)
            said += [(place, board_won(words, turn))]
            said += [(place, why_mistaken(words, missed, turn.player, shows_lines=True))]
        if turn.escalated:
            closed = turn.sent_to[: len(turn.region) + 1]
            said += [(closed, reason(words, turn, results, game.rules))]
        for place, text in said:
            assert first_noun(text, lang) == noun_for(place, depth), text
            nouns.add(noun_for(place, depth))
    assert nouns == ({"board"} if depth == 2 else {"board", "group"})
    if last.result != "draw":
        ending = reason(words, last, results, game.rules)
        assert first_noun(ending, lang) == noun_for(last.cell[:1], depth)


@pytest.mark.parametrize("lang", GROUP_WORDS)
@pytest.mark.parametrize("depth", [2, 3, 4, 6])
@pytest.mark.parametrize("options", [{}, {"magnify": False}, {"focus": "1,1"}], ids=str)
def test_each_stage_of_a_zoom_calls_a_group_a_group(options, depth, lang):
    game = random_game(depth, 1, seed=depth)
    scene = render(game, view="zoom", explain=True, lang=lang, **options).scene
    for hold, place in zip(scene.holds[1:], game.turns[-1].stages[1:], strict=True):
        claim = " ".join(texts(scene, hold.middle, "explanation")).split(". ")[-1]
        assert first_noun(claim, lang) == noun_for(place, depth), claim


@pytest.mark.parametrize("lang", GROUP_WORDS)
@pytest.mark.parametrize("notation", [None, "xy"])
@pytest.mark.parametrize(("depth", "length"), [(2, 1), (3, 1), (3, 2), (4, 2), (6, 4), (6, 5)])
def test_the_place_in_focus_is_called_a_group_if_it_is_one(depth, length, notation, lang):
    focus = ((1, 1),) * length
    options = {"focus": format_address(focus), "names": notation, "lang": lang}
    [note] = texts(render(deep_move(depth), view="replay", **options).scene, name="focus")
    assert first_noun(note, lang) == noun_for(focus, depth)


def test_a_region_around_the_view_is_not_called_out_of_view():
    game = read_game("", depth=4, region="1,1/0,0")
    assert explanation(game, focus="1,1/0,0/2,2").endswith("contains this view.")
    assert explanation(game, focus="1,1/0,1/2,2").endswith("group that is out of view.")


@pytest.mark.parametrize(("depth", "count"), [(2, 40), (3, 424), (3, 480), (4, 4500)])
def test_text_and_descriptions_name_each_address_by_its_kind(depth, count):
    game = random_game(depth, count, seed=6 if count == 480 else 0)
    text = render(game).to_bytes("txt").decode()
    for said in (" ".join(text.split()), render(game, animate=False).alt_text):
        lists = re.findall(r"(board|group)s? ([0-2][0-2,/; ]+)", said)
        named = [
            (noun, address(each))
            for noun, listed in lists
            for each in re.findall("[0-2,/]+", listed)
        ]
        assert all(noun == noun_for(place, depth) for noun, place in named)
        assert {noun for noun, _ in named} == ({"board"} if depth == 2 else {"board", "group"})
    for saved in (text, text.replace("group", "board")):  # Earlier releases wrote only "board".
        read = read_game(saved)
        assert (read.boards, read.region) == (game.boards, game.region)


def test_text_with_a_group_set_outright_reads_back():
    game = read_game("", depth=3, set={"0,0": "x", "1,1/0,0": "o"}, to_move="x", region="1,1")
    text = render(game).to_bytes("txt").decode()
    assert "Set outright: group 0,0.\nSet outright: board 1,1/0,0.\nX to play in group 1,1." in text
    assert read_game(text).boards == game.boards


@pytest.mark.parametrize(
    ("region", "problem"),
    [("1,1", "is outside group 1,1"), ("any", "is in group 0,0, which is closed")],
)
def test_an_error_calls_a_group_a_group(region, problem):
    game = read_game("", depth=3, set={"0,0": "x"}, to_move="x", region=region)
    with pytest.raises(IllegalMove, match=problem):
        game.play("0,0/0,0/0,0")


def test_an_authors_phrase_for_a_board_serves_for_a_group_unless_that_has_its_own():
    game, own = played(ONE_LEVEL_UP), {"board-at": "the {spot} zone"}
    assert explanation(game, say=own).endswith("the middle zone.")
    assert explanation(game, say=own | {"board-at-group": "the area"}).endswith("the area.")


@pytest.mark.parametrize("key", RETIRED_KEYS)
def test_a_file_that_replaces_a_retired_phrase_opens_and_keeps_its_text(key, tmp_path):
    line = f"say: {key}=Look, {{player}}"
    (tmp_path / "old.game").write_text(f"{line}\n1,1/0,0\n")
    (tmp_path / "old.svg").write_text(load(tmp_path / "old.game").svg)
    assert line in load(tmp_path / "old.svg").to_bytes("game").decode()


def test_a_twin_has_the_blanks_of_its_phrase():
    for key in CATALOGUE.keys() - {"live-pick-group"}:
        if key.endswith("-group"):
            texts_of_both = CATALOGUE[key], CATALOGUE[key.removesuffix("-group")]
            twin, own = (set(re.findall("{.*?}", text)) for text in texts_of_both)
            assert twin == own, key


def test_blanks_are_plain_names():
    for text in CATALOGUE.values():
        assert all(name is None or name.isalpha() for _, name, _, _ in Formatter().parse(text))

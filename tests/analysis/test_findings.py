"""What users get from the analysis."""

import csv
import io
import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from generate import (
    Game,
    InputError,
    Position,
    analysis,
    load,
    loads,
    read_game,
    read_study,
    solve,
    write_study,
)
from generate.analysis import engine
from generate.analysis.evaluation import verdicts
from generate.analysis.hindsight import BLUNDER, MISTAKE
from generate.analysis.statistics import students_t, wilson_interval
from generate.analysis.symmetry import SYMMETRIES, canonical
from generate.analysis.values import Tally
from generate.notes.annotation import score_for
from tests.support import address, played, random_game, texts

pytestmark = pytest.mark.slow

ANALYZE = str(Path(sys.executable).with_name("generate-analyze"))


def best_move(position, effort):
    return next(verdicts(position, (), effort, 0, engine.Stop())).best


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_the_centre_of_the_centre_is_first_and_like_moves_are_worth_the_same(analyze):
    data = json.loads(analyze("moves -d 2 --format json").stdout)
    scores = {address(each["move"]): each["score"] for each in data["moves"]}
    assert (data["to_move"], len(scores)) == ("X", 81)
    best = {"move": "1,1/1,1", "name": "1,1/1,1", "score": max(scores.values()), "proven": None}
    assert data["moves"][0] == best
    assert all(scores[turn(move)] == scores[move] for move in scores for turn in SYMMETRIES)


def test_a_heat_map_draws_as_it_comes(analyze):
    Path("a.game").write_text('[O "Ben"]\nsteps: yes\ndepth: 1\n0,0 {Corner.} 1,0')
    figure = loads(analyze("moves a.game -m 1").stdout)
    assert texts(figure.scene, name="heat-values").count("0%") == 7
    assert {"50%", "Corner.", "Ben's chances after each move"} <= set(texts(figure.scene))


def test_a_heat_map_has_no_english_and_no_graph(analyze):
    Path("a.game").write_text(analyze("review -d 1 1,1 1,0").stdout)
    keys = read_study(analyze("moves a.game").stdout).settings
    assert keys["say"] == ["heat={chances}"] and "graph" not in keys


@pytest.mark.parametrize(
    ("moves", "least", "most"), [("1,1/1,1", 0, 0.15), ("-d 2", 0.4, 1), ("-d 1 0,0", 1, 1)]
)
def test_heat_takes_as_much_of_its_scale_as_it_deserves(analyze, moves, least, most):
    keys = read_study(analyze(f"moves {moves}").stdout).settings
    low, high = map(float, keys["heat-scale"][0].split(":"))
    scores = [int(each.split("=")[1].rstrip("%")) / 100 for each in keys["heat"]]
    assert low <= min(scores) and max(scores) <= high
    assert least <= (max(scores) - min(scores)) / (high - low) <= most


def test_only_an_authors_own_scale_for_scores_is_kept(analyze):
    def scale(text):
        Path("a.game").write_text(text)
        return read_study(analyze("moves a.game").stdout).settings["heat-scale"]

    assert scale("depth: 1\nheat-scale: 0:1\n0,0") == ["0:1"]
    assert scale("depth: 1\nheat-scale: 0:500\n0,0") == ["0:0.5"]
    assert scale(analyze("moves -d 1").stdout + "\n0,0") == ["0:0.5"]


@pytest.fixture(scope="module")
def reviews():
    games = [
        *analysis.play(Game(2), 4, effort=100),
        random_game(2),
        random_game(2, rules="majority"),
    ]
    return [analysis.review(game, effort=3_000) for game in games]


def test_glyphs_and_graph_agree_and_the_best_move_is_never_a_mistake(reviews):
    glyphs = set()
    for node in (node for study in reviews for node in study.main_line()):
        player = node.turn.player
        loss = round(score_for(player, node.parent.value) - score_for(player, node.value), 2)
        small = node.note.glyph if node.note.glyph == "?!" and loss > 0 else ""
        assert node.note.glyph == ("??" if loss >= BLUNDER else "?" if loss >= MISTAKE else small)
        assert loss > -MISTAKE
        glyphs.add(node.note.glyph)
        if node.note.glyph:
            # A move in a lasting fall has been searched again, with twice the effort.
            best = [best_move(node.parent.game().position, effort) for effort in (3_000, 6_000)]
            assert node.move != node.parent.children[1].move in best
    assert glyphs >= {"", "?", "??"}


def test_a_slower_win_is_no_blunder():
    game = played("0,0 1,0 1,1 2,1 0,2")  # X could have won at once with 2,2.
    *_, slower = analysis.review(game).main_line()
    assert game.result is None and (slower.value, slower.note.glyph) == ("X", "")


def test_the_authors_work_is_kept_and_reviewing_again_adds_nothing(analyze):
    text = '# Mine\n[X "Anna"]\ndepth: 1\n'
    text += "1,1 {Centre. [label 0,0=A]} 1,0!? (2. 0,1 {Also bad.}) 2,1 1,2 # End"
    Path("a.game").write_text(text)
    assert analyze("review a.game -o a.game").exit_code == 0
    once = Path("a.game").read_text()
    assert all(
        each in once for each in ("# Mine", "Anna", "Centre. [label", "1,0!?", "Also bad.", "# End")
    )
    assert list(read_study(once).side_lines()) == ["2a", "2b", "3a"]
    assert analyze("review a.game").stdout == once
    assert "would lose" in analyze("review a.game -m 2 -o a.game").stderr


def test_a_second_review_replaces_the_firsts_verdicts():
    game = random_game(2, seed=2)
    again = analysis.review(analysis.review(game, effort=20), effort=2_000)
    assert write_study(again) == write_study(analysis.review(game, effort=2_000))


@pytest.mark.parametrize("options", ["--line 2a", "-m 1 --then 0,1"])
def test_a_side_line_or_a_what_if_can_be_reviewed(analyze, options):
    Path("a.game").write_text("depth: 1\n1,1 0,0 (2. 0,1) 2,2")
    notes = loads(analyze(f"review a.game {options}").stdout).game.notes
    assert (notes[2].glyph, notes[2].marks) == ("??", (("eval", "X"),))


@pytest.mark.parametrize(("win_in", "rules"), [(1, "standard"), (2, "majority"), (3, "open")])
def test_puzzles_have_one_answer_and_make_a_worksheet(analyze, command, win_in, rules):
    assert analyze(f"puzzles --count 10 --win-in {win_in} --rules {rules} -o set/").exit_code == 0
    paths = sorted(Path("set").iterdir())
    games = [load(path).game for path in paths]
    for game in games:
        answer = solve(game, win_in)
        assert (answer.length, len(answer.first_moves)) == (win_in, 1)
    assert len({canonical(game.position) for game in games}) == 10 and paths[0].stem == "puzzle-01"
    for options in (
        "--size a4 -o a.pdf",
        f"--solve {win_in} -o b.svg",
        f"--solve {win_in} --quiz -o c.html",
    ):
        assert command([*map(str, paths), *options.split()]).exit_code == 0


def test_mirror_images_are_one_puzzle_and_too_few_are_counted(analyze):
    Path("two.game").write_text("depth: 1\n0,0 0,1 1,0 2,2 *\n2,0 2,1 1,0 0,2 *")
    result = analyze("puzzles two.game --count 3 --win-in 1 -o set/")
    assert result.exit_code == 1 and "found 1 puzzle of 3" in result.stderr
    assert len(list(Path("set").iterdir())) == 1


@pytest.mark.parametrize("start", ["-d 2", "--set 1,1/1,1=x --rules open", "1,1/0,0 2,1"])
def test_several_played_games_open_from_one_file(analyze, start):
    text = analyze(f"play {start} --games 3 --effort 20").stdout
    analyze(f"play {start} --games 3 --effort 20 -o alone/")
    games = [read_game(text, game=number) for number in (1, 2, 3)]
    alone = [load(path).game for path in sorted(Path("alone").iterdir())]
    assert [(each.start, each.moves) for each in games] == [(a.start, a.moves) for a in alone]
    assert all(game.result for game in games) and len({game.moves for game in games}) == 3


FORFEIT = 'depth: 1\n[X "Ann"]\n[O "Bob"]\n[Result "1-0"]\n\n[X "Cy"]\n[O "Di"]\n1,1 0,0\n'


def test_a_log_is_reviewed_in_place_and_a_forfeit_stays_its_winners(analyze):
    Path("log.txt").write_text(f'{FORFEIT}\n# Round 3\n{{A quick one.}}\n[X "Di"]\n1,1 1,0 1-0')
    counted = analyze("stats log.txt --format csv").stdout
    assert counted.splitlines()[1:] == ["1,Ann,Bob,X,0,0", "2,Cy,Di,,2,0", "3,Di,,X,2,0"]
    assert analyze("review log.txt -o log.txt").exit_code == 0
    once = Path("log.txt").read_text()
    assert "1,0??" in once and '# Round 3\n[X "Di"]\n{A quick one.' in once
    assert analyze("stats log.txt --format csv").stdout == counted
    assert analyze("review log.txt").stdout == once
    assert "would lose its other games" in analyze("review log.txt --game 2-3 -o log.txt").stderr


def test_an_illegal_game_in_a_log_is_named_and_the_others_are_counted(analyze):
    Path("log.txt").write_text(text := "depth: 1\n0,0 *\n1,1 1,1 *\n2,2 *")
    for task in ("stats", "review"):
        result = analyze(f"{task} log.txt --format csv")
        assert result.exit_code == 2 and "log.txt, game 2, line 3: move 2" in result.stderr
        assert [row[0] for row in result.stdout.splitlines()[1:]] == ["1", "3"]
    assert "would lose its other games" in analyze("review log.txt -o log.txt").stderr
    assert Path("log.txt").read_text() == text


@pytest.mark.parametrize(
    ("text", "side_lines"),
    [
        ("moves: 1\nthen: 2,2\n1,1 0,0", ["2a"]),
        ("moves: 1\nthen: 2,2 {Mine.}\n1,1 0,0 (2. 2,2)", ["2a"]),
        ("moves: 1\nthen: 2,2\n1,1 0,0 (2. 2,2 3. 0,0)", ["2a"]),
        ("line: 2a\nmoves: 2\nthen: 0,2\ncaption: A\n1,1 0,0 (2. 2,2 3. 0,0)", ["2a", "2a.3a"]),
        ("then: 2,2 {Mine.} 2,0\n1,1 0,0 1-0", []),
    ],
)
def test_a_file_with_a_what_if_draws_the_same_moves_after_its_review(analyze, text, side_lines):
    Path("a.game").write_text(text := f"depth: 1\n{text}")
    assert analyze("review a.game -o a.game").exit_code == 0
    once = Path("a.game").read_text()
    before, after = read_study(text), read_study(once)
    assert loads(once).game.moves == loads(text).game.moves and once.count("Mine") == (
        "Mine" in text
    )
    assert all(("eval", "draw") in note.marks for note in loads(once).game.notes.values())
    assert (after.root.end.game().moves, after.result) == (
        before.root.end.game().moves,
        before.result,
    )
    assert list(after.side_lines()) == side_lines
    assert analyze("review a.game").stdout == once


@pytest.mark.parametrize("count", [2, 5, 30])
def test_the_interval_of_a_mean_holds_the_truth_95_times_in_100(count):
    chance, tries = random.Random(count), 2_000
    samples = ([round(chance.gauss(5_000, 500)) for _ in range(count)] for _ in range(tries))
    found = (analysis.Statistics(Counter(Tally("X", n, 0) for n in each)) for each in samples)
    hits = sum(low <= 5_000 <= high for low, high in (each.mean_moves_interval for each in found))
    assert hits / tries == pytest.approx(0.95, abs=0.015)


def test_students_t_is_as_in_the_tables():
    found = [students_t(freedom) for freedom in (1, 4, 11, 30, 10**6)]
    assert found == pytest.approx([12.706, 2.776, 2.201, 2.042, 1.960], abs=0.003)


def test_one_game_has_no_interval_for_its_length(analyze):
    intervals = json.loads(analyze("stats --games 1 --format json").stdout)["intervals"]
    assert intervals["mean_moves"] is intervals["escalation_rate"] is None
    assert re.search(r"Moves a game +[\d.]+\n", analyze("stats --games 1").stdout)


def test_a_name_is_one_player_however_its_accent_was_typed(analyze):
    Path("log.txt").write_text('depth: 1\n[X "Jos\xe9"]\n1,1 1-0\n[O "Jose\u0301"]\n1,1 1-0')
    players = json.loads(analyze("stats log.txt --format json").stdout)["players"]
    assert players == {"Jos\xe9": {"games": 2, "score": 0.5}}


def test_a_win_at_once_is_ranked_above_slower_ones():
    game = played("2,2 1,2 1,1 2,1")  # X wins with 0,0 at once, and with other moves later.
    for turn in SYMMETRIES:
        turned = Game(1).continued(map(turn, game.moves))
        best, second, *_ = analysis.moves(turned)
        assert (best.move, second.proven) == (turn(((0, 0),)), "win")
        assert best_move(turned.position, 1) == best.move


def test_a_position_with_one_legal_move_is_no_puzzle():
    game = played("0,0 1,0 2,0 0,1 1,1 0,2 1,2 2,1")
    assert solve(game, 1) and len(list(game.legal_moves())) == 1
    assert game.moves not in [each.game.moves for each in analysis.puzzles([game], 9, 1)]


def test_games_from_different_starts_are_not_put_in_one_file(analyze):
    Path("a.game").write_text("depth: 1\nx..\n...\n...\n1,1")
    Path("b.game").write_text("depth: 1\n..x\n...\n...\n1,1")
    assert "different keys or starts" in analyze("review a.game b.game").stderr
    assert analyze("review a.game b.game -o out/").exit_code == 0
    assert names_in("out") == ["a.game", "b.game"]


def test_reviews_in_a_folder_are_named_after_their_inputs_and_may_replace_them(analyze):
    Path("anna.game").write_text("depth: 1\n1,1 1,0")
    Path("log.txt").write_text("depth: 1\n0,0 *\n1,1 *\n2,2 *")
    for line in ("anna.game", "log.txt --game 2-3", "class/anna.game class/log-2.game"):
        assert analyze(f"review {line} -o class/").exit_code == 0
    assert names_in("class") == ["anna.game", "log-2.game", "log-3.game"]
    assert "both be written" in analyze("review anna.game class/anna.game -o out/").stderr
    assert "would replace it" in analyze("moves anna.game -o ./").stderr


def test_a_new_set_of_puzzles_replaces_the_old_one_unless_that_was_changed(analyze):
    assert analyze("puzzles -d 1 --count 12 -o set/").exit_code == 0
    Path("set/mine.game").write_text("1,1")
    assert analyze("puzzles -d 1 --count 2 --win-in 1 -o set/").exit_code == 0
    assert names_in("set") == ["mine.game", "puzzle-1.game", "puzzle-2.game"]
    assert "is an input" in analyze("puzzles set/puzzle-2.game --count 1 -o set/").stderr

    changed = Path("set/puzzle-2.game").read_text().replace("animate: no", "caption: Harder")
    Path("set/puzzle-2.game").write_text(changed)
    assert (
        "puzzle-2.game was not written by generate, or has been changed"
        in analyze("puzzles -d 1 --count 1 -o set/").stderr
    )
    assert Path("set/puzzle-2.game").read_text() == changed


def test_a_page_of_puzzles_numbers_each_once(analyze):
    analyze("puzzles -d 1 --count 2 --win-in 1 -o set/")
    Path("set/z.game").write_text("depth: 1\ncaption: Win in 1\n0,0 0,1 1,0 1,1")
    page = load(sorted(Path("set").iterdir()), solve=1, quiz=True).to_bytes("html").decode()
    assert re.findall("<h2>(.*?)</h2>", page) == ["Puzzle 1", "Puzzle 2", "3. Win in 1"]


@pytest.mark.parametrize("key", ["moves: 2", "line: 2a", "moves: 1\nthen: 2,2"])
def test_a_game_is_counted_as_it_was_played_whatever_its_file_draws(analyze, key):
    Path("a.game").write_text(f"depth: 1\n{key}\n0,0 0,1 (2. 1,1) 1,0 1,1 2,0")
    assert analyze("stats a.game --format csv").stdout.endswith("\n1,,,X,5,0\n")
    assert analyze("stats a.game -m 1 --format csv").stdout.endswith("\n1,,,,1,0\n")


def test_a_row_says_which_game_it_is(analyze):
    Path("log.txt").write_text("depth: 1\n0,0 *\n1,1 *\n2,2 *")
    Path("=a.game").write_text("depth: 1\n0,0")
    assert analyze("stats log.txt --game 3 --format csv").stdout.endswith("\n3,,,,1,0\n")
    rows = csv.DictReader(io.StringIO(analyze("stats log.txt =a.game --format csv").stdout))
    assert [(row["game"], row["file"]) for row in rows][2:] == [("3", "log.txt"), ("4", "'=a.game")]


@pytest.mark.parametrize("glyph", ["?", "!?", "?!"])
def test_a_glyph_that_the_author_has_changed_is_theirs(analyze, glyph):
    Path("a.game").write_text(analyze("review -d 1 1,1 1,0").stdout.replace("1,0??", f"1,0{glyph}"))
    assert read_game(analyze("review a.game").stdout).notes[2].glyph == glyph


def test_what_may_not_be_meant_is_said(analyze):
    assert analyze("stats --games 5").stdout.startswith("New games, random")
    assert "one move at depth 5; for a game" in analyze("review 1,1 1,0 0,0 2,2 2,1").stderr
    Path("a.game").write_text("depth: 1\n1,1 0,0 (2. 0,1) 2,2")
    assert "will draw this side line" in analyze("review a.game --line 2a -o a.game").stderr


def test_a_log_on_standard_input_is_not_replaced(tmp_path):
    (log := tmp_path / "log.txt").write_text("depth: 1\n0,0 *\n1,1 *")
    with log.open() as piped:
        done = subprocess.run([ANALYZE, "stats", "-", "-o", log], stdin=piped, capture_output=True)
    assert b"is an input" in done.stderr and log.read_text().startswith("depth")


def test_random_play_gives_the_known_figures(analyze):
    plain = analysis.stats(Position(1), 200_000)
    for result, exact in (("X", 737 / 1260), ("O", 121 / 420), ("draw", 8 / 63)):
        assert plain.count_of(result) / plain.games == pytest.approx(exact, abs=0.004)
    data = json.loads(analyze("stats --games 50000 --format json").stdout)
    assert data["games"] == data["x"] + data["o"] + data["draw"] == 50_000
    assert data["x"] / 50_000 == pytest.approx(0.41, abs=0.01) and round(data["mean_moves"]) == 59
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_study_counts_as_its_main_line_with_the_result_that_it_states():
    resigned = read_study("depth: 1\nline: 2a\n1,1 1,0 (2. 0,0) 0,0 1-0")
    for given in (resigned, [resigned], iter([resigned])):
        assert analysis.stats(given).tallies == {Tally("X", 3, 0): 1}
    assert analysis.stats([resigned, played("1,1")]).count_of(None) == 1


def test_moves_and_play_go_on_from_the_line_that_a_study_draws():
    study, drawn = read_study("depth: 1\nline: 2a\n1,1 0,0 (2. 1,0) 2,2"), played("1,1 1,0")
    assert analysis.moves(study) == analysis.moves(drawn)
    assert next(analysis.play(study)).moves[:2] == drawn.moves


def test_puzzles_are_found_in_studies():
    study = read_study("depth: 1\n0,0 0,1 1,0 2,2 2,0")
    for given in (study, [study]):
        assert [each.solution.moves for each in analysis.puzzles(given, 1, 1)] == [(((2, 0),),)]


@pytest.mark.parametrize("task", [analysis.moves, analysis.play, analysis.review])
def test_a_task_for_one_game_refuses_a_list(task):
    with pytest.raises(InputError, match="needs a Game or a Study, and was given a list"):
        task([read_study("1,1")])


def test_a_bots_log_is_counted_and_its_names_stay_text(analyze):
    Path("log.txt").write_text(
        '[X "=SUM(A1), {bot}"]\n[O "Ben"]\n0,0 0,1 1,0 2,1 2,2 1,1 0-1\n'
        '[X "Ben"]\n[O "@b"]\n1,1 1,0 1-0\n[X "Ben"]\n1,1 *\n'
    )
    first, given_up, _ = csv.DictReader(
        io.StringIO(analyze("review log.txt -d 1 --format csv").stdout)
    )
    released = list(first.values())[:9]
    assert released == ["1", "'=SUM(A1), {bot}", "Ben", "O", "6", "0", "1", "1", "5"]
    assert (given_up["o"], given_up["result"]) == ("'@b", "X")
    data = json.loads(analyze("stats log.txt -d 1 --format json").stdout)
    assert [data[key] for key in ("games", "x", "o", "draw", "unfinished")] == [3, 1, 1, 0, 1]
    assert data["players"]["Ben"] == {"games": 2, "score": 1}
    assert "Ben's score in 2 games" in analyze("stats log.txt -d 1").stdout
    assert analyze("stats log.txt -d 1 -o log.txt").exit_code == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("moves -d 7", "the search goes to depth 6"),
        ("stats -d 7", "to depth 6"),
        ("review 1,1/0,0 --effort 0", "values nothing"),
        ("moves -d 1 0,0 0,1 1,0 1,1 2,0", "the game is over"),
        ("moves -d 2 -o heat.svg", "pipe it to: generate"),
        ("puzzles --win-in x", "must be a whole number from 1 to 8, not 'x'"),
        ("puzzles -d 5 --count 1", "use --win-in 1, or a depth of 4 or less"),
        ("puzzles -d 6 --count 1 --win-in 1", "or depth 5 with --win-in 1"),
        ("puzzles 0,0/0,0/0,0/0,0/0,0/1,1 --win-in 1-2 -o set/", "too rare to look for"),
        ("review", "there is no game to review"),
        ("puzzles", "written to a folder"),
        ("review gone.game", "no file 'gone.game'"),
    ],
)
def test_refusals(analyze, line, message):
    result = analyze(line)
    assert result.exit_code == 2 and message in result.stderr


def test_without_numba_it_says_what_to_install_and_still_counts_games(tmp_path):
    script = (
        "import sys; sys.modules['numba'] = None; from generate.cli.analyze import main; main()"
    )

    def run(*line):
        return subprocess.run([sys.executable, "-c", script, *line], capture_output=True, text=True)

    assert 'pip install ".[analysis]"' in run("moves", "-d2").stderr
    assert run("stats", "1,1/0,0").stdout.startswith("Games")


def test_it_says_once_that_it_compiles_and_caches_outside_the_package(tmp_path):
    own = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    line, cache = [ANALYZE, "stats", "--games=5"], {"XDG_CACHE_HOME": str(tmp_path)}
    first, second = (subprocess.run(line, env=own | cache, capture_output=True) for _ in range(2))
    assert first.stderr.count(b"a part of the search that is not in the cache yet") == 1
    assert second.stderr == b"" and first.stdout == second.stdout
    assert list(tmp_path.rglob("*.nbi"))


@pytest.mark.parametrize(("limit", "cache"), [("unlimited", "a-file/cache"), (1, "cache")])
def test_it_runs_without_a_cache_if_that_cannot_be_written(tmp_path, limit, cache):
    (tmp_path / "a-file").touch()
    program = "from generate.analysis.kernel import rules; print(rules.parent_of(10))"
    line = ["sh", "-c", f'ulimit -f {limit}; "$@"', "sh", sys.executable, "-B", "-c", program]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / cache)}
    done = subprocess.run(line, env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")
    assert not [*tmp_path.rglob("*.nbc"), *Path(analysis.__file__).parent.rglob("*.nbc")]


def test_ctrl_c_stops_a_long_search(tmp_path):
    analysis.moves(Game(2), effort=1)
    line = [ANALYZE, "moves", "-d2", "--effort=1000000000", "-o", tmp_path / "a.game"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        time.sleep(3)
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.communicate(timeout=20)[1]
    assert process.returncode == 130 and list(tmp_path.iterdir()) == []

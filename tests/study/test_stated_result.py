"""The result that a file states for a game that was given up."""

import json
from pathlib import Path

from generate import read_study


def test_random_moves_outdate_the_result_of_a_game_that_was_given_up(command):
    Path("a.game").write_text("1,1/0,0 2,1 0-1")
    assert read_study(command("a.game --format game").stdout).result == "0-1"
    assert read_study(command("a.game --random 2 --format game").stdout).result == ""


def test_the_result_after_the_moves_outweighs_the_tag(analyze):
    Path("a.game").write_text('[Result "1-0"]\n1,1/0,0 2,1 0-1')
    counts = json.loads(analyze("stats a.game --format json").stdout)
    assert (counts["x"], counts["o"]) == (0, 1)

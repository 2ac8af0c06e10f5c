"""The analysis's findings as JSON, as a table to read, and as rows for a spreadsheet."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import NamedTuple

from ..errors import pluralize
from ..notes.annotation import score_for
from ..phrases.names import place_name
from ..rules import Address, Player, Result, format_address
from .evaluation import MoveValue
from .reviewing import Mistakes
from .statistics import Interval, Statistics, wilson_interval
from .values import Tally

_RESULTS: dict[Result | None, tuple[str, str]] = {
    "X": ("x", "X wins"),
    "O": ("o", "O wins"),
    "draw": ("draw", "Draws"),
    None: ("unfinished", "Unfinished"),
}
# The columns for ?!, ? and ??. The older x_mistakes and o_mistakes count the last two together.
_TOTALS = ("doubtful", "plain_mistakes", "blunders")
_STARTS_A_FORMULA = ("=", "+", "-", "@")


class GameRow(NamedTuple):
    """What a report says of one game."""

    number: int
    """Which game of its input this is, counted from 1."""
    names: tuple[str, str]
    """The names of X and O. A name that the game does not give is empty."""
    tally: Tally
    path: str = ""
    mistakes: Mistakes | None = None


def moves_as_json(to_move: Player | None, values: Sequence[MoveValue], notation: str) -> str:
    """Return the ``values`` as JSON: each ``move`` in ``xy``, and its ``name`` in ``notation``."""

    def line(move: Address, score: float, proven: str | None) -> str:
        written = format_address(move)
        name = written if notation == "xy" else place_name(move, notation, len(move))
        proof = f'"{proven}"' if proven else "null"
        return f'{{"move": "{written}", "name": "{name}", "score": {score}, "proven": {proof}}}'

    # There may be half a million moves, for which json.dumps is slow. No name needs escaping.
    lines = ",\n    ".join(starmap(line, values))
    return f'{{\n  "to_move": {json.dumps(to_move)},\n  "moves": [\n    {lines}\n  ]\n}}\n'


def stats_as_json(found: Statistics, rows: Sequence[GameRow]) -> str:
    intervals: dict[str, Interval | None]
    intervals = {key: found.interval_of(result) for result, (key, _) in _RESULTS.items()}
    intervals["mean_moves"] = found.mean_moves_interval
    intervals["escalation_rate"] = found.escalation_rate_interval
    fields = {
        "games": found.games,
        **{key: found.count_of(result) for result, (key, _) in _RESULTS.items()},
        "mean_moves": found.mean_moves,
        "escalation_rate": found.escalation_rate,
        "intervals": {
            key: ends and [round(end, 6) for end in ends] for key, ends in intervals.items()
        },
        "players": {
            name: {"games": len(scores), "score": sum(scores) / len(scores)}
            for name, scores in _scores_by_name(rows).items()
        },
    }
    return json.dumps(fields, indent=2) + "\n"


def stats_as_text(found: Statistics, rows: Sequence[GameRow], heading: str) -> str:
    def share(value: float, interval: Interval | None) -> tuple[str, str]:
        return f"{value:.1%}", "{:.1%} to {:.1%}".format(*interval) if interval else ""

    table = [(heading, f"{found.games:,}", "95% interval")]
    for result, (_, label) in _RESULTS.items():
        if (count := found.count_of(result)) or result:
            table.append((label, *share(count / found.games, found.interval_of(result))))
    lengths = found.mean_moves_interval
    spread = "{:,.1f} to {:,.1f}".format(*lengths) if lengths else ""
    table.append(("Moves a game", f"{found.mean_moves:,.1f}", spread))
    escalating = share(found.escalation_rate, found.escalation_rate_interval)
    table.append(("Moves that escalate", *escalating))
    for name, scores in _scores_by_name(rows).items():
        points, count = sum(scores), len(scores)
        label = (
            f"{name if name.isprintable() else repr(name)}'s score in {pluralize(count, 'game')}"
        )
        table.append((label, *share(points / count, wilson_interval(points, count))))
    first, second = (max(len(row[column]) for row in table) for column in (0, 1))
    return "".join(f"{a:{first}}  {b:>{second}}  {c}".rstrip() + "\n" for a, b, c in table)


def as_csv(rows: Iterable[GameRow], *, names_files: bool = False, is_reviewed: bool = False) -> str:
    """Return a CSV table with a row for each game.

    With ``names_files`` it has a column for the file, and games are numbered across all the files.
    """
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    more = ["x_mistakes", "o_mistakes", "deciding_move"] if is_reviewed else []
    more += ["file"] if names_files else []
    more += [f"{side}_{each}" for side in "xo" for each in _TOTALS] if is_reviewed else []
    writer.writerow(["game", "x", "o", "result", "moves", "escalations", *more])
    for count, (number, names, tally, path, mistakes) in enumerate(rows, start=1):
        judged = (*mistakes.counts.values(), mistakes.deciding_move) if mistakes else ()
        totals = (*mistakes.totals["X"], *mistakes.totals["O"]) if mistakes else ()
        players = map(_as_text_in_a_spreadsheet, names)
        file = [_as_text_in_a_spreadsheet(path)] if names_files else []
        game = count if names_files else number
        writer.writerow([game, *players, *tally, *judged, *file, *totals])
    return text.getvalue()


def _as_text_in_a_spreadsheet(name: str) -> str:
    """Return ``name`` with a quote before it if a spreadsheet would run it as a formula."""
    return f"'{name}" if name.lstrip().startswith(_STARTS_A_FORMULA) else name


def _scores_by_name(rows: Sequence[GameRow]) -> dict[str, list[float]]:
    scores = defaultdict(list)
    players: tuple[Player, Player] = ("X", "O")
    for row in rows:
        for player, name in zip(players, row.names, strict=True):
            if name and row.tally.result:
                scores[name].append(score_for(player, row.tally.result))
    return scores

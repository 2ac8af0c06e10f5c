"""What has been found, as JSON, as a table to read, and as rows for a spreadsheet."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..rules import Player, Result, format_address
from .evaluation import MoveValue
from .reviewing import Mistakes
from .statistics import Interval, Statistics, wilson_interval
from .values import Tally, score_for

_RESULTS: dict[Result | None, tuple[str, str]] = {
    "X": ("x", "X wins"),
    "O": ("o", "O wins"),
    "draw": ("draw", "Draws"),
    None: ("unfinished", "Unfinished"),
}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


class GameRow(NamedTuple):
    names: tuple[str, str]
    """X's and O's. They are empty if the game does not give them."""
    tally: Tally
    mistakes: Mistakes | None = None


def moves_as_json(to_move: Player | None, values: Sequence[MoveValue]) -> str:
    listed = [each._asdict() | {"move": format_address(each.move)} for each in values]
    return json.dumps({"to_move": to_move, "moves": listed}, indent=2) + "\n"


def stats_as_json(found: Statistics, rows: Sequence[GameRow]) -> str:
    intervals = {key: found.interval_of(result) for result, (key, _) in _RESULTS.items()}
    intervals["mean_moves"] = found.mean_moves_interval
    intervals["escalation_rate"] = found.escalation_rate_interval
    fields = {
        "games": found.games,
        **{key: found.count_of(result) for result, (key, _) in _RESULTS.items()},
        "mean_moves": found.mean_moves,
        "escalation_rate": found.escalation_rate,
        "intervals": {key: [round(end, 6) for end in ends] for key, ends in intervals.items()},
        "players": {
            name: {"games": len(scores), "score": sum(scores) / len(scores)}
            for name, scores in _scores_by_name(rows).items()
        },
    }
    return json.dumps(fields, indent=2) + "\n"


def stats_as_text(found: Statistics, rows: Sequence[GameRow]) -> str:
    def share(value: float, interval: Interval) -> tuple[str, str]:
        return f"{value:.1%}", "{:.1%} to {:.1%}".format(*interval)

    table = [("Games", f"{found.games:,}", "95% interval")]
    for result, (_, label) in _RESULTS.items():
        if (count := found.count_of(result)) or result:
            table.append((label, *share(count / found.games, found.interval_of(result))))
    spread = "{:,.1f} to {:,.1f}".format(*found.mean_moves_interval)
    table.append(("Moves a game", f"{found.mean_moves:,.1f}", spread))
    table.append(("Escalations", *share(found.escalation_rate, found.escalation_rate_interval)))
    for name, scores in _scores_by_name(rows).items():
        label = f"{name if name.isprintable() else repr(name)} scores, in {len(scores):,}"
        points, count = sum(scores), len(scores)
        table.append((label, *share(points / count, wilson_interval(points, count))))
    first, second = (max(len(row[column]) for row in table) for column in (0, 1))
    return "".join(f"{a:{first}}  {b:>{second}}  {c}\n" for a, b, c in table)


def as_csv(rows: Iterable[GameRow], *, is_reviewed: bool = False) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    more = ["x_mistakes", "o_mistakes", "deciding_move"] if is_reviewed else []
    writer.writerow(["game", "x", "o", "result", "moves", "escalations", *more])
    for number, (names, tally, mistakes) in enumerate(rows, start=1):
        judged = (*mistakes.counts.values(), mistakes.deciding_move) if mistakes else ()
        writer.writerow([number, *map(_as_text_in_a_spreadsheet, names), *tally, *judged])
    return text.getvalue()


def _as_text_in_a_spreadsheet(name: str) -> str:
    return f"'{name}" if name.lstrip().startswith(_STARTS_A_FORMULA) else name


def _scores_by_name(rows: Sequence[GameRow]) -> dict[str, list[float]]:
    scores = defaultdict(list)
    players: tuple[Player, Player] = ("X", "O")
    for names, (result, _, _), _ in rows:
        for player, name in zip(players, names, strict=True):
            if name and result:
                scores[name].append(score_for(player, result))
    return scores

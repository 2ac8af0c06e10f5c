"""What reading costs: long annotated games, and the largest files that are allowed."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import Note, limits, read_game, read_study, render, write_study
from generate.rules import format_address, play_randomly
from generate.system.workers import cores

from .measure import GENERATE, Measurement, beside_one_move, compare, median_ratio, run

# Each of these is repeated to the size limit, after its opening.
_FILLINGS = {
    "blank lines": ("", "\n"),
    "comments": ("", "#\n"),
    "bullets": ("", "- \n"),
    "semicolons": ("", "; "),
    "bare spots": ("depth: 2\n", "1,1 "),
    "one long move": ("", "1,1/"),
    "move numbers": ("", "1. "),
    "empty notes": ("1,1 ", "{}"),
    "notes with marks": ("1,1/1,1 ", "{[highlight 1,1=red]}"),
    "one note of marks": ("1,1/1,1 {", "[highlight 1,1] "),
    "one long note": ("1,1 {", "word "),
    "side lines": ("1,1 ", "(0,0)()"),
    "tags": ("", '[A "b"]\n'),
    "keys": ("", "caption: a\n"),
    "one long key": ("depth: 2\nhighlight: ", "1,1;"),
    "long keys": ("depth: 2\n", "highlight: " + "1,1;" * 1_000 + "\n"),
    "grid rows": ("", "x.o .x. o..\n"),
    "sentences": ("", "X to play.\n"),
    "games": ("", "1,1/0,0 *\n"),
    "one word": ("", "a"),
    "full-width text": ("notation: xy\n", "1\uff0c1\u2028"),
    "brackets": ("", "["),
    "JSON": ('{"depth": 2, "rules": "standard", "moves": [', '"1,1", '),
    "XML": ("<svg>", "<g/>"),
}
_ENDINGS = {"one long note": "}", "one note of marks": "}", "JSON": '"1,1"]}', "XML": "</svg>"}


def reading() -> Iterator[Measurement]:
    with TemporaryDirectory() as folder:
        long, short = (_annotated(Path(folder), count) for count in (100_000, 10_000))
        many, few = compare(long, short, rounds=1)
        yield median_ratio("Reading 100,000 moves with notes / 10,000", many.times, few.times, 15)

        many, few = compare(*(_branching(Path(folder), count) for count in (1_000, 100)), rounds=3)
        yield median_ratio("Reading 1,000 side lines / 100", many.times, few.times, 15)

        commands = {}
        for name, content in _large_files():
            (path := Path(folder, f"{name}.game")).write_bytes(content)
            commands[name] = _read(path)
        # Each file is read once, on all cores, and only the slowest is then timed with care.
        with ThreadPoolExecutor(cores()) as pool:
            seconds = pool.map(lambda each: run(each, may_refuse=True).seconds, commands.values())
        _, worst = max(zip(seconds, commands, strict=True))
        slowest, one = beside_one_move(commands[worst], rounds=3, may_refuse=True)
    row = median_ratio("Reading or refusing 20 MB / one move", slowest.times, one, 24)
    yield row._replace(detail=f"{row.detail}; worst of {len(commands)} files: {worst}")


def _read(path: Path) -> list[str]:
    """A command that reads a whole file, and writes next to nothing."""
    return [GENERATE, str(path), "--moves=0", "--format=json"]


def _annotated(folder: Path, count: int) -> list[str]:
    game = read_game("", depth=6, random=count)
    game.notes = {n: Note(f"A note on move {n}.", "!") for n in range(1, count + 1)}
    render(game).save(path := folder / f"{count}.game")
    return _read(path)


def _branching(folder: Path, count: int) -> list[str]:
    """Write a game with ``count`` five-move side lines, and return the command that reads it."""
    study = read_study("", depth=4, random=4 * count, seed=1)
    for node in study.main_line()[::4]:
        with study.playing_from(node) as game:
            play_randomly(game, 5, node.number)
    (path := folder / f"{count}-lines.game").write_text(write_study(study))
    return _read(path)


def _large_files() -> Iterator[tuple[str, bytes]]:
    for name, (opening, filling) in _FILLINGS.items():
        repeats = (limits.INPUT_BYTES - 100) // len(filling.encode())
        yield name, (opening + filling * repeats + _ENDINGS.get(name, "")).encode()
    marked = read_game("", depth=6, random=limits.MOVES)
    lines = (f"{format_address(move)} {{[%clk 0:05:00] {'word ' * 31}}}" for move in marked.moves)
    yield "a long note on each move", "\n".join(lines).encode()
    deep = read_game("", depth=49, random=limits.MOVES)
    yield "whole addresses at depth 49", "\n".join(map(format_address, deep.moves)).encode()

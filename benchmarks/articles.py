"""What blocks add to the building of a page."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import read_game
from generate.rules import format_address

from .measure import GENERATE, ONE_MOVE, Measurement, compare, median_ratio

_BLOCKS = 50
_MKDOCS = str(Path(sys.executable).with_name("mkdocs"))


def articles() -> Iterator[Measurement]:
    with TemporaryDirectory() as folder:
        sites = [_site(Path(folder, name), name) for name in ("tictactoe", "text")]
        hosts = {
            "MkDocs Material": [[_MKDOCS, "build", "-q", "-f", f"{at}/mkdocs.yml"] for at in sites],
            "Markdown": [[GENERATE, f"{at}/docs/index.md", "-o", f"{at}/a/a.md"] for at in sites],
        }
        for host, builds in hosts.items():
            full, bare, one = compare(*builds, ONE_MOVE, rounds=5)
            added = [each - without for each, without in zip(full.times, bare.times, strict=True)]
            what = f"{host}: what {_BLOCKS} blocks add to a page / one move"
            yield median_ratio(what, added, one.times, 4)


def _site(folder: Path, kind: str) -> Path:
    """Write a site whose blocks are in turn a depth-3 zoom and a six-move replay of ultimate."""
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [tictactoe]\n")
    games = (
        read_game("", depth=2 if seed % 2 else 3, random=6 if seed % 2 else 1, seed=seed)
        for seed in range(_BLOCKS)
    )
    moves = (" ".join(map(format_address, game.moves)) for game in games)
    blocks = (f"Some words.\n\n```{kind}\n{each}\n```\n\n" for each in moves)
    (folder / "docs" / "index.md").write_text("".join(blocks))
    return folder

"""Print the results as a Markdown table. Name groups to run only those: zooms gifs"""

import compileall
import sys
import time
from pathlib import Path

import generate

from .analysis import search
from .articles import articles
from .browser import chromium, releases
from .commands import engine, galleries, gifs, puzzles, replays, zooms
from .editor import editor
from .live_board import live_board
from .opponent import opponent
from .page_review import page_review
from .reading import reading
from .stories import stories

GROUPS = {
    group.__name__: group
    for group in (
        zooms,
        engine,
        reading,
        replays,
        galleries,
        articles,
        puzzles,
        search,
        stories,
        gifs,
        chromium,
        releases,
        live_board,
        opponent,
        page_review,
        editor,
    )
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"no such group: {', '.join(unknown)}; there are {', '.join(GROUPS)}")
    # An installed package is compiled, whatever this checkout's settings.
    compileall.compile_dir(Path(generate.__file__).parent, quiet=1)
    print("| Measure | Result | Target | Detail |\n|---|---|---|---|")
    missed = False
    for name in names or GROUPS:
        began = time.monotonic()
        for row in GROUPS[name]():
            print(row, flush=True)
            missed |= row.missed
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return int(missed)


sys.exit(main(sys.argv[1:]))

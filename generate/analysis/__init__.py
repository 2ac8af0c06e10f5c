"""What each move is worth, where a game was lost, puzzles, plausible games, and statistics.

These read and write studies, and draw nothing. All but `stats` of given games need the ``analysis``
extra. The same seed and effort give the same answer on any number of cores.

Every task takes three keywords. ``effort`` says how long to search each position, and ``None`` is
the usual effort for that task and depth. ``seed`` picks other games. ``progress`` is a function
such as ``tqdm``, which is given a sequence of steps and yields them.
"""

from .evaluation import MoveValue, moves
from .puzzle_search import Puzzle, puzzles
from .reviewing import review
from .self_play import play
from .statistics import Statistics, stats

__all__ = ["MoveValue", "Puzzle", "Statistics", "moves", "play", "puzzles", "review", "stats"]

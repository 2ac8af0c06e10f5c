"""Sizes past which a request is refused at once instead of running for minutes."""

from .errors import InputError

DEPTH = 100
MOVES = 100_000
INPUT_BYTES = 20_000_000
TOKENS = 500_000  # the moves, move numbers and notes of one input
PLACES = 200_000  # in one option; also the spots in one of its values
NOTE_MARKS = 20_000
GAMES = 100_000
TAGS = 100_000
KEYS = 10_000  # different ones; each may be repeated as often as there may be places
NESTED_SIDE_LINES = 100  # inside each other
LISTED_MOVES = 2_000_000  # of all the side lines in JSON
ANIMATED_MOVES = 10_000
PANELS = 100
SHEET_PANELS = 1_000
SOLVED_MOVES = 100
SEARCHED_POSITIONS = 1_000_000
TEXT_LEVELS = 4  # in view in txt
RASTER_PIXELS = 8_192
PAGE_PIXELS = 19_200  # 200 inches, the most that PDF allows; a larger figure is scaled down
GIF_FRAMES = 10_000


def check_panels(count: int) -> None:
    if count > PANELS:
        raise InputError(
            f"{count:,} panels are more than the limit of {PANELS};"
            f" pick some moves with --moves A-B, as in --moves 1-{PANELS}"
        )

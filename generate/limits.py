"""Sizes past which a request is refused at once instead of running for minutes."""

DEPTH = 100
MOVES = 100_000
INPUT_BYTES = 20_000_000
ANIMATED_MOVES = 10_000
PANELS = 100
TEXT_LEVELS = 4
RASTER_PIXELS = 8_192
GIF_FRAMES = 2_000

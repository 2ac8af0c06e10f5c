"""From a game and options to a scene."""

from .compose import draw, draw_sheet

__all__ = ["draw", "draw_sheet"]

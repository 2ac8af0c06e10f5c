"""From a game and options to a scene."""

from .compose import draw

__all__ = ["draw"]

"""From what a figure is to show, to its scene."""

from .compose import draw

__all__ = ["draw"]

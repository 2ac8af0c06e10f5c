"""Every word in a figure, and the choice of the words that are true of a position."""

from .phrasebook import Phrasebook

__all__ = ["Phrasebook"]

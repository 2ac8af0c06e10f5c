"""From a game and its options to bytes, in each format."""

from .registry import FORMATS, Format, Job, Progress, choose_format

__all__ = ["FORMATS", "Format", "Job", "Progress", "choose_format"]

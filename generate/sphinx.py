"""For ``extensions = ["generate.sphinx"]``."""

from .sites.sphinx import setup

__all__ = ["setup"]

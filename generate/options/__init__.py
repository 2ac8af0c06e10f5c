"""Options, declared once for the command line, game files, the API and embedded games."""

from .choices import Choices, parse_settings
from .table import DECLARED, Options

__all__ = ["DECLARED", "Choices", "Options", "parse_settings"]

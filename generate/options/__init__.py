"""Options, declared once for the command line, game files, the API and embedded games."""

from .choices import Abilities, Choices
from .settings import parse_settings
from .table import DECLARED, Options, Presentation, Subject

__all__ = [
    "DECLARED",
    "Abilities",
    "Choices",
    "Options",
    "Presentation",
    "Subject",
    "parse_settings",
]

"""Options, declared once for the command line, game files, the API and embedded games."""

from .choices import Capabilities, Choices, Keeps
from .declaration import Trait
from .settings import parse_settings
from .table import DECLARED, Options, Presentation, Subject, having

__all__ = [
    "DECLARED",
    "Capabilities",
    "Choices",
    "Keeps",
    "Options",
    "Presentation",
    "Subject",
    "Trait",
    "having",
    "parse_settings",
]

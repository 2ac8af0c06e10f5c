"""Why a change is not made, in words for the page."""

import re

from ..errors import InputError
from ..options import DECLARED

_ADVICE_WITH_FLAGS = r"[;,] [^;]*(?:--[a-z]| -[a-z]\b|ADDRESS).*"


class Forbidden(InputError):
    """Something that this player may not do, or not now."""


class Conflict(InputError):
    """A change that was made to something which has itself changed since."""


class BothChanged(Conflict):
    """Words that were changed on the page and elsewhere. Their author has to choose."""

    def __init__(self, theirs: str) -> None:
        super().__init__("these words were changed elsewhere while you wrote")
        self.theirs = theirs


def in_the_pages_words(message: str) -> str:
    """A message without what only helps on the command line or in a file."""
    message = re.sub(r"^(?:the study's settings|standard input, line \d+): ", "", message)
    message = re.sub(rf"^(?:--)?({'|'.join(DECLARED)}): ", r"\1 ", message)
    return re.sub(_ADVICE_WITH_FLAGS, "", message).replace("--", "")

"""The translations that ship in the package. They leave the players' names alone."""

import re
from collections.abc import Mapping
from functools import cache

LANGUAGES = ("en", "de", "es", "fr")


def language_of(tag: object) -> str:
    """The language of a tag such as ``de-AT`` or ``pt_BR``, whether we have it or not."""
    return re.split("[-_]", str(tag).strip().lower())[0]


@cache
def translation(language: str) -> Mapping[str, str]:
    if language == "en":
        return {}
    import tomllib
    from importlib.resources import files

    return tomllib.loads(
        (files(__package__) / "translations" / f"{language}.toml").read_text("utf-8")
    )

"""The optional libraries, and what to say if one is missing or has the wrong version."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement

from ..errors import InputError


@contextmanager
def importing(extra: str, need: str) -> Iterator[None]:
    """Wrap the imports of an ``extra``'s libraries, so that a failure says what to install.

    ``need`` starts the message, as in "a png needs".
    """
    try:
        _check_versions(extra)
        yield
    except ImportError as error:
        packages = " ".join(f'"{each.name}{each.specifier}"' for each in _requirements(extra))
        raise InputError(
            f"{need} the {extra} extra ({error}). In the folder that generate was installed"
            f' from, run: pip install ".[{extra}]"\nOr, anywhere: pip install {packages}'
        ) from None


@cache
def _check_versions(extra: str) -> None:
    """Raise `ImportError` unless each library of an ``extra`` has a version that we allow."""
    for library in _requirements(extra):
        try:
            installed = metadata.version(library.name)
        except metadata.PackageNotFoundError:
            raise ImportError(f"{library.name} is not installed") from None
        if not library.specifier.contains(installed, prereleases=True):
            raise ImportError(f"{library.name} is {installed}, and must be {library.specifier}")


def _requirements(extra: str) -> list[Requirement]:
    """Return what pyproject.toml lists for an ``extra``, or nothing if we are not installed."""
    try:
        listed = map(Requirement, metadata.requires("generate") or [])
    except metadata.PackageNotFoundError:
        return []
    return [each for each in listed if each.marker and each.marker.evaluate({"extra": extra})]

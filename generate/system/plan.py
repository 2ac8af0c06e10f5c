"""The one place that decides which files a command may replace or remove.

- An input is replaced only by a new version of itself, which keeps all that is in it, and
  only if the input has not changed since it was read.
- Any other file is replaced if the user named it as the output.
- A file that the user did not name is replaced or removed only if we wrote it and nobody has
  changed it since. `ownership` says how that is known.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from . import files, output
from .files import Identity, Input, Pathname, display_name
from .ownership import Ledger


class Output(NamedTuple):
    """A file that a command is going to write."""

    path: Pathname
    format: str
    is_named: bool = True
    """Whether the user named this very file, and not only its folder."""
    made_from: tuple[Input, ...] = ()
    """The inputs of which this is a new version, each with what that version would lose."""
    is_intact: Callable[[bytes], bool] | None = None
    """Tells from a file's content that it is ours, unchanged. Without it, a ledger is kept."""
    name_additions: Callable[[bytes], str] | None = None
    """Names what a user has added to an input's content that no new version of it would keep."""

    @property
    def replaced_input(self) -> Input | None:
        """The input, if any, that this would be written over, with any loss that would come of it.

        One file may be among ``made_from`` several times, once for each of its games.
        """
        replaced = [each for each in self.made_from if each.is_at(self.path)]
        return max(replaced, key=lambda each: bool(each.loss), default=None)


class Plan:
    """The outputs of one command, which are checked against each other and against its inputs."""

    def __init__(self, inputs: Iterable[Pathname] = ()) -> None:
        self._inputs: set[Identity] = set()
        self._makers: dict[str, str] = {}
        self._ledger = Ledger()
        self.protect(inputs)

    def protect(self, inputs: Iterable[Pathname]) -> None:
        """Add files that the command reads. ``-`` is whatever file standard input comes from."""
        identities = (files.identity(0 if path == "-" else path) for path in inputs)
        self._inputs.update(filter(None, identities))

    def is_input(self, path: Pathname) -> bool:
        return files.identity(path) in self._inputs

    def refuse_input(self, path: Pathname) -> None:
        """Raise an error if ``path`` is one of the command's inputs."""
        if path != "-" and self.is_input(path):
            raise InputError(f"{path} is an input, and this would replace it; choose another name")

    def reserve(self, path: Pathname, maker: str) -> None:
        """Take ``path`` for the output of ``maker``, or raise an error if it is taken already."""
        key = os.fspath(path).casefold()  # On macOS and Windows, letter case makes no difference.
        if key in self._makers:
            raise InputError(
                f"{self._makers[key]} and {maker} would both be written to {path};"
                " rename one, or write them to different folders"
            )
        self._makers[key] = maker

    def check(self, planned: Output, content: bytes | None = None) -> None:
        """Raise an error unless ``planned`` may be written, and can be.

        Call this before long work, so that what is sure to fail does so at once.
        """
        self._check_for_loss(planned, content)
        self.check_writable(planned)

    def check_writable(self, planned: Output) -> None:
        """Raise the `OSError`, if any, that writing ``planned`` is sure to raise."""
        # The folders of a file that was not named are made when it is written.
        parents = () if planned.is_named else Path(planned.path).parents
        missing = [folder for folder in parents if not folder.exists()]
        output.check_writable(missing[-1] if missing else planned.path)

    def _check_for_loss(self, planned: Output, content: bytes | None = None) -> None:
        """Raise an error if writing ``planned`` would lose an input, or a file that is not ours.

        Once the new ``content`` is known, any file that has exactly that content may be replaced.
        """
        if source := planned.replaced_input:
            _check_new_version(planned, source, content)
            return
        self.refuse_input(planned.path)
        if not (planned.is_named or self._has_nothing_to_lose(planned, content)):
            raise InputError(
                f"{planned.path} was not written by generate, or has been changed since, so it is"
                " not replaced; move or delete it, or write to another folder"
            )

    def write(
        self,
        contents: Mapping[Output, bytes],
        *,
        remove: Iterable[Output] = (),
        skip_unchanged: bool = False,
    ) -> None:
        """Write each output, and ``remove`` stale ones. If any is refused, nothing is touched.

        With ``skip_unchanged``, a file that already has its content keeps its modification time.
        """
        stale = list(remove)
        for planned in (*contents, *stale):
            self.check(planned, contents.get(planned))
        for planned, content in contents.items():
            if not (planned.is_named or planned.replaced_input):
                Path(planned.path).parent.mkdir(parents=True, exist_ok=True)
                if planned.is_intact is None:
                    self._ledger.add(Path(planned.path), content)
            may_skip = skip_unchanged and Path(planned.path).exists()
            if not (may_skip and files.content_of(planned.path) == content):
                output.write(planned.path, content)
        for planned in stale:
            Path(planned.path).unlink(missing_ok=True)

    def _has_nothing_to_lose(self, planned: Output, content: bytes | None) -> bool:
        existing = files.content_of(planned.path)
        if not existing or existing == content:
            return True
        if planned.is_intact:
            return planned.is_intact(existing)
        return self._ledger.has(Path(planned.path), existing)


def _check_new_version(planned: Output, source: Input, content: bytes | None) -> None:
    name = display_name(planned.path)
    if source.format != planned.format:
        harm = f"writing {planned.format} would destroy it"
        raise InputError(f"{name} is an input, and {harm}; choose another name")
    if content is not None and source.has_changed(planned.path, besides_to=content):
        raise InputError(f"{name} has changed since it was read, so it is not replaced; try again")
    loss = source.loss
    if planned.name_additions and not loss and (existing := files.content_of(planned.path)):
        loss = planned.name_additions(existing)
    if loss:
        raise InputError(f"{name} is an input, and would lose {loss}; choose another name")

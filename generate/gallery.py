"""Many files drawn into one folder, in one process."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from . import files, phrases
from .api import Figure, open_figure
from .errors import InputError, counted, warn
from .formats import Progress
from .notation.source import Setting
from .writers.html import index
from .writers.html.index import Entry

_INDEX = "index.html"


def _output_name(source: str, format: str) -> str:
    return f"{'figure' if source == '-' else Path(source).stem}.{format}"


class Gallery:
    def __init__(
        self, folder: Path, format: str, settings: Sequence[Setting], *, indexed: bool
    ) -> None:
        self._folder, self._format, self._settings = folder, format, settings
        self._indexed = indexed
        self._entries: dict[str, Entry] = {}
        self._earlier_entries = self._read_index() if indexed else []

    def draw_files(self, sources: Sequence[str], progress: Progress) -> list[Exception]:
        """Draw each file. One that fails costs no other; the failures are returned."""
        self._check_names(sources)
        # Until a file has been read its format is not known, and nothing may replace it.
        inputs = {identity: "" for source in sources if (identity := files.identity(source))}
        if self._indexed:
            files.check_not_input(self._folder / _INDEX, "html", inputs)
        failures: list[Exception] = []
        for source in progress(sources):
            try:
                figure = open_figure(source, self._settings)
                figure.origins = {**inputs, **figure.origins}
                self.add(figure, source, [source], iter if sources[1:] else progress)
            except FileNotFoundError:
                failures.append(InputError(f"{source}: no such file, and it is not a move"))
            except OSError as error:
                failures.append(error)
            except InputError as error:
                name = files.display_name(source)
                failures.append(
                    error if str(error).startswith(name) else InputError(f"{name}: {error}")
                )
        return failures

    def add(
        self, figure: Figure, source: str, arguments: Sequence[str], progress: Progress
    ) -> None:
        """Write one figure, named after ``source``. The ``arguments`` would draw it again."""
        name = _output_name(source, self._format)
        figure.choices.check_format(self._format)
        figure.check_destination(self._folder / name, self._format)
        self._folder.mkdir(parents=True, exist_ok=True)
        files.check_writable(self._folder / name)
        self._write(name, figure.to_bytes(self._format, progress=progress))
        if self._indexed:
            options = figure.choices.options
            command = ["generate", *arguments, *self._flags(), "-o", name]
            description = phrases.description(figure.game, quiz=options.quiz)
            heading = options.title or Path(name).stem
            entry = Entry(name, heading, options.caption, description, shlex.join(command))
            self._entries[name] = entry

    def finish(self) -> None:
        """Write the index. Figures that it listed before keep their places, if they still exist."""
        if not self._entries:
            return
        listed = {e.file: e for e in self._earlier_entries if (self._folder / e.file).is_file()}
        listed = listed | self._entries if listed.keys() - self._entries.keys() else self._entries
        self._write(_INDEX, index.write(list(listed.values())).encode())
        alike = (path.name for path in self._folder.glob(f"*.{self._format}"))
        if unlisted := sorted({*alike} - {*listed, _INDEX}):
            left_out = counted(len(unlisted), f"{self._format} file")
            warn(
                f"{self._folder / _INDEX} leaves out {left_out}"
                f" in its folder, such as {unlisted[0]}; to list a figure, draw it with --index"
            )

    def _read_index(self) -> list[Entry]:
        path = self._folder / _INDEX
        if not path.is_file():
            return []
        if (entries := index.read(path.read_text("utf-8", "replace"))) is None:
            raise InputError(
                f"{path} was not written by generate, and --index would destroy it;"
                " move it, or draw into another folder"
            )
        return entries

    def _write(self, name: str, data: bytes) -> None:
        path = self._folder / name
        # Renewing the index must not make figures that have not changed look new to make.
        if not (self._indexed and name != _INDEX and path.is_file() and path.read_bytes() == data):
            files.write(path, data)

    def _flags(self) -> list[str]:
        flags = []
        for key, value, _ in self._settings:
            flags += [key] if value is True else [key, str(value)]
        return flags

    def _check_names(self, sources: Sequence[str]) -> None:
        # Names that differ only in case are one file on macOS and Windows.
        taken = {_INDEX: "--index"} if self._indexed else {}
        for source in sources:
            name = _output_name(source, self._format)
            if name.casefold() in taken:
                raise InputError(
                    f"{taken[name.casefold()]} and {source} would both be written to"
                    f" {self._folder / name}; rename one, or draw them separately"
                )
            taken[name.casefold()] = source

"""A folder's numbered games, which the next run replaces unless their owner has changed them."""

import re
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from ..errors import InputError
from ..system import output


class Series:
    """The files ``STEM-1.game``, ``STEM-2.game`` and so on."""

    def __init__(self, folder: Path, stem: str) -> None:
        self._folder, self._stem = folder, stem

    def earlier_files(self) -> list[Path]:
        """Those that `replace` would remove or write over. One that was changed is refused."""
        name = re.compile(rf"{self._stem}-[0-9]+\.game")
        paths = sorted(each for each in self._folder.glob("*.game") if name.fullmatch(each.name))
        for path in paths:
            text = path.read_text("utf-8", errors="replace")
            if text != _stamped(text.partition("\n")[2]):
                raise InputError(
                    f"{path} is not as generate-analyze left it, so it is not replaced;"
                    " rename it, or choose another folder"
                )
        return paths

    def replace(self, texts: Sequence[str]) -> None:
        stale = set(self.earlier_files())
        digits = len(str(len(texts)))  # So that a shell lists them in order.
        self._folder.mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts, start=1):
            path = self._folder / f"{self._stem}-{number:0{digits}}.game"
            output.write(path, _stamped(text).encode())
            stale.discard(path)
        for path in stale:
            path.unlink()


def _stamped(text: str) -> str:
    return f"# Made by generate-analyze, with checksum {crc32(text.encode()):08x}\n{text}"

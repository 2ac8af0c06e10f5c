"""Print docs/phrases.txt, which gives translators the catalogue as lines of a game file."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator

from generate.phrases import catalogue

HEAD = """\
# Every phrase, with its key and its English text. words.md says how to use this file.
# Translate what follows each "=", and leave the blanks in braces as they are."""

NAMES = ("x", "o")
"""These lines are written as comments, since they would replace the names in a game's tags."""


def comments_after_each_key() -> dict[str, list[str]]:
    """Return the catalogue's comments by the key above them, which is "" for the first."""
    _, _, source = inspect.getsource(catalogue).partition("\nCATALOGUE = {\n")
    comments, last_key = defaultdict(list), ""
    for key, comment in re.findall(r'(?m)^    (?:"([\w-]+)":|(#.*))', source):
        if comment:
            comments[last_key].append(comment)
        last_key = key or last_key
    return comments


def lines() -> Iterator[str]:
    comments = comments_after_each_key()
    yield from (HEAD, "", *comments[""])
    for key, text in catalogue.CATALOGUE.items():
        yield f"{'# ' if key in NAMES else ''}say: {key}={text}"
        if key in comments:
            yield from ("", *comments[key])


if __name__ == "__main__":
    print(*lines(), sep="\n")

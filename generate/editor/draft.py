"""A game file as the editor holds it."""

from collections.abc import Iterable
from functools import cached_property

from ..api import write_study
from ..options import Choices
from ..options.table import key_of
from ..records.reading import choices_of
from ..rules import Game
from ..study import Node, Study


class Draft:
    """Its study is never changed, so earlier drafts can be kept for undoing."""

    def __init__(self, study: Study) -> None:
        self.study = study

    @cached_property
    def game(self) -> Game:
        """The main line."""
        return self.study.root.end.game()

    @cached_property
    def text(self) -> str:
        return write_study(self.study)

    @cached_property
    def choices(self) -> Choices:
        return choices_of(self.study, {}).with_addresses_read(self.study.depth)

    def copy_at(self, number: int) -> Node:
        """A move of the main line, in a copy of the study that may be changed."""
        return self.study.copy().root.end.back_to(number)

    def with_option(self, name: str, values: Iterable[str]) -> "Draft":
        study = self.study.copy()
        study.settings[key_of(name)] = list(values)
        return Draft(study)

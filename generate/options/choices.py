"""The options that were chosen for a figure, in layers, each of which overrides those below it."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import IntEnum, auto

from ..errors import InputError
from ..notes.marks import addresses_of, check_depth
from ..rules import Address, format_address
from ..syntax.addresses import AddressNotations
from .declaration import Trait
from .settings import ParsedOption, ParsedOptions, parse_settings
from .table import DECLARED, Options, having
from .value_types import combined


class Layer(IntEnum):
    """Where an option was given, from the weakest place to the strongest."""

    SITE = auto()
    """The defaults that a site has for all its blocks."""
    FILE = auto()
    """A game file's keys. A block that holds its own moves counts as a game file."""
    BLOCK = auto()
    """The keys of a block that draws a file."""
    CALLER = auto()
    """Flags on the command line, or keywords in Python."""


class Choices:
    """Parsed options by layer. ``options`` has the value that wins for each. It never changes."""

    def __init__(self, layers: Mapping[Layer, ParsedOptions]) -> None:
        self._layers = dict(sorted(layers.items()))
        self._winners = {name: layer for layer, parsed in self._layers.items() for name in parsed}
        values = {name: self._layers[layer][name].value for name, layer in self._winners.items()}
        if values.get("say"):  # Phrases add up from layer to layer, unless the last clears them.
            said = (parsed["say"].value for parsed in self._layers.values() if "say" in parsed)
            values["say"] = combined(*said)
        self.options = Options(**values)

    @classmethod
    def of_caller(cls, parsed: ParsedOptions) -> "Choices":
        return cls({Layer.CALLER: parsed})

    def with_layer(self, layer: Layer, parsed: ParsedOptions) -> "Choices":
        """Return a copy in which ``layer`` also has the ``parsed`` options."""
        return Choices({**self._layers, layer: {**self._layers.get(layer, {}), **parsed}})

    def with_values(self, **values: object) -> "Choices":
        """Return a copy with other values. Each stays in its layer, or else goes in the file's."""
        layers = {layer: dict(parsed) for layer, parsed in self._layers.items()}
        for name, value in values.items():
            parsed = layers.setdefault(self._winners.get(name, Layer.FILE), {})
            parsed[name] = parsed.get(name, ParsedOption(None, name))._replace(value=value)
        return Choices(layers)

    def left_to_the_file(self, names: Collection[str]) -> "Choices":
        """Return a copy in which no layer but the file's sets the options in ``names``."""
        layers = {
            layer: {name: each for name, each in parsed.items() if name not in names}
            for layer, parsed in self._layers.items()
        }
        return Choices({**layers, Layer.FILE: self._layers.get(Layer.FILE, {})})

    def in_the_file(self) -> "Choices":
        """Return the file's own options, whether or not another layer overrides them."""
        return Choices({Layer.FILE: self._layers.get(Layer.FILE, {})})

    def layer_of(self, name: str) -> Layer | None:
        """Return the strongest layer that sets the option, if any does."""
        return self._winners.get(name)

    def is_set(self, name: str) -> bool:
        return name in self._winners

    def is_set_from_outside(self, name: str) -> bool:
        """Return whether the option's value comes from any layer but the file's."""
        return self.layer_of(name) not in (None, Layer.FILE)

    def is_requested(self, name: str) -> bool:
        """Return whether the option was given for this very figure, by a block or the caller."""
        return self.layer_of(name) in (Layer.BLOCK, Layer.CALLER)

    def error(self, name: str, problem: object) -> InputError:
        """Return an error that starts with where the option was given."""
        return InputError(f"{self._layers[self._winners[name]][name].place}: {problem}")

    def naming(self, depth: int, *, in_a_file: bool = False) -> AddressNotations:
        """Return the notations in which addresses may be written, the likeliest first.

        A file's addresses keep their meaning, whatever ``names`` are asked for from outside.
        """
        outside = [self.options.names] if self.is_set_from_outside("names") else []
        own = [self.in_the_file().options.names, self.options.notation]
        order = [*own, *outside] if in_a_file else [*outside, *own]
        return AddressNotations(tuple(filter(None, order)), depth)

    def with_addresses_read(self, depth: int, only: Collection[str] = DECLARED) -> "Choices":
        """Return a copy in which the addresses that had to wait for the game's depth are parsed."""
        choices = self
        for name, layer in self._winners.items():
            if name in only and (unread := self._layers[layer][name].unread):
                naming = self.naming(depth, in_a_file=layer is Layer.FILE)
                choices = choices.with_layer(layer, parse_settings(unread, naming))
        return choices


def check_addresses(choices: Choices, depth: int) -> None:
    """Raise an error for a focus or mark that is too deep, or a place that is labelled twice."""
    options = choices.options
    check_is_board(choices, "focus", options.focus, depth)
    for name in having(Trait.MARKS):
        for mark in getattr(options, name):
            try:
                check_depth(addresses_of(mark), depth)
            except InputError as error:
                raise choices.error(name, error) from None
    for name in having(Trait.ONE_PER_PLACE):
        for address, count in Counter(item.address for item in getattr(options, name)).items():
            if count > 1:
                problem = f"{format_address(address)} is given twice; keep one of them"
                raise choices.error(name, problem)


def check_is_board(choices: Choices, name: str, address: Address, depth: int) -> None:
    """Raise an error that blames the option ``name``, unless ``address`` is that of a board."""
    if len(address) >= depth:
        problem = f"a board has fewer spots than a cell, which here has {depth}"
        raise choices.error(name, f"{format_address(address)} is not a board: {problem}")

"""A heat map's scale: the colour of each value, and how values are written."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError
from ..notes.marks import Heat
from ..options.value_types import HeatRange, HeatScale
from ..phrases import Phrasebook
from ..rules import format_address
from ..scene.colors import Color, from_hex, mix
from .theme import Theme

# Both scales change steadily in lightness, so they can be read with any colour blindness. They are
# Cynthia Brewer's BuPu and PuOr, and keep clear of the region's yellow and of the tiles.
_RISING = ("#bfd3e6", "#8c96c6", "#8c6bb1", "#810f7c", "#4d004b")
_DIVERGING = ("#b35806", "#fdb863", "#f1f1f1", "#b2abd2", "#542788")
_GREYS = ("#f0f0f0", "#bdbdbd", "#888888", "#555555", "#202020")

_PLAIN_FROM, _PLAIN_TO = 1e-3, 1e15  # Other numbers are written with a power of ten.
_SHORTENED_FROM, _MOST_SHORTENED_FIGURES = 10_000, 4
_SUFFIXES = {1e12: "T", 1e9: "G", 1e6: "M", 1e3: "k"}
_MOST_DIGITS = 12


def range_of(heat: Sequence[Heat], chosen: HeatScale | None) -> HeatRange:
    """Return the values at the two ends of the scale for ``heat``, which must not be empty.

    Unless the author has ``chosen`` them they are the values' own, or if those have both signs,
    equally far from 0. A logarithmic scale starts at the least value above 0, and 0 lies below it.
    """
    if isinstance(chosen, HeatRange):
        return chosen
    lowest, most = min(heat, key=lambda each: each.value), max(each.value for each in heat)
    if chosen == "log":
        if lowest.value < 0:
            raise InputError(
                f"--heat-scale log needs values of 0 or more, and {format_address(lowest.address)}"
                f" has {lowest.value:g}; leave that place out, or drop the scale"
            )
        least = min((each.value for each in heat if each.value), default=0)
        # With only one value besides 0, it takes a plain scale to give the two different colours.
        if least < most or lowest.value > 0:
            return HeatRange(least, most, is_log=True)
    if lowest.value < 0 < most:
        reach = max(-lowest.value, most)
        return HeatRange(-reach, reach)
    return HeatRange(lowest.value, most)


class Scale(NamedTuple):
    """The colour scale of a heat map. If its ends have both signs, 0 has the middle colour."""

    ends: HeatRange
    stops: Sequence[str]
    in_percent: bool

    @classmethod
    def of(cls, theme: Theme, heat: Sequence[Heat], chosen: HeatScale | None) -> "Scale":
        ends = range_of(heat, chosen)
        stops = _GREYS if theme.is_grey else _DIVERGING if ends.has_both_signs else _RISING
        return cls(ends, stops, all(each.is_percentage for each in heat))

    def share(self, value: float) -> float:
        """Return how far along the scale ``value`` lies, from 0 to 1."""
        least, most, is_log = self.ends
        value = min(max(value, least), most)
        if self.ends.has_both_signs:
            return 0.5 + value / (most if value > 0 else -least) / 2
        if is_log:
            value, least, most = map(math.log, (value, least, most))
        # Halving first keeps the difference of two huge numbers from overflowing.
        span = most / 2 - least / 2
        return (value / 2 - least / 2) / span if span else 0.5

    def color(self, value: float) -> Color:
        return self.at(self.share(value))

    def at(self, share: float) -> Color:
        """Return the colour at ``share`` of the way along the scale, from 0 to 1."""
        place = share * (len(self.stops) - 1)
        index = min(int(place), len(self.stops) - 2)
        return mix(from_hex(self.stops[index]), from_hex(self.stops[index + 1]), place - index)

    def ticks(self) -> list[float]:
        """Return the values that a legend names: its ends, and one between them."""
        least, most, is_log = self.ends
        if least == most:
            return [least]
        if self.ends.has_both_signs:
            return [least, 0, most]
        if is_log:
            power = 10.0 ** round((math.log10(least) + math.log10(most)) / 2)
            return [least, power, most] if 1 / 3 <= self.share(power) <= 2 / 3 else [least, most]
        return [least, least / 2 + most / 2, most]

    def written(self, value: float, words: Phrasebook) -> str:
        """Return ``value`` in as few digits as tell it from others on this scale, such as 981k."""
        factor = 100 if self.in_percent else 1
        least, most = (value, value) if self.ends.is_log else self.ends[:2]
        text = words.number(_digits(value * factor, least * factor, most * factor))
        text = "\u2212" + text[1:] if text.startswith("-") else text
        return words.say("percent", number=text) if self.in_percent else text


def _digits(value: float, least: float, most: float) -> str:
    """Write ``value`` as precisely as suits a scale from ``least`` to ``most``.

    That is three significant figures of the largest value, or two of the range if that is finer. A
    value that would round to 0 keeps its first significant figure.
    """
    reach, span = max(-least, most), most - least
    if reach == 0:
        return "0"
    step = min(reach / 100, span / 10) if span else reach / 100
    decimals = -math.floor(math.log10(max(step, sys.float_info.min)))
    figures = min(_MOST_DIGITS, max(3, 1 + decimals + math.floor(math.log10(reach))))
    if not (_PLAIN_FROM <= reach < _PLAIN_TO and abs(value) < _PLAIN_TO):
        return f"{value:.{figures}g}"
    if abs(value) >= _SHORTENED_FROM and figures <= _MOST_SHORTENED_FIGURES:
        rounded = float(f"{value:.{figures}g}")
        unit = next(unit for unit in _SUFFIXES if abs(rounded) >= unit)
        return f"{rounded / unit:.{_MOST_DIGITS}g}{_SUFFIXES[unit]}"
    rounded = round(value, max(0, decimals))
    return f"{rounded:.{_MOST_DIGITS}g}" if rounded else f"{value + 0:.1g}"

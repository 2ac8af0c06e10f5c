"""The catalogue's phrases with their blanks filled in."""

from collections.abc import Mapping

from ..rules import SPOTS, Address, Player, Result, Spot, Turn, format_address
from .catalogue import CATALOGUE, SPOT_KEYS
from .names import place_name

LONGEST_WHOLE_ADDRESS = 5  # spots
_NAMED_DEPTHS = 3


class Phrasebook:
    """
    >>> Phrasebook().say("wins", player="O")
    'O wins'
    """

    def __init__(
        self, own_words: Mapping[str, str] | None = None, notation: str = "xy", depth: int = 0
    ) -> None:
        """``own_words`` replace the catalogue's, and places are named in ``notation``."""
        self.phrases = CATALOGUE | dict(own_words or {})
        self.notation, self._depth = notation, depth

    def say(self, key: str, **blanks: object) -> str:
        return self.phrases[key].format_map(blanks)

    def name(self, player: Result) -> str:
        return self.say(player.lower())

    def spot(self, spot: Spot) -> str:
        """A spot in words, such as "top-right"."""
        return self.say(SPOT_KEYS[SPOTS.index(spot)])

    def address(self, address: Address) -> str:
        """An address, with the middle left out if it is long."""
        if len(address) <= LONGEST_WHOLE_ADDRESS:
            return format_address(address)
        return f"{format_address(address[:2])}/\u2026/{format_address(address[-2:])}"

    def place(self, address: Address) -> str:
        """An address as the figure's reader knows it."""
        if self.notation == "xy" or len(address) > LONGEST_WHOLE_ADDRESS:
            return self.address(address)
        return place_name(address, self.notation, self._depth)

    def game(self, depth: int) -> str:
        return self.say(f"game-{depth}" if depth <= _NAMED_DEPTHS else "game-deep", depth=depth)

    def outcome(self, result: Result) -> str:
        return self.say("draw") if result == "draw" else self.say("wins", player=self.name(result))

    def to_play(self, player: Player) -> str:
        return self.say("to-play", player=self.name(player))

    def move(self, turn: Turn, glyph: str = "") -> str:
        """A move's label. An address that is too long to take in is left to the picture."""
        key = "move" if len(turn.cell) <= LONGEST_WHOLE_ADDRESS else "deep-move"
        player = self.name(turn.player)
        label = self.say(key, number=turn.number, player=player, address=self.place(turn.cell))
        return label and label + glyph

"""The catalogue's phrases with their blanks filled in."""

from collections.abc import Collection, Mapping

from ..rules import SPOTS, Address, Player, Result, Spot, Turn, format_address
from ..rules.address import is_group
from .catalogue import CATALOGUE, IN_PLAIN_WORDS, SPOT_KEYS
from .glyphs import JUDGED_MOVE_KEYS, judgement
from .names import place_name

LONGEST_WHOLE_ADDRESS = 5  # spots
_NAMED_DEPTHS = 3


class Phrasebook:
    """The phrases of one figure, with methods that fill in their blanks.

    >>> Phrasebook().say("wins", player="O")
    'O wins'
    """

    def __init__(
        self,
        own_words: Mapping[str, str] | None = None,
        notation: str | None = "xy",
        depth: int = 0,
        replaced: Collection[str] = (),
    ) -> None:
        """Use the catalogue's phrases, except for those that ``own_words`` has.

        Places are named for a game of ``depth`` levels, and their addresses in ``notation``. A
        notation of ``None`` says that the author has not asked for addresses. ``replaced`` has the
        keys of the phrases that the author wrote.
        """
        self.phrases = CATALOGUE | dict(own_words or {})
        self.notation, self.depth = notation or "xy", depth
        self.shows_addresses, self.replaced = notation is not None, replaced

    def say(self, key: str, **blanks: object) -> str:
        """Return the phrase for ``key``, with its ``blanks`` filled in."""
        return self.phrases[key].format_map(blanks)

    def uses_address(self, key: str) -> bool:
        """Return whether to say ``key``, a phrase with an address, instead of one in plain words.

        It is said if the author has asked for addresses, or has written that very phrase. Someone
        who has written the plain one too, as a translator does, has not chosen between them.
        """
        is_chosen = key in self.replaced and IN_PLAIN_WORDS[key] not in self.replaced
        return self.shows_addresses or is_chosen

    def special_case(self, special: str, general: str) -> str:
        """Return the key ``special``, unless the author has written only the ``general`` phrase."""
        is_overruled = general in self.replaced and special not in self.replaced
        return general if is_overruled else special

    def key_for(self, key: str, place: Address) -> str:
        """Return ``key``, a phrase about a board, or its twin if ``place`` is a group."""
        return self.special_case(f"{key}-group", key) if is_group(place, self.depth) else key

    def say_of(self, key: str, place: Address, **blanks: object) -> str:
        """Return the phrase for ``key``, calling ``place`` a board or a group as it is one.

        The blank ``{spot}`` is the first spot of ``place``, and ``{address}`` is all of it.

        >>> Phrasebook(depth=3).say_of("board-at", ((1, 1),))
        'the middle group'
        """
        named = {"spot": self.spot(place[0]), "address": self.place(place)} if place else {}
        return self.say(self.key_for(key, place), **(named | blanks))

    def number(self, digits: str) -> str:
        """Return a number that is written with a decimal point, as the language writes it."""
        return digits.replace(".", self.say("decimal-point"))

    def percent(self, share: float) -> str:
        """Return ``share``, a number from 0 to 1, as a whole percentage."""
        return self.say("percent", number=f"{share * 100:.0f}")

    def task(self, player: Player, count: int) -> str:
        """Return the task of a puzzle in which ``player`` wins in ``count`` moves."""
        key = self.special_case("wins-in-one", "wins-in") if count == 1 else "wins-in"
        return self.say(key, player=self.name(player), count=count)

    def name(self, player: Result) -> str:
        """Return the name of ``player``, which the author may have changed from X or O."""
        return self.say(player.lower())

    def spot(self, spot: Spot) -> str:
        """Return ``spot`` in words, such as "top-right"."""
        return self.say(SPOT_KEYS[SPOTS.index(spot)])

    def address(self, address: Address) -> str:
        """Return ``address`` in ``xy`` notation, with its middle left out if it is long."""
        if len(address) <= LONGEST_WHOLE_ADDRESS:
            return format_address(address)
        return f"{format_address(address[:2])}/\u2026/{format_address(address[-2:])}"

    def place(self, address: Address) -> str:
        """Return ``address`` in the figure's notation, or shortened ``xy`` if it is long."""
        if self.notation == "xy" or len(address) > LONGEST_WHOLE_ADDRESS:
            return self.address(address)
        return place_name(address, self.notation, self.depth)

    def game(self, depth: int) -> str:
        """Return the name of the game at ``depth``, such as "Ultimate tic-tac-toe"."""
        return self.say(f"game-{depth}" if depth <= _NAMED_DEPTHS else "game-deep", depth=depth)

    def outcome(self, result: Result) -> str:
        return self.say("draw") if result == "draw" else self.say("wins", player=self.name(result))

    def to_play(self, player: Player) -> str:
        return self.say("to-play", player=self.name(player))

    def move(self, turn: Turn, glyph: str = "") -> str:
        """Return the label of ``turn``, which the author may have judged with ``glyph``.

        With addresses it is like "Move 3: X plays 1,1/0,0?", though an address that is too long to
        read at a glance is left out. Without them it is `move_in_words`.
        """
        key = "move" if len(turn.cell) <= LONGEST_WHOLE_ADDRESS else "deep-move"
        if not self.uses_address(key):
            return self.move_in_words(turn, glyph)
        player = self.name(turn.player)
        label = self.say(key, number=turn.number, player=player, address=self.place(turn.cell))
        return label and label + glyph

    def move_in_words(self, turn: Turn, glyph: str) -> str:
        """Return a label such as "Move 3: a mistake by X", with no address and no glyph."""
        key = JUDGED_MOVE_KEYS.get(judgement(glyph), "move-by")
        return self.say(key, number=turn.number, player=self.name(turn.player))

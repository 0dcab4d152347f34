"""The casts of Midnight: which are allowed, and which the box proposes."""

from collections.abc import Mapping
from dataclasses import replace

from engine.house_rules import Counts, Rules
from engine.midnight.names import MIDDLE, Card
from engine.protocol import Refused

MOST_WEREWOLVES = 3
_NONE = {card.value: 0 for card in Card if card != Card.VILLAGER}
_ANY = Counts("cast", _NONE, shuffle="roles", rest=Card.VILLAGER)
_CORE = "werewolf=2,seer,thief"

# Villagers fill the rest. docs/bots.md has the win rates. The Servant cannot be told from a
# werewolf, which leaves little to work out, so it is only in the wild cast.
_SETUPS: Mapping[str, Mapping[int, str]] = {
    "usual": {
        3: "werewolf=2,seer,sleepwalker,hunter",  # among three, a theft leaves it to luck
        **dict.fromkeys((4, 5), f"{_CORE},trickster"),
        6: f"{_CORE},trickster,early_riser",
        **dict.fromkeys((7, 8), f"{_CORE},trickster,hunter"),
        **dict.fromkeys((9, 10), f"{_CORE},trickster,mason=2,hunter"),
    },
    "first": {
        **dict.fromkeys((3, 4, 5), f"{_CORE},hunter"),
        **dict.fromkeys(range(6, 11), _CORE),
    },
    "wild": {
        3: f"{_CORE},trickster,sleepwalker",
        **dict.fromkeys(range(4, 7), f"{_CORE},trickster,sleepwalker,jester"),
        **dict.fromkeys(range(7, 11), f"{_CORE},trickster,sleepwalker,jester,servant"),
    },
}


def cast_rule(players: int) -> Counts:
    return replace(_ANY, default=_ANY.read(_SETUPS["usual"][players]))


def named_setups(players: int) -> Mapping[str, Rules]:
    return {name: {"cast": _ANY.read(casts[players])} for name, casts in _SETUPS.items()}


def check_cast(players: int, cast: Mapping[str, int]) -> None:
    for card, count in cast.items():
        if card == Card.WEREWOLF:
            if not 1 <= count <= MOST_WEREWOLVES:
                raise Refused(f"a cast has 1 to {MOST_WEREWOLVES} werewolves, not {count}")
        elif card == Card.MASON:
            if count not in (0, 2):
                raise Refused(f"a cast has two masons or none, not {count}")
        elif count > 1:
            raise Refused(f"a cast has at most one {card}, not {count}")
    cards = players + len(MIDDLE)
    if sum(cast.values()) > cards:
        raise Refused(f"{players} players have {cards} cards, not {sum(cast.values())}")

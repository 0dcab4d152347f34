"""Who sits at the table, and what they are called."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

LONGEST_NAME = 20
JOINERS = "\u200c\u200d"
# Unseen, but Persian, Indic scripts and emoji are spelt with them: joiners, selectors and tags.
_SPELLING = re.compile(f"[{JOINERS}\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0020-\U000e01ef]")
_LAST_UNJOINED = "\u058f"  # Latin, Greek, Cyrillic and Armenian need none of those
_PLAIN_EMOJI = re.compile("[0-9#*©®]\ufe0f$")
_EMOJI = re.compile("[\U0001f000-\U0001faff]")  # also those that are newer than this Python
_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff]")  # the screen draws emoji in one colour
_AS_PERSIAN = str.maketrans("يىك", "ییک")  # two keyboards give these for the same letters
_BLANK_SIGNS = "\ufffc\U0001d159"


def _new_id() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True)
class Player:
    """One person or bot, and how they play."""

    name: str = ""  # empty: called by the seat's number
    say_as: str = ""
    port: int | None = None  # the handset; None plays by touch
    bot: str = ""  # a bot's level; empty for a person
    eyes_free: bool = False
    deaf: bool = False
    # Their seat, score and record follow it, from evening to evening. It is no secret.
    id: str = field(default_factory=_new_id, compare=False, repr=False)
    sign: int = field(default=0, compare=False, repr=False)  # kept from game to game; 0 is none yet
    key: str = field(default="", compare=False, repr=False)  # by which their phone is known again

    @property
    def has_record(self) -> bool:
        return bool(self.name) and not self.bot


def by_touch(player: Player) -> Player:
    """Playing by ear takes a motor, so that goes with the handset."""
    return replace(player, port=None, key="", eyes_free=False)


def with_player(players: Sequence[Player], seat: int, player: Player) -> list[Player]:
    """The same table with this player in the seat. Whoever had their handset plays by touch."""
    table = [by_touch(one) if one.port and one.port == player.port else one for one in players]
    table[seat - 1] = player
    return table


def clean_name(text: str) -> str:
    """One line of visible characters, short enough to draw."""
    kept = ""
    for letter in " ".join(text[:1000].split()):
        if _SPELLING.match(letter):
            belongs = kept[-1:] > _LAST_UNJOINED or bool(_PLAIN_EMOJI.search(kept + letter))
        elif unicodedata.category(letter).startswith("M"):  # a mark needs a letter to sit on
            belongs = kept[-1:] not in ("", " ") and _is_seen(letter)
        else:
            belongs = _is_seen(letter)
        if belongs:
            kept += letter
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    return name[:LONGEST_NAME].rstrip(" " + JOINERS)


def _is_seen(letter: str) -> bool:
    if letter.isascii():
        return letter.isprintable()
    is_sign = letter.isprintable() or bool(_EMOJI.match(letter))
    return is_sign and letter not in _BLANK_SIGNS and bool(_skeleton(letter))


def _skeleton(text: str) -> str:
    """Unicode's key for confusable texts."""
    from disarm import skeleton_key

    return skeleton_key(text, digit_policy="tr39").translate(_AS_PERSIAN)


@lru_cache(maxsize=4096)
def looks(name: str) -> frozenset[str]:
    """Two names that share one of these can pass for each other."""
    name = _SKIN_TONES.sub("", _SPELLING.sub("", clean_name(name))) or name
    letters = "".join(c for c in name if unicodedata.category(c)[0] not in "PZ") or name
    return frozenset({_skeleton(letters), _skeleton(letters.casefold())})  # I looks like l, i not


def alike(name: str, other: str) -> bool:
    return not looks(name).isdisjoint(looks(other))


def folded(name: str) -> str:
    """Names that differ only in case are one name. Stored games rest on this."""
    return unicodedata.normalize("NFC", name.casefold())


def numbered(name: str, number: int | str) -> str:
    room = LONGEST_NAME - len(f" {number}")
    return f"{name[:room].rstrip()} {number}"


def is_namesake(other: str, name: str) -> bool:
    """Both Anna and Anna 2 are namesakes of Anna."""
    number = other.rpartition(" ")[2]
    return alike(other, name) or (number.isdecimal() and alike(other, numbered(name, number)))


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself if it passes for nobody's, and else with the first free number from 2."""
    used = {look for other in taken for look in looks(other)}
    free = name
    number = 1
    while not used.isdisjoint(looks(free)):
        number += 1
        free = numbered(name, number)
    return free


def called_at_table(names: Sequence[str], reserved: Sequence[str]) -> list[str]:
    """Numbers each name that could pass for another, or for one of the reserved words.

    Beside Anna 2, Anna is called Anna 1, or both would open their eyes at her name.
    """
    called = list(names)
    for place, name in enumerate(names):
        others = [other for other in (*names[:place], *names[place + 1 :], *reserved) if other]
        if name and any(is_namesake(other, name) for other in others):
            taken = [*called[:place], *others]
            first = numbered(name, 1)
            is_free = not any(alike(first, other) for other in taken)
            called[place] = first if is_free else free_name(name, [name, *taken])
    return called

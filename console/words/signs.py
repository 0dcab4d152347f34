"""Each guest's own sign. Its shape alone tells it apart, and none is blue, red, a ○ or a ✕."""

from collections.abc import Sequence
from dataclasses import replace

from console.players import Player

_INKS = ((250, 232, 80), (120, 226, 130), (255, 255, 255))
_SHAPES = 21
_FIRST_LETTER = 0xE000  # for private use, so no name can hold one


def signs_of(players: Sequence[Player]) -> list[int]:
    """Each keeps their own, a named guest first. The rest get a free one, by their seat."""
    signs = [0] * len(players)
    for place, player in sorted(enumerate(players), key=lambda one: not one[1].has_record):
        if player.sign not in signs:
            signs[place] = player.sign
    for place, sign in enumerate(signs):
        onwards = ((place + step) % _SHAPES + 1 for step in range(_SHAPES))
        signs[place] = sign or next((one for one in onwards if one not in signs), place + 1)
    return signs


def with_their_signs(players: Sequence[Player]) -> list[Player]:
    return [replace(one, sign=sign) for one, sign in zip(players, signs_of(players), strict=True)]


def emblem_of(sign: int) -> str:
    return f"sign_{(sign - 1) % _SHAPES + 1}"


def letter_of(sign: int) -> str:
    """In a text on the screen, this is drawn as the sign."""
    return chr(_FIRST_LETTER + (sign - 1) % _SHAPES)


def signed(sign: int, name: str) -> str:
    return f"{letter_of(sign)}\u00a0{name}"


INK_OF = {emblem_of(n + 1): _INKS[n % len(_INKS)] for n in range(_SHAPES)}
SIGN_FOR = {letter_of(n + 1): emblem_of(n + 1) for n in range(_SHAPES)}

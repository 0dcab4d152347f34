"""The names of Traitor's sides, roles, cards and asks."""

from typing import Final

from engine.protocol import CardColour, Word

BLUE: Final = CardColour.BLUE
RED: Final = CardColour.RED


class TraitorSide(Word):
    """Who wins together."""

    LOYAL = "loyal"
    TRAITORS = "traitors"


class TraitorRole(Word):
    """What a player is dealt."""

    HEAD = "head"
    TRAITOR = "traitor"
    LOYAL = "loyal"


class TurnStep(Word):
    """The three asks of a turn, in order."""

    DISCARD = "discard"
    PASS = "pass"
    PLAY = "play"


class Story(Word):
    """The claims about a pair of cards."""

    PASSED = "passed"
    GIVEN = "given"

"""The moments of a finished game that its replay may show, each with how much it mattered."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.protocol import VOTE, Event, Kind, Seat
from engine.story import Narrator

Move = tuple[Seat, Seat]  # from whom, to whom
NEVER_CUT = 4
TURNING_POINT = 3
DECISIVE = 2
ROUTINE = 1
LEAST_SWING = 0.02  # of the odds, for a routine move to be worth telling


class Moment(NamedTuple):
    """One event, with the moves and the true hand behind it."""

    event: Event
    chapter: Event  # the dusk, dawn or turn that it belongs to
    weight: int
    moves: tuple[Move, ...] = ()
    earlier: tuple[Move, ...] = ()  # of the same night or turn
    hand: tuple[str, ...] = ()
    after: int = 0  # so many events, for a step among cards that move


def moments(
    narrator: Narrator, events: Sequence[Event], villains: Collection[Seat]
) -> list[Moment]:
    found = []
    chapter = events[0]
    earlier: tuple[Move, ...] = ()
    votes: tuple[Move, ...] = ()
    hand: tuple[str, ...] = ()
    for count, event in enumerate(events, start=1):
        if event.kind in (Kind.DUSK, Kind.TURN):
            chapter = event
            earlier = ()
            hand = ()
        elif event.kind is Kind.DAWN:
            chapter = event
        elif event.kind in (Kind.MEETING, Kind.ANSWER, Kind.SWAP):
            found.append(Moment(event, chapter, NEVER_CUT, after=count))
        elif event.kind is Kind.HAND:
            hand = hand or event.cards
        elif event.kind is Kind.CHOICE and event.name == VOTE:
            votes = event.votes
        elif event.kind is Kind.CHOICE and event.seats and chapter.kind is Kind.DUSK:
            moves = tuple((int(who), seat) for who in event.to for seat in event.seats)
            evil = any(who in villains for who, _ in moves)
            weight = DECISIVE if evil or narrator.is_decisive(event) else ROUTINE
            found.append(Moment(event, chapter, weight, moves, earlier))
            earlier += moves
        elif event.kind is Kind.CHOICE and event.seats and chapter.kind is Kind.DAWN:
            earlier = tuple((int(who), event.seats[0]) for who in event.to)  # a parting shot
            found.append(Moment(event, chapter, DECISIVE, earlier))
        elif event.kind is Kind.CARD:
            moves = ((event.seats[0], event.seats[-1]),)
            weight = DECISIVE if narrator.is_decisive(event) else ROUTINE
            found.append(Moment(event, chapter, weight, moves, hand=hand))
            earlier = moves
        elif event.kind is Kind.TURNING:
            found.append(Moment(event, chapter, TURNING_POINT, (), earlier, hand))
        elif event.kind is Kind.OUT and event.name == "voted_out":
            moves = tuple(vote for vote in votes if vote[1] in event.seats)
            found.append(Moment(event, chapter, DECISIVE, moves))
    return found


def best(weights: Sequence[float], seconds: Sequence[float], limit: float) -> list[int]:
    """The places of the weightiest moments that fit in the time. Of equals, the later."""
    chosen = []
    for place in sorted(range(len(weights)), key=lambda n: (weights[n], n), reverse=True):
        if seconds[place] <= limit or weights[place] == NEVER_CUT:
            limit -= seconds[place]
            chosen.append(place)
    return sorted(chosen)

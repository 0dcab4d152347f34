"""A finished game as it really went: which picks counted, who made them, and who lied."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.protocol import Event, Kind, Option, Place, Seat, Word
from engine.story import Narrator

LIE = "lie"  # the name of the news that follows a false claim


class Lock(NamedTuple):
    """How the table answered a night step. The journal has only the pick, as that of all awake."""

    night: int
    step: str
    pick: Sequence[Option] | None  # None if the time ran out
    by: Sequence[Seat] = ()  # empty if the box cannot know


class Picked(Word):
    """The names of night choices that were not simply made. Their `roles` hold the step."""

    TIMED_OUT = "timed_out"
    LAPSED = "lapsed"  # because of a leaver
    BY_TEAM = "by_team"  # and it is not known by which of them
    NOTHING = "nothing"  # and it is not known why


def hindsight(
    narrator: Narrator, events: Sequence[Event], locks: Iterable[Lock] = ()
) -> list[Event]:
    """In the order of the telling. Without the `locks`, it says no more than the journal knows."""
    story = list(narrator.story(events, {}).values())
    told: list[Event] = []
    for event in narrator.in_hindsight(list(_with_true_picks(story, locks))):
        is_lie = event.kind is Kind.CLAIM and narrator.is_lie(event, told)
        told.append(event)
        if is_lie:
            told.append(Event(Kind.NEWS, LIE, (), event.seats[:1]))
    return told


def places_of(event: Event) -> tuple[Place, ...]:
    return (*event.seats, *event.places)


def cards_after(events: Iterable[Event]) -> dict[Place, str]:
    """Where each card lies. Those off the table are known if the rules have SHOWN them."""
    cards: dict[Place, str] = {}
    for event in events:
        if event.kind is Kind.ROLE:
            cards[event.seats[0]] = event.roles[0]
        elif event.kind is Kind.SHOWN and event.places:
            cards |= event.sighted
        elif event.kind is Kind.SWAP:
            one, other = places_of(event)
            cards[one], cards[other] = cards.get(other, ""), cards.get(one, "")
    return cards


def _with_true_picks(events: Sequence[Event], locks: Iterable[Lock]) -> Iterator[Event]:
    latest = {(lock.night, lock.step): lock for lock in locks}  # a leaver has a step asked again
    night = 0
    for place, event in enumerate(events):
        if event.kind in (Kind.DUSK, Kind.DAWN):
            night = event.number if event.kind is Kind.DUSK else 0
        if night and event.kind is Kind.CHOICE and event.to:
            yield _true_pick(event, latest.get((night, event.name)), events[place:])
        else:
            yield event


def _true_pick(choice: Event, lock: Lock | None, later: Sequence[Event]) -> Event:
    def told_as(name: Picked) -> Event:
        return choice._replace(name=name, roles=(choice.name,))

    if choice.places:
        return choice
    lapses = _lapses(choice, later)
    if lock and lock.pick is None and not choice.seats:
        return told_as(Picked.TIMED_OUT)
    if lock and lock.pick and not choice.seats:  # a pick on a phone reaches the rules late
        choice = choice._replace(seats=tuple(one for one in lock.pick if isinstance(one, int)))
        lapses = True
    if lock and lock.by:
        choice = choice._replace(
            to=tuple(one for one in choice.to if isinstance(one, int) and one in lock.by)
        )
    is_known = len(choice.to) == 1 or bool(lock and lock.by)
    if not choice.seats:
        return choice if lock and is_known else told_as(Picked.NOTHING)
    if lapses:
        return told_as(Picked.LAPSED)
    return choice if is_known else told_as(Picked.BY_TEAM)


def _lapses(choice: Event, later: Sequence[Event]) -> bool:
    """A look or a swap is done at once. Any other pick must last until dawn."""
    tonight = list(takewhile(lambda event: event.kind is not Kind.DAWN, later))
    if tonight[1:] and tonight[1].kind in (Kind.ANSWER, Kind.SWAP):
        return False
    left = {event.seats[0] for event in tonight if event.kind is Kind.OUT}
    ended = tonight[-1].kind is Kind.END
    return ended or left.issuperset(choice.to) or not left.isdisjoint(choice.seats)

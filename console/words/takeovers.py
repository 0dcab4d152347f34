"""What was done in a seat before it was taken over is told under the name of whoever did it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from console.players import Player
from engine.protocol import EVERYONE, Event, Seat

TOOK_OVER = "took_over"


class Aside(NamedTuple):
    """Something done at the box, such as a second look, that is no event of the game."""

    after: int  # so many events of the public record
    name: str
    seat: Seat  # 0 if it is about the whole table
    made: int | None = None  # at a takeover, so many events of the match
    suspicions: int = 0  # and so many suspects had been named


class EarlierSeat(int):
    """Equal to its seat for all rules and pictures, but worded as the guest who sat there."""

    guest: Player

    @classmethod
    def of(cls, seat: Seat, guest: Player) -> Self:
        earlier = cls(seat)
        earlier.guest = guest
        return earlier


class Takeovers:
    """Those of one game. `earlier` has who gave up the seat in each, in order."""

    def __init__(self, asides: Sequence[Aside], earlier: Sequence[Player]) -> None:
        takeovers = [aside for aside in asides if aside.name == TOOK_OVER]
        unknown = [Player()] * (len(takeovers) - len(earlier))  # format 1 kept no names
        self._all = list(zip(takeovers, [*unknown, *earlier], strict=True))
        self._asides = asides
        self.seats = {takeover.seat for takeover in takeovers}

    def in_record(self, record: Sequence[Event]) -> list[Event]:
        """The public events, as far as they have been told."""
        return [
            _renamed(event, self._before([one for one, _ in self._all if place < one.after]))
            for place, event in enumerate(record)
        ]

    def in_match(self, events: Sequence[Event], story: Mapping[int, Event]) -> list[Event]:
        """All the events, given the order in which the table was told them."""
        public = [place for place in story if events[place].public]

        def is_before(place: int, takeover: Aside) -> bool:
            if place in public:
                return public.index(place) < takeover.after
            untold = public[takeover.after :]
            return place < min([*untold, takeover.made or len(events)])

        return [
            _renamed(event, self._before([one for one, _ in self._all if is_before(place, one)]))
            for place, event in enumerate(events)
        ]

    def asides(self) -> list[Aside]:
        """Each about whoever sat there just after it."""
        return [
            aside._replace(seat=self._before(self._asides[count:]).get(aside.seat, aside.seat))
            for count, aside in enumerate(self._asides, start=1)
        ]

    def suspicions(self, named: Sequence[tuple[Seat, Seat]]) -> list[tuple[Seat, Seat]]:
        """Who suspected whom, in order."""
        worded = []
        for place, (seat, suspect) in enumerate(named):
            earlier = self._before([one for one, _ in self._all if place < one.suspicions])
            worded.append((earlier.get(seat, seat), earlier.get(suspect, suspect)))
        return worded

    def _before(self, later: Sequence[Aside]) -> dict[Seat, Seat]:
        return {
            takeover.seat: EarlierSeat.of(takeover.seat, guest)
            for takeover, guest in reversed(self._all)
            if any(takeover is aside for aside in later)
        }


def throughout(seat: Seat, events: Sequence[Event]) -> Seat | None:
    """The seat as worded in the game's ballots. None if several guests had it in them."""
    ballots = [event for event in events if event.votes or event.answers]
    named = [one for ballot in ballots for pair in ballot.votes + ballot.answers for one in pair]
    named += [one for ballot in ballots if ballot.to != EVERYONE for one in ballot.to]
    by_guest = {
        one.guest.id if isinstance(one, EarlierSeat) else None: one
        for one in named
        if isinstance(one, int) and one == seat
    }
    return None if len(by_guest) > 1 else next(iter(by_guest.values()), seat)


def _renamed(event: Event, earlier: Mapping[Seat, Seat]) -> Event:
    if not earlier:
        return event

    def then(seat: Seat) -> Seat:
        return earlier.get(seat, seat)

    return event._replace(
        to=EVERYONE if event.to == EVERYONE else tuple(map(then, event.to)),
        seats=tuple(map(then, event.seats)),
        votes=tuple((then(voter), then(target)) for voter, target in event.votes),
        tally=tuple((then(seat), votes) for seat, votes in event.tally),
        answers=tuple((then(seat), answer) for seat, answer in event.answers),
    )

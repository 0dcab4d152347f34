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


class EarlierSeat(int):
    """Equal to its seat for all rules and pictures, but worded as the guests who sat there."""

    guests: tuple[Player, ...]

    @classmethod
    def of(cls, seat: Seat, *guests: Player) -> Self:
        earlier = cls(seat)
        earlier.guests = guests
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

    def throughout(self, seat: Seat, last: Player) -> Seat:
        """For what adds up a whole game, such as an award."""
        earlier = [guest for takeover, guest in self._all if takeover.seat == seat]
        return EarlierSeat.of(seat, *earlier, last) if earlier else seat

    def _before(self, later: Sequence[Aside]) -> dict[Seat, Seat]:
        return {
            takeover.seat: EarlierSeat.of(takeover.seat, guest)
            for takeover, guest in reversed(self._all)
            if any(takeover is aside for aside in later)
        }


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

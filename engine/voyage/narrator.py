"""How Voyage is told: by its legs, with a held breath before each, and by its logbook."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

from engine.house_rules import Rules
from engine.protocol import CardColour, Event, Kind, Seat
from engine.story import Milestone, Narrator, Placed, Poll, Staging, Suspense, dealt
from engine.views import Record
from engine.voyage.evidence import VoyageEvidence
from engine.voyage.logbook import Logbook
from engine.voyage.names import LEGS, LEGS_TO_WIN, Hand, Step, reds_to_wreck, team_size

_COLOURS = {"sailed": CardColour.BLUE, "wrecked": CardColour.RED}
_STAGINGS = {
    "approved": Staging("check", sound="chime"),
    "refused": Staging("refusals", sound="refused"),
    "sailed": Staging("sailed", "good", "win", "sailed"),
    "wrecked": Staging("wrecked", "evil", "fall", "wrecked"),
    "unmasked": Staging("mutineers", "evil", "loom", "reveal"),
}
_DEEDS = ("sabotaged", "lay_low")
_MOST_WHO_SHARE = 3


class VoyageNarrator(Narrator):
    """The teams and their votes are its evidence."""

    def retold(self, told: list[Placed], rules: Rules) -> list[Placed]:
        """A turn bears the number of its leg, and a refusal its place in the row."""
        players = sum(event.kind is Kind.ROLE for _, event in told)
        log = Logbook()
        unmasked: tuple[Seat, ...] = ()
        retold: list[Placed] = []
        for place, event in told:
            log.see(event)
            if event.kind is Kind.TURN:
                event = event._replace(name=_turn(log, players), number=log.leg)
            elif event.name == "refused":
                event = event._replace(number=log.refusals + 1)
            elif event.kind is Kind.SHOWN:
                unmasked = event.seats
            elif event.kind is Kind.TALK and unmasked:
                event = event._replace(name="confer", seats=unmasked)
            follows_its_news = event.kind is Kind.TRACK and event.name not in tuple(CardColour)
            # The ring must show a refusal while it is told.
            retold.insert(len(retold) - follows_its_news, (place, event))
        return retold

    def build_up(self, event: Event, record: Record) -> Suspense | None:
        if event.kind is Kind.ANSWERS and event.name == Step.DEED:
            return Suspense("watch_over", "voyage", event.seats, "head.watch_over")
        if event.kind is Kind.SHOWN:
            return Suspense("land_in_sight", "voyage", (), "head.land_in_sight")
        if event.name in ("seer_named", "seer_missed"):
            named = next(told.seats for told in record.events if told.name == "named")
            return Suspense("are_you_the_seer", Hand.SEER, named, "head.are_you_the_seer")
        return None

    def staging(self, event: Event) -> Staging | None:
        return _STAGINGS.get(event.name)

    def milestones(self, record: Record) -> Sequence[Milestone]:
        legs = _legs(record)
        players = record.setup.players
        is_over = LEGS_TO_WIN in Counter(legs.values()).values()
        coming = 0 if is_over else len(legs) + 1
        return [
            Milestone(team_size(players, leg), legs.get(leg, ""), leg == coming)
            for leg in range(1, LEGS + 1)
        ]

    def polls(self, record: Record) -> Sequence[Poll]:
        legs = _legs(record)
        return [
            Poll(one.leg, one.captain, one.team, one.ayes)._replace(
                colour="" if one.reds is None else legs.get(one.leg, ""), noes=one.reds or 0
            )
            for one in Logbook(record.events).proposals
        ]

    def in_hindsight(self, events: list[Event]) -> list[Event]:
        """Those who did alike on a watch are named together."""
        told: list[Event] = []
        leg = 0
        for is_a_deed, run in groupby(events, lambda event: event.name in _DEEDS):
            some = list(run)
            if not is_a_deed:
                told += some
                leg += sum(event.name in _COLOURS for event in some)
                continue
            for name in _DEEDS:
                if alike := [event for event in some if event.name == name]:
                    seats = tuple(event.seats[0] for event in alike)
                    told.append(alike[0]._replace(seats=seats, number=leg))
        return told

    def awards(
        self, events: Sequence[Event], villains: Collection[Seat]
    ) -> Sequence[tuple[str, tuple[Seat, ...], int]]:
        """The Seer knew, and so gets nothing for voting well."""
        roles = dealt(events)
        guessers = [seat for seat in roles if seat not in villains and roles[seat] != Hand.SEER]
        right: Counter[Seat] = Counter()
        blamed: Counter[Seat] = Counter()
        trusted: Counter[Seat] = Counter()
        for one in Logbook(events).proposals:
            is_clean = one.team.isdisjoint(villains)
            right.update(seat for seat in guessers if (seat in one.ayes) == is_clean)
            if one.reds is not None:
                trusted.update(one.team.intersection(villains))
            if one.reds:
                blamed.update(one.team.difference(villains))
        return [
            (name, leaders, counts[leaders[0]])
            for name, counts, most_who_share in (
                ("sharpest", right, _MOST_WHO_SHARE),
                ("scapegoat", blamed, 1),
                ("liar", trusted, 1),
            )
            if 0 < len(leaders := _leaders(counts)) <= most_who_share
        ]

    def evidence(self, record: Record) -> VoyageEvidence:
        return VoyageEvidence(record)


def _turn(log: Logbook, players: int) -> str:
    if log.is_last_chance:
        return "last_proposal"
    if log.refusals:
        return "next_proposal"
    return "proposal" if reds_to_wreck(players, log.leg) == 1 else "sturdy_proposal"


def _legs(record: Record) -> dict[int, str]:
    """The colour of each leg whose end has been told."""
    return {event.number: _COLOURS[event.name] for event in record.events if event.name in _COLOURS}


def _leaders(counts: Counter[Seat]) -> tuple[Seat, ...]:
    """Once proves nothing."""
    most = max(2, *counts.values(), 0)
    return tuple(sorted(seat for seat, count in counts.items() if count == most))

"""What Voyage adds to the evidence: who stood each watch, and who voted for it."""

from collections.abc import Iterator

from engine.evidence import Evidence, Point
from engine.protocol import Event, Seat
from engine.views import Record
from engine.voyage.logbook import Logbook
from engine.voyage.names import TRUST


class VoyageEvidence(Evidence):
    """The watches that were stood, the latest first. A forced yes is held against nobody."""

    clearings = (TRUST,)

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.log = Logbook(record.events)
        self.watches = [one for one in reversed(self.log.proposals) if one.reds is not None]

    def behind(self, claim: Event) -> list[Point] | None:
        if claim.name != TRUST:
            return super().behind(claim)
        friend = claim.seats[1]
        return list(self._merits(friend)) or [Point("good_feeling", friend)]

    def deeds_against(self, seat: Seat) -> Iterator[Point]:
        spoilt = [watch for watch in self.watches if watch.reds]
        stood = [watch for watch in spoilt if seat in watch.team]
        if len(stood) > 1:
            yield Point("red_watches", seat)
        for watch in stood:
            yield Point("stood_a_red_watch", seat, min(watch.team - {seat}))
        if any(watch.captain == seat for watch in spoilt):
            yield Point("picked_a_red_watch", seat)
        if any(seat in watch.ayes and not watch.was_forced for watch in spoilt):
            yield Point("backed_a_red_watch", seat)
        if any(seat not in watch.ayes and not watch.reds for watch in self.watches):
            yield Point("fought_a_clean_watch", seat)

    def deeds_for(self, seat: Seat) -> Iterator[Point]:
        return (Point(f"i_{merit.name}", seat) for merit in self._merits(seat))

    def puzzles(self) -> Iterator[Point]:
        if self.log.team:
            yield Point("why_this_team", self.log.captain)
        if not self.guilty:
            return
        # The mutineers have been shown, and look for the Seer.
        for seat in sorted(set(self.record.alive) - self.guilty):
            for team in self.log.proposals:
                if seat not in team.ayes and team.team & self.guilty:
                    yield Point("refused_us", seat)
                elif team.team & self.guilty and not team.was_forced:
                    yield Point("backed_us", seat)
                elif seat in team.ayes and not team.team & self.guilty:
                    yield Point("backed_the_crew", seat)

    def _merits(self, seat: Seat) -> Iterator[Point]:
        stood = [watch for watch in self.watches if seat in watch.team]
        if stood and not any(watch.reds for watch in stood):
            yield Point("clean_watches", seat)
        if any(watch.reds and seat not in watch.ayes for watch in self.watches):
            yield Point("fought_a_red_watch", seat)
        if not stood:
            yield Point("untried", seat)

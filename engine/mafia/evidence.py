"""What Mafia adds to the evidence: the Detective's word, and whom the Mafia went for."""

from collections.abc import Iterator

from engine.evidence import Evidence, Point
from engine.mafia.effects import Death
from engine.mafia.role import DETECTIVE, Finding
from engine.protocol import Event, Kind, Seat


class MafiaEvidence(Evidence):
    """A killing tells against whoever the victim was after."""

    findings = (Finding.MAFIA,)
    clearings = (Finding.INNOCENT,)

    def role_claimed(self, claim: Event) -> str:
        is_finding = claim.name in (*self.findings, *self.clearings)
        return DETECTIVE if is_finding else super().role_claimed(claim)

    def deeds_against(self, seat: Seat) -> Iterator[Point]:
        for victim in self._victims():
            if victim in self.accusers(seat):
                yield Point("victim_accused", seat, victim)
            elif (victim, seat) in self.votes:
                yield Point("victim_voted", seat, victim)

    def deeds_for(self, seat: Seat) -> Iterator[Point]:
        if any(event.name == "saved" and event.seats == (seat,) for event in self.record.events):
            yield Point("i_was_saved", seat)

    def puzzles(self) -> Iterator[Point]:
        return (Point("why_the_victim", victim) for victim in self._victims()[:1])

    def _victims(self) -> list[Seat]:
        """The latest first."""
        outs = (event for event in reversed(self.record.events) if event.kind is Kind.OUT)
        return [out.seats[0] for out in outs if out.name == Death.KILLED]

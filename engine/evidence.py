"""What the public record holds against a player, and for them.

It is given nothing else, so a point is true, and the same whatever role its speaker has.
"""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from engine.bot import Claim
from engine.protocol import Event, Kind, Round, Seat
from engine.table import Exit
from engine.views import Record


class Point(NamedTuple):
    """One sentence of an argument."""

    name: str  # under `say.argument`
    about: Seat  # the text's {name}
    other: Seat = 0
    role: str = ""


class Evidence:
    """Votes, claims and shown roles. A game adds what is its own. The strongest comes first."""

    findings: ClassVar[tuple[str, ...]] = ()  # claims to know that somebody is guilty
    clearings: ClassVar[tuple[str, ...]] = ()  # claims that speak for somebody

    def __init__(self, record: Record) -> None:
        self.record = record
        self.accusations = (Claim.SUSPECT, *self.findings)
        self.claims = [event for event in record.events if event.kind is Kind.CLAIM]
        self.votes = [vote for event in reversed(record.events) for vote in event.votes]
        is_villain = record.setup.is_villain
        self.guilty = {seat for seat, role in record.roles.items() if is_villain(role)}
        self.innocent = record.roles.keys() - self.guilty

    # For a game to override

    def role_claimed(self, claim: Event) -> str:
        return claim.roles[0] if claim.name == Claim.AM else ""

    def deeds_against(self, seat: Seat) -> Iterator[Point]:
        """Where the `other` is the speaker, the text is that of the name with `_with_me`."""
        return iter(())

    def deeds_for(self, seat: Seat) -> Iterator[Point]:
        """In the first person."""
        return iter(())

    def puzzles(self) -> Iterator[Point]:
        """What is worth asking, and points at nobody."""
        return iter(())

    def behind(self, claim: Event) -> list[Point] | None:
        """The grounds for a claim, or None if it is of a kind that needs none."""
        return list(self.against(*claim.seats)) if claim.name == Claim.SUSPECT else None

    def disputes(self, speaker: Seat) -> Iterator[Point]:
        """About those whose word cannot be true if the speaker's is."""
        for role in self.roles_claimed(speaker)[-1:]:
            if self.record.setup.cast.count(role) == 1:
                for rival in self._rivals(speaker, role):
                    yield Point("claims_my_role", rival, speaker, role)

    # The case

    def against(self, speaker: Seat, suspect: Seat) -> Iterator[Point]:
        yield from (point for point in self.disputes(speaker) if point.about == suspect)
        yield from self._contradictions(speaker, suspect)
        for finder in self.who_said(self.findings, suspect):
            if finder != speaker and finder not in self.guilty:
                yield Point("called_guilty", suspect, finder)
        for point in self.deeds_against(suspect):
            yield point._replace(name=f"{point.name}_with_me") if point.other == speaker else point
        yield from (point for point in self._misjudgements(suspect) if point.other != speaker)
        if suspect in self.accusers(speaker):
            yield Point("accused_me", suspect, speaker)
        if (suspect, speaker) in self.votes:
            yield Point("voted_for_me", suspect, speaker)
        for accuser in self.who_said((Claim.SUSPECT,), suspect):
            if accuser != speaker and accuser not in self.guilty:
                yield Point("also_suspected", suspect, accuser)

    def in_favour(self, seat: Seat) -> Iterator[Point]:
        """In the first person."""
        yield from self.deeds_for(seat)
        for villain in sorted(self.guilty):
            if (seat, villain) in self.votes:
                yield Point("i_voted_for_villain", seat, villain)
            if seat in self.accusers(villain):
                yield Point("i_accused_villain", seat, villain)
            if (villain, seat) in self.votes:
                yield Point("villain_voted_for_me", seat, villain)
        for friend in self.who_said(self.clearings, seat):
            if friend not in self.guilty:
                yield Point("vouched_for_me", seat, friend)
        for role in self.roles_claimed(seat)[-1:]:
            is_free = not self._rivals(seat, role) and role not in self.record.roles.values()
            if is_free and not self.record.setup.is_villain(role):
                yield Point("my_role_is_undisputed", seat, role=role)

    def regrets(self, seat: Seat) -> list[Point]:
        """What to own up to, for want of anything better."""
        wronged = (target for target in sorted(self.innocent) if (seat, target) in self.votes)
        return [Point("i_was_wrong", seat, target) for target in wronged]

    def who_said(self, names: tuple[str, ...], about: Seat) -> list[Seat]:
        """The latest first."""
        said = (claim for claim in reversed(self.claims) if claim.name in names)
        return list(dict.fromkeys(claim.seats[0] for claim in said if claim.seats[1:] == (about,)))

    def accusers(self, seat: Seat) -> list[Seat]:
        return self.who_said(self.accusations, seat)

    def roles_claimed(self, seat: Seat) -> list[str]:
        roles = (self.role_claimed(claim) for claim in self.claims if claim.seats[0] == seat)
        return [role for role in roles if role]

    def _rivals(self, seat: Seat, role: str) -> list[Seat]:
        others = (other for other in self.record.alive if other != seat)
        return [other for other in others if self.roles_claimed(other)[-1:] == [role]]

    def _contradictions(self, speaker: Seat, seat: Seat) -> Iterator[Point]:
        roles = self.roles_claimed(seat)
        for role in roles[-1:]:
            cards = self.record.setup.cast.count(role)
            holders = [other for other, shown in self.record.roles.items() if shown == role]
            rivals = self._rivals(seat, role)
            if len(holders) == cards and holders:
                yield Point("role_was_shown", seat, holders[-1], role)
            elif len(rivals) >= cards and rivals != [speaker]:
                yield Point("one_too_many", seat, role=role)
        if len(set(roles)) > 1:
            yield Point("changed_story", seat, role=roles[0])

    def _misjudgements(self, seat: Seat) -> Iterator[Point]:
        for villain in sorted(self.guilty):
            if seat in self.who_said(self.clearings, villain):
                yield Point("vouched_for_villain", seat, villain)
        for innocent in sorted(self.innocent):
            if seat in self.accusers(innocent):
                yield Point("accused_innocent", seat, innocent)
            if (seat, innocent) in self.votes:
                yield Point("voted_for_innocent", seat, innocent)
        votes: dict[Seat, Seat] = {}  # of the last ballot
        suspects: list[Seat] = []  # named since then
        for event in self.record.events:
            if event.name == Claim.SUSPECT and event.seats[0] == seat:
                suspects.append(event.seats[1])
            elif event.kind is Kind.OUT and event.name == Exit.VOTED_OUT:
                (out,) = event.seats
                if out in self.guilty and votes.get(seat, out) != out:
                    yield Point("spared_villain", seat, out)
            elif event.kind is Kind.COUNT:
                votes = dict(event.votes)
                is_free = event.name != Round.RUNOFF
                if is_free and suspects and seat in votes and votes[seat] not in suspects:
                    yield Point("voted_otherwise", seat, suspects[-1])
                suspects = []

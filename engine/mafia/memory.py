"""What a bot remembers of a game of Mafia."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from engine.bot import Claim, claim
from engine.game import Setup
from engine.mafia.role import (
    DETECTIVE,
    VILLAGER,
    Finding,
    MafiaSide,
    PartingShot,
    Power,
    roles_in,
    seeming,
)
from engine.protocol import Ask, Event, Pick, Seat, Unsupported
from engine.watcher import Watcher

FINDINGS: dict[str, bool] = {Finding.MAFIA: True, Finding.INNOCENT: False}


class MafiaPlayer(Watcher):
    """A bot that remembers the roles that were shown, seen and claimed."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.roles = roles_in(setup)
        self.night = 0
        self.by_night = True  # until the day's talk begins
        self.shown: dict[Seat, str] = {}  # roles that the whole table knows
        self.seen: dict[Seat, str] = {}  # the Detective's answers
        self.claimed: dict[Seat, str] = {}  # the role that each last said they have
        self.findings: dict[tuple[Seat, Seat], bool] = {}  # (speaker, about): said to be Mafia
        cast = set(setup.cast)
        self._masked = {role for role in cast if self.roles[role].seems}
        self._jesters = {role for role in cast if self.roles[role].side == MafiaSide.JESTER}

    @property
    def is_jester(self) -> bool:
        return self.role in self._jesters

    def on_dusk(self, event: Event) -> None:
        self.night = event.number
        self.by_night = True

    def on_talk(self, event: Event) -> None:
        super().on_talk(event)
        self.by_night = False

    def on_answer(self, event: Event) -> None:
        self.seen.update(zip(event.seats, event.roles, strict=True))

    def on_out(self, event: Event) -> None:
        super().on_out(event)
        if event.roles:
            self.shown[event.seats[0]] = event.roles[0]

    def hear(self, claim: Event) -> None:
        speaker = claim.seats[0]
        if claim.name == Claim.AM:
            self.claimed[speaker] = claim.roles[0]
        elif claim.name in FINDINGS:
            self.claimed[speaker] = DETECTIVE
            self.findings[speaker, claim.seats[1]] = FINDINGS[claim.name]

    def contest(self) -> Event | None:
        if not self.claimed or self.seat in self.claimed or self.is_jester:
            return None
        if self.villain:
            exposers = self.outsiders(self.exposers(self.seat))
            if exposers and self.could_be_detective() and self.dares_to_pose():
                return claim(Finding.MAFIA, self.seat, exposers[0])
            return None
        known = self.shown | self.team
        if not any(self.is_taken(self.role, seat, known) for seat in self.claimants(self.role)):
            return None
        if found := self.untold(mafia=True):
            return claim(Finding.MAFIA, self.seat, found[0])
        return claim(Claim.AM, self.seat, roles=(self.role,))

    @abstractmethod
    def dares_to_pose(self) -> bool:
        """As the Detective, to answer one who has named this Mafia."""

    def vote_in_own_runoff(self, rivals: Sequence[Seat]) -> Pick:
        """A Jester lets the vote come. Anybody else saves their skin, but not by a Jester's."""
        if self.is_jester:
            return ()
        jesters = {*self.likely_jesters(), *self.seen_jesters()}
        rivals = [seat for seat in rivals if seat not in jesters]
        if not rivals:
            return ()
        return super().vote_in_own_runoff(self.outsiders(rivals) or rivals) or (rivals[0],)

    def power_for(self, ask: Ask) -> Power | PartingShot:
        role = self.roles.get(ask.name)
        power = (role.power or role.parting_shot) if role else None
        if power is None:
            raise Unsupported(f"the table of roles does not say how a bot answers {ask.name}")
        return power

    def masks_at_large(self) -> set[str]:
        """The roles that fool the Detective, and that nobody has been shown to have."""
        return self._masked.difference(self.shown.values())

    def may_be_a_mask(self, answer: str) -> bool:
        """Whether the Detective could have been told this of a Mafia in disguise."""
        return any(seeming(self.setup, role) == answer for role in self.masks_at_large())

    def jester_at_large(self) -> bool:
        """Whether somebody else may be hoping to be voted out."""
        return bool(self._jesters.difference(self.shown.values(), [self.role]))

    def seen_jesters(self) -> list[Seat]:
        return [seat for seat, role in self.seen.items() if role in self._jesters]

    def is_taken(self, role: str, claimant: Seat, known: dict[Seat, str]) -> bool:
        """Whether every card of this role is known to be in other hands."""
        holders = [seat for seat, held in known.items() if held == role]
        if not holders or claimant in holders:
            return False
        return len(holders) >= self.setup.cast.count(role)

    def liars(self) -> set[Seat]:
        """Those who have claimed something that this bot knows to be false."""
        known = self.shown | self.team
        liars = set()
        for seat, role in self.claimed.items():
            if role != VILLAGER and self.is_taken(role, seat, known):
                liars.add(seat)
        for (speaker, about), said_mafia in self.findings.items():
            if about in known:
                if said_mafia != self.setup.is_villain(seeming(self.setup, known[about])):
                    liars.add(speaker)
            elif self.villain and said_mafia:  # who knows all of the Mafia
                liars.add(speaker)
        return liars

    def likely_jesters(self) -> set[Seat]:
        """As the Mafia see it: nobody else outside their ranks has a reason to lie."""
        if not (self.villain and self.jester_at_large()):
            return set()
        return set(self.outsiders(self.liars()))

    def roles_to_pose_as(self) -> list[str]:
        """The special roles of the town that this cast has."""
        cast = dict.fromkeys(self.setup.cast)
        town = [role for role in cast if self.roles[role].side == MafiaSide.TOWN]
        return [role for role in town if role != VILLAGER]

    def mafia_are_gone(self) -> bool:
        """Whether all of them have been shown, which only a parting shot lives to see."""
        return sum(map(self.setup.is_villain, self.shown.values())) == self.setup.villain_count

    def claimants(self, role: str) -> list[Seat]:
        """The other living players who say that they have this role."""
        return [
            seat
            for seat, claimed in self.claimed.items()
            if claimed == role and seat != self.seat and seat in self.alive
        ]

    def untold(self, *, mafia: bool) -> list[Seat]:
        """The living whom this Detective has looked at, and said nothing of."""
        return [
            seat
            for seat, role in self.seen.items()
            if self.setup.is_villain(role) == mafia
            and seat in self.alive
            and (self.seat, seat) not in self.findings
        ]

    def exposers(self, seat: Seat) -> list[Seat]:
        """The living who say that they have found this seat to be Mafia."""
        return [
            speaker
            for (speaker, about), mafia in self.findings.items()
            if mafia and about == seat and speaker in self.alive
        ]

    def could_be_detective(self) -> bool:
        """Whether the table could believe it of this seat."""
        free = DETECTIVE in self.setup.cast and DETECTIVE not in self.shown.values()
        return free and self.claimed.get(self.seat, DETECTIVE) == DETECTIVE

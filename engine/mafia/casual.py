"""Mafia as a party guest plays it: on hunches, the loudest clue and the way the room leans."""

from collections.abc import Sequence
from random import Random

from engine.bot import Claim, claim
from engine.game import Setup
from engine.hunches import CERTAIN, Hunches
from engine.mafia.memory import FINDINGS, MafiaPlayer
from engine.mafia.role import DETECTIVE, VILLAGER, Finding, seeming
from engine.protocol import Ask, Event, Pick, Round, Seat, seats_of
from engine.table import Exit, most_voted
from engine.watcher import ENOUGH_TALK

WHIM = 1.7  # how much of a vote is mood
HERD = 1.0  # the pull of whoever had to defend themselves
HEARSAY: dict[str, float] = {Claim.SUSPECT: 0.5, Finding.MAFIA: 3.0, Finding.INNOCENT: -2.0}
CAUGHT_LYING = 6.0
NERVE = 0.4  # how often a Mafia who is found out answers as the Detective
SURE_ENOUGH_TO_SHOOT = 3.0
LOST_BY_A_MISS = 3  # lives in that night: the target's, the Sheriff's and the Mafia's victim's
SURE_ENOUGH_TO_POISON = 2.0  # a miss costs the Witch less than it does the Sheriff
PROBABLY_CLEAN = -3.0  # a Detective's answer that a Godfather would give too
SMELLS_A_JESTER = 0.5  # how often a plain lie is shrugged off while there may be one


class CasualMafia(MafiaPlayer):
    """The casual bot of Mafia, in any role. The table of roles says which aim it takes."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.hunches = Hunches(setup.seats, self.alive, luck)
        self._has_nerve = False  # today

    def on_role(self, event: Event) -> None:
        super().on_role(event)
        if not self.villain:
            for mate in event.seats[1:]:
                self.hunches.know(mate, guilty=False)

    def on_dusk(self, event: Event) -> None:
        super().on_dusk(event)
        self.hunches.fade()
        self._has_nerve = self.villain and self.now_and_then(NERVE)

    def on_answer(self, event: Event) -> None:
        super().on_answer(event)
        for seat in event.seats:
            if self.may_be_a_mask(self.seen[seat]):
                self.hunches[seat] = PROBABLY_CLEAN
            else:
                self.hunches.know(seat, guilty=self.setup.is_villain(self.seen[seat]))

    def on_news(self, event: Event) -> None:
        if event.name == "saved":
            self.hunches.clue(event.seats[0], -3.0)

    def on_out(self, event: Event) -> None:
        super().on_out(event)
        if not event.roles:
            return
        seat = event.seats[0]
        role = event.roles[0]
        was_mafia = self.setup.is_villain(role)
        if event.name == Exit.VOTED_OUT and self.count:
            for voter, target in self.count.votes:
                if target == seat:
                    self.hunches.clue(voter, -0.7 if was_mafia else 0.3)
        seemed_mafia = self.setup.is_villain(seeming(self.setup, role))
        for (speaker, about), said_mafia in self.findings.items():
            if about == seat:
                self.hunches.clue(speaker, -2.0 if said_mafia == seemed_mafia else self._lie())
        if self.roles[role].most == 1 and not was_mafia:
            for impostor in self.claimants(role):
                self.hunches.clue(impostor, self._lie())

    def _lie(self) -> float:
        """How much a plain lie counts against the liar."""
        if self.jester_at_large() and (self.villain or self.now_and_then(SMELLS_A_JESTER)):
            return -CAUGHT_LYING / 2
        return CAUGHT_LYING

    def hear(self, claim: Event) -> None:
        speaker = claim.seats[0]
        about = claim.seats[-1]
        before = self.claimed.get(speaker)
        super().hear(claim)
        role = self.claimed.get(speaker, VILLAGER)
        if role not in (before, VILLAGER):
            self.hunches.clue(speaker, self._lie() if self._is_false(role, speaker) else -1.0)
        about_us = about == self.seat or (about in self.team and not self.villain)
        if about_us and claim.name != Finding.INNOCENT:
            self.hunches.clue(speaker, self._lie() if claim.name in FINDINGS else 1.0)
        elif self.hunches[speaker] < HEARSAY[Finding.MAFIA]:  # nobody listens to a suspect
            self.hunches.clue(about, HEARSAY.get(claim.name, 0.0))

    def _is_false(self, role: str, speaker: Seat) -> bool:
        if self.setup.cast.count(role) > 1:
            return self.is_taken(role, speaker, self.shown | self.team)
        return role == self.role or role in self.shown.values()

    def vote(self, options: Sequence[Seat], round: str) -> Pick:
        options = [seat for seat in self.outsiders(options) if seat not in self.seen_jesters()]
        if not options or (round == Round.FIRST and self.now_and_then(0.05)):
            return ()
        if self.is_jester:  # against the grain, which also keeps the others' counts low
            return (self.best(options, lambda seat: -self.hunches[seat], WHIM),)
        hunches = self.hunches
        if self.villain and self.count and self.now_and_then(0.5):
            for voter, target in self.count.votes:  # back a mate up
                if voter in self.team and target in options:
                    return (target,)
        if self.count and self.count.tally and round == Round.DECIDING:
            leaders = most_voted(self.count.tally)

            def with_the_herd(seat: Seat) -> float:
                return hunches[seat] + HERD if seat in leaders else hunches[seat]

            return (self.best(options, with_the_herd, WHIM),)
        return (self.most_suspect(options),)

    def act(self, ask: Ask) -> Pick:
        return self.power_for(ask).casual_aim(self, ask)

    def aim_at_the_trusted(self, ask: Ask) -> Pick:
        """Often whoever says that they are the Detective."""
        options = seats_of(ask)
        if self.seat in options and self.now_and_then(0.8 if self.seat in self.claimed else 0.3):
            return (self.seat,)
        detectives = [seat for seat in self.claimants(DETECTIVE) if seat in options]
        if detectives and self.now_and_then(0.6):
            return (self.luck.choice(detectives),)
        return (self.best(options, lambda seat: -self.hunches[seat], 3 * WHIM),)

    def aim_to_guard(self, ask: Ask) -> Pick:
        """The most believed of those who say that they are the Detective, if anybody does."""
        options = seats_of(ask)
        detectives = [seat for seat in self.claimants(DETECTIVE) if seat in options]
        return (self.best(detectives or options, lambda seat: -self.hunches[seat], WHIM),)

    def aim_a_potion(self, ask: Ask) -> Pick:
        """Always cures herself and a Detective, and usually anybody else."""
        options = seats_of(ask)
        for victim in ask.shown:
            dear = victim == self.seat or victim in self.claimants(DETECTIVE)
            if victim in options and (dear or self.now_and_then(0.6)):
                return (victim,)
        others = [seat for seat in options if seat not in ask.shown]
        if not others:
            return ()
        suspect = self.most_suspect(others)
        return (suspect,) if self.hunches[suspect] > SURE_ENOUGH_TO_POISON else ()

    def aim_in_parting(self, ask: Ask) -> Pick:
        if self.mafia_are_gone():
            return ()
        return self.aim_at_a_suspect(ask)

    def aim_at_a_suspect(self, ask: Ask) -> Pick:
        return (self.most_suspect(seats_of(ask)),)

    def aim_at_the_unseen(self, ask: Ask) -> Pick:
        options = seats_of(ask)
        unseen = [seat for seat in options if seat not in self.seen]
        return (self.most_suspect(unseen or options),)

    def aim_when_sure(self, ask: Ask) -> Pick:
        target = self.most_suspect(seats_of(ask))
        mafia = self.setup.villain_count - sum(map(self.setup.is_villain, self.shown.values()))
        can_miss = len(self.alive) - LOST_BY_A_MISS > 2 * mafia
        itchy = self.night > 1 and can_miss and self.now_and_then(0.05)
        if itchy or self.hunches[target] > SURE_ENOUGH_TO_SHOOT:
            return (target,)
        return ()

    def aim_anywhere(self, ask: Ask) -> Pick:
        return tuple(self.luck.sample(ask.options, ask.picks))

    def speak(self) -> Event | None:
        others = self.outsiders(self.alive)
        if not others:
            return None
        if self.is_jester:
            return self.play_the_fool(others)
        news = self.bluff(others) if self.villain else self.own_up()
        if news:
            return news
        if len(self.talk) < ENOUGH_TALK and self.now_and_then(2 / len(self.alive)):
            suspect = self.most_suspect(others)
            if suspect not in self.accused() and self.hunches[suspect] > -CERTAIN / 2:
                return claim(Claim.SUSPECT, self.seat, suspect)
        return None

    def own_up(self) -> Event | None:
        if self.role == VILLAGER:
            return None
        found = self.untold(mafia=True)
        if found and self.now_and_then(0.8):
            return claim(Finding.MAFIA, self.seat, found[0])
        known = self.seat in self.claimed
        cleared = self.untold(mafia=False)
        if cleared and self.now_and_then(0.8 if known else 0.15):
            return claim(Finding.INNOCENT, self.seat, cleared[-1])
        if not known and (self.exposers(self.seat) or self.claimants(self.role)):
            return claim(Claim.AM, self.seat, roles=(self.role,))
        return None

    def bluff(self, others: Sequence[Seat]) -> Event | None:
        if self.seat in self.claimed or not self.could_be_detective():
            return None
        exposers = self.outsiders(self.exposers(self.seat))
        if self._has_nerve if exposers else self.now_and_then(0.03):
            return claim(Finding.MAFIA, self.seat, self.most_suspect(exposers or others))
        return None

    def dares_to_pose(self) -> bool:
        return self._has_nerve

    def play_the_fool(self, others: Sequence[Seat]) -> Event | None:
        """A Jester tells one lie and hopes to be caught, and otherwise accuses at random."""
        poses = self.roles_to_pose_as()
        if poses and self.seat not in self.claimed and self.now_and_then(0.2):
            role = self.luck.choice(poses)
            if role == DETECTIVE:
                return claim(Finding.MAFIA, self.seat, self.luck.choice(others))
            return claim(Claim.AM, self.seat, roles=(role,))
        if self.now_and_then(0.5):
            return claim(Claim.SUSPECT, self.seat, self.luck.choice(others))
        return None

    def most_suspect(self, seats: Sequence[Seat]) -> Seat:
        return self.best(seats, self.hunches.__getitem__, WHIM)

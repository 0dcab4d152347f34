"""Mafia played to win: the town votes on the odds, and the Mafia lie when a lie pays."""

from collections.abc import Callable, Sequence

from engine.bot import Claim, claim
from engine.mafia.deduction import MafiaSleuth
from engine.mafia.role import DETECTIVE, VILLAGER, Finding
from engine.protocol import Ask, Event, Pick, Round, Seat, seats_of
from engine.watcher import ENOUGH_TALK

SURE_ENOUGH_TO_SHOOT = 0.6
SURE_ENOUGH_TO_POISON = 0.5


class SharpMafia(MafiaSleuth):
    """The sharp bot of Mafia, in any role. The table of roles says which aim it takes."""

    def vote(self, options: Sequence[Seat], round: str) -> Pick:
        if self.villain:
            return self.vote_as_mafia(options, round)
        chances = self.chances()
        if self.is_jester:  # a vote that puts nobody else ahead, and looks bad
            return (self.best(options, lambda seat: -chances[seat], 0.02),)
        options = [seat for seat in options if chances[seat] > 0]
        if not options:
            return ()
        return (self.best(options, self.case_against(herd=0.15), 0.02),)

    def vote_as_mafia(self, options: Sequence[Seat], round: str) -> Pick:
        """The Mafia vote as one, but give up a mate who is lost anyway, to pass for town."""
        mates = [seat for seat in options if seat in self.team]
        if mates and not self.is_last_chance():
            for mate in mates:
                if self._gives_up(mate, options, round):
                    return (mate,)
        jesters = self.likely_jesters()
        options = [seat for seat in self.outsiders(options) if seat not in jesters]
        if not options:
            return ()
        framed = [seat for seat in options if self.team.keys() & self.exposers(seat)]
        return (max(framed or options, key=self.case_against(herd=3.0)),)

    def _gives_up(self, mate: Seat, options: Sequence[Seat], round: str) -> bool:
        exposed = self.outsiders(self.exposers(mate))
        outvoted = 2 * self.tally().get(mate, 0) > len(self.alive)
        if exposed or outvoted:
            return True
        if round != Round.FIRST or self.night <= 1:
            return False
        chances = self.chances()
        obvious = chances[mate] > max(chances[seat] for seat in options) - 0.02
        return obvious and self.now_and_then(0.5)

    def case_against(self, herd: float) -> Callable[[Seat], float]:
        """Split votes lose, so what the others have said and done counts beside the odds."""
        chances = self.chances()
        accused = self.accused()
        tally = self.tally()
        herd /= len(self.alive)
        risks = self.jester_risks()

        def case(seat: Seat) -> float:
            against = chances[seat] + 0.04 * accused.count(seat) + herd * tally.get(seat, 0)
            return against - risks.get(seat, 0.0)

        return case

    def jester_risks(self) -> dict[Seat, float]:
        """A liar who is not Mafia is the Jester, and voting that one out loses the game."""
        if not self.jester_at_large() or self.seen_jesters():
            return {}
        if self.villain:
            return dict.fromkeys(self.likely_jesters(), 1.0)
        chances = self.chances()
        return {seat: 1 - chances[seat] for seat in self.liars()}

    def tally(self) -> dict[Seat, int]:
        return dict(self.count.tally) if self.count else {}

    def act(self, ask: Ask) -> Pick:
        return self.power_for(ask).sharp_aim(self, ask)

    def aim_at_a_threat(self, ask: Ask) -> Pick:
        return (self.victim(seats_of(ask)),)

    def aim_at_the_valued(self, ask: Ask) -> Pick:
        return (self.best(seats_of(ask), self.value_to_town, 0.2),)

    def aim_to_guard(self, ask: Ask) -> Pick:
        """Only somebody who is worth more to the town than the guard is."""
        ward = self.best(seats_of(ask), self.value_to_town, 0.05)
        own_trust = 0.95 if self.seat in self.claimed else 0.0  # an unknown is the cheaper loss
        return (ward,) if self.value_to_town(ward) > own_trust else ()

    def aim_a_potion(self, ask: Ask) -> Pick:
        """The cure first: it also clears a name, and she may not live to use it later."""
        options = seats_of(ask)
        for victim in ask.shown:
            if victim in options and (victim == self.seat or victim not in self.liars()):
                return (victim,)
        others = tuple(seat for seat in options if seat not in ask.shown)
        if not others:
            return ()
        return self._likeliest(ask._replace(options=others), above=SURE_ENOUGH_TO_POISON)

    def aim_in_parting(self, ask: Ask) -> Pick:
        """A blind shot is taken only when it costs the town no day's vote, or all is lost."""
        chances = self.chances()
        mafia = round(sum(chances[seat] for seat in self.alive))
        lead = len(self.alive) - 2 * mafia
        if not self.by_night:  # the Mafia kill before the town votes again
            lead -= 1
        costs_a_vote = lead > 0 and lead % 2 == 1
        return self._likeliest(ask, above=SURE_ENOUGH_TO_POISON if costs_a_vote else 0.0)

    def aim_at_a_couple(self, ask: Ask) -> Pick:
        return self.wedding(seats_of(ask))

    def aim_at_the_unseen(self, ask: Ask) -> Pick:
        """Whoever is most in doubt, since that look tells most."""
        options = seats_of(ask)
        chances = self.chances()
        unseen = [seat for seat in options if seat not in self.seen]
        return (self.best(unseen or options, lambda seat: -abs(chances[seat] - 0.5), 0.05),)

    def aim_at_a_suspect(self, ask: Ask) -> Pick:
        """Only one who is more likely Mafia than not: a blind pick may hit the Detective."""
        return self._likeliest(ask, above=0.5)

    def aim_when_sure(self, ask: Ask) -> Pick:
        return self._likeliest(ask, above=SURE_ENOUGH_TO_SHOOT)

    def _likeliest(self, ask: Ask, above: float) -> Pick:
        chances = self.chances()
        suspect = self.best(seats_of(ask), chances.__getitem__, 0.02)
        return (suspect,) if chances[suspect] > above else ()

    def value_to_town(self, seat: Seat) -> float:
        """A trusted player is worth more, and one with a power more still."""
        trust = 1 - self.chances()[seat]
        claimed = self.roles.get(self.claimed.get(seat, VILLAGER))
        return trust * (1 + claimed.worth) if claimed else trust

    def victim(self, options: Sequence[Seat]) -> Seat:
        jesters = self.likely_jesters()
        options = [seat for seat in options if seat in jesters] or options

        def worth(seat: Seat) -> float:
            grudges = sum(self.grudges[seat, mate] for mate in self.team if mate in self.alive)
            return self.value_to_town(seat) + 0.05 * min(grudges, 4)

        return self.best(options, worth, 0.2)

    def wedding(self, options: Sequence[Seat]) -> Pick:
        """Ties a likely Mafia to the likely victim. Any other wedding only costs lives."""
        chances = self.chances()
        suspect = self.best(options, chances.__getitem__, 0.02)
        if chances[suspect] < 0.5:
            return ()
        rest = [seat for seat in options if seat != suspect]
        return (suspect, self.best(rest, self.value_to_town, 0.2))

    def speak(self) -> Event | None:
        others = self.outsiders(self.alive)
        if not others:
            return None
        if self.is_jester:
            return self.play_the_fool(others)
        suspect = self.best(others, self.case_against(herd=0), 0.02)
        news = self.lie(suspect) if self.villain else self.own_up()
        if news:
            return news
        exposed = any(said.name == Finding.MAFIA for said in self.talk)
        if exposed or len(self.talk) >= ENOUGH_TALK:
            return None
        # The Mafia steer the talk. The town needs only one name to rally around.
        has_a_name = self.villain or (suspect not in self.accused() and self.now_and_then(0.4))
        if has_a_name and self.now_and_then(0.85):
            return claim(Claim.SUSPECT, self.seat, suspect)
        return None

    def play_the_fool(self, others: Sequence[Seat]) -> Event:
        """A Jester tells only lies that are sure to be caught: one who is believed gets killed."""
        for role in self.roles_to_pose_as():
            fresh = role != self.claimed.get(self.seat)
            if fresh and self.is_taken(role, self.seat, self.shown):
                return claim(Claim.AM, self.seat, roles=(role,))
        return claim(Claim.SUSPECT, self.seat, self.best(others, self.value_to_town, 0.2))

    def is_last_chance(self) -> bool:
        """Whether a wrong vote today and a killing tonight would end the game."""
        if self.villain:
            mafia = sum(seat in self.team for seat in self.alive)
        else:
            chances = self.chances()
            mafia = round(sum(chances[seat] for seat in self.alive))
        return 2 * mafia >= len(self.alive) - 2

    def own_up(self) -> Event | None:
        if self.role == VILLAGER:
            return None
        if found := self.untold(mafia=True):
            return claim(Finding.MAFIA, self.seat, found[0])
        known = self.seat in self.claimed
        urgent = self.is_last_chance()
        challenged = bool(self.exposers(self.seat) or self.claimants(self.role))
        cleared = self.untold(mafia=False)
        if cleared and (known or urgent or challenged or len(cleared) > 1):
            doubted = self.accused()
            return claim(Finding.INNOCENT, self.seat, max(cleared, key=doubted.count))
        if not known and (challenged or urgent or self.seat in self.accused()):
            return claim(Claim.AM, self.seat, roles=(self.role,))
        return None

    def dares_to_pose(self) -> bool:
        """Unless a mate does already."""
        return self.team.keys().isdisjoint(self.claimants(DETECTIVE))

    def lie(self, scapegoat: Seat) -> Event | None:
        """Poses as the Detective to answer the real one, or to win the vote that ends the game."""
        if not self.dares_to_pose() or not self.could_be_detective():
            return None
        told = [about for speaker, about in self.findings if speaker == self.seat]
        if any(self.findings[self.seat, seat] and seat in self.alive for seat in told):
            return None  # the last lie is still at work
        if exposers := [seat for seat in self.exposers(self.seat) if seat not in told]:
            return claim(Finding.MAFIA, self.seat, exposers[0])
        if self.is_last_chance() and scapegoat not in told:
            return claim(Finding.MAFIA, self.seat, scapegoat)
        return None

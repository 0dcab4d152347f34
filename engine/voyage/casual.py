"""A party guest on board: goes by hunches, and misses some of the clues."""

from collections.abc import Iterable
from random import Random

from engine.bot import Claim
from engine.game import Setup
from engine.hunches import Hunches
from engine.protocol import Event, Seat
from engine.voyage.memory import Shipmate
from engine.voyage.names import LEGS_TO_WIN, Step

# How often a mutineer says yes to a team that cannot wreck, by the number of players.
# Set so that the crew wins as often as people's crews do: see docs/bots.md.
BLENDS_IN = {5: 0.4, 6: 0.5, 7: 0.5, 8: 0.65, 9: 0.25, 10: 0.4}
CANDOUR = 2.5  # how much a Seer lets knowledge outweigh appearances
GUESSWORK = 5.5  # the whim in naming the Seer, for each proposal; a knowing move counts 1


class CasualVoyage(Shipmate):
    """Blames whoever stood a wrecked watch or voted for it, and listens to the room."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.hunches = Hunches(setup.seats, self.alive, luck)
        self._caught: set[Seat] = set()  # on a watch with this sailor, where all the rest were red

    def on_answers(self, event: Event) -> None:
        watch = self.log.proposals[-1]
        if event.name != Step.DEED:
            return
        aboard = watch.team - {self.seat}
        if watch.reds == len(aboard) and not self.villain:
            self._caught |= aboard
        for seat in aboard:  # nobody misses how a watch went
            self.hunches[seat] += 4 * watch.reds / len(aboard) if watch.reds else -0.8 * watch.leg
        if not watch.was_forced:
            for seat in self.others:
                backed_the_right_thing = (seat in watch.ayes) != bool(watch.reds)
                self.hunches.clue(seat, -0.5 if backed_the_right_thing else 0.5)

    def hear(self, claim: Event) -> None:
        speaker, about = claim.seats
        weight = 0.4 if claim.name == Claim.SUSPECT else -0.4
        if about == self.seat:
            self.hunches.clue(speaker, weight)
        elif speaker in self.maybe_seers:
            self.hunches.clue(about, 2 * weight)
        elif speaker != self.seat:
            self.hunches.clue(about, weight)

    def guilt(self, seat: Seat) -> float:
        """As this bot would have the others see it."""
        hunch = self.hunches[seat]
        if self.is_seer and seat in self.mutineers:
            return hunch + CANDOUR
        if self.villain and seat in self.mutineers:
            return hunch - 0.5
        return hunch - 0.5 * (seat in self.maybe_seers)

    def propose(self, size: int) -> Iterable[Seat]:
        ranked = sorted(self.others, key=self.guilt)
        if self.loses_by(frozenset([self.seat, *ranked[: size - 1]])):
            known = self._caught.union(self.mutineers)
            ranked.sort(key=lambda seat: (seat in known) != self.villain)
        return [self.seat, *ranked[: size - 1]]

    def loses_by(self, team: frozenset[Seat]) -> bool:
        """Whether this seat can tell that the team would give the other side its third leg."""
        if self.villain:
            return self.log.sailed == LEGS_TO_WIN - 1 and not self.is_doomed(team)
        other_crew = len(self.others) - self.setup.villain_count
        known = team & self._caught.union(self.mutineers)
        at_least = max(len(known), len(team - {self.seat}) - other_crew)
        return self.log.wrecked == LEGS_TO_WIN - 1 and at_least >= self.reds_needed

    def approves(self, team: frozenset[Seat]) -> bool:
        if self.loses_by(team):
            return False
        if self.log.captain == self.seat or (self.villain and self.can_win_now):
            return True
        if self.log.is_last_chance:
            return self.now_and_then(0.9)
        if self.villain:
            return self.now_and_then(
                0.75 if self.is_doomed(team) else BLENDS_IN[self.setup.players]
            )
        suspects = sorted(self.others, key=self.guilt)[-self.setup.villain_count :]
        doubts = max(0, len(team.intersection(suspects)) - self.reds_needed + 1)
        if not doubts:
            return self.now_and_then(0.98 if self.seat in team else 0.9)
        return self.now_and_then((0.5 if self.seat in team else 0.2) / doubts / self.log.leg)

    def wrecks(self) -> bool:
        if self.log.sailed == LEGS_TO_WIN - 1:
            return True
        return self.now_and_then(0.25 if self.log.leg == 1 else 0.7)

    def guess(self, crew: frozenset[Seat]) -> Seat:
        knowing = self.rightly_said()
        for proposal in self.log.proposals:
            is_clean = proposal.team <= crew
            knowing[proposal.captain] += 1 if is_clean else -1
            knowing.update(seat for seat in crew if (seat in proposal.ayes) == is_clean)
        return self.best(sorted(crew), knowing.__getitem__, GUESSWORK * len(self.log.proposals))

    def speak(self) -> Event | None:
        return self.remark(self.guilt, whim=0.5) if self.now_and_then(0.3) else None

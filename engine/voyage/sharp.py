"""A practised hand: weighs every band of mutineers, and minds how its own moves look."""

from collections.abc import Iterable
from heapq import nlargest
from random import Random

from engine.game import Setup
from engine.protocol import Event, Seat
from engine.voyage.deduction import Band, Bands, chance_of_fewer
from engine.voyage.memory import Shipmate
from engine.voyage.names import LEGS_TO_WIN, Hand, Step
from engine.voyage.seer_odds import seer_odds

LIKELIEST = 12  # bands, whose crews are the teams worth weighing
GOOD_ENOUGH = 0.75  # of the best team's chance to sail
SEER_DOUBT = 0.15  # the weight that a Seer leaves to bands known to be wrong, so as to seem unsure
TALK_TELL = 0.2  # log odds of being the Seer, for each claim that was right


class SharpVoyage(Shipmate):
    """The crew acts on the odds. A mutineer acts as one of the crew would, until it matters."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.bands = Bands(setup)

    def on_answers(self, event: Event) -> None:
        proposal = self.log.proposals[-1]
        if event.name == Step.APPROVE:
            self.bands.weigh_votes(proposal)
        else:
            self.bands.weigh_deeds(proposal, proposal.reds or 0)

    def hear(self, claim: Event) -> None:
        self.bands.weigh_claim(claim)

    def view(self) -> dict[Band, float]:
        """The bands that this seat believes in; for a mutineer, those that it makes a show of."""
        weights = self.bands.given(clear=[self.seat]) or self.bands.given()
        if self.is_seer:
            return {
                band: weight * SEER_DOUBT ** len(self.mutineers.keys() - band)
                for band, weight in weights.items()
            }
        if self.maybe_seers:
            mimics = self.setup.cast.count(Hand.MIMIC)
            return {
                band: w for band, w in weights.items() if len(band & self.maybe_seers) == mimics
            }
        return weights

    def best_team(self, size: int, view: dict[Band, float]) -> list[Seat]:
        guilt = {seat: 1 - chance_of_fewer(1, [seat], view) for seat in self.others}
        order = sorted(self.others, key=lambda seat: guilt[seat] + 0.02 * self.luck.random())
        teams = [
            [self.seat, *[seat for seat in order if seat not in band][: size - 1]]
            for band in [frozenset(), *nlargest(LIKELIEST, view, key=view.__getitem__)]
        ]
        return max(teams, key=lambda team: round(chance_of_fewer(self.reds_needed, team, view), 9))

    def propose(self, size: int) -> Iterable[Seat]:
        if not self.villain:
            return self.best_team(size, self.view())
        view = self.view()
        trusted = sorted(self.others, key=lambda seat: -chance_of_fewer(1, [seat], view))
        mates = [seat for seat in trusted if seat in self.mutineers][: self.reds_needed - 1]
        return [self.seat, *mates, *(seat for seat in trusted if seat not in self.mutineers)][:size]

    def approves(self, team: frozenset[Seat]) -> bool:
        if self.villain and self.log.is_last_chance:
            return False
        if self.log.captain == self.seat:
            return True
        if self.villain and self.log.leg > 1:
            return self.is_doomed(team)
        view = self.view()
        best = chance_of_fewer(self.reds_needed, self.best_team(len(team), view), view)
        patience = GOOD_ENOUGH - 0.1 * self.log.refusals
        return chance_of_fewer(self.reds_needed, team, view) >= patience * best

    def wrecks(self) -> bool:
        """No more reds than it takes. The captain gives one, and then the lowest seats."""
        aboard = self.log.team.intersection(self.mutineers)
        if self.log.sailed == LEGS_TO_WIN - 1:
            return True
        if len(aboard) < self.reds_needed:
            return False
        in_order = sorted(aboard, key=lambda seat: (seat != self.log.captain, seat))
        return self.seat in in_order[: self.reds_needed]

    def guess(self, crew: frozenset[Seat]) -> Seat:
        odds = seer_odds(self.setup, self.mutineers, self.log.proposals)
        said = self.rightly_said()
        return max(sorted(crew), key=lambda seat: odds[seat] + TALK_TELL * said[seat])

    def speak(self) -> Event | None:
        if self.log.leg == 1 or not self.now_and_then(0.5):
            return None
        view = self.view()

        def guilt(seat: Seat) -> float:
            is_mate = self.villain and seat in self.mutineers
            return -chance_of_fewer(1, [seat], view) - is_mate

        return self.remark(guilt, whim=0.05)

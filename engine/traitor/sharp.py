"""Traitor played to win: the loyal pass around the suspects, and traitors shield the Head."""

from collections.abc import Sequence

from engine.protocol import Ask, Pick, Seat, seats_of
from engine.traitor.deduction import TraitorSleuth
from engine.traitor.memory import BLUES, MIXED, REDS, Pair, Turn, favouring
from engine.traitor.names import BLUE, RED, Story, TraitorRole, TurnStep
from engine.watcher import ENOUGH_TALK


class SharpTraitor(TraitorSleuth):
    """The sharp bot of Traitor, on either side."""

    def act(self, ask: Ask) -> Pick:
        if ask.name == TurnStep.PASS:
            return (self.receiver(seats_of(ask)),)
        red = self.villain and (ask.throws_away or self.dares_to_play_red())
        return favouring(RED if red else BLUE, ask)

    def dares_to_play_red(self) -> bool:
        """A loyal giver will tell, which a Head can afford only when no ballot can follow."""
        if self.role != TraitorRole.HEAD or self.giver in self.team or self.needs(RED) == 1:
            return True
        return self.needs(BLUE) == 1 or not self.ballot_ahead()

    def ballot_ahead(self) -> bool:
        between_ballots = self.setup.rules["vote_every"] or len(self.alive)
        turns_to_ballot = between_ballots - self.turns_since_ballot
        most_turns_left = self.needs(RED) + self.needs(BLUE) - 2
        return len(self.alive) > 2 and turns_to_ballot < most_turns_left

    def receiver(self, options: Sequence[Seat]) -> Seat:
        chances = self.chances()
        pair = tuple(self.hand)
        if not self.villain:
            # Only a mixed pair needs trust. A forced card is safe with anybody.
            whim = 0.02 if pair == MIXED else 1.0
            return self.best(options, lambda seat: -chances[seat], whim)
        mates = [seat for seat in options if seat in self.team]
        if pair == REDS or not mates:
            return self.best(self.outsiders(options) or options, chances.__getitem__, 0.2)
        # The Head gets the credit for a blue card, and a lesser traitor the blame for a red.
        if pair == BLUES:
            return self.best(mates, self.is_head, 0.5)
        return self.best(mates, lambda seat: not self.is_head(seat), 0.5)

    def vote(self, options: Sequence[Seat], round: str) -> Pick:
        options = self.expendable(options)
        if not options:
            return ()
        chances = self.chances()
        accused = self.accused()

        def case_against(seat: Seat) -> float:
            return chances[seat] + 0.05 if seat in accused else chances[seat]

        return (self.best(options, case_against, 0.01),)

    def story(self, turn: Turn) -> Pair:
        giving = turn.giver == self.seat
        if turn.card == BLUE:  # worth telling only if it vouches for the receiver
            if self.villain and giving and turn.receiver in self.team:
                return MIXED
            return MIXED if giving and turn.pair == MIXED else ()
        if turn.said.get(Story.PASSED) == REDS:
            return ()
        if not self.villain:
            return turn.pair
        # A quarrel puts both under suspicion, which suits anybody but the Head.
        frames = giving and self.role != TraitorRole.HEAD and turn.receiver not in self.team
        return MIXED if frames else REDS

    def accuse(self) -> Seat | None:
        chances = self.chances()
        suspect = self.best(self.outsiders(self.alive), chances.__getitem__, 0.01)
        as_good_is_named = any(chances[seat] > chances[suspect] - 0.1 for seat in self.accused())
        if len(self.talk) >= ENOUGH_TALK or as_good_is_named:
            return None
        return suspect

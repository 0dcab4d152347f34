"""Traitor as a party guest plays it: blame whoever touched a red card."""

from collections.abc import Sequence
from random import Random

from engine.game import Setup
from engine.hunches import Hunches
from engine.protocol import Ask, Event, Pick, Seat, seats_of
from engine.traitor.memory import MIXED, REDS, Pair, TraitorPlayer, Turn, favouring
from engine.traitor.names import BLUE, RED, Story, TurnStep
from engine.watcher import ENOUGH_TALK

WHIM = 1.5  # how much of a vote is mood
SOCIABLE = 6.0  # the same for a pass: guests like to give everybody a go
CLANNISH = 0.3  # how often a traitor passes to a mate, where the game does not hang on it
NERVE = 0.83  # how often a traitor dares to throw a blue card away
SLIP = 0.02  # how often a loyal player keeps the wrong card, short of match point


class CasualTraitor(TraitorPlayer):
    """The casual bot of Traitor, on either side."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.hunches = Hunches(setup.seats, self.alive, luck)

    def on_card(self, event: Event) -> None:
        super().on_card(event)
        turn = self.turns[-1]
        if turn.card == BLUE:
            self.hunches.clue(turn.giver, -0.3)
            self.hunches.clue(turn.receiver, -0.3)
        elif turn.giver != self.seat:
            self.hunches.clue(turn.giver, 1.0)
            self.hunches.clue(turn.receiver, 1.0)
        elif BLUE in turn.pair:
            self.hunches.know(turn.receiver, guilty=True)

    def hear_of(self, turn: Turn, name: str) -> None:
        said = turn.said[name]
        speaker = turn.giver if name == Story.PASSED else turn.receiver
        if turn.pair and said != turn.pair:
            self.hunches.know(speaker, guilty=True)
        elif turn.card == RED and BLUE in said:
            self.hunches.clue(turn.receiver, 1.0)
        elif turn.card == RED and name == Story.PASSED:
            self.hunches.clue(turn.receiver, -1.0)

    def hear(self, claim: Event) -> None:
        speaker, about = claim.seats
        if about == self.seat:
            self.hunches.clue(speaker, 0.5)
        else:
            self.hunches.clue(about, 0.5)

    def act(self, ask: Ask) -> Pick:
        is_match_point = 1 in (self.needs(RED), self.needs(BLUE))
        if ask.name == TurnStep.PASS:
            mates = [seat for seat in seats_of(ask) if seat in self.team]
            decides = is_match_point and BLUE in self.hand and RED in self.hand
            if mates and (decides or self.now_and_then(CLANNISH)):
                return (self.luck.choice(mates),)
            return (self.best(seats_of(ask), lambda seat: -self.hunches[seat], SOCIABLE),)
        if self.villain:
            red = is_match_point or self.now_and_then(NERVE)
        else:
            red = not is_match_point and self.now_and_then(SLIP)
        return favouring(RED if red else BLUE, ask)

    def vote(self, options: Sequence[Seat], round: str) -> Pick:
        options = self.expendable(options)
        if not options:
            return ()
        return (self.best(options, self.hunches.__getitem__, WHIM),)

    def story(self, turn: Turn) -> Pair:
        if turn.card == BLUE or turn.said.get(Story.PASSED) == REDS or self.now_and_then(0.2):
            return ()
        if not self.villain:
            return turn.pair
        blames = turn.giver == self.seat and turn.receiver not in self.team
        return MIXED if blames and self.now_and_then(0.4) else REDS

    def accuse(self) -> Seat | None:
        if len(self.talk) >= ENOUGH_TALK or not self.now_and_then(2 / len(self.alive)):
            return None
        suspect = self.best(self.outsiders(self.alive), self.hunches.__getitem__, WHIM)
        return None if suspect in self.accused() else suspect

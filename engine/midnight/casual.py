"""A party guest at midnight: believes most stories, and loses track of some of the swaps."""

from collections.abc import Sequence
from random import Random

from engine.bot import Claim
from engine.game import Setup
from engine.hunches import CERTAIN, Hunches
from engine.midnight.memory import Sleeper
from engine.midnight.names import Card
from engine.midnight.stories import CLEARING, Story, card_claimed, village_cards
from engine.protocol import Event, Pick, Seat

KEEPS_UP = 0.75  # the share of the swaps told of that a guest follows, at a small table
FOLLOWS = 3  # other players; among more, a guest loses track sooner
PREJUDICE = 0.7  # the weight of first impressions, for each other player: a crowd is hard to follow
IMPULSE = 0.2  # the share of votes that heed only what the voter has seen
OWNS_UP = 0.75  # the share of werewolves who do, on hearing that their card has moved
WORTH_A_VOTE = 0.6  # a hunch


class CasualMidnight(Sleeper):
    """Suspects those whose stories clash, and whoever a Seer points at."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.hunches = Hunches(setup.seats, self.alive, luck)
        for other in self.others:
            self.hunches[other] *= PREJUDICE * len(self.others)

    def hear(self, claim: Event) -> None:
        speaker, about = claim.seats[0], claim.seats[-1]
        card = card_claimed(claim)
        rivals = [seat for seat, said in self.stories.items() if card_claimed(said) == card]
        if len(rivals) > self.setup.cast.count(card):
            for seat in rivals:
                self.hunches.clue(seat, 2.0 / (len(rivals) - 1))
        elif card == Card.WEREWOLF:
            self.hunches.clue(speaker, 3.0)
        elif card == Card.VILLAGER:
            self.hunches.clue(speaker, 0.3)  # the easiest thing to say
        if claim.name == Story.SAW_WOLF:
            self.hunches.clue(about, 2.0)
        elif claim.name == Claim.SUSPECT:
            self.hunches.clue(about, 0.5)
        elif claim.name in CLEARING:
            self.hunches.clue(about, -1.0)

    def lie(self) -> Event:
        """Any card, though it may be one that another has claimed."""
        may_have_moved = any(self.seat in swap[1:] for swap in self.swaps())
        if self.role == Card.WEREWOLF and may_have_moved and self.now_and_then(OWNS_UP):
            return self.truth()
        cards = list(village_cards(self.setup))
        return self.pose_as(self.luck.choice(cards or [Card.WEREWOLF]))

    def vote(self, options: Sequence[Seat], round: str) -> Pick:
        guilt = dict(self.hunches)
        for seat in self.setup.seats:
            if seat in self.dealt:
                guilt[seat] = CERTAIN if self.dealt[seat] == Card.WEREWOLF else -CERTAIN
            elif seat not in self.stories and self.stories:
                guilt[seat] += 1.0
            elif seat in self.stories and self._is_caught_out(self.stories[seat]):
                guilt[seat] += 3.0
        keeps_up = KEEPS_UP * min(1, FOLLOWS / len(self.others))
        for teller, one, other in self.swaps():
            if teller == self.seat or self.now_and_then(keeps_up):
                guilt[one], guilt[other] = guilt[other], guilt[one]
        if self.role == Card.EARLY_RISER:
            guilt[self.seat] = CERTAIN if self.card == Card.WEREWOLF else -CERTAIN
        on_impulse = self.now_and_then(IMPULSE)
        if guilt[self.seat] == CERTAIN or self.card == Card.SERVANT:
            prey = [seat for seat in options if guilt[seat] < CERTAIN] or options
            return (
                self.luck.choice(prey) if on_impulse else max(prey, key=self.hunches.__getitem__),
            )
        suspect = max(options, key=guilt.__getitem__)
        if on_impulse and abs(guilt[suspect]) < CERTAIN:
            return (self.luck.choice([seat for seat in options if guilt[seat] > -CERTAIN]),)
        return (suspect,) if guilt[suspect] > WORTH_A_VOTE else ()

    def _is_caught_out(self, said: Event) -> bool:
        """It lays claim to a card that this bot has seen elsewhere."""
        card = card_claimed(said)
        return list(self.dealt.values()).count(card) >= self.setup.cast.count(card)

"""What every Midnight bot remembers of its night, and the story that it tells of it."""

from abc import ABC, abstractmethod
from collections import Counter
from random import Random

from engine.bot import Claim, claim
from engine.game import Setup
from engine.midnight.names import SIDES, Card, MidnightSide
from engine.midnight.stories import ACCUSES, Story, card_claimed, village_cards
from engine.protocol import Ask, Event, Pick, Place, Seat, seats_of
from engine.watcher import Watcher


class Sleeper(Watcher, ABC):
    """Makes its night move, and then tells the truth if it thinks that it is with the village."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.others = [other for other in setup.seats if other != seat]
        self.dealt: dict[Place, str] = {}  # what it knows of the deal
        self.card = ""  # the last that it saw as its own
        self.picked: tuple[Place, ...] = ()
        self.stories: dict[Seat, Event] = {}  # each player's first; a later one is not believed

    def on_role(self, event: Event) -> None:
        super().on_role(event)
        self.card = self.dealt[self.seat] = self.role

    def on_meeting(self, event: Event) -> None:
        self.dealt |= event.sighted

    def on_choice(self, event: Event) -> None:
        self.picked = (*event.seats, *event.places)

    def on_answer(self, event: Event) -> None:
        if self.seat not in event.seats:
            self.dealt |= event.sighted
            return
        self.card = event.roles[0]
        if self.role == Card.THIEF:
            self.dealt[self.picked[0]] = self.card

    def on_claim(self, event: Event) -> None:
        if event.name == Claim.SUSPECT:
            super().on_claim(event)
        elif event.seats[0] not in self.stories:
            self.stories[event.seats[0]] = event
            super().on_claim(event)

    def act(self, ask: Ask) -> Pick:
        if self.role == Card.SEER and self.now_and_then(0.7):
            return (self.luck.choice(self.others),)
        options = ask.places or seats_of(ask)
        return tuple(self.luck.sample(options, ask.picks_with(options[0])))

    def dealt_as(self, card: str) -> list[Seat]:
        return [seat for seat in self.setup.seats if self.dealt.get(seat) == card]

    def seen_in_the_middle(self) -> list[str]:
        return [card for place, card in self.dealt.items() if isinstance(place, str)]

    def unclaimed(self) -> Counter[str]:
        """The village's cards that nobody else has laid claim to."""
        return village_cards(self.setup) - Counter(map(card_claimed, self.stories.values()))

    def speak(self) -> Event | None:
        if self.seat in self.stories:
            return None
        return self.truth() if SIDES[self.card] == MidnightSide.VILLAGE else self.lie()

    @abstractmethod
    def lie(self) -> Event: ...

    def truth(self) -> Event:
        seats = sorted(place for place in self.picked if isinstance(place, int))
        saw_wolf = Card.WEREWOLF in self.dealt.values()
        if self.role == Card.SEER and seats:
            return claim(Story.SAW_WOLF if saw_wolf else Story.SAW_NO_WOLF, self.seat, *seats)
        if self.role == Card.SEER and self.picked:
            return claim(Story.WOLF_IN_MIDDLE if saw_wolf else Story.NO_WOLF_IN_MIDDLE, self.seat)
        if seats:
            story = Story.ROBBED if self.role == Card.THIEF else Story.SWAPPED
            return claim(story, self.seat, *seats)
        if fellows := [seat for seat in self.dealt_as(Card.MASON) if seat != self.seat]:
            return claim(Story.FELLOW_MASON, self.seat, *fellows)
        return claim(Claim.AM, self.seat, roles=(self.role,))

    def pose_as(self, card: str) -> Event:
        """A made-up night, which blames no werewolf that this bot knows."""
        strangers = [seat for seat in self.others if self.dealt.get(seat) != Card.WEREWOLF]
        strangers = strangers or self.others
        if card == Card.SEER:
            if self.now_and_then(ACCUSES):
                return claim(Story.SAW_WOLF, self.seat, self.luck.choice(strangers))
            return claim(Story.SAW_NO_WOLF, self.seat, self.luck.choice(self.others))
        if card == Card.THIEF:
            return claim(Story.ROBBED, self.seat, self.luck.choice(self.others))
        if card == Card.TRICKSTER and len(strangers) > 1:
            return claim(Story.SWAPPED, self.seat, *sorted(self.luck.sample(strangers, 2)))
        return claim(Claim.AM, self.seat, roles=(card,))

    def swaps(self) -> list[tuple[Seat, Seat, Seat]]:
        """Those told of, in waking order: the teller and the two seats. Its own is the true one."""
        swaps = []
        for card, story in ((Card.THIEF, Story.ROBBED), (Card.TRICKSTER, Story.SWAPPED)):
            told = [said.seats for said in self.stories.values() if said.name == story]
            told = [seats for seats in told if seats[0] != self.seat]
            if self.role == card:
                own = [place for place in self.picked if isinstance(place, int)]
                told = [(self.seat, *own)] if own else []
            swaps += [(seats[0], seats[-2], seats[-1]) for seats in told]
        return swaps

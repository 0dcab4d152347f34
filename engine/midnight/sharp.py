"""A practised player at midnight: works out where the werewolves ended, and how that looks."""

from collections.abc import Mapping, Sequence

from engine.bot import claim
from engine.midnight.deduction import Pack, last_cards, packs
from engine.midnight.memory import Sleeper
from engine.midnight.names import Card
from engine.midnight.stories import Story, card_claimed, village_cards
from engine.protocol import Ask, Event, Pick, Place, Seat

MOST_SWAPS = 3  # that are followed; a true night has two, and each more doubles the work
TOGETHER = 2.0  # how much more a vote is worth where the others will put theirs
WORTH_A_SPLIT = 0.3  # what a second suspect must add to the chance of the first
HUNTS = 0.8  # the chance that one who says so is the Hunter, if no werewolf
SMALL_TABLE = 4  # players; there any lie may clash, but a made-up theft passes the blame on
_Ends = list[tuple[Pack, float]]


class SharpMidnight(Sleeper):
    """Votes for the side that it most likely ended on. Its lies fit what has been said."""

    def hear(self, claim: Event) -> None:
        """The stories are weighed together, when there is something to decide."""

    def act(self, ask: Ask) -> Pick:
        if self.role == Card.SEER and self.setup.players <= SMALL_TABLE:
            return (self.luck.choice(self.others),)  # among so few, one card tells nearly all
        return super().act(ask)

    def ends(self, dealt: Mapping[Place, str], *, knows_all: bool = False) -> _Ends:
        chances = packs(self.setup, dealt, self.stories, knows_all=knows_all)
        told = {seat: card_claimed(said) for seat, said in self.stories.items()}
        cards = {**told, **{seat: dealt[seat] for seat in self.setup.seats if seat in dealt}}
        walkers = [seat for seat, card in cards.items() if card == Card.SLEEPWALKER]
        return list(last_cards(self.setup, chances, self.swaps()[:MOST_SWAPS], walkers, self.seat))

    def guilt(self, ends: _Ends) -> dict[Seat, float]:
        guilt = dict.fromkeys(self.setup.seats, 0.0)
        for held, chance in ends:
            for seat in held:
                guilt[seat] += chance
        return guilt

    def chief_suspect(self, options: Sequence[Seat], guilt: Mapping[Seat, float]) -> Seat:
        """Rounded, so that bots who see an even choice make the same one."""
        return max(options, key=lambda seat: round(guilt[seat], 6))

    def hunters(self) -> list[Seat]:
        """By their own word."""
        return [seat for seat, said in self.stories.items() if card_claimed(said) == Card.HUNTER]

    def agreed_vote(self) -> tuple[Seat, float]:
        """By what all have heard, and what it is worth beyond that seat's own guilt.

        A Hunter takes the next suspect along. So does a tie, so two may get half the votes each.
        """
        ends = self.ends({})
        looks = self.guilt(ends)

        def unless(seat: Seat) -> dict[Seat, float]:
            return self.guilt([(held, chance) for held, chance in ends if seat not in held])

        hunters = self.hunters()
        shots = {seat: HUNTS * max(unless(seat).values()) for seat in hunters}
        worth = {seat: guilt + shots.get(seat, 0) for seat, guilt in looks.items()}
        chief = self.chief_suspect(self.setup.seats, worth)
        rest = [seat for seat in self.setup.seats if seat != chief]
        otherwise = unless(chief)
        second = self.chief_suspect(rest, otherwise)
        if self.seat == chief:
            return second, 0
        splits = chief not in hunters and otherwise[second] > WORTH_A_SPLIT * looks[chief]
        if self.seat == second or not splits:
            return chief, shots.get(chief, 0)
        rest.remove(second)
        rest.sort(key=lambda seat: round(looks[seat], 6))
        return (chief, second)[rest.index(self.seat) % 2], 0

    def scapegoat(self, options: Sequence[Seat], guilt: Mapping[Seat, float]) -> Seat:
        """Whoever looks worst to the table, of those who hold no werewolf and take none along."""
        looks = self.guilt(self.ends({}))
        accused = [s.seats[1] for s in self.stories.values() if s.name == Story.SAW_WOLF]
        risk = {seat: 4 * guilt[seat] + 2 * (seat in self.hunters()) for seat in options}
        return max(options, key=lambda seat: looks[seat] + (seat in accused) - risk[seat])

    def vote(self, options: Sequence[Seat], round: str) -> Pick:
        ends = self.ends(self.dealt, knows_all=self.role in (Card.WEREWOLF, Card.SERVANT))
        is_wolf = self.card == Card.WEREWOLF
        if self.role == Card.EARLY_RISER:  # it saw its last card
            ends = [(held, p if (self.seat in held) == is_wolf else p / 20) for held, p in ends]
        guilt = self.guilt(ends)
        total = sum(chance for _, chance in ends)
        if self.role != Card.EARLY_RISER:
            is_wolf = guilt[self.seat] > total / 2
        if is_wolf or self.card == Card.SERVANT:
            return (self.scapegoat(options, guilt),)
        agreed, worth = self.agreed_vote()
        guilt[agreed] += worth
        suspect = self.chief_suspect(options, {**guilt, agreed: guilt[agreed] * TOGETHER})
        no_wolves = sum(chance for held, chance in ends if not held)
        return (suspect,) if guilt[suspect] > no_wolves else ()

    def accusation(self) -> Event:
        """As the Seer. One who has not told their card may be the Hunter, and shoot back."""
        strangers = [seat for seat in self.others if seat not in self.dealt_as(Card.WEREWOLF)]
        prey = [seat for seat in strangers if seat not in self.hunters()]
        if Card.HUNTER in self.unclaimed():
            prey = [seat for seat in prey if seat in self.stories] or prey
        return claim(Story.SAW_WOLF, self.seat, self.luck.choice(prey or strangers or self.others))

    def lie(self) -> Event:
        free = self.unclaimed()
        if self.card == Card.JESTER:  # a clash draws the votes
            taken = [card_claimed(said) for said in self.stories.values()]
            clashing = [card for card in taken if not free[card]]
            return self.pose_as(clashing[-1] if clashing else Card.WEREWOLF)
        safe = [card for card in self.seen_in_the_middle() if card in free]
        if self.setup.players <= SMALL_TABLE and Card.THIEF in free:
            return self.pose_as(Card.THIEF)
        if Card.SEER in free:  # at worst it is one word against another
            return self.accusation()
        if self.setup.players <= SMALL_TABLE and Card.THIEF in self.setup.cast and not safe:
            return self.pose_as(Card.THIEF)
        cards = safe or [card for card, _ in free.most_common(1)] or list(village_cards(self.setup))
        return self.pose_as(cards[0] if cards else Card.WEREWOLF)

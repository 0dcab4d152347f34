"""Who the traitors are, going by the cards, the stories told of them and the votes."""

from functools import lru_cache
from random import Random

from engine.beliefs import Beliefs, Likelihood
from engine.game import Setup
from engine.protocol import Event, Round, Seat
from engine.traitor.memory import BLUES, MIXED, REDS, Pair, TraitorPlayer, Turn
from engine.traitor.names import RED, Story

# Each of these is (for a loyal player, for a traitor). None is 0: people slip, and lie for fun.
FAVOURS_RED = (0.02, 0.75)
HIDES_A_BLUE = (0.02, 0.95)  # "I was given two reds", after playing red from a mixed pair
BLAMES = (0.01, 0.35)  # "I passed a blue", after passing two reds

LIES_FOR_NOTHING = 0.01
AGAINST = Likelihood(both=0.2)  # a vote or an accusation


def _pairs(red: float, guilty: bool) -> dict[Pair, float]:
    """The chance of each pair that a giver passes on, when this share of the cards is red."""
    blue = 1 - red
    keeps_red = FAVOURS_RED[guilty]
    one_red = 3 * red * blue**2  # among the three that are drawn
    two_reds = 3 * red**2 * blue
    return {
        BLUES: blue**3 + one_red * (1 - keeps_red),
        MIXED: one_red * keeps_red + two_reds * (1 - keeps_red),
        REDS: red**3 + two_reds * keeps_red,
    }


def _tells(said: Pair, pair: Pair, lie: Pair, lies: float) -> float:
    """The chance of a story, from a player who tells `lie` this often. Silence tells nothing."""
    if not said:
        return 1.0
    if said == pair:
        return 1 - lies
    if said == lie:
        return lies
    return LIES_FOR_NOTHING


@lru_cache(maxsize=1024)
def turn_fit(red: float, card: str, held: Pair, passed: Pair, given: Pair) -> Likelihood:
    """How likely a turn and its stories are, by whether giver and receiver are traitors."""

    def chance(giver: bool, receiver: bool) -> float:
        total = 1e-6
        for pair, weight in _pairs(red, giver).items():
            if card not in pair or held not in ((), pair):
                continue
            giver_lie: tuple[Pair, float] = ((), LIES_FOR_NOTHING)
            receiver_lie = giver_lie
            if pair == MIXED:
                weight *= FAVOURS_RED[receiver] if card == RED else 1 - FAVOURS_RED[receiver]
            if pair == MIXED and card == RED:
                giver_lie = (REDS, HIDES_A_BLUE[giver and receiver])
                receiver_lie = (REDS, HIDES_A_BLUE[receiver])
            elif pair == REDS:
                giver_lie = (MIXED, BLAMES[giver and not receiver])
            total += weight * _tells(passed, pair, *giver_lie) * _tells(given, pair, *receiver_lie)
        return total

    return Likelihood(
        neither=chance(False, False),
        first=chance(True, False),
        second=chance(False, True),
        both=chance(True, True),
    )


class TraitorSleuth(TraitorPlayer):
    """A bot that works out each seat's chance of being a traitor."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.grudges: set[tuple[Seat, Seat]] = set()  # (who, against whom)
        self.giver = 0  # whose turn it is
        self.turns_since_ballot = 0

    def on_turn(self, event: Event) -> None:
        self.giver = event.seats[0]
        self.turns_since_ballot += 1

    def on_count(self, event: Event) -> None:
        super().on_count(event)
        self.turns_since_ballot = 0
        if event.name != Round.RUNOFF:  # which leaves little choice
            self.grudges.update(event.votes)

    def hear(self, claim: Event) -> None:
        self.grudges.add((claim.seats[0], claim.seats[1]))

    def chances(self) -> dict[Seat, float]:
        """Of being a traitor. A traitor knows, so it works out how things look to the loyal."""
        traitors = self.setup.villain_count
        beliefs = Beliefs(self.setup.seats, traitors)
        for turn in self.turns:
            beliefs.weigh_pair(turn.giver, turn.receiver, self._fit(turn))
        for voter, target in sorted(self.grudges):
            beliefs.weigh_pair(voter, target, AGAINST)
        # The Head is alive, and could be any living member of a team.
        by_living = range(traitors + 1)
        facts = {} if self.villain else {self.seat: False}
        return beliefs.chances(facts, self.alive, by_living)

    def _fit(self, turn: Turn) -> Likelihood:
        deck = self.setup.rules["deck"]
        red = deck[RED] / sum(deck.values())
        red = min(max(red, 0.05), 0.95)  # so that no card is impossible
        held = () if self.villain else turn.pair
        passed = turn.said.get(Story.PASSED, ())
        given = turn.said.get(Story.GIVEN, ())
        return turn_fit(red, turn.card, held, passed, given)

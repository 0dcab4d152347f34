"""What a bot remembers of a game of Traitor."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from engine.bot import Claim, claim
from engine.game import Setup
from engine.protocol import Ask, Event, Seat
from engine.traitor.names import BLUE, RED, Story, TraitorRole, TurnStep
from engine.watcher import Watcher

Pair = tuple[str, ...]
BLUES: Pair = (BLUE, BLUE)
MIXED: Pair = (BLUE, RED)
REDS: Pair = (RED, RED)
PAIRS = (BLUES, MIXED, REDS)


@dataclass
class Turn:
    """A played card, and what is known and said of the pair that it came from."""

    giver: Seat
    receiver: Seat
    card: str
    pair: Pair = ()  # the two cards, known only to those who held them
    said: dict[str, Pair] = field(default_factory=dict)  # under "passed" and "given"


def note_story(turns: list[Turn], said: Event) -> Turn | None:
    """Returns the turn that it is about, unless it comes too late: the first story counts."""
    # A claim names its speaker first, and a turn its giver.
    seats = said.seats if said.name == Story.PASSED else said.seats[::-1]
    turn = next((one for one in reversed(turns) if (one.giver, one.receiver) == seats), None)
    if turn is None or said.name in turn.said:
        return None
    turn.said[said.name] = said.cards
    return turn


class TraitorPlayer(Watcher):
    """A bot that remembers each turn, and tells its story of the cards that it held."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        super().__init__(seat, setup, luck)
        self.turns: list[Turn] = []
        self.played: Counter[str] = Counter()
        self.hand: list[str] = []
        self._to_tell: Turn | None = None

    def on_hand(self, event: Event) -> None:
        self.hand = list(event.cards)

    def on_choice(self, event: Event) -> None:
        if event.name == TurnStep.DISCARD:
            self.hand.remove(event.cards[0])

    def on_card(self, event: Event) -> None:
        # The pair is noted now, because the next hand may come before the chance to speak.
        mine = self.seat in event.seats
        giver, receiver = event.seats
        turn = Turn(giver, receiver, event.cards[0], tuple(self.hand) if mine else ())
        self.turns.append(turn)
        self.played[turn.card] += 1
        self._to_tell = turn if mine else None

    def on_count(self, event: Event) -> None:
        super().on_count(event)
        self._to_tell = None

    def on_claim(self, event: Event) -> None:
        if event.name == Claim.SUSPECT:
            super().on_claim(event)
            return
        if turn := note_story(self.turns, event):
            self.hear_of(turn, event.name)
        if event.seats[0] == self.seat:
            self._to_tell = None

    def hear_of(self, turn: Turn, name: str) -> None:
        """The giver has said what was `passed`, or the receiver what was `given`."""

    def speak(self) -> Event | None:
        turn = self._to_tell
        self._to_tell = None
        if self.seat not in self.alive:  # a giver may have left
            return None
        if self.needs(BLUE) == 0 or self.needs(RED) == 0:  # the last card ended the game
            return None
        if turn is None:
            suspect = self.accuse() if self.outsiders(self.alive) else None
            return claim(Claim.SUSPECT, self.seat, suspect) if suspect else None
        pair = self.story(turn)
        return self._tell(turn, pair) if pair else None

    def contest(self) -> Event | None:
        """A false story of the last two cards, or for a traitor one that blames it."""
        if not self.turns or self.seat not in self.alive:
            return None
        turn = self.turns[-1]
        theirs = Story.GIVEN if turn.giver == self.seat else Story.PASSED
        if not turn.pair or list(turn.said) != [theirs]:
            return None
        if not self.villain:
            return self._tell(turn, turn.pair) if turn.said[theirs] != turn.pair else None
        is_blamed = theirs == Story.PASSED and turn.card == RED and turn.said[theirs] != REDS
        return self._tell(turn, REDS) if is_blamed else None

    def _tell(self, turn: Turn, pair: Pair) -> Event:
        if turn.giver == self.seat:
            return claim(Story.PASSED, self.seat, turn.receiver, cards=pair)
        return claim(Story.GIVEN, self.seat, turn.giver, cards=pair)

    @abstractmethod
    def story(self, turn: Turn) -> Pair:
        """What to say that the two cards were. Empty keeps quiet."""

    @abstractmethod
    def accuse(self) -> Seat | None: ...

    def expendable(self, options: Sequence[Seat]) -> list[Seat]:
        """Whom this seat may vote for. A mate has to go only to save the Head."""
        if others := self.outsiders(options):
            return others
        if self.is_head(self.seat) or any(map(self.is_head, options)):
            return [seat for seat in options if not self.is_head(seat)]
        return []

    def is_head(self, seat: Seat) -> bool:
        return self.team.get(seat) == TraitorRole.HEAD

    def needs(self, card: str) -> int:
        """How many more of this card end the game."""
        return self.setup.goals[card] - self.played[card]


def preferring(card: str, hand: tuple[object, ...]) -> tuple[str]:
    """This card if it is there, or else the only other kind."""
    return (card if card in hand else str(hand[0]),)


def favouring(colour: str, ask: Ask) -> tuple[str]:
    """The pick that helps this colour: to play it, or to throw the other away."""
    if not ask.throws_away:
        return preferring(colour, ask.options)
    other = RED if colour == BLUE else BLUE
    return preferring(other, ask.options)

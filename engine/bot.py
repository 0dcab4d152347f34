"""A player made of code. It is shown its own seat's events and asks, and nothing else."""

from random import Random

from engine.game import Setup
from engine.protocol import EVERYONE, Ask, Event, Kind, Manner, Pick, Seat, Word


class BotLevel(Word):
    """How well a bot plays."""

    RANDOM = "random"
    CASUAL = "casual"
    SHARP = "sharp"


LEVELS = tuple(level.value for level in BotLevel)


class Claim(Word):
    """The names of CLAIM events that mean the same in every game. A game adds its own."""

    SUSPECT = "suspect"
    AM = "am"  # I have this role


def claim(
    name: str, *seats: Seat, roles: tuple[str, ...] = (), cards: tuple[str, ...] = ()
) -> Event:
    return Event(Kind.CLAIM, name, EVERYONE, seats, roles, cards)


class Bot:
    """Makes any legal move. Each game's cleverer bots build on it."""

    def __init__(self, seat: Seat, setup: Setup, luck: Random) -> None:
        self.seat = seat
        self.setup = setup
        self.luck = luck

    def see(self, event: Event) -> None:
        """Called with each event that reaches this seat, in order."""

    def choose(self, ask: Ask) -> Pick:
        """The pick, or this seat's own vote or answer. It may be asked twice, after a pause."""
        options = ask.options
        if ask.manner is Manner.BALLOT:
            options = tuple(seat for seat in options if seat != self.seat)
        if ask.places and options:  # seats and places do not mix
            is_off_table = self.luck.choice(options) in ask.places
            options = tuple(one for one in options if (one in ask.places) == is_off_table)
        if not options or len(options) < (picks := ask.picks_with(options[0])):
            return ()
        if ask.may_pass and self.luck.randrange(len(options) + 1) == 0:  # as likely as any option
            return ()
        return tuple(self.luck.sample(options, picks))

    def speak(self) -> Event | None:
        """A claim for the table. Asked once in each discussion and after each played card."""
        return None

    def contest(self) -> Event | None:
        """A claim that cannot wait, since another's must not stand.

        It is asked after any claim, and so must draw no luck: asking again shows nothing new.
        """
        return None


Thinkers = tuple[type[Bot], type[Bot]]  # a game's casual bot, and its sharp one

"""Traitor, from the Swedish rule sheet of Förrädaren."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn

from engine.bot import Claim, Thinkers, claim
from engine.game import Game, Setup
from engine.house_rules import MAJORITY, OPEN_VOTES, Counts, HouseRule, Number, Rules, spread
from engine.protocol import Event, Kind, Refused, Seat
from engine.table import Table
from engine.traitor.decks import default_deck
from engine.traitor.memory import PAIRS
from engine.traitor.names import BLUE, RED, Story, TraitorRole, TraitorSide
from engine.traitor.rules import Council, sheet
from engine.views import Record

if TYPE_CHECKING:
    from engine.judge import Judge
    from engine.story import Narrator

LARGEST_DECK = 200
_SIDES: Mapping[str, str] = {
    TraitorRole.HEAD: TraitorSide.TRAITORS,
    TraitorRole.TRAITOR: TraitorSide.TRAITORS,
    TraitorRole.LOYAL: TraitorSide.LOYAL,
}
_PRINTED_CARDS: Mapping[str, int] = {
    TraitorRole.HEAD: 1,
    TraitorRole.TRAITOR: 2,
    TraitorRole.LOYAL: 9,
}


class Traitor(Game):
    """Pass cards to whom you trust, and find the Head before the red cards win."""

    name = "traitor"
    sizes = range(4, 13)
    minutes = (5, 20)
    sides = _SIDES
    villains = TraitorSide.TRAITORS
    printed_cards = _PRINTED_CARDS

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        deck = Counts("deck", default_deck(players), shuffle="deck")
        return (deck, OPEN_VOTES, Number("vote_every"), MAJORITY)

    def check(self, players: int, rules: Rules) -> None:
        cards = sum(rules["deck"].values())
        fewest = sum(self.goals(players).values()) + 1
        if not fewest <= cards <= LARGEST_DECK:
            raise Refused(
                f"a deck for {players} players has {fewest} to {LARGEST_DECK} cards, not {cards}"
            )

    def cast(self, players: int, rules: Rules) -> tuple[str, ...]:
        traitors = sheet(players).traitors
        loyal = players - 1 - traitors
        return spread(
            {TraitorRole.HEAD: 1, TraitorRole.TRAITOR: traitors, TraitorRole.LOYAL: loyal}
        )

    def goals(self, players: int) -> Mapping[str, int]:
        return {BLUE: sheet(players).blue, RED: sheet(players).red}

    def suggestions(self, players: int) -> Rules:
        """At a large table the cards often decide before a second lap has ended."""
        return {"vote_every": (players + 2) // 3 + 1} if players >= 7 else {}

    def has_night(self, players: int) -> bool:
        return sheet(players).traitors > 0

    async def play(self, table: Table) -> NoReturn:
        await Council(table).play()

    def thinkers(self) -> Thinkers:
        from engine.traitor.casual import CasualTraitor  # late, like the narrator, for the start
        from engine.traitor.sharp import SharpTraitor

        return CasualTraitor, SharpTraitor

    def narrator(self) -> "Narrator":
        from engine.traitor.narrator import TraitorNarrator

        return TraitorNarrator()

    def judge(self, setup: Setup, roles: Sequence[str]) -> "Judge":
        from engine.traitor.judge import TraitorJudge

        return TraitorJudge(setup, roles)

    def claims(self, record: Record, seat: Seat) -> list[Event]:
        """`passed` and `given` speak of the last card that this seat gave or played."""
        if seat not in record.alive:
            return []
        turns = [event.seats for event in record.events if event.kind is Kind.CARD]
        receivers = [receiver for giver, receiver in turns if giver == seat]
        givers = [giver for giver, receiver in turns if receiver == seat]
        claims = []
        if receivers:
            claims += [claim(Story.PASSED, seat, receivers[-1], cards=pair) for pair in PAIRS]
        if givers:
            claims += [claim(Story.GIVEN, seat, givers[-1], cards=pair) for pair in PAIRS]
        return claims + [
            claim(Claim.SUSPECT, seat, other) for other in record.alive if other != seat
        ]

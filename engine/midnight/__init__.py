"""Midnight: one night in which the cards change places, one talk and one vote."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn

from engine.game import Game, Setup
from engine.house_rules import OPEN_VOTES, HouseRule, Rules, spread
from engine.midnight.casts import cast_rule, check_cast, named_setups
from engine.midnight.names import MIDDLE, SIDES, Card, MidnightSide
from engine.protocol import Event, Seat
from engine.views import Record, all_sighted

if TYPE_CHECKING:  # the rest is imported as it is used, so that the box starts sooner
    from engine.bot import Thinkers
    from engine.judge import Judge
    from engine.story import Narrator
    from engine.table import Table


class Midnight(Game):
    """A player acts as the card that they were dealt, and wins with the one that they end with."""

    name = "midnight"
    sizes = range(3, 11)
    minutes = (5, 10)
    sides = SIDES
    villains = MidnightSide.WOLVES
    lone_sides = (MidnightSide.JESTER,)
    off_table = MIDDLE
    cards_move = True

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        return (cast_rule(players), OPEN_VOTES)

    def check(self, players: int, rules: Rules) -> None:
        check_cast(players, rules["cast"])

    def cast(self, players: int, rules: Rules) -> tuple[str, ...]:
        named = spread(rules["cast"])
        return named + (Card.VILLAGER,) * (players + len(MIDDLE) - len(named))

    def setups(self, players: int) -> Mapping[str, Rules]:
        return named_setups(players) if players in self.sizes else {}

    def knows(self, role: str, other: str) -> bool:
        """The werewolves meet in the night."""
        return False

    def points_out(self, step: str) -> tuple[str, ...]:
        return (Card.WEREWOLF,) if step == Card.SERVANT else ()

    async def play(self, table: "Table") -> NoReturn:
        from engine.midnight.rules import Village

        await Village(table).play()

    def results(self, record: Record, events: Sequence[Event]) -> Mapping[str, object]:
        if not record.winner:
            return {"winners": []}
        return {
            "winners": list(record.winners),
            "cards": list(record.roles.values()),
            "seen": all_sighted(record.setup.seats, events),
        }

    def thinkers(self) -> "Thinkers":
        from engine.midnight.casual import CasualMidnight  # late, like the narrator, for the start
        from engine.midnight.sharp import SharpMidnight

        return CasualMidnight, SharpMidnight

    def narrator(self) -> "Narrator":
        from engine.midnight.narrator import MidnightNarrator

        return MidnightNarrator()

    def judge(self, setup: Setup, roles: Sequence[str]) -> "Judge":
        from engine.midnight.judge import MidnightJudge

        return MidnightJudge(setup, roles)

    def claims(self, record: Record, seat: Seat) -> list[Event]:
        from engine.midnight.stories import possible_claims

        return [] if record.winner else list(possible_claims(record.setup, seat))

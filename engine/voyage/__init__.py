"""Voyage: five legs, a team on watch for each, and mutineers who would wreck them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn

from engine.bot import Claim, Thinkers, claim
from engine.game import Game, Setup
from engine.house_rules import HouseRule, Rules
from engine.protocol import CardColour, Event, Manner, Seat
from engine.table import Table
from engine.views import Record, all_sighted
from engine.voyage.casts import cast_rule, named_setups, whole_cast
from engine.voyage.names import (
    LEGS_TO_WIN,
    MAYBE_SEER,
    MOST_REFUSALS,
    MUTINOUS,
    REFUSALS,
    SIDES,
    TRUST,
    Hand,
    VoyageSide,
)
from engine.voyage.rules import Ship

if TYPE_CHECKING:
    from engine.judge import Judge
    from engine.story import Narrator


class Voyage(Game):
    """Keep the mutineers off the watch for three legs, without giving the Seer away."""

    name = "voyage"
    sizes = range(5, 11)
    minutes = (10, 20)
    votes_by = Manner.YES_OR_NO
    sides = SIDES
    villains = VoyageSide.MUTINEERS

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        return (cast_rule(players),)

    def cast(self, players: int, rules: Rules) -> tuple[str, ...]:
        return whole_cast(players, rules["cast"])

    def setups(self, players: int) -> Mapping[str, Rules]:
        return named_setups(players) if players in self.sizes else {}

    def tracks(self, players: int) -> Mapping[str, int]:
        return {CardColour.BLUE: LEGS_TO_WIN, CardColour.RED: LEGS_TO_WIN, REFUSALS: MOST_REFUSALS}

    def has_night(self, players: int) -> bool:
        return False

    def knows(self, role: str, other: str) -> bool:
        return bool(self.shows(role, other))

    def shows(self, role: str, other: str) -> str:
        if role == Hand.LOOKOUT:
            return MAYBE_SEER if other in (Hand.SEER, Hand.MIMIC) else ""
        if other not in MUTINOUS or role in (Hand.SAILOR, Hand.STOWAWAY):
            return ""
        hidden = Hand.SHADOW if role == Hand.SEER else Hand.STOWAWAY
        return "" if other == hidden else Hand.MUTINEER

    async def play(self, table: Table) -> NoReturn:
        await Ship(table).play()

    def results(self, record: Record, events: Sequence[Event]) -> Mapping[str, object]:
        legs = {colour.value: record.played[colour] for colour in CardColour}
        seen = {"seen": all_sighted(record.setup.seats, events)} if record.winner else {}
        return {"winners": list(record.winners), **legs, **seen}

    def thinkers(self) -> Thinkers:
        from engine.voyage.casual import CasualVoyage  # late, like the narrator, for the start
        from engine.voyage.sharp import SharpVoyage

        return CasualVoyage, SharpVoyage

    def narrator(self) -> "Narrator":
        from engine.voyage.narrator import VoyageNarrator

        return VoyageNarrator()

    def judge(self, setup: Setup, roles: Sequence[str]) -> "Judge":
        from engine.voyage.judge import VoyageJudge

        return VoyageJudge(setup, roles)

    def claims(self, record: Record, seat: Seat) -> list[Event]:
        if record.roles:  # the mutineers have been shown
            return []
        others = [other for other in record.alive if other != seat]
        return [claim(name, seat, other) for name in (Claim.SUSPECT, TRUST) for other in others]

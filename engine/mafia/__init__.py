"""Mafia, from the Norwegian rule sheet."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn

from engine.bot import Claim, Thinkers, claim
from engine.game import Game, Setup
from engine.house_rules import MAJORITY, OPEN_VOTES, Counts, HouseRule, Rules, Switch, spread
from engine.mafia.casts import PRINTED_CARDS, default_cast
from engine.mafia.effects import SAVED_IN_VAIN
from engine.mafia.role import (
    DETECTIVE,
    MOST_MAFIA,
    SHERIFF,
    VILLAGER,
    Finding,
    MafiaSide,
    Role,
    seeming,
)
from engine.mafia.roles import ROLES
from engine.mafia.rules import Town
from engine.mafia.setups import named_setups
from engine.protocol import MUTED, Event, Kind, Refused, Seat, Unsupported
from engine.table import Exit, Table
from engine.views import Record

if TYPE_CHECKING:
    from engine.judge import Judge
    from engine.story import Narrator


def _sides(roles: Sequence[Role]) -> Mapping[str, str]:
    return {role.name: role.side for role in roles}


def _is_a_death(event: Event) -> bool:
    return event.kind is Kind.OUT and event.name not in (Exit.LEFT, Exit.VOTED_OUT)


class Mafia(Game):
    """The Mafia kill by night and the town votes by day. `roles` are in waking order."""

    name = "mafia"
    sizes = range(4, 22)
    minutes = (5, 60)
    sides = _sides(ROLES)
    villains = MafiaSide.MAFIA
    marks = (MUTED,)
    lone_sides = (MafiaSide.JESTER,)
    printed_cards = PRINTED_CARDS

    def __init__(self, roles: Sequence[Role] = ROLES) -> None:
        self.roles = {role.name: role for role in roles}
        self.sides = _sides(roles)
        if len(self.roles) < len(roles):
            raise Unsupported("two roles have the same name")
        called = [role.name for role in roles if role.power]
        for role in roles:
            if role.wakes_with and role.wakes_with not in called:
                raise Unsupported(f"the {role.name} wakes with {role.wakes_with}, who never wakes")

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        usual = default_cast(players)
        extras = tuple(role for role in self.roles if role not in usual and role != VILLAGER)
        return (
            Counts("cast", usual, shuffle="roles", rest=VILLAGER, extras=extras),
            OPEN_VOTES,
            Switch("reveal_roles", True),
            Switch("angel_stops_sheriff", False),
            Switch("quiet_first_night", False, extra=True),
            Switch("first_ballot", True, extra=True),
            Switch("angel_self", False, extra=True),
            Switch("detective_sees_role", True, extra=True),
            MAJORITY,
            Switch("last_words", False, extra=True),
        )

    def check(self, players: int, rules: Rules) -> None:
        cast = rules["cast"]
        mafia = sum(count for role, count in cast.items() if self.sides[role] == MafiaSide.MAFIA)
        most = min(MOST_MAFIA, (players - 1) // 2)
        if not 1 <= mafia <= most:
            possible = "1" if most == 1 else f"1 to {most}"
            raise Refused(
                f"{players} players can have {possible} mafia, not {mafia}: "
                f"a cast has 1 to {MOST_MAFIA}, and fewer than half of the players"
            )
        for role, count in cast.items():
            fewest = self.roles[role].fewest
            limit = self.roles[role].most
            if fewest > 1 and count and not fewest <= count <= limit:
                raise Refused(f"a cast has {fewest} to {limit} {role}, or none, not {count}")
            if count > limit:
                allowed = "one" if limit == 1 else limit
                raise Refused(f"a cast has at most {allowed} {role}, not {count}")
        if sum(cast.values()) > players:
            raise Refused(f"{players} players can hold {players} roles, not {sum(cast.values())}")

    def cast(self, players: int, rules: Rules) -> tuple[str, ...]:
        named = spread(rules["cast"])
        return named + (VILLAGER,) * (players - len(named))

    def setups(self, players: int) -> Mapping[str, Rules]:
        return named_setups(players) if players in self.sizes else {}

    def knows(self, role: str, other: str) -> bool:
        if self.roles[role].knows_its_kind:
            return role == other
        return self.sides[role] == self.sides[other] == self.villains

    def call_of(self, role: str) -> str:
        return self.roles[role].wakes_with or role

    def acts_of(self, step: str) -> tuple[str, ...]:
        power = self.roles[step].power
        return power.potions.acts if power and power.potions else ()

    def commonest_role(self) -> str:
        return VILLAGER

    def answers(self, setup: Setup) -> tuple[str, ...]:
        return tuple(dict.fromkeys(seeming(setup, role) for role in setup.cast))

    async def play(self, table: Table) -> NoReturn:
        await Town(table).play()

    def thinkers(self) -> Thinkers:
        from engine.mafia.casual import CasualMafia  # late, like the narrator, for the start
        from engine.mafia.sharp import SharpMafia

        return CasualMafia, SharpMafia

    def narrator(self) -> "Narrator":
        from engine.mafia.narrator import MafiaNarrator  # late: the title screen tells nothing

        return MafiaNarrator(self.sides)

    def may_be_idle(self, record: Record, step: str) -> bool:
        if record.setup.is_villain(step):  # or the game would be over
            return False
        anybody_saved = any(event.name in ("saved", SAVED_IN_VAIN) for event in record.events)
        if step == SHERIFF and record.setup.rules["angel_stops_sheriff"] and anybody_saved:
            return True  # it may have been from the one shot
        power = self.roles[step].power if step in self.roles else None
        if power and power.potions and any(map(_is_a_death, record.events)):
            return True  # it may have used up the poison, though dawn told another cause
        return super().may_be_idle(record, step)

    def judge(self, setup: Setup, roles: Sequence[str]) -> "Judge":
        from engine.mafia.judge import MafiaJudge

        return MafiaJudge(setup, roles)

    def claims(self, record: Record, seat: Seat) -> list[Event]:
        if seat not in record.alive or seat in record.marked(MUTED):
            return []
        setup = record.setup
        others = [other for other in record.alive if other != seat]
        about: list[str] = [Claim.SUSPECT]
        if DETECTIVE in setup.cast:
            about += [Finding.MAFIA, Finding.INNOCENT]
        innocent = [role for role in dict.fromkeys(setup.cast) if not setup.is_villain(role)]
        return [
            *(claim(name, seat, other) for name in about for other in others),
            *(claim(Claim.AM, seat, roles=(role,)) for role in innocent),
        ]

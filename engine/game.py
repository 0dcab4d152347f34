"""What a game must provide, and the public facts that one playing of it starts from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, ClassVar, NoReturn

from engine.house_rules import HouseRule, Rules, read_rules
from engine.protocol import Event, Manner, Refused, Seat, Unsupported, check_cards

if TYPE_CHECKING:
    from engine.bot import Bot, Thinkers
    from engine.judge import Judge
    from engine.story import Narrator
    from engine.table import Table
    from engine.views import Record


class Game(ABC):
    """One game in the box: its sizes, roles, house rules, bots and rules of play."""

    name: ClassVar[str]
    version: ClassVar[int] = 1  # raise it when old journals would no longer replay
    sizes: ClassVar[range]
    minutes: ClassVar[tuple[int, ...]] = ()  # the lobby's estimates, smallest table and largest
    votes_by: ClassVar[Manner] = Manner.BALLOT  # or YES_OR_NO; the practice round teaches it
    sides: Mapping[str, str]  # role: side
    villains: ClassVar[str]  # the side whose members know each other
    marks: ClassVar[tuple[str, ...]] = ()  # those that a script's result lists
    lone_sides: ClassVar[tuple[str, ...]] = ()  # those of one player, which few casts have
    off_table: ClassVar[tuple[str, ...]] = ()  # the places of the cards that nobody is dealt
    cards_move: ClassVar[bool] = False  # so what a seat has been shown may be true no longer
    printed_cards: Mapping[str, int] = MappingProxyType({})  # of each role, if it is sold as cards

    @abstractmethod
    def house_rules(self, players: int) -> tuple[HouseRule, ...]: ...

    @abstractmethod
    def cast(self, players: int, rules: Rules) -> tuple[str, ...]:
        """One role for each player, and one for each place off the table."""

    @abstractmethod
    async def play(self, table: "Table") -> NoReturn:
        """The rules, from the deal to `table.end`."""

    def check(self, players: int, rules: Rules) -> None:  # noqa: B027
        """Refuses house rules that do not fit this many players."""

    def goals(self, players: int) -> Mapping[str, int]:
        """How many of each card win, in a game with cards."""
        return {}

    def tracks(self, players: int) -> Mapping[str, int]:
        """The length of each track that the rules move with `table.set_track`."""
        return {}

    def results(self, record: "Record", events: Sequence[Event]) -> Mapping[str, object]:
        """What a script's result holds beside the winner, the living and the next ask."""
        marked = {mark: record.marked(mark) for mark in self.marks}
        return marked | {card: record.played[card] for card in record.setup.goals}

    def has_night(self, players: int) -> bool:
        return True

    def knows(self, role: str, other: str) -> bool:
        """Whether the deal shows a holder of `role` who holds `other`."""
        return self.sides[role] == self.sides[other] == self.villains

    def shows(self, role: str, other: str) -> str:
        """The word that a holder of `other` is shown as, at the deal, to one of `role`; or ""."""
        return other if self.knows(role, other) else ""

    def call_of(self, role: str) -> str:
        """The name of the night step that this role would wake to."""
        return role

    def acts_of(self, step: str) -> tuple[str, ...]:
        """Every word that the `acts` of this night step may hold."""
        return ()

    def met_in(self, step: str) -> tuple[str, ...]:
        """Every word that the `roles` of this MEETING may hold, if the deal has not shown them."""
        return (step,) if step in self.sides else ()

    def points_out(self, step: str) -> tuple[str, ...]:
        """The words whose holders this step's ANSWER names, if it answers no pick."""
        return ()

    def commonest_role(self) -> str:
        """The role of everybody who is given no other."""
        return list(self.sides)[-1]

    def answers(self, setup: "Setup") -> tuple[str, ...]:
        """Every word that the `roles` of an ANSWER may hold in this game."""
        return tuple(dict.fromkeys(setup.cast))

    def may_be_idle(self, record: "Record", step: str) -> bool:
        """Whether, for all that the table knows, nobody may be there to answer this night step."""
        unshown = [
            seat for seat in record.setup.seats if seat not in (*record.alive, *record.roles)
        ]
        left = record.setup.cast.count(step) - list(record.roles.values()).count(step)
        return len(unshown) + len(self.off_table) >= left

    def suggestions(self, players: int) -> Rules:
        """House rules that the lobby offers to a table of this size."""
        return {}

    def setups(self, players: int) -> Mapping[str, Rules]:
        """Even games for a table of this size, by name. Each is the `rules` of `set_up`."""
        return {}

    def claims(self, record: "Record", seat: Seat) -> list[Event]:
        """All that this seat could claim through the narrator now."""
        return []

    def bot(self, level: str, seat: Seat, setup: "Setup", luck: Random) -> "Bot":
        from engine.bot import Bot, BotLevel

        casual, sharp = self.thinkers()
        if level == BotLevel.RANDOM:
            return Bot(seat, setup, luck)
        return (sharp if level == BotLevel.SHARP else casual)(seat, setup, luck)

    def thinkers(self) -> "Thinkers":
        """Its casual and its sharp bot. A game without any has random ones at every level."""
        from engine.bot import Bot

        return Bot, Bot

    def narrator(self) -> "Narrator":
        """How it is told: in what order, with what suspense, and who lied."""
        from engine.story import Narrator

        return Narrator()

    def judge(self, setup: "Setup", roles: Sequence[str]) -> "Judge":
        """How a finished game is weighed: its odds as it went, and who played well."""
        from engine.judge import Judge

        return Judge(setup, roles)

    def set_up(self, players: int, rules: Rules | None = None) -> "Setup":
        if players not in self.sizes:
            raise Refused(
                f"{self.name} takes {self.sizes[0]} to {self.sizes[-1]} players, not {players}"
            )
        whole = read_rules(self.house_rules(players), rules or {})
        self.check(players, whole)
        cast = self.cast(players, whole)
        self._check_cast(players, cast)
        goals = self.goals(players)
        check_cards(goals)
        return Setup(self, players, whole, cast, goals)

    def _check_cast(self, players: int, cast: tuple[str, ...]) -> None:
        if len(cast) != players + len(self.off_table):
            spare = f" and {len(self.off_table)} other places" if self.off_table else ""
            raise Unsupported(f"{self.name} casts {len(cast)} roles for {players} players{spare}")
        for role in cast:
            if role not in self.sides:
                raise Unsupported(f"{self.name} gives the role {role} no side")


@dataclass(frozen=True)
class Setup:
    """What all know before the deal. Made by `Game.set_up`, and so always playable."""

    game: Game
    players: int
    rules: Rules
    cast: tuple[str, ...]
    goals: Mapping[str, int]

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def tracks(self) -> Mapping[str, int]:
        """The length of each. The cards that are played make tracks too."""
        return {**self.goals, **self.game.tracks(self.players)}

    @property
    def villain_count(self) -> int:
        return sum(map(self.is_villain, self.cast))

    @property
    def everybody_else(self) -> str:
        """The role that a deal need not call, since it is what is left; empty if there is none."""
        role = self.game.commonest_role()
        return role if role in self.cast and not self.is_villain(role) else ""

    def shown_to(self, role: str) -> list[str]:
        """The words that the deal can show a holder of this role, one for each other card."""
        others = list(self.cast)
        others.remove(role)
        return [word for other in others if (word := self.game.shows(role, other))]

    @property
    def shown_words(self) -> list[str]:
        """All that the deal can show anybody as."""
        words = {word for role in set(self.cast) for word in self.shown_to(role)}
        return [word for word in dict.fromkeys([*self.cast, *sorted(words)]) if word in words]

    def is_shown_to_its_side(self, word: str) -> bool:
        """And to no other."""
        sides = self.game.sides
        return all(
            sides[role] == sides.get(word) for role in self.cast if word in self.shown_to(role)
        )

    def is_villain(self, role: str) -> bool:
        """Also takes a word of `Game.answers` that is no role."""
        return self.game.sides.get(role) == self.game.villains

    def sharing(self, step: str) -> int:
        """How many were dealt a role that wakes to this night step."""
        return sum(self.game.call_of(role) == step for role in self.cast)

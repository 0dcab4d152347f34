"""What the store hands out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from console.players import Player
from console.store.evenings import Moment
from engine.journal import Entry
from engine.protocol import Event, Kind, Seat, winners


@dataclass(frozen=True)
class SavedGame:
    """One game, waiting or finished, with all that is needed to replay it."""

    id: int
    game: str
    version: int  # of the game's rules
    rules: Mapping[str, Any]
    players: tuple[Player, ...]
    journal: list[Entry] = field(repr=False)
    notes: Mapping[str, Any] = field(repr=False)
    started: str  # ISO 8601, local time
    evening: int
    sides: Mapping[str, str]  # role: side
    villains: str
    cast: tuple[str, ...] = ()
    goals: Mapping[str, int] = field(default_factory=dict)
    earlier: tuple[Player, ...] = ()  # who have had their seats taken over
    played: Moment | None = field(default=None, compare=False)  # None: saved by the first release

    @property
    def events(self) -> list[Event]:
        return [entry for entry in self.journal if isinstance(entry, Event)]

    @property
    def date_is_sure(self) -> bool:
        return self.played is None or self.played.date_is_sure

    @property
    def winner(self) -> str | None:
        end = self._end()
        return end.side if end else None

    @property
    def roles(self) -> tuple[str, ...]:
        """From seat 1. Empty until the game has ended."""
        end = self._end()
        return end.roles if end else ()

    @property
    def winning_seats(self) -> tuple[Seat, ...]:
        end = self._end()
        return winners(end, self.sides) if end else ()

    @property
    def winners(self) -> int:
        return len(self.winning_seats)

    def _end(self) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind is Kind.END), None)


class SavedSeating(NamedTuple):
    """The guests who are in no game just now."""

    seated: tuple[Player, ...] = ()
    waiting: tuple[Player, ...] = ()  # they have joined by phone, and have no seat yet


class Summary(NamedTuple):
    """A finished game as the history lists it."""

    id: int
    game: str
    started: str
    names: tuple[str, ...]  # empty for a seat without a name
    roles: tuple[str, ...]
    winner: str
    winners: int
    date_is_sure: bool  # or else `started` is what a clock showed that had never been set


class PlayerRecord(NamedTuple):
    """One named player's wins and games."""

    name: str
    games: int
    wins: int
    by_side: Mapping[str, tuple[int, int]]  # (wins, games)
    by_role: Mapping[str, tuple[int, int]]  # two games may have a role of the same name
    by_game: Mapping[str, Mapping[str, tuple[int, int]]]  # and then by role

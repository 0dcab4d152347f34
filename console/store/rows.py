"""A game as the text in its rows, with the checksums that SQLite lacks."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from console.players import Player
from console.store import format_1
from console.store.evenings import Moment
from console.store.faults import Damaged
from console.store.saved import SavedGame, SavedSeating, Summary
from engine.journal import Entry, from_json, to_json
from engine.protocol import EVERYONE, Event, Kind, Seat, winners

WAITING = "waiting"
FINISHED = "finished"
ABANDONED = "abandoned"

# Plain ASCII, so that any name can be stored, even one with a NUL or half a surrogate pair.
_text = json.JSONEncoder(separators=(",", ":")).encode


def line(entry: Entry) -> str:
    return _text(to_json(entry))


def person(id: str) -> str:
    """The key under which one guest's games are gathered."""
    return _text(id)


def traces_of_player(name: str, ids: Collection[str]) -> list[bytes]:
    """Bytes that any store holds in which this person has played."""
    return [f'"name":{_text(name)}'.encode(), *(person(id).encode() for id in ids)]


def traces_of_game(started: str) -> list[bytes]:
    return [f'"started":{_text(started)}'.encode()]


def player_facts(players: Sequence[Player]) -> list[dict[str, Any]]:
    return [vars(player) for player in players]


def seating_row(seating: SavedSeating, when: Moment) -> tuple[str, str]:
    facts = _text([*map(player_facts, seating), when])
    return facts, _digest([facts])


def read_seating(facts: object, checksum: object) -> tuple[SavedSeating, Moment]:
    if not isinstance(facts, str) or _digest([facts]) != checksum:
        raise Damaged("the seating does not match its checksum")
    *groups, when = json.loads(facts)
    seating = SavedSeating(*(tuple(Player(**one) for one in group) for group in groups))
    return seating, Moment(*when)


def _digest(lines: Sequence[str]) -> str:
    from hashlib import sha256  # late: a start with no waiting game reads no journal

    return sha256("\n".join(lines).encode()).hexdigest()[:16]


class Head(NamedTuple):
    """A row of `games`: all of a game but its journal."""

    id: int
    state: str
    evening: int
    facts: dict[str, Any]

    @classmethod
    def of(cls, game: SavedGame, state: str, lines: Sequence[str]) -> "Head":
        facts = {
            "game": game.game,
            "version": game.version,
            "started": game.started,
            "rules": game.rules,
            "cast": game.cast,
            "goals": game.goals,
            "sides": game.sides,
            "villains": game.villains,
            "players": player_facts(game.players),
            "played": game.played,
            "notes": game.notes,
            "journal": _digest(lines),
        }
        if game.earlier:
            facts["earlier"] = player_facts(game.earlier)
        if state == FINISHED:
            facts |= {"winner": game.winner, "roles": game.roles, "winners": game.winning_seats}
        return cls(game.id, state, game.evening, facts)

    @classmethod
    def read(cls, row: Sequence[Any]) -> "Head":
        if _digest([str(column) for column in row[:4]]) != row[4] or not isinstance(row[3], str):
            raise Damaged("a game does not match its checksum")
        return cls(row[0], row[1], row[2], json.loads(row[3]))

    def row(self) -> tuple[int, str, int, str, str]:
        columns = (self.id, self.state, self.evening, _text(self.facts))
        return (*columns, _digest([str(column) for column in columns]))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(**player) for player in self._guests())

    @property
    def earlier(self) -> tuple[Player, ...]:
        return tuple(Player(**player) for player in self.facts.get("earlier", ()))

    def without(self, id: str) -> "Head":
        """The same game, where this guest's seat is known by its number alone."""
        groups = {"players": self._guests(), "earlier": self.facts.get("earlier", ())}
        for name, guests in groups.items():
            groups[name] = [
                vars(Player(port=one["port"], key=one["key"])) if one["id"] == id else one
                for one in guests
            ]
        return self._replace(facts=self.facts | groups)

    def _guests(self) -> list[dict[str, Any]]:
        stored: list[dict[str, Any]] = self.facts["players"]
        return stored if "id" in stored[0] else format_1.guests(self.facts)

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Of a finished game. Format 1 lists none."""
        facts = self.facts
        listed = tuple(facts.get("winners", ()))
        end = Event(Kind.END, "", EVERYONE, listed, roles=facts["roles"], side=facts["winner"])
        return winners(end, facts["sides"])

    def check(self, lines: Sequence[Any]) -> None:
        if not all(isinstance(x, str) for x in lines) or _digest(lines) != self.facts["journal"]:
            raise Damaged("a journal does not match its checksum")

    def seats(self) -> list[tuple[Any, ...]]:
        """Its rows of `seats`: the named people, and their results once it is finished."""
        rows = []
        for seat, player in enumerate(self.players + self.earlier, start=1):
            if player.has_record:
                rows.append((self.id, seat, person(player.id), *self._result(seat)))
        return rows

    def _result(self, seat: int) -> tuple[str, str, bool] | tuple[None, None, None]:
        if self.state != FINISHED or seat > len(self.facts["players"]):
            return None, None, None
        role = self.facts["roles"][seat - 1]
        return role, self.facts["sides"][role], seat in self.winners

    def summary(self) -> Summary:
        facts = self.facts
        names = tuple(player["name"] for player in facts["players"])
        roles = tuple(facts["roles"])
        winner = facts["winner"]
        count = len(self.winners)
        sure = not facts.get("played") or Moment(*facts["played"]).date_is_sure
        return Summary(self.id, facts["game"], facts["started"], names, roles, winner, count, sure)

    def game(self, lines: Sequence[str] = ()) -> SavedGame:
        same = ("game", "version", "rules", "notes", "started", "sides", "villains", "goals")
        played = self.facts.get("played")
        return SavedGame(
            played=Moment(*played) if played else None,
            id=self.id,
            evening=self.evening,
            players=self.players,
            earlier=self.earlier,
            cast=tuple(self.facts["cast"]),
            journal=[from_json(entry) for entry in json.loads(f"[{','.join(lines)}]")],
            **{name: self.facts[name] for name in same},
        )


def without(ids: Collection[str], players: Sequence[Player]) -> tuple[Player, ...]:
    """The same table, where these guests' seats are known by their numbers alone."""
    return tuple(Player(port=one.port, key=one.key) if one.id in ids else one for one in players)

"""Every question that is put to a store. Only `records` and `all_history` grow with the games."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from console.players import Player, folded
from console.store.evenings import Moment
from console.store.faults import FAULTS, Damaged
from console.store.rows import ABANDONED, FINISHED, WAITING, Head, person, read_seating
from console.store.saved import PlayerRecord, SavedGame, SavedSeating, Summary

_LARGEST = 2**63 - 1  # SQLite takes no larger number
_AT_A_TIME = 100  # games


def _bound(number: int | None) -> int:
    return _LARGEST if number is None else max(0, min(number, _LARGEST))


class Reader:
    """Answers questions from one open database, and checks each row that it uses."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self.sql = sql

    def highest(self) -> tuple[int, int]:
        """The last game and the last evening."""
        game = self._latest()
        evening = next(self._heads("ORDER BY evening DESC LIMIT 1"), None)
        return (game.id, evening.evening) if game and evening else (0, 0)

    def waiting(self) -> SavedGame | None:
        # Only the latest game can wait, so a damaged index cannot hide it.
        head = self._latest()
        if head is None or head.state != WAITING:
            return None
        return head.game(self.lines(head))

    def game(self, id: int) -> SavedGame | None:
        head = self.head(id)
        return head.game(self.lines(head)) if head and head.state == FINISHED else None

    def abandoned(self, id: int) -> SavedGame | None:
        head = self.head(id)
        if head is None or head.state != ABANDONED:
            return None
        return head.game(self.lines(head))

    def last_table(self) -> SavedGame | None:
        head = self._latest()
        if head is None:
            return None
        return replace(head.game(), notes={})

    def seating(self) -> tuple[SavedSeating, Moment] | None:
        """With when it was saved."""
        row = self.sql.execute("SELECT facts, checksum FROM seating").fetchone()
        return read_seating(*row) if row else None

    def history(self, limit: int | None, before: int | None = None) -> list[Summary]:
        return [head.summary() for head in self._page(FINISHED, limit, before)]

    def all_history(self) -> Iterator[Summary]:
        """Oldest first. It holds no snapshot, or a slow reader would hold up a deletion."""
        self.sql.rollback()
        last = 0
        clause = "WHERE id > ? ORDER BY id LIMIT ?"
        while heads := list(self._heads(clause, last, _AT_A_TIME)):
            yield from (head.summary() for head in heads if head.state == FINISHED)
            last = heads[-1].id

    def unfinished(self, limit: int, before: int | None = None) -> list[SavedGame]:
        return [replace(head.game(), notes={}) for head in self._page(ABANDONED, limit, before)]

    def _page(self, state: str, limit: int | None, before: int | None) -> list[Head]:
        # The state is read from the row, where the checksum vouches for it, not from the index.
        ids = self.sql.execute(
            "SELECT id FROM games WHERE state = ? AND id < ? ORDER BY id DESC LIMIT ?",
            (state, _bound(before), _bound(limit)),
        ).fetchall()
        heads = [self.head(id) for (id,) in ids]
        if not all(head and head.state == state for head in heads):
            raise Damaged("the list of games does not match the games")
        return [head for head in heads if head]

    def known_players(self, limit: int | None) -> list[Player]:
        query = "SELECT person, game, seat FROM people ORDER BY game DESC, seat LIMIT ?"
        return [self._player(*row) for row in self.sql.execute(query, (_bound(limit),)).fetchall()]

    def ids_called(self, name: str) -> list[str]:
        return [one.id for one in self.known_players(None) if folded(one.name) == folded(name)]

    def records(self, evening: int | None = None) -> list[PlayerRecord]:
        when = "" if evening is None else "AND game IN (SELECT id FROM games WHERE evening = ?)"
        # Counted here, row by row: for a GROUP BY, SQLite would sort every row in memory.
        results: dict[str, dict[tuple[str, str, str], list[Any]]] = {}
        name_of = lru_cache(maxsize=1)(self._name_of)
        for key, game, seat, side, role, won in self.sql.execute(
            "SELECT person, game, seat, side, role, won FROM seats "
            f"WHERE role IS NOT NULL {when} ORDER BY game DESC",
            () if evening is None else (evening,),
        ):
            if not (isinstance(side, str) and isinstance(role, str) and isinstance(won, int)):
                raise Damaged("a result is unreadable")
            played = name_of(game), side, role
            result = results.setdefault(key, {}).setdefault(played, [game, seat, 0, 0])
            result[2] += won
            result[3] += 1
        records = [self._record(key, rows) for key, rows in results.items()]
        return sorted(records, key=lambda r: (-r.wins, r.games, r.name.casefold()))

    def games_of(self, evening: int) -> list[SavedGame]:
        """The finished ones, in order."""
        heads = self._heads("WHERE evening = ? AND +state = ? ORDER BY id", evening, FINISHED)
        return [head.game(self.lines(head)) for head in heads]

    def head(self, id: int) -> Head | None:
        if not isinstance(id, int):
            raise Damaged("a game has no number")
        return next(self._heads("WHERE id = ?", _bound(id)), None)

    def lines(self, head: Head) -> list[str]:
        lines = self._stored_lines(head.id)
        head.check(lines)
        return lines

    def salvage(self) -> list[tuple[Head, list[str]]]:
        """The games of a damaged store that are still whole."""
        ids = set()
        whole = []
        with suppress(*FAULTS):
            self.sql.execute("PRAGMA writable_schema = ON")  # reads a file that is cut short
        for route in ("NOT INDEXED", "NOT INDEXED ORDER BY id DESC", "INDEXED BY games_by_state"):
            with suppress(*FAULTS):
                for (id,) in self.sql.execute(f"SELECT id FROM games {route}"):
                    ids.add(id)
        for id in sorted(id for id in ids if isinstance(id, int)):
            with suppress(*FAULTS):
                if head := self.head(id):
                    whole.append((head, self.lines(head)))
        return whole

    def _latest(self) -> Head | None:
        return next(self._heads("ORDER BY id DESC LIMIT 1"), None)

    def _heads(self, clause: str, *values: object) -> Iterator[Head]:
        query = f"SELECT id, state, evening, facts, checksum FROM games {clause}"
        return map(Head.read, self.sql.execute(query, values).fetchall())

    def _stored_lines(self, id: int) -> list[str]:
        query = "SELECT entry FROM entries WHERE game = ? ORDER BY number"
        return [line for (line,) in self.sql.execute(query, (id,))]

    def _player(self, key: str, game: int, seat: int) -> Player:
        head = self.head(game)
        table = head.players + head.earlier if head else ()
        player = dict(enumerate(table, start=1)).get(seat)
        if player is None or person(player.id) != key:
            raise Damaged("the list of players does not match the games")
        return player

    def _name_of(self, game: int) -> str:
        """Spares `records` the reading of whole rows."""
        query = "SELECT json_extract(facts, '$.game') FROM games WHERE id = ? AND json_valid(facts)"
        (name,) = self.sql.execute(query, (game,)).fetchone() or (None,)
        if not isinstance(name, str):
            raise Damaged("a result belongs to no game")
        return name

    def _record(self, key: str, results: dict[tuple[str, str, str], list[Any]]) -> PlayerRecord:
        by_game: dict[str, dict[str, tuple[int, int]]] = {}
        by_side: dict[str, tuple[int, int]] = {}
        by_role: dict[str, tuple[int, int]] = {}
        for (game, side, role), (_, _, wins, games) in results.items():
            own = by_game.setdefault(game, {})
            for counts, name in ((by_side, side), (by_role, role), (own, role)):
                won, played = counts.get(name, (0, 0))
                counts[name] = (won + wins, played + games)
        wins = sum(won for won, _ in by_side.values())
        games = sum(played for _, played in by_side.values())
        last_game, last_seat, *_ = next(iter(results.values()))
        name = self._player(key, last_game, last_seat).name
        for row in self.sql.execute("SELECT * FROM people WHERE person = ?", (key,)).fetchall():
            if folded(newest := self._player(*row).name) != folded(name):  # renamed since
                name = newest
        return PlayerRecord(name, games, wins, by_side, by_role, by_game)

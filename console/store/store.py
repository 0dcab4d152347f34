"""The store as the console uses it, from one thread."""

import json
import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from queue import Empty, Queue
from typing import Any, TypeVar

from console.players import Player
from console.store.database import Database
from console.store.evenings import Age, Clock, Moment, age_of, same_evening
from console.store.faults import cause
from console.store.keeper import Change, Keeper
from console.store.reading import Reader
from console.store.rows import (
    ABANDONED,
    FINISHED,
    WAITING,
    seating_row,
    traces_of_game,
    traces_of_player,
    without,
)
from console.store.saved import PlayerRecord, SavedGame, SavedSeating, Summary
from engine.game import Setup
from engine.journal import Entry

T = TypeVar("T")
log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0


def open_store(folder: Path | None, *, threaded: bool, clock: Clock | None = None) -> "Store":
    """None saves nothing. Raises StoreBusy; any other fault shows in `Store.trouble`."""
    return Store(Keeper(folder), threaded=threaded, clock=clock)


def _copy(data: Mapping[str, Any]) -> dict[str, Any]:
    copy: dict[str, Any] = json.loads(json.dumps(dict(data)))
    return copy


def _last_played(game: SavedGame) -> Moment:
    if game.played is not None:
        return game.played
    started = datetime.fromisoformat(game.started).timestamp()
    return Moment(boot="", uptime=0, date=started, date_is_sure=True, mid_game=False)


class Store:
    """The saved games. If threaded, a write returns at once and a read waits for the writes."""

    def __init__(self, keeper: Keeper, *, threaded: bool, clock: Clock | None = None) -> None:
        self._keeper = keeper
        self._clock = clock or Clock()
        self._turn = threading.Lock()  # to use the keeper
        self._queue: Queue[Callable[[], None] | None] = Queue()
        self._writer: threading.Thread | None = None
        self._playing: SavedGame | None = None
        self._deleted: set[str] = set()  # guests' ids
        self._last_game, self._last_evening = keeper.read(Reader.highest)
        if threaded:
            self._writer = threading.Thread(target=self._work, name="store", daemon=True)
            self._writer.start()

    @property
    def trouble(self) -> str | None:
        """One of not_saving, set_aside and newer, or None."""
        return self._keeper.trouble

    @property
    def settled(self) -> bool:
        """Every write so far has been committed, or has failed."""
        return not self._queue.unfinished_tasks

    @property
    def is_scrubbed(self) -> bool:
        """Nothing that was deleted is left on the disk."""
        return self._keeper.is_scrubbed

    def take_losses(self) -> list[str]:
        """The keys of `faults.LOSSES` that nobody has been told of yet."""
        losses = self._keeper.losses
        return list(dict.fromkeys(losses.pop(0) for _ in range(len(losses))))

    def later(self, work: Callable[[], T]) -> Future[T]:
        """Does slow work after the writes so far, off the caller's thread. It may read."""
        result: Future[T] = Future()

        def job() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

        if self._writer is None:
            job()
        else:
            self._queue.put(job)
        return result

    def flush(self) -> None:
        """Waits until settled, and tries the disk again if it has failed."""
        self._wait_for_writes()
        with self._turn:
            self._keeper.catch_up(scrub=True)

    def close(self) -> None:
        self._note_a_meant_stop()
        if self._writer is not None:
            self._queue.put(None)
            self._writer.join()
            self._writer = None
        self._keeper.close()

    def tonight(self) -> int:
        """The evening of the latest game, or the next one if that is over."""
        latest = self._playing or self.last_table()
        if latest and same_evening(_last_played(latest), self._clock.now()):
            return latest.evening
        return self._last_evening + 1

    def new_evening(self) -> int:
        self._last_evening += 1
        return self._last_evening

    def begin(
        self, setup: Setup, players: Sequence[Player], journal: Sequence[Entry], evening: int
    ) -> int:
        """The new game's id. A game that was waiting is abandoned."""
        self._last_game += 1
        self._last_evening = max(self._last_evening, evening)
        game = SavedGame(
            id=self._last_game,
            game=setup.game.name,
            version=setup.game.version,
            rules=_copy(setup.rules),
            players=tuple(players),
            journal=list(journal),
            notes={},
            started=datetime.now().astimezone().isoformat(timespec="seconds"),
            evening=evening,
            sides=dict(setup.game.sides),
            villains=setup.game.villains,
            cast=setup.cast,
            goals=dict(setup.goals),
            played=self._clock.now(),
        )
        self._put(game, WAITING)
        return game.id

    def save(
        self,
        id: int,
        journal: Sequence[Entry],
        notes: Mapping[str, Any],
        players: Sequence[Player] = (),
        earlier: Sequence[Player] = (),
    ) -> None:
        """One transaction. Like `reseat` and `finish`, it does nothing unless this game waits."""
        if game := self._in_play(id):
            saved = replace(game, journal=list(journal), notes=_copy(notes))
            if saved != game:  # looking at a game does not make it any newer
                saved = self._played_now(saved, mid_game=True)
            if players:
                saved = replace(saved, players=tuple(players), earlier=tuple(earlier))
            self._put(saved, WAITING)

    def reseat(self, id: int, players: Sequence[Player]) -> None:
        if game := self._in_play(id):
            self._put(replace(game, players=tuple(players)), WAITING)

    def save_seating(self, seating: SavedSeating, *, stopped: bool = False) -> None:
        row = seating_row(seating, self._clock.now()._replace(mid_game=not stopped))
        self._write(Change(lambda database: database.put_seating(row), touches_games=False))

    def seating(self) -> SavedSeating:
        """Empty once its evening is over."""
        saved = self._read(Reader.seating)
        return saved[0] if saved and same_evening(saved[1], self._clock.now()) else SavedSeating()

    def finish(self, id: int) -> None:
        """Moves the game into the history. One whose saved journal has no end is abandoned."""
        if game := self._in_play(id):
            if game.winner:
                self._put(self._played_now(game, mid_game=False), FINISHED)
            else:
                stopped = game.played and game.played._replace(mid_game=False)
                self._put(replace(game, played=stopped), ABANDONED)

    def take_up(self, game: SavedGame) -> int:
        """Makes an abandoned game the one that waits. Only the latest can, so it gets a new id."""
        evening = self.tonight()
        if waiting := self.waiting():
            self.finish(waiting.id)
        self._last_game += 1
        self._last_evening = max(self._last_evening, evening)
        moved = replace(game, id=self._last_game, evening=evening, played=self._clock.now())

        def move(database: Database) -> None:
            database.delete_game(game.id)
            database.put(moved, WAITING)

        self._write(Change(move))
        self._put(moved, WAITING)
        return moved.id

    def delete_game(self, id: int) -> None:
        if (head := self._read(lambda reader: reader.head(id))) is None:
            return
        if self._playing and self._playing.id == id:
            self._playing = None
        traces = traces_of_game(head.facts["started"])
        self._write(Change(lambda database: database.delete_game(id), erases=traces))
        if self._playing:
            self._put(self._playing, WAITING)

    def delete_player(self, name: str) -> None:
        """Their record goes, and their seats in all games lose the name."""
        ids = self._read(lambda reader: reader.ids_called(name))
        self._deleted.update(ids)
        seating = SavedSeating(*(without(ids, group) for group in self.seating()))
        row = seating_row(seating, self._clock.now())

        def delete(database: Database) -> None:
            for id in ids:
                database.delete_guest(id)
            database.put_seating(row)

        self._write(Change(delete, erases=traces_of_player(name, ids)))
        if game := self._playing:
            players, earlier = without(ids, game.players), without(ids, game.earlier)
            self._put(replace(game, players=players, earlier=earlier), WAITING)

    def without_the_deleted(self, players: Sequence[Player]) -> list[Player]:
        """For a table that was held in memory meanwhile."""
        return list(without(self._deleted, players))

    def waiting(self) -> SavedGame | None:
        game = self._read(Reader.waiting)
        if game and not self._playing:
            own = replace(game, rules=_copy(game.rules), notes=_copy(game.notes))
            self._playing = replace(own, journal=list(game.journal))
        return game

    def game(self, id: int) -> SavedGame | None:
        """Finished games only."""
        return self._read(lambda reader: reader.game(id))

    def abandoned(self, id: int) -> SavedGame | None:
        return self._read(lambda reader: reader.abandoned(id))

    def unfinished(self, limit: int, before: int | None = None) -> list[SavedGame]:
        """Abandoned games, newest first, without their journals and notes."""
        return self._read(lambda reader: reader.unfinished(limit, before))

    def age(self, game: SavedGame) -> Age:
        """Of its last save."""
        return age_of(game.played, self._clock.now())

    def last_table(self) -> SavedGame | None:
        """The latest game begun, without its journal and notes."""
        return self._read(Reader.last_table)

    def history(self, limit: int, before: int | None = None) -> list[Summary]:
        """Finished games, newest first. `before` is the last id of the previous page."""
        return self._read(lambda reader: reader.history(limit, before))

    def records(self, evening: int | None = None) -> list[PlayerRecord]:
        """Most wins first, and of those the fewest games."""
        return self._read(lambda reader: reader.records(evening))

    def games_of(self, evening: int) -> list[SavedGame]:
        return self._read(lambda reader: reader.games_of(evening))

    def known_players(self, limit: int | None) -> list[Player]:
        """Named people, most recent first, each as they last sat."""
        return self._read(lambda reader: reader.known_players(limit))

    def _played_now(self, game: SavedGame, *, mid_game: bool) -> SavedGame:
        """A game that goes on after its evening has ended belongs to the new one."""
        now = self._clock.now()._replace(mid_game=mid_game)
        if same_evening(_last_played(game), now):
            return replace(game, played=now)
        return replace(game, played=now, evening=self.new_evening())

    def _note_a_meant_stop(self) -> None:
        """Without a sure date, only this tells a table that has broken up from a power cut."""
        if self._clock.now().date_is_sure:
            return
        game = self._playing
        if game and game.played and game.played.mid_game:
            self._put(replace(game, played=game.played._replace(mid_game=False)), WAITING)
        if any(seating := self.seating()):
            self.save_seating(seating, stopped=True)

    def _in_play(self, id: int) -> SavedGame | None:
        if self._playing is None:
            self.waiting()
        return self._playing if self._playing and self._playing.id == id else None

    def _put(self, game: SavedGame, state: str) -> None:
        self._playing = game if state == WAITING else None
        self._write(Change(lambda database: database.put(game, state), game.id))

    def _write(self, change: Change) -> None:
        if self._writer is None:
            self._keeper.write(change)
        else:
            self._queue.put(partial(self._guarded, change))

    def _wait_for_writes(self) -> None:
        if threading.current_thread() is not self._writer:
            self._queue.join()

    def _read(self, question: Callable[[Reader], T]) -> T:
        self._wait_for_writes()
        with self._turn:
            return self._keeper.read(question)

    def _work(self) -> None:
        while True:
            try:
                job = self._queue.get(timeout=RETRY_SECONDS)
            except Empty:
                self._guarded(None)
                continue
            if job is not None:
                job()
            self._queue.task_done()
            if job is None:
                return
            if self._queue.empty():
                self._keeper.sync_receipt()

    def _guarded(self, change: Change | None) -> None:
        """If the writer died, the game would wait for ever to be settled."""
        with self._turn:
            try:
                if change is None:
                    self._keeper.catch_up()
                else:
                    self._keeper.write(change)
            except Exception as error:
                if self._keeper.trouble != "not_saving":
                    log.error("the games are not being saved: %s", cause(error))
                self._keeper.trouble = "not_saving"

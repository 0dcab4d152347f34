"""Chooses the events of a finished game that are worth retelling."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from console.games import GAMES, narrator_of
from console.store import SavedGame
from console.words.takeovers import Aside, Takeovers
from engine.hindsight import Lock, hindsight
from engine.judge import Judge, swings
from engine.protocol import Event, Kind, Refused

_TURNING_POINTS = 3
_LEAST_TURN = 0.12  # of the odds
_LEAST_TOLD = 0.04
_MOST_ALIKE = 2


class Drama(NamedTuple):
    """A game in hindsight, with how much each event mattered."""

    events: Sequence[Event]
    weights: Sequence[float]

    def turning_points(self, tellable: Collection[int]) -> list[int]:
        """Of these places, in order. Where the odds never swung, it is who was put out."""
        turns = self._weightiest(tellable, _TURNING_POINTS, _LEAST_TURN)
        outs = (place for place in tellable if self.events[place].kind is Kind.OUT)
        return turns or self._weightiest(outs, 1, 0)

    def outline(self, tellable: Sequence[int], most: int) -> list[int]:
        """The turning points, and as much of the rest as there is room for."""
        turns = self.turning_points(tellable)
        rest = self._weightiest(tellable, most, _LEAST_TOLD, every_out=True)
        rest = sorted(set(rest) - set(turns), key=self.weights.__getitem__, reverse=True)
        return sorted([*turns, *rest][:most])

    def _weightiest(
        self, places: Iterable[int], most: int, least: float, *, every_out: bool = False
    ) -> list[int]:
        ranked = sorted(places, key=lambda place: (self.weights[place], place), reverse=True)
        events = [self.events[place] for place in ranked]
        chosen = [
            place
            for place, event, is_fresh in zip(ranked, events, fresh(events), strict=True)
            if self.weights[place] >= least
            and (is_fresh or (every_out and event.kind in (Kind.OUT, Kind.NEWS)))
        ]
        return sorted(chosen[:most])


def fresh(events: Sequence[Event]) -> list[bool]:
    """False for one that repeats an earlier one, or whose like has come often enough."""
    alike: Counter[tuple[Kind, str, int]] = Counter()
    seen = set()
    verdicts = []
    for event in events:
        like = event.kind, event.name, event.number
        same = like, event.seats, event.cards
        is_fresh = same not in seen and alike[like] < _MOST_ALIKE
        alike[like] += is_fresh
        seen.add(same)
        verdicts.append(is_fresh)
    return verdicts


def in_hindsight(saved: SavedGame) -> list[Event]:
    locks = [Lock(*lock) for lock in saved.notes.get("locks", ())]
    narrator = narrator_of(saved.game)
    events = saved.events
    if saved.notes.get("asides"):
        events = takeovers_of(saved).in_match(events, narrator.story(events, saved.rules))
    return hindsight(narrator, events, locks)


def takeovers_of(saved: SavedGame) -> Takeovers:
    return Takeovers([Aside(*aside) for aside in saved.notes.get("asides", ())], saved.earlier)


def drama_of(saved: SavedGame) -> Drama:
    """Slow for a long game, so never on the loop."""
    events = in_hindsight(saved)
    if saved.roles and (judge := judge_of(saved)):
        return Drama(events, swings(judge, events))
    return Drama(events, [_LEAST_TURN * (one.kind in (Kind.TURNING, Kind.OUT)) for one in events])


def judge_of(saved: SavedGame) -> Judge | None:
    """None if the game is no longer installed, or has other rules now."""
    game = GAMES.get(saved.game)
    if game is None or game.version != saved.version:
        return None
    try:
        return game.judge(game.set_up(len(saved.players), saved.rules), saved.roles)
    except Refused:
        return None

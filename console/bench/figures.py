"""Every figure and its target. One that depends on the machine is a ratio to a baseline."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from console.bench import (
    answers,
    bots,
    commands,
    handsets,
    live,
    menus,
    pads,
    phones,
    screen,
    store,
)
from console.bench.clock import yardstick_ms
from console.bench.rig import deal, mock_box, percentile
from console.bench.table_time import SEATS, Table, longest_times, opening_time
from console.games import DEFAULT, GAMES
from console.loop.headless import run_headless
from console.words.languages import BUILT_IN

# The deal, a night and a ballot, in seconds.
TABLE_TIMES = {
    Table(9): (55, 85, 20),
    Table(21): (75, 140, 35),
    Table(9, night="quick"): (55, 45, 20),
    Table(21, night="quick"): (75, 62, 35),
    Table(21, seats="mixed"): (85, 140, 40),
    Table(9, seats="phone"): (25, 45, 15),
    Table(21, seats="phone"): (25, 45, 15),
}
_OPENINGS = {Table(9, night="quick"): 260}
_HISTORY = {"history": 150, "history --players": 150, "history --delete-player": 400}


class Figure(NamedTuple):
    """One measurement, with its target and what it is compared with."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    baseline: str = ""

    @property
    def met(self) -> bool:
        if self.at_least is not None:
            return self.value >= self.at_least
        return self.at_most is None or self.value <= self.at_most


def _p99(name: str, times: Sequence[float], at_most: float | None = None) -> Figure:
    about = f"median {percentile(times, 0.5):.1f} of {len(times)}"
    return Figure(f"{name}, p99", percentile(times, 0.99), "ms", at_most, baseline=about)


def _ratio(name: str, ours: float, bare: float, at_most: float | None, unit: str = "ms") -> Figure:
    about = f"{ours:.1f} {unit} against {bare:.1f}"
    return Figure(name, ours / bare, "× baseline", at_most, baseline=about)


def _work(name: str, ms: float, at_most: float | None = None) -> Figure:
    return _ratio(name, ms, yardstick_ms(), at_most)._replace(unit="yardsticks")


def _start() -> Iterator[Figure]:
    yield _ratio("Start and exit", *live.start_ms(), 2.6)


def _idle() -> Iterator[Figure]:
    yield _ratio("Idle, 21 seats", live.idle_percent(), live.bare_idle_percent(), 4, "%")


def _frame() -> Iterator[Figure]:
    frames = list(screen.frames())
    bare = screen.bare_frame_ms()
    yield _ratio("Frame, turned, p99", percentile([one.ms for one in frames], 0.99), bare, 3.5)
    firsts = [frame.ms for frame in frames if frame.is_new]
    yield _ratio("First frame of a picture, p99", percentile(firsts, 0.99), bare, 6)


def _handsets() -> Iterator[Figure]:
    """These follow from how often the buttons are read, more than from the machine."""
    yield _p99("Press to light", live.press_to_light_ms(), 30)
    yield _p99("Press to light, from rest", live.press_to_light_ms(from_rest=True), 30)
    yield _p99("Press to screen", answers.press_to_screen_ms(), 40)
    yield Figure("Bus use at 100 kHz", 100 * handsets.bus_use(), "%", 60)


def _phones() -> Iterator[Figure]:
    yield _p99("Tap to answer, 21 phones", phones.tap_to_answer_ms(), 50)
    yield Figure("A phone's first load", phones.first_load_kb(), "KB", 300)


def _pads() -> Iterator[Figure]:
    yield _p99("Press to rumble, 21 pads", pads.press_to_rumble_ms(), 30)
    yield _p99("Press to rumble, from rest", pads.press_to_rumble_ms(from_rest=True), 30)
    yield _ratio("Idle, 21 pads", pads.idle_percent(), live.bare_idle_percent(), 4, "%")


def _memory() -> Iterator[Figure]:
    if sys.platform == "linux":
        done = subprocess.run(
            [sys.executable, "-m", "console.bench.memory"], capture_output=True, check=True
        )
        settled, latest, lobby, peak = json.loads(done.stdout)
        yield Figure("Memory in the lobby", lobby, "MB", 60)
        yield Figure("Memory, 100 games", peak, "MB", 100, baseline=f"{latest:.1f} between games")
        yield Figure(
            "Memory growth", latest - settled, "MB", 3, baseline="from game 20 to game 100"
        )
    else:
        print("nattbord: memory is measured on Linux only", file=sys.stderr)


def _games() -> Iterator[Figure]:
    started = perf_counter()
    deal(box := mock_box(), DEFAULT, 21)
    run_headless(box)
    yield _work("Headless game, 21 seats", 1000 * (perf_counter() - started), 300)
    for table, targets in TABLE_TIMES.items():
        times = {code: longest_times(table._replace(language=code)) for code in BUILT_IN}
        for part, target in zip(("deal", "night", "ballot"), targets, strict=True):
            each = {code: parts[part] for code, parts in times.items()}
            about = ", ".join(f"{code} {seconds}" for code, seconds in each.items())
            yield Figure(f"{_named(table)}: {part}", max(each.values()), "s", target, None, about)


def _tables() -> Iterator[Figure]:
    """Each game on each kind of seat."""
    tables = [Table(9, game, seats) for game, seats in product(GAMES, SEATS)]
    for table in [*_OPENINGS, Table(9, seats="pad", night="quick"), *tables]:
        name = f"{_named(table)}: opening"
        yield Figure(name, opening_time(table), "s", _OPENINGS.get(table))


def _named(table: Table) -> str:
    night = ", quick" if table.night == "quick" else ""
    return f"{table.game.title()} for {table.players} by {table.seats}{night}"


def _store() -> Iterator[Figure]:
    yield _work("Resume the longest game", store.resume_ms(), 20)
    few, many = store.history_ratio()
    yield _ratio("History, 10,000 games against 10", many, few, 1.2)
    with TemporaryDirectory() as scratch:
        stop = menus.longest_stop_ms(store.fill(Path(scratch), store.MANY))
    yield _work("Longest stop in a menu, 10,000 games", stop, 10)


def _commands() -> Iterator[Figure]:
    few = commands.history_runs(store.FEW)
    for name, many in commands.history_runs(store.MANY).items():
        yield _work(f"{name}, 10,000 games", many.ms, _HISTORY[name])
        if many.peak:
            yield _ratio(f"{name}, memory", many.peak / 1024, few[name].peak / 1024, 1.3, "MB")
    for name, run in commands.game_runs():
        yield _work(name, run.ms, 800)


def _bots() -> Iterator[Figure]:
    yield _work("100 games with random bots", 100_000 / bots.games_per_second(), 16)
    yield _work("Slowest sharp decision", bots.slowest_sharp_decision_ms(), 3)
    for side, points in bots.sharp_edges(1000).items():
        yield Figure(
            f"Sharp edge, {side}", points, "points", at_least=10, baseline="over a casual side"
        )


_ALL = (_start, _idle, _frame, _handsets, _phones, _pads, _memory, _games, _tables, _store)
PARTS: dict[str, Callable[[], Iterator[Figure]]] = {
    part.__name__.lstrip("_"): part for part in (*_ALL, _commands, _bots)
}

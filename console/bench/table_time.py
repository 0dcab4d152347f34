"""How long the mechanics keep a table waiting, read from the trace of whole games."""

from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

from console.bench.rig import mock_box
from console.director.director import direct
from console.director.sitting import Sitting
from console.games import DEFAULT, GAMES
from console.loop.headless import run_headless
from console.loop.trace import Trace
from console.stand_ins import seat_guests, stand_in
from console.stand_ins.mock_pads import hand_out_pads, virtual_pads
from console.stand_ins.mock_phones import hand_out_phones
from engine.match import Match, shuffler

SEEDS = range(7)  # enough for the first night to meet every wording of a line
SEATS = ("handset", "pad", "phone", "touch", "mixed")  # the last is handsets and one phone
THINKING = 3.0  # seconds before each answer on a phone
MECHANICS = ("deal", "night", "turn", "ballot")


class Table(NamedTuple):
    """What is played, with the default cast at the normal pace, and on what."""

    players: int
    game: str = DEFAULT
    seats: str = "handset"
    night: str = "sheet"
    language: str = "en"


class Spell(NamedTuple):
    """One phase of a game."""

    round: int
    phase: str
    seconds: float


def longest_times(table: Table) -> dict[str, float]:
    """Of the first deal, night and ballot. Later ones call fewer roles and names."""
    games = [_play(table, seed, rounds=1) for seed in SEEDS]
    firsts = [{one.phase: one.seconds for one in reversed(game)} for game in games]
    return {phase: max(one[phase] for one in firsts) for phase in MECHANICS if phase in firsts[0]}


def opening_time(table: Table, rounds: int = 3) -> float:
    """All the mechanics of so many rounds, in the slowest of those games that came furthest."""
    games = [_play(table, seed, rounds) for seed in SEEDS]
    reached = [max(one.round for one in game if one.phase in MECHANICS[2:]) for game in games]
    furthest = [game for game, last in zip(games, reached, strict=True) if last == max(reached)]
    return max(map(_with_full_nights, furthest))


def _with_full_nights(game: list[Spell]) -> float:
    """Each night counts as the longest, as when no role has died."""
    nights = [one.seconds for one in game if one.phase == "night"]
    others = [one.seconds for one in game if one.phase in MECHANICS and one.phase != "night"]
    return sum(others) + len(nights) * max(nights, default=0)


def _play(table: Table, seed: int, rounds: int) -> list[Spell]:
    box = mock_box(language=table.language, seed=seed)
    box.change(night=table.night)
    trace = Trace(box)
    box.stage.audience.append(trace)
    match = Match(GAMES[table.game].set_up(table.players), shuffler(Random(seed)))
    guests = seat_guests(box, table.players)
    if table.seats == "touch":
        guests = [replace(guest, port=None) for guest in guests]
    sitting = Sitting.begin(box, match, guests, evening=1)
    round_of_row: list[int] = []

    def note_the_round() -> None:
        round_of_row.extend([sitting.room.round] * (len(trace.rows) - len(round_of_row)))

    with closing(box.store), ExitStack() as stack:
        if table.seats == "phone":
            hand_out_phones(sitting)
        elif table.seats == "mixed":
            hand_out_phones(sitting, seats=[1])
        elif table.seats == "pad":
            hand_out_pads(sitting, stack.enter_context(virtual_pads(box)), trace.rumble)
        stand_in(sitting, think=THINKING if table.seats == "phone" else 0)
        box.start(direct(sitting))
        while not box.finished and sitting.room.round <= rounds:
            run_headless(box, note_the_round, until=box.stage.now + 10)
        box.stop()
    rows = zip(round_of_row, trace.rows, strict=False)
    phases = [(number, row) for number, row in rows if row["kind"] == "phase"]
    return [
        Spell(number, row["name"], round(after["t"] - row["t"], 1))
        for (number, row), (_, after) in pairwise(phases)
        if number <= rounds
    ]

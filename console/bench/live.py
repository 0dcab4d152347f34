"""The console in real time: how fast it starts, how it idles, and how soon a press is answered."""

import compileall
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread, Timer
from time import perf_counter, process_time, sleep

import pygame

import assets
from console import pace
from console.audio.loudspeaker import open_speaker
from console.bench.rig import mock_box
from console.box import Box
from console.games import DEFAULT
from console.lobby.seating import Seating
from console.loop.live import run_live
from console.players import Player
from console.screen.window import Window
from hardware.wiring import Line

_BARE = "import pygame.display as d; d.init(); d.set_mode((1320, 576)); d.flip()"
_IDLE_SECONDS = 10.0
_PRESSES = 200
UNTIL_STILL = pace.BLINK + 0.3


def start_ms() -> tuple[float, float]:
    """The console's and a bare window's, as medians of runs that take turns."""
    times: list[list[float]] = [[], []]
    for package in ("assets", "console", "engine", "hardware"):  # as they are when installed
        compileall.compile_dir(assets.path().parent / package, quiet=2)
    with TemporaryDirectory() as data:
        ours = ["-m", "console.main", "play", "--mock", "--quit-after", "0", "--data", data]
        for _ in range(11):
            for words, taken in zip((ours, ["-c", _BARE]), times, strict=True):
                started = perf_counter()
                subprocess.run([sys.executable, *words], check=True, capture_output=True)
                taken.append(1000 * (perf_counter() - started))
    return median(times[0]), median(times[1])


def full_lobby(box: Box, size: tuple[int, int] = (800, 480)) -> Window:
    pygame.display.init()
    seating = Seating(box)
    seating.players = [Player(port=port) for port in box.ports.numbers]
    box.start(seating.take_seats(box.games[DEFAULT]))
    window = Window(box, size)
    box.step(0.0)
    window.draw()
    return window


def idle_percent() -> float:
    """Of one core, in the lobby with 21 seats polled. Sound is on, and pads are looked for."""
    with TemporaryDirectory() as data, closing(open_speaker(Path(data), "en", 7)) as speaker:
        window = full_lobby(box := mock_box(live=True, speaker=speaker))
        with closing(box.ports.pads) as pads:
            pads.open(lambda: box.ports.wake())
            return percent_at_rest(box, window)


def percent_at_rest(box: Box, window: Window) -> float:
    """From when the loop's threads have started and the box has become still."""
    started: list[float] = []
    Timer(UNTIL_STILL, lambda: started.append(process_time())).start()
    run_live(box, window, UNTIL_STILL + _IDLE_SECONDS)
    return 100 * (process_time() - started[0]) / _IDLE_SECONDS


def bare_idle_percent() -> float:
    """The baseline: an event loop at 60 Hz."""
    pygame.display.init()
    started = process_time()
    for _ in range(round(60 * _IDLE_SECONDS)):
        pygame.event.get()
        sleep(1 / 60)
    return 100 * (process_time() - started) / _IDLE_SECONDS


def press_to_light_ms(*, from_rest: bool = False) -> list[float]:
    """From a button's pin to its LED's pin, over a bus that takes its real time at 100 kHz.

    With `from_rest`, the box has become still before each press, and so polls less often.
    """
    window = full_lobby(box := mock_box(live=True, bus_hz=100_000))
    rig = box.ports.rig
    luck = Random(1)
    times: list[float] = []

    def guest() -> None:
        assert rig is not None
        for n in range(_PRESSES // 2 if from_rest else _PRESSES):
            sleep(from_rest * UNTIL_STILL + luck.uniform(0.02, 0.06))
            rig.press(port := n % 21 + 1, "blue")
            started = perf_counter()
            while not rig.is_on(port, Line.BLUE_LED) and perf_counter() < started + 1:
                sleep(0.0005)
            times.append(1000 * (perf_counter() - started))
            rig.release(port, "blue")
        window.closed = True

    Thread(target=guest, daemon=True).start()
    run_live(box, window)
    return times

"""How soon a pad's press is answered, and what pads cost while nobody presses."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random
from threading import Event, Thread
from time import perf_counter, sleep

import pygame

from console.bench.live import UNTIL_STILL, percent_at_rest
from console.bench.rig import mock_box
from console.box import Box
from console.games import DEFAULT
from console.handsets.pads.hub import Pads
from console.handsets.pads.virtual import VirtualPad, VirtualPads
from console.lobby.seating import Seating
from console.loop.live import run_live
from console.players import Player
from console.screen.window import Window
from console.stand_ins.mock_pads import device_on, plug_in

SEATS = 21
_PRESSES = 200
_BLUE = 0


@contextmanager
def _lobby(seats: int) -> Iterator[tuple[Box, Window, list[VirtualPad]]]:
    pygame.display.init()
    box = mock_box(live=True)
    with closing(VirtualPads()) as virtual, closing(Pads(only=virtual)) as pads:
        box.ports.use_pads(pads)
        pads.open(lambda: box.ports.wake())
        ports = []
        for _ in range(seats):
            box.stage.now += 1  # in real time, pads are not looked for at every step
            ports += plug_in(box, virtual)
        seating = Seating(box)
        seating.players = [Player(port=port) for port in ports]
        box.start(seating.take_seats(box.games[DEFAULT]))
        window = Window(box, (800, 480))
        box.step(box.stage.now)
        window.draw()
        yield box, window, [device_on(box, virtual, port) for port in ports]


def press_to_rumble_ms(*, from_rest: bool = False) -> list[float]:
    """From SDL's virtual button to SDL's call to the motor, in a full lobby.

    With `from_rest`, the box has become still before each press.
    """
    luck = Random(1)
    times: list[float] = []
    felt = Event()
    with _lobby(SEATS) as (box, window, devices):

        def guest() -> None:
            for n in range(_PRESSES // 2 if from_rest else _PRESSES):
                sleep(from_rest * UNTIL_STILL + luck.uniform(0.02, 0.06))
                device = devices[n % SEATS]
                device.on_rumble = lambda on: felt.set() if on else None
                felt.clear()
                started = perf_counter()
                device.push(_BLUE, True)
                felt.wait(1)
                times.append(1000 * (perf_counter() - started))
                device.push(_BLUE, False)
            window.closed = True

        thread = Thread(target=guest, daemon=True)
        thread.start()
        run_live(box, window)
        thread.join()
    return times


def idle_percent() -> float:
    """Of one core, in a full lobby."""
    with _lobby(SEATS) as (box, window, _):
        return percent_at_rest(box, window)

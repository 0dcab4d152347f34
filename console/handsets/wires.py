"""The handsets on pins."""

from collections.abc import Collection
from functools import cache

from console.handsets.source import Abilities, News, Source
from hardware.handsets import Handsets
from hardware.mock import MockRig
from hardware.patterns import Pattern
from hardware.wiring import Handset, Line


@cache
def _abilities(has_leds: bool, has_motor: bool) -> Abilities:
    return Abilities(
        "handset", has_buttons=True, is_wired=True, has_leds=has_leds, has_motor=has_motor
    )


class Wires(Source):
    """The handsets of a wiring file. `rig` is set on mock pins, and `polled` ones have a thread."""

    def __init__(self, handsets: Handsets, rig: MockRig | None, polled: bool = False) -> None:
        self._handsets = handsets
        self.as_written = handsets.wiring
        self.wiring = handsets.wiring  # it gains the kinds of buzzer that the host has told
        self._rig = rig
        self._polled = polled
        self._ports = range(1, len(self.wiring.handsets) + 1)

    @property
    def ports(self) -> Collection[int]:
        return self._ports

    @property
    def lost(self) -> set[int]:
        return set(self._handsets.lost)

    @property
    def stuck(self) -> set[tuple[int, str]]:
        return set(self._handsets.stuck)

    def handset(self, port: int) -> Handset:
        return self.wiring.handsets[port - 1]

    def abilities(self, port: int) -> Abilities:
        handset = self.handset(port)
        return _abilities(handset.has_leds, handset.has_motor)

    def take(self) -> list[News]:
        return list(self._handsets.take())

    def play(self, port: int, line: Line, pattern: Pattern, start: float) -> None:
        self._handsets.play(port, line, pattern, start)

    def stop(self, port: int, line: Line) -> None:
        self._handsets.stop(port, line)

    def step(self, now: float) -> None:
        if not self._polled:
            self._handsets.step(now)

    def drive(self, now: float) -> None:
        if not self._polled:
            self._handsets.step(now, poll=False)

    def next_change(self, now: float) -> float | None:
        return None if self._polled else self._handsets.next_change(now)

    def all_off(self) -> None:
        self._handsets.all_off()

    def push(self, port: int, colour: str, down: bool) -> None:
        if self._rig is None:
            raise ValueError("real buttons take real fingers")
        if down:
            self._rig.press(port, colour)
        else:
            self._rig.release(port, colour)

"""What every kind of handset must provide."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar, NamedTuple

from hardware.handsets import Edge, Fault
from hardware.patterns import Pattern
from hardware.wiring import Line


class Reply(NamedTuple):
    """A phone has joined, answered, gone out of reach or come back."""

    port: int


class OtherButton(NamedTuple):
    """A pad that has no seat yet was pressed on a button that is neither blue nor red."""

    port: int
    button: int


News = Edge | Fault | Reply | OtherButton


class Abilities(NamedTuple):
    """What a seat can do. With nothing in hand it can only reach the box's screen."""

    kind: str = "touch"  # names its means and its emblem
    has_buttons: bool = False  # a blue and a red one
    has_screen: bool = False  # of its own, which its holder can hide
    has_leds: bool = False  # that its holder can hide from the others
    has_motor: bool = False  # a piezo is none, since the whole table hears it
    has_rumble: bool = False  # a pad's motor, which is quick enough to spell out a hand
    is_wired: bool = False  # to a numbered port, by a cable that can be moved
    reconnects: bool = False  # once out of reach, it finds its seat again by itself

    @property
    def is_in_hand(self) -> bool:
        return self.has_buttons or self.has_screen


class Source(ABC):
    """Some handsets of one kind. Each has a port, a number that no other source uses."""

    dozes: ClassVar[bool] = False  # one that is lost is only asleep, which is no fault

    @property
    @abstractmethod
    def ports(self) -> Collection[int]:
        """All that it has had, the lost ones too."""

    @property
    @abstractmethod
    def lost(self) -> set[int]:
        """Those that have departed, and not come back."""

    @property
    def failed(self) -> set[int]:
        """Those that are lost by a fault."""
        return set() if self.dozes else self.lost

    @property
    @abstractmethod
    def stuck(self) -> set[tuple[int, str]]:
        """Buttons that have been down for so long that they are ignored, by port and colour."""

    @abstractmethod
    def abilities(self, port: int) -> Abilities: ...

    @abstractmethod
    def take(self) -> list[News]:
        """The presses and releases since the last call. A `Fault` is a departure or an arrival."""

    @abstractmethod
    def play(self, port: int, line: Line, pattern: Pattern, start: float) -> None:
        """Replaces what the line was doing. A line that the handset lacks does nothing."""

    def show(self, port: int, line: Line, pattern: Pattern, start: float) -> None:
        """Like `play`, for what is no secret. Only this reaches a lamp that faces the table."""
        self.play(port, line, pattern, start)

    @abstractmethod
    def stop(self, port: int, line: Line) -> None: ...

    @abstractmethod
    def step(self, now: float) -> None:
        """Reads the buttons and drives the lines, without blocking."""

    def drive(self, now: float) -> None:
        """Like `step`, when the buttons have just been read."""
        self.step(now)

    @abstractmethod
    def next_change(self, now: float) -> float | None:
        """When `step` next has work, if nobody presses."""

    @abstractmethod
    def all_off(self) -> None:
        """Takes effect with no further step."""

    @abstractmethod
    def push(self, port: int, colour: str, down: bool) -> None:
        """A mock finger. Raises ValueError where the buttons are real."""

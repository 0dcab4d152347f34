"""Which pin each line of each handset is wired to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class WiringError(Exception):
    """A wiring that cannot work. The message names the seat, the cause and the mend."""


class Line(StrEnum):
    """One wire of a handset, named as in the wiring file."""

    BLUE_BUTTON = "blue_button"
    RED_BUTTON = "red_button"
    BLUE_LED = "blue_led"
    RED_LED = "red_led"
    BUZZER = "buzzer"


class BuzzerKind(StrEnum):
    """A motor is felt by its holder alone; a piezo is heard by all."""

    MOTOR = "motor"
    PIEZO = "piezo"


BUTTONS = {"blue": Line.BLUE_BUTTON, "red": Line.RED_BUTTON}
OUTPUTS = (Line.BLUE_LED, Line.RED_LED, Line.BUZZER)


class Pin(NamedTuple):
    """One pin of the header or of an expander."""

    chip: int | None  # an expander's address, or None for the Pi's header
    number: int  # the GPIO number, or 0–15 for A0–B7

    @property
    def mask(self) -> int:
        return 1 << self.number

    def __str__(self) -> str:
        if self.chip is None:
            return f"GPIO{self.number}"
        return f"{self.chip:#x}:{'AB'[self.number // 8]}{self.number % 8}"


@dataclass(frozen=True)
class Handset:
    """The pins of one seat's buttons, LEDs and buzzer."""

    pins: Mapping[Line, Pin]
    buzzer_kind: BuzzerKind | None = None  # until it is known, the buzzer counts as no motor

    @property
    def has_leds(self) -> bool:
        return Line.BLUE_LED in self.pins and Line.RED_LED in self.pins

    @property
    def has_buzzer(self) -> bool:
        return Line.BUZZER in self.pins

    @property
    def has_motor(self) -> bool:
        return self.has_buzzer and self.buzzer_kind == BuzzerKind.MOTOR


@dataclass(frozen=True)
class Wiring:
    """Every handset of a box."""

    handsets: tuple[Handset, ...] = ()  # port n is handsets[n - 1]

    def lines(self) -> Iterator[tuple[int, Line, Pin]]:
        """Every wired line, with its port."""
        return iter(self._lines)

    @cached_property
    def _lines(self) -> list[tuple[int, Line, Pin]]:
        return [
            (port, line, handset.pins[line])
            for port, handset in enumerate(self.handsets, 1)
            for line in Line
            if line in handset.pins
        ]

    @property
    def unknown_buzzers(self) -> list[int]:
        """The ports whose buzzer may be of either kind."""
        ports = enumerate(self.handsets, 1)
        return [port for port, one in ports if one.has_buzzer and one.buzzer_kind is None]

    def with_buzzers(self, kinds: Mapping[int, BuzzerKind | None]) -> "Wiring":
        handsets = list(self.handsets)
        for port, kind in kinds.items():
            handsets[port - 1] = replace(handsets[port - 1], buzzer_kind=kind)
        return Wiring(tuple(handsets))

    @property
    def expanders(self) -> list[int]:
        return sorted({pin.chip for _, _, pin in self.lines() if pin.chip is not None})

    @property
    def header_pins(self) -> list[int]:
        return sorted(pin.number for _, _, pin in self.lines() if pin.chip is None)

    def ports_on(self, chip: int | None) -> tuple[int, ...]:
        return tuple(sorted({port for port, _, pin in self.lines() if pin.chip == chip}))

    def masks(self, chip: int | None) -> tuple[int, int]:
        """A chip's buttons and its outputs, a bit for each pin."""
        used = [(line, pin.mask) for _, line, pin in self.lines() if pin.chip == chip]
        return (
            sum(mask for line, mask in used if line not in OUTPUTS),
            sum(mask for line, mask in used if line in OUTPUTS),
        )

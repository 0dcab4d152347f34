"""The kinds of table: what each seat holds, what the others can tell of it, and who sits there.

A new kind of handset is one `Holding`, and a row of `TABLES` that uses it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from console.handsets.pads.virtual import Model
from console.handsets.wiring import load_wiring
from hardware.wiring import BUTTONS, BuzzerKind, Handset, Wiring


def _motor(full):
    return Handset(full.pins, BuzzerKind("motor"))


def _piezo(full):
    return Handset(full.pins, BuzzerKind("piezo"))


def _buttons(full):
    return Handset({line: full.pins[line] for line in BUTTONS.values()})


@dataclass(frozen=True)
class Holding:
    """What a seat plays with."""

    wire: Callable = _buttons  # what is on the seat's port, made from a full handset
    has_port: bool = True
    buzz: str = ""  # the channel in which the table hears it: "motors" or "piezos"
    pad: Model | None = None
    is_phone: bool = False


MOTOR = Holding(_motor, buzz="motors")
PIEZO = Holding(_piezo, buzz="piezos")
BUTTONS_ONLY = Holding()
NOTHING = Holding(has_port=False)
PAD = Holding(buzz="motors", pad=Model(has_light_bar=True))
STILL_PAD = Holding(pad=Model(has_motor=False))
PHONE = Holding(is_phone=True)


@dataclass(frozen=True)
class Table:
    """Its `holdings` go round the seats, over and over."""

    holdings: tuple
    eyes_free: tuple = ()
    deaf: tuple = ()
    bots: tuple = ()
    settings: dict = field(default_factory=dict)

    def holding(self, seat):
        return NOTHING if seat in self.bots else self.holdings[(seat - 1) % len(self.holdings)]

    @property
    def points(self):
        """Whether some votes are cast by pointing, which is done in the open."""
        return NOTHING in self.holdings

    def wiring(self, seats):
        if not any(holding.has_port for holding in self.holdings):
            return Wiring(())
        ports = enumerate(_full()[:seats], 1)
        return Wiring(tuple(self.holding(seat).wire(full) for seat, full in ports))

    def player(self, seat):
        """How the seat's player differs from a plain guest."""
        return {
            "port": seat if self.holding(seat).has_port else None,
            "eyes_free": seat in self.eyes_free,
            "deaf": seat in self.deaf,
            "bot": "casual" if seat in self.bots else "",
        }


TABLES = {
    "motor": Table((MOTOR,)),
    "piezo": Table((PIEZO,)),
    "buttons": Table((BUTTONS_ONLY,)),
    "touch": Table((NOTHING,)),
    "mixed": Table((MOTOR, PIEZO, BUTTONS_ONLY, NOTHING), deaf=(1,)),
    "eyes_free": Table((MOTOR,), eyes_free=(1, 2)),
    "quick": Table((MOTOR, PIEZO), deaf=(1,), eyes_free=(3,), settings={"night": "quick"}),
    "bots_unlit": Table((MOTOR,), deaf=(4,), bots=(1, 3), settings={"night_leds": False}),
}
DEVICE_TABLES = {
    "pads": Table((PAD,)),
    "pads_mixed": Table((PAD, MOTOR, STILL_PAD)),
    "phones": Table((PHONE,)),
    "phones_and_bots": Table((PHONE,), bots=(2, 5)),
    "phones_mixed": Table((PHONE, MOTOR, PHONE, PAD)),
    "one_phone": Table((MOTOR, PHONE, *[MOTOR] * 19)),
    "phones_quick": Table((PHONE, MOTOR, PAD), bots=(5,), settings={"night": "quick"}),
}
EVERY_TABLE = TABLES | DEVICE_TABLES


@cache
def _full():
    return load_wiring("expanders21").handsets

"""Reads and writes the wiring file, and refuses a wiring that cannot work."""

import tomllib
from functools import cache
from pathlib import Path

from hardware.pin_names import HOW, parse_pin
from hardware.typed_file import TypedFileError, key_name, shown, suggest
from hardware.typed_toml import read_toml
from hardware.wiring import BUTTONS, BuzzerKind, Handset, Line, Pin, Wiring, WiringError

I2C_GPIOS = (2, 3)
HIGH_AT_BOOT = range(9)
OUTPUT_ONLY = (7, 15)  # GPA7 and GPB7


@cache
def read_preset(path: Path) -> Wiring:
    """One of the box's own files, which needs no mending and which the tests have checked."""
    return _wiring(tomllib.loads(path.read_text("utf-8")))


def read_wiring(path: Path | str) -> Wiring:
    try:
        wiring = _wiring(read_toml(Path(path)))
        _check(wiring)
    except (TypedFileError, WiringError) as error:
        raise WiringError(f"{path}: {error}") from None
    return wiring


def wiring_text(wiring: Wiring) -> str:
    """A file that reads back as this wiring."""
    tables = []
    for handset in wiring.handsets:
        rows = [f'{line} = "{pin}"' for line, pin in handset.pins.items()]
        if handset.buzzer_kind:
            rows.append(f'buzzer_kind = "{handset.buzzer_kind}"')
        tables.append("\n".join(["[[seat]]", *rows, ""]))
    return "\n".join(tables) or "seat = []\n"


def _wiring(document: dict[str, object]) -> Wiring:
    for key in document:
        if key in (*Line, "buzzer_kind"):
            raise WiringError(f"{key} stands before the first seat. Put it under a [[seat]] line.")
        if key != "seat":
            raise WiringError(f"{shown(key)} is not known. Begin each seat with a [[seat]] line.")
    if "seat" not in document:
        raise WiringError("has no seats. Begin each seat with a [[seat]] line.")
    seats = document["seat"]
    if not isinstance(seats, list) or not all(isinstance(seat, dict) for seat in seats):
        raise WiringError("each seat must begin with a [[seat]] line, with two brackets.")
    handsets = []
    for port, seat in enumerate(seats, 1):
        try:
            handsets.append(_handset(seat))
        except WiringError as error:
            raise WiringError(f"seat {port}: {error}") from None
    return Wiring(tuple(handsets))


def _handset(seat: dict[str, object]) -> Handset:
    known = [*map(str, Line), "buzzer_kind"]
    values: dict[str, object] = {}
    for typed, value in seat.items():
        key = key_name(typed)
        if key not in known:
            raise WiringError(f"{shown(typed)} is not a known key. {suggest(key, known)}")
        if key in values:
            raise WiringError(f"{key} is given twice. Remove one of the two.")
        values[key] = value
    pins = {line: pin for line in Line if (pin := _pin(line, values.get(line, "")))}
    for button in BUTTONS.values():
        if button not in pins:
            raise WiringError(f"{button} is missing. Give each seat a pin for both buttons.")
    if (typed_kind := values.get("buzzer_kind")) is None:
        return Handset(pins)
    kind = typed_kind.strip().lower() if isinstance(typed_kind, str) else ""
    if kind not in list(BuzzerKind):
        raise WiringError(f'buzzer_kind {shown(typed_kind)} is not known. Use "motor" or "piezo".')
    return Handset(pins, BuzzerKind(kind))


def _pin(line: Line, value: object) -> Pin | None:
    try:
        if type(value) is int and abs(value) < 10_000:
            return parse_pin(str(value))
        if not isinstance(value, str):
            raise WiringError(f"is not a pin. {HOW}")
        return None if value.strip().lower() in ("", "none") else parse_pin(value)
    except WiringError as error:
        raise WiringError(f"{line} {shown(value)} {error}") from None


def _check(wiring: Wiring) -> None:
    uses_bus = bool(wiring.expanders)
    owners: dict[Pin, str] = {}
    for port, line, pin in wiring.lines():
        kind = wiring.handsets[port - 1].buzzer_kind
        may_be_motor = line is Line.BUZZER and kind != BuzzerKind.PIEZO
        if pin in owners:
            why = f"is already used by {owners[pin]}. Give one of them another pin."
        elif pin.chip is None and pin.number in I2C_GPIOS and uses_bus:
            why = "carries the I2C bus to the expanders. Use one of GPIO4 to GPIO27."
        elif pin.chip is not None and pin.number in OUTPUT_ONLY and line in BUTTONS.values():
            why = (
                f"(GP{str(pin)[-2:]}) can only be an output: an input there can corrupt the "
                "I2C bus. Swap it with the pin of an LED or a buzzer."
            )
        elif pin.chip is None and pin.number in HIGH_AT_BOOT and may_be_motor:
            why = "is high while the Pi boots, so the motor would run. Use one of GPIO9 to GPIO27."
        else:
            owners[pin] = f"seat {port}'s {line}"
            continue
        raise WiringError(f"seat {port}: {line} {pin} {why}")

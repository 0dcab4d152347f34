"""Opens the Pi's own pins and its I2C bus. Nothing here falls back to a mock."""

import os
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hardware.bank import Bank, HardwareError
from hardware.banks import banks_for
from hardware.expander import Bus
from hardware.handsets import Handsets
from hardware.wiring import Wiring

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, older
INSTALL = "sudo ./run install"


def open_handsets(wiring: Wiring) -> Handsets:
    """A silent expander costs only its own seats, which are lost until it answers."""
    with ExitStack() as undo:
        factory = bus = None
        if wiring.header_pins:
            factory = open_header()
            undo.callback(factory.close)
        if wiring.expanders:
            bus = open_bus()
        undo.pop_all()
    handsets = Handsets(wiring, banks_for(wiring, factory, bus))
    lost = handsets.lost_chips
    if None in lost:
        handsets.close()
        raise HardwareError(" ".join(explain_lost(wiring, lost)))
    return handsets


def explain_lost(wiring: Wiring, lost: dict[int | None, str]) -> list[str]:
    """What to say of `Handsets.lost_chips`."""
    messages = []
    if None in lost:
        messages.append(
            f"Header pins cannot be used ({lost[None]}). Stop any program that holds them, the "
            f"game too, or switch off the interface that does with: {INSTALL}"
        )
    if silent := sorted(address for address in lost if address is not None):
        seats = sorted({port for address in silent for port in wiring.ports_on(address)})
        messages.append(
            f"No expander answers at {', '.join(map(hex, silent))} (seats "
            f"{', '.join(map(str, seats))}): {lost[silent[0]]}. Check 3.3 V, ground, SDA, SCL "
            "and the address pins, and that RESET is tied to 3.3 V."
        )
    return messages


def turn_off(wiring: Wiring) -> list[str]:
    """Turns off every output that can be reached, and says what could not be."""
    from concurrent.futures import ThreadPoolExecutor

    problems = []
    expanders = {}
    try:
        if wiring.expanders:
            expanders = banks_for(wiring, None, open_bus())
    except HardwareError as error:
        problems.append(str(error))
    # Side by side: loading gpiozero takes a while, and so does a bus that hangs.
    with ThreadPoolExecutor() as pool:
        on_the_bus = pool.submit(_reset, wiring, expanders)
        _, header_outputs = wiring.masks(None)
        try:
            if header_outputs:
                problems += _reset(wiring, banks_for(wiring, open_header(), None))
        except HardwareError as error:
            problems.append(str(error))
    return on_the_bus.result() + problems


def _reset(wiring: Wiring, banks: dict[int | None, Bank]) -> list[str]:
    handsets = Handsets(wiring, banks)
    handsets.close()
    return explain_lost(wiring, handsets.lost_chips)


def open_bus() -> Bus:
    path = DEVICES / "i2c-1"
    try:
        from smbus2 import SMBus

        return SMBus(str(path), force=True)  # also from the kernel's mcp23017 overlay
    except ImportError as error:
        raise HardwareError(f"I2C expanders need Linux and smbus2: {error}.") from error
    except FileNotFoundError:
        raise HardwareError(
            f"I2C is off: there is no {path}. On a Pi, run {INSTALL} and restart."
        ) from None
    except PermissionError:
        raise HardwareError(_not_allowed(path, "i2c")) from None
    except OSError as error:
        raise HardwareError(f"{path} cannot be used as an I2C bus: {error.strerror}.") from error


def open_header() -> Any:
    """An explicit factory: gpiozero's default can pick the wrong chip, or another library."""
    lgpio = import_lgpio()
    chip = find_header_chip(lgpio)
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except Exception as error:
        raise HardwareError(f"gpiozero cannot open gpiochip{chip}: {error}.") from error


def import_lgpio() -> Any:
    mend = "On a Pi: sudo apt install python3-lgpio, then delete .venv and start again."
    try:
        # The import makes a pipe in the working folder, and fails if it cannot.
        with TemporaryDirectory(prefix="nattbord-") as scratch, chdir(scratch):
            import lgpio
    except Exception as error:
        raise HardwareError(f"lgpio cannot be loaded: {error}. {mend}") from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise HardwareError(f"The lgpio that is installed is an empty stand-in. {mend}")
    return lgpio


def find_header_chip(lgpio: Any) -> int:
    """By label: the number differs between models and between kernels."""
    paths = {
        int(digits): path
        for path in DEVICES.glob("gpiochip*")
        if (digits := path.name.removeprefix("gpiochip")).isdecimal()
    }
    seen = []
    for number, path in sorted(paths.items()):
        try:
            handle = lgpio.gpiochip_open(number)
            try:
                label = lgpio.gpio_get_chip_info(handle)[3]
            finally:
                lgpio.gpiochip_close(handle)
        except lgpio.error as error:
            label = str(error)
        if label in HEADER_LABELS:
            return number
        seen.append(f"{path.name}: {label}")
    for path in paths.values():
        if not os.access(path, os.R_OK | os.W_OK):
            raise HardwareError(_not_allowed(path, "gpio"))
    raise HardwareError(
        f"No Raspberry Pi header was found among the GPIO chips ({', '.join(seen) or 'none'}). "
        "On a PC, use --mock."
    )


def _not_allowed(path: Path, group: str) -> str:
    return f"This user may not open {path}. Run sudo adduser $USER {group}, and log in again."

"""Which of a pad's buttons are blue and red: guessed from its make, or learnt and remembered."""

import logging
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from console.disk import write_whole
from console.handsets.pads.numbering import ENCODER_PORTS
from hardware.typed_file import TypedFileError, read_json, read_text, shown
from hardware.typed_json import with_entry
from hardware.typed_values import Reader, between, read_key, switch, table

if TYPE_CHECKING:  # the file is read at the start, and SDL's pads later
    from console.handsets.pads.sdl import Joystick

FILE_NAME = "pads.json"
BUZZ_SETS = ((0x054C, 0x0002), (0x054C, 0x1000))  # wired and wireless
BUZZERS_IN_A_SET = 4
_BUZZER_BUTTONS = ("red", "yellow", "green", "orange", "blue")
# By SDL_GameControllerType.
_MAKES = {1: "xbox", 2: "xbox", 3: "dualshock", 4: "dualshock", 7: "dualsense"}
_MAKES |= {11: "joycon", 12: "joycon"}
_BUTTON_KEYS: dict[str, Reader] = {"blue": between(0, 999), "red": between(0, 999)}
_KEYS = _BUTTON_KEYS | {"motor": switch}
_SEAT_KEYS = _BUTTON_KEYS | {"port": between(ENCODER_PORTS[0], ENCODER_PORTS[-1])}

Seats = dict[int, tuple[int, int]]  # an encoder's blue and red buttons, by port

log = logging.getLogger("nattbord")


class Layout(NamedTuple):
    """One seat's buttons, by their numbers on the device."""

    make: str  # names the text that tells a player which they are
    blue: tuple[int, ...]
    red: tuple[int, ...]
    has_motor: bool = True  # False for a pad that claims one, and was not felt


def is_buzz_set(joystick: "Joystick") -> bool:
    return (joystick.vendor, joystick.product) in BUZZ_SETS


def buzzer_buttons(place: int) -> range:
    return range(place * len(_BUZZER_BUTTONS), (place + 1) * len(_BUZZER_BUTTONS))


def buzzer_layout(place: int) -> Layout:
    button = dict(zip(_BUZZER_BUTTONS, buzzer_buttons(place), strict=True))
    return Layout("buzzer", (button["blue"],), (button["red"],))


def guess(joystick: "Joystick") -> Layout | None:
    """By colour where the buttons have one, by sign on a DualSense, and else by place."""
    numbers = {name: int(n) for name, n in re.findall(r",([abx]):b(\d+)", joystick.mapping)}
    numbers = {name: n for name, n in numbers.items() if n < joystick.buttons}
    if "a" not in numbers or "b" not in numbers:
        return None
    bottom = numbers["a"]
    right = numbers["b"]
    make = _MAKES.get(joystick.type, "plain")
    if make == "dualsense":
        return Layout(make, blue=(right,), red=(bottom,))
    if make == "xbox" and "x" in numbers:  # X is the blue one, but thumbs go to A
        return Layout(make, blue=(numbers["x"], bottom), red=(right,))
    return Layout(make, blue=(bottom,), red=(right,))


class Learnt:
    """A layout for each model, and seats for each encoder. With no folder, none is saved."""

    def __init__(self, data: Path | None = None) -> None:
        self._path = None if data is None else data / FILE_NAME
        self._layouts: dict[str, Layout] = {}
        self.encoders: dict[str, Seats] = {}  # by "model@socket"; a gamepad there has none
        self.faults: list[str] = []  # a faulty entry costs no other
        self.unsaved = ""  # why the latest layout is not in the file
        try:
            entries = self._entries()
        except TypedFileError as error:
            entries = {}
            self.faults.append(f"{self._path}: {error}")
        for model, entry in entries.items():
            try:
                if "@" in model:
                    self.encoders[model] = self._seats_of(entry)
                else:
                    self._layouts[model] = _layout_of(entry)
            except TypedFileError as error:
                self.faults.append(f"{self._path}: in {shown(model)}: {error}")

    def _entries(self) -> dict[str, Any]:
        return read_json(self._path) if self._path and os.path.lexists(self._path) else {}

    def _seats_of(self, entry: object) -> Seats:
        if not isinstance(entry, list):
            raise TypedFileError('List its seats, as in [{"port": 101, "blue": 0, "red": 1}].')
        seats: Seats = {}
        for seat in entry:
            given = _with_buttons(seat, _SEAT_KEYS)
            port = given.get("port")
            if not port or any(port in some for some in (seats, *self.encoders.values())):
                raise TypedFileError("Give each seat a port of its own.")
            buttons = (given["blue"], given["red"])
            if any(button in pair for pair in seats.values() for button in buttons):
                raise TypedFileError(f"Port {port} has a button of another seat.")
            seats[port] = buttons
        return seats

    def layout_of(self, joystick: "Joystick") -> Layout | None:
        layout = self._layouts.get(joystick.model)
        if layout and max(*layout.blue, *layout.red) < joystick.buttons:
            return layout
        return guess(joystick)

    def remember(self, model: str, layout: Layout) -> None:
        self._layouts[model] = layout
        entry = {"blue": layout.blue[0], "red": layout.red[0], "motor": layout.has_motor}
        self._save({model: entry})

    def remember_encoders(self, changes: dict[str, Seats | None]) -> None:
        """None forgets one."""
        entries: dict[str, Any] = dict.fromkeys(changes)
        for key, seats in changes.items():
            self.encoders.pop(key, None)
            if seats is not None:
                self.encoders[key] = seats
                entries[key] = [
                    {"port": port, "blue": blue, "red": red} for port, (blue, red) in seats.items()
                ]
        self._save(entries)

    def _save(self, changes: dict[str, Any]) -> None:
        """Changes these entries of the file as it is now, unless that cannot be read."""
        self.unsaved = ""
        if self._path is None:
            return
        try:
            self._entries()
            text = read_text(self._path) if os.path.lexists(self._path) else "{}\n"
            for key, entry in changes.items():
                text = with_entry(text, key, entry)
            write_whole(self._path, text)
        except (TypedFileError, OSError) as error:
            self.unsaved = f"{self._path}: {getattr(error, 'strerror', error)}"
            log.warning("a pad's buttons were not saved: %s", self.unsaved)


def _with_buttons(entry: object, keys: dict[str, Reader]) -> dict[str, Any]:
    given = dict(read_key(*item, keys, "a pad's key") for item in table(entry).items())
    if "blue" not in given or "red" not in given or given["blue"] == given["red"]:
        raise TypedFileError("Give blue and red two different button numbers.")
    return given


def _layout_of(entry: object) -> Layout:
    given = _with_buttons(entry, _KEYS)
    return Layout("learnt", (given["blue"],), (given["red"],), given.get("motor", True))

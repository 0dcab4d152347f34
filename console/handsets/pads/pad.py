"""What one player holds: a gamepad, one buzzer of a set, or one seat of an encoder."""

from collections.abc import Iterator

from console.handsets.pads import lamps, layouts
from console.handsets.pads.layouts import Layout, Learnt
from console.handsets.pads.sdl import Joystick
from console.handsets.source import OtherButton
from hardware.debounce import Debouncer
from hardware.handsets import Edge

STRENGTH = 0x8000  # half: a pad is louder than a coin motor
_COLOURS = ("blue", "red")  # in the order of the debouncer's bits
_LIGHT_BAR = {"": (12, 6, 0), "blue": (0, 0, 255), "red": (255, 0, 0)}  # at rest, a faint glow


class Pad:
    """Two buttons, and perhaps a motor and a lamp."""

    def __init__(self, joystick: Joystick, layout: Layout | None, place: int | None = None) -> None:
        """`place` is a buzzer's in its set."""
        self.joystick = joystick
        self.layout = layout  # None until it has been learnt
        self.lamp = None if place is None else lamps.find_lamp(joystick.path, place)
        self._buttons = range(joystick.buttons) if place is None else layouts.buzzer_buttons(place)
        self._others = self._others_down()
        self.debouncer = Debouncer(self._colours_down())
        self._rumbling = False
        self._shining: str | None = None
        self.shine("")

    @property
    def has_motor(self) -> bool:
        return self.joystick.has_rumble and (self.layout is None or self.layout.has_motor)

    @property
    def stuck(self) -> list[str]:
        return [colour for bit, colour in enumerate(_COLOURS) if self.debouncer.stuck >> bit & 1]

    def change_layout(self, layout: Layout | None) -> None:
        """What is down now counts for nothing."""
        self.layout = layout
        self._others = self._others_down()
        self.debouncer = Debouncer(self._colours_down())

    def edges(self, port: int, now: float) -> list[Edge]:
        down = self._colours_down()
        if down == self.debouncer.down and now < self.debouncer.due:
            return []
        return _edges(port, self.debouncer.sample(down, now))

    def let_go(self, port: int, now: float) -> list[Edge]:
        """The releases that are owed when it leaves this port."""
        return _edges(port, self.debouncer.let_go(now))

    def other_presses(self, port: int) -> list[OtherButton]:
        before = self._others
        self._others = self._others_down()
        return [OtherButton(port, button) for button in sorted(self._others - before)]

    def push(self, colour: str, down: bool) -> None:
        """A mock finger finds no colour on a pad that is not learnt."""
        if self.layout:
            self.joystick.push(getattr(self.layout, colour)[0], down)

    def rumble(self, seconds: float) -> None:
        """For at most so long; 0 stops it."""
        if self.has_motor and (seconds or self._rumbling):
            self._rumbling = seconds > 0
            self.joystick.rumble(STRENGTH if seconds else 0, seconds)

    def shine(self, colour: str) -> None:
        if colour == self._shining:
            return
        self._shining = colour
        if self.lamp:
            lamps.switch(self.lamp, bool(colour))
        elif self.joystick.has_light_bar:
            self.joystick.light(_LIGHT_BAR[colour])

    def _colours_down(self) -> int:
        if self.layout is None:
            return 0
        is_down = self.joystick.is_down
        return any(map(is_down, self.layout.blue)) | any(map(is_down, self.layout.red)) << 1

    def _others_down(self) -> set[int]:
        coloured = (*self.layout.blue, *self.layout.red) if self.layout else ()
        return {n for n in self._buttons if n not in coloured and self.joystick.is_down(n)}


def _edges(port: int, changes: list[tuple[int, bool, float]]) -> list[Edge]:
    return [Edge(port, _COLOURS[mask.bit_length() - 1], down, at) for mask, down, at in changes]


def pads_of(joystick: Joystick, learnt: Learnt) -> Iterator[Pad]:
    """None for a device such as a motion sensor, which SDL also calls a joystick."""
    if layouts.is_buzz_set(joystick):
        for place in range(layouts.BUZZERS_IN_A_SET):
            yield Pad(joystick, layouts.buzzer_layout(place), place)
    elif joystick.buttons >= len(_COLOURS):
        yield Pad(joystick, learnt.layout_of(joystick))

"""Takes a mock handset, pad or phone out of reach for a time, and brings it back."""

from argparse import ArgumentTypeError
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from console import pace
from console.cues import Cue
from console.director.sitting import Sitting
from console.errors import BadInput
from console.handsets.pads.pad import Pad
from console.handsets.pads.virtual import VirtualPads
from console.scenes import actions
from console.stage import Follower
from console.stand_ins.at_the_box import BoxStandIns
from console.stand_ins.mock_pads import device_on
from engine.protocol import Seat
from hardware.wiring import BUTTONS

_LOOKS = 10  # after a return, which outlasts the opening of eyes
_PLAIN_PRESSES = ("press", "talk", "draw")  # no absence interrupts these, so none is cued anew


_LATEST = 10**6


class Absence(NamedTuple):
    """In table seconds."""

    seat: Seat
    start: float
    end: float


def absence(text: str) -> Absence:
    """For argparse."""
    seat, _, times = text.partition(":")
    start, _, end = times.partition("-")
    with suppress(ValueError):
        if 0 <= float(start) < float(end) < _LATEST:
            return Absence(int(seat), float(start), float(end))
    raise ArgumentTypeError(f"{text[:60]!r} is not SEAT:FROM-TO in seconds, such as 3:40-200")


class Absences(Follower):
    """Make it once the game has been started. A handset goes with its whole board."""

    def __init__(
        self, sitting: Sitting, absences: Iterable[Absence], pads: VirtualPads | None = None
    ) -> None:
        self._sitting = sitting
        self._box = box = sitting.box
        self._pads = pads
        self._gone: Counter[object] = Counter()  # by device, since absences may overlap
        self._returns: dict[object, Callable[[], None]] = {}
        self._woken: dict[Seat, int] = {}  # the ids of pads that have yet to take their seats
        self._last_cue = Cue("next")
        box.stage.audience.append(self)
        for seat, start, end in absences:
            device = self._device(seat)
            box.mock_input.do(start, partial(self._leave, seat, device), owner=self)
            box.mock_input.do(end, partial(self._come_back, seat, device), owner=self)

    def cue(self, now: float, cue: Cue) -> None:
        self._last_cue = cue

    def _device(self, seat: Seat) -> object:
        room = self._sitting.room
        if seat not in room.people or not room.can(seat).is_in_hand:
            raise BadInput(f"--away: seat {seat} holds no handset, pad or phone")
        if not room.can(seat).is_wired:
            return (seat,)
        chip = self._box.ports.handset(room.player(seat).port or 0).pins[BUTTONS["blue"]].chip
        if chip is None:
            raise BadInput(
                f"--away: seat {seat} is wired to the Pi's own pins, where a pulled cable "
                "looks like an idle button. Use a --wiring with expanders"
            )
        return chip

    def _leave(self, seat: Seat, device: object) -> None:
        self._gone[device] += 1
        if self._gone[device] > 1:
            return
        ports = self._box.ports
        port = self._sitting.room.player(seat).port or 0
        if isinstance(device, int):
            assert ports.rig is not None
            ports.rig.unplug_chip(device)
            self._returns[device] = partial(ports.rig.plug_chip, device)
        elif ports.is_pad(port):
            self._unplug_the_pad(seat, port)
        else:
            self._close_the_page(seat)

    def _unplug_the_pad(self, seat: Seat, port: int) -> None:
        pads = self._pads
        assert pads is not None
        is_seated = port in self._box.ports.pads.connected
        old = device_on(self._box, pads, port) if is_seated else pads[self._woken[seat]]
        pads.unplug(old)

        def plug_in() -> None:
            new = pads.plug()
            new.on_rumble = old.on_rumble
            self._woken[seat] = new.id

        self._returns[seat,] = plug_in

    def _close_the_page(self, seat: Seat) -> None:
        from console.stand_ins.on_phones import PhoneStandIns

        for thumbs in self._sitting.stand_ins:
            if isinstance(thumbs, PhoneStandIns):
                self._returns[seat,] = thumbs.close_page(seat)

    def _come_back(self, seat: Seat, device: object) -> None:
        self._gone[device] -= 1
        if not self._gone[device]:
            self._returns.pop(device)()
            self._look_soon(_LOOKS)
            self._press_again(seat)

    def _look_soon(self, looks: int) -> None:
        at = self._box.stage.now + pace.LOOK_AGAIN
        self._box.mock_input.do(at, partial(self._look, looks - 1), owner=self)

    def _look(self, looks: int) -> None:
        """The host goes on from the pause, and whoever is named presses blue."""
        box = self._box
        room = self._sitting.room
        now = box.stage.now
        self._woken = {seat: id for seat, id in self._woken.items() if room.away([seat])}
        if "resume" in actions(box.stage.scene):
            box.mock_input.tap(now, "resume", owner=self)
        elif self._last_cue.gesture == "draw" and self._woken.keys() & set(self._last_cue.seats):
            box.mock_input.tap(now, "go_on", owner=self)  # the pad is asked for at its turn
        if "by_touch" in actions(box.stage.scene):
            named = room.away(room.living_people())[:1]
            for pad in box.ports.pads.connected.values():
                if pad.joystick.id in map(self._woken.get, named):
                    self._claim(named[0], pad)
        if looks > 0 or self._woken.keys() & set(room.alive):
            self._look_soon(looks)

    def _claim(self, seat: Seat, pad: Pad) -> None:
        """Blue, and then red held if the box asks: the pad may be another sleeper's."""
        box = self._box
        now = box.stage.now
        question = box.texts("pad.confirm", name=self._sitting.room.words.name(seat))
        is_asked = getattr(box.stage.scene, "hint", "") == question
        colour, seconds = ("red", pace.LOOK_AGAIN - pace.TAP) if is_asked else ("blue", pace.TAP)
        # On the pad itself, since its port changes under the finger.
        box.mock_input.do(now, partial(pad.push, colour, True))
        box.mock_input.do(now + seconds, partial(pad.push, colour, False))
        box.mock_input.do(now + seconds, partial(self._press_again, seat), owner=self)

    def _press_again(self, seat: Seat) -> None:
        """A press that was made out of reach never came."""
        room = self._sitting.room
        cue = self._last_cue
        if cue.gesture in _PLAIN_PRESSES and not room.can(seat).has_screen:
            chooser = self._sitting.stand_ins[0].chooser
            hand = BoxStandIns(room, self._box.mock_input, chooser, [seat], pace.REACT)
            hand.cue(self._box.stage.now, cue)

"""All the pads, as a source of handsets."""

import logging
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from threading import RLock
from time import monotonic

from console.handsets.pads import sdl
from console.handsets.pads.driver import Driver
from console.handsets.pads.echoes import Echoes, Heard
from console.handsets.pads.encoders import Encoders
from console.handsets.pads.identity import Identity
from console.handsets.pads.layouts import Layout, Learnt
from console.handsets.pads.numbering import ENCODER_PORTS, Numbering
from console.handsets.pads.pad import Pad, pads_of
from console.handsets.source import Abilities, News, Source
from hardware.handsets import Edge, Fault
from hardware.outputs import LONGEST_BUZZ, Outputs
from hardware.patterns import Pattern
from hardware.poller import RESTING_POLL_SECONDS
from hardware.wiring import Line, Pin

SAMPLE_EVERY = 0.01
LOOK_EVERY = 0.2  # for pads that have come or gone
_GRACE = 0.05  # after this, SDL itself ends a rumble that the thread has not
_VIRTUAL_GRACE = 60.0  # SDL's clock is real, and must not cut a rumble on virtual time
_BITS = {Line.BUZZER: 0, Line.BLUE_LED: 1, Line.RED_LED: 2}
_MOTOR, _BLUE, _RED = (1 << bit for bit in _BITS.values())

log = logging.getLogger("nattbord")


class Pads(Source):
    """Nothing touches SDL until `open`. With `only`, every other connection is left alone."""

    dozes = True

    def __init__(self, learnt: Learnt | None = None, only: Container[int] | None = None) -> None:
        self.encoders = Encoders(learnt or Learnt())
        self._only = only
        self._lock = RLock()
        self._numbering = Numbering()
        self._joysticks: dict[int, sdl.Joystick | None] = {}  # None where it would not open
        self._pads: dict[int, Pad] = {}  # by port
        self._had_motor: dict[int, bool] = {}  # by port, of those that are gone
        self._sleepers: dict[int, Identity] = {}  # by port, of those that a seat may have had
        self._echoes = Echoes()
        self._outputs = Outputs()
        self._news: list[News] = []
        self._is_open = False
        self._driver: Driver | None = None
        self._wake: Callable[[], None] = lambda: None
        self._now = 0.0
        self._look_at = -inf
        self._resting = False
        self._moves_read = -1
        self._settles_at = inf  # when a debouncer next decides

    def open(self, wake: Callable[[], None] | None = None) -> None:
        """Raises PadError. With `wake`, a thread drives them in real time and calls it at news."""
        sdl.start()
        self._is_open = True
        if wake:
            self._wake = wake
            self._now = monotonic()
            self._driver = Driver(self._turn_in_real_time, self.all_off)

    def close(self) -> None:
        if not self._is_open:
            return
        if self._driver:
            self._driver.close()
        self.all_off()
        for id in list(self._joysticks):
            self._depart(id)
        self._is_open = False
        sdl.stop()

    # Seats

    @property
    def ready(self) -> list[int]:
        """The ports that can be taken. As with wires, those that have failed are among them."""
        return sorted({port for port, pad in self._pads.items() if pad.layout} | self.failed)

    @property
    def learnt(self) -> Learnt:
        return self.encoders.learnt

    @property
    def connected(self) -> dict[int, Pad]:
        return dict(sorted(self._pads.items()))

    def keep(self, port: int) -> None:
        """A seat has this port, so no pad that connects later will get it."""
        with self._lock:
            if port in ENCODER_PORTS:
                self.encoders.expected.add(port)
                self._numbering.known.add(port)
            else:
                self._numbering.keep(port)

    def owners(self, free: int) -> set[int]:
        """The lost ports that the pad on the free one could have had."""
        identity = self._pads[free].joystick.identity
        return {port for port in self.lost if self._sleepers.get(port, identity).could_be(identity)}

    def vacate(self, port: int) -> None:
        """The port waits for a press. A pad that is on it becomes a free one."""
        with self._lock:
            self.keep(port)
            self._sleepers.pop(port, None)
            if port in self._pads:
                fresh = self._numbering.fresh(self._pads)
                self._attach(fresh, self._detach(port))

    def hand_over(self, free: int, port: int) -> None:
        """The pad on the free port takes the place of one that is lost."""
        with self._lock:
            pad = self._detach(free)
            self._numbering.release(free)
            self.keep(port)
            self._attach(port, pad)

    @contextmanager
    def learning(self, port: int) -> Iterator[None]:
        """Within, every button of this pad is an `OtherButton`."""
        with self._lock:
            pad = self._pads[port]
            before = pad.layout
            self._news += pad.let_go(port, self._now)
            pad.change_layout(None)
        try:
            yield
        finally:
            with self._lock:
                if pad.layout is None and pad in self._pads.values():
                    pad.change_layout(before)

    def teach(self, port: int, layout: Layout) -> None:
        """For every pad of its model, now and later."""
        model = self._pads[port].joystick.model
        with self._lock:
            for other, pad in self._pads.items():
                if pad.joystick.model == model and self.encoders.is_gamepad(pad.joystick):
                    self._news += pad.let_go(other, self._now)
                    pad.rumble(0)
                    pad.change_layout(layout)
        self.learnt.remember(model, layout)

    def reseat(self, joystick: sdl.Joystick) -> None:
        """After its seats have been learnt or forgotten."""
        with self._lock:
            for port, pad in self.connected.items():
                if pad.joystick is joystick:
                    self._detach(port)
                    self._numbering.release(port)
            self._seat(joystick)

    # As a source

    @property
    def ports(self) -> Collection[int]:
        return self._numbering.known

    @property
    def lost(self) -> set[int]:
        with self._lock:
            return self._numbering.kept.keys() - self._pads.keys()

    @property
    def failed(self) -> set[int]:
        """An encoder does not sleep: its cable is out."""
        missed = self.encoders.expected - self._pads.keys()
        return missed & self.encoders.ports if missed else missed

    @property
    def stuck(self) -> set[tuple[int, str]]:
        return {(port, colour) for port, pad in self._pads.items() for colour in pad.stuck}

    def abilities(self, port: int) -> Abilities:
        """A seat from a saved game keeps what takes a motor until its pad is known."""
        if port in ENCODER_PORTS:
            return Abilities("handset", has_buttons=True, is_wired=True)
        pad = self._pads.get(port)
        has_motor = pad.has_motor if pad else self._had_motor.get(port, True)
        return Abilities("pad", has_buttons=True, has_motor=has_motor, has_rumble=has_motor)

    def take(self) -> list[News]:
        with self._lock:
            news = self._news
            self._news = []
        return news

    def play(self, port: int, line: Line, pattern: Pattern, start: float) -> None:
        """A lamp faces the table, so what is meant for a cupped LED never reaches it."""
        if line is Line.BUZZER:
            self.show(port, line, pattern, start)

    def show(self, port: int, line: Line, pattern: Pattern, start: float) -> None:
        if port not in self._pads:
            return
        if self._driver:  # a slow frame delays a pattern, but takes nothing off its first pulse
            start += monotonic() - self._now
        with self._lock:
            self._outputs.play(Pin(port, _BITS[line]), pattern, start, LONGEST_BUZZ)
        self._nudge()

    def stop(self, port: int, line: Line) -> None:
        if line is Line.BUZZER:
            with self._lock:
                self._outputs.stop(Pin(port, _BITS[line]))
            self._nudge()

    def step(self, now: float) -> None:
        self._now = now
        if not self._is_open:
            return
        if self._driver is None or now >= self._look_at:
            self._look_at = now + LOOK_EVERY
            with self._lock:
                sdl.update()
                self._look()
        if not self._is_driven:
            self._turn(now)

    def drive(self, now: float) -> None:
        if not self._is_driven and now >= self._outputs.due:
            self._drive(now)

    def next_change(self, now: float) -> float | None:
        if self._news:
            return now
        if self._is_driven:
            return None
        due = min(self._outputs.next_edge(now), self._echoes.due, self._settles_at)
        return None if due == inf else due

    def rest(self, resting: bool) -> None:
        """While the loop rests, it must `glance`. It wakes anyhow, so the thread may sleep."""
        was_resting = self._resting
        self._resting = resting
        if was_resting and not resting and self._pads:
            self._nudge()

    def glance(self) -> float:
        """Wakes the thread if a button has moved. Gives the seconds until the next glance."""
        if not (self._resting and self._pads):
            return inf
        with self._lock:
            if sdl.update() != self._moves_read:
                self._nudge()
        return RESTING_POLL_SECONDS

    def all_off(self) -> None:
        with self._lock:
            self._outputs = Outputs()
            self._drive(self._now)

    def push(self, port: int, colour: str, down: bool) -> None:
        """A finger on a pad that is asleep does nothing."""
        with self._lock:
            if pad := self._pads.get(port):
                pad.push(colour, down)

    # Coming and going. This is left to the box's thread, which macOS and Windows expect.

    def _look(self) -> None:
        ids = [id for id in sdl.connected() if self._only is None or id in self._only]
        for id in self._joysticks.keys() - ids:
            self._depart(id)
        if self._outputs.due == inf:  # opening a pad can take long, and would stretch a rumble
            for id in ids:
                if id not in self._joysticks:
                    self._arrive(id)

    def _arrive(self, id: int) -> None:
        try:
            joystick = sdl.Joystick(id)
        except sdl.PadError as error:
            log.warning("a pad cannot be opened: %s", error)
            self._joysticks[id] = None
            return
        self._joysticks[id] = joystick
        sdl.update()
        self.encoders.arrive(joystick)
        self._seat(joystick)

    def _seat(self, joystick: sdl.Joystick) -> None:
        seats = self.encoders.seats_of(joystick)
        if seats:
            for port, (blue, red) in seats.items():
                self.keep(port)
                self._attach(port, Pad(joystick, Layout("encoder", (blue,), (red,), False)))
        elif not self.encoders.is_gamepad(joystick):
            self._attach(self._numbering.fresh(self._pads), Pad(joystick, None))
        else:
            self._seat_pads(list(pads_of(joystick, self.learnt)), joystick.identity)

    def _seat_pads(self, pads: list[Pad], identity: Identity) -> None:
        """Only a device that can be nobody else's has its seat back without a press."""
        sleepers = self._sleepers
        owners = [port for port in sleepers if sleepers[port].could_be(identity)]
        # The buzzers of a set look alike, so they are asked for by name.
        if len(pads) == len(owners) == 1 and sleepers[owners[0]].shares_a_mark(identity):
            self._attach(owners[0], pads[0])
            return
        for pad in pads:
            self._attach(self._numbering.fresh(self._pads), pad)

    def _depart(self, id: int) -> None:
        joystick = self._joysticks.pop(id)
        for port, pad in self.connected.items():
            if pad.joystick is joystick:
                self._detach(port)
                self._news.append(Fault((port,), lost=True))
                if port in self._numbering.kept:
                    self._sleepers[port] = pad.joystick.identity
        if joystick:
            self.encoders.depart(joystick)
            joystick.close()

    def _attach(self, port: int, pad: Pad) -> None:
        pad.change_layout(pad.layout)
        self._pads[port] = pad
        self._sleepers.pop(port, None)
        self._news.append(Fault((port,), lost=False))
        self._nudge()

    def _detach(self, port: int) -> Pad:
        pad = self._pads.pop(port)
        self._had_motor[port] = pad.has_motor
        self._echoes.forget(pad)
        self._news += pad.let_go(port, self._now)
        for bit in _BITS.values():
            self._outputs.stop(Pin(port, bit))
        pad.rumble(0)
        pad.shine("")
        return pad

    # Reading and rumbling

    @property
    def _is_driven(self) -> bool:
        return self._driver is not None and self._driver.is_running

    def _nudge(self) -> None:
        if self._driver:
            self._driver.nudge()

    def _turn_in_real_time(self, now: float) -> float:
        """With no pad connected, the thread sleeps."""
        with self._lock:
            self._turn(now)
            if self._news:
                self._wake()
            sample_at = now + SAMPLE_EVERY if self._pads and not self._resting else inf
            return min(sample_at, self._outputs.due, self._echoes.due, self._settles_at)

    def _turn(self, now: float) -> None:
        moves = sdl.update() if self._pads else self._moves_read
        if now >= self._outputs.due:
            self._drive(now)
        if moves != self._moves_read or now >= self._settles_at or now >= self._echoes.due:
            self._moves_read = moves
            self._read(now)

    def _read(self, now: float) -> None:
        passed: list[Heard] = []
        kept = self._numbering.kept
        for port, pad in self._pads.items():
            is_free = port not in kept and port not in ENCODER_PORTS
            heard: Sequence[Heard] = pad.edges(port, now)
            if is_free or pad.layout is None:  # else it costs too much
                heard = [*heard, *pad.other_presses(port)]
            for one in heard:
                passed += self._echoes.hear(one, pad, now, is_free)
        for one in passed + self._echoes.take(now):
            if isinstance(one, Edge) and one.down:
                self.keep(one.port)
            self._news.append(one)
        self._settles_at = min((pad.debouncer.due for pad in self._pads.values()), default=inf)

    def _drive(self, now: float) -> None:
        self._outputs.advance(now)
        for port, pad in self._pads.items():
            lit = self._outputs.lit.get(port, 0)
            if lit & _MOTOR:
                grace = _GRACE if self._driver else _VIRTUAL_GRACE
                # SDL only renews the time of a rumble that is under way.
                pad.rumble(self._outputs.due - now + grace)
            else:
                pad.rumble(0)
            pad.shine("blue" if lit & _BLUE else "red" if lit & _RED else "")

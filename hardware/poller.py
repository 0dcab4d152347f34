"""The threads that step the handsets in real time, so that a slow frame cannot lose a tap."""

import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from time import monotonic
from typing import Self

from hardware.bell import Bell
from hardware.handsets import Handsets
from hardware.lane import Lane

HUNG_SECONDS = 2.0
POLL_SECONDS = 0.0125  # a 40 ms tap spans three polls
RESTING_POLL_SECONDS = 0.02  # and two of these, which no frame can delay
# Each bus call gives up the interpreter lock. At Python's usual 5 ms to get it back from a busy
# main thread, one round of seven chips would outlast a tap.
SWITCH_SECONDS = 0.0001
# The bus is given up when this many looks find it in one step. They are counted and not timed,
# so that a stall of the whole program is not blamed on the bus.
LOOKS = 4
LOOK_SECONDS = 0.2
EXIT_SECONDS = 0.5  # the longest wait for a thread to end


class Poller:
    """A thread for the header, one for the bus, and one that watches the bus.

    `wake` is called on one of them when there is something to `take`.
    """

    def __init__(self, handsets: Handsets, wake: Callable[[], None]) -> None:
        self._handsets = handsets
        self._wake = wake
        self._stopping = Event()
        self._steppers = [_Stepper(lane, self._stopping, wake) for lane in handsets.lanes]
        self._threads: dict[_Stepper, Thread] = {}
        self._usual_switch = sys.getswitchinterval()

    def __enter__(self) -> Self:
        if self._steppers:
            self._handsets.on_change = self._nudge
            sys.setswitchinterval(SWITCH_SECONDS)
        for stepper in self._steppers:
            stepper.lane.polled = stepper.lane.is_bus
            self._threads[stepper] = self._start(stepper.run)
            if stepper.lane.is_bus:
                self._start(stepper.watch)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._nudge()
        try:
            for stepper, thread in self._threads.items():
                thread.join(0 if stepper.lane.hung else EXIT_SECONDS)
        finally:
            sys.setswitchinterval(self._usual_switch)
            self._handsets.all_off()

    def hangs(self, now: float) -> bool:
        """Whether only a new start can help. It does not help a hung bus."""
        return any(
            thread.is_alive() and not stepper.lane.hung and now - stepper.stepped_at > HUNG_SECONDS
            for stepper, thread in self._threads.items()
        )

    def rest(self, resting: bool) -> None:
        """While nothing is drawn or said, fewer polls will do."""
        for stepper in self._steppers:
            stepper.resting = resting

    def _nudge(self) -> None:
        for stepper in self._steppers:
            stepper.nudge()

    def _start(self, work: Callable[[], None]) -> Thread:
        thread = Thread(target=self._guard, args=(work,), name="handsets", daemon=True)
        thread.start()
        return thread

    def _guard(self, work: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:
            self._handsets.fail(error)
            with suppress(Exception):  # `wake` may be what failed
                self._wake()


class _Stepper:
    """Steps one lane until it is told to stop, and leaves it dark."""

    def __init__(self, lane: Lane, stopping: Event, wake: Callable[[], None]) -> None:
        self.lane = lane
        self.stepped_at = monotonic()
        self.resting = False
        self._stopping = stopping
        self._wake = wake
        self._steps = 0
        self._is_stepping = False
        self._bell = Bell()

    def nudge(self) -> None:
        self._bell.ring()

    def run(self) -> None:
        try:
            if self.lane.lost_chips:
                self._wake()
            self._poll()
        finally:
            self.lane.forget_patterns()
            self.lane.polled = False
        self.lane.darken()

    def watch(self) -> None:
        """Gives up a step that does not end, whatever its calls return in the end."""
        seen = 0
        looks = 0
        while not self._stopping.wait(LOOK_SECONDS):
            if self._steps != seen:
                seen = self._steps
                looks = 0
            if self._is_stepping:
                looks += 1
                if looks == LOOKS:
                    self.lane.give_up()
                    self._wake()

    def _poll(self) -> None:
        """An idle box does little else, so this calls as few functions as it can."""
        lane = self.lane
        next_poll = monotonic()
        while not self._stopping.is_set():
            now = self.stepped_at = monotonic()
            poll = now >= next_poll
            if poll:
                period = RESTING_POLL_SECONDS if self.resting else POLL_SECONDS
                next_poll += period
                if next_poll < now + period / 2:  # polls that came late are not made up for
                    next_poll = now + period / 2
            self._steps += 1
            self._is_stepping = True
            has_news = lane.step(now, poll=poll)
            self._is_stepping = False
            if has_news:
                self._wake()
            due = lane.next_change(now)
            self._bell.wait((due if due < next_poll else next_poll) - monotonic())

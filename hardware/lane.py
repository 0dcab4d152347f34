"""Chips that wait for each other: the header is one lane, and the I2C bus another."""

from collections.abc import Callable, Iterable
from math import inf
from threading import Event, Lock

from hardware.chip import Chip
from hardware.news import Edge
from hardware.outputs import Outputs
from hardware.patterns import Pattern
from hardware.wiring import Pin

TRIES = 3  # at the start and the end, where no later step can try again
OFF_SECONDS = 0.05  # the longest that `all_off` waits for another thread
CLOSE_SECONDS = 0.25  # and `close`
HANGS = "the bus hangs, as when SDA or SCL is shorted to ground"


class Lane:
    """Drives and reads its chips, one call at a time.

    On a bus that is held low, each call fails with a TimeoutError after a second. So one such
    call loses every chip, and ends whatever was being done.

    `tell` is given the edges, and is also called when chips may have been lost or found. It
    returns whether there was news.
    """

    def __init__(self, chips: Iterable[Chip], tell: Callable[[list[Edge]], bool]) -> None:
        self.chips = tuple(chips)
        self.hung = False
        self.polled = False  # a thread steps it, and `all_off` leaves the calls to that thread
        self._tell = tell
        self._outputs = Outputs()
        self._edges: list[Edge] = []
        self._has_news = False
        self._now = 0.0  # of the latest step
        self._chips_due = inf
        self._overdue = False
        self._closing = False
        self._closed = False
        self._written = Event()  # the chips have followed `forget_patterns`
        self._written.set()
        self._state = Lock()  # guards the outputs
        self._calls = Lock()  # guards the chips, and is taken first
        self._open()

    @property
    def is_bus(self) -> bool:
        return self.chips[0].address is not None

    @property
    def lost_chips(self) -> list[Chip]:
        return [chip for chip in self.chips if chip.lost or self.hung]

    def play(self, pin: Pin, pattern: Pattern, start: float, longest: float) -> None:
        with self._state:
            self._outputs.play(pin, pattern, start, longest)

    def stop(self, pin: Pin) -> None:
        with self._state:
            self._outputs.stop(pin)

    def forget_patterns(self) -> None:
        with self._state:
            self._outputs = Outputs()
            self._written.clear()

    def next_change(self, now: float) -> float:
        due = self._outputs.due
        if due <= now:  # only then are the patterns looked through
            with self._state:
                due = self._outputs.next_edge(now)
        return self._chips_due if now < self._chips_due < due else due

    def step(self, now: float, *, poll: bool) -> bool:
        """True if there was news."""
        with self._calls:
            if not self._closing:
                self._now = now
                if now >= self._outputs.due:
                    with self._state:
                        self._outputs.advance(now)
                try:
                    self._write()
                    self._read(poll=poll)
                except TimeoutError:
                    self._lose_all()
            return self._finish()

    def give_up(self) -> None:
        """For whoever sees that a step does not end: its seats are lost from now."""
        for chip in self.chips:
            chip.why = HANGS
        self._overdue = True
        self.hung = True
        self._tell([])

    def darken(self) -> None:
        """Carries out `forget_patterns`. A hung lane does so when it comes back."""
        if self.hung:
            return
        if self.polled:
            self._written.wait(OFF_SECONDS)
        elif self._calls.acquire(timeout=OFF_SECONDS):
            try:
                if not self._closing:
                    self._turn_off(chip for chip in self.chips if chip.lit and not chip.lost)
                self._finish()
            finally:
                self._calls.release()

    def close(self) -> None:
        """If another thread is stuck in a call, that thread closes the lane when the call ends."""
        self._closing = True
        self.forget_patterns()
        if self._calls.acquire(timeout=CLOSE_SECONDS):
            try:
                self._finish()
            finally:
                self._calls.release()

    def _open(self) -> None:
        for chip in self.chips:
            for _ in range(TRIES):
                try:
                    chip.revive(0)
                    break
                except TimeoutError:
                    self._lose_all()
                    return
                except OSError as error:
                    chip.why = str(error)

    def _write(self) -> None:
        """All writes come before all reads, so that 21 ticks are felt as one."""
        outputs = self._outputs
        for chip in self.chips:
            wanted = outputs.lit.get(chip.address, 0)
            if wanted != chip.lit and not chip.lost:
                try:
                    chip.write(wanted)
                except OSError as error:
                    self._silent(chip, error)
                if self._overdue:
                    raise TimeoutError
        if not self._written.is_set():
            with self._state:
                if outputs is self._outputs:
                    self._written.set()

    def _read(self, *, poll: bool) -> None:
        now = self._now
        due = inf
        for chip in self.chips:
            if poll or now >= chip.debouncer.due or now >= chip.lost_at:
                try:
                    if chip.lost:
                        chip.revive(self._wanted(chip))
                        self._has_news = True
                    elif (down := chip.bank.read()) != chip.calm or now >= chip.verify_at:
                        self._edges += chip.look(down, self._wanted(chip), now)
                except OSError as error:
                    self._silent(chip, error)
                if self._overdue:
                    raise TimeoutError
            if chip.calm is None:
                due = min(due, chip.debouncer.due if chip.lost_at == inf else chip.lost_at)
        self._chips_due = due
        if poll and self.hung:
            self.hung = False
            self._has_news = True

    def _wanted(self, chip: Chip) -> int:
        return self._outputs.lit.get(chip.address, 0)

    def _silent(self, chip: Chip, error: OSError) -> None:
        if isinstance(error, TimeoutError):
            # If only this chip hangs the bus, the others are still reached, and their motors stop.
            self.chips = (*(other for other in self.chips if other is not chip), chip)
            raise error
        if not chip.lost:
            self._has_news = True
        self._edges += chip.silent(str(error), self._now)

    def _lose_all(self) -> None:
        self.hung = True
        self._overdue = False
        self._has_news = True
        self._chips_due = inf
        for chip in self.chips:
            self._edges += chip.lose(HANGS, self._now)

    def _turn_off(self, chips: Iterable[Chip]) -> None:
        for chip in chips:
            for _ in range(TRIES):
                try:
                    chip.write(0)
                    break
                except TimeoutError:
                    self._lose_all()
                    return
                except Exception:  # whatever ails one chip, the others must stop
                    continue

    def _finish(self) -> bool:
        """Ends every turn with the lock: closes if that was asked for, and tells the news."""
        if self._closing and not self._closed:
            self._closed = True
            self._chips_due = inf
            # A hung bus is worth another second only if something was left on.
            self._turn_off(chip for chip in self.chips if chip.lit or not self.hung)
            for chip in self.chips:
                chip.bank.close()
        if not (self._edges or self._has_news):
            return False
        edges = self._edges
        self._edges = []
        self._has_news = False
        return self._tell(edges)

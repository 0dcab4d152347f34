"""Which LEDs and buzzers should be on, given the patterns that play."""

from dataclasses import dataclass
from math import inf

from hardware.patterns import Pattern
from hardware.wiring import Pin

LONGEST_BUZZ = 3.0  # seconds without a break, whatever the pattern says


@dataclass(eq=False, repr=False)
class _Playing:
    """One pattern on one pin."""

    pattern: Pattern
    start: float
    longest: float
    due: float = -inf
    on_since: float | None = None


class Outputs:
    """The patterns that play, and the pins that they have on."""

    def __init__(self) -> None:
        self.lit: dict[int | None, int] = {}  # a mask for each chip
        self.due = inf  # when `advance` next has work
        self._playing: dict[Pin, _Playing] = {}

    def play(self, pin: Pin, pattern: Pattern, start: float, longest: float) -> None:
        # A new pattern does not give a running motor a new allowance.
        before = self._playing.get(pin)
        on_since = before.on_since if before else None
        self._playing[pin] = _Playing(pattern, start, longest, on_since=on_since)
        self.due = -inf

    def stop(self, pin: Pin) -> None:
        if self._playing.pop(pin, None):
            self.lit[pin.chip] = self.lit.get(pin.chip, 0) & ~pin.mask
            self.due = -inf

    def advance(self, now: float) -> None:
        due = inf
        for pin, playing in list(self._playing.items()):
            if now >= playing.due:
                self._follow(pin, playing, now)
            if playing.due < due:
                due = playing.due
        self.due = due

    def _follow(self, pin: Pin, playing: _Playing, now: float) -> None:
        on, playing.due = playing.pattern.at(playing.start, now)
        if not on:
            playing.on_since = None
        elif playing.on_since is None:
            playing.on_since = now
        if playing.on_since is not None:
            cut = playing.on_since + playing.longest
            on = now < cut
            playing.due = min(playing.due, cut) if on else playing.due
        lit = self.lit.get(pin.chip, 0)
        self.lit[pin.chip] = lit | pin.mask if on else lit & ~pin.mask
        if not on and playing.due == inf:
            del self._playing[pin]

    def next_edge(self, now: float) -> float:
        """Unlike `due`, this also knows of patterns that `advance` has not seen yet."""
        if self.due > now:
            return self.due
        return min(
            (
                playing.due if playing.due > now else playing.pattern.at(playing.start, now)[1]
                for playing in self._playing.values()
            ),
            default=inf,
        )

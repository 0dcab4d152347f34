"""What an LED or a buzzer does, as a function of time."""

from dataclasses import dataclass
from itertools import product
from math import floor, inf

_NO_GAP = 1e-6  # pulses that meet on paper can miss each other by a rounding error


@dataclass(frozen=True)
class Pattern:
    """Pulses, played once or over and over."""

    pulses: tuple[tuple[float, float], ...]  # (offset, length), in seconds
    period: float | None = None  # the pulses repeat this often

    def __post_init__(self) -> None:
        if any(offset < 0 or length < 0 for offset, length in self.pulses):
            raise ValueError("a pulse cannot have a negative offset or length")
        end = max((offset + length for offset, length in self.pulses), default=0.0)
        if self.period is not None and (self.period <= 0 or end > self.period + _NO_GAP):
            raise ValueError("the pulses must fit in the period")

    def at(self, start: float, now: float) -> tuple[bool, float]:
        """Whether the line is on, and until when; `inf` is for good.

        An edge is always worked out by the same sum, so asking at the very time that was
        returned gives the next state.
        """
        rise = fall = -inf
        for base, (offset, length) in product(self._rounds(start, now), sorted(self.pulses)):
            if base + offset <= fall + _NO_GAP:
                fall = max(fall, base + offset + length)
            elif now < fall:
                break
            elif length:
                rise = base + offset
                fall = rise + length
        if now < fall:
            return (True, fall) if rise <= now else (False, rise)
        return False, inf

    def _rounds(self, start: float, now: float) -> list[float]:
        """When each of those near `now` begins."""
        if self.period is None:
            return [start]
        current = max(0, floor((now - start) / self.period))
        return [start + n * self.period for n in range(max(0, current - 1), current + 3)]


STEADY = Pattern(((0.0, inf),))

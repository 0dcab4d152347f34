"""What an LED or a buzzer does, as a function of time."""

from dataclasses import dataclass
from functools import lru_cache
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
        return _state(self.pulses, self.period, start, now)


@lru_cache(maxsize=8)  # the handsets play the same few patterns in step
def _state(
    pulses: tuple[tuple[float, float], ...], period: float | None, start: float, now: float
) -> tuple[bool, float]:
    rounds = [start]
    if period is not None:
        current = max(0, floor((now - start) / period))
        rounds = [start + n * period for n in range(max(0, current - 1), current + 3)]
    rise = fall = -inf
    for base, (offset, length) in product(rounds, sorted(pulses)):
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


STEADY = Pattern(((0.0, inf),))

"""A hand of cards by rumble: three ticks are a blue card, and a long buzz is a red one."""

from collections.abc import Sequence

from console import pace
from console.gestures.hold import Holds
from console.handsets import signals
from console.room import Room
from console.scenes import Dark
from console.stage import Interrupted
from engine.protocol import Seat
from hardware.patterns import Pattern

_TICKS = 3
_BEAT = pace.TICK + pace.TICK_GAP
EACH_CARD = _TICKS * _BEAT + 2 * pace.TICK_GAP
# Both run the motor for the same total time.
FELT = {
    "blue": Pattern(tuple((n * _BEAT, pace.TICK) for n in range(_TICKS))),
    "red": Pattern(((0, _TICKS * pace.TICK),)),
}


async def feel(room: Room, seat: Seat, cards: Sequence[str], holds: Holds) -> None:
    """A pause waits for the card under way: cut short, a red one has run for longer.

    Whoever has felt enough may choose meanwhile, so the `holds` hear the buttons.
    """
    stage = room.stage

    async def wait(seconds: float) -> None:
        ends = stage.now + seconds
        while heard := await stage.listen(ends):
            holds.hear(heard)

    await wait(signals.SINGLING_OUT / 2)  # until the buzz that called them has ended
    for card in sorted(cards):
        room.handsets.buzz([seat], FELT[card])
        until = stage.now + EACH_CARD
        try:
            await wait(EACH_CARD)
        except Interrupted:
            stage.show(Dark())
            await stage.sleep(until - stage.now)
            raise

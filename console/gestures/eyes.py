"""Closing and opening everybody's eyes, and waking some of them in between."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from console import pace
from console.handsets import signals
from console.room import Room
from engine.protocol import MEETS, Seat


def _closing_eyes(room: Room) -> list[Seat]:
    return [seat for seat in room.present() if seat in room.alive or room.player(seat).deaf]


async def close_eyes(room: Room, line: str = "close_eyes", blank: float = pace.BLANK) -> None:
    if room.eyes_closed:
        return
    room.eyes_closed = True
    room.stage.cover(True)
    room.handsets.buzz(_closing_eyes(room), signals.SLEEP)
    room.show(room.dark())
    await room.say(line)
    await room.stage.sleep(blank)


def eyes_opened(room: Room) -> None:
    room.eyes_closed = False
    room.stage.cover(False)
    room.handsets.buzz(_closing_eyes(room), signals.WAKE)


async def open_eyes(room: Room) -> None:
    if room.eyes_closed:
        eyes_opened(room)
        room.show(room.ring(room.words.text("head", "open_eyes"), "eye_open"))
        await room.say("open_eyes")


@contextmanager
def looking_away(room: Room, holder: Seat) -> Iterator[None]:
    """A deaf player who looks away sees no subtitle, so the handset says when to look again."""
    watchers = room.present() if room.lone_player is None else []
    deaf = [seat for seat in watchers if seat != holder and room.player(seat).deaf]
    room.handsets.buzz(deaf, signals.SLEEP)
    try:
        yield
    finally:
        room.handsets.buzz(deaf, signals.WAKE)


def wake(room: Room, seats: Sequence[Seat], *, lights: bool = True) -> None:
    """Every living handset runs and shines alike, whoever is woken, and if nobody is.

    The motors of those who went out with a hidden role run too, so that its call sounds as ever.
    """
    unrevealed = [seat for seat in room.onlookers() if seat not in room.record.roles]
    room.handsets.single_out(seats, among=[*room.alive, *unrevealed], stagger=signals.STAGGER)
    if _may_lack_a_buzz(room):
        room.stage.sound("hum")
    if lights and room.settings.night_leds:
        room.handsets.glow(seats, among=room.alive)


def _may_lack_a_buzz(room: Room) -> bool:
    """Such a call would be heard to be for a card off the table, or a seat with no motor here."""
    may_hold_it = {*room.alive, *(s for s in room.setup.seats if s not in room.record.roles)}
    motors = [room.can(seat).has_motor and seat not in room.gone_home for seat in may_hold_it]
    is_uneven = not all(motors) and room.lone_player is None
    return any(motors) and (is_uneven or bool(room.setup.game.off_table))


async def sound_the_call(room: Room, role: str) -> None:
    """The role's own sound, so that a poor voice or a loud room wakes nobody wrongly."""
    room.stage.sound(f"role:{role.removesuffix(MEETS)}")
    await room.stage.sleep(pace.ROLE_SOUND)


async def back_to_sleep(room: Room, step: str, *, briefly: bool = False) -> None:
    if not room.eyes_closed:  # all have chosen at once
        return
    room.show(room.dark())
    await room.say("looked" if briefly else f"sleep.{step}", who=room.words.caller(step))
    await room.stage.sleep(pace.BLANK - pace.BREATH)

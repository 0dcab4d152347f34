"""Waiting until everybody says that they are ready."""

from collections.abc import Callable
from dataclasses import replace

from console import pace
from console.cues import Cue
from console.gestures.press import MEND, mend_button, waiting_for
from console.means.base import means_of
from console.means.collect import Collector
from console.question import Form, Question
from console.room import Room
from console.scenes import Button, Ring
from console.stage import Cause, Interrupted, tapped
from engine.protocol import Seat


async def all_ready(
    room: Room, draw: Callable[[list[Seat]], Ring], others: tuple[Button, ...] = ()
) -> str:
    """Every living person presses; one tap on the screen can speak for them all.

    Returns early with the action of one of the `others`, if that is tapped.
    """
    stage = room.stage
    people = [seat for seat in room.present() if seat in room.alive]
    buttons = (room.button("ready", "check", lit=True), *others)

    def scene() -> Ring:
        missing = collector.missing()
        ring = replace(draw([seat for seat in room.alive if seat not in missing]), buttons=buttons)
        if not (absent := [seat for seat in missing if room.can(seat).is_in_hand]):
            by_touch = room.words.text("hint", room.worded("hint", "ready", missing))
            return replace(ring, hint=by_touch if missing else ring.hint)
        if collector.has_waited_long:
            stage.drop_subtitle()
            return replace(ring, hint=waiting_for(room, absent).text)
        return ring

    with Collector(room, [Question(Form.READY, (seat,)) for seat in people]) as collector:
        room.show(scene())
        stage.cue(Cue("press", tuple(people)))
        action = await collector.wait_for_all(scene, ways_out=[one.action for one in buttons])
    if not action:
        room.update(draw(room.alive))
    if action not in ("", "ready"):
        return action
    if not room.all_have_screens():
        await _keep_the_screens_on(room)
    return ""


async def _keep_the_screens_on(room: Room) -> None:
    """Before eyes are closed, since whoever must unlock a phone at a role's call has that role."""
    stage = room.stage

    def drowsy() -> list[Seat]:
        living = room.living_people()
        return [seat for seat in living if means_of(room, seat).may_lock_itself(room, seat)]

    if not drowsy():
        return
    title = room.texts("phone.stay_awake")
    with Collector(room, [Question(Form.READY, (seat,), title) for seat in drowsy()]) as collector:
        room.show(room.ring(title, "phone", lit=drowsy()))
        while seats := drowsy():
            hint = waiting_for(room, seats).text
            mend = (mend_button(room, seats),)
            room.update(room.ring(title, "phone", lit=seats, hint=hint, buttons=mend))
            if tapped(await collector.listen(stage.now + pace.GLANCE)) == MEND:
                raise Interrupted(Cause.ABSENT, tuple(seats))

"""Seats that are out of reach: when the game must wait for them, and their way back."""

from collections.abc import Sequence

from console import pace
from console.director.gathering import tell_asides
from console.director.new_phone import hear_claims
from console.director.sitting import Sitting
from console.director.ways_on import go_on, offer_ways_on
from console.gestures.eyes import open_eyes
from console.gestures.press import MEND
from console.menus.pads import buttons_of, claim
from console.players import with_player
from console.scenes import Button, Ring
from engine.protocol import Kind, Manner, Seat

_IN_THE_DARK = (Kind.ROLE, Kind.DUSK, Kind.MEETING, Kind.ANSWER)


def missed(sitting: Sitting) -> list[Seat]:
    """The seats that the game cannot do without just now. Only public facts decide."""
    room = sitting.room
    seats = room.away(room.living_people())
    if not seats or room.eyes_closed:
        return seats
    # While eyes are open, one that reconnects by itself is waited for by its question.
    to_reclaim = [seat for seat in seats if not room.can(seat).reconnects]
    if untold := sitting.untold():
        return to_reclaim if sitting.match.events[untold[0]].kind in _IN_THE_DARK else []
    if (ask := sitting.match.ask) is None:
        return []
    if ask.manner is Manner.EYES_CLOSED and not room.all_have_screens():
        return seats
    return [seat for seat in to_reclaim if seat in ask.who or ask.manner is Manner.EYES_CLOSED]


async def wait_for_the_missed(sitting: Sitting) -> None:
    """While the game stands still for one, the others are asked for too."""
    room = sitting.room
    until = room.stage.now + pace.MOMENT_AWAY
    while (seats := missed(sitting)) and all(room.can(seat).reconnects for seat in seats):
        if not room.eyes_closed or await room.stage.listen(until) is None:
            break
    if missed(sitting):
        await wait_for(sitting, room.living_people())
        await tell_asides(sitting)


async def reclaim(sitting: Sitting, seats: Sequence[Seat]) -> None:
    """Those that will not come back by themselves."""
    await wait_for(sitting, [seat for seat in seats if not sitting.room.can(seat).reconnects])


async def wait_for(sitting: Sitting, seats: Sequence[Seat]) -> None:
    """One by one and by name, with open eyes, so that everybody sees who takes a seat."""
    room = sitting.room
    with room.stage.stopping_for_absence(lambda: False):
        while room.away(seats):
            await open_eyes(room)
            await room.stage.finish_line()
            if waiting := room.away(seats):
                await _take_back(sitting, waiting[0], waiting)


async def _take_back(sitting: Sitting, seat: Seat, waiting: Sequence[Seat]) -> None:
    room = sitting.room
    box = sitting.box
    player = room.player(seat)
    assert player.port is not None
    name = room.words.name(seat)
    can = room.can(seat)
    buttons = (
        room.button("by_touch", "touch"),
        Button(MEND, room.texts("button.other_ways"), "plug"),
    )

    def scene() -> Ring:
        hint = room.texts(f"{can.kind}.wake")
        notes = dict.fromkeys(waiting, "?")
        return room.ring(
            name, can.kind, lit=[seat], notes=notes, hint=hint, buttons=buttons, tools=room.tools
        )

    room.stage.begin_line(room.line(f"{can.kind}_asleep", seat))
    room.stage.subtitle = ""
    action = await claim(box, player.port, scene, room.ports())
    if action or can.reconnects:
        room.stage.hush()
        if action == "by_touch":
            await go_on(sitting, seat, action)
        elif action == MEND and seat not in await hear_claims(sitting):
            await offer_ways_on(sitting, seat)
        return
    if (fitted := box.ports.fit(player)) != player:
        sitting.reseat(with_player(room.players, seat, fitted))
    is_next = not sitting.progress.untold_asides()
    sitting.note_aside("pad_back", seat)
    room.show(room.ring(name, "pad", ticked=[seat], hint=buttons_of(box, player.port)))
    if is_next:  # else it is told after the others
        await room.say("pad_back", seat)
        sitting.progress.note_aside_told()
        sitting.save()

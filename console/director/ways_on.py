"""How a seat goes on without what it held: by another phone or handset, by touch, or as a bot."""

from collections.abc import Sequence
from dataclasses import replace

from console.director.new_phone import lenders, scan_for
from console.director.sitting import Sitting
from console.menus import choose, new_handset
from console.players import Player
from console.room import Room
from console.scenes import Button
from console.words.takeovers import TOOK_OVER
from engine.protocol import Seat

_ASIDES = {"by_touch": "now_by_touch", "spare_port": "new_handset"}


def not_working(room: Room, seats: Sequence[Seat], action: str) -> Button:
    """In words that fit what these seats hold."""
    kinds = {room.can(seat).kind for seat in seats if room.can(seat).is_in_hand}
    kind = kinds.pop() if len(kinds) == 1 else ""
    if (key := f"button.not_working.{kind}") in room.texts:
        return Button(action, room.texts(key), kind)
    return Button(action, room.texts("button.not_working.any"), "plug")


async def offer_ways_on(sitting: Sitting, seat: Seat) -> None:
    room = sitting.room
    box = sitting.box
    items = []
    if box.turn_on_phones:
        items.append(room.button("new_phone", "phone"))
    if set(box.ports.numbers).difference(room.ports()) or room.can(seat).has_buttons:
        items.append(room.button("spare_port", "plug"))
        if not room.can(seat).is_wired:
            items[-1] = replace(items[-1], label=room.texts("button.spare_handset"))
    if room.can(seat).is_in_hand:
        items.append(room.button("by_touch", "touch"))
    if seat in room.alive and room.present() != [seat]:
        items.append(room.button("bot_takes_over", "bot"))
    for lender in lenders(room, seat):
        label = room.words.text("button", "borrow", lender)
        items.append(Button(f"borrow:{lender}", label, "phone"))
    await go_on(sitting, seat, await choose(room, room.words.name(seat), items))


async def go_on(sitting: Sitting, seat: Seat, way: str) -> None:
    room = sitting.room
    box = sitting.box
    name = room.words.name(seat)
    way, _, lender = way.partition(":")
    port = None
    if way == "bot_takes_over":
        sitting.move(seat, Player(box.bot_name(room.players), bot="casual"), TOOK_OVER)
    elif way == "spare_port":
        taken = [room.handsets.port(other) for other in room.present() if other != seat]
        if port := await new_handset(box, name, taken):
            room.stage.seat_latecomer(port)
    elif way == "new_phone":
        port = await scan_for(sitting, seat, name)
    elif way == "borrow":
        port = room.handsets.port(int(lender))
    if (port or way == "by_touch") and port != room.player(seat).port:
        moved = box.ports.fit(replace(room.player(seat), port=port))
        sitting.move(seat, moved, _ASIDES.get(way, "new_phone"))

"""Somebody has to go. A late guest or a bot may take the seat, or else it is out."""

from dataclasses import replace

from console.director.gathering import second_look
from console.director.new_phone import hear_claims, scan_for
from console.director.sitting import Sitting
from console.director.ways_on import go_on
from console.menus import ask_menu, choose, phones
from console.menus.keyboard import type_name
from console.menus.namesakes import who_is
from console.menus.seats import pick_seat
from console.players import Player
from console.scenes import Button, Menu
from console.words.takeovers import TOOK_OVER
from engine.protocol import Seat


async def somebody_leaves(sitting: Sitting) -> None:
    room = sitting.room
    texts = room.texts
    here = sitting.may_leave()
    if (seat := await pick_seat(room, texts("menu.who_leaves"), here)) is None:
        return
    items = [room.button("guest_takes_over", "person")]
    if not room.player(seat).bot and room.present() != [seat]:
        items.append(room.button("bot_takes_over", "bot"))
    menu = Menu(
        title=texts("menu.leave_sure", name=room.words.name(seat)),
        text=texts("menu.leave_means"),
        items=(
            *items,
            replace(room.button("yes", "door"), label=texts("button.nobody_takes_over")),
        ),
        footer=(replace(room.button("no", "arrow_left", lit=True), label=texts("button.back")),),
    )
    match await ask_menu(room, menu):
        case "guest_takes_over":
            await _seat_a_guest(sitting, seat)
        case "bot_takes_over":
            await go_on(sitting, seat, "bot_takes_over")
        case "yes" if sitting.progress.awaits_cards:
            # The rules hear of it once the cards are known.
            sitting.leaving.add(seat)
            room.gone_home.add(seat)
            sitting.save()
        case "yes":
            sitting.leave(seat)


async def _seat_a_guest(sitting: Sitting, seat: Seat) -> None:
    room = sitting.room
    box = sitting.box
    await hear_claims(sitting)
    waiting = {f"late:{place}": phone for place, phone in enumerate(phones.newcomers(box))}
    items = [Button(action, phone.name, "phone") for action, phone in waiting.items()]
    action = "somebody_new"
    if waiting:
        items.append(room.button(action, "plus"))
        action = await choose(room, room.texts("button.guest_takes_over"), items)
    guest = None
    if action in waiting:
        guest = await phones.introduce(box, waiting[action], room.players)
    elif action:
        guest = await _typed_in(sitting, seat)
    if guest and all(one.id != guest.id for one in room.players):
        sitting.move(seat, guest, TOOK_OVER)
        await sitting.settle()
        await second_look(sitting, seat, noted=True)


async def _typed_in(sitting: Sitting, seat: Seat) -> Player | None:
    """They keep the handset that they have pressed, get the leaver's, or bring a phone."""
    room = sitting.room
    box = sitting.box
    seated = {player.name for player in room.players}
    known = [player for player in box.store.known_players(40) if player.name not in seated]
    name = await type_name(box, room.texts("player_menu.name"), "", [p.name for p in known])
    if name is None:
        return None
    waiting = sorted(box.stage.latecomers.intersection(box.ports.numbers).difference(room.ports()))
    port = room.handsets.port(seat) if seat in room.people and room.can(seat).has_buttons else None
    port = waiting[0] if waiting else port
    if port is not None:
        box.stage.seat_latecomer(port)
    guest = await who_is(box, name, Player(port=port), room.players)
    if port is None and any(room.can(one).has_screen for one in room.people):
        guest = box.ports.fit(replace(guest, port=await scan_for(sitting, seat, name, "by_touch")))
    return guest

"""The end of a game: who won, and then the villains, unmasked one at a time."""

from dataclasses import replace
from typing import Any

from console.director.revealing import drawable, hold_breath, in_suspense, masked
from console.room import Room
from console.scenes import Mood, Ring
from console.stage import Phase
from engine.protocol import NOBODY, Event, Kind, Seat


def ending(room: Room, end: Event, **details: Any) -> Ring:
    winners = {seat: room.record.roles[seat] for seat in room.record.winners}
    return room.ring(
        room.texts(f"winner.{end.side}", count=len(winners)),
        drawable(room, end.side, *winners.values(), "laurel"),
        lit=winners,
        mood=_mood(room, end.side),
        **details,
    )


def _mood(room: Room, winner: str) -> Mood:
    game = room.setup.game
    if winner == NOBODY:
        return "death"
    if winner == game.villains:
        return "evil"
    common_side = game.sides[game.commonest_role()]
    return "good" if winner == common_side else "odd"


async def tell_the_end(room: Room, end: Event) -> None:
    record = room.record
    stage = room.stage
    outs = [event for event in record.events if event.kind is Kind.OUT]
    known = {event.seats[0] for event in outs if event.roles}
    known.update(*(event.seats for event in record.events if event.kind is Kind.SHOWN))
    if end.name.endswith("_voted_out"):  # the reason names the role
        known.update(outs[-1].seats)
    hidden = set(room.setup.seats) - known
    villains = [seat for seat, role in record.roles.items() if room.setup.is_villain(role)]
    unmasking = [seat for seat in villains if seat in hidden]

    stage.phase(Phase.END)
    won = ending(room, end)
    won = replace(won, animation="loom" if won.mood == "evil" else "win")
    nobody_lit = room.ring("").chips  # lit winners would give the villains away
    room.show(masked(replace(won, chips=nobody_lit), hidden))
    stage.sound(f"win_{end.side}")
    await room.say(f"end.{end.name}", *villains)
    await stage.sleep(room.pace.news)
    for seat in unmasking:
        await _unmask(room, seat, hidden, "unmask" if seat == unmasking[0] else "unmask_next")
        hidden.remove(seat)
    room.show(replace(won, animation=""))
    has_the_words = room.words.key("say", "villains") in room.texts
    if villains and has_the_words:  # their cards may lie off the table
        await room.say("villains", *villains)
    if end.seats and list(end.seats) != villains:  # they are not simply all of a side
        await room.say("winners", *end.seats)
    await stage.sleep(room.pace.news)


async def _unmask(room: Room, seat: Seat, hidden: set[Seat], question: str) -> None:
    role = room.record.roles[seat]
    room.show(masked(in_suspense(room, room.words.text("head", "unmask"), "mask"), hidden))
    await room.say(question)
    await hold_breath(room)
    face = room.ring(room.words.name(seat), role, lit=[seat], mood="evil", animation="flip")
    room.show(masked(face, hidden - {seat}))
    room.stage.sound("reveal")
    await room.say("role_was", seat, role=room.texts(f"role.{role}.a"))
    await room.stage.sleep(room.pace.news / 2)

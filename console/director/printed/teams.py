"""A printed card tells a role, but not who shares it. This tells the rest."""

from console.director import deal
from console.director.sitting import Sitting
from console.gestures.call import call_to_see
from console.gestures.eyes import close_eyes
from console.gestures.look import end_the_look, team
from console.gestures.read_out import hear_who
from console.room import Room
from engine.protocol import Event, Kind


async def introduce_teams(sitting: Sitting) -> None:
    """The villains meet in the first night, so only other teams need a call of their own."""
    room = sitting.room
    known = [sitting.role_of(seat) for seat in room.setup.seats]
    teams = {event.roles[0]: event for event in known if len(event.seats) > 1}
    for place, event in enumerate(sitting.match.events):
        if event.kind is Kind.ROLE:
            sitting.hear(place)
            sitting.note_told(place)
    if room.all_have_screens():
        if teams:
            await room.say("printed.team_on_phone")
            await room.stage.sleep(room.pace.meeting)
        await deal.deal(sitting)  # no role is left to tell, but it does away with a meeting
        return
    for role in dict.fromkeys(room.setup.cast):
        if role in teams and not room.setup.is_villain(role):
            await _meet(room, teams[role])
    if teams and room.eyes_free():
        await close_eyes(room)
        living = [known[seat - 1] for seat in room.alive]
        await hear_who(room, living, room.setup.shown_words, room.eyes_free())


async def _meet(room: Room, known: Event) -> None:
    role = known.roles[0]
    names = room.texts("card.team", names=team(room, dict(sorted(known.sighted.items()))))
    card = room.card(known.seats, room.texts.role(role, len(known.seats)), emblem=role, text=names)
    await close_eyes(room)
    await call_to_see(room, role, "printed.meet", card, after_the_line=room.pace.meeting)
    await end_the_look(room)

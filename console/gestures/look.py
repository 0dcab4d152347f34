"""Look: one player sees their role, with a clock."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from console import pace
from console.cues import Cue
from console.gestures.eyes import close_eyes
from console.gestures.press import press_on_card
from console.gestures.read_out import hear_roles, hear_sighting, hear_who
from console.handsets import signals
from console.question import Question
from console.room import Room
from console.scenes import Card
from engine.protocol import YES, Event, Kind, Place, Seat

_WORDS_AN_ANSWER = 4
Step = Callable[[], Awaitable[None]]


def role_card(room: Room, role: Event) -> Card:
    own = role.roles[0]
    text = room.texts(f"role.{own}.card")
    if others := dict(list(role.sighted.items())[1:]):
        line = "card.with" if is_team(room, role) else "card.sees"
        text += "\n" + room.texts(line, names=team(room, others, own))
    title = room.texts.role(own)
    if "card.own" in room.texts:  # where it may be theirs no longer
        title = room.texts("card.own", role=title)
    return room.card(role.seats[:1], title, emblem=own, text=text)


def with_sightings(room: Room, card: Card, heard: Iterable[Event]) -> Card:
    """Adds what the nights have shown its reader."""
    news = (Kind.ANSWER,) if room.setup.shown_words else (Kind.ANSWER, Kind.MEETING)
    reader = next(iter(card.eyes), None)
    known = room.record.roles.keys()  # by now to all
    fresh = [one for one in heard if one.kind in news and known.isdisjoint(one.seats)]
    learnt = room.words.answers(fresh, but=reader)
    return replace(card, text="\n".join(filter(None, [card.text, *learnt])))


def is_team(room: Room, role: Event) -> bool:
    """Whether all that the deal shows this seat are on its own side."""
    return len(set(map(room.setup.game.sides.get, role.roles))) == 1


def team(room: Room, sighted: Mapping[Place, str], own: str = "") -> str:
    """Roles are named only where they differ."""
    names = list(map(room.words.option, sighted))
    if len({*sighted.values(), own} - {""}) > 1:
        roles = map(room.texts.role, sighted.values())
        names = [f"{name} ({role})" for name, role in zip(names, roles, strict=True)]
    return room.texts.listed(names)


def reading_time(room: Room) -> float:
    """Long enough for the wordiest card of the cast, and so the same for every role."""

    def words(role: str) -> int:
        card = f"{room.texts.role(role)} {room.texts(f'role.{role}.card')}"
        return len(card.split()) + 2 * len(room.setup.shown_to(role))

    return max(room.pace.look, room.pace.word * max(map(words, room.setup.cast)))


async def look_in_turn(room: Room, questions: Sequence[Question]) -> None:
    for question in questions:
        assert question.role is not None
        if room.lone_player is None:
            await close_eyes(room)
        await look(room, question.role)
        question.lock(YES)


async def look(
    room: Room, role: Event, before_showing: Step | None = None, nights: Sequence[Event] = ()
) -> None:
    """Takes the same time from the first press, whatever the card holds.

    `nights` has all that the nights have shown anybody, which each look allows the time for.
    """
    seat = role.seats[0]
    with room.secret():
        await _first_press(room, seat)
        if before_showing:
            await before_showing()
        if room.player(seat).eyes_free:
            room.show(room.dark())
            await hear_roles(room, "hear_role", room.setup.cast, role.roles[0], [seat], [seat])
            await hear_who(room, [role], room.setup.shown_words, [seat])
            for event in nights:
                await hear_sighting(room, event, [seat])
        else:
            card = with_sightings(
                room, role_card(room, role), [one for one in nights if one.reaches(seat)]
            )
            await _show(room, card, longer=_WORDS_AN_ANSWER * room.pace.word * len(nights))
    await end_the_look(room)


async def end_the_look(room: Room) -> None:
    """The screen stays blank while its reader's eyes close, however short the line is."""
    room.show(room.dark())
    if room.lone_player is None:
        blank_until = room.stage.now + pace.BLANK
        await room.say("looked")
        await room.stage.sleep(blank_until - room.stage.now)


async def hold_to_look(room: Room, seat: Seat, face: Card) -> None:
    """The look alone, with any card."""
    await _first_press(room, seat)
    await _show(room, face)


async def _first_press(room: Room, seat: Seat) -> None:
    """A seat that has a handset is opened by that handset alone."""
    touches = () if room.can(seat).has_buttons and room.lone_player is None else ("hold",)
    hint = room.words.text("hint", room.worded("hint", "look", [seat]))
    name = room.words.name(seat)
    back = room.card((seat,), name, emblem="back", text=hint, action="".join(touches))
    room.show_secret(back)
    room.handsets.buzz([seat], signals.YOU)
    room.stage.begin_line(room.line(room.worded("say", "look", [seat]), seat))
    room.stage.cue(Cue("look", (seat,)))
    await press_on_card(room, seat, back, touches)


async def _show(room: Room, face: Card, longer: float = 0) -> None:
    """An early press costs no time: the clock runs from the end of the call."""
    stage = room.stage
    until = max(stage.now, stage.quiet_at) + reading_time(room) + longer
    room.show_secret(replace(face, until=until))
    await stage.sleep(until - stage.now)

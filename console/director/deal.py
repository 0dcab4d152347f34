"""The deal: a role at a time for those who have a motor, and else to each seat by itself."""

from collections.abc import Collection, Iterable
from functools import partial

from console import pace
from console.director.gathering import gather
from console.director.sitting import Sitting
from console.gestures.call import call_to_see
from console.gestures.eyes import close_eyes, eyes_opened, open_eyes
from console.gestures.look import end_the_look, is_team, reading_time, role_card, team
from console.gestures.read_out import hear_who
from console.handsets import signals
from console.means.collect import Collector, collect
from console.question import Form, Question
from console.room import Room
from console.scenes import Card, Poster, Ring
from console.stage import Phase
from engine.protocol import Event, Kind, Seat


def is_by_call(room: Room) -> bool:
    if room.lone_player is not None:
        return False
    beyond_a_call = _without_a_motor(room)
    if not (beyond_a_call or room.setup.game.off_table):
        return True
    with_motors = len(room.living_people()) - len(beyond_a_call)
    return with_motors > len(_calls(room))  # else turns are quicker


def dealt_one_by_one(room: Room) -> list[Seat]:
    return _without_a_motor(room) if is_by_call(room) else room.present()


def _without_a_motor(room: Room) -> list[Seat]:
    return [seat for seat in room.living_people() if not room.can(seat).has_motor]


def _calls(room: Room) -> list[str]:
    return [role for role in dict.fromkeys(room.setup.cast) if role != room.setup.everybody_else]


async def deal(sitting: Sitting) -> None:
    """Tells every role that is still untold."""
    room = sitting.room
    room.stage.phase(Phase.DEAL)
    begun = sitting.progress.called or len(_untold(sitting, Kind.ROLE)) < room.setup.players
    if not begun:
        room.show(room.ring(room.words.text("head", "deal"), "cards"))
        await room.say("opening")
    if not begun and room.lone_player is None:
        await gather(sitting, "deal", "cards")
    is_called = is_by_call(room)
    all_are_called = is_called and not _without_a_motor(room)
    await _to_each(sitting, dealt_one_by_one(room))
    if is_called:
        await _by_call(sitting, _mere_meeting(sitting) if all_are_called else None)
    kinds = [Kind.ROLE]
    if _mere_meeting(sitting) and (all_are_called or room.all_have_screens()):  # they have met
        kinds += [Kind.DUSK, Kind.MEETING, Kind.DAWN]
    _note_told(sitting, _untold(sitting, *kinds))


async def after_the_deal(sitting: Sitting) -> None:
    """Where no night follows, this is the screen on which to ask for another look."""
    room = sitting.room
    if room.lone_player is None and sitting.next_untold(Kind.DUSK) is None:
        await open_eyes(room)
        await gather(sitting, "dealt_day", "cards", may_look=True)


def _untold(sitting: Sitting, *kinds: Kind) -> list[int]:
    return [place for place in sitting.untold() if sitting.match.events[place].kind in kinds]


def _note_told(sitting: Sitting, places: Iterable[int]) -> None:
    for place in places:
        sitting.hear(place)
        sitting.note_told(place)
    sitting.save()


def _mere_meeting(sitting: Sitting) -> Event | None:
    """That of a night in which the villains only see those whom the deal has shown them."""
    meetings = _untold(sitting, Kind.MEETING, Kind.ANSWER)
    if len(meetings) != 1 or not sitting.next_untold(Kind.DAWN) or sitting.next_untold(Kind.NEWS):
        return None
    return sitting.next_untold(Kind.MEETING) if sitting.room.setup.shown_words else None


# To each seat by itself


async def _to_each(sitting: Sitting, seats: Collection[Seat]) -> None:
    room = sitting.room
    questions = []
    for place in _untold(sitting, Kind.ROLE):
        role = sitting.match.events[place]
        if (seat := role.seats[0]) in seats:
            if room.can(seat).has_screen:
                sitting.hear(place)  # which puts the card under their finger
            seen = partial(_has_seen, sitting, place)
            questions.append(Question(Form.ROLE, (seat,), role=role, on_change=seen))
    sitting.save()
    await collect(room, questions, _wait_until_seen)


def _has_seen(sitting: Sitting, place: int, question: Question) -> None:
    _note_told(sitting, [place])


async def _wait_until_seen(collector: Collector) -> None:
    room = collector.room
    stage = room.stage
    is_for_all = room.all_have_screens()

    def ring(ticked: Iterable[Seat]) -> Ring:
        hint = room.texts("hint.on_the_phone" if is_for_all else "hint.phones_first")
        lit = () if is_for_all else collector.missing()
        headline = room.words.text("head", "deal")
        return room.ring(headline, "cards", lit=lit, ticked=ticked, hint=hint)

    room.show(ring(()))
    line = "roles_on_phones" if is_for_all else "roles_on_some_phones"
    spoken = stage.begin_line(room.line(line))
    # Nobody is ticked off until the wordiest card can be read: a short one is read sooner.
    await stage.sleep(max(spoken, pace.OPEN_EYES + reading_time(room)))
    await collector.wait_for_all(lambda: ring(collector.answered()))
    await stage.finish_line()


# A role at a time


async def _by_call(sitting: Sitting, meeting: Event | None) -> None:
    """The `meeting` is the villains' last call."""
    room = sitting.room
    setup = room.setup
    calls = _calls(room)
    villains = [role for role in calls if setup.is_villain(role)]
    if room.eyes_closed:  # since somebody's turn at the screen
        await room.say("only_at_the_buzz")
    for role in calls:
        if role in sitting.progress.called:
            continue
        await close_eyes(room, "close_for_the_deal")
        if meeting and role == villains[-1]:
            room.stage.phase(Phase.NIGHT)
            await _call(
                room, role, "call_meeting", _meeting_card(room, meeting, role), room.pace.meeting
            )
        else:
            await _call(room, role, "call_role", team_card(sitting, role))
        if role == calls[-1]:
            known = [sitting.role_of(seat) for seat in room.alive]
            await hear_who(room, known, setup.shown_words, room.eyes_free())
        sitting.progress.called.append(role)
        sitting.save()
    if setup.everybody_else:
        await _show_the_rest(room, setup.everybody_else)


def team_card(sitting: Sitting, role: str) -> Card:
    """The one card for all who were dealt this role, even if that is nobody."""
    room = sitting.room
    holders = [one for one in map(sitting.role_of, room.setup.seats) if one.roles[0] == role]
    eyes = tuple(event.seats[0] for event in holders)
    text = room.texts(f"role.{role}.card")
    if holders and not is_team(room, holders[0]):
        text = role_card(room, holders[0]).text
    elif holders and len(holders[0].seats) > 1:
        text += "\n" + room.texts("card.team", names=team(room, holders[0].sighted))
    return room.card(eyes, room.texts.role(role), emblem=role, text=text)


def _meeting_card(room: Room, meeting: Event, role: str) -> Card:
    names = room.texts("card.team", names=team(room, meeting.sighted))
    title = room.words.text("head", f"ask.{meeting.name}")
    text = room.texts(f"role.{role}.card") + "\n" + names
    return room.card(meeting.seats, title, emblem=role, text=text)


async def _call(room: Room, role: str, line: str, card: Card, longer: float = 0) -> None:
    seconds = max(signals.SINGLING_OUT, pace.OPEN_EYES + reading_time(room) + longer)
    by_ear = room.texts(f"role.{role}.card") if room.eyes_free() else ""
    await call_to_see(room, role, line, card, least=seconds, then_read=by_ear)
    await end_the_look(room)


async def _show_the_rest(room: Room, role: str) -> None:
    stage = room.stage
    if room.eyes_closed:
        await stage.sleep(pace.BREATH)
        eyes_opened(room)
    until = stage.now + pace.OPEN_EYES + reading_time(room)
    text = room.texts(f"role.{role}.card")
    title = room.texts.role(role)
    room.show(Poster(title=title, emblem=role, text=text, tools=room.tools, until=until))
    line = "never_shown" if _without_a_motor(room) else "never_woken"
    await room.say(line, role=room.texts(f"role.{role}.a"))
    if room.eyes_free():
        await stage.say(room.words.spoken(text))
    await stage.sleep(until - stage.now)

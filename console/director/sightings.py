"""What a night shows to some: those whom they wake with, and the answer to their pick."""

from collections import Counter
from collections.abc import Iterable

from console import pace
from console.director.night_at_once import night_ring
from console.director.quick_night import is_quick
from console.director.sitting import Sitting
from console.gestures.call import call_to_see
from console.gestures.eyes import close_eyes, sound_the_call, wake
from console.gestures.look import team, with_sightings
from console.gestures.read_out import hear_sighting
from console.handsets import signals
from console.means.collect import Collector
from console.question import Form, Question
from console.room import Room
from console.scenes import Card
from console.stage import Phase
from engine.protocol import Event, Kind, Manner, Seat

AT_NIGHT = (Kind.MEETING, Kind.ANSWER)


def are_held_back(sitting: Sitting) -> bool:
    """Where all choose at once, nothing is shown until every choice is made."""
    ask = sitting.match.ask
    if not (ask and ask.manner is Manner.EYES_CLOSED) or sitting.next_untold(Kind.DAWN):
        return False
    return (
        sitting.match.events[sitting.untold()[0]].kind in AT_NIGHT
        and sitting.room.all_have_screens()
    )


async def tell(sitting: Sitting, event: Event, place: int) -> None:
    room = sitting.room
    room.stage.phase(Phase.NIGHT)
    if room.all_have_screens():
        await closing_cards(sitting)
        return
    if event.kind is Kind.ANSWER and room.gone_home.intersection(event.to):
        event = event._replace(to=(), seats=(), places=(), roles=())  # as for a role that is gone
    await close_eyes(room)
    if event.kind is Kind.MEETING:
        await _meeting(sitting, event)
    else:
        earlier = [one for one in sitting.match.events[:place] if one.kind is not Kind.SWAP]
        await _answer(sitting, event, is_called=earlier[-1].name == event.name)
    await hear_sighting(room, event, room.eyes_free())


def _seats(event: Event) -> tuple[Seat, ...]:
    return () if event.to == "everyone" else event.to


async def _meeting(sitting: Sitting, event: Event) -> None:
    room = sitting.room
    key = room.words.key("head", f"ask.{event.name}")
    title = room.texts(key) if key in room.texts else room.texts.role(event.name)
    alone = room.words.answer(event, but=event.seats[0]) if len(event.seats) == 1 else ""
    text = alone or team(room, event.sighted)
    if not room.setup.shown_words:  # the names are news, so they get the larger second line
        text = f"\n{text}"
    card = room.card(_seats(event), title, emblem=event.name, text=text)
    ask = sitting.match.ask
    stays_awake = ask is not None and ask.name == event.name  # and has that time to look round
    seconds = room.pace.news if stays_awake and room.lone_player is None else room.pace.meeting
    if not room.sees(card.eyes):
        seconds = 0
    await call_to_see(room, event.name, f"ask.{event.name}", card, after_the_line=seconds)


async def _answer(sitting: Sitting, event: Event, *, is_called: bool) -> None:
    """Shown for the same time after a pick, after no pick, and when the role is gone."""
    room = sitting.room
    stage = room.stage
    to = _seats(event)
    if not is_called:
        await sound_the_call(room, event.name)
    with room.secret():
        until = stage.now + room.pace.answer
        if sitting.awake != event.name:
            who = room.words.caller(event.name)
            wake(room, sitting.called_by(event.name))
            again = "wake_to_see" if is_quick(room) else "wake_again"
            line = room.line(again if is_called else f"ask.{event.name}", role=who, who=who)
            until += max(signals.SINGLING_OUT, stage.begin_line(line) - pace.OPEN_EYES)
        card = _answer_card(room, event, until)
        heard = sitting.heard_by(to[0]) if to else []
        earlier = [one for one in heard if one.kind is Kind.ANSWER and one is not event]
        room.show_secret(with_sightings(room, card, earlier))
        with Collector(room, _own_cards(room, [event], "not_closing", "nothing_now")):
            await stage.sleep(until - stage.now)


def _answer_card(room: Room, event: Event, until: float) -> Card:
    texts = room.texts
    roles = Counter(event.roles)
    none = "nothing_shown" if "head.nothing_shown" in texts else "nobody"
    title = texts.listed(texts.role(*held) for held in roles.items())
    emblem = event.roles[0] if len(roles) == 1 else "cards" if roles else "nobody"
    text = room.words.answer(event)
    if len(event.roles) > 1 or room.setup.game.points_out(event.name):
        text = f"\n{text}"  # a card's first line is set smaller than the rest
    title = title or room.words.text("head", none)
    return room.card(_seats(event), title, emblem=emblem, text=text, until=until)


def _own_cards(room: Room, sightings: Iterable[Event], head: str, nothing: str) -> list[Question]:
    """Every living player's own screen gets one, so that reading one tells nothing."""
    cards = []
    for seat in room.living_people():
        if room.can(seat).has_screen:
            seen = [room.words.answer(one, but=seat) for one in sightings if one.reaches(seat)]
            text = "\n".join(filter(None, seen)) or room.texts(f"phone.{nothing}")
            title = room.texts(f"phone.{head}")
            cards.append(Question(Form.READ, (seat,), title, text=text, night=True))
    return cards


async def closing_cards(sitting: Sitting) -> None:
    """Once in a night at which all choose at once, with all that it has shown each of them."""
    room = sitting.room
    night = sitting.progress.night_of(room.round)
    if night.closed:
        return
    events = sitting.match.events
    places = [place for place in sitting.untold() if events[place].kind in AT_NIGHT]
    for place in places:
        sitting.hear(place)
    seen = [events[place] for place in places]
    with Collector(room, _own_cards(room, seen, "closing", "nothing_seen")):
        room.show(night_ring(room))
        spoken = room.stage.begin_line(room.line("closing_cards"))
        await room.stage.sleep(spoken + room.pace.answer)
    night.closed = True

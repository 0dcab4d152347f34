"""Tells the table one event: the narrator's part of the game."""

from collections.abc import Iterator

from console import pace
from console.director import (
    absence,
    claims,
    counting,
    deal,
    finale,
    night,
    replay,
    revealing,
    sightings,
    talk,
)
from console.director.gathering import gather
from console.director.quick_night import is_quick
from console.director.sitting import Sitting
from console.gestures.eyes import close_eyes, eyes_opened, open_eyes
from console.room import Room
from console.stage import Phase
from engine.hindsight import hindsight
from engine.judge import swings
from engine.protocol import Event, Kind, Manner, Talk

_RECAP_ONLY = (Kind.HAND, Kind.CHOICE, Kind.SWAP, Kind.TURNING)
_POINTLESS_AFTER_THE_END = (Kind.ROLE, Kind.DUSK, Kind.MEETING, Kind.TURN, Kind.TALK)
_ANNOUNCED = (Kind.NEWS, Kind.MARK, Kind.OUT, Kind.CARD)


async def tell_next(sitting: Sitting) -> None:
    """An event counts as told only once it has been shown whole; else it is shown again."""
    room = sitting.room
    place = sitting.untold()[0]
    event = sitting.story()[place]
    if event.kind in _RECAP_ONLY:
        sitting.note_told(place)
        return
    skipped = _is_pointless(sitting, event)
    if event.kind is Kind.ROLE and not skipped:
        await deal.deal(sitting)
        await deal.after_the_deal(sitting)
        return
    if not skipped:
        await _tell(sitting, event, place)
    sitting.hear(place)
    sitting.note_told(place)
    sitting.save()
    if not skipped and event.kind in sightings.AT_NIGHT:
        await night.end_step(sitting, event.name)
    if event.kind is Kind.END:
        sitting.finish()  # so that a power cut in the replay costs nothing
        events = hindsight(room.narrator, sitting.as_it_was(), sitting.progress.locks)
        judge = room.setup.game.judge(room.setup, event.roles)
        weights = sitting.box.store.later(lambda: swings(judge, events))
        await sitting.settle()
        await replay.play(room, events, weights.result())


def _is_pointless(sitting: Sitting, event: Event) -> bool:
    """A leaver has overtaken it, or a lone player has skipped it."""
    match = sitting.match
    promises = sitting.room.narrator.promises
    if event.kind in (Kind.ANSWER, Kind.MEETING) and night.is_skipped(sitting, event.to):
        return True
    if event.kind is Kind.DUSK and sitting.skipping:
        return True
    about_one = event.kind in (Kind.TURN, Kind.TALK) or event.name in promises
    if about_one and sitting.room.gone_home.intersection(event.seats[-1:]):
        return True
    if match.outcome is None:
        return False
    if event.name == Talk.LAST_WORDS:  # they may come before what ends the game is told
        return event.seats[0] not in sitting.room.alive
    if event.kind is Kind.DAWN:
        return not any(match.events[place].kind in _ANNOUNCED for place in sitting.untold())
    return event.kind in _POINTLESS_AFTER_THE_END or event.name in (*promises, "tie")


async def _tell(sitting: Sitting, event: Event, place: int) -> None:
    room = sitting.room
    if event.kind not in (Kind.DUSK, Kind.MEETING, Kind.ANSWER, Kind.DAWN):
        await open_eyes(room)
    if event.kind is Kind.ANSWERS:
        room.stage.phase(Phase.VERDICT)
    if event.public and place not in sitting.progress.shown:  # no suspense over a known result
        await revealing.build_up(room, event)
    if event.kind is not Kind.DAWN:  # until it is told, a leaver can still change the night
        sitting.hear(place, veiled=event.kind is Kind.OUT)
        sitting.save()
    match event.kind:
        case Kind.DUSK:
            await _dusk(sitting, event)
        case Kind.MEETING | Kind.ANSWER:
            await sightings.tell(sitting, event, place)
        case Kind.DAWN:
            sitting.skipping = False
            if room.all_have_screens() and sitting.progress.night_of(room.round).picks:
                await sightings.closing_cards(sitting)
            await _dawn(room, event)
        case Kind.TURN:
            room.stage.phase(Phase.TURN, anew=True)
            await revealing.announce(room, event, linger=False)
        case Kind.CARD if not sitting.match.outcome:
            floor = sitting.progress.floor_of(place)
            await revealing.announce(room, event)
            await talk.after_card(sitting, event.seats, revealing.announcement(room, event), floor)
        case Kind.TALK:
            await talk.talk(sitting, event, sitting.progress.floor_of(place))
        case Kind.COUNT:
            await counting.count(room, event)
        case Kind.ANSWERS:
            await counting.yes_and_no(room, event)
        case Kind.SHOWN:
            await revealing.unmask(room, event)
        case Kind.TRACK if room.eyes_free() and f"say.track.{event.name}" in room.texts:
            await room.say(f"track.{event.name}", count=event.number)
        case Kind.OFFICE if not event.seats:
            pass
        case Kind.OFFICE | Kind.TRACK if room.words.key("say", event.name) not in room.texts:
            pass  # the ring shows it
        case Kind.CLAIM:
            await claims.tell_claim(sitting, event)
        case Kind.END:
            await finale.tell_the_end(room, event)
        case _ if event.public:
            await revealing.announce(room, event)


async def _dusk(sitting: Sitting, dusk: Event) -> None:
    room = sitting.room
    ask = sitting.match.ask
    room.stage.phase(Phase.NIGHT, anew=True)
    if room.record.events[0] is dusk and room.lone_player is None:  # straight from the deal
        line = "dealt" if room.eyes_closed else "dealt_awake"
        if room.eyes_closed:
            eyes_opened(room)
        await gather(sitting, line, "moon", dusk, may_look=True)
    elif room.living_people():
        await gather(sitting, "dusk", "moon", dusk)
    if room.all_have_screens():  # eyes stay open
        return
    await absence.wait_for(sitting, room.living_people())
    if room.settings.out_players == "watch" and room.onlookers():
        await room.say("out_may_watch")
    has_picks = ask is not None and ask.manner is Manner.EYES_CLOSED
    if has_picks and is_quick(room):  # a role's sound comes before any waking, and ends the blank
        await close_eyes(room, blank=pace.BLANK - pace.ROLE_SOUND)
        return
    await close_eyes(room, "sleep.town")
    people = room.living_people()
    if len(people) > 1 and has_picks:
        await room.say(room.worded("say", "drum", people))


async def _dawn(room: Room, dawn: Event) -> None:
    room.stage.phase(Phase.DAWN)
    eyes_opened(room)
    room.stage.sound("dawn")
    headline = room.words.text("head", "dawn", number=dawn.number)
    room.show(room.ring(headline, "sun", mood="dawn", animation="dawn"))
    await room.say("dawn_on_phones" if room.all_have_screens() else "dawn")
    await room.stage.sleep(room.pace.news)


def usual_lines(room: Room) -> Iterator[str]:
    """What the voice should have ready, soonest first. It follows from the setup alone."""
    words = room.words
    cast = list(dict.fromkeys(room.setup.cast))
    for name in ("opening", "deal", "close_for_the_deal", "looked"):
        yield room.line(name).speech
    if deal.is_by_call(room):
        yield from (room.line("call_role", who=words.caller(role)).speech for role in cast)
    for seat in deal.dealt_one_by_one(room):
        yield room.line(room.worded("say", "look", [seat]), seat).speech
    names = ["dealt", "dealt_awake", "dusk", "sleep.town", "drum", "dawn", "discussion"]
    names += ["close_eyes", "call_names", "other_names"]
    names += ["ballot.first", "ballot.deciding", "ballot.runoff"]
    steps = night.steps_of(room)
    for night_number in (1, 2, 3):
        variant = room.variety + night_number
        for step in steps:
            for name in (f"ask.{step}", f"sleep.{step}"):
                yield words.line(name, variant=variant, who=words.caller(step)).speech
        yield from (words.line(name, variant=variant).speech for name in names)
        if night_number == 1:
            yield from (words.call(seat).speech for seat in room.setup.seats)


def coming_lines(sitting: Sitting) -> Iterator[str]:
    """The announcements that the last answer has settled, and that all are about to hear."""
    story = sitting.story()
    for event in (story[place] for place in sitting.untold()):
        if event.public and event.kind in _ANNOUNCED:
            yield from (line.speech for line in revealing.lines(sitting.room, event))

"""Discussions, defences and last words, and the argument over a card."""

from collections.abc import Sequence
from itertools import cycle
from math import inf

from console import pace
from console.cues import Cue
from console.director import bot_talk, claims, logbook
from console.director.progress import Floor
from console.director.sitting import Sitting
from console.gestures.eyes import open_eyes
from console.handsets import signals
from console.means.collect import Collector
from console.menus.board import show_board
from console.menus.story import show_record
from console.question import Form, Question
from console.room import seat_of
from console.room.evidence import WHOLE_BOARD, board
from console.scenes import Button, Ring
from console.stage import Input, Phase, tapped
from engine.protocol import Event, Kind, Seat, Talk
from hardware.handsets import Edge

_RECORD = Button("record", emblem="history")
_LOOK_UPS = {_RECORD.action: show_record, WHOLE_BOARD: show_board}


async def talk(sitting: Sitting, event: Event, floor: Floor | None = None) -> None:
    floor = floor or Floor()
    if floor.seconds_left != 0:
        await open_eyes(sitting.room)
        sitting.room.stage.phase(Phase.TALK, anew=True)
        await _Talk(sitting, event, floor).run()


class _Talk:
    """A discussion or a speech. It ends when most of those who have the floor say so."""

    def __init__(self, sitting: Sitting, event: Event, floor: Floor) -> None:
        self._sitting = sitting
        self._room = room = sitting.room
        self._event = event
        self._floor = floor
        self._people = [seat for seat in event.seats or room.alive if seat in room.people]
        self._collector = Collector(room)
        self._ended = False
        self._until = inf
        teams = logbook.every_team(room) if room.eyes_free() else []
        self._by_ear = [seat for seat in room.eyes_free() if teams and seat in self._people]
        self._teams = cycle(teams)

    async def run(self) -> None:
        room = self._room
        await self._open()
        if self._people:
            self._until = room.stage.now + self._length()
            with self._collector:
                for seat in self._people:
                    self._collector.put(Question(Form.DONE, (seat,)))
                room.show(self._scene())
                room.stage.cue(Cue("talk", tuple(self._people)))
                await self._listen()
            room.handsets.took_presses(self._collector.answered())
        self._floor.seconds_left = 0
        self._sitting.save()
        if room.stage.now >= self._until:
            await room.stage.finish_line()
            room.stage.sound("chime")
            await room.say("time_is_up")

    async def _open(self) -> None:
        room = self._room
        event = self._event
        room.show(room.ring(self._headline(), event.name, lit=event.seats))
        if self._people:
            room.stage.begin_line(room.line(event.name, *event.seats))
            room.handsets.buzz(event.seats, signals.YOU)
        elif event.seats:
            await bot_talk.give_speech(self._sitting, event)
        if not event.seats:
            await claims.bots_speak(self._sitting, room.alive, self._floor)
        if event.name != Talk.LAST_WORDS:
            await claims.bots_contest(self._sitting)
        if self._by_ear and not room.lessons.is_learnt("logbook", None):
            await room.stage.finish_line()
            room.stage.begin_line(room.line("poll.by_ear", *self._by_ear))

    def _length(self) -> float:
        settings = self._room.settings
        if not settings.talk_clock:
            return inf
        if self._floor.seconds_left:
            return self._floor.seconds_left
        if len(self._event.seats) == 1:
            return self._room.pace.speech
        return settings.talk_seconds or pace.talk_time(len(self._room.alive))

    async def _listen(self) -> None:
        stage = self._room.stage
        save_at = stage.now + pace.SAVE_TALK_EVERY if self._until < inf else inf
        lull = bot_talk.Lull(self._sitting, self._event, self._people)
        while not self._ended and stage.now < self._until:
            remaining = round(self._until - stage.now, 3)  # or 30 s can seem a hair more
            warnings = [left for left in pace.TALK_WARNINGS if left < remaining]
            warn_at = self._until - warnings[0] if warnings else inf
            were_ready = self._collector.answered()
            try:
                heard = await self._collector.listen(min(self._until, warn_at, save_at, lull.due))
            finally:
                self._note_time_left()
            if heard:
                self._read_a_team(heard, were_ready)
                await self._answer(heard)
                lull.stirred(self._collector.answered())
            elif round(warn_at - stage.now, 3) <= 0:
                self._warn(warnings[0])
            else:
                lull.fill(before=min(self._until, warn_at))
            if stage.now >= save_at:
                save_at = stage.now + pace.SAVE_TALK_EVERY
                self._sitting.save()
            self._room.update(lull.over(self._scene()))

    def _read_a_team(self, heard: Input, were_ready: Sequence[Seat]) -> None:
        """Red has no other use until its holder has said that they are ready."""
        room = self._room
        if isinstance(heard, Edge) and heard.down and heard.colour == "red":
            seat = room.handsets.holder(heard)
            if seat in self._by_ear and seat not in were_ready:
                room.stage.hush()
                room.stage.begin_line(next(self._teams))

    def _note_time_left(self) -> None:
        if self._until < inf:
            left = self._until - self._room.stage.now
            self._floor.seconds_left = max(left, pace.LEAST_TALK_LEFT)

    def _warn(self, left: int) -> None:
        room = self._room
        room.stage.warn(room.line("time_left", count=left), self._until - left)
        room.handsets.buzz(self._people, signals.HURRY)

    async def _answer(self, heard: Input) -> None:
        room = self._room
        action = tapped(heard)
        began = room.stage.now
        if action == "done":
            self._ended = True
        elif action == "more":
            self._until += pace.MORE_TALK
        elif action in _LOOK_UPS:
            await _LOOK_UPS[action](room)
        elif (speaker := seat_of(action)) in self._claimants():
            await claims.person_speaks(self._sitting, speaker)
            room.stage.drop_subtitle()  # the board has the claim now, and the hint comes back
        self._ended |= 2 * len(self._collector.answered()) > len(self._people)
        self._until += room.stage.now - began  # the clock stands still while a menu covers it

    def _claimants(self) -> list[Seat]:
        """Whoever has the last words is out already, for the rules."""
        if self._event.name == Talk.LAST_WORDS:
            return []
        return bot_talk.with_a_voice(self._sitting, self._people)

    def _headline(self) -> str:
        return self._room.words.text("head", self._event.name, *self._event.seats)

    def _scene(self) -> Ring:
        room = self._room
        event = self._event
        how = room.worded("hint", "talk", self._people, ".one" if event.seats else ".all")
        hint = room.words.text("hint", how, *event.seats)
        if claimants := self._claimants():
            hint += " " + room.texts("hint.claim")
        timed = self._until < inf
        more = (room.button("more", "hourglass"),) if timed else ()
        return room.ring(
            self._headline(),
            event.name,
            lit=event.seats,
            ticked=self._collector.answered(),
            tappable=claimants,
            hint=hint,
            buttons=(room.button("done", "check", lit=True), *more),
            tools=(*room.open_tools, _RECORD),
            until=self._until if timed else None,
            board=board(room.as_it_was(), room.words, has_headline=bool(event.seats)),
        )


async def after_card(
    sitting: Sitting, seats: Sequence[Seat], scene: Ring, floor: Floor | None = None
) -> None:
    """The two who saw the cards are invited to speak, and the box keeps out of the argument."""
    room = sitting.room
    floor = floor or Floor()
    if floor.seconds_left == 0:
        return
    invited = [seat for seat in seats if seat in room.living_people() and room.lone_player is None]
    if invited and room.lessons.is_learnt("card_talk", None):
        await room.say("short.card_talk", *invited)
        invited = []
    for seat, line in zip(seats, ("what_passed", "what_given"), strict=False):
        if seat in invited:
            room.show(room.ring(scene.headline, scene.emblem, lit=[seat]))
            await room.say(line, seat)
        await claims.bots_speak(sitting, [seat], floor)
    await claims.bots_contest(sitting)
    if room.living_people():
        await _until_the_next_draws(sitting, seats, scene)
    else:
        await room.stage.sleep(room.pace.table_talk)
    floor.seconds_left = 0
    sitting.save()


async def _until_the_next_draws(sitting: Sitting, seats: Sequence[Seat], card: Ring) -> None:
    room = sitting.room
    turn = sitting.next_untold(Kind.TURN)
    drawers = [seat for seat in turn.seats if seat in room.living_people()] if turn else []
    pressers = drawers or room.living_people()
    line = room.worded("say", "draw" if drawers else "go_on", pressers)
    speakers = [seat for seat in seats if seat in room.people]

    def show() -> None:
        claimants = bot_talk.with_a_voice(sitting, speakers)
        hint = room.words.text("say", line, *drawers)
        if claimants:
            hint += " " + room.texts("hint.claim")
        button = Button(
            "go_on", room.texts("button.draw" if drawers else "button.resume"), lit=True
        )
        room.show(
            room.ring(
                card.headline,
                card.emblem,
                lit=seats,
                ticked=drawers,
                tappable=claimants,
                hint=hint,
                buttons=(button,),
                tools=(*room.open_tools, _RECORD),
                board=board(room.as_it_was(), room.words),
            )
        )
        room.stage.cue(Cue("draw", tuple(pressers)))

    with Collector(room, [Question(Form.GO_ON, (seat,)) for seat in pressers]) as collector:
        show()
        if room.lone_player is None:
            room.stage.begin_line(room.instruction(line, *drawers))
            room.stage.drop_subtitle()
        while (action := tapped(await collector.listen())) != "go_on" and not collector.answered():
            if action in _LOOK_UPS:
                await _LOOK_UPS[action](room)
                show()
            elif (speaker := seat_of(action)) in bot_talk.with_a_voice(sitting, speakers):
                await claims.person_speaks(sitting, speaker)
                show()
    room.handsets.took_presses(pressers)

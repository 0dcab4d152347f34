"""A ballot on buttons. A vote takes a hold, so no click casts one, and nobody is left behind.

The accused come first, each as a question with no clock. The other names are called in laps.
"""

from collections.abc import Sequence
from math import inf

from console import pace
from console.cues import Cue
from console.gestures.hold import Holds
from console.gestures.press import MEND, mend_button
from console.handsets import signals
from console.means.collect import WITHOUT_THEM, Collector
from console.question import Form, Question
from console.room import Room
from console.scenes import Button, Ring
from console.stage import Cause, Interrupted, tapped
from engine.protocol import NO, YES, Seat
from hardware.handsets import Edge

_ONCE_MORE = "once_more"


async def roll_call(room: Room, questions: Sequence[Question]) -> None:
    await _RollCall(room, questions).run()


class _RollCall:
    """Nothing but a voter's own LEDs shows what they have answered."""

    def __init__(self, room: Room, questions: Sequence[Question]) -> None:
        self._room = room
        self._votes = {question.who[0]: question for question in questions}
        self._voters = tuple(seat for seat, vote in self._votes.items() if not vote.is_optional)
        self._first = questions[0]
        self._ask = next((question.ask for question in questions if question.ask), None)
        self._accused = self._first.accused
        self._names = [int(name) for name in self._first.shown if name not in self._accused]
        self._holds = {seat: Holds(room, (seat,), signals.LEDS) for seat in self._votes}
        # Where votes stay secret, so must the name at which the last one came.
        self._is_open = self._ask is None or self._ask.shows_who
        self._called: Seat | None = None
        self._meant: dict[Seat, Seat | None] = {}  # the name at which each last pressed blue
        self._lamps: dict[Seat, str] = {}  # the colour that each last held in a lap

    async def run(self) -> None:
        room = self._room
        if leaning := room.handsets.leaning(self._voters):
            await room.say("let_go", *leaning)
        if self._first.is_begun:  # not "if there are votes", which is a secret
            await room.say("votes_stand")
        self._first.begin()
        for name in self._accused:
            await self._ask_about(name)
            if self._may_end():
                break
        if self._names and not (self._accused and (self._may_end() or not self._voters)):
            await self._call_laps()
        for seat in self._missing() if not self._names else ():  # they have said no to all
            self._votes[seat].lock(None, seat)
        room.handsets.lights_off()
        room.handsets.took_presses(self._votes)

    def _may_end(self) -> bool:
        return self._is_open and bool(self._voters) and not self._missing()

    def _missing(self) -> list[Seat]:
        return [seat for seat in self._voters if not self._votes[seat].is_answered]

    # The accused

    async def _ask_about(self, name: Seat) -> None:
        """Everybody answers each, so that a tick on the ring tells nothing."""
        room = self._room
        stage = room.stage

        def on_change(question: Question) -> None:
            vote = self._votes[question.who[0]]
            if question.locked == [YES]:
                vote.lock(name, *vote.who)
            elif vote.locked == [name]:
                vote.take_back()

        def draw() -> Ring:
            done = [seat for seat in collector.answered() if seat in self._voters]
            headline = room.words.text("head", "accused", name)
            hint = room.texts("hint.accused")
            return room.ring(headline, "ballot", lit=[name], ticked=done, hint=hint)

        questions = [
            Question(
                Form.YES_OR_NO,
                (seat,),
                "",
                (YES, NO),
                is_optional=vote.is_optional,
                on_change=on_change,
            )
            for seat, vote in self._votes.items()
            if seat != name
        ]
        with Collector(room, questions, may_go_on=True) as collector:
            room.show(draw())
            room.handsets.buzz(self._voters, signals.TICK)
            is_first = name == self._accused[0]
            stage.begin_line(
                room.instruction("accused", name) if is_first else room.line("short.accused", name)
            )
            stage.drop_subtitle()
            stage.cue(Cue("accused", self._voters, self._ask, (name,)))
            await collector.wait_for_all(draw)
            await collector.keep_open(stage.quiet_at)
            is_last = name == self._accused[-1] or self._may_end()
            await collector.second_thoughts(room.pace.moment if is_last else 0)

    # The laps

    async def _call_laps(self) -> None:
        room = self._room
        line = "other_names" if self._accused else "call_names"
        await self._lap(f"short.{line}" if room.lessons.is_learnt("call_names", None) else line)
        for _ in range(pace.ASK_AGAIN):
            if missing := self._missing():
                await self._lap("another_lap", *self._to_name(missing))
        while (missing := self._missing()) and not await self._goes_on_without(missing):
            for seat, colour in self._lamps.items():
                room.handsets.show_colour([seat], colour)
            await self._lap("call_names")

    def _to_name(self, missing: list[Seat]) -> list[Seat]:
        """Where votes stay secret, a name would tell who is not for one of the accused."""
        is_secret = self._accused and not self._is_open
        return [] if is_secret or len(missing) > pace.MOST_NAMED else missing

    def _scene(self, headline: str, *lit: Seat) -> Ring:
        room = self._room
        return room.ring(
            headline, "ballot", lit=lit, hint=room.texts("hint.call_names"), tools=room.tools
        )

    async def _lap(self, line: str, *named: Seat) -> None:
        """Once all have answered it calls one more name, as a moment to change one's mind."""
        room = self._room
        stage = room.stage
        line += "_named" if named else ""
        room.show(self._scene(self._first.title, *named))
        room.handsets.buzz(named, signals.YOU)
        await self._listen(stage.now + stage.begin_line(room.line(line, *named)) + pace.BREATH)
        is_last = False
        for name in self._names:
            if is_last:
                break
            is_last = self._may_end()
            self._called = name
            room.show(self._scene(room.words.name(name), name))
            room.handsets.buzz(self._voters, signals.TICK)
            spoken = stage.begin_line(room.words.call(name))
            stage.cue(Cue("call", self._voters, self._ask, (name,)))
            await self._listen(stage.now + max(room.pace.call, spoken - pace.LATE))
            # A late press lands in this gap, so that none counts for a name that is not shown.
            room.update(self._scene(""))
            await self._listen(stage.now + pace.LATE)
        self._called = None
        if not is_last:
            await self._listen(stage.now + room.pace.moment)
        if self._is_holding():
            await self._listen(stage.now + pace.LOCK)

    def _is_holding(self) -> bool:
        return any(self._holds[seat].locks_at for seat in self._voters)

    async def _listen(self, until: float) -> None:
        room = self._room
        heard: object = True
        while heard or room.stage.now < until:
            heard = edge = await room.stage.listen(
                min([until, *(one.due for one in self._holds.values())])
            )
            presser = room.handsets.presser(edge)
            if isinstance(edge, Edge) and edge.colour == "blue" and presser:
                self._meant[presser] = self._called
            for seat, holds in self._holds.items():
                holds.hear(edge)
                if colour := holds.take():
                    self._count(seat, colour)

    def _count(self, seat: Seat, colour: str) -> None:
        """A hold counts for the name at which it began."""
        vote = self._votes[seat]
        name = self._meant.get(seat)
        if colour == "red" or name in vote.options:
            vote.lock(None if colour == "red" else name, seat)
            self._lamps[seat] = colour
            self._room.handsets.show_colour([seat], colour)

    async def _goes_on_without(self, missing: list[Seat]) -> bool:
        room = self._room
        room.handsets.lights_off()  # no hold counts now, and the wait has no end
        named = self._to_name(missing)
        buttons = (
            room.button(_ONCE_MORE, "rotate", lit=True),
            Button("") if room.away(missing) else room.button(WITHOUT_THEM),
            mend_button(room, missing),
        )
        room.show(
            room.ring(
                room.words.text("head", "go_on_without"), "ballot", lit=named, buttons=buttons
            )
        )
        room.stage.begin_line(room.line("go_on_without"))
        while (action := tapped(await room.stage.listen(inf))) not in (_ONCE_MORE, WITHOUT_THEM):
            if action == MEND:
                raise Interrupted(Cause.ABSENT, tuple(named))
        return action == WITHOUT_THEM

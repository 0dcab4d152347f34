"""Puts questions to their seats, in turn or at once, and does all the waiting for answers."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Self

from console import pace
from console.gestures.press import MEND, mend_button, name_the_absent, waiting_for
from console.handsets import signals
from console.means.base import Means, Turn, means_of
from console.means.touch import Touch
from console.question import Form, Question
from console.room import Room
from console.scenes import Button, Ring, Secret, actions
from console.stage import Cause, Input, Interrupted, tapped
from engine.protocol import Seat

WITHOUT_THEM = "without_them"
Wait = Callable[["Collector"], Awaitable[None]]


async def collect(
    room: Room,
    questions: Iterable[Question],
    wait: Wait | None = None,
    *,
    may_go_on: bool = False,
    opening: Callable[[], Awaitable[None]] | None = None,
    on_closed: Callable[[list[Question]], None] = lambda left: None,
) -> None:
    """Those who need the box have their turns, and `wait` is for those who answer by themselves.

    `on_closed` gets the questions whose turn comes only after the others have closed.
    """
    with Collector(room, questions, may_go_on=may_go_on) as collector:
        if opening:
            await opening()
        await collector.take_turns()
        if wait and collector.awaited:
            await wait(collector)
    on_closed([question for own in collector.afterwards.values() for question in own])
    for turn, own in collector.afterwards.items():
        await turn(room, own)


class Collector:
    """The questions that are open. However it is left, they are gone from every seat."""

    def __init__(
        self,
        room: Room,
        questions: Iterable[Question] = (),
        *,
        offers_a_mend: bool = True,
        may_go_on: bool = False,
    ) -> None:
        self.room = room
        self.meanwhile: dict[Turn, list[Question]] = {}
        self.afterwards: dict[Turn, list[Question]] = {}
        self._open: dict[Question, list[Means]] = {}
        self._somebody_was_away = False
        self._name_at: float | None = None  # when those who have not answered are named
        self._offers_a_mend = offers_a_mend
        self._may_go_on = may_go_on  # without the slow ones, if the table says so
        for question in questions:
            self.put(question)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        for means in self._all_means():
            means.close()

    def put(self, question: Question) -> None:
        """It takes the place of an open one to the same seats."""
        self._open = {old: own for old, own in self._open.items() if old.who != question.who}
        for kind, seats in self._by_means(question).items():
            if turn := kind.meanwhile.get(question.form):
                self.meanwhile.setdefault(turn, []).append(question)
            elif turn := kind.afterwards.get(question.form):
                self.afterwards.setdefault(turn, []).append(question)
            else:
                means = kind(self.room, question, seats)
                self._open.setdefault(question, []).append(means)
                means.open()

    def _by_means(self, question: Question) -> Mapping[type[Means], Sequence[Seat]]:
        seats: dict[type[Means], list[Seat]] = {}
        for seat in question.who:
            seats.setdefault(means_of(self.room, seat), []).append(seat)
        if question.is_on_the_box and not self.room.only_bots(question.who):
            seats.setdefault(Touch, [])  # anybody can reach it, but may not choose for a bot
        return seats

    def _all_means(self) -> list[Means]:
        return [means for own in self._open.values() for means in own]

    @property
    def awaited(self) -> list[Question]:
        """Those that have no turn, and that are not a bot's, which is answered at once."""
        return [
            question
            for question in self._open
            if question.form is Form.PICK or not self.room.only_bots(question.who)
        ]

    def answered(self) -> list[Seat]:
        return [seat for question in self._open if question.is_answered for seat in question.who]

    def missing(self) -> list[Seat]:
        return [seat for question in self._unanswered() for seat in question.who]

    def _unanswered(self) -> list[Question]:
        return [one for one in self._open if not one.is_answered and not one.is_optional]

    # Waiting

    async def take_turns(self) -> None:
        for turn, own in self.meanwhile.items():
            await turn(self.room, own)

    async def second_thoughts(self, seconds: float) -> None:
        """The last to answer may have slipped too, and a hold that is under way is waited for."""
        await self.keep_open(self.room.stage.now + seconds)
        if holds := [one.locks_at for one in self._open if one.locks_at and not one.is_optional]:
            await self.keep_open(max(holds))

    async def listen(self, until: float = inf) -> Input | None:
        """One press or touch, which every means has heard; or None, perhaps before the time."""
        room = self.room
        self._somebody_was_away |= bool(room.away(room.living_people()))
        heard = await room.stage.listen(min([until, *(one.due for one in self._all_means())]))
        for means in self._all_means():
            means.hear(heard)
        return heard

    def overhear(self, heard: Input) -> None:
        """While a menu covers the question, so that no press is lost and no hold sticks."""
        if not tapped(heard):
            for means in self._all_means():
                means.hear(heard)

    async def keep_open(self, until: float, draw: Callable[[], Secret] | None = None) -> None:
        """Whatever is answered."""
        room = self.room
        heard: object = True
        while heard or room.stage.now < until:
            if draw:
                room.update_secret(draw())
            heard = await self.listen(until)

    async def window(
        self, ends: float, draw: Callable[[float], Secret], warned: Sequence[Seat]
    ) -> None:
        """With eyes closed. It never ends early, and it warns before its end.

        Any absence, whatever its role, repeats it, so that nobody misses their call.
        """
        room = self.room
        seconds = ends - room.stage.now
        await self.keep_open(ends - pace.WARNING, lambda: draw(ends))
        room.stage.sound("hurry")
        room.handsets.buzz([seat for seat in warned if room.can(seat).has_motor], signals.HURRY)
        await self.keep_open(ends, lambda: draw(ends))
        self.stop_for_the_absent()
        if self._somebody_was_away:
            self._somebody_was_away = False
            await self.window(room.stage.now + seconds, draw, warned)

    def stop_for_the_absent(self) -> None:
        """Closed eyes cannot see who is out of reach, so the game stops to say it."""
        if self.room.away(self.room.living_people()):
            raise Interrupted(Cause.ASLEEP)

    async def wait_for_all(
        self,
        draw: Callable[[], Ring],
        until: float = inf,
        *,
        ways_out: Sequence[str] = (),
        names_the_slow: bool = True,
    ) -> str:
        """In the open. Returns early with one of the `ways_out`, if that is tapped."""
        room = self.room
        stage = room.stage
        if self._name_at is None:
            self._name_at = max(stage.quiet_at, stage.now + pace.NAME_THE_ABSENT)
        while self.missing() and stage.now < until:
            if self._name_at <= stage.now < stage.quiet_at:  # it cuts off no line
                self._name_at = stage.quiet_at
            elif stage.now >= self._name_at:
                self._name_at = inf
                if names_the_slow and self._slow():
                    self._remind()
            away = room.away(self.missing())
            room.update(self._with_ways_on(replace(draw(), until=None) if away else draw()))
            is_named = self.has_waited_long and stage.subtitle == self._waiting_for()
            action = tapped(await self.listen(min(self._name_at, inf if away else until)))
            if is_named and stage.subtitle:
                stage.subtitle = self._waiting_for()
            if action in ways_out or (action == WITHOUT_THEM and action in actions(stage.scene)):
                return action
            if action == MEND:
                raise Interrupted(Cause.ABSENT, tuple(self._slow()))
        room.update(draw())
        return ""

    @property
    def has_waited_long(self) -> bool:
        return self._name_at == inf

    def _remind(self) -> None:
        room = self.room
        if ask := next((one.ask for one in self._open if one.is_secret), None):
            room.stage.begin_line(room.line(f"ask.{ask.name}", *ask.who))
            room.handsets.buzz(self._slow(), signals.YOU)
        else:
            name_the_absent(room, self._slow())

    def _waiting_for(self) -> str:
        return waiting_for(self.room, slow).text if (slow := self._slow()) else ""

    def _slow(self) -> list[Seat]:
        """A pulled cable reads as an idle button, so only a long wait can show it.

        If one who is asked in secret is slow, they all count as slow.
        """
        asked = self._unanswered()
        if any(one.is_secret for one in asked):
            asked = list(self._open)
        idle = [seat for one in asked if one.is_secret or not one.is_touched for seat in one.who]
        seats = sorted({*idle, *self.room.away(self.missing())})
        return [seat for seat in seats if self.room.can(seat).is_in_hand]

    def _with_ways_on(self, ring: Ring) -> Ring:
        """Absence is never an answer, so nobody is gone on without while they are out of reach."""
        room = self.room
        if not (self._offers_a_mend and self.has_waited_long and self._slow()):
            return ring
        ways = [mend_button(room, self._slow())]
        if self._may_go_on and not room.away(self.missing()):
            ways.append(room.button(WITHOUT_THEM))
        if ring.buttons[:1] == (Button(""),):  # a place that is kept free
            return replace(ring, buttons=(*ways, *ring.buttons[1:]))
        return replace(ring, buttons=(*ring.buttons, *ways))

"""A night at a table where all the living have a screen of their own: all choose at once.

The picks are given to the rules in waking order once all are made, so that neither the journal
nor the table learns who was quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from console import pace
from console.director.sitting import Sitting
from console.gestures.press import MEND, mend_button
from console.means.collect import Collector
from console.question import Form, Question
from console.room import Room
from console.scenes import Ring
from console.stage import Cause, Interrupted, tapped
from engine.hindsight import Lock
from engine.protocol import YES, Ask, Option, Seat

Answers = list[Option | None]


def night_ring(room: Room) -> Ring:
    headline = room.words.text("head", "dusk", number=room.round)
    return room.ring(headline, "moon", hint=room.texts("hint.on_the_phone"), night=True)


def night_title(room: Room, ask: Ask) -> str:
    key = room.words.key("phone", f"ask.{ask.name}")
    return room.texts(key if key in room.texts else "phone.ask.somebody")


class PicksAtOnce:
    """All get as many questions. Whoever has fewer picks to make than the others names suspects."""

    def __init__(self, sitting: Sitting, steps: Sequence[Ask]) -> None:
        self.sitting = sitting
        self.room = sitting.room
        self.steps = steps
        self.night = sitting.progress.night_of(sitting.room.round)
        self._is_first = not self.night.picks
        places = dict.fromkeys(place for ask in steps for place in ask.places)
        self.shown: tuple[Option, ...] = (*self.room.alive, *places)
        self._each = max(max(ask.picks, ask.picks_off_table) for ask in steps)
        self.own = {seat: ask for ask in steps for seat in ask.who if ask.options}
        self.collector = Collector(self.room)
        self._questions: dict[Seat, Question] = {}

    async def run(self) -> None:
        room = self.room
        self.night.open_round([ask.name for ask in self.steps])
        room.show(night_ring(room))
        room.stage.begin_line(room.line("night_on_phones" if self._is_first else "again_on_phones"))
        with self.collector:
            for seat in room.living_people():
                self.ask(seat)
            await self.wait()
            self.close([self.lock(ask) for ask in self.steps])
        await room.stage.finish_line()

    # Waiting

    async def wait(self) -> None:
        """It never shows for whom. In the end it gives up on suspects, but never on a pick."""
        room = self.room
        reminders = 0
        while not await self._all_answer(offers_a_mend=reminders > 0):
            asks = [self.own[seat] for seat in self._questions if seat in self.own]
            lacks_a_pick = any(self.lock(ask).pick is None for ask in asks)
            if reminders >= pace.ASK_AGAIN and not lacks_a_pick:
                return
            room.stage.sound("hurry")
            room.stage.begin_line(room.line("still_choosing"))
            reminders += 1

    async def _all_answer(self, *, offers_a_mend: bool) -> bool:
        """The time stands still while any living seat is out of reach, whatever its role."""
        room = self.room
        stage = room.stage
        until = stage.quiet_at + room.pace.phone_night
        while stage.now < until or stage.speaking:  # a reminder cuts off no line
            if all(map(self._is_done, self._questions)):
                await self.collector.second_thoughts(room.pace.rest)
                if all(map(self._is_done, self._questions)):
                    return True
            away = room.away(self._questions)
            self.show_wait(offers_a_mend=offers_a_mend or bool(away))
            wake_at = inf if away else max(until, stage.now + pace.GLANCE)
            if tapped(await self.collector.listen(wake_at)) == MEND:
                raise Interrupted(Cause.ABSENT, tuple(away))
            if away:
                until = max(until, stage.now + pace.TO_COME_BACK)
        return False

    def show_wait(self, *, offers_a_mend: bool) -> None:
        room = self.room
        mend = (mend_button(room, room.living_people()),) if offers_a_mend else ()
        room.update(replace(night_ring(room), buttons=mend))

    # What a seat has answered

    def _answers(self, seat: Seat) -> Answers:
        return self.night.answers.get(seat, [])

    def _is_done(self, seat: Seat) -> bool:
        return len(self._answers(seat)) >= self._each

    def _needed(self, seat: Seat) -> int:
        """How many picks the seat's role makes, which may follow from the first."""
        if (ask := self.own.get(seat)) is None:
            return 0
        return ask.picks_with(next(iter(self._answers(seat)), None) or 0)

    def picked(self, seat: Seat) -> Answers:
        """The answers that were for the role. "Nobody" ends them."""
        picked = self._answers(seat)[: self._needed(seat)]
        return picked[: picked.index(None) + 1] if None in picked else picked

    def _suspected(self, seat: Seat) -> Answers:
        return self._answers(seat)[len(self.picked(seat)) :]

    def _has_a_pick_left(self, seat: Seat) -> bool:
        picked = self.picked(seat)
        return len(picked) < self._needed(seat) and None not in picked

    def _markers(self, ask: Ask) -> list[Seat]:
        """Those who have answered it, in that order. The last one counts."""
        return [seat for seat in self.night.answers if seat in ask.who]

    # Asking

    def ask(self, seat: Seat) -> None:
        self._questions[seat] = question = self._next_question(seat)
        question.note = self._note(seat)
        question.night = True
        question.on_change = partial(self._answer, seat)
        self.collector.put(question)

    def _next_question(self, seat: Seat) -> Question:
        room = self.room
        texts = room.texts
        if self._is_done(seat):
            again = {YES: texts("phone.choose_again")}
            return Question(Form.GO_ON, (seat,), texts("phone.wait"), labels=dict(again.items()))
        pick = partial(Question, Form.PICK, (seat,), shown=self.shown, nth=len(self._answers(seat)))
        if self._has_a_pick_left(seat):
            ask = self.own[seat]
            picked = self.picked(seat)
            fitting = [one for one in ask.options if not picked or type(one) is type(picked[0])]
            options = tuple(one for one in fitting if one not in picked)
            return pick(night_title(room, ask), options, may_pass=ask.may_pass, ask=ask)
        others = tuple(one for one in room.alive if one not in (seat, *self._suspected(seat)))
        return pick(texts(f"phone.ask.{self._suspicion(seat)}"), others, may_pass=True)

    def _suspicion(self, seat: Seat) -> str:
        if not self._is_first:
            return "suspect_most"
        return "suspect_too" if any(self._suspected(seat)) else "suspect"

    def _note(self, seat: Seat) -> str:
        """Every seat has one, so that a glance does not find those who see their mates' marks."""
        room = self.room
        texts = room.texts
        ask = self.own.get(seat)
        markers = self._markers(ask) if ask else []
        picked = self.picked(seat)
        if set(markers) - {seat}:
            return texts("phone.marks", marks=self._marks(markers))
        if ask and (acts := [one for one in picked if one and one in ask.acts]):
            return texts("phone.chose", choices=room.words.act(ask, acts[0]))
        if picked:
            return texts("phone.chose", choices=self._listed([] if None in picked else picked))
        if suspected := self._suspected(seat):
            return texts("phone.suspects", choices=self._listed(suspected))
        shown = [room.words.shown_with(one) for one in self.steps if seat in one.who]
        return "".join(shown) or texts("phone.tap_and_lock")

    def _marks(self, markers: Sequence[Seat]) -> str:
        """Each choice once, with those who made it, since a long note would draw a glance."""
        by_choice: dict[str, Answers] = {}
        for seat in markers:
            choice = self._listed(self.picked(seat))
            by_choice[choice] = [*by_choice.pop(choice, ()), seat]
        return " · ".join(f"{self._listed(seats)}: {choice}" for choice, seats in by_choice.items())

    def _listed(self, answers: Answers) -> str:
        room = self.room
        named = [room.words.option(one) for one in answers if one is not None]
        return room.texts.listed(named) if named else room.texts("button.nobody")

    def _answer(self, seat: Seat, question: Question) -> None:
        question.is_final = True
        if question.form is Form.GO_ON:
            del self.night.answers[seat]
        else:
            self.night.answer(seat, next(iter(question.locked or ()), None))
        self.sitting.save()
        self.ask(seat)
        for mate, theirs in self._questions.items():
            theirs.note = self._note(mate)

    # The result

    def lock(self, ask: Ask) -> Lock:
        lock = partial(Lock, self.room.round, ask.name)
        if ask.options and self.room.only_bots(ask.who):
            return lock(self.room.bot_choice(ask.who[0], ask), ask.who[:1])
        markers = self._markers(ask)
        if not (whole := [seat for seat in markers if not self._has_a_pick_left(seat)]):
            return lock(None)
        picked = self.picked(self.deciding(whole))
        agreed = sorted(seat for seat in markers if self.picked(seat) == picked)
        return lock([] if None in picked else [one for one in picked if one], agreed)

    def deciding(self, markers: Sequence[Seat]) -> Seat:
        return markers[-1]

    def close(self, locks: list[Lock]) -> None:
        suspects = [
            (seat, int(suspect))
            for seat in sorted(self.night.answers)
            for suspect in self._suspected(seat)
            if suspect is not None
        ]
        self.sitting.progress.close_round(locks, suspects)
        self.sitting.save()

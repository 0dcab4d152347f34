"""A seat with a blue and a red button: a wired handset, or a pad."""

from math import inf
from types import MappingProxyType

from console import pace
from console.gestures.colour import colours_by_signal
from console.gestures.hold import Holds
from console.gestures.look import look_in_turn
from console.handsets import signals
from console.means.base import Means
from console.means.name_reading import read_the_names
from console.means.roll_call import roll_call
from console.question import Form
from console.stage import Input
from engine.protocol import YES, Seat
from hardware.handsets import Edge
from hardware.patterns import Pattern


class Buttons(Means):
    """A click moves or marks, and only a hold locks. Nothing that the table hears answers it."""

    meanwhile = MappingProxyType(
        {Form.VOTE: roll_call, Form.BY_NAME: read_the_names, Form.HAND: colours_by_signal}
    )
    afterwards = MappingProxyType({Form.ROLE: look_in_turn})

    def open(self) -> None:
        held = {Form.PICK: ("red",), Form.OWN_UP: ("red",), Form.YES_OR_NO: tuple(signals.LEDS)}
        self._holds = Holds(self.room, self.seats, held.get(self.question.form, ()))
        self._stepped: tuple[Seat, str] | None = None  # who last moved the marker, and how
        self._running: int | None = None  # the port whose blue button is down
        self._run_at = inf

    @property
    def due(self) -> float:
        return min(self._run_at, self._holds.due)

    def hear(self, heard: Input | None) -> None:
        question = self.question
        now = self.room.stage.now
        seat = self.room.handsets.holder(heard) if isinstance(heard, Edge) else None
        if isinstance(heard, Edge) and seat is not None and seat in self.seats:
            was_clicked = self._holds.hear(heard)
            if question.form is Form.PICK:
                self._turn(seat, heard, was_clicked)
            elif heard.down:
                self._press(seat, heard)
        if colour := self._holds.take():
            self._lock(colour)
        elif heard is None and now >= self._run_at:
            question.step(1, now)
            self._run_at = now + pace.RUN_EVERY
        question.locks_at = self._holds.locks_at

    def close(self) -> None:
        self._show_answer("")

    def _lock(self, colour: str) -> None:
        question = self.question
        option = {Form.PICK: question.marker, Form.OWN_UP: YES}.get(question.form, colour)
        question.lock(option, *self._holds.holders)
        self._show_answer(colour)

    def _show_answer(self, colour: str) -> None:
        """Not at night, when every handset gives the same light. A secret one lights both."""
        question = self.question
        handsets = self.room.handsets
        if question.form is not Form.YES_OR_NO or question.night:
            return
        is_secret = colour and question.is_secret
        for led in signals.LEDS:
            is_lit = is_secret or led == colour
            handsets.light(self.seats, led, signals.ANSWERED if is_lit else Pattern(()))

    def _press(self, seat: Seat, edge: Edge) -> None:
        question = self.question
        handsets = self.room.handsets
        is_meant = handsets.meant_by(edge) == seat
        match question.form:
            case Form.READY if not question.is_answered:
                question.lock(YES, seat)
                handsets.buzz([seat], signals.TICK)
            case Form.GO_ON if is_meant:
                question.lock(YES, seat)
            case Form.DONE if is_meant and edge.colour == "blue":
                question.lock(YES, seat)
                handsets.buzz([seat], signals.TICK)
            case Form.DONE if question.is_answered:
                question.take_back()
                handsets.buzz([seat], signals.TICK)

    # The dial: blue moves the marker on, and a click of red moves it back

    def _turn(self, seat: Seat, edge: Edge, was_clicked: bool) -> None:
        room = self.room
        if edge.port == self._running:
            self._running = None
            self._run_at = inf
        is_blue = edge.down and edge.colour == "blue" and not room.handsets.holds_both(seat)
        if room.player(seat).eyes_free:
            if was_clicked:
                self.question.mark(None, room.stage.now)
            elif is_blue:
                self._mark_the_name_heard(edge.at)
        elif was_clicked or is_blue:
            self._step_for(seat, edge.colour)
            if is_blue:
                self._running = edge.port
                self._run_at = room.stage.now + pace.RUN_AFTER

    def _mark_the_name_heard(self, pressed_at: float) -> None:
        heard = [name for at, name in self.question.called if at + pace.LATE <= pressed_at]
        if heard:
            self.question.mark(heard[-1], self.room.stage.now)

    def _step_for(self, seat: Seat, colour: str) -> None:
        now = self.room.stage.now
        if self._stepped and now < self.question.moved_at + pace.TOGETHER:
            mate, their_colour = self._stepped
            if mate != seat and their_colour == colour:
                return
        self.question.step(1 if colour == "blue" else -1, now)
        self._stepped = seat, colour

"""Mock phones: they read the box's own messages and answer them, with no socket."""

from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from console import pace
from console.choosers import Chooser, StandIn
from console.cues import Cue
from console.gestures.colour import kept_by
from console.handsets.phones.client import Client
from console.handsets.phones.phone import Doing, Phone
from console.handsets.phones.switchboard import Switchboard
from console.handsets.phones.view import NOBODY, View
from console.handsets.phones.wire import Line, Message, OnFrame
from console.mock_input import MockInput
from console.question import wants_a_roster
from console.room import Room
from console.stand_ins.at_the_box import to_toggle
from engine.protocol import Ask, Pick, Seat


class MockPhone:
    """One open page, in the box's own process. Its frames are sealed like a real one's."""

    def __init__(
        self, board: Switchboard, token: str = "", on_frame: OnFrame | None = None
    ) -> None:
        self.board = board
        self.on_sent: Callable[[int], None] = lambda size: None
        self.client = Client(board.code, token)
        self._on_frame = on_frame
        self._held: deque[Callable[[], Message]] = deque()  # until the next beat
        self.connect()

    def connect(self) -> None:
        self.client = Client(self.board.code, self.token)
        self.is_open = True
        self._is_greeted = False
        self._line = Line(self.board.wire, self, self._on_frame)
        self._put(self.client.knocks)

    @property
    def token(self) -> str:
        return self.client.token

    @property
    def view(self) -> Message:
        return self.client.view

    def say(self, kind: str, **fields: object) -> None:
        self._say(lambda: {"type": kind, **fields})

    def tap(self, choice: str) -> None:
        def answer() -> Message:
            question = self.view.get("question", 0)
            serial = self.view.get("serial", 0) + 1
            return {"type": "answer", "question": question, "serial": serial, "choice": choice}

        self._say(answer)

    def _say(self, message: Callable[[], Message]) -> None:
        if self.client.is_hushed:
            self._held.append(message)
        elif self.is_open:
            self._put(self.client.frame(message()))

    def _put(self, frame: bytes) -> None:
        self.on_sent(len(frame))
        self._line.receive(frame)

    def send(self, frame: bytes) -> None:
        if not self._is_greeted:
            self._is_greeted = True
            self._put(self.client.greet(frame))
        elif self.is_open:
            self.client.read(frame)
            if self.client.is_hushed:
                self._put(self.client.frame(self._held.popleft()() if self._held else None))
            else:
                self._held.clear()

    def close(self) -> None:
        self.is_open = False
        self._held.clear()
        self._line.hang_up()


def mock_behind(phone: Phone) -> MockPhone | None:
    socket = phone.connection.socket if isinstance(phone.connection, Line) else None
    return socket if isinstance(socket, MockPhone) else None


class PhoneStandIns(StandIn):
    """Those who hold mock phones."""

    def __init__(self, room: Room, input: MockInput, chooser: Chooser, think: float = 0) -> None:
        super().__init__(chooser, room.people, max(think, pace.REACT))
        self._room = room
        self._input = input
        self._planned: dict[Seat, tuple[int, list[str]]] = {}  # with the number of the question
        self._closed: dict[Seat, MockPhone] = {}
        self._chosen: dict[tuple[Seat, str], Pick] = {}

    def cue(self, now: float, cue: Cue) -> None:
        if cue.gesture == "next":
            self._chosen = {}
        elif cue.gesture in ("press", "talk", "draw"):
            delay = max(self.think, pace.READY_TO_VOTE) if cue.gesture == "talk" else self.think
            at = max(now + delay, self._room.stage.quiet_at if cue.gesture == "draw" else now)
            for seat in cue.seats:
                if self._room.can(seat).has_screen:
                    self._plan(at, seat, ["press"])

    def phone(self, now: float, cue: Cue) -> None:
        (seat,) = cue.seats
        self._plan(now + self.think, seat, self._choices(seat, cue))

    def close_page(self, seat: Seat) -> Callable[[], None]:
        """Gives what opens it again, and answers the question that it then finds."""
        phone = self._phone(seat)
        mock = mock_behind(phone) or self._closed[seat]
        self._closed[seat] = mock
        mock.close()

        def open_again() -> None:
            mock.connect()
            question, choices = self._planned.get(seat, (None, []))
            if question == phone.question:
                self._plan(self._room.stage.now + self.think, seat, choices)

        return open_again

    def _choices(self, seat: Seat, cue: Cue) -> list[str]:
        page = self._phone(seat).page
        assert page is not None
        if cue.ask:
            return self._picks(seat, cue.ask, cue)
        if page.view.layout == "role":
            return ["seen"]
        is_asleep = self._room.eyes_closed and not self._asks_for_a_suspect(page.view)
        if page.view.layout != "names" or not page.view.choices or is_asleep:
            return []
        return [self._hunch(seat, page.view, cue.nth)]

    def _asks_for_a_suspect(self, view: View) -> bool:
        """As the quick night does. The sheet's shows the same names, but only as a decoy."""
        has_names = any(choice.id.isdecimal() for choice in view.choices)
        return has_names and view.note != self._room.texts("phone.only_if_called")

    def _hunch(self, seat: Seat, view: View, nth: int) -> str:
        """A suspect or a guess, which follows from the seed and from public events alone."""
        others = [
            choice.id for choice in view.choices if choice.id.isdecimal() and choice.id != str(seat)
        ]
        Random(f"{self._room.preferences.variety}/{self._room.round}/{seat}").shuffle(others)
        return others[nth] if nth < len(others) else NOBODY

    def _picks(self, seat: Seat, ask: Ask, cue: Cue) -> list[str]:
        people = [one for one in ask.who if not self._room.player(one).bot]
        decider = seat if ask.is_for_each else people[0]  # a team picks as one
        if (decider, ask.name) not in self._chosen:
            self._chosen[decider, ask.name] = self.chooser.choose(decider, ask)
        pick = [str(option) for option in self._chosen[decider, ask.name]]
        if pick and ask.throws_away:
            return [kept if (kept := kept_by(ask, pick[0])) in ask.options else pick[0]]
        if wants_a_roster(ask):
            names = to_toggle(self._room, self._chosen[decider, ask.name])
            return [*map(str, names), NOBODY] if seat == decider else []
        if cue.picks == ask.picks and not cue.nth and self._room.eyes_closed:  # all in one
            return pick or [NOBODY]
        return pick[cue.nth : cue.nth + cue.picks] or [NOBODY]

    def _phone(self, seat: Seat) -> Phone:
        phones = self._room.stage.ports.phones
        assert phones is not None
        phone = phones[self._room.player(seat).port or 0]
        if phone.doing is Doing.STORY:  # a stand-in does not linger over the last game
            phone.doing = Doing.NOTHING
            phone.cover(None)
        return phone

    def _plan(self, at: float, seat: Seat, choices: list[str]) -> None:
        phone = self._phone(seat)
        self._input.rest(phone)
        self._planned[seat] = phone.question, choices

        def tap(choice: str) -> None:
            if (mock := mock_behind(phone)) and mock.is_open:
                mock.tap(choice)

        for nth, choice in enumerate(choices):
            self._input.do(at + nth * pace.REACT, partial(tap, choice), owner=phone)

"""All the phones, as a source of handsets. It knows messages and tokens, but no socket."""

import secrets
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from console import pace
from console.handsets.phones.drawing import invitation, notice, whole_page
from console.handsets.phones.messages import Answer, Hello, Join, Message
from console.handsets.phones.own_pages import own_page
from console.handsets.phones.phone import Connection, Doing, Phone
from console.handsets.phones.wire import Wire
from console.handsets.phones.wire import digest as _digest
from console.handsets.source import Abilities, News, Reply, Source
from console.players import Player, alike, clean_name, is_namesake
from console.words.signs import emblem_of, signs_of
from console.words.texts import Texts
from hardware.patterns import Pattern
from hardware.wiring import Line

MOST_PHONES = 32
FIRST_PORT = 1000
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 16  # 79 bits


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


class Switchboard(Source):
    """`post` and `hang_up` may be called from any thread, and all else from the box's."""

    dozes = True

    def __init__(self, texts: Callable[[], Texts]) -> None:
        self.code = _new_code()
        self.address = ""  # the server's, while it listens
        self._announced = ""
        self.wire = Wire(self)
        self.on_change: Callable[[], None] = lambda: None  # of who waits for a seat
        self.taken_by: int | None = None  # the one phone that `door_for_one` has let in
        self.is_in_a_game: Callable[[], bool] = lambda: False
        self._lendable: Collection[int | None] | None = None  # None unless a seat is on offer
        self._texts = texts
        self._phones: dict[int, Phone] = {}
        self._table: list[tuple[Player, str]] = []  # with what each is called
        self._visitors: dict[Connection, str] = {}  # have the code and no seat; what they are told
        self._farewells: dict[str, str] = {}  # digest: what a dismissed phone has yet to be told
        self._last_words: dict[Connection, str] = {}
        self._is_saved: Callable[[], bool] | None = None
        self._now = 0.0
        self._newest: tuple[int, float] = (0, 0.0)  # a port, and when it joined
        self._sent: dict[Connection, object] = {}  # what each one last got
        self._inbox: deque[tuple[Connection, Message | None]] = deque()
        self._news: list[News] = []

    @property
    def url(self) -> str:
        address = self.address
        return f"http://{address}/#{self.code}" if address else ""

    def known_secrets(self) -> list[str]:
        """The code, and the digest of every token that means something here."""
        return [self.code, *(phone.digest for phone in self), *list(self._farewells)]

    # From the phones

    def post(self, connection: Connection, message: Message) -> None:
        self._inbox.append((connection, message))

    def hang_up(self, connection: Connection) -> None:
        self._inbox.append((connection, None))

    def _receive(self, connection: Connection, message: Message | None) -> None:
        phone = next((p for p in self._phones.values() if p.connection is connection), None)
        if message is None:
            self._forget(connection, phone)
        elif isinstance(message, Hello) and phone is None:
            self._greet(connection, message)
        elif isinstance(message, Join) and connection in self._visitors:
            self._join(connection, clean_name(message.name))
        elif isinstance(message, Join) and phone:
            self._hear_the_form(phone, clean_name(message.name))
        elif isinstance(message, Answer) and phone and phone.take(message):
            self._news.append(Reply(phone.port))
            if phone.doing is Doing.LEFT and not phone.is_seated:
                self.dismiss(phone.port, "left")

    def _forget(self, connection: Connection, phone: Phone | None) -> None:
        if self._visitors.pop(connection, None):
            self._news.append(Reply(FIRST_PORT))  # somebody has stopped typing
        self._sent.pop(connection, None)
        if phone:
            phone.connection = None
            self._news.append(Reply(phone.port))

    def _greet(self, connection: Connection, hello: Hello) -> None:
        digest = _digest(hello.token)
        has_code = _digest(hello.code) == _digest(self.code)
        is_offered_a_seat = has_code and self._lendable is not None
        if phone := next((p for p in self._phones.values() if p.digest == digest), None):
            if older := phone.connection:  # a dead socket can look open, so the newest one wins
                self._last_words[older] = "elsewhere"
            self._visitors.pop(connection, None)
            phone.connection = connection
            if is_offered_a_seat and (not phone.is_seated or phone.port in (self._lendable or ())):
                phone.doing = Doing.TAKE_OVER
            self._news.append(Reply(phone.port))
        elif has_code:
            farewell = self._farewells.pop(digest, "welcome")
            self._visitors[connection] = "take_over" if is_offered_a_seat else farewell
        elif digest in self._farewells:
            self._last_words[connection] = self._farewells.pop(digest)
        else:
            connection.send(notice(self._texts(), "scan"))
            connection.close()

    def _join(self, connection: Connection, name: str) -> None:
        if not self._has_room_for(connection):
            return
        if len(self._phones) >= MOST_PHONES:
            self.dismiss(min(self.unseated, key=lambda one: bool(one.connection)).port, "full")
        token = secrets.token_urlsafe(18)
        digest = _digest(token)
        # A port that follows from the token is never mistaken for an earlier evening's phone.
        phone = Phone(FIRST_PORT + int(digest[:10], 16), digest, name, connection)
        self._phones[phone.port] = phone
        if self._visitors.pop(connection) == "take_over":
            self._give_the_seat_to(phone)
        self._newest = phone.port, self._now
        self._news.append(Reply(phone.port))
        self.on_change()
        connection.send({"type": "seat", "token": token})

    def _has_room_for(self, visitor: Connection) -> bool:
        """A phone with no seat makes way if its page is closed, or for one that takes a seat."""
        if self._visitors[visitor] == "take_over":
            return True
        return sum(bool(one.is_seated or one.connection) for one in self) < MOST_PHONES

    def _hear_the_form(self, phone: Phone, name: str) -> None:
        if phone.doing is Doing.TAKE_OVER:
            self._give_the_seat_to(phone)
        elif phone.doing is Doing.RENAME:
            phone.doing = Doing.NOTHING
            if phone.is_seated:
                phone.new_name = name
            elif name:
                phone.name = name
                phone.guest = None
                phone.found_no_room = False
                self.on_change()
        self._news.append(Reply(phone.port))

    def _give_the_seat_to(self, phone: Phone) -> None:
        self.taken_by = phone.port
        self._withdraw_the_seat()

    # To the phones

    def _flush(self) -> None:
        """Sends each connection its whole view, if that has changed."""
        texts = self._texts()
        while self._last_words:
            connection, key = self._last_words.popitem()
            connection.send(notice(texts, key) | {"final": True})
            connection.close()
        for visitor, key in self._visitors.items():
            has_room = self._has_room_for(visitor)
            if self._is_new(visitor, (texts.language, key, has_room)):
                visitor.send(invitation(texts, key) if has_room else notice(texts, "full"))
        for phone in self._phones.values():
            phone.cover(own_page(phone, texts, self._standing(phone)))
            assert phone.page is not None
            name = phone.shown_name
            view = phone.page.view
            sign = "" if view.night else self._sign_of(phone)  # some give more light than others
            state = (texts.language, view, phone.card, name, sign, phone.question, phone.serial)
            if phone.connection and self._is_new(phone.connection, state):
                phone.connection.send(whole_page(texts, phone, view, sign))

    def _sign_of(self, phone: Phone) -> str:
        players = [player for player, _ in self._table]
        signs = {one.port: sign for one, sign in zip(players, signs_of(players), strict=True)}
        return emblem_of(signs[phone.port]) if phone.port in signs else ""

    def _standing(self, phone: Phone) -> str:
        if phone.is_seated:
            return "waiting"
        if self.claimed_by(phone):
            return "claim_in_a_game" if self.is_in_a_game() else "claim"
        if self.is_in_a_game():
            return "late"
        return "full" if phone.found_no_room else "dealt_in"

    def _is_new(self, connection: Connection, state: object) -> bool:
        before = self._sent.get(connection)
        self._sent[connection] = state
        return state != before

    # For the box

    def __getitem__(self, port: int) -> Phone:
        return self._phones[port]

    def __iter__(self) -> Iterator[Phone]:
        """In the order in which they joined."""
        return iter(list(self._phones.values()))

    @property
    def unseated(self) -> list[Phone]:
        return [phone for phone in self if not phone.is_seated]

    @property
    def newcomers(self) -> list[Phone]:
        """Those that have no seat, and are there to take one."""
        return [phone for phone in self.unseated if phone.connection]

    def take_newcomers(self) -> list[Phone]:
        """For a box with no lobby, where each has a seat at once."""
        for phone in (newcomers := self.newcomers):
            phone.is_seated = True
        return newcomers

    @property
    def somebody_types(self) -> bool:
        renaming = any(phone.connection and phone.doing is Doing.RENAME for phone in self)
        return renaming or "welcome" in self._visitors.values()

    def claimed_by(self, phone: Phone) -> list[Player]:
        """The seated guests whose phone this newcomer may be."""
        people = [(one, called) for one, called in self._table if not one.bot]
        if phone.guest:
            return [one for one, _ in people if one.id == phone.guest.id]
        typed = phone.name
        fits = (
            one for one, called in people if alike(called, typed) or is_namesake(one.name, typed)
        )
        return list(fits) if typed else []

    def greeting(self) -> str:
        """What the box's screen says of those who have no seat."""
        texts = self._texts()
        port, joined_at = self._newest
        for phone in reversed(self.newcomers):
            standing = self._standing(phone)
            if standing != "late" or (phone.port == port and self._now < joined_at + pace.WELCOME):
                return texts(f"hint.newcomer.{standing}", name=phone.name)
        return ""

    def seat(self, players: Sequence[Player], names: Sequence[str]) -> None:
        """A phone that none of this table holds waits, unless its guest has another."""
        self._table = list(zip(players, names, strict=True))
        holders = {player.port: (player, name) for player, name in self._table}
        provided_for = {player.id for player in players if player.port}
        for phone in self:
            id = phone.guest and phone.guest.id
            phone.is_seated = phone.port in holders
            if phone.is_seated:
                phone.guest, phone.name = holders[phone.port]
                phone.found_no_room = False
            elif id in provided_for:
                self.dismiss(phone.port, "moved")
            if not (phone.is_seated and phone.guest and phone.guest.id == id):
                phone.clear()
        self.on_change()

    def dismiss(self, port: int | None, why: str) -> None:
        """Its token is worth nothing from now on. It is told why, now or on its return."""
        if phone := self._phones.pop(port or 0, None):
            if phone.connection:
                self._last_words[phone.connection] = why
            else:
                self._farewells[phone.digest] = why
                if len(self._farewells) > MOST_PHONES:
                    del self._farewells[next(iter(self._farewells))]
            self.on_change()

    def wait_until(self, is_saved: Callable[[], bool]) -> None:
        """No phone hears of a change of seats before it is on the disk."""
        self._is_saved = is_saved

    def restore(self, guests: Iterable[Player]) -> None:
        """The phones of saved guests, so that their tokens work again."""
        for guest in guests:
            if guest.key and guest.port:
                self._phones.setdefault(guest.port, Phone(guest.port, guest.key, guest.name))
        for visitor in self._visitors:  # it may hold such a token, and says so on its return
            visitor.close()
        self._visitors = {}

    @contextmanager
    def door_for_one(self, lendable: Collection[int | None] = ()) -> Iterator[None]:
        """With a new code, so that only somebody who scans the box now can take the seat.

        A phone that has a seat is offered this one only if it is `lendable`.
        """
        usual = self.code
        self.code = _new_code()
        self.taken_by = None
        self._lendable = lendable
        try:
            yield
        finally:
            self.code = usual
            self._withdraw_the_seat()

    def _withdraw_the_seat(self) -> None:
        self._lendable = None
        for visitor, key in list(self._visitors.items()):
            if key == "take_over":
                del self._visitors[visitor]
                self._last_words[visitor] = "taken"
        for phone in self:
            if phone.doing is Doing.TAKE_OVER:
                phone.doing = Doing.NOTHING

    # As a source

    @property
    def ports(self) -> Collection[int]:
        return self._phones.keys()

    @property
    def lost(self) -> set[int]:
        return {port for port, phone in self._phones.items() if phone.connection is None}

    @property
    def stuck(self) -> set[tuple[int, str]]:
        return set()

    def abilities(self, port: int) -> Abilities:
        return Abilities("phone", has_screen=True, reconnects=True)

    def take(self) -> list[News]:
        news = self._news
        self._news = []
        return news

    def play(self, port: int, line: Line, pattern: Pattern, start: float) -> None:
        """Many phones cannot vibrate, so none is asked to."""

    def stop(self, port: int, line: Line) -> None:
        """Nothing plays."""

    def step(self, now: float) -> None:
        self._now = now
        self.wire.read()
        if self._is_saved is None or self._is_saved():
            self._is_saved = None
            for _ in range(len(self._inbox)):  # what arrives meanwhile waits, so a flood ends
                self._receive(*self._inbox.popleft())
            self._flush()
        self.wire.write(now)
        if (address := self.address) != self._announced:  # the lobby must draw its code anew
            self._announced = address
            self._news.append(Reply(FIRST_PORT))

    def next_change(self, now: float) -> float | None:
        if self._is_saved:
            return now + pace.DISK
        return now if self._inbox or self._news else self.wire.next_change(now)

    def all_off(self) -> None:
        self.wire.hush(None)
        for phone in self._phones.values():
            phone.ask(None)

    def push(self, port: int, colour: str, down: bool) -> None:
        raise ValueError("a phone has no buttons")

"""A seat with a phone, which is a private screen and not two buttons."""

from functools import partial
from math import ceil, inf

from console import pace
from console.cues import Cue
from console.gestures.colour import card_for
from console.gestures.dial import lock_note
from console.gestures.roster import by_taps
from console.handsets.phones import phone as device
from console.handsets.phones.view import NOBODY, Choice, RoleCard, View
from console.means.base import Means
from console.question import Form, Question
from console.room import Room
from console.scenes import Card, Menu, actions
from console.stage import PAUSE, Input, Phase
from engine.protocol import MUTED, YES, Ask, Option, Seat

_PRESSES = (Form.READY, Form.DONE, Form.GO_ON)
_ONE_BUTTON = dict.fromkeys(_PRESSES, "press") | {Form.ROLE: "seen", Form.OWN_UP: "mine"}


def _phone(room: Room, seat: Seat) -> device.Phone:
    phones = room.stage.ports.phones
    port = room.handsets.port(seat)
    assert phones is not None and port is not None
    return phones[port]


def _prompt(room: Room) -> None:
    """Every phone gets a frame, so that nobody sees whose page has changed."""
    phones = room.stage.ports.phones
    assert phones is not None
    phones.wire.hush(room.stage.now if room.eyes_closed else None)
    phones.wire.prompt()


class Phone(Means):
    """Each question is a page. By day it asks to be put down, and keeps the role under a finger."""

    def open(self) -> None:
        question = self.question
        _prompt(self.room)
        self._phones = [_phone(self.room, seat) for seat in self.seats]
        self._tick_at = self.room.stage.now if self.room.eyes_closed else inf
        self._page_ids = {self._id(option): option for option in question.shown}
        for seat, phone in zip(self.seats, self._phones, strict=True):
            phone.ask(device.Page(self._view(), partial(self._answer, seat)))
            if question.form not in _PRESSES:
                cue = Cue("phone", (seat,), question.ask, nth=question.nth, picks=question.picks)
                self.room.stage.cue_a_phone(cue)

    def hear(self, heard: Input | None) -> None:
        """A mate may have locked something."""
        for phone in self._phones:
            phone.amend(note=self._note(), chosen=self._chosen())
            if self.question.is_roster:
                phone.amend(choices=_roster(self.room, self.question))
        if self.room.stage.now >= self._tick_at:
            self._tick()

    @property
    def due(self) -> float:
        return self._tick_at

    def _tick(self) -> None:
        """With closed eyes, the clock on the box is no help."""
        stage = self.room.stage
        self._tick_at = stage.now + pace.CLOCK_TICK
        seconds = max(0, ceil((stage.scene.until or 0) - stage.now))
        for phone in self._phones:
            phone.amend(seconds=seconds)

    def close(self) -> None:
        _prompt(self.room)
        for phone in self._phones:
            phone.ask(None)

    @classmethod
    def tell(cls, room: Room, seat: Seat, known: Card | None) -> None:
        _prompt(room)
        phone = _phone(room, seat)
        phone.name = room.words.name(seat)
        phone.card = RoleCard(known.title, known.emblem, known.text) if known else None
        phone.rest(device.Page(_resting(room, seat)))

    @classmethod
    def may_lock_itself(cls, room: Room, seat: Seat) -> bool:
        connection = _phone(room, seat).connection
        return connection is not None and not connection.is_awake

    def _answer(self, seat: Seat, choice: str) -> None:
        question = self.question
        option = self._page_ids.get(choice)
        question.mark(None if question.is_roster else option, self.room.stage.now)
        if option is None and question.form is Form.OWN_UP:
            question.take_back()
        else:
            question.lock(option, seat)
        if not question.is_final:  # else the page may show another by now
            self.hear(None)

    def _id(self, option: Option) -> str:
        return _ONE_BUTTON.get(self.question.form, str(option))

    def _chosen(self) -> str:
        locked = self.question.locked
        if self.question.is_roster:
            return ""
        if locked is None:
            return NOBODY if self.question.form is Form.OWN_UP and self.question.is_touched else ""
        return self._id(locked[-1]) if locked else NOBODY

    def _note(self) -> str:
        question = self.question
        if question.is_roster:
            return by_taps(self.room, question)
        ask = question.ask
        if question.form is Form.HAND and ask and question.locked:
            return _what_follows(self.room, ask, question.locked[0])
        if question.form is Form.PICK and (locked := lock_note(self.room, question)):
            return locked
        spent = _spent(self.room, ask) if ask and ask.after else ""
        return f"{question.note} {spent}".strip()

    def _view(self) -> View:
        question = self.question
        texts = self.room.texts
        view = partial(View, note=self._note(), chosen=self._chosen(), night=question.night)
        title = question.title
        form = question.form
        if form is Form.ROLE:
            seen = (Choice(self._id(YES), texts("phone.role_button")),)
            return view(texts("phone.role"), texts("phone.role_means"), "back", seen, layout="role")
        if form in _PRESSES:
            press = (Choice("press", question.labels.get(YES) or texts(f"phone.{form}_button")),)
            emblem = "moon" if question.night else "candle" if form is Form.READY else "talk"
            if form is Form.DONE and self.seats[0] in self.room.record.marked(MUTED):
                press = (Choice("press", texts("phone.muted_button")),)
                return view(texts("phone.muted"), "", MUTED, press, layout="button")
            return view(title or texts(f"phone.{form}"), "", emblem, press, layout="button")
        if form is Form.READ:
            return view(title, question.text, "moon")
        if question.is_roster:
            return view(title, question.text, "", _roster(self.room, question))
        layout = "cards" if form in (Form.HAND, Form.YES_OR_NO) else "names"
        choices = _choices(self.room, question, layout)
        return view(title, question.text, "", choices, lock=form is not Form.VOTE, layout=layout)


def _what_follows(room: Room, ask: Ask, kept: Option) -> str:
    """Which cards are passed on or played, if this colour is kept."""
    card = card_for(ask, str(kept))
    if not ask.throws_away:
        return room.texts("phone.plays", card=room.words.option(card))
    passed = list(ask.options)
    passed.remove(card)
    cards = room.texts.listed(map(room.words.option, sorted(passed, key=str)))
    return room.texts("phone.passes", cards=cards)


def _spent(room: Room, ask: Ask) -> str:
    spent = [act for act in room.setup.game.acts_of(ask.name) if act not in ask.unspent]
    names = [room.texts(f"potion.{act}.name") for act in spent]
    return room.texts("phone.spent", potions=room.texts.listed(names)) if names else ""


def _roster(room: Room, question: Question) -> tuple[Choice, ...]:
    """A tap puts a name on or takes it off, and the last choice hands them in."""
    locked = question.locked or ()
    names = [
        Choice(str(name), room.words.option(name), "check" if name in locked else "")
        for name in question.options
    ]
    return (*names, Choice(NOBODY, room.texts("button.hand_in"), "arrow_right"))


def _choices(room: Room, question: Question, layout: str) -> tuple[Choice, ...]:
    """A glance shows them all alike. Only a marked one says if it is refused, or what it does."""
    words = room.words
    ask = question.ask
    choices = []
    for option in question.options if question.form is Form.VOTE else question.shown:
        label = question.labels.get(option) or words.option(option)
        choice = Choice(_ONE_BUTTON.get(question.form, str(option)), label)
        if layout == "cards":
            choice = choice._replace(emblem=str(option))
        if option not in question.options:
            choice = choice._replace(refusal=words.text("hint", "refused", name=label))
        if ask and option in ask.acts:
            choice = choice._replace(means=words.act(ask, option))
        if ask and question.form is Form.HAND:
            choice = choice._replace(means=_what_follows(room, ask, option))
        choices.append(choice)
    nobody = room.texts("phone.abstain" if question.form is Form.VOTE else "button.nobody")
    if question.form is Form.OWN_UP:
        choices.append(Choice(NOBODY, room.texts("printed.not_mine")))
    elif question.may_pass:
        choices.append(Choice(NOBODY, nobody))
    elif question.night and ask:  # the others' pages have it
        choices.append(Choice(NOBODY, nobody, refusal=room.texts("phone.tap_and_lock")))
    return tuple(choices)


def _resting(room: Room, seat: Seat) -> View:
    texts = room.texts
    dark = room.stage.current_phase == Phase.NIGHT or room.eyes_closed
    may_watch = seat not in room.alive and room.settings.out_players == "watch"
    if room.eyes_closed and not may_watch:
        return View(texts("phone.asleep"), emblem="eye_closed", night=True)
    if isinstance(scene := room.stage.scene, Menu) and PAUSE not in actions(scene):
        return View(texts("phone.paused"), emblem="pause", night=dark)
    if room.stage.current_phase == Phase.END:
        return View(texts("phone.over"), texts("phone.over_means"), "laurel")
    if seat not in room.alive:
        return View(texts("phone.out"), texts("phone.out_means"), "out", night=dark)
    if dark:
        return View(texts("phone.wait"), emblem="moon", night=True)
    return View(texts("phone.rest"), texts("phone.rest_means"), "candle")

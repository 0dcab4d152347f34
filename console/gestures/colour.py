"""Colour: a player sees a secret hand, and locks the colour that they keep."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, count
from typing import Any

from console import pace
from console.cues import Cue
from console.gestures.dial import LOCK
from console.gestures.eyes import looking_away
from console.gestures.feel import feel
from console.gestures.hold import Holds
from console.gestures.press import press_from, press_on_card
from console.gestures.read_out import option, read_out
from console.handsets import signals
from console.handsets.signals import LEDS
from console.question import Form, Question
from console.room import Room
from console.scenes import Button, Card, Ring
from console.stage import tapped
from engine.protocol import Ask, Seat

_SHOW = "show_cards"
_OTHER = {"blue": "red", "red": "blue"}


def card_for(ask: Ask, kept: str) -> str:
    """The card to pick so as to keep this colour. A forced choice is made like any other."""
    cards = [str(card) for card in ask.options]
    return next((card for card in cards if (card != kept) == ask.throws_away), cards[0])


def kept_by(ask: Ask, card: str) -> str:
    """The colour to keep so as to pick this card."""
    return _OTHER[card] if ask.throws_away else card


async def colours_by_signal(room: Room, questions: Sequence[Question]) -> None:
    """By light, by rumble or by ear; and on the screen, for a handset that has none of them."""
    for question in questions:
        (seat,) = question.who
        by_ear = room.player(seat).eyes_free
        by_rumble = not by_ear and room.can(seat).has_rumble and room.lone_player is None
        has_signals = by_ear or by_rumble or room.can(seat).has_leds
        if not has_signals or await _wants_the_screen(room, seat, "feel" if by_rumble else "cup"):
            await _on_screen(room, question)
        else:
            await _by_signal(room, question, by_rumble=by_rumble)


async def colours_on_screen(room: Room, questions: Sequence[Question]) -> None:
    for question in questions:
        if not question.is_answered:
            await _on_screen(room, question)


def _table(room: Room, seat: Seat, hint: str, **details: Any) -> Ring:
    hint = room.words.text("hint", hint)
    return room.ring(room.words.name(seat), "cards", lit=[seat], hint=hint, **details)


async def _wants_the_screen(room: Room, seat: Seat, call: str) -> bool:
    """Else the holder has hidden the handset, and pressed."""
    waiting = _table(room, seat, call, buttons=(room.button("on_screen", "touch"),))

    def offer(mend: Button) -> None:
        room.update(replace(waiting, buttons=(*waiting.buttons, mend)))

    room.show(waiting)
    room.handsets.buzz([seat], signals.YOU)
    room.stage.begin_line(room.line(room.short_form(call, seat), seat))
    room.stage.drop_subtitle()
    room.stage.cue(Cue("cards", (seat,)))
    return bool(tapped(await press_from(room, seat, offer, ["on_screen"], call)))


async def _by_signal(room: Room, question: Question, *, by_rumble: bool) -> None:
    (seat,) = question.who
    cards = sorted(map(str, question.shown))
    holds = Holds(room, question.who, LEDS)

    with room.secret():
        # It has no button to say things again, which would cut a reading.
        room.update(
            _table(room, seat, "keep.felt" if by_rumble else "keep.lights", tools=room.tools)
        )
        if room.player(seat).eyes_free:
            await _hear(room, seat, cards)
        if by_rumble:
            await feel(room, seat, cards, holds)
        if not room.lessons.is_learnt("keep", seat):
            room.stage.begin_line(room.line("keep", seat))
            room.stage.drop_subtitle()
        for led in LEDS:
            room.handsets.light([seat], led, signals.flashing(cards, led))
        kept = await _by_lights(room, question, holds, by_rumble=by_rumble)
    room.handsets.light([seat], kept, signals.KEPT)
    room.update(_table(room, seat, "chosen"))
    room.handsets.buzz([seat], signals.TICK)
    question.finish()


async def _by_lights(room: Room, question: Question, holds: Holds, *, by_rumble: bool) -> str:
    """The colour that is really kept. It ends on a beat, and the last hold before it counts."""
    (seat,) = question.who
    stage = room.stage
    cards = sorted(map(str, question.shown))
    kept = ""
    stage.show(stage.scene)
    stage.cue(Cue("colour", question.who, question.ask))
    for beat in count(1):
        until = stage.now + room.pace.colour
        while stage.now < until:
            holds.hear(await stage.listen(min(until, holds.due)))
            if held := holds.take():
                question.lock(held, seat)
                kept = held if held in cards else cards[0]
                room.handsets.show_colour([seat], kept)
        if holds.locks_at is not None:
            continue
        if question.is_answered:
            break
        if beat % pace.REMIND_EVERY == 0:
            stage.begin_line(room.line("keep_slowly", seat))
        if by_rumble and beat % 2 == 0:
            await feel(room, seat, cards, holds)
    room.handsets.took_presses(question.who)
    return kept


async def _on_screen(room: Room, question: Question) -> None:
    """The others look away, so these screens are kept as evenly bright as the night's."""
    (seat,) = question.who
    stage = room.stage
    watched = room.lone_player is None
    with looking_away(room, seat):
        with room.secret():
            room.handsets.buzz([seat], signals.YOU)
            if watched:
                stage.begin_line(room.line("look_away", seat))
            while not question.is_answered:
                await _wait_face_down(room, seat)
                await stage.finish_line()  # heads turn to a box that is calling somebody
                await _ShownHand(room, question).choose()
        question.finish()
        room.show(room.dark())
        if watched:
            await stage.sleep(pace.BLANK)
    if watched:
        stage.sound("chime")
        room.show(room.ring(room.words.name(seat), "cards", lit=[seat]))
        await room.say("look_again")


async def _wait_face_down(room: Room, seat: Seat) -> None:
    """Only the seat's own handset turns the hand up, where it has one."""
    touches = () if room.can(seat).has_buttons else (_SHOW,)
    back = room.card(
        (seat,),
        room.words.name(seat),
        emblem="cards",
        text=room.words.text("hint", room.worded("hint", "reveal", [seat])),
        buttons=tuple(room.button(action, "eye_open") for action in touches),
    )
    room.show_secret(back)
    room.stage.cue(Cue("cards", (seat,)))
    await press_on_card(room, seat, back, touches)


class _ShownHand:
    """A hand that lies face up on the screen, in a random order: an arm's place tells nothing."""

    def __init__(self, room: Room, question: Question) -> None:
        self._room = room
        self._question = question
        self._cards = [str(card) for card in question.shown]
        self._holds = Holds(room, question.who, LEDS)
        self._marked = ""

    async def choose(self) -> None:
        """Until the beat after a lock, or until nobody has been at the hand for some beats."""
        room = self._room
        question = self._question
        room.show_secret(self._scene())
        room.stage.cue(Cue("colour", question.who, question.ask))
        idle = 0
        while not question.is_answered and idle < pace.REMIND_EVERY:
            idle = 0 if await self._beat() else idle + 1
        room.handsets.took_presses(question.who)

    async def _beat(self) -> bool:
        """Whether its holder was at the hand."""
        room = self._room
        question = self._question
        until = room.stage.now + room.pace.colour
        handled = False
        while room.stage.now < until:
            room.update_secret(self._scene())
            if question.is_answered:  # the lock is final, so a later hold is not followed
                await room.stage.listen(until)
                continue
            heard = await room.stage.listen(min(until, self._holds.due))
            self._holds.hear(heard)
            kind, _, card = tapped(heard).partition(":")
            if kind == "card" and card in self._cards:
                self._marked = card
                handled = True
            if kept := self._marked if kind == LOCK else self._holds.take():
                question.lock(kept, *question.who)
        return handled or self._holds.locks_at is not None

    def _scene(self) -> Card:
        room = self._room
        question = self._question
        (seat,) = question.who
        if question.is_answered:
            chosen = room.words.text("hint", "chosen")
            name = room.words.name(seat)
            return room.card(question.who, name, emblem="cards", text=chosen)
        lost = self._lost_place()
        hand = [
            Button(f"card:{card}", emblem=card, value="trash" if place == lost else "check",
                   lit=lost is not None and place != lost)
            for place, card in enumerate(self._cards)
        ]  # fmt: skip
        how = "keep.screen" if room.can(seat).has_buttons else "keep.touch"
        return room.card(
            question.who,
            question.title,
            text=room.words.text("hint", how) if question.form is Form.HAND else question.note,
            hand=tuple(hand),
            buttons=(room.button(LOCK, "check", lit=True),) if self._marked else (),
            locks_at=self._holds.locks_at,
        )

    def _lost_place(self) -> int | None:
        """Of the card that would be thrown away."""
        if not self._marked:
            return None
        others = [place for place, card in enumerate(self._cards) if card != self._marked]
        return others[0] if others else 0


async def _hear(room: Room, seat: Seat, cards: Sequence[str]) -> None:
    hands = combinations_with_replacement(LEDS, len(cards))
    options = [
        (option(room.texts.cards(hand)), [seat] if list(hand) == cards else []) for hand in hands
    ]
    await read_out(room, room.line("hear_cards"), options, [seat])

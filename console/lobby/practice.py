"""The narrator's first duty: the rules, and a practice round with nothing at stake."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from console.box import Box
from console.director.ballot import vote_of
from console.director.open_choice import pick_openly, play_a_card
from console.gestures.look import hold_to_look
from console.handsets import signals
from console.lobby import night_choice
from console.lobby.sound_check import SoundCheck
from console.means.base import means_of
from console.means.collect import Collector, collect
from console.menus.leafing import leaf_through
from console.menus.rulebook import rule_pages
from console.players import Player
from console.question import Form, Question
from console.room import Room
from console.scenes import Button, Menu, Ring
from console.stage import PAUSE, Interrupted
from engine.game import Setup
from engine.protocol import NO, VOTE, YES, Ask, Manner, Option, Seat
from hardware.patterns import Pattern

_HAND = ("blue", "blue", "red")
_NAMES_CALLED = 3


async def offer_lessons(
    box: Box, setup: Setup, players: Sequence[Player], sound_check: SoundCheck | None = None
) -> bool:
    """True to deal, False for back."""
    sound_check = sound_check or SoundCheck(box)
    room = Room(box.stage, box.preferences, setup, players)
    box.seated = room.names_by_port
    done: set[str] = set()
    while True:
        action = await sound_check.ask(room, _lessons(room, done))
        if action in ("back", "deal"):
            return action == "deal"
        if action == night_choice.NIGHT:
            await night_choice.choose(box, room)
            continue
        done.add(action)
        if action == "explain":
            await leaf_through(box, rule_pages(room), aloud=True)
        else:
            room.tools = (Button(PAUSE, emblem="door"),)
            with suppress(Interrupted), box.stage.interruptible(room.ports), room.secret():
                await _practise(room)
            box.stage.hush()
            box.ports.clear_screens()


def _lessons(room: Room, done: set[str]) -> Menu:
    kinds = Counter(room.can(seat).kind for seat in room.people)
    emblems = {"explain": "book", "practise": max(kinds, key=kinds.__getitem__)}
    items = []
    for lesson, emblem in emblems.items():
        button = room.button(lesson, "check" if lesson in done else emblem)
        items.append(replace(button, note=room.texts(f"menu.{lesson}_means")))
    return Menu(
        title=room.texts("menu.lessons"),
        text=room.texts("menu.lessons_means"),
        items=(*items, *night_choice.button(room)),
        footer=(room.button("back", "arrow_left"), room.button("deal", "cards", lit=True)),
    )


async def _practise(room: Room) -> None:
    """Each gesture is the game's own, so that the lesson cannot differ from the game."""
    with_buttons = tuple(seat for seat in room.people if room.can(seat).has_buttons)
    by_touch = tuple(seat for seat in room.people if not room.can(seat).is_in_hand)
    await _buzzes(room, with_buttons)
    if at_the_box := sorted(with_buttons + by_touch):
        await _look(room, at_the_box[0])
    if with_buttons:
        await _all_try(room, with_buttons, "lock", "hold", Question(Form.OWN_UP, ()))
        await _dial(room, with_buttons, "dial")
    if by_touch:
        await _dial(room, by_touch, "tap")
    if _is_by_yes_or_no(room):
        await _yes_or_no(room, with_buttons, by_touch)
    elif with_buttons:
        await _vote(room, with_buttons)
    if by_touch and not _is_by_yes_or_no(room):  # one vote shows how all are tapped in
        await collect(room, _votes(room, by_touch[:1], room.alive))
    if at_the_box and room.setup.game.off_table:
        await _place(room, with_buttons or by_touch)
    if room.setup.goals:
        await _cards(room, at_the_box)
    if with_screens := [seat for seat in room.people if room.can(seat).has_screen]:
        await _on_own_screens(room, with_screens)
    room.show(_scene(room, "done", "check"))
    await room.say("practice.done")


def _scene(room: Room, lesson: str, emblem: str, ticked: Iterable[Seat] = ()) -> Ring:
    headline = room.words.text("head", f"practice.{lesson}")
    return room.ring(headline, emblem, ticked=ticked, tracks=())


async def _buzzes(room: Room, seats: Sequence[Seat]) -> None:
    feel = partial(_feel, room, seats)
    if any(room.can(seat).has_motor for seat in seats):
        await feel("you", signals.YOU)
        if room.setup.game.has_night(room.setup.players):
            await feel("not_you", signals.NOT_YOU)
    if any(room.player(seat).deaf for seat in seats):
        await feel("sleep", signals.SLEEP)
        await feel("wake", signals.WAKE)


async def _feel(room: Room, seats: Sequence[Seat], lesson: str, pattern: Pattern) -> None:
    room.show(_scene(room, lesson, "handset"))
    room.handsets.buzz(seats, pattern)
    await room.say(f"practice.{lesson}")
    await room.stage.sleep(room.pace.news)


async def _look(room: Room, seat: Seat) -> None:
    """One player turns the card, and all may watch its clock."""
    room.show(_scene(room, "card", "back"))
    await room.say("practice.look")
    title = room.texts("head.practice.card")
    card = room.card((seat,), title, emblem="candle", text=room.texts("say.practice.held"))
    await hold_to_look(room, seat, card)


async def _all_try(
    room: Room, seats: Sequence[Seat], lesson: str, emblem: str, question: Question
) -> None:
    """Each gets the question. Goes on when all have answered, or when the host says so."""
    stage = room.stage
    headline = question.title or room.words.text("head", f"practice.{lesson}")

    def confirm(question: Question) -> None:
        room.handsets.buzz(question.who, signals.TICK)

    def scene() -> Ring:
        return room.ring(
            headline,
            emblem,
            ticked=collector.answered(),
            hint=room.texts("hint.on_the_phone") if room.can(seats[0]).has_screen else "",
            buttons=(room.button("next", "arrow_right"),),
            locks_at=min(filter(None, (one.locks_at for one in questions)), default=None),
            tracks=(),
        )

    questions = [replace(question, who=(seat,), on_change=confirm) for seat in seats]
    with Collector(room, questions, offers_a_mend=False) as collector:
        room.show(scene())
        stage.begin_line(room.line(f"practice.{lesson}"))
        if await collector.wait_for_all(scene, ways_out=["next"]):
            stage.hush()
        await stage.finish_line()
        await stage.sleep(room.pace.news)
    room.handsets.took_presses(seats)
    room.handsets.lights_off()


async def _dial(room: Room, seats: tuple[Seat, ...], lesson: str) -> None:
    room.stage.begin_line(room.line(f"practice.{lesson}"))
    picks = 2 if _is_by_yes_or_no(room) else 1
    ask = Ask("practice", Manner.OPEN, seats, tuple(room.alive), picks)
    chosen = list(map(int, await pick_openly(room, ask)))
    names = room.texts.listed(map(room.words.name, chosen))
    room.show(room.ring(names, "check", ticked=chosen, tracks=()))
    await room.say("practice.chosen", *chosen)


def _is_by_yes_or_no(room: Room) -> bool:
    """Such a game has teams to pick, and no names to vote for."""
    return room.setup.game.votes_by is Manner.YES_OR_NO


def _trial_yes_or_no(room: Room, *who: Seat) -> Question:
    labels: dict[Option, str] = {YES: room.texts("button.yes"), NO: room.texts("button.no")}
    title = room.texts("head.practice.yes_or_no")
    return Question(Form.YES_OR_NO, who, title, (YES, NO), labels=labels)


async def _yes_or_no(room: Room, with_buttons: Sequence[Seat], by_touch: Sequence[Seat]) -> None:
    if with_buttons:
        await _all_try(room, with_buttons, "yes_or_no", "ballot", _trial_yes_or_no(room))
    if by_touch:
        await collect(room, [_trial_yes_or_no(room, seat) for seat in by_touch])


async def _place(room: Room, seats: tuple[Seat, ...]) -> None:
    places = room.setup.game.off_table
    room.stage.begin_line(room.line("practice.places"))
    (chosen,) = await pick_openly(
        room, Ask("practice_card", Manner.OPEN, seats, places, places=places)
    )
    room.show(room.ring(room.words.option(chosen), "check", tracks=()))
    await room.stage.say(room.words.call(chosen))


def _votes(room: Room, voters: tuple[Seat, ...], names: Sequence[Seat]) -> list[Question]:
    ask = Ask(VOTE, Manner.BALLOT, voters, tuple(names), may_pass=True)
    return [vote_of(room, ask, seat) for seat in voters]


async def _vote(room: Room, seats: tuple[Seat, ...]) -> None:
    questions = _votes(room, seats, room.alive[:_NAMES_CALLED])
    room.show(_scene(room, "vote", "ballot"))
    await room.say("practice.ballot")
    await collect(room, questions)
    voted = [question.who[0] for question in questions if question.locked]
    room.show(_scene(room, "vote", "ballot", voted))
    await room.say("practice.voted", count=len(voted))


async def _on_own_screens(room: Room, seats: Sequence[Seat]) -> None:
    texts = room.texts
    names = tuple(room.alive)
    lessons = {
        "look": Question(Form.ROLE, (), texts("phone.role")),
        "pick": Question(
            Form.PICK, (), texts("head.ask.practice"), names, text=texts("phone.practice_pick")
        ),
        "vote": Question(
            Form.VOTE,
            (),
            texts("head.practice.phone_vote"),
            names,
            may_pass=True,
            text=texts("phone.vote"),
        ),
    }
    if _is_by_yes_or_no(room):
        lessons["pick"] = replace(lessons["pick"], picks=2, is_roster=True, text="")
        lessons["vote"] = _trial_yes_or_no(room)
    if room.setup.goals:
        keep = room.words.text("head", "keep")
        how = room.words.text("hint", "keep.touch")
        lessons["cards"] = Question(Form.HAND, (), keep, tuple(signals.LEDS), text=how)
    card = room.card(
        (), texts("phone.practice_role"), emblem="candle", text=texts("phone.practice_card")
    )
    for seat in seats:
        means_of(room, seat).tell(room, seat, card)
    for lesson, question in lessons.items():
        await _all_try(room, seats, f"phone_{lesson}", "phone", question)


async def _cards(room: Room, seats: Sequence[Seat]) -> None:
    lit = [seat for seat in seats if room.can(seat).has_leds]
    unlit = [seat for seat in seats if seat not in lit]
    if lit:
        for led in signals.LEDS:
            room.handsets.light(lit, led, signals.flashing(_HAND, led))
        await _all_try(
            room, lit, "cards", "cards", Question(Form.YES_OR_NO, (), "", tuple(signals.LEDS))
        )
    if unlit:
        room.show(room.ring(room.words.text("head", "keep"), "cards", lit=unlit[:1], tracks=()))
        await room.say("practice.screen_cards")
        hand = Ask("practice", Manner.PRIVATE, (unlit[0],), _HAND, throws_away=True)
        await play_a_card(room, hand, lambda card: None)

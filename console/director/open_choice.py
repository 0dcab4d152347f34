"""What is chosen with all eyes open: a pick in plain sight, or a card from a secret hand."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from console import pace
from console.director import logbook
from console.gestures.colour import card_for
from console.gestures.dial import call_out, cue_the_dial, dial_ring
from console.gestures.roster import by_ear, names_on, roster_ring
from console.handsets import signals
from console.means.collect import Collector, collect
from console.menus.story import RECORD, show_record, with_the_record
from console.question import Form, Question, question_for
from console.room import Room
from console.scenes import Ring
from engine.protocol import Ask, Option, Pick, Seat


async def pick_openly(
    room: Room, ask: Ask, kept: list[Option] | None = None, title: str = ""
) -> Pick:
    """It ends as soon as it is locked, or handed in. `kept` holds a roster over a pause."""
    stage = room.stage
    title = title or room.words.text("head", f"ask.{ask.name}", *ask.who, number=ask.picks)
    question = question_for(ask, Form.PICK, title)
    question.note = room.texts("phone.tap_and_lock")
    is_read_out = any(room.player(seat).eyes_free for seat in ask.who)
    read_back: list[Seat] | None = None  # the roster, as it was last said

    if kept is not None and question.is_roster and not room.only_bots(ask.who):
        _keep_in(kept, question)

    def draw() -> Ring:
        ring = (roster_ring if question.is_roster else dial_ring)(room, question)
        return replace(ring, tools=with_the_record(room))

    room.show(draw())
    cue_the_dial(room, question)
    with Collector(room, [question]) as collector:
        call_at = stage.quiet_at + pace.BREATH if is_read_out else inf
        to_recall = logbook.rounds_played(room) if is_read_out else []
        while not question.is_answered:
            await wait_by_the_record(collector, draw, call_at, names_the_slow=False)
            if question.is_answered:
                break
            if to_recall and not question.is_touched:
                call_at = stage.now + stage.begin_line(to_recall.pop()) + pace.BREATH
            elif question.is_roster and names_on(question) != read_back:
                read_back = names_on(question)
                call_at = stage.now + stage.begin_line(by_ear(room, question)) + pace.BREATH
            else:
                option = question.options[len(question.called) % len(question.options)]
                call_at = stage.now + call_out(room, question, option)
    room.handsets.took_presses(ask.who)
    return tuple(question.locked or ())


def _keep_in(kept: list[Option], roster: Question) -> None:
    def on_change(question: Question) -> None:
        kept[:] = question.locked or ()

    roster.locked = list(kept) or None
    roster.on_change = on_change


async def wait_by_the_record(
    collector: Collector,
    draw: Callable[[], Ring],
    until: float = inf,
    *,
    names_the_slow: bool = True,
) -> None:
    """Like `wait_for_all`, and the question stays open behind the record."""
    ways_out = [RECORD.action]
    while (
        await collector.wait_for_all(draw, until, ways_out=ways_out, names_the_slow=names_the_slow)
        in ways_out
    ):
        await show_record(collector.room, collector.overhear)
        collector.room.show(draw())


async def play_a_card(
    room: Room, ask: Ask, on_card: Callable[[str], None], kept: list[Option] | None = None
) -> None:
    """`on_card` gets the card as soon as the choice is closed, so that no pause reopens it.

    Until then `kept` holds what is locked on the seat's own screen, so that no pause drops it.
    """
    (seat,) = ask.who
    held = kept if kept is not None and room.can(seat).has_screen else []

    def on_change(question: Question) -> None:
        held[:] = () if question.is_final else question.locked or ()
        if question.is_final and question.locked:
            on_card(card_for(ask, str(question.locked[0])))

    def draw(hint: str = "hint.on_the_phone") -> Ring:
        return room.ring(room.words.name(seat), "cards", lit=[seat], hint=room.texts(hint))

    async def wait(collector: Collector) -> None:
        """It ends with a whole window, so that a forced hand takes its time too."""
        stage = room.stage
        room.show(draw())
        stage.begin_line(room.line("cards_on_phone", seat))
        until = stage.now + room.pace.colour
        await collector.wait_for_all(draw)
        await collector.keep_open(
            stage.now + ((until - stage.now) % room.pace.colour or room.pace.colour)
        )
        room.update(draw("hint.chosen"))
        hand.finish()

    hand = replace(
        question_for(ask, Form.HAND, room.words.text("head", "keep")),
        options=tuple(signals.LEDS),  # a forced hand takes either button
        shown=tuple(room.shuffled([str(card) for card in ask.options], ask.name)),
        text=room.words.text("hint", "keep.touch"),
        note=room.texts("phone.hand_passes" if ask.throws_away else "phone.hand_plays"),
        on_change=on_change,
        locked=list(held) or None,
    )
    await collect(room, [hand], wait)

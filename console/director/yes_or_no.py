"""A yes or no that each seat gives at once. Where only the count is told, so is nobody's speed."""

from collections.abc import Sequence
from dataclasses import replace

from console.cues import Cue
from console.director.open_choice import wait_by_the_record
from console.handsets import signals
from console.means.collect import Collector
from console.menus.story import with_the_record
from console.question import Form, Question
from console.room import Room
from console.room.chips import last_appointed
from console.scenes import Ring
from console.words.wording import Utterance, joined
from engine.protocol import NO, YES, Ask, Option, Seat


def _key(room: Room, section: str, name: str, ask: Ask) -> str:
    """A game may word it for this very ask."""
    own = f"to_{ask.name}.{name}"
    return own if room.words.key(section, own) in room.texts else name


def ring(room: Room, ask: Ask, answered: Sequence[Seat] = (), hint: str = "") -> Ring:
    headline = room.words.text("head", f"ask.{ask.name}")
    if not ask.shows_who:
        return room.ring(headline, ask.name, lit=ask.who, hint=hint)
    return room.ring(headline, ask.name, ticked=answered, hint=hint)


def question(room: Room, ask: Ask, seat: Seat) -> Question:
    """A seat that is bound to one answer may give either, so that its hand tells nothing."""
    words = room.words
    labels: dict[Option, str] = {
        answer: words.text("button", _key(room, "button", name, ask))
        for answer, name in ((YES, "yes"), (NO, "no"))
    }
    asked = Question(Form.YES_OR_NO, (seat,), options=ask.options, labels=labels, ask=ask)
    if words.key("phone", f"ask.{ask.name}") in room.texts:
        asked.text = words.text("phone", f"ask.{ask.name}", *last_appointed(room.record))
    if not ask.shows_who:  # or an arm's place would tell
        asked.shown = tuple(room.shuffled([YES, NO], f"{ask.name}/{seat}"))
    if not room.can(seat).is_in_hand:
        asked.note = words.text("hint", _key(room, "hint", "yes_or_no_touch", ask))
    return asked


async def announce(room: Room, ask: Ask, seats: Sequence[Seat]) -> None:
    """Whoever has something in hand is asked in `wait`, where a prompt press is not lost."""
    if not any(room.can(seat).is_in_hand for seat in seats if seat in room.people):
        await room.say(f"ask.{ask.name}", *ask.who)


async def wait(ask: Ask, collector: Collector) -> None:
    """Until all have answered, with no clock."""
    room = collector.room
    stage = room.stage
    began = stage.now
    seats = [one.who[0] for one in collector.awaited]
    on_phones = all(room.can(seat).has_screen for seat in seats)
    how = "on_the_phone" if on_phones else _key(room, "hint", "yes_or_no", ask)
    hint = room.words.text("hint", how)

    def draw() -> Ring:
        answered = [seat for seat in collector.answered() if seat in seats]
        return replace(ring(room, ask, answered, hint), tools=with_the_record(room))

    room.show(draw())
    stage.cue(Cue("yes_or_no", tuple(seats), ask))
    if not ask.shows_who:
        room.handsets.buzz([seat for seat in seats if room.can(seat).has_buttons], signals.YOU)
    stage.begin_line(_call(room, ask, on_phones=on_phones))
    stage.drop_subtitle()
    await wait_by_the_record(collector, draw)
    moment = room.pace.rest if on_phones else room.pace.moment
    until = max(stage.now + moment, stage.quiet_at)
    if not ask.shows_who:
        until += (began - until) % room.pace.colour
    await collector.second_thoughts(until - stage.now)
    room.handsets.took_presses(seats)


def _call(room: Room, ask: Ask, *, on_phones: bool) -> Utterance:
    """What is asked, and how to answer until the table knows that."""
    lines = [room.line(f"ask.{ask.name}", *ask.who)]
    if not room.lessons.is_learnt(f"how to {ask.name}", None):
        how = "answer_on_phones" if on_phones else _key(room, "say", "yes_or_no", ask)
        lines.append(room.line(how))
    return joined(*lines)

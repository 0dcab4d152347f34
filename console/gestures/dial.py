"""The dial: one marker on the ring. A pick counts once it has been locked."""

from dataclasses import replace

from console import pace
from console.audio.speaker import estimate
from console.cues import Cue
from console.handsets import signals
from console.question import Question
from console.room import Room
from console.scenes import Button, Ring
from engine.protocol import Option

LOCK = "lock"
NEXT = "next_card"
NOBODY = "nobody"


def cue_the_dial(room: Room, question: Question) -> None:
    seats = question.who if question.options else ()
    room.stage.cue(Cue("dial", seats, question.ask, question.shown, picks=question.picks))


def call_out(room: Room, question: Question, option: Option) -> float:
    """Reads one option out, and returns the time that it takes."""
    line = room.words.call(option)
    question.called.append((room.stage.now, option))
    room.stage.begin_line(line)
    return max(signals.SINGLING_OUT, estimate(line.speech) + pace.BREATH)


def lock_note(room: Room, question: Question) -> str:
    """Empty while nothing is locked."""
    words = room.words
    locked = question.locked
    if not locked:
        return "" if locked is None else words.text("hint", "locked_nobody")
    if question.ask and question.ask.acts:
        return words.text("hint", "locked_act", act=words.act(question.ask, locked[0]))
    names = room.texts.listed(map(words.option, locked))
    return words.text("hint", "locked" if question.is_answered else "locked_some", names=names)


def dial_ring(room: Room, question: Question) -> Ring:
    """At night it stops at every living name, since it may be glimpsed."""
    ask = question.ask
    assert ask is not None
    marker = question.marker
    lit = () if question.night else question.who
    headline = room.words.text("head", "nobody") if question.is_touched else question.title
    emblem = ask.name
    if marker is not None:
        lit = (marker,) if isinstance(marker, int) else ()
        headline = room.words.act(ask, marker)
        emblem = room.words.emblem(ask.acts.get(lit[0], emblem) if lit else emblem)
    locked = question.locked or ()
    if question.refused:
        emblem = "nobody"
    elif _rests_on_its_lock(question):
        if len(locked) < 2:  # several names would be too small there, so the hint has them
            headline = lock_note(room, question)
        emblem = "check"
    places = [
        Button(f"place:{place}", place.upper(), lit=place == marker, on=place in locked)
        for place in ask.places
    ]
    ring = room.ring(
        headline,
        emblem,
        lit=lit,
        ticked=[seat for seat in locked if isinstance(seat, int)],
        offered=[seat for seat in question.shown if isinstance(seat, int)],
        glimpsed=question.night,
        hint=_hint(room, question),
        buttons=_buttons(room, question),
    )
    return replace(ring, places=tuple(places), locks_at=question.locks_at)


def _rests_on_its_lock(question: Question) -> bool:
    locked = question.locked
    return question.is_answered and (question.marker in locked if locked else not question.marker)


def _hint(room: Room, question: Question) -> str:
    words = room.words
    if question.refused and question.marker is not None:
        refusal = words.text("hint", "refused", name=words.option(question.marker))
        return f"{refusal} {_how(room, question)}"
    if _rests_on_its_lock(question):
        several = lock_note(room, question) if len(question.locked or ()) > 1 else ""
        change = words.text("hint", "change_lock") if question.night else ""
        return "\n".join(filter(None, (several, change)))
    return lock_note(room, question) or _how(room, question)


def _how(room: Room, question: Question) -> str:
    words = room.words
    # At night the words are the same, whoever is awake.
    seats = [
        seat for seat in (room.alive if question.night else question.who) if seat in room.people
    ]
    if not seats:
        return ""
    if not question.night and all(room.can(seat).has_screen for seat in seats):
        return words.text("hint", "on_the_phone")
    in_hand = [room.can(seat).has_buttons for seat in seats]
    held = "handset" if all(in_hand) else "mixed" if any(in_hand) else "touch"
    a_hold_passes = question.may_pass and question.marker is None and any(in_hand)
    return words.text("hint", f"{'lock_nobody' if a_hold_passes else 'lock'}.{held}")


def _buttons(room: Room, question: Question) -> tuple[Button, ...]:
    """Each keeps its place, so that a double tap on "nobody" does not lock it."""
    if room.only_bots(question.who) and not question.night:
        return ()
    lock = Button("")
    has_a_mark = question.is_touched and (question.marker is not None or question.may_pass)
    if has_a_mark and not _rests_on_its_lock(question):
        lock = room.button(LOCK, "check", lit=True)
    return (lock, room.button(NOBODY)) if question.may_pass else (lock,)

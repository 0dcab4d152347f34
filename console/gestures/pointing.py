"""Seats with nothing in hand all point or show a thumb at once, and that is then tapped in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from console import pace
from console.cues import Cue
from console.question import Question
from console.room import Room, seat_of
from console.scenes import Button, Ring, actions
from console.stage import tapped
from engine.protocol import NO, YES, Seat


async def pointing(room: Room, questions: Sequence[Question]) -> None:
    """Those that are answered were tapped in before a pause."""
    if not any(question.is_answered for question in questions):
        voters = [question.who[0] for question in questions]
        room.show(room.ring(room.words.text("head", "point"), "point", lit=voters))
        await _count_down(room, "point", voters)
    while True:
        done = [question for question in questions if question.is_answered]
        waiting = [question for question in questions if not question.is_answered]
        back = (room.button("undo", "arrow_left"),) if done else ()
        totals = Counter(int(vote) for question in done for vote in question.locked or ())
        notes = {seat: str(total) for seat, total in totals.items()}
        if waiting:
            action = await _ask_voter(room, waiting[0], back, notes)
        else:
            headline = room.words.text("head", "pointed")
            room.show(room.ring(headline, "ballot", notes=notes, buttons=(Button(""), *back)))
            action = await _tap(room, ["undo"], room.stage.now + room.pace.rest)
        if not action:
            return
        room.stage.sound("tap")
        if action == "undo":
            done[-1].take_back()
        else:
            waiting[0].lock(seat_of(action))


async def _count_down(room: Room, line: str, seats: Sequence[Seat]) -> None:
    """Where it is not for all, it says whom it is for."""
    if room.held_by(room.living_people()) != "touch":
        line += "_named" if len(seats) <= pace.MOST_NAMED else "_too"
    await room.say(line, *seats)


async def _ask_voter(
    room: Room, question: Question, back: tuple[Button, ...], notes: Mapping[Seat, str]
) -> str:
    (voter,) = question.who
    scene = room.ring(
        room.words.name(voter),
        "ballot",
        lit=[voter],
        offered=[int(seat) for seat in question.options],
        notes=notes,
        hint=room.words.text("hint", "point", voter),
        buttons=(Button("nobody", room.texts("button.abstains")), *back),
    )
    room.show(scene)
    room.stage.cue(Cue("point", (voter,), question.ask))
    tools = [tool.action for tool in scene.tools]
    return await _tap(room, [action for action in actions(scene) if action not in tools], inf)


async def thumbs(room: Room, questions: Sequence[Question]) -> None:
    """Those that are down are tapped, and one more tap hands them all in."""
    if room.lone_player is not None:
        await _ask_outright(room, questions[0])
        return
    answers = {question.who[0]: str(YES) for question in questions}
    headline = room.words.text("head", "thumbs")
    room.show(room.ring(headline, "thumb", lit=answers))
    await _count_down(room, "thumbs", list(answers))

    def draw() -> Ring:
        hint = room.words.text("hint", "thumbs")
        done = (room.button("done", "check", lit=True),)
        ring = room.ring(headline, "thumb", offered=list(answers), hint=hint, buttons=done)
        return with_answers(ring, answers)

    room.show(draw())
    room.stage.cue(Cue("thumbs", tuple(answers), questions[0].ask))
    wanted = ["done", *(f"seat:{seat}" for seat in answers)]
    while seat := seat_of(await _tap(room, wanted, inf)):
        room.stage.sound("tap")
        answers[seat] = NO if answers[seat] == YES else YES
        room.update(draw())
    for question in questions:
        question.lock(answers[question.who[0]], *question.who)


def with_answers(ring: Ring, answers: Mapping[Seat, str]) -> Ring:
    """Each yes and no is on its player's plate."""
    chips = [
        replace(chip, emblem=answers.get(seat, chip.emblem))
        for seat, chip in enumerate(ring.chips, start=1)
    ]
    return replace(ring, chips=tuple(chips))


async def _ask_outright(room: Room, question: Question) -> None:
    buttons = tuple(Button(one, question.labels[one], one) for one in (YES, NO))
    room.show(room.ring(question.title, "ballot", hint=question.text, buttons=buttons))
    room.stage.cue(Cue("thumbs", question.who, question.ask))
    question.lock(await _tap(room, (YES, NO), inf), *question.who)


async def _tap(room: Room, wanted: Sequence[str], until: float) -> str:
    while heard := await room.stage.listen(until):
        if tapped(heard) in wanted:
            return tapped(heard)
    return ""

"""What each seat answers for itself and in secret: a ballot, or a yes or no."""

from dataclasses import replace
from functools import partial

from console import pace
from console.director import yes_or_no
from console.director.open_choice import pick_openly
from console.director.sitting import Sitting
from console.gestures.eyes import open_eyes
from console.handsets import signals
from console.means.collect import Collector, collect
from console.question import Form, Question
from console.room import Room
from console.scenes import Ring
from console.stage import Phase
from engine.protocol import Ask, Kind, Manner, Round, Seat, seats_of
from engine.table import most_voted


async def take(sitting: Sitting, ask: Ask) -> None:
    room = sitting.room
    ballot = sitting.progress.ballot
    is_vote = ask.manner is Manner.BALLOT
    await open_eyes(room)
    guessers = await _guessers(sitting) if is_vote else []
    room.stage.phase(Phase.BALLOT, anew=True)
    lit = ask.options if len(ask.options) < len(ask.who) else ()
    title = _headline(room, ask)
    room.show(room.ring(title, "ballot", lit=lit) if is_vote else yes_or_no.ring(room, ask))

    async def opening() -> None:
        if not is_vote:
            await yes_or_no.announce(room, ask, seats)
            return
        await room.stage.say(room.instruction(f"ballot.{ask.round}", *ask.who))
        if room.lone_player in ask.who and not ballot.is_called:
            await _ask_the_lone_player(sitting, ask)

    def on_closed(left: list[Question]) -> None:
        """Pointing is open, so no secret vote may come after it."""
        if not ballot.is_called:
            ballot.close_to_all_but([question.who[0] for question in left])
            for question in left:
                question.locked = None
            sitting.save()

    seats = ballot.pointers if ballot.is_called else [*ask.who, *guessers]
    seats = [seat for seat in seats if not (is_vote and seat == room.lone_player in ask.who)]
    questions = [_question(sitting, ask, seat) for seat in seats]
    await collect(
        room,
        questions,
        partial(_wait if is_vote else yes_or_no.wait, ask),
        may_go_on=is_vote,
        opening=opening,
        on_closed=on_closed,
    )
    answers = sitting.progress.close_ballot(ask.who)
    sitting.match.play({seat: (ask.bound.get(seat, answer),) for seat, answer in answers.items()})


def _headline(room: Room, ask: Ask) -> str:
    return room.words.text("head", ask.round or f"ask.{ask.name}")


def _question(sitting: Sitting, ask: Ask, seat: Seat) -> Question:
    room = sitting.room
    ballot = sitting.progress.ballot

    def keep(question: Question) -> None:
        ballot.note(seat, question.locked)
        ballot.is_open |= question.is_begun
        if ask.manner is Manner.YES_OR_NO and ask.shows_who:  # no buzz may time a secret one
            room.handsets.buzz([seat], signals.TICK)
        if not room.player(seat).bot:  # which chooses the same again
            sitting.save()

    question = (vote_of if ask.manner is Manner.BALLOT else yes_or_no.question)(room, ask, seat)
    question.title = _headline(room, ask)
    return replace(question, locked=ballot.answer_of(seat), is_begun=ballot.is_open, on_change=keep)


def vote_of(room: Room, ask: Ask, seat: Seat) -> Question:
    """For a seat that is out, it is only a guess."""
    is_guess = seat not in ask.who
    return Question(
        Form.VOTE,
        (seat,),
        options=tuple(name for name in ask.options if name != seat),
        shown=ask.options,
        accused=_accused(room, ask),
        may_pass=True,
        text=room.texts("phone.guess" if is_guess else "phone.vote"),
        ask=None if is_guess else ask,
        is_optional=is_guess,
    )


def _accused(room: Room, ask: Ask) -> tuple[Seat, ...]:
    """All of a runoff, and else those who led a first ballot just before."""
    if ask.round == Round.RUNOFF:
        return seats_of(ask)
    counts = [event for event in room.record.events if event.kind is Kind.COUNT]
    if ask.round == Round.DECIDING and counts and counts[-1].name == Round.FIRST:
        return tuple(seat for seat in most_voted(counts[-1].tally) if seat in ask.options)
    return ()


async def _guessers(sitting: Sitting) -> list[Seat]:
    """Those who are out and may guess. The first who must press for it are told how."""
    room = sitting.room
    if room.settings.out_players != "guess":
        return []
    guessers = [seat for seat in room.onlookers() if room.can(seat).is_in_hand]
    if any(room.can(seat).has_buttons for seat in guessers) and not sitting.progress.told_to_guess:
        room.show(room.ring(room.words.text("recap", "ghosts"), "out", lit=guessers))
        await room.say("out_may_guess")
        sitting.progress.told_to_guess = True
    return guessers


async def _ask_the_lone_player(sitting: Sitting, ask: Ask) -> None:
    """With nobody to hide it from, a vote is an open pick."""
    seat = sitting.room.lone_player
    assert seat is not None
    if others := tuple(name for name in ask.options if name != seat):
        own = ask._replace(who=(seat,), options=others)
        pick = await pick_openly(sitting.room, own, title=_headline(sitting.room, ask))
        sitting.progress.ballot.note(seat, list(pick))


async def _wait(ask: Ask, collector: Collector) -> None:
    """Until all have answered, with no clock. A guess keeps no voter waiting."""
    room = collector.room
    stage = room.stage
    voters = [question.who[0] for question in collector.awaited if not question.is_optional]
    if not voters:
        if room.only_bots(ask.who):
            await _wait_for_guesses(collector)
        return
    just_voted = any(
        question.is_touched and stage.now < question.moved_at + room.pace.rest
        for question in collector.awaited
        if not question.is_optional
    )
    if collector.meanwhile and not collector.missing() and not just_voted:
        return  # the roll call gave them time for second thoughts
    hint = room.texts("hint.on_the_phone")

    def draw() -> Ring:
        done = [seat for seat in collector.answered() if seat in voters]
        return room.ring(_headline(room, ask), "ballot", ticked=done, hint=hint)

    room.show(draw())
    if collector.missing():
        stage.begin_line(room.instruction("vote_on_phones"))
        stage.drop_subtitle()
    await collector.wait_for_all(draw)
    await collector.second_thoughts(room.pace.rest)


async def _wait_for_guesses(collector: Collector) -> None:
    """Bots vote in no time, so where they alone are left a guess gets a moment of its own."""
    stage = collector.room.stage
    until = stage.now + pace.PATIENCE
    while stage.now < until and not all(question.is_answered for question in collector.awaited):
        await collector.listen(until)

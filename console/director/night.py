"""The steps of a night. Each lasts a time that follows from public facts alone.

The one exception is a role whose holder has not chosen yet, which the table waits for.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from console import pace
from console.director.night_at_once import PicksAtOnce, night_title
from console.director.quick_night import QuickPicks, is_quick
from console.director.sitting import Sitting
from console.gestures.dial import call_out, cue_the_dial, dial_ring
from console.gestures.eyes import back_to_sleep, close_eyes, sound_the_call, wake
from console.gestures.read_out import option, read_out
from console.handsets import signals
from console.means.collect import Collector
from console.question import Form, Question, question_for
from console.room import Room
from console.scenes import SecretRing, for_eyes
from console.stage import Phase
from engine.hindsight import Lock
from engine.protocol import Ask, Audience, Kind, Option, Pick, Seat


async def step(sitting: Sitting, ask: Ask) -> None:
    room = sitting.room
    room.stage.phase(Phase.NIGHT)
    night = sitting.progress.night_of(room.round)
    if ask.name not in night.picks:
        steps = [one for one in sitting.match.asks if one.name not in night.picks]
        if room.all_have_screens():
            await PicksAtOnce(sitting, steps).run()
        elif is_quick(room) and not night.rounds:
            await QuickPicks(sitting, steps).run()
    if ask.name in night.picks:  # even if somebody has had to give up their phone since
        sitting.match.pick(_standing(ask, night.picks[ask.name]))
        return
    if is_skipped(sitting, ask.who):
        _note(sitting, ask, _bots_lock(room, ask))
        return
    await close_eyes(room, "close_again")
    if not _has_met(sitting, ask):
        await sound_the_call(room, ask.name)
    with room.secret():
        lock = await (_ask if room.sees(ask.who) else _sleep_through)(sitting, ask)
    _note(sitting, ask, lock)
    await end_step(sitting, ask.name)


def _has_met(sitting: Sitting, ask: Ask) -> bool:
    """The step began with a meeting, so it has been called."""
    return sitting.awake == ask.name


def _note(sitting: Sitting, ask: Ask, lock: Lock) -> None:
    sitting.progress.locks.append(lock)
    sitting.match.pick(_standing(ask, lock.pick or ()))
    sitting.save()


def _standing(ask: Ask, picked: Sequence[Option]) -> Pick:
    """A pick by or of a leaver has lapsed."""
    if picked and set(picked) <= set(ask.options):
        return tuple(picked)
    if ask.may_pass or not ask.options:
        return ()
    return ask.options[: ask.picks_with(ask.options[0])]  # the night must end


async def end_step(sitting: Sitting, name: str) -> None:
    """A meeting, a pick and an answer that share a name are one step."""
    ahead = [sitting.match.events[place] for place in sitting.untold()]
    told_next = (one for one in ahead if one.public or one.kind in (Kind.MEETING, Kind.ANSWER))
    following = next(told_next, sitting.match.ask)
    sitting.awake = name if following and following.name == name else ""
    if not sitting.awake:
        await back_to_sleep(sitting.room, name, briefly=is_quick(sitting.room))


def is_skipped(sitting: Sitting, awake: Audience) -> bool:
    """A lone player who skips the night is still woken for their own step."""
    return sitting.skipping and sitting.room.lone_player not in tuple(awake)


def _bots_lock(room: Room, ask: Ask) -> Lock:
    pick = room.bot_choice(ask.who[0], ask) if ask.who else ()
    return Lock(room.round, ask.name, pick, ask.who[:1])


async def _sleep_through(sitting: Sitting, ask: Ask) -> Lock:
    """Nobody can time a step that only a lone player sleeps through."""
    room = sitting.room
    if _has_met(sitting, ask):
        return _bots_lock(room, ask)
    wake(room, ask.who)
    room.show(room.dark())
    spoken = room.stage.begin_line(room.line(f"ask.{ask.name}", who=room.words.caller(ask.name)))
    await room.stage.sleep(max(spoken + pace.BREATH, pace.BOT_NIGHT))
    return _bots_lock(room, ask)


async def _ask(sitting: Sitting, ask: Ask) -> Lock:
    room = sitting.room
    called = sitting.called_by(ask.name)
    stage = room.stage
    who = room.words.caller(ask.name)
    question = _question(room, ask)
    seconds = _first_window(room, question)
    question.on_change = lambda question: stage.drop_subtitle()  # it has been heeded
    spoken = 0.0
    if not _has_met(sitting, ask):
        wake(room, called)
        spoken = stage.begin_line(room.line(f"ask.{ask.name}", who=who))
    if room.setup.game.off_table:  # every step waits for its pick, so the line is part of its time
        spoken = min(spoken, pace.OPEN_EYES)
    if ask.after and room.eyes_free():
        await _read_what_is_shown(room, ask)
        spoken = 0.0
    elif ask.after:
        spoken += room.pace.answer  # to read what is shown
    cue_the_dial(room, question)
    with Collector(room, [question, *_decoys(room, question)]) as collector:
        if room.lone_player in ask.who and not room.eyes_free():
            await _until_locked(collector, question)
        elif _may_be_gone(room, ask):
            await _window(collector, question, spoken + pace.NEVER_WAITS * seconds, readings=2)
        else:
            await _window(collector, question, spoken + seconds)
            await _wait_on(collector, question, called)
    pick = question.locked if question.is_answered else None
    return Lock(room.round, ask.name, pick, question.lockers)


def _first_window(room: Room, question: Question) -> float:
    ask = question.ask
    assert ask is not None
    if _is_of_places(room, ask):
        return room.pace.dial_places
    seconds = dial_time(room, ask.name) * (1 + pace.EACH_PICK * (ask.picks - 1))
    return seconds + pace.EACH_PLACE * (ask.picks_off_table - 1)


def _is_of_places(room: Room, ask: Ask) -> bool:
    """No seat may be picked, whoever is awake."""
    return bool(ask.places) and ask.barred.keys() >= set(room.alive)


def _may_be_gone(room: Room, ask: Ask) -> bool:
    """To wait for such a role would show that it is there, so it has one longer window.

    Where cards lie off the table that holds for every role, and the steps dawdle instead.
    """
    game = room.setup.game
    return not game.off_table and game.may_be_idle(room.record, ask.name)


async def _until_locked(collector: Collector, question: Question) -> None:
    """Somebody who plays alone has nobody to hide their speed from."""
    room = collector.room
    room.show_secret(_ring(room, question, None))
    while not question.is_answered:
        await collector.listen()
        collector.stop_for_the_absent()
        room.update_secret(_ring(room, question, None))
    await collector.keep_open(room.stage.now + room.pace.news, lambda: _ring(room, question, None))


def _dawdling(room: Room, ask: Ask) -> int:
    """The beats that a step runs on by chance, where a bot or nobody may be at it."""
    if not room.setup.game.off_table:
        return _by_chance(room, ask.name) if len(room.living_people()) < len(room.alive) else 0
    # Here every step may dawdle, so they share an allowance. Chance says who draws on it first.
    steps = room.shuffled(list(dict.fromkeys([*steps_of(room), ask.name])), "dawdling")
    spent = sum(_by_chance(room, step) for step in steps[: steps.index(ask.name)])
    return min(_by_chance(room, ask.name), max(0, pace.MOST_DAWDLED - spent))


def _by_chance(room: Room, step: str) -> int:
    luck = Random(f"{room.seed}/{room.round}/{step}")
    beats = 0
    while luck.random() < (pace.DAWDLE_ON if beats else pace.DAWDLE):
        beats += 1
    return beats


async def _wait_on(collector: Collector, question: Question, called: Sequence[Seat]) -> None:
    """Past the first window, the step ends on the first slow beat after its lock."""
    room = collector.room
    stage = room.stage
    ask = question.ask
    assert ask is not None
    dawdling = _dawdling(room, ask)
    beat = 0
    while beat < dawdling or (ask.options and not question.is_answered):
        if beat % pace.REMIND_EVERY == 0:
            stage.sound(f"role:{ask.name}")
            wake(room, called)
            line = "take_your_time" if ask.picks == 1 else "take_your_time_for_two"
            stage.begin_line(room.line(line, who=room.words.caller(ask.name)))
            await _read_the_names(collector, question)
        await collector.keep_open(
            max(stage.quiet_at, stage.now + pace.SLOW_BEAT), lambda: _ring(room, question, None)
        )
        collector.stop_for_the_absent()
        beat += 1


def _question(room: Room, ask: Ask) -> Question:
    return replace(
        question_for(ask, Form.PICK, night_title(room, ask)),
        shown=ask.places if _is_of_places(room, ask) else (*room.alive, *ask.places),
        note=room.words.shown_with(ask) or room.texts("phone.only_if_called"),
        night=True,
    )


def _decoys(room: Room, question: Question) -> list[Question]:
    """Every living player's own screen shows the same names, and only the woken ones count."""
    note = room.texts("phone.only_if_called")
    return [
        Question(
            Form.PICK, (seat,), question.title, question.shown, may_pass=True, note=note, night=True
        )
        for seat in room.alive
        if seat not in question.who and room.can(seat).has_screen
    ]


def _ring(room: Room, question: Question, until: float | None) -> SecretRing:
    ask = question.ask
    assert ask is not None
    ring = replace(dial_ring(room, question), until=until)
    if not question.is_touched and question.locked is None:
        has_name = f"role.{ask.name}.name" in room.texts
        nobody = room.words.text("head", "nobody")
        ring = replace(ring, headline=room.texts.role(ask.name) if has_name else nobody)
    return for_eyes(ask.who, ring, room.words.shown_with(ask) or room.own_role())


async def _window(
    collector: Collector, question: Question, seconds: float, readings: int = 1
) -> None:
    room = collector.room
    ends = room.stage.now + seconds
    room.show_secret(_ring(room, question, None if room.eyes_free() else ends))
    if room.eyes_free():
        await _read_the_names(collector, question, readings)
        ends = max(ends, room.stage.now + pace.STILL + pace.WARNING)
    await collector.window(ends, lambda until: _ring(room, question, until), room.alive)


async def _read_the_names(collector: Collector, question: Question, readings: int = 1) -> None:
    """With an eyes-free player at the table, whoever is awake."""
    room = collector.room
    stage = room.stage

    async def keep_open(seconds: float) -> None:
        await collector.keep_open(stage.now + seconds, lambda: _ring(room, question, None))

    if not room.eyes_free():
        return
    await keep_open(max(stage.quiet_at - stage.now, signals.SINGLING_OUT))
    await keep_open(stage.begin_line(room.line("pick_by_ear")) + pace.BREATH)
    for name in question.shown * readings:
        spoken = call_out(room, question, name)
        pickers = question.who if name in question.options else ()
        room.handsets.single_out(pickers, among=room.eyes_free())
        await keep_open(spoken)


async def _read_what_is_shown(room: Room, ask: Ask) -> None:
    """Every living name and every act, whoever is awake and whatever they have left."""
    words = room.words

    def for_the_woken(is_true: bool) -> tuple[Seat, ...]:
        return ask.who if is_true else ()

    title = room.texts.role(ask.name)
    room.show_secret(room.card(ask.who, title, emblem=ask.name, text=words.shown_with(ask)))
    await room.stage.sleep(signals.SINGLING_OUT + 2 * signals.STAGGER)
    names = [(words.call(seat), for_the_woken(seat in ask.shown)) for seat in room.alive]
    await read_out(room, room.line("hear_shown"), names, room.eyes_free())
    acts = [
        (option(room.texts(f"potion.{act}.name")), for_the_woken(act in ask.unspent))
        for act in room.setup.game.acts_of(ask.name)
    ]
    await read_out(room, room.line("hear_potions"), acts, room.eyes_free())


def steps_of(room: Room) -> list[str]:
    """The calls of a night, as far as the setup and its words tell."""
    calls = dict.fromkeys(map(room.setup.game.call_of, room.setup.cast))
    return [step for step in calls if room.words.key("say", f"sleep.{step}") in room.texts]


def dial_time(room: Room, step: str) -> float:
    """For one pick."""
    times = room.pace
    together = times.dial_together if room.setup.sharing(step) > 1 else 0
    return times.dial + times.dial_each * len(room.alive) + together

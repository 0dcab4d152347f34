"""The game loop at the table: tell what has happened, ask what comes next, pause in between."""

from console.cues import Cue
from console.director import absence, ballot, memory, night, sightings, telling, tutor
from console.director.gathering import tell_asides
from console.director.open_choice import pick_openly, play_a_card
from console.director.own_screens import own_screens
from console.director.pause import pause
from console.director.printed.calls import deal_printed_cards
from console.director.sitting import Sitting
from console.gestures.eyes import open_eyes
from console.stage import Cause, Interrupted, Phase
from engine.protocol import Ask, Manner


async def direct(sitting: Sitting, *, paused: bool = False) -> bool:
    """Plays to the end. False if the table gave the game up or put it aside."""
    box = sitting.box
    room = sitting.room
    stage = box.stage
    box.on_sitting(sitting)
    stage.audience += sitting.stand_ins
    stage.latecomers = sitting.progress.latecomers
    stage.on_latecomer = sitting.save
    stage.speaker.prepare(telling.usual_lines(room))
    room.update(room.dark())
    lost = set(room.ports()) & box.ports.lost
    interruption = Interrupted(Cause.RESUME) if paused or lost else None
    try:
        with own_screens(sitting), stage.interruptible(room.ports):
            while True:
                if interruption and not await _go_on_after(sitting, interruption):
                    return False
                try:
                    if interruption and interruption.why == Cause.RESUME:
                        await absence.reclaim(sitting, room.present())
                    with stage.stopping_for_absence(lambda: absence.missed(sitting)):
                        await _play(sitting)
                except Interrupted as why:
                    interruption = why
                else:
                    sitting.finish()
                    return True
    finally:
        stage.audience = [one for one in stage.audience if one not in sitting.stand_ins]
        stage.on_latecomer = lambda: None
        stage.cover(False)
        room.handsets.lights_off()
        memory.give_back()


async def _go_on_after(sitting: Sitting, interruption: Interrupted) -> bool:
    room = sitting.room
    sitting.skipping = interruption.why == Cause.SKIP
    if sitting.skipping:
        room.stage.hush()
        return True
    language = room.texts.language
    if not await pause(sitting, interruption):
        return False
    if room.texts.language != language:
        room.stage.speaker.prepare(telling.usual_lines(room))
    return True


async def _play(sitting: Sitting) -> None:
    stage = sitting.box.stage
    await tell_asides(sitting)
    await deal_printed_cards(sitting)
    while True:
        await sitting.settle()
        await absence.wait_for_the_missed(sitting)
        await tutor.explain(sitting)
        if sitting.untold() and not sightings.are_held_back(sitting):
            await telling.tell_next(sitting)
        elif (ask := sitting.match.ask) is None:
            return
        else:
            stage.cue(Cue("next", ask=ask))
            await stage.pass_turn()
            await _ask(sitting, ask)
            sitting.save()
            stage.speaker.prepare(telling.coming_lines(sitting))


async def _ask(sitting: Sitting, ask: Ask) -> None:
    room = sitting.room

    def play(card: str) -> None:
        sitting.match.pick([card])
        sitting.save()

    if ask.is_for_each:
        await ballot.take(sitting, ask)
    elif ask.manner is Manner.EYES_CLOSED:
        await night.step(sitting, ask)
    else:
        if room.setup.tracks:  # in a game without any, an open pick belongs to what caused it
            room.stage.phase(Phase.TURN)
        await open_eyes(room)
        kept = sitting.progress.kept.setdefault(len(sitting.match.journal), [])
        if ask.manner is Manner.PRIVATE:
            await play_a_card(room, ask, play, kept)
            return
        if not room.only_bots(ask.who):
            line = room.short_form(f"ask.{ask.name}", ask.who[0])
            room.stage.begin_line(room.line(line, *ask.who, number=ask.picks))
        sitting.match.pick(await pick_openly(room, ask, kept))

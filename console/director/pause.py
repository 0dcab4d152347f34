"""The pause menu, and every accident that is mended from it."""

from console.director.gathering import ask_who_looks
from console.director.leaving import somebody_leaves
from console.director.mending import mend_handsets, mend_lost, mend_speaker
from console.director.new_phone import hear_claims, show_the_code
from console.director.progress import BallotBox
from console.director.sitting import Sitting
from console.director.unveiling import give_up_and_show, has_roles
from console.director.ways_on import not_working
from console.gestures.eyes import eyes_opened
from console.handsets import signals
from console.history.age import when_saved
from console.menus import ask_menu, phones
from console.menus.leafing import leaf_through
from console.menus.rulebook import gesture_page, rule_pages
from console.menus.settings_menu import settings_menu
from console.menus.story import show_record
from console.scenes import Button, Dark, Menu
from console.stage import Cause, Interrupted
from console.words.takeovers import TOOK_OVER
from engine.protocol import Kind, Manner, Seat

_MOST_NAMED = 2


async def pause(sitting: Sitting, why: Interrupted) -> bool:
    """True to go on. The step that was under way then starts again."""
    room = sitting.room
    stage = room.stage
    resumed = why.why == Cause.RESUME
    was_waiting = why.why == Cause.ABSENT
    sitting.awake = ""
    sitting.save()
    while True:
        try:
            await _halt(sitting)
            if why.why == Cause.ASLEEP and not sitting.box.ports.lost:
                return True  # its player is asked for it by name
            if why.why == Cause.SPEAKER:
                await mend_speaker(sitting)
            elif why.why == Cause.STALL:
                stage.begin_line(room.line("stalled"))
            await mend_lost(sitting)
            if why.why == Cause.ABSENT:
                if not await hear_claims(sitting):
                    await mend_handsets(sitting, why.seats)
                if was_waiting:  # else it was asked for from the menu, which then comes back
                    return True
            was_waiting = False
            return await _menu(sitting, resumed)
        except Interrupted as again:
            if again.why == Cause.HOLD and stage.scene == _scene(sitting, resumed):
                return True
            why = again
        finally:
            room.reseat(room.players)  # the language may have changed


async def _halt(sitting: Sitting) -> None:
    room = sitting.room
    room.stage.hush()
    room.handsets.lights_off()
    if room.eyes_closed:
        # Whoever was awake gets time to sit back, and no buzz is cut short.
        room.show(Dark(hint=room.texts("menu.paused")))
        await room.stage.sleep(signals.SINGLING_OUT)
        eyes_opened(room)
        room.stage.begin_line(room.line("paused"))


def _scene(sitting: Sitting, resumed: bool) -> Menu:
    room = sitting.room
    items = [room.button("my_role", "eye_open"), room.button("leave", "door")]
    if _ballot_may_restart(sitting):
        items.append(room.button("ballot_again", "rotate"))
    elif sitting.may_vote_again():
        items.append(room.button("vote_again", "rotate"))
    items += [room.button("record", "history"), room.button("rules", "book")]
    if sitting.box.ports.numbers or room.ports() or sitting.box.turn_on_phones:
        items.append(not_working(room, room.present(), "handsets"))
    items += [room.button("settings", "gear"), room.button("end_game", "power")]
    footer: tuple[Button, ...] = (room.button("resume", "resume", lit=True),)
    has_phones = sitting.box.ports.phones is not None
    text = _state(sitting)
    if resumed and sitting.age:
        text = f"{when_saved(sitting.age, room.texts)}\n{text}"
    if resumed:
        footer = (room.button("not_now"), *footer)
    return Menu(
        title=room.texts("menu.resumed" if resumed else "menu.paused"),
        text=text,
        items=tuple(items),
        columns=2,
        tools=(Button(""), room.button("phones", "phone")) if has_phones else (),
        footer=footer,
    )


def _ballot_may_restart(sitting: Sitting) -> bool:
    """Only while no vote has been seen: pointing is done in the open."""
    ask = sitting.match.ask
    if ask is None or ask.manner is not Manner.BALLOT or sitting.untold():
        return False
    return not sitting.progress.ballot.is_called


def _state(sitting: Sitting) -> str:
    """Where the game stands, as far as the table has been told."""
    room = sitting.room
    texts = room.texts
    if leaving := sorted(sitting.leaving.intersection(room.alive)):
        many = len(leaving) > _MOST_NAMED
        return room.words.text("menu", "many_leaving" if many else "leaving", *leaving)
    opened = [e for e in room.record.events if e.kind in (Kind.DUSK, Kind.DAWN, Kind.TURN)]
    when = room.words.text("head", "deal")
    for event in opened[-1:]:
        when = room.words.text("recap", event.kind, *event.seats, number=event.number)
    game = texts(f"game.{room.setup.game.name}.title")
    state = texts("menu.state", game=game, when=when, count=len(room.alive), of=room.setup.players)
    if looked := _looked_again(sitting):
        many = len(looked) > _MOST_NAMED
        return state + "\n" + room.words.text("menu", "many_looked" if many else "looked", *looked)
    is_alone = room.lone_player is not None  # the evening's table is then not late
    if late := [one.name for one in phones.newcomers(sitting.box) if not (is_alone and one.guest)]:
        names = ", ".join(late[:_MOST_NAMED]) + ("…" if len(late) > _MOST_NAMED else "")
        return state + "\n" + texts("menu.late_phones", names=names)
    if room.stage.latecomers:
        return state + "\n" + texts("menu.latecomer_waits")
    held = set(room.ports()).intersection(sitting.box.ports.numbers)
    if 0 < len(held) < len(sitting.box.ports.numbers):
        return state + "\n" + texts("menu.latecomers")
    return state


def _looked_again(sitting: Sitting) -> list[Seat]:
    """A guest who takes a seat over is shown its role, so that is a second look too."""
    room = sitting.room
    looked = {aside.seat for aside in room.asides if aside.name == "looked_again"}
    taken_over = {aside.seat for aside in room.asides if aside.name == TOOK_OVER}
    return sorted(looked | taken_over.intersection(room.people))


async def _menu(sitting: Sitting, resumed: bool) -> bool:
    box = sitting.box
    room = sitting.room
    while True:
        await hear_claims(sitting)
        match await phones.ask_until(
            box, lambda: _scene(sitting, resumed), lambda: phones.claimant(box)
        ):
            case "resume":
                return True
            case "not_now":
                return False
            case "my_role":
                await ask_who_looks(sitting)
            case "leave":
                await somebody_leaves(sitting)
            case "ballot_again":
                sitting.progress.ballot = BallotBox()
                sitting.save()
                return True
            case "vote_again":
                sitting.vote_again()
                return True
            case "record":
                await show_record(room)
            case "rules":
                await leaf_through(box, rule_pages(room) + gesture_page(room))
            case "handsets":
                await mend_handsets(sitting, ())
            case "phones":
                await show_the_code(sitting)
            case "settings":
                await settings_menu(box)
                room.reseat(room.players)
            case "end_game" if await _end_game(sitting):
                return False


async def _end_game(sitting: Sitting) -> bool:
    room = sitting.room
    footer = (
        room.button("back", "arrow_left", lit=True),
        room.button("put_aside"),
        room.button("give_up"),
        *([room.button("who_was_who")] if has_roles(sitting) else []),
    )
    means = room.texts("menu.end_means" if sitting.box.saving else "menu.unsaved_means")
    menu = Menu(title=room.texts("menu.end_sure"), text=means, emblem="warning", footer=footer)
    action = await ask_menu(room, menu)
    if action == "who_was_who":
        return await give_up_and_show(sitting)
    if action == "give_up":
        sitting.finish()  # one that is decided is kept; only its telling is cut
    return action != "back"

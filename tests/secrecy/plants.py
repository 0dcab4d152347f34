"""Ways to make the box leak. Each takes a monkeypatch."""

from dataclasses import replace

from console.director import deal, gathering, leaving, night, pause, telling
from console.director.progress import Floor, Progress
from console.director.sitting import Sitting
from console.gestures import call, colour, look
from console.gestures.read_out import option
from console.handsets import signals
from console.means.collect import Collector
from console.question import Form, Question
from console.room.handsets import SeatHandsets
from console.scenes import Card
from console.screen import ballast, card
from console.screen.painter import Painter
from engine.game import Game
from engine.mafia import Mafia
from engine.mafia.rules import Town
from engine.protocol import Kind
from hardware.patterns import STEADY, Pattern


def around(patch, owner, name, leaky):
    """`leaky` gets the real function first, and then its arguments."""
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **more: leaky(real, *args, **more))


def a_dead_role_is_skipped(patch):
    around(patch, Town, "is_called", lambda real, t, role: real(t, role) and t.table.living(role))


def a_dead_role_is_a_hundredth_of_a_second_quicker(patch):
    def leaky(real, collector, question, seconds, **more):
        return real(collector, question, seconds - 0.01 * (not question.who), **more)

    around(patch, night, "_window", leaky)


def the_long_buzz_outlasts_the_ticks(patch):
    patch.setattr(signals, "YOU", Pattern(((0.0, 0.8),)))


def no_motor_runs_for_a_dead_role(patch):
    def leaky(real, sitting, step):
        living = [seat for seat in real(sitting, step) if seat in sitting.match.alive]
        if not living:
            patch.setattr(sitting.room.handsets, "single_out", lambda *args, **more: None)
        return living

    around(patch, Sitting, "called_by", leaky)


def a_piezo_is_taken_for_a_motor(patch):
    def single_out(handsets, chosen, among, stagger=0):
        for seat in among:
            handsets.buzz([seat], signals.YOU if seat in chosen else signals.NOT_YOU)

    patch.setattr(SeatHandsets, "single_out", single_out)


def the_lights_come_on_in_a_dark_room(patch):
    def leaky(real, room, seats):
        real(room, seats)
        room.handsets.light(seats, "blue", STEADY)

    around(patch, night, "wake", leaky)


def only_the_woken_are_lit(patch):
    patch.setattr(SeatHandsets, "glow", lambda all, woken, among: all.light(woken, "blue", STEADY))


def the_woken_get_more_red(patch):
    around(patch, signals, "glow", lambda real, colour, woken: _redder(colour, woken))


def _redder(colour, woken):
    turn = 0.5 if woken else 0.6
    return Pattern(((0, turn),) if colour == "blue" else ((turn, 1.2 - turn),))


def a_card_is_turned_to_its_reader(patch):
    def leaky(real, canvas, area, scene, picture):
        with canvas.turned(area, 180 * (3 in (scene.eyes or ()))) as seen:
            real(canvas, seen, scene, picture._replace(flat=False))

    around(patch, card, "lay_out_card", leaky)


def a_pause_cuts_the_waking_buzz_short(patch):
    patch.setattr(signals, "SINGLING_OUT", 0.0)


def a_forced_card_is_played_at_once(patch):
    async def leaky(real, room, question, holds, **rest):
        if len(set(question.shown)) == 1:
            question.lock(question.shown[0])
            return question.shown[0]
        return await real(room, question, holds, **rest)

    around(patch, colour, "_by_lights", leaky)


def on_each_lock(patch, form, leak):
    """`leak` gets the room and the question."""

    def leaky(real, collector, question):
        def lock(option, *by):
            Question.lock(question, option, *by)
            leak(collector.room, question)

        if question.form is form:
            question.lock = lock
        real(collector, question)

    around(patch, Collector, "put", leaky)


def a_vote_clicks(patch):
    on_each_lock(patch, Form.VOTE, lambda room, question: room.stage.sound("tap"))


def closed_votes_are_ticked_off_on_the_ring(patch):
    async def leaky(real, sitting, event, place):
        if event.kind is Kind.COUNT:
            votes = sitting.match.events[place - 1].votes
            sitting.room.show(sitting.room.ring("", ticked=[voter for voter, _ in votes]))
            await sitting.box.stage.sleep(1)
        await real(sitting, event, place)

    around(patch, telling, "_tell", leaky)


def the_pause_menu_names_who_was_awake(patch):
    def leaky(real, sitting, *rest, **more):
        return replace(real(sitting, *rest, **more), text=str(sitting.match.ask.who))

    around(patch, pause, "_scene", leaky)


def the_voice_gets_the_true_roles_ready(patch):
    patch.setattr(telling, "coming_lines", lambda sitting: sitting.match.roles)


def the_wording_varies_with_the_deal(patch):
    def leaky(real, sitting, box, match, *rest):
        box.preferences.variety = match.roles.index("detective")
        real(sitting, box, match, *rest)

    around(patch, Sitting, "__init__", leaky)


def the_night_screens_have_no_ballast(patch):
    patch.setattr(ballast, "paint_ground", lambda surface, *rest: surface.fill("black"))


def the_painter_keeps_a_trace_of_the_last_secret(patch):
    def leaky(real, painter, surface, picture):
        real(painter, surface, picture)
        if picture.scene.eyes is not None:
            painter.seen = getattr(painter, "seen", 0) + sum(map(ord, repr(picture)))
        else:
            surface.set_at((0, 0), (0, 0, getattr(painter, "seen", 0) % 256))

    around(patch, Painter, "paint", leaky)


def the_deal_hurries_past_a_role_that_bots_hold(patch):
    def leaky(real, room, role, line, card, **times):
        return real(room, role, line, card, **{} if room.only_bots(card.eyes) else times)

    around(patch, deal, "call_to_see", leaky)


def the_deal_buzzes_only_those_who_are_called(patch):
    patch.setattr(call, "wake", lambda room, seats: room.handsets.buzz(seats, signals.YOU))


def a_wordy_card_is_shown_for_longer(patch):
    async def leaky(real, room, face, **rest):
        await real(room, face, **rest)
        await room.stage.sleep(len(face.text) / 1000)

    around(patch, look, "_show", leaky)


def a_lock_clicks(patch):
    on_each_lock(patch, Form.PICK, lambda room, question: room.stage.sound("tap"))


def a_refusal_buzzes(patch):
    def leak(room, question):
        room.handsets.buzz(question.who if question.refused else (), signals.TICK)

    on_each_lock(patch, Form.PICK, leak)


def only_the_woken_feel_the_warning(patch):
    def leaky(real, collector, ends, draw, warned):
        return real(collector, ends, draw, draw(ends).eyes)

    around(patch, Collector, "window", leaky)


def a_hidden_death_is_not_allowed_for_in_waiting(patch):
    patch.setattr(Game, "may_be_idle", lambda game, record, step: False)


def a_stopped_shot_is_not_allowed_for_in_waiting(patch):
    patch.setattr(Mafia, "may_be_idle", Game.may_be_idle)


def asking_again_buzzes_only_the_dozer(patch):
    def leaky(real, room, seats):
        again = getattr(room.stage.scene, "until", None) is not None
        room.handsets.buzz(seats, signals.YOU) if again else real(room, seats)

    around(patch, night, "wake", leaky)


def a_dead_role_has_no_sound(patch):
    async def leaky(real, sitting, ask):
        with patch.context() as quiet:
            if not ask.who:
                quiet.setattr(sitting.box.stage, "sound", lambda name: None)
            await real(sitting, ask)

    around(patch, night, "step", leaky)


def the_ring_leaves_gaps_where_the_woken_sit(patch):
    def leaky(real, room, question):
        return real(room, replace(question, shown=question.options))

    around(patch, night, "dial_ring", leaky)


def the_ring_lights_the_woken_once_the_marker_moves(patch):
    def leaky(real, room, question):
        ring = real(room, question)
        if question.marker is None:
            return ring
        return replace(ring, chips=room.ring("", lit=question.who, glimpsed=True).chips)

    around(patch, night, "dial_ring", leaky)


def red_cards_make_the_screen_glow_red(patch):
    def leaky(real, painter, surface, picture):
        real(painter, surface, picture)
        if isinstance(picture.scene, Card):
            red = sum(card.emblem == "red" for card in picture.scene.hand)
            surface.fill("red", (0, 100, 40 * red, 100))

    around(patch, Painter, "paint", leaky)


def the_motor_confirms_a_vote_as_the_light_does(patch):
    on_each_lock(patch, Form.VOTE, lambda room, vote: room.handsets.buzz(vote.who, signals.TICK))


def a_second_look_leaves_the_role_in_sight(patch):
    def leaky(real, room, role, *rest):
        room.record.roles[role.seats[0]] = role.roles[0]
        return real(room, role, *rest)

    around(patch, gathering, "look", leaky)


def only_a_seat_with_a_role_is_shown_to_its_new_player(patch):
    async def leaky(real, sitting, seat, **more):
        if sitting.role_of(seat).roles[0] != "villager":
            await real(sitting, seat, **more)

    around(patch, leaving, "second_look", leaky)


def saying_it_again_says_what_was_never_said(patch):
    def leaky(real, sitting):
        real(sitting)
        sitting.box.stage._passage.append(option(sitting.match.roles[0]))

    around(patch, Sitting, "save", leaky)


def bots_speak_anew_after_a_pause(patch):
    def floor_of(progress, place):
        progress.floor = Floor(place)
        return progress.floor

    patch.setattr(Progress, "floor_of", floor_of)


def the_dawn_is_told_as_it_was_booked(patch):
    patch.setattr(Sitting, "story", lambda sitting: dict(enumerate(sitting.match.events)))


def the_record_keeps_the_true_cause_of_a_death(patch):
    async def leaky(real, room):
        with patch.context() as true:
            true.setattr(room.record, "events", [e for e in events() if e.public])
            await real(room)

    def events():
        return sittings[-1].match.events

    sittings = []
    around(patch, Sitting, "save", lambda real, sitting: (real(sitting), sittings.append(sitting)))
    around(patch, pause, "show_record", leaky)


def the_voice_gets_the_true_cause_of_a_death_ready(patch):
    def coming_lines(sitting):
        events = [sitting.match.events[place] for place in sitting.untold()]
        return [sitting.room.line(e.name, *e.seats).speech for e in events if e.kind is Kind.OUT]

    patch.setattr(telling, "coming_lines", coming_lines)

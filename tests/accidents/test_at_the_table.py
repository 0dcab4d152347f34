"""The small accidents of an evening, and what the box does about each."""

import re
from contextlib import closing

import pytest

from console import pace
from console.history.recap import recap
from console.scenes import Dark, Menu, Ring, actions
from console.stage import Touch
from console.store import open_store
from engine.journal import Move
from hardware.wiring import Line
from tests.accidents.host import SIX, Host, picks, votes
from tests.accidents.watch import outputs_on
from tests.console.test_ballots import all_hold
from tests.store.disks import full_disk

pytestmark = pytest.mark.slow

QUIET = picks(mafia=[], angel=[], detective=[], sheriff=[])
KILL = picks(mafia=[7], angel=[], detective=[], sheriff=[])
BOARD = 0x21  # ports 4 to 6


def at_night(**settings):
    """The Mafia, in seat 1, have been woken."""
    return Host(**settings).deal(moves=QUIET).until_cue("dial", "mafia").take_over().wait(0.5)


def in_talk(night=QUIET, **settings):
    return Host(**settings).deal(moves=night).until_cue("talk").take_over()


def in_ballot(night=QUIET, **settings):
    """Seat 1's name is being called."""
    return in_talk(night, **settings).tap("done").until_cue("call").wait(0.3)


def moves(host):
    return [(m.ask, m.pick or m.votes) for m in host.match.journal if isinstance(m, Move)]


def counted(host):
    return host.until_counted().telling.votes


# A wrong press


def test_the_last_lock_of_a_night_step_counts_wherever_the_marker_ends():
    host = at_night().lock(1, 2).press(1).press(1).press(1, "red").hold(1).press(1)
    assert moves(host.until_cue("dial", "angel")) == [("mafia", (3,))]


def test_a_vote_can_be_changed_or_taken_back_until_the_count():
    host = in_ballot().vote({4: 1, 5: 1, 6: 1}).vote({4: 3}).wait(2).hold(5, "red")
    assert counted(host) == ((4, 3), (6, 1))
    host.press(7).pause()
    assert {"ballot_again", "step_again"}.isdisjoint(actions(host.scene))
    assert moves(host)[-1] == ("vote", ((4, 3), (6, 1)))


def test_the_last_colour_counts():
    host = Host().deal("traitor", SIX, first=1, deck="BR" * 20).until_cue("colour").take_over()
    host.wait(0.5).hold(1, "blue").hold(1, "red").until_cue("dial")
    assert moves(host) == [("discard", ("blue",))]


def test_a_night_step_that_is_over_cannot_be_run_again():
    host = at_night().lock(1, 7).until_cue("dial", "angel").pause()
    assert "step_again" not in actions(host.scene)
    assert host.tap("resume").until_cue("dial").last_cue.ask.name == "angel"
    assert moves(host) == [("mafia", (7,))]


def test_a_shot_that_would_end_the_game_can_be_taken_back_within_its_step():
    host = Host().deal(moves=QUIET).until_cue("dial", "sheriff").take_over().wait(0.5)
    host.lock(4, 1).press(4, "red").hold(4)
    assert len(host.until_cue("talk").room.alive) == 7


def test_a_ballot_can_be_run_again():
    host = in_ballot().hold(4, "blue").pause().tap("ballot_again")
    assert host.box.store.waiting().notes["votes"] == {}
    assert counted(host.until_cue("call").vote({5: 1})) == ((5, 1),)


def test_a_touch_on_a_seat_that_is_not_offered_opens_no_claim():
    host = Host().deal(moves=QUIET, players={7: {"bot": "casual", "port": None}})
    host.until_cue("talk").take_over().touch(Touch("seat:7"))
    assert isinstance(host.wait(0.1).scene, Ring)
    assert isinstance(host.tap("seat:2").scene, Menu)


# "What am I again?"


def test_one_who_forgot_looks_while_all_eyes_are_closed():
    host = in_talk().pause().tap("my_role", "seat:3")
    assert isinstance(host.scene, Dark) and host.room.eyes_closed
    host.until_cue("look").press(2)
    assert host.scene.emblem == "back"
    assert (host.press(3, "red").scene.emblem, host.scene.eyes) == ("detective", (3,))
    assert isinstance(host.wait(host.scene.until - host.stage.now).scene, Dark)
    assert not host.until_offered("resume").room.eyes_closed


def test_a_handset_that_is_mended_from_the_pause_leads_back_to_the_pause():
    host = in_talk().pause().tap("my_role", "seat:3").until_offered("mend").tap("mend")
    host.until_offered("by_touch").tap("by_touch")
    assert (host.scene.title, host.room.handsets.port(3)) == ("Pause", None)


# A break


def hold_both(host, port, seconds):
    host.rig.press(port, "red")
    host.press(port, "blue", seconds).rig.release(port, "red")
    return host.wait(0.1)


@pytest.mark.parametrize("pause", [Host.pause, lambda host: hold_both(host, 2, 2.1)])
def test_a_pause_stops_the_clock(pause):
    host = in_talk().wait(40)
    until = host.scene.until
    started = pause(host).stage.now
    assert host.wait(3600).scene.title == "Pause"
    host.tap("resume")
    assert host.scene.until - host.stage.now == pytest.approx(until - started, abs=0.4)


def test_both_buttons_must_be_held_for_two_seconds_and_also_end_the_pause():
    host = in_talk()
    assert isinstance(hold_both(host, 2, 1.8).scene, Ring)
    assert isinstance(hold_both(host, 2, 2.1).scene, Menu)
    assert isinstance(hold_both(host, 3, 2.1).scene, Ring)


def test_a_pause_as_the_time_runs_out_does_not_start_the_talk_anew():
    host = in_talk().until_said("Time is up").pause().tap("resume")
    assert host.phases()[-1][0] == "ballot"


def test_a_pause_hides_the_night_at_once_and_the_step_starts_again():
    host = at_night().lock(1, 2).tap("pause")
    assert isinstance(host.scene, Dark)
    assert not [line for _, line in outputs_on(host.rig) if "led" in line]
    host.until_offered("resume").tap("resume").until_cue("dial", "mafia")
    assert moves(host.wait(60)) == []


def test_a_press_that_a_stand_in_meant_for_the_talk_does_not_land_in_the_ballot():
    host = Host().deal(moves=[*QUIET, votes()]).until_cue("talk").wait(1).tap("done")
    talk_ended = host.stage.now
    assert moves(host.play_out())[4] == ("vote", ())
    assert not host.pulses(2, "blue_button", talk_ended, talk_ended + 10)


def test_a_game_that_is_ended_during_its_last_lines_is_kept():
    host = Host().deal(moves=[*QUIET[:3], *picks(sheriff=[1])]).until_telling("no_mafia")
    host.pause().tap("end_game", "give_up")
    assert [game.winner for game in host.box.store.history(5)] == ["town"]


def test_the_voice_prepares_its_lines_anew_in_another_language():
    host, prepared = in_talk(language="en"), []
    host.stage.speaker.prepare = prepared.extend
    host.pause().tap("settings", "language", "finish", "resume")
    assert host.box.texts.language != "en"
    assert host.room.line("call_names").speech in prepared


# A stuck or mashed button


def test_a_stuck_button_casts_no_vote_and_its_neighbour_does_not_pause():
    host = in_talk()
    host.rig.press(4, "red")
    host.rig.press(5, "blue")
    host.wait(11).tap("done").until_cue("call").wait(0.3).press(4, "blue", 2.5)
    assert counted(host) == ((4, 1),)


def test_the_pause_tells_where_the_game_stands_and_who_is_about_to_leave():
    host = in_talk(KILL).pause()
    assert host.scene.text.startswith("Mafia · Day 1 · 6 of 7 still in")
    assert host.tap("leave", "seat:5", "yes").scene.text.startswith("Goodbye, Player 5.")


def test_a_spike_is_no_press():
    host = in_ballot().press(4, "blue", 0.002).hold(5, "blue")
    assert counted(host) == ((5, 1),)


def test_a_sheriff_who_drums_through_the_call_does_not_shoot():
    host = Host().deal(moves=QUIET).until_cue("dial", "detective").take_over()
    host.hold(3).wait(1)
    for _ in range(100):
        host.press(4).wait(0.3)
    assert host.match.ask.name == "sheriff"


# A dead board or a pulled cable


def test_a_dead_board_pauses_and_names_its_seats_until_it_is_back():
    host = in_talk()
    host.rig.unplug_chip(BOARD)
    host.wait(0.1).wait(0.3)
    assert re.findall(r"Player (\d)", host.scene.text) == ["4", "5", "6"]
    assert actions(host.wait(600).scene) == ["spare_port", "by_touch"]
    host.rig.plug_chip(BOARD)
    assert host.wait(0.1).scene.title == "Pause"
    assert counted(host.tap("resume", "done").until_cue("call").vote({5: 1})) == ((5, 1),)


def test_a_board_that_nobody_uses_or_that_only_resets_pauses_nothing():
    host = in_ballot()
    host.rig.unplug_chip(0x26)
    host.rig.reset_chip(BOARD)
    host.until_cue("call").until_cue("call").vote({5: 3})
    assert counted(host) == ((5, 3),)


def test_the_seats_of_a_dead_board_go_on_by_touch():
    host = Host().deal().until_cue("dial", "mafia")
    host.rig.unplug_chip(BOARD)
    host.until_offered("by_touch").tap("by_touch", "resume").play_out()
    saved = host.box.store.game(1)
    assert [player.port for player in saved.players] == [1, 2, 3, None, None, None, 7]
    assert saved.winner in ("town", "mafia")


def test_the_seats_of_a_dead_board_move_to_spare_ports():
    host = in_talk()
    host.rig.unplug_chip(BOARD)
    host.until_offered("spare_port").tap("spare_port").press(1).press(10).press(10).press(11)
    assert host.press(12).box.picture().warning == ""  # it is no latecomer
    host.tap("resume").until_cue("talk").tap("done").until_cue("call").vote({11: 1})
    assert [player.port for player in host.box.store.waiting().players] == [1, 2, 3, 10, 11, 12, 7]
    assert counted(host) == ((5, 1),)


@pytest.mark.parametrize("mend", ["by_touch", "spare_port"])
def test_a_pulled_cable_is_named_after_ten_seconds(mend):
    host = Host().deal(by_hand=True).until_cue("press")
    started = host.stage.now
    for port in 1, 2, 3, 5, 6, 7:
        host.press(port)
    host.until_said("waiting")
    assert host.said()[-1] == "We are waiting for Player 4."
    assert host.stage.now - started == pytest.approx(10)
    host.tap("mend", mend).press(15).until_cue("press")
    assert host.room.handsets.port(4) == (15 if mend == "spare_port" else None)
    assert "ready" in actions(host.scene)


def test_a_stray_finger_changes_no_locked_pair():
    roles = ["mafia", "priest", "villager", "villager", "villager"]
    host = Host().deal(roles=roles, moves=picks(mafia=[], priest=[3, 4]))
    host.until_cue("dial", "priest").wait(5).tap("seat:5").until_telling("dawn")
    assert moves(host)[1] == ("priest", (3, 4))


# The disk, and those who are out


def test_a_full_disk_shows_a_warning_and_the_game_goes_on(tmp_path):
    with closing(open_store(tmp_path, threaded=False)) as store:
        host = Host(store=store).deal().until_cue("dial")
        assert host.box.picture().warning == ""
        with full_disk():
            warning = host.until_cue("talk").box.picture().warning
            host.play_out()
        assert warning == "This game is not being saved"
        store.flush()
        assert (host.box.picture().warning, store.game(1).journal) == ("", host.match.journal)


def test_a_guess_by_one_who_is_out_shows_only_in_the_recap():
    def evening(guesses):
        host = in_ballot(KILL)
        seen = host.scenes()
        host.vote({2: 1} | dict.fromkeys([1, 3, 4, 5, 6]) | ({7: 1} if guesses else {}))
        host.until_cue("talk").tap("done").until_cue("accused")
        all_hold(host, "blue", range(2, 8 if guesses else 7)).until_cue("call").vote({1: None})
        host.play_out()
        public = [row for row in host.rows if row.get("seat") != 7 or row["line"] == "buzzer"]
        saved = host.box.store.game(1)
        return (seen, public, saved.journal), recap(saved, host.box.texts), saved.notes["guesses"]

    (shown, story, guesses), (plain, plain_story, _) = evening(True), evening(False)
    assert shown == plain
    assert guesses == [[7, 1], [7, 1]]
    assert story[:-1] == plain_story
    assert "Player 7" in story[-1].lines[0].text and "2" in story[-1].lines[0].text


def test_a_table_may_let_those_who_are_out_watch_instead():
    host = in_ballot(KILL, out_players="watch").hold(7, "blue")
    assert host.sitting.progress.ballot.votes == {}


def test_lamps_are_off_while_the_box_asks_about_missing_votes_and_return_with_the_next_lap():
    host = in_talk().tap("done").until_cue("call").vote({5: 1, 6: None}).wait(2)
    lamps = [(5, Line.BLUE_LED), (6, Line.RED_LED)]
    host.until_offered("once_more").wait(1)
    assert outputs_on(host.rig) == []
    assert outputs_on(host.tap("once_more").wait(0.5).rig) == lamps


def test_the_lamp_of_a_yes_goes_out_while_the_others_dither():
    roles = ["mutineer", "mimic", "lookout", "sailor", "sailor"]
    host = Host().deal("voyage", roles).until_cue("yes_or_no").take_over().wait(1).hold(2, "blue")
    assert outputs_on(host.wait(pace.LAMP - 2).rig) == [(2, Line.BLUE_LED)]
    assert outputs_on(host.wait(3).rig) == []
    assert host.scene.chips[1].emblem == "check"

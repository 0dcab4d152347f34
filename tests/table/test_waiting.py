"""The box waits for people, warns them, and says things again."""

import ast
import re
from pathlib import Path

import pytest

import console
from console import pace
from console.scenes import actions
from tests.accidents.host import SIX, Host, picks

QUIET = picks(mafia=[], angel=[], detective=[], sheriff=[])
PACED = ("director", "gestures", "means", "stand_ins", "stage", "menus")
TIME = re.compile(r"(^|_)(now|until|at|seconds|ends|limit)$", re.IGNORECASE)


def in_talk(night=QUIET, players=None, **settings):
    return Host(**settings).deal(moves=night, players=players).until_cue("talk").take_over()


@pytest.mark.parametrize(("shown", "again"), [(True, 4), (False, 0)])
def test_only_a_role_that_is_known_to_be_there_is_asked_again(shown, again):
    ballot = {"ask": "vote", "votes": {}}
    moves = [*picks(mafia=[7]), *QUIET[1:], ballot, *QUIET]
    host = Host().deal(moves=moves, rules={"reveal_roles": shown}).until_cue("talk")
    mark = host.until_cue("dial", "angel").take_over().said()
    sounds = []
    host.sound = lambda now, name: sounds.append(name)
    host.wait(55 if shown else 25)
    assert sum("take your time" in line for line in host.said_since(mark)) == again
    assert (sounds.count("hurry"), host.match.ask.name == "angel") == (1, shown)


def test_a_discussion_warns_twice_by_voice_and_by_buzz():
    host = in_talk(players={2: {"deaf": True}})
    ends = host.scene.until
    for left in 30, 10:
        assert host.until_said(f"{left} seconds left").stage.now == pytest.approx(ends - left)
        assert len(host.wait(1).pulses(2, "buzzer", ends - left)) == 2


def test_the_clock_can_be_turned_off_in_the_middle_of_a_discussion():
    host = in_talk().wait(5).pause()
    host.box.change(talk_clock=False)
    assert host.tap("resume").wait(3600).phases()[-1][0] == "talk"


def test_half_of_the_table_does_not_end_a_discussion():
    host = in_talk([*picks(mafia=[7]), *QUIET[1:]]).press(1).press(2).press(3).press(7)
    assert "done" in actions(host.scene)
    assert "done" not in actions(host.press(4).scene)


def test_the_argument_over_a_card_lasts_until_the_next_player_draws():
    turn = picks(discard=["red"], **{"pass": [4]}, play=["blue"])
    host = Host().deal("traitor", SIX, first=1, deck="BBR" * 10, moves=turn)
    host.until_cue("draw").take_over()
    assert [line[:8] for line in host.said() if "tell us" in line] == ["Player 1", "Player 4"]
    assert host.wait(3600).press(1).press(4).last_cue.gesture == "draw"
    assert host.press(2).wait(5).last_cue[:2] == ("cards", (2,))
    assert host.scene.chips[0].passed == host.scene.chips[3].cards == ("blue",)


def test_say_that_again_repeats_the_dawn_and_no_call_of_the_night():
    host = in_talk([*picks(mafia=[7]), *QUIET[1:]]).wait(20)
    mark = host.said()
    again = host.tap("say_again").wait(30).said_since(mark)
    assert again == mark[-len(again) :] and "Player 7" in " ".join(again)
    assert not [line for line in again if "sleep" in line]


@pytest.mark.parametrize(("late", "chosen"), [(pace.LATE - 0.1, 2), (pace.LATE + 0.1, 3)])
def test_an_eyes_free_players_late_press_is_for_the_name_before(late, chosen):
    host = Host().deal(moves=QUIET, players={1: {"eyes_free": True}})
    host.until_cue("dial", "mafia").take_over().until_said("Player 3").wait(late)
    assert host.press(1).hold(1).scene.headline == f"Locked: Player {chosen}"


def test_the_night_of_a_solo_game_can_be_skipped():
    host = Host("touch", seed=3).send_in_stand_ins().open().tap("solo:mafia", "explain", "deal")
    skipped_at = host.until_offered("skip_night").tap("skip_night").stage.now
    host.until(lambda: host.phases()[-1][0] == "dawn")
    assert host.stage.now - skipped_at < 25
    assert host.scene.reminder.startswith("You are")


def test_a_lone_player_accuses_a_bot_and_taps_their_vote():
    bots = {seat: {"bot": "casual", "port": None} for seat in range(1, 8) if seat != 1}
    host = Host("touch").deal(players=bots, moves=picks(mafia=[]) * 9).until_cue("talk").take_over()
    suspect = host.room.alive[-1]
    host.tap("seat:1", "0", f"seat:{suspect}").until_said("answers:").until_offered("done")
    host.tap("done").until_cue("dial")
    assert "lock" not in actions(host.scene)
    host.tap(f"seat:{suspect}", "lock")
    assert (1, suspect) in [e for e in host.match.events if e.kind == "count"][-1].votes


def bare_durations(source):
    """The lines on which a number is waited for, added to a time, or named as one."""

    def is_number(node):
        return isinstance(node, ast.Constant) and type(node.value) in (int, float) and node.value

    def is_time(node):
        return TIME.search(getattr(node, "id", getattr(node, "attr", "")))

    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(value=float(value)) if value:
                yield node.lineno
            case ast.Call(func=ast.Attribute(attr="sleep" | "listen"), args=[first]):
                yield from [node.lineno] if is_number(first) else []
            case ast.BinOp(op=ast.Add() | ast.Sub()) if is_time(node.left):
                yield from [node.lineno] if is_number(node.right) else []
            case ast.Assign(targets=[name]) | ast.AugAssign(target=name) if is_time(name):
                yield from [node.lineno] if is_number(node.value) else []


@pytest.mark.parametrize("line", ["stage.sleep(2)", "f(stage.now + 3)", "X = 0.5", "seconds = 4"])
def test_a_bare_duration_is_found(line):
    assert list(bare_durations(line)) == [1]


def test_every_duration_at_the_table_stands_in_pace():
    root = Path(console.__file__).parent
    files = [path for folder in PACED for path in (root / folder).glob("*.py")]
    assert [(f.name, n) for f in files for n in bare_durations(f.read_text("utf-8"))] == []


def test_a_hold_with_no_marker_is_explained_and_shown_as_nobody():
    host = Host().deal(moves=QUIET).until_cue("dial", "sheriff").take_over().wait(2)
    assert "For nobody, hold red" in host.scene.hint
    assert host.hold(4).scene.headline == "Locked: none"

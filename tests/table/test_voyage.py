"""Voyage at the table, on every kind of seat."""

from itertools import pairwise

import pytest

from console.games import GAMES
from console.history.recap import recap
from console.lobby import cast
from console.lobby.balance import Forecast
from console.lobby.length import running_time
from console.lobby.practice import offer_lessons
from console.scenes import Card, Ring
from console.stand_ins import seat_guests
from console.stand_ins.at_the_box import HOLD
from engine.protocol import Kind
from engine.script import read_script, referee
from tests.accidents.host import Host
from tests.console.party import KINDS

pytestmark = pytest.mark.slow

FIVE = ["seer", "sailor", "mimic", "lookout", "mutineer"]
TEN = [*FIVE, "sailor", "sailor", "shadow", "sailor", "stowaway"]


def proposal(team, noes=(), reds=(), players=5):
    def answers(ask, seats, red):
        return {"ask": ask, "answers": {str(s): "red" if s in red else "blue" for s in seats}}

    moves = [{"ask": "team", "pick": team}, answers("approve", range(1, players + 1), noes)]
    return moves + [answers("deed", team, reds)] * (2 * len(noes) < players)


GAME = {
    "game": "voyage",
    "roles": FIVE,
    "first": 1,
    "moves": [
        *proposal([1, 2]),
        *proposal([2, 3, 5], noes=(1, 2, 4)),
        *proposal([2, 3, 4], noes=(1,), reds=(3,)),
        *proposal([1, 4]),
        *proposal([1, 2, 4], noes=(3, 5)),
        {"ask": "guess", "pick": [4]},
    ],
}
WHOLE = referee(read_script(GAME, GAMES)).journal


def at_the_pick(**table):
    return Host().deal(**GAME | table).until_cue("dial", "team").take_over().wait(3)


def picked(host):
    return [n for n, chip in enumerate(host.scene.chips, start=1) if chip.look == "ticked"]


@pytest.mark.parametrize("seats", [*KINDS, pytest.param(KINDS, id="mixed")])
def test_a_whole_game_is_played_with_the_board_in_sight(seats):
    host = Host().deal(seats=seats, **GAME)
    scenes = host.scenes()
    host.until_telling("seer_missed")
    boards = [scene.tracks for scene in scenes if isinstance(scene, Ring)]
    assert all(len(board) == 2 for board in boards)
    assert [leg.colour for leg in boards[-1][0].milestones] == ["blue", "red", "blue", "blue", ""]
    assert host.play_out().match.journal == WHOLE
    phases = [name for name, _ in host.phases()]
    assert phases[:7] == ["deal", "turn", "ballot", "verdict", "ballot", "verdict", "turn"]
    assert phases[-3:] == ["talk", "turn", "end"]


@pytest.mark.parametrize(("roles", "team"), [(FIVE, [1, 2]), (TEN, [1, 2, 3])])
@pytest.mark.parametrize("language", ["en", "sv", "nb"])
def test_an_approval_or_a_deed_takes_at_most_twelve_seconds(roles, team, language):
    moves = proposal(team, players=len(roles))
    host = Host(language=language).deal("voyage", roles, first=1, moves=moves).play_out()
    spans = [end - start for (name, start), (_, end) in pairwise(host.phases()) if name == "ballot"]
    assert len(spans) == 2 and max(spans) <= 12


def test_a_name_is_taken_back_by_touch_and_no_tap_on_a_name_proposes():
    host = at_the_pick(seats="touch").tap("seat:1", "seat:3", "seat:4")
    assert picked(host) == [1, 3]
    host.tap("seat:3", "seat:5").wait(60)
    assert host.match.ask.name == "team"
    assert host.tap("lock").wait(1).room.record.offices["team"] == (1, 5)


def test_a_name_is_taken_back_on_a_handset_and_one_long_hold_does_not_propose():
    host = at_the_pick().hold(1).lock(1, 2).press(1).press(1, "red", 5)
    assert (picked(host), host.match.ask.name) == ([2, 3], "team")
    host.lock(1, 2).lock(1, 4).hold(1).wait(1)
    assert host.room.record.offices["team"] == (3, 4)


def test_an_eyes_free_captain_picks_by_ear_and_hears_the_team_before_proposing_it():
    host = at_the_pick(players={1: {"eyes_free": True}})
    for name in ("Player 2", "Player 4"):
        host.until(lambda name=name: host.said()[-1] == name).wait(0.4).press(1).hold(1)
    host.until_said("You have Player 2 and Player 4").hold(1).wait(1)
    assert host.room.record.offices["team"] == (2, 4)


def test_an_eyes_free_player_hears_all_that_the_ring_shows():
    said = Host().deal(**GAME, players={2: {"eyes_free": True}}).play_out().said()
    lines = {"Yes from Player 3 and Player 5.", "No from Player 1.", "Player 3 is the Mimic."}
    assert lines | {"That makes 2 legs sailed.", "The team is Player 1 and Player 4."} <= set(said)


def test_thumbs_need_no_looking_away_but_a_deed_does():
    host = Host().deal(seats="touch", **GAME).until_cue("dial", "team")
    scenes = host.scenes()
    host.until_telling("approved")
    assert not any(isinstance(scene, Card) for scene in scenes)
    host.until_telling("sailed")
    assert {scene.eyes for scene in scenes if isinstance(scene, Card)} == {(1,), (2,)}


def test_one_tap_gives_every_past_team_and_an_answer_behind_it_counts():
    host = Host().deal(**GAME).until_telling("wrecked").until_cue("yes_or_no").take_over()
    polls = host.tap("record").scene.ledger.polls
    assert [(one.leader, sorted(one.team), sorted(one.ayes), one.colour) for one in polls] == [
        (1, [1, 2], [1, 2, 3, 4, 5], "blue"),
        (2, [2, 3, 5], [3, 5], ""),
        (3, [2, 3, 4], [2, 3, 4, 5], "red"),
    ]
    assert picked(host.hold(3).tap("close")) == [3]


def test_a_legs_result_is_on_no_screen_before_its_last_card():
    host = Host().deal(**GAME).until_telling("refused").until_cue("yes_or_no", "deed")
    scenes = host.scenes()
    host.until(lambda: host.scene.emblem == "red")
    assert [scene.headline for scene in scenes[-4:]] == ["○ ? ?", "○ ○ ?", "○ ○ ?", "○ ○ ✕"]
    assert {scene.tracks[0].played for scene in scenes} == {1}


@pytest.mark.parametrize("seats", ["handset", "touch"])
def test_a_power_cut_at_every_step_loses_nothing(seats):
    host = Host().deal(seats=seats, **GAME)
    met = set()

    def step():
        ask, event = host.match.ask, host.telling
        return event[:2] if event else ask and (ask.name, len(host.sitting.progress.ballot.votes))

    while host.until(lambda: step() not in met).match.ask or step() != (Kind.END, "seer_missed"):
        met.add(step())
        host = host.wait(0.3).after_a_cut(GAME).tap("resume")
    assert {("deed", 2), (Kind.SHOWN, "unmasked"), (Kind.ANSWERS, "deed")} <= met
    assert host.play_out().match.journal == WHOLE


@pytest.mark.parametrize(("gesture", "ask"), [("dial", "team"), ("yes_or_no", "deed")])
def test_a_bot_takes_a_seat_over_and_an_empty_one_ends_the_game(gesture, ask):
    def stopped():
        return Host().deal(**GAME).until_cue(gesture, ask)

    assert stopped().pause().hand_over(1).go_on().play_out().match.outcome.winner != "nobody"
    assert stopped().leave(1).go_on().play_out().match.outcome == ("nobody", "abandoned")


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
def test_one_person_plays_with_bots(language):
    host = Host(language=language).deal("voyage", TEN, seats=["touch", *["bot"] * 9])
    assert host.play_out().match.outcome


def test_the_story_has_every_team_and_who_sabotaged():
    host = Host().deal(**GAME).play_out()
    chapters = recap(host.box.store.game(host.sitting.id), host.box.texts)
    assert [line.text for line in dict(chapters)["Leg 2: Player 3"]] == [
        "No from Player 1.",
        "Approved: Player 2, Player 3, and Player 4.",
        "1 of 3 sabotaged.",
        "Leg 2 was wrecked, with Player 2, Player 3, and Player 4 on watch.",
        "Player 3 sabotaged the watch.",
    ]
    assert "Player 2 and Player 4 judged 4 teams rightly." in host.said()


@pytest.mark.parametrize(
    ("role", "why"),
    [
        ("seer", "Seer: a game has one, or none."),
        ("stowaway", "The mutineers: 5 players have just 2 on that side."),
    ],
)
def test_the_cast_editor_says_why_a_role_does_not_fit(role, why):
    box = Host().box
    box.stage.game = "voyage"
    setup = GAMES["voyage"].set_up(5, {"cast": "seer,mimic,shadow"})
    assert cast.why_not_stepped(box, setup, "cast", role, "+") == why


@pytest.mark.parametrize("roles", [FIVE, TEN])
def test_the_estimate_is_within_a_fifth_of_the_time_that_the_box_takes(roles):
    host = Host().deal("voyage", roles).play_out()
    seconds = sum(b - a for (name, a), (_, b) in pairwise(host.phases()) if name != "talk")
    kinds = [event.kind for event in host.match.events]
    answers = kinds.count(Kind.ANSWERS)
    counts = Forecast(1, {}, 0, 0, kinds.count(Kind.TURN), 0, 0, answers, answers)
    assert running_time(host.box.pace, host.match.setup, counts) == pytest.approx(seconds, rel=0.2)


def test_the_practice_round_teaches_a_team_and_a_yes_or_no():
    host = Host()
    host.box.start(offer_lessons(host.box, GAMES["voyage"].set_up(5), seat_guests(host.box, 5, [])))
    host.wait(1).tap("practise").until_cue("look").wait(1).press(1)
    host.until_offered("next").tap("next").until_cue("dial")
    host.tap("seat:2", "seat:3", "lock")
    host.until_said("for yes").wait(0.5).hold(4)
    assert "That chose Player 2 and Player 3." in host.said()
    assert picked(host) == [4]
    host.tap("next").until_offered("deal")


@pytest.mark.parametrize("seats", ["handset", "pad"])
def test_nothing_shows_which_of_a_watch_is_slow(seats):
    def while_waiting_for(slow):
        host = Host().deal(seats=seats, **GAME).until_cue("yes_or_no", "deed").take_over()
        began, mark = host.stage.now, len(host.rows)
        host.box.mock_input.press(began + 1, host.room.player(3 - slow).port, "blue", HOLD)
        host.wait(began + 40 - host.stage.now)
        rows = [
            row for row in host.rows[mark:] if row["kind"] == "say" or row.get("line") == "buzzer"
        ]
        return rows, host.scene, host.tap("mend").wait(1).scene

    rows, *_ = seen = while_waiting_for(1)
    assert seen == while_waiting_for(2)
    assert any(row["kind"] == "say" and row["t"] > rows[0]["t"] + 5 for row in rows)

"""Ballots as the players meet them: the roll call, pointing and the count."""

import pytest

from console.scenes import actions
from console.stand_ins.at_the_box import HOLD
from tests.accidents.host import SIX, Host, picks, votes
from tests.console.party import KINDS
from tests.console.test_alone import alone

pytestmark = pytest.mark.slow

QUIET = picks(mafia=[], angel=[], detective=[], sheriff=[])


def in_talk(**table):
    return Host().deal(moves=QUIET, **table).until_cue("talk").take_over()


def until_the_count(host):
    host.until(lambda: host.phases()[-1][0] == "verdict")
    return [event for event in host.match.events if event.kind == "count"][-1]


def calling(**table):
    """The first name has just been called, and all but seat 5 abstain."""
    host = in_talk(**table).tap("done").until_cue("call")
    for seat in (1, 2, 3, 4, 6, 7):
        host.box.mock_input.press(host.stage.now, seat, "red", HOLD)
    return host


def deciding(*accused, **table):
    """The first of the accused has just been asked about."""
    first = votes(*((name % 7 + 1, name) for name in accused))
    return Host().deal(moves=[*QUIET, first, votes()], **table).until_cue("accused").take_over()


def all_hold(host, colour, seats=range(1, 8)):
    for seat in seats:
        host.box.mock_input.press(host.stage.now + 0.5, seat, colour, HOLD)
    return host


@pytest.mark.parametrize(
    ("holds", "counted"),
    [
        ([(0.0, "blue")], 1),
        ([(1.2, "blue")], 1),  # in the gap after the first name
        ([(1.26, "blue")], 2),  # the moment that the second is shown
        ([(0.5, "blue"), (2.6, "blue")], 3),  # a second thought
        ([(0.5, "blue"), (2.0, "red")], None),
        ([(5.5, "blue"), (7.0, "blue")], 6),  # one's own name is no answer
        ([(8.65, "blue")], 7),  # just after the last name
    ],
)
def test_the_roll_call(holds, counted):
    host = calling()
    for at, colour in holds:
        host.box.mock_input.press(host.stage.now + at, 5, colour, HOLD)
    assert dict(until_the_count(host).votes).get(5) == counted


def test_a_roll_call_ends_a_moment_after_the_last_answer():
    host = calling().wait(0.5).hold(5, "blue")
    until_the_count(host)
    assert "Player 4" not in host.said()[-6:]


def test_where_votes_stay_secret_every_name_is_called_though_all_have_answered():
    host = calling(rules={"open_votes": False}).wait(0.5).hold(5, "blue")
    until_the_count(host)
    assert "Player 7" in host.said()[-3:]

    host = all_hold(deciding(2, rules={"open_votes": False}), "blue", [1, 3, 4, 5, 6, 7])
    assert host.until_cue("call").until_said("Player 7")


@pytest.mark.parametrize("laps", [1, 2])
def test_one_who_missed_their_name_is_named_and_gets_another_lap(laps):
    host = calling()
    for _ in range(laps):
        host.until_said("Once more, for Player 5.")
    host.until_said("Player 6").wait(0.4).hold(5, "blue")
    assert until_the_count(host).votes == ((5, 6),)


def test_after_three_laps_the_table_is_asked_and_the_box_waits():
    host = calling().until_offered("without_them")
    assert sum(line.startswith("Once more") for line in host.said()) == 2
    assert host.wait(3600).match.ask.round == "first"
    host.tap("once_more").until_said("Player 2").wait(0.4).hold(5, "blue")
    assert until_the_count(host).votes == ((5, 2),)


def test_the_table_may_go_on_without_a_vote():
    assert until_the_count(calling().until_offered("without_them").tap("without_them")).votes == ()


@pytest.mark.parametrize("start", [0, 7.4, 8.4, 9.5])
@pytest.mark.parametrize("every", [0.2, 1.0, 4.0])
def test_idle_clicking_casts_no_vote_whenever_it_begins(start, every):
    host = calling()
    for nth in range(int(50 / every)):
        host.box.mock_input.press(host.stage.now + start + nth * every, 5, "blue")
    assert 5 not in host.until_offered("without_them").sitting.progress.ballot.answered


def test_the_accused_come_first_with_no_clock_and_nobody_else_if_that_settles_it():
    host = deciding(2, 6)
    assert host.wait(600).scene.headline == "Player 2?"
    all_hold(all_hold(host, "blue", [1, 3, 6]), "red", [4, 5, 7]).until_cue("accused")
    all_hold(all_hold(host, "blue", [2, 4, 5, 7]), "red", [1, 3])
    assert until_the_count(host).tally == ((6, 4), (2, 3))
    assert host.last_cue.gesture == "accused"


def test_the_other_names_follow_for_one_who_has_said_no_to_all_the_accused():
    host = all_hold(all_hold(deciding(2), "blue", [1, 3, 4, 6, 7]), "red", [5])
    host.until_said("Unless you said yes").wait(0.3).hold(2, "red")
    host.until_said("Player 4").wait(0.4).hold(5, "blue")
    assert until_the_count(host).tally == ((2, 5), (4, 1))


def test_with_secret_votes_nobody_is_named_for_having_said_no_to_the_accused():
    host = all_hold(deciding(2, rules={"open_votes": False}), "red")
    assert "Player" not in host.until_said("nce more").said()[-1]


def test_a_runoff_asks_about_each_and_no_to_both_is_to_abstain():
    tie = votes((1, 2), (2, 1))
    runoff = votes((3, 1), (4, 2), (5, 2))
    host = Host().deal(moves=[*QUIET, votes((1, 2)), tie, runoff]).until_said("One more ballot")
    assert until_the_count(host).votes == ((3, 1), (4, 2), (5, 2))
    assert host.last_cue.gesture == "accused"


@pytest.mark.parametrize("seats", KINDS)
def test_a_ballot_can_be_taken_again_from_its_count_and_that_is_on_record(seats):
    slip = votes((1, 2), (3, 2))
    host = Host().deal(moves=[*QUIET, votes((1, 2)), slip], seats=seats).until_telling("deciding")
    host.pause().take_over().tap("vote_again")
    assert "is taken again" in host.said()[-1]
    assert (host.match.ask.round, host.room.alive) == ("deciding", [1, 2, 3, 4, 5, 6, 7])
    assert [event.name for event in host.room.record.events if event.tally] == ["first"]
    saved = host.wait(5).box.store.waiting()
    assert (saved.journal, saved.notes["asides"][0][1]) == (host.match.journal, "voted_again")


def test_the_guesses_of_a_ballot_that_is_taken_again_do_not_count():
    progress = (host := Host().deal(moves=[*QUIET, votes((1, 2)), votes((1, 2))])).sitting.progress
    host.until_cue("accused")
    progress.guesses.append((8, 1))
    progress.ballot.note(8, [2])
    host.until_telling("deciding")
    assert progress.guesses == [(8, 1), (8, 2)]
    host.pause().take_over().tap("vote_again")
    assert progress.guesses == [(8, 1)]


def test_a_ballot_stands_once_the_role_is_shown():
    host = Host().deal(moves=[*QUIET, votes((1, 2)), votes((1, 2))])
    assert "vote_again" in actions(host.until_telling("voted_out").pause().scene)
    assert "vote_again" not in actions(host.tap("resume").until_said("was the Angel").pause().scene)


@pytest.mark.parametrize(("eyes_free", "spoken"), [(False, 4), (True, 6)])
def test_every_count_is_spoken_for_a_player_who_cannot_see_the_ring(eyes_free, spoken):
    spread = votes((1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7), (7, 6))
    host = Host().deal(moves=[*QUIET, spread], players={7: {"eyes_free": eyes_free}})
    until_the_count(host)
    host.until(lambda: any("2 votes for" in line for line in host.said()))
    assert sum(" for Player" in line and ", from" in line for line in host.said()) == spoken


@pytest.mark.parametrize(
    ("voters", "open_votes", "line"),
    [
        ((2, 3, 4, 5, 6), True, "No vote from Player 1 and Player 7."),
        ((2, 3, 4, 5, 6), False, "2 players did not vote."),
        ((2,), True, "6 players did not vote."),
    ],
)
def test_the_count_tells_of_votes_that_are_missing(voters, open_votes, line):
    ballot = votes(*((voter, 1) for voter in voters))
    host = Host().deal(moves=[*QUIET, ballot], rules={"open_votes": open_votes})
    lit = [n for n, chip in enumerate(host.until_said(line).scene.chips, 1) if chip.look == "lit"]
    assert lit == [seat for seat in range(1, 8) if open_votes and seat not in voters]


def test_one_who_leans_on_a_button_is_told_before_the_ballot():
    host = in_talk()
    host.rig.press(4, "red")
    assert "Player 4, let go of your buttons." in host.wait(11).tap("done").until_cue("call").said()


def test_one_who_leans_on_a_button_is_told_when_the_box_waits():
    host = Host("buttons12").deal(by_hand=True).until_cue("press").tap("ready").until_cue("look")
    host.rig.press(2, "blue")
    host.press(1).until_cue("look").wait(11)
    assert host.said()[-1] == "Player 2, let go of your buttons."


def test_pointed_votes_show_as_they_are_tapped_in_and_the_handsets_do_not():
    host = in_talk(players={6: {"port": None}, 7: {"port": None}}).tap("done").until_cue("call")
    all_hold(host, "red", [1, 3, 4, 5]).hold(2, "blue").until_cue("point").tap("seat:3")
    assert host.said()[-1] == "Player 6 and Player 7: three, two, one, point!"
    assert [chip.note for chip in host.scene.chips] == ["", "", "1", "", "", "", ""]
    assert not any(chip.note for chip in host.tap("undo").scene.chips)


def test_a_table_with_no_handsets_hears_of_none():
    host = Host("touch").deal("traitor", SIX, deck="B" * 20).play_out()
    assert any("point!" in line for line in host.said())
    assert [line for line in host.said() if "handset" in line] == []


def test_a_lone_player_is_told_which_ballot_it_is():
    party = alone("mafia", "deal").until_cue("dial", "vote")
    assert party.scene.headline == party.box.texts("head.first")


def test_a_phone_that_voted_during_the_roll_call_gets_no_step_of_its_own():
    host = Host().deal(moves=[*QUIET, votes((1, 2), (7, 2))], seats={7: "phone"}).until_cue("call")
    scenes = host.scenes()
    host.until_telling("first")
    assert "Look at your phone." not in [getattr(scene, "hint", "") for scene in scenes]


def test_a_phone_that_votes_as_the_roll_call_ends_can_still_mend_a_slip():
    def abstaining():
        host = in_talk(seats={7: "phone"}).tap("done").until_cue("call")
        return all_hold(host, "red", range(1, 7))

    silent = abstaining()
    silent.until(lambda: getattr(silent.scene, "hint", "") == "Look at your phone.")
    host = abstaining()
    host.wait(silent.stage.now - host.stage.now - 0.5).phones[7].tap("2")
    host.wait(1.5).phones[7].tap("3")
    assert until_the_count(host).votes == ((7, 3),)

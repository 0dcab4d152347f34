"""A player who has only the spoken lines and their own motor can play the whole game."""

import pytest

from tests.secrecy.onlooker import Onlooker
from tests.secrecy.plans import Plan
from tests.secrecy.test_pairs import forced_or_free, mafia


def felt(party, seat, intro):
    """For each time that `intro` was said, the options during which the motor ran long."""
    lines = [(row["t"], row["text"]) for row in party.rows if row["kind"] == "say"]
    long = {when for when, length in party.pulses(seat, "buzzer") if length > 0.5}
    buzzed = {when for when, _ in party.pulses(seat, "buzzer")}
    answers = []
    for place, (_, text) in enumerate(lines):
        options = []
        for when, option in lines[place + 1 :] if intro in text else ():
            if when not in buzzed or option.endswith((".", "?")):
                break
            options.append((when, option))
        if options:
            answers.append([option for when, option in options if when in long])
    return answers


def press_on(party, name, seat, colour="blue"):
    return party.until_said(name).wait(0.6).press(seat, colour)


def lock_on(party, name, seat):
    return party.until_said(name).wait(0.3).press(seat).hold(seat)


def lock_nobody(party, name, seat):
    return press_on(party, name, seat, "red").hold(seat)


def woken_by(party, seat):
    """The calls of the deal after which the motor ran long."""
    calls = [row for row in party.rows if "if you feel the long" in row.get("text", "").lower()]
    return [
        call["text"].split(",")[0]
        for call in calls
        if any(length > 0.5 for _, length in party.pulses(seat, "buzzer", call["t"], call["t"] + 2))
    ]


def by_ear(plan, until, ask=None):
    return Onlooker(plan, "eyes_free").until_cue(until, ask).take_over()


def test_the_role_the_team_and_the_answer_are_learnt_by_buzz():
    moves = {(1, "detective"): (4,), (2, "detective"): (3,)}
    party = Onlooker(mafia("mafia detective - mafia - -", moves, 3), "eyes_free").play()
    assert [woken_by(party, seat) for seat in (1, 2, 3)] == [["Mafia"], ["Detective"], []]
    assert felt(party, 1, "your team") == [["Player 1", "Player 4"]]
    assert felt(party, 2, "your team") == [[]]
    assert felt(party, 2, "the answer") == [["Mafia"], ["Villager"], []]
    assert felt(party, 1, "the answer") == [[], [], []]


def test_the_role_and_the_team_are_read_out_where_the_deal_goes_seat_by_seat():
    plan = mafia("mafia detective - mafia - -", {})
    by_touch = {seat: {"port": None} for seat in range(3, 7)}
    party = Onlooker(plan, "eyes_free", people=by_touch).until_cue("dial")
    assert [felt(party, seat, "your role") for seat in (1, 2)] == [[["Mafia"]], [["Detective"]]]
    assert [felt(party, seat, "your team") for seat in (1, 2)] == [[["Player 4"]], [[]]]


def test_a_traitor_learns_which_of_the_team_is_the_head():
    roles = ("traitor", "loyal", "loyal", "head", "loyal", "traitor", "loyal", "loyal")
    party = Onlooker(Plan("traitor", roles, rounds=0), "eyes_free").play()
    assert sorted(felt(party, 1, "your team")) == [["Player 1", "Player 6"], ["Player 4"]]
    assert felt(party, 1, "Head Traitor on your team") == [["Player 4"]]
    assert felt(party, 2, "your team") == [[], []]


def test_the_cards_are_learnt_by_buzz_and_played_and_passed_by_ear():
    party = by_ear(forced_or_free()[1], "next", "discard")
    press_on(party, "hide your handset", 1)
    party.until_said("colour that you keep").wait(0.6).hold(1, "blue")
    lock_on(party.until_said("who gets"), "Player 2", 1)
    press_on(party, "hide your handset", 2)
    party.until_said("colour that you keep").wait(0.6).hold(2, "blue")
    party.until(lambda: party.sitting.room.record.played, limit=60)
    cards = party.box.texts.cards
    assert felt(party, 1, "your cards") == [[cards(["blue", "red", "red"])]]
    assert felt(party, 2, "your cards") == [[cards(["blue", "red"])]]
    assert party.sitting.room.record.played == {"blue": 1}


@pytest.mark.parametrize(("acts", "alive"), [
    ([(lock_on, "Player 3")], (1, 2, 4, 5)),
    ([(lock_on, "Player 3"), (lock_on, "Player 5")], (1, 2, 3, 4)),
    ([(lock_on, "Player 3"), (press_on, "Player 5")], (1, 2, 4, 5)),
    ([(lock_on, "Player 3"), (lock_nobody, "Player 4")], (1, 2, 3, 4, 5)),
    ([(press_on, "Player 3"), (lock_on, "Player 2")], (1, 3, 4, 5)),  # in a second reading
    ([(lock_on, "Player 1"), (lock_on, "Player 1"), (lock_on, "Player 4")], (1, 2, 3, 5)),
])  # fmt: skip
def test_a_victim_is_locked_changed_and_taken_back_by_ear(acts, alive):
    party = by_ear(mafia("mafia - - - -", {}), "dial")
    for act, name in acts:
        act(party, name, 1)
    assert party.until_said("Mafia, go back to sleep").match.alive == alive


def test_the_priest_picks_two_by_ear():
    party = by_ear(mafia("- priest mafia - -", {}), "dial", "priest")
    lock_on(party, "Player 1", 2)
    lock_on(party, "Player 4", 2).until_cue("talk")
    assert party.sitting.room.record.marks == {"married": (1, 4)}


def test_every_living_name_is_read_at_every_step_whoever_holds_the_role():
    party = Onlooker(mafia("- - mafia angel -", {}), "eyes_free").until_cue("dial")
    start = len(party.said())
    names = [f"Player {seat}" for seat in range(1, 6)]
    assert [
        x for x in party.until_said("Angel, go back to sleep").said()[start:] if x in names
    ] == names * 2


def test_a_vote_is_cast_by_ear():
    party = by_ear(mafia("mafia - - - -", {}), "next", "vote")
    party.until_cue("call").vote(dict.fromkeys([1, 3, 4, 5]))
    party.until_said("Player 4").wait(0.6).hold(2, "blue").until_said("One vote")
    assert party.said()[-1] == "One vote for Player 4, from Player 2."

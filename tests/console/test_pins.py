"""Games played by hand on the mock pins, with what the LEDs and motors must do."""

import pytest

from console.scenes import Card, Dark
from console.stage import Touch
from hardware.wiring import Line
from tests.console.party import FIVE, SEVEN, Party
from tests.console.test_ballots import all_hold

LONG, TICKS = [0.75], [0.15] * 5


def lengths(party, port, line, start, end=float("inf")):
    return [length for _, length in party.pulses(port, line, start, end)]


def vote(party, votes):
    party.until_cue("call").vote(dict.fromkeys(party.match.alive) | votes)
    return party.until(lambda: party.phases()[-1][0] == "verdict")


def fall_asleep(party):
    party.until_cue("press")
    for port in party.match.alive:
        party.press(port)
    return party


@pytest.mark.parametrize("wiring", ["header5", "expanders21"])
def test_a_whole_game_of_mafia_by_hand(wiring):
    party = Party(wiring).deal(
        "mafia", ["villager", "mafia", "detective", "villager", "villager"], by_hand=True
    )
    fall_asleep(party)
    for seat, role in (2, "Mafia"), (3, "Detective"):
        called = party.until_said(f"{role}, if you feel the long buzz").stage.now
        assert (party.wait(2).scene.title, party.scene.eyes) == (role, (seat,))
        assert [lengths(party, port, "buzzer", called) for port in range(1, 6)] == [
            LONG if port == seat else TICKS for port in range(1, 6)
        ]
    assert (party.until_said("never woken").scene.title, party.scene.eyes) == ("Villager", None)

    woken = fall_asleep(party).until_cue("dial", "mafia").stage.now
    party.wait(2)
    assert [lengths(party, port, "buzzer", woken) for port in range(1, 6)] == [
        TICKS,
        LONG,
        TICKS,
        TICKS,
        TICKS,
    ]
    assert [lengths(party, n, "red_led", woken)[0] for n in range(1, 6)] == [0.6, 0.2, *[0.6] * 3]
    party.press(2, "red").press(4).press(4)  # back from nobody is seat 5; a sleeper moves nothing
    party.hold(2).until_cue("dial", "detective").press(3).press(3).hold(3)
    party.until(lambda: isinstance(party.scene, Card))
    assert (party.scene.title, party.scene.text, party.scene.eyes) == (
        "Mafia",
        "Player 2 is Mafia",
        (3,),
    )

    party.until_cue("talk").press(1).press(3).press(4)
    opened = party.stage.now
    vote(party, {1: 2, 3: 2, 2: 3})
    assert lengths(party, 1, "buzzer", opened + 1) == lengths(party, 4, "buzzer", opened + 1)
    assert len(lengths(party.wait(0.1), 1, "blue_led", opened)) == 1
    assert lengths(party, 4, "blue_led", opened) == lengths(party, 5, "buzzer", opened) == []
    all_hold(party.until_cue("talk").press(2).until_cue("accused"), "blue", [1, 3, 4])
    party.until_cue("call").vote({2: None}).play_out()
    assert (party.match.outcome.winner, party.match.alive) == ("town", (1, 3, 4))
    assert not any(party.rig.is_on(port, line) for port in range(1, 6) for line in Line)


def at_first_turn(deck, **more):
    party = Party(**more).deal("traitor", FIVE, deck=deck + "BR" * 6, first=1, moves=[])
    return party.until(lambda: party.phases()[-1:] and party.phases()[-1][0] == "turn").take_over()


def test_a_whole_game_of_traitor_by_hand():
    party = at_first_turn("RBR" * 3)
    dealt = party.stage.now
    for giver in (1, 2, 3):
        cupped = party.until_cue("cards").press(giver, "blue").stage.now
        party.wait(2.1)
        flashes = [
            (at, colour)
            for colour in ("blue", "red")
            for at, _ in party.pulses(giver, f"{colour}_led", cupped - 0.2)
        ]
        assert [colour for _, colour in sorted(flashes)] == ["blue", "red", "red"]
        party.hold(giver, "blue").hold(giver, "red")  # the last hold counts
        party.until_cue("dial").press(giver, "red").hold(giver)
        party.until_cue("cards").press(5).wait(0.5).hold(5, "blue")  # two reds: it is forced
        if giver < 3:
            party.until_cue("draw").press(giver + 1)
    party.play_out()
    assert party.match.outcome == ("traitors", "red_cards")
    assert any(line.endswith("The traitor wins!") for line in party.said())
    assert party.pulses(4, "blue_led", dealt) == party.pulses(4, "red_led", dealt) == []


@pytest.mark.parametrize(
    ("hand", "pressed", "thrown"),
    [
        ("BBR", "blue", "red"),
        ("BBR", "red", "blue"),
        ("BBB", "blue", "blue"),
        ("RRR", "red", "red"),
    ],
)
def test_the_giver_holds_the_colour_to_keep(hand, pressed, thrown):
    party = (
        at_first_turn(hand).until_cue("cards").press(1).wait(0.5).hold(1, pressed).until_cue("dial")
    )
    assert [move.pick for move in party.match.journal if hasattr(move, "pick")] == [(thrown,)]


def test_a_held_button_runs_the_marker_and_it_counts_once_it_is_locked():
    party = at_first_turn("BBR").until_cue("cards").press(1).hold(1).until_cue("dial")
    party.press(1, "blue", seconds=0.85)
    assert party.scene.headline == "Player 4"  # one step at once, then at 0.5 s and 0.75 s
    assert party.wait(2.5).press(1, "red", seconds=0.9).wait(60).match.ask.name == "pass"
    assert party.hold(1).match.ask.who == (3,)


def test_a_discussion_ends_when_most_have_pressed_and_can_be_extended():
    nobody = [{"ask": role, "pick": []} for role in SEVEN[:4]]
    party = Party().deal(moves=nobody).until_cue("talk").take_over()
    assert party.tap("more").box.picture().clock == "3:00"
    party.press(1).press(1).press(2).press(3).press(3, "red").press(4)
    assert party.phases()[-1][0] == "talk"
    assert party.press(5).phases()[-1][0] == "ballot"


def test_a_finger_cannot_choose_for_a_bot():
    def receiver(meddle):
        party = Party().deal("traitor", FIVE, first=1, players={1: {"bot": "casual"}})
        party.until_cue("dial").stage.inbox += map(Touch, meddle)
        return party.until_cue("cards").match.ask.who

    assert {receiver(meddle) for meddle in ([], ["seat:2"], ["seat:3"])} == {receiver([])}


def test_the_record_is_on_the_seats_and_one_tap_away_in_a_discussion():
    party = Party().deal("traitor", FIVE, deck="B" * 20, first=1).until_cue("talk").take_over()
    played = [event.seats[1] for event in party.match.events if event.kind == "card"]
    assert [chip.cards for chip in party.scene.chips] == [
        ("blue",) * played.count(s) for s in range(1, 6)
    ]
    left = party.aim().scene.until - party.stage.now
    assert party.tap("record", "previous").scene.title.endswith("Player 5")
    party.wait(200).tap("close")
    assert party.scene.until - party.stage.now == pytest.approx(left, abs=0.2)


def test_a_lone_player_sees_only_what_their_seat_could():
    bots = {seat: {"bot": "casual"} for seat in range(1, 8) if seat != 2}
    party, seen = Party().deal(players=bots), []
    party.watchers.append(lambda: seen.append(party.scene))
    party.play_out()
    secret = [scene for scene in seen if scene.eyes is not None and not isinstance(scene, Dark)]
    assert {scene.eyes for scene in secret} == {(2,)}
    assert {scene.emblem for scene in secret} == {"back", "angel", "check"}
    assert party.box.seated == {2: "Player 2"}
    assert party.match.outcome is not None


def test_an_eager_player_may_choose_from_the_first_moment():
    party = Party().deal(moves=[{"ask": "mafia", "pick": []}]).until_cue("dial").take_over()
    assert party.press(1).press(1).hold(1).scene.headline == "Locked: Player 2"


def test_the_box_names_only_those_it_still_waits_for_and_a_touch_seat_can_tap_its_name():
    party = Party().deal(by_hand=True, players={7: {"port": None}}).until_cue("press").wait(11)
    assert party.scene.hint == "We are waiting for 6 players."
    for port in range(1, 6):
        party.press(port)
    assert party.scene.hint == "We are waiting for Player 6."
    assert party.press(6).scene.hint == "Tap Ready when everybody is."
    assert party.tap("seat:7").wait(3).sitting.room.eyes_closed


@pytest.mark.parametrize(("setting", "words"), [("guess", "Your guess"), ("watch", "may watch")])
def test_those_who_are_out_are_told_what_they_may_do(setting, words):
    picks = [{"ask": role, "pick": [5] if role == "mafia" else []} for role in SEVEN[:4]]
    party = Party(out_players=setting).deal(moves=[*picks, {"ask": "vote", "votes": {}}]).play_out()
    told = [line for line in party.said() if "Your guess" in line or "may watch" in line]
    assert [words in line for line in told] == [True]


def test_an_accused_bot_gives_a_defence():
    party = Party().deal(players={seat: {"bot": "casual"} for seat in range(1, 8)}).play_out()
    lines = party.box.texts.each("say.bot.defence")
    assert any(line.partition("says")[2] in " ".join(party.said()) for line in lines)


def test_a_pause_over_an_open_menu_costs_the_discussion_no_time():
    party = Party().deal("traitor", FIVE, deck="B" * 20, first=1).until_cue("talk").take_over()
    left = party.aim().scene.until - party.stage.now
    party.tap("record").wait(130).touch(Touch("pause"))
    party.wait(0.1).tap("resume")
    assert party.scene.until - party.stage.now == pytest.approx(left, abs=0.2)


def test_one_seat_by_touch_does_not_take_the_buttons_out_of_the_night_s_hint():
    party = Party().deal(players={7: {"port": None}}).until_cue("dial")
    assert "blue" in party.scene.hint and "Tap a choice" in party.scene.hint

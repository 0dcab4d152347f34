"""Each rule of secrecy, with the values that it gives on the pins and the screen."""

import logging
from itertools import cycle, pairwise

import pytest

from console.box import log_crash
from console.scenes import Card, Dark, actions
from console.stage import PAUSE, SAY_AGAIN, Touch
from hardware.wiring import Line
from tests.console.party import FIVE, Party
from tests.secrecy.onlooker import Onlooker
from tests.secrecy.test_pairs import HIDDEN, dead_or_alive, dead_or_dozing, mafia, spent_or_armed

pytestmark = pytest.mark.slow

LEDS = (Line.BLUE_LED, Line.RED_LED)


def awake(step="sheriff", table="motor", **settings):
    """The moment that a role is woken, with nobody's hand on a button."""
    party = Onlooker(mafia("mafia detective sheriff - -", {}), table, **settings)
    return party.until_cue("dial", step).take_over()


def lit(party):
    ports = party.box.ports.numbers
    return [(port, led) for port in ports for led in LEDS if party.rig.is_on(port, led)]


def rhythm(party, port, start, end=float("inf")):
    return [length for _, length in party.pulses(port, "buzzer", start, end)]


def marked(party):
    return [seat for seat, chip in enumerate(party.scene.chips, 1) if chip.look == "lit"]


@pytest.mark.parametrize("locks", [1, 3])
def test_a_step_neither_ends_early_nor_waits_once_it_is_locked(locks):
    party = awake()
    ends = party.scene.until
    for _ in range(locks):
        party.hold(3)
    party.wait(ends - party.stage.now - 0.2).rig.press(3, "red")  # and it stays down
    party.until_said("Sheriff, go back to sleep")
    assert party.stage.now == ends


def sounded(party, name, start=0):
    return [when for when, what in party.heard["sounds"] if what == name and when >= start]


@pytest.mark.parametrize("locked", [False, True])
def test_every_motor_warns_three_seconds_before_the_end(locked):
    party = awake()
    ends = party.scene.until
    if locked:
        party.hold(3)
    party.wait(ends - party.stage.now - 0.1)
    assert sounded(party, "hurry")[-1] == pytest.approx(ends - 3)
    assert [rhythm(party, port, ends - 3.1) for port in range(1, 6)] == [[0.15, 0.15]] * 5


@pytest.mark.parametrize("dozed", [15, 40, 600])
def test_a_role_known_to_be_there_is_never_timed_out_and_ends_on_a_slow_beat(dozed):
    party = awake()
    ends = party.scene.until
    locked_at = party.wait(dozed).lock(3, 1).stage.now
    assert "take your time" in party.said()[-1]
    assert (party.scene.headline, party.scene.emblem) == ("Locked: Player 1", "check")
    assert party.stage.subtitle == ""
    party.until_said("Sheriff, go back to sleep")
    assert party.stage.now - locked_at <= 4
    assert (party.stage.now - ends + 0.01) % 4 < 0.02
    assert 1 not in party.match.alive


def test_a_role_that_may_be_gone_has_one_longer_window():
    party = Onlooker(dead_or_dozing()[1]).until_cue("dial", "detective")
    first = party.scene.until - party.stage.now
    start = party.until_cue("dial", "detective").stage.now
    ends = party.scene.until
    party.until_said("Detective, go back to sleep")
    assert ends - start > 1.8 * first
    assert sounded(party, "hurry", start) == [pytest.approx(ends - 3)]


def test_the_ring_stops_at_every_living_name_and_a_wrong_one_is_only_refused():
    party = awake("mafia")
    assert [chip.action for chip in party.scene.chips] == [f"seat:{n}" for n in range(1, 6)]
    start = party.wait(2).stage.now
    heard = len(party.heard["sounds"]), len(party.heard["lines"])
    party.lock(1, 1)
    how = party.box.texts("hint.lock.handset")
    assert party.scene.hint == f"You cannot choose Player 1 tonight. {how}"
    assert [chip.look for chip in party.scene.chips] == ["lit", *["plain"] * 4]
    assert (len(party.heard["sounds"]), len(party.heard["lines"])) == heard
    assert rhythm(party, 1, start) == []


def test_a_dead_role_is_called_unless_the_table_knows():
    secret = Onlooker(dead_or_alive()[0]).play()
    known = Onlooker(mafia("mafia detective - - -", {(1, "mafia"): (2,)}, 2)).play()
    assert [game.said().count("Detective, go back to sleep.") for game in (secret, known)] == [2, 1]


def test_the_woken_handset_buzzes_long_and_the_others_tick_for_as_long():
    plan = mafia("mafia - detective - -", {(1, "mafia"): (2,)}, 2, rules=HIDDEN)
    party = Onlooker(plan).until_said("Detective, go back to sleep").until_cue("dial", "detective")
    start = party.stage.now
    party.wait(2)
    ticks = [0.15] * 5
    assert [rhythm(party, port, start) for port in range(1, 6)] == [
        ticks,
        ticks,
        [0.75],
        ticks,
        ticks,
    ]


@pytest.mark.parametrize(
    ("pair", "role"), [(dead_or_alive, "detective"), (spent_or_armed, "sheriff")]
)
def test_a_role_that_is_dead_or_spent_is_called_with_the_same_buzzes(pair, role):
    def last_call(plan):
        party = Onlooker(plan).play()
        start = sounded(party, f"role:{role}")[-1]
        return sorted(rhythm(party, port, start, start + 3) for port in party.match.setup.seats)

    one, other = map(last_call, pair())
    assert one == other
    assert one.count([0.75]) == 1


def test_every_living_handset_gives_the_same_light_and_the_woken_one_changes_faster():
    plan = mafia("mafia - detective - -", {(1, "mafia"): (2,)}, 2, rules=HIDDEN)
    party = Onlooker(plan).until_said("Detective, go back to sleep").until_cue("dial", "detective")
    start = party.stage.now
    assert [port for port, _ in lit(party.wait(0.3))] == [1, 3, 4, 5]
    assert lit(party.until_said("Detective, go back to sleep")) == []
    for led in LEDS:
        pulses = [[length for _, length in party.pulses(n, led, start)] for n in (1, 3, 4, 5)]
        assert [set(lengths) for lengths in pulses] == [{0.6}, {0.2}, {0.6}, {0.6}]
        assert len({round(sum(lengths), 2) for lengths in pulses}) == 1


def test_a_piezo_is_silent_through_the_steps_and_night_leds_turns_the_light_off():
    plan = mafia("mafia detective sheriff - -", {})
    party = Onlooker(plan, "piezo", night_leds=False).until_cue("dial", "mafia")
    start = party.stage.now
    party.until_said("Sheriff, go back to sleep")
    assert [
        row
        for row in party.rows
        if row["t"] >= start and row.get("on") and "button" not in row["line"]
    ] == []


def test_the_cover_sound_plays_whenever_eyes_are_closed():
    party, wrong = Onlooker(dead_or_alive()[0]), []

    def watch():
        covers = [what for _, what in party.heard["sounds"] if what.startswith("cover")]
        if party.scene.eyes is not None and covers[-1:] != ["cover True"]:
            wrong.append(party.stage.now)

    party.until_cue("press").watchers.append(watch)
    party.until_cue("call").until_cue("dial").until_cue("talk")
    assert wrong == []
    assert [what for _, what in party.heard["sounds"]].count("cover True") == 3  # with the deal


def test_a_night_press_gets_no_sound_no_buzz_and_no_light():
    party = awake().wait(2)
    start, sounds, before = party.stage.now, len(party.heard["sounds"]), party.scene
    for port in (1, 2, 4, 5):
        party.press(port).press(port, "red")
    assert party.scene == before
    assert marked(party.press(3)) == [1]
    assert marked(party.tap("seat:4")) == [4]
    assert len(party.heard["sounds"]) == sounds
    assert "buzzer" not in {row["line"] for row in party.rows if row["t"] > start}
    for port in range(1, 6):
        lengths = {length for led in LEDS for _, length in party.pulses(port, led, start)}
        assert lengths == {0.2 if port == 3 else 0.6}


@pytest.mark.parametrize("rest", [0.1, 0.8, 1.3, 4])
def test_a_drumming_sheriff_does_not_shoot(rest):
    party = awake()
    colours = cycle(["blue", "blue", "red"])
    ends = party.stage.now + 30
    while party.stage.now < ends:
        party.press(3, next(colours)).wait(rest)
    assert party.match.ask.name == "sheriff"


def test_a_button_held_since_before_the_waking_does_not_run_the_marker():
    party = (
        Onlooker(mafia("mafia sheriff - - -", {})).until_said("Mafia, go back to sleep").take_over()
    )
    party.rig.press(2, "blue")
    assert marked(party.until_cue("dial", "sheriff").wait(4)) == []


@pytest.mark.parametrize(("table", "looks"), [("motor", 3), ("piezo", 5)])
def test_a_cue_and_a_blank_screen_follow_every_look_and_every_role(table, looks):
    party = Onlooker(mafia("mafia detective sheriff - -", {}), table).play()
    changes = [party.pictures[0]]
    changes += [b for a, b in pairwise(party.pictures) if type(a[1].scene) is not type(b[1].scene)]
    blanks = [
        (dict(party.heard["lines"])[start], round(end - start, 2) >= 1.5)
        for (_, before), (start, now), (end, _) in zip(
            changes, changes[1:], changes[2:], strict=False
        )
        if before.scene.eyes and isinstance(now.scene, Dark)
    ]
    cues = ["Close your eyes."] * looks + [
        "Mafia, go back to sleep.",
        "Detective, go back to sleep.",
        "Sheriff, go back to sleep.",
    ]
    assert blanks == [(cue, True) for cue in cues]


def looking():
    party = Onlooker(mafia("mafia - - - -", {}), "touch").until_cue("look").take_over()
    assert party.tap("hold").scene.emblem == "mafia"
    return party


def called():
    party = Onlooker(mafia("mafia - - - -", {})).until_said("if you feel the long buzz")
    assert party.wait(0.5).scene.emblem == "mafia"
    return party


def holding_cards():
    party = Party().deal("traitor", FIVE).until_cue("colour").take_over()
    return party.until(lambda: lit(party))


@pytest.mark.parametrize("secret", [looking, called, awake, holding_cards])
def test_a_pause_hides_a_secret_at_once(secret):
    party = secret()
    party.touch(Touch(PAUSE))
    assert not party.wait(0).scene.eyes
    assert lit(party) == []
    assert lit(party.wait(5)) == []


def test_a_card_is_shown_with_a_clock_and_for_as_long_whatever_the_role():
    party = Onlooker(mafia("mafia detective sheriff mafia - -", {}), "piezo").until_cue("dial")
    faces = {
        picture.scene.eyes: picture.scene.until - when
        for when, picture in reversed(party.pictures)
        if isinstance(picture.scene, Card) and picture.clock
    }
    assert len(faces) == 6
    assert max(faces.values()) - min(faces.values()) < 0.002  # `when` is rounded


def test_a_card_hides_itself_when_its_time_is_up_though_the_finger_stays():
    party = looking()
    party.touch(Touch("hold"))
    assert isinstance(party.wait(party.scene.until - party.stage.now + 1e-6).scene, Dark)


def test_going_on_after_a_pause_does_not_bring_the_card_back():
    party = looking().tap(PAUSE).until_offered("resume").tap("resume")
    shown = set()
    party.watchers.append(lambda: isinstance(party.scene, Card) and shown.add(party.scene.emblem))
    party.until_offered("ready").tap("ready").wait(20)
    assert shown == {"back"}


def test_an_error_hides_a_secret_at_once_and_logs_none(monkeypatch, caplog):
    def fail(heard):
        raise ValueError(" ".join(party.match.roles))

    party = awake()
    monkeypatch.setattr("console.means.touch.tapped", fail)
    with caplog.at_level(logging.DEBUG), pytest.raises(ValueError, match="villager") as caught:
        party.press(4)
    log_crash(caught.value)
    party.box.ports.step(party.stage.now)
    assert isinstance(party.scene, Dark)
    assert lit(party) == []
    assert "ValueError" in caplog.text
    assert "villager" not in caplog.text


def test_a_game_logs_and_prints_nothing(caplog, capsys):
    with caplog.at_level(logging.DEBUG, "nattbord"):
        Onlooker(dead_or_alive()[0]).play()
    assert (caplog.text, *capsys.readouterr()) == ("", "", "")


def test_a_lone_player_sees_no_secret_of_the_bots():
    bots = {seat: {"bot": "casual", "port": None} for seat in range(1, 7)}
    party, eyes = Party().deal(players=bots), set()
    party.watchers.append(lambda: eyes.add(party.scene.eyes))
    party.until_said("Sheriff, go back to sleep")
    assert eyes == {None, (), (7,)}


def test_nothing_can_be_said_again_while_eyes_are_closed_or_after_they_open():
    party = Onlooker(mafia("mafia detective - - -", {})).until_cue("talk").wait(0.2)
    closed = [picture.scene for _, picture in party.pictures if picture.scene.eyes is not None]
    assert not any(SAY_AGAIN in actions(scene) for scene in closed)
    said = party.said()
    by_day = said[said.index("Detective, go back to sleep.") + 1 :]
    party.take_over().say_again()
    assert party.wait(20).said()[len(said) :] == by_day

"""Whole games on pads, and pads that sleep or are pulled out in the middle of them."""

import json
from dataclasses import replace
from random import Random

import pytest

from console.commands.pads import open_pads
from console.gestures.feel import EACH_CARD
from console.handsets.pads.hub import Pads
from console.main import main
from console.scenes import actions
from console.stand_ins.at_the_box import HOLD
from tests.console.party import FIVE, SEVEN, Party
from tests.pads.models import CHEAP, OPEN, PLAIN, STILL
from tests.pads.table import PadParty

pytestmark = pytest.mark.slow

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
DECK = "BRR" + "B" * 14 + "R" * 10


def mafia(**more):
    return PadParty().deal(names=NAMES, **more)


def traitor(**more):
    return PadParty().deal("traitor", FIVE, names=NAMES[:5], first=1, **more)


def demo(tmp_path, capsys, *flags):
    trace = tmp_path / "trace.jsonl"
    assert main(["demo", "--json", "--seed", "2", "--trace", str(trace), *flags]) == 0
    rows = list(map(json.loads, trace.read_text("utf-8").splitlines()))
    return json.loads(capsys.readouterr().out), rows


def test_21_pads_play_mafia_as_21_wired_handsets_do(tmp_path, capsys):
    games = [demo(tmp_path, capsys, "--players", "21", *flags) for flags in ([], ["--pads"])]
    (wired, _), (padded, _) = games
    assert padded == wired and padded["winner"]
    felt = [
        sorted(tuple(row.values()) for row in rows if row.get("line") == "buzzer")
        for _, rows in games
    ]
    assert felt[0] == felt[1]
    assert {seat for _, _, seat, _, _ in felt[1]} == set(range(1, 22))


def test_pads_play_traitor_to_its_end(tmp_path, capsys):
    result, rows = demo(tmp_path, capsys, "--pads", "--game", "traitor", "--players", "5")
    assert result["winner"] in ("loyal", "traitors")
    assert any("feel your cards" in row.get("text", "") for row in rows)


@pytest.mark.parametrize("flags", [[], ["--pads"]])
def test_the_demo_finishes_a_game_that_was_saved_on_pads(tmp_path, capsys, flags):
    script = tmp_path / "script.json"
    script.write_text(json.dumps({"game": "mafia", "roles": SEVEN, "moves": []}))
    data = ["--data", str(tmp_path / "data")]
    assert not demo(tmp_path, capsys, "--pads", "--script", str(script), *data)[0]["winner"]
    assert demo(tmp_path, capsys, "--resume", *flags, *data)[0]["winner"]


@pytest.mark.parametrize(("model", "by_call"), [(PLAIN, True), (STILL, False)])
def test_only_a_pad_with_a_motor_is_dealt_to_by_call(model, by_call):
    party = mafia(seats=dict.fromkeys(range(1, 7), PLAIN) | {7: model}).until_phase("night")
    assert any("if you feel the long buzz" in line for line in party.said())
    assert any("open your eyes and press" in line for line in party.said()) != by_call


def test_a_hand_is_felt_card_by_card_and_again_until_a_colour_is_held():
    party = traitor(deck=DECK).until_cue("cards")
    start = party.stage.now + 1
    party.until_cue("colour").take_over()
    hand = [0.15, 0.15, 0.15, 0.45, 0.45]
    assert [length for _, length in party.pulses(200, "buzzer", start)] == hand
    party.wait(4 * party.box.pace.colour + 1 + 3 * EACH_CARD)
    assert [length for _, length in party.pulses(200, "buzzer", start)][:10] == hand * 2
    assert party.scene.eyes is None


@pytest.mark.parametrize("is_repeated", [False, True])
def test_a_hold_counts_while_the_hand_is_felt(is_repeated):
    party = traitor(deck=DECK).until_cue("colour" if is_repeated else "cards")
    asked = party.match.ask
    party.take_over()
    if is_repeated:
        party.wait(2 * party.box.pace.colour)
    else:
        party.wait(1).click(party.device(200))
    party.wait(2 * EACH_CARD)
    party.box.mock_input.press(party.stage.now, 200, "blue", HOLD)
    party.until(lambda: party.match.ask != asked, limit=12)
    thrown = [event.cards for event in party.match.events if event.name == asked.name]
    assert thrown[-1] == ("red",)


def test_a_pad_with_no_motor_gets_its_hand_on_the_screen():
    party = traitor(deck=DECK, seats=dict.fromkeys(range(1, 6), STILL)).until_cue("colour")
    assert party.scene.eyes == (1,)
    assert sorted(card.emblem for card in party.scene.hand) == ["blue", "red", "red"]


def test_a_pad_that_sleeps_does_not_stop_the_talk_but_is_named_before_the_ballot():
    party = mafia(think=60).until_cue("talk")
    seat = party.sitting.room.living_people()[0]
    talk, said = party.scene, party.said()
    woken = party.pull(seat).plug()
    party.click(woken).wait(20)
    assert (replace(party.scene, chips=talk.chips), party.said()) == (talk, said)
    assert party.scene.chips[seat - 1].emblem == "plug"
    assert not party.stage.latecomers
    party.tap("done").until(lambda: party.asks_for(seat))
    assert party.said()[-1] == f"{NAMES[seat - 1]}, wake your gamepad and press blue."
    assert party.wait(60).phases()[-1][0] == "talk"
    assert party.pulses(party.port_of(woken), "buzzer") == []
    party.click(woken).until_phase("ballot")
    assert party.port_of(woken) == party.sitting.room.handsets.port(seat)
    assert party.said().count(f"{NAMES[seat - 1]} has a gamepad again.") == 1
    assert [(aside.name, aside.seat) for aside in party.sitting.room.asides] == [("pad_back", seat)]


def test_a_night_stops_at_once_and_a_sleepers_drumming_cannot_take_the_seat():
    party = mafia(think=3).until_cue("dial")
    stranger = party.wait(2).plug()
    party.pull(1).click(stranger)
    party.until(lambda: party.asks_for(1))
    assert not party.sitting.room.eyes_closed
    party.click(party.device(201)).wait(30)
    assert party.asks_for(1)
    assert party.pulses(party.port_of(stranger), "buzzer") == []


def test_the_pad_of_a_player_who_is_out_is_never_waited_for():
    party = mafia().until_cue("talk")
    party.until(lambda: party.sitting.room.onlookers())
    party.pull(party.sitting.room.onlookers()[0]).play_out()
    assert not any("gamepad" in line for line in party.said())


def test_a_card_turn_waits_only_for_the_pad_that_is_to_play():
    party = traitor().until_cue("cards")
    party.pull(3).until_cue("colour")
    assert not any("wake your" in line for line in party.said())
    party.pull(1).until(lambda: party.asks_for(1))
    party.confirm(party.plug()).until(lambda: party.asks_for(3))


def test_a_sleeper_may_go_on_by_touch_or_with_a_pad_that_must_be_learnt():
    party = mafia().until_cue("dial")
    party.pull(2).pull(5).until(lambda: party.asks_for(2)).tap("by_touch")
    party.until(lambda: party.asks_for(5)).wait(2)
    pad = party.plug(CHEAP)
    party.click(pad, 8).click(pad, 8).click(pad, 9).tap("no").wait(0.5).click(pad, 8)
    room = party.sitting.room
    assert (room.handsets.port(2), room.handsets.port(5)) == (None, party.port_of(pad))
    assert not room.can(5).has_motor
    assert party.play_out().match.ask is None


def test_the_pause_menu_can_be_reached_while_a_pad_is_waited_for():
    party = mafia().until_cue("dial")
    party.pull(7).until(lambda: party.asks_for(7)).tap("pause").pull(6)
    party.tap("leave", "seat:7", "yes", "resume").until(lambda: party.asks_for(6))
    party.wait(2).confirm(party.plug())
    assert party.play_out().match.ask is None


@pytest.mark.parametrize("start", [mafia, traitor])
def test_pads_pulled_out_in_every_phase_change_nothing_in_the_game(start):
    party = start()
    luck = Random(1)
    room = party.sitting.room
    pulled_in = set()

    def new_phase():
        return party.phases() and party.phases()[-1][0] not in pulled_in

    def asked():
        return any(map(party.asks_for, room.people)) and "by_touch" in actions(party.scene)

    while not party.until(lambda: party.box.finished or asked() or new_phase()).box.finished:
        if asked():
            party.wait(2).confirm(party.plug())
            continue
        pulled_in.add(party.phases()[-1][0])
        awake = [
            seat for seat in room.living_people() if room.handsets.port(seat) in party.pads.ready
        ]
        party.wait(luck.uniform(0.1, 2)).pull(luck.choice(awake))
    assert pulled_in == {name for name, _ in party.phases()} >= {"deal", "ballot", "verdict", "end"}
    assert party.match.journal == start().play_out().match.journal


def test_after_a_power_cut_no_pad_has_a_seat_until_it_is_asked_for_by_name():
    before = mafia().until_cue("dial")
    before.box.stop()
    party = Party("touch", store=before.box.store)
    pads = Pads(only=before.virtual)
    party.box.ports.use_pads(pads)
    OPEN.callback(pads.close)
    pads.open = lambda wake: Pads.open(pads)  # on virtual time
    open_pads(party.box)
    party.open([("crash", "")])  # the pads are found before the game is opened
    assert pads.lost == set(range(200, 207))
    party.tap("ok").wait(3).tap("resume")
    devices = [before.device(port) for port in reversed(range(200, 207))]
    for name, device in zip(NAMES, devices, strict=True):
        party.until(lambda name=name: party.said()[-1].startswith(f"{name}, wake")).wait(1)
        party.confirm(device)
    party.until_cue("dial")
    room = party.sitting.room
    held = [pads.connected[room.handsets.port(seat)].joystick.id for seat in room.people]
    assert held == [device.id for device in devices]


def test_a_pad_that_keeps_reconnecting_never_gets_a_waiting_seats_port():
    party = PadParty()
    party.pads.keep(200)
    for _ in range(900):
        pad = party.virtual.plug()
        party.pads.step(0)
        assert party.pads.ready == [201]
        party.virtual.unplug(pad)

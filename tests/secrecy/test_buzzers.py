"""A buzzer of no stated kind carries no secret until the host has said that it is a motor."""

import json

import pytest

from console.handsets.wiring import load_wiring, preset_file
from console.main import main
from console.scenes import actions
from console.store import open_store
from tests.console.party import FIVE, Party

UNSTATED = load_wiring("header5", real=True)


def box(data, wiring=UNSTATED, **more):
    return Party(wiring, box={"data": data}, **more)


def motors(party):
    return [port for port in range(1, 6) if party.box.ports.abilities(port).has_motor]


def is_asked(party):
    return "piezo" in actions(party.scene)


@pytest.mark.parametrize(("answer", "known"), [("motor", [1, 2, 3, 4, 5]), ("piezo", [])])
def test_the_buzzers_run_and_the_host_is_asked_once(tmp_path, answer, known):
    party = box(tmp_path).open().tap("game:mafia").wait(1)
    assert all(party.pulses(port, "buzzer") for port in range(1, 6))
    assert motors(party) == []
    assert motors(party.tap(answer)) == known
    later = box(tmp_path).open().tap("game:mafia")
    assert (is_asked(later), motors(later)) == (False, known)


def test_a_wrong_answer_is_mended_on_the_service_screen(tmp_path):
    party = box(tmp_path).open().tap("game:mafia", "motor", "back", "service", "buzzers")
    assert motors(party.tap("piezo")) == []
    later = box(tmp_path).open().tap("game:mafia")
    assert (is_asked(later), motors(later)) == (False, [])


def test_another_wiring_is_asked_about_and_a_stated_kind_stands(tmp_path):
    box(tmp_path).open().tap("game:mafia").tap("motor")
    assert is_asked(box(tmp_path, load_wiring("expanders21", real=True)).open().tap("game:mafia"))
    stated = box(tmp_path, UNSTATED.with_buzzers({2: "piezo"})).open().tap("game:mafia")
    assert (is_asked(stated), motors(stated)) == (False, [1, 3, 4, 5])


def test_answers_that_cannot_be_read_are_asked_for_and_left_alone(tmp_path):
    file = tmp_path / "mock-buzzers.toml"
    file.write_text("[[seat")
    assert motors(box(tmp_path).open().tap("game:mafia").tap("motor")) == [1, 2, 3, 4, 5]
    assert file.read_text() == "[[seat"


def test_a_waiting_game_is_resumed_after_the_question_with_its_eyes_free_seat(tmp_path):
    store = open_store(None, threaded=False)
    first = Party("header5", store=store).deal("traitor", FIVE, players={2: {"eyes_free": True}})
    first.wait(1).box.stop()
    party = box(tmp_path, store=store).open()
    assert is_asked(party)
    assert party.tap("motor").sitting.room.eyes_free() == [2]


def test_a_demo_with_nobody_to_ask_plays_through_with_all_buzzers_alike(tmp_path):
    wiring, trace = tmp_path / "mine.toml", tmp_path / "trace.jsonl"
    wiring.write_bytes(preset_file("header5").read_bytes())
    flags = ["--game", "mafia", "--players", "5", "--seed", "1", "--json"]
    assert main(["demo", *flags, "--wiring", str(wiring), "--trace", str(trace)]) == 0
    rows = [json.loads(line) for line in trace.read_text().splitlines()]
    phases = [row for row in rows if row["kind"] == "phase"]
    dusk = next(row["t"] for row in phases if row["name"] == "night")
    dawn = next(row["t"] for row in phases if row["t"] > dusk and row["name"] != "night")
    buzzes = [row for row in rows if row.get("line") == "buzzer" and dusk <= row["t"] < dawn]
    rhythms = [[row["t"] for row in buzzes if row["seat"] == seat] for seat in range(1, 6)]
    assert phases[-1]["name"] == "end"
    assert rhythms[0]  # "close your eyes" is no secret
    assert rhythms == rhythms[:1] * 5

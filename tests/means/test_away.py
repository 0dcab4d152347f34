"""Absence is never an answer: whoever is out of reach, and whenever, the game is the same."""

import json

import pytest

from console.games import GAMES
from console.main import main
from console.stand_ins.away import Absence, Absences
from engine.script import read_script, referee
from tests.console.party import Party
from tests.phones.test_games import moves

pytestmark = pytest.mark.slow

MAFIA = {
    "game": "mafia",
    "roles": ["mafia", "detective", "villager", "villager", "villager"],
    "moves": [
        {"ask": "mafia", "pick": [3]},
        {"ask": "detective", "pick": [1]},
        *[{"ask": "vote", "votes": {"1": 2, "2": 1, "4": 1, "5": 1}}] * 2,
    ],
}
SEATS = {"handset": "handset", "pad": "pad", "phone": "phone", "mixed": ["phone", "handset"]}
TRAITOR = {"game": "traitor", "roles": ["head", *["loyal"] * 4]}


def play(script, seats, absences=()):
    """Gives the moves, and when each kind of question was first put to which seat."""
    party = Party().deal(**script, seats=seats)
    asked = {}

    def note(now, cue):
        for seat in cue.seats[:1]:
            asked.setdefault((cue.gesture, cue.ask and cue.ask.name), (seat, now))

    party.cue = party.phone = note
    Absences(party.sitting, absences, getattr(party, "virtual", None))
    try:
        party.until(lambda: party.box.finished or len(moves(party.match)) == 4)
    finally:
        if hasattr(party, "virtual"):
            party.box.ports.pads.close()
            party.virtual.close()
    return moves(party.match)[:4], asked, party.stage.now


@pytest.mark.parametrize(
    ("game", "table"),
    [*(("mafia", table) for table in SEATS), ("traitor", "handset"), ("traitor", "phone")],
)
def test_a_seat_that_goes_as_it_is_asked_is_waited_for(game, table):
    script = {"mafia": MAFIA, "traitor": TRAITOR}[game]
    wanted, asked, took = play(script, SEATS[table])
    assert len(asked) > 3
    for question, (seat, at) in asked.items():
        made, _, now_took = play(script, SEATS[table], [Absence(seat, at + 0.1, at + 130)])
        assert (question, made) == (question, wanted)
        assert now_took > took + 60, question


@pytest.mark.parametrize("flags", [[], ["--pads"], ["--phones"]])
def test_the_demo_waits_for_the_last_mafia(tmp_path, capsys, flags):
    (script := tmp_path / "script.json").write_text(json.dumps(MAFIA))
    trace = tmp_path / "trace.jsonl"
    away = ["--away", "1:5-300", "--away", "2:200-400"]
    assert (
        main(["demo", "--script", str(script), "--trace", str(trace), "--json", *away, *flags]) == 0
    )
    outcome = referee(read_script(MAFIA, GAMES)).outcome
    assert json.loads(capsys.readouterr().out)["winner"] == outcome.winner
    rows = list(map(json.loads, trace.read_text().splitlines()))
    assert min(row["t"] for row in rows if row.get("name") == "ballot") > 400
    assert all(row["bytes"] and row["message"]["type"] for row in rows if row["kind"] == "phone")


def test_a_demo_on_pads_ends_with_its_script(tmp_path, capsys):
    (script := tmp_path / "script.json").write_text(
        json.dumps(MAFIA | {"moves": MAFIA["moves"][:1]})
    )
    assert main(["demo", "--script", str(script), "--pads", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["winner"] is None


def test_only_a_seat_at_the_table_can_be_away(tmp_path, capsys):
    demo = ["demo", "--players", "4", "--json", "--data", str(tmp_path)]
    assert main([*demo, "--away", "10:1-2"]) == 2
    assert "seat 10 holds no" in capsys.readouterr().err
    assert main(demo) == 0  # no game was left waiting

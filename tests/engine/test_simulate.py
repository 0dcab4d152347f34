import json
import signal
import subprocess
import sys
from collections import Counter
from itertools import count

import pytest

from console.commands import simulate as command
from console.games import GAMES
from console.lobby import balance
from console.lobby.balance import Meter
from console.main import main
from engine.protocol import Outcome
from engine.tally import Tally, play_games

pytestmark = pytest.mark.slow

MAFIA, TRAITOR = GAMES["mafia"], GAMES["traitor"]


@pytest.fixture
def simulate(capsys):
    def run(words):
        assert main(["simulate", "--json", "--jobs", "1", *words.split()]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_deck_without_blue_gives_known_figures(simulate):
    report = simulate("--game traitor --players 8 --deck 0:40 --games 30 --bots random")
    assert (report["games"], report["wins"]) == (30, {"loyal": 0, "traitors": 30})
    assert report["intervals"] == {"loyal": [0, 0.1135], "traitors": [0.8865, 1]}
    assert report["endings"] == {"red_cards": 30}
    lengths = {name: mean for name, mean in report["length"].items() if mean}
    assert lengths == {"nights": 1, "night_steps": 1, "turns": 6}


def test_the_lengths_of_a_mafia_game_add_up():
    setup = MAFIA.set_up(9, {"cast": "mafia,angel,detective", "reveal_roles": False})
    lengths = play_games(setup, {"town": "casual", "mafia": "casual"}, 1, range(40)).lengths
    assert lengths["night_steps"] == 3 * lengths["nights"]
    assert lengths["nights"] - 40 <= lengths["discussions"] <= lengths["nights"]
    assert 2 * lengths["discussions"] < lengths["ballots"] < 3 * lengths["discussions"]
    assert lengths["speeches"] > lengths["discussions"]


def test_the_interval_is_wilsons():
    tally = Tally(Counter({Outcome("town", "a"): 81, Outcome("mafia", "b"): 182}))
    assert tally.interval("town") == pytest.approx((0.2553, 0.3662), abs=5e-5)


def test_a_seed_gives_the_same_result_on_any_number_of_cores(simulate, monkeypatch):
    monkeypatch.setattr(command, "_cores", lambda: 3)
    words = "--players 6 --games 110 --seed"
    alone = simulate(f"{words} 4")
    assert alone == simulate(f"{words} 4 --jobs 3")
    assert alone["length"] != simulate(f"{words} 5")["length"]
    assert sum(alone["wins"].values()) == alone["games"] == 110


def test_the_workers_do_not_keep_the_callers_way_of_ending(simulate, monkeypatch):
    def play_if_it_can_be_ended(*batch):
        assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
        return play_games(*batch)

    monkeypatch.setattr(command, "_cores", lambda: 2)
    monkeypatch.setattr(command, "play_games", play_if_it_can_be_ended)
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        assert simulate("--players 6 --games 50 --jobs 2")["games"] == 50
    finally:
        signal.signal(signal.SIGTERM, before)


def test_the_seed_that_was_drawn_repeats_the_run(simulate):
    first = simulate("--games 10")
    assert simulate(f"--games 10 --seed {first['seed']}") == first


def test_each_side_can_have_a_level_and_the_table_any_rules(simulate):
    report = simulate(
        "--games 30 --seed 1 --bots random --side town=sharp "
        "--cast mafia=1,detective,angel --rule open_votes=off"
    )
    assert report["bots"] == {"town": "sharp", "mafia": "random"}
    assert report["wins"]["town"] > 20
    assert report["rules"]["open_votes"] is False
    assert [role for role, n in report["rules"]["cast"].items() if n] == [
        "mafia",
        "angel",
        "detective",
    ]


def test_all_is_every_size_that_the_rules_fit(simulate):
    report = simulate("--players all --cast mafia=3 --games 2 --bots random")
    assert [table["players"] for table in report["tables"]] == list(range(7, 22))
    assert sum(report["wins"].values()) == report["games"] == 30


@pytest.mark.parametrize(
    ("players", "line"),
    [("8", "  red cards           100.0%"), ("all", "100.0% (72.2 to 100.0)    40 red")],
)
def test_the_report_for_people_has_its_progress_on_standard_error(capsys, players, line):
    words = "simulate --game traitor --deck 0:40 --games 10 --jobs 1 --rule vote_every=9 --players"
    assert main([*words.split(), players]) == 0
    out, err = capsys.readouterr()
    assert line in out
    assert "game/s" in err and "game/s" not in out


def test_a_chart_has_every_size_whichever_is_reported(simulate, tmp_path):
    chart = tmp_path / "wins.svg"
    assert simulate(f"--game traitor --players 5 --games 3 --chart {chart}")["games"] == 3
    labels = [*TRAITOR.sizes, "loyal (casual bots)", "traitors (casual bots)"]
    assert all(f"<!-- {label} -->" in chart.read_text() for label in labels)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("--players 3", "4 to 21 players"),
        ("--players many", "a number or all"),
        ("--games 0", "1 or more"),
        ("--jobs 0", "1 or more"),
        ("--side loyal=sharp", "town or mafia"),
        ("--side town=clever", "random, casual, sharp"),
        ("--cast mafia=6 --players all", "1 to 5 mafia"),
        ("--deck 20:20", "no house rule 'deck'"),
        ("--game traitor --deck 20", "is no deck"),
        ("--rule open_votes", "NAME=VALUE"),
        ("--rule open_votes=maybe", "true or false"),
        ("--cast mafia --rule cast=mafia", "given twice"),
        ("--chart wins.txt", ".png"),
        ("--chart no/such/wins.png", "cannot write"),
        ("--chart wins.png", "needs matplotlib"),
    ],
)
def test_bad_input_is_named_before_any_game_is_played(words, why, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert main(["simulate", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert why in err


def meter(moves_in_a_poll):
    """A meter whose clock ticks once for each move."""
    ticks = count()
    return Meter(lambda: next(ticks) * balance.SLICE / (moves_in_a_poll - 0.5))


def settle(meter, setup):
    forecasts = [meter.poll(setup)]
    while meter.busy:
        forecasts.append(meter.poll(setup))
    return forecasts


def test_the_meter_refines_its_forecast_and_then_rests(monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 75)
    setup, slow = MAFIA.set_up(5), meter(100)
    forecasts = settle(slow, setup)
    assert list(dict.fromkeys(f and f.games for f in forecasts)) == [None, 25, 50, 75]
    assert (slow.poll(setup), slow.busy) == (forecasts[-1], False)
    assert settle(meter(7), setup)[-1] == forecasts[-1]

    tally = play_games(setup, {"town": "casual", "mafia": "casual"}, balance.SEED, range(75))
    assert forecasts[-1].wins == {side: tally.wins(side) / 75 for side in ("town", "mafia")}
    assert (forecasts[-1].turns, forecasts[-1].ballots) == (0, tally.lengths["ballots"] / 75)


def test_a_slow_machine_stops_in_mid_game_and_still_gets_an_early_forecast():
    slow, setup = meter(20), MAFIA.set_up(21)
    forecasts = [slow.poll(setup) for _ in range(15)]
    assert forecasts[0] is None
    assert 1 <= forecasts[-1].games < balance.REFRESH


def test_the_meter_remembers_the_latest_setups_and_no_more(monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 25)
    monkeypatch.setattr(balance, "REMEMBERED", 2)
    lobby = meter(100)
    red, blue, even = (TRAITOR.set_up(4, {"deck": deck}) for deck in ("0:40", "40:0", "20:20"))
    assert settle(lobby, red)[-1].wins == {"loyal": 0, "traitors": 1}
    assert settle(lobby, blue)[-1].wins == {"loyal": 1, "traitors": 0}
    assert len(settle(lobby, TRAITOR.set_up(4, {"deck": [0, 40]}))) == 1
    settle(lobby, even)
    assert len(settle(lobby, red)) == 1
    assert lobby.poll(blue) is None


def test_a_named_setup_reports_the_jester_and_only_the_extra_rules_that_it_changes(simulate):
    report = simulate("--games 30 --seed 1 --setup wild --side jester=sharp --rule angel_self=on")
    assert list(report["wins"])[:3] == ["town", "mafia", "jester"]
    assert report["wins"]["jester"] > 0
    assert list(report["rules"])[4:] == ["angel_self"]


def test_a_run_that_is_killed_ends_its_workers_quietly():
    words = [sys.executable, "-m", "console.main", "simulate", "--games", "100000", "--jobs", "2"]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as process:
        process.stderr.read(1)  # the bar shows once the workers have begun
        process.terminate()
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 128 + signal.SIGTERM

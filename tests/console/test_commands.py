"""`demo` and `play` as outside programs call them."""

import json
import os
import subprocess
import sys
import time
from collections import Counter

import pygame
import pytest

import assets
from console.commands import play
from console.main import main
from tests.conftest import need

pytestmark = pytest.mark.slow

SCRIPT = {
    "game": "mafia",
    "roles": ["mafia", "angel", "priest", "villager", "villager", "villager", "villager"],
    "names": ["Åsa", "{0}", "-v", "Bo", "Bo", "'; DROP", "<b>"],
    "moves": [
        {"ask": "mafia", "pick": [4]},
        {"ask": "angel", "pick": []},
        {"ask": "priest", "pick": [4, 5]},
    ],
}


@pytest.fixture
def nattbord(capsys):
    def call(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return call


def written(folder, script):
    (folder / "script.json").write_text(json.dumps(script))
    return folder / "script.json"


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(("game", "players"), [("mafia", 4), ("mafia", 21), ("traitor", 12)])
def test_a_seed_gives_one_game_and_one_trace(nattbord, tmp_path, game, players):
    words = ("demo", "--game", game, "--players", players, "--seed", 5, "--json", "--trace")
    status, out, _ = nattbord(*words, tmp_path / "a")
    result, trace = json.loads(out), rows(tmp_path / "a")
    if players < 21:  # the largest table takes seconds, and draws its lots like the others
        assert (status, out) == nattbord(*words, tmp_path / "b")[:2]
        assert trace == rows(tmp_path / "b")
    assert (status, len(result["roles"]), result["next"]) == (0, players, None)
    assert trace == sorted(trace, key=lambda row: row["t"])
    phases = [row["name"] for row in trace if row["kind"] == "phase"]
    assert (phases[:2], phases[-1]) == (["lobby", "deal"], "end")
    assert all(phases[n + 1] == "verdict" for n, name in enumerate(phases) if name == "ballot")
    edges = Counter((row["seat"], row["line"]) for row in trace if row["kind"] == "pin")
    assert {seat for seat, _ in edges} == set(range(1, players + 1))
    assert all(count % 2 == 0 for count in edges.values())


def test_a_script_stops_where_its_moves_end_and_can_be_resumed(nattbord, tmp_path):
    data = tmp_path / "data"
    status, out, _ = nattbord("demo", "--script", written(tmp_path, SCRIPT), "--data", data)
    assert status == 0
    assert "Bo 1 and Bo 2" in out
    by_seat = nattbord("demo", "--script", written(tmp_path, SCRIPT), "--wiring", "buttons12")[1]
    assert "{0}, open your eyes and press a button." in by_seat
    assert nattbord("history", "--json", "--data", data)[1].strip() == "[]"
    result = json.loads(nattbord("demo", "--resume", "--json", "--data", data)[1])
    assert result["roles"] == SCRIPT["roles"]
    assert not {4, 5} & set(result["alive"])
    assert nattbord("demo", "--resume", "--data", data)[0] == 2


def test_a_demo_leaves_a_waiting_game_alone(nattbord, tmp_path):
    data = tmp_path / "data"
    script = written(tmp_path, SCRIPT)
    nattbord("demo", "--script", script, "--data", data)
    for words in [], ["--script", script]:
        status, out, err = nattbord("demo", "--data", data, *words)
        assert (status, out) == (2, "")
        assert "a game is waiting" in err
    resumed = json.loads(nattbord("demo", "--resume", "--json", "--data", data)[1])
    assert resumed["roles"] == SCRIPT["roles"]
    assert nattbord("demo", "--players", 4, "--data", data)[0] == 0


def test_an_export_that_an_editor_has_spread_replays(nattbord, tmp_path):
    played = nattbord("demo", "--players", 5, "--seed", 1, "--json", "--data", tmp_path)
    export = json.loads(nattbord("history", "--script", "-", "--data", tmp_path)[1])
    (path := tmp_path / "game.json").write_text(json.dumps(export, indent=4))
    assert nattbord("demo", "--script", path, "--json") == played


def test_a_demo_saves_nothing_unasked_and_takes_screenshots(nattbord, tmp_path):
    words = ("--screenshots", tmp_path / "shots", "--size", "400x240", "--lang", "nb")
    assert "Natt" in nattbord("demo", "--script", written(tmp_path, SCRIPT), *words)[1]
    shots = sorted((tmp_path / "shots").iterdir())
    assert {shot.stem.partition("-")[2] for shot in shots} == {"deal", "night", "dawn", "talk"}
    assert pygame.image.load(shots[0]).size == (400, 240)
    assert not os.path.exists(os.environ["XDG_DATA_HOME"])  # noqa: PTH110


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("demo --players 3", "4 to 21"),
        ("demo --game traitor --players 13", "4 to 12"),
        ("demo --game chess", "traitor"),
        ("demo --size big", "800x480"),
        ("demo --lang de", "sv"),
        ("demo --wiring nowhere.toml", "header5"),
        ("demo --script nowhere.json", "nowhere.json"),
        ("demo --trace /nowhere/trace", "cannot write"),
        ("demo --resume", "no game is waiting"),
        ("play --quit-after soon", "seconds"),
        ("play --mock --wiring nowhere.toml", "header5"),
        ("bench speed", "frame"),
        ("demo --setup tame", "wild"),
        ("demo --resume --cast mafia", "own rules"),
        ("dance", "referee"),
    ],
)
def test_bad_input_names_its_cause(nattbord, words, cause):
    status, out, err = nattbord(*words.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_an_illegal_script_is_refused_before_it_is_played(nattbord, tmp_path):
    script = written(tmp_path, SCRIPT | {"moves": [{"ask": "mafia", "pick": [1]}]})
    status, out, err = nattbord("demo", "--script", script)
    assert (status, out) == (2, "")
    assert "move 1: seat 1 is one of the mafia" in err


def start(*words, **changes):
    env = {key: value for key, value in (os.environ | changes).items() if value is not None}
    command = [sys.executable, "-m", "console.main", *map(str, words)]
    return subprocess.Popen(
        command, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def test_with_no_display_it_says_so_and_plays_a_demo():
    process = start(SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    out, err = process.communicate(timeout=120)
    assert process.returncode == 0
    assert "no display" in err
    assert "The end" in out


def test_no_sound_device_is_no_crash():
    process = start("play", "--mock", "--quit-after", 0.3, SDL_AUDIODRIVER="no such driver")
    assert (process.communicate(timeout=120), process.returncode) == (("", ""), 0)


@pytest.mark.parametrize(
    ("file", "text", "title"),
    [
        ("wiring.toml", '[[seat]]\nblue_buton = "GPIO5"', "The wiring file has a fault"),
        ("settings.toml", 'wiring = "header5"', "The handsets do not work"),
    ],
)
def test_a_box_shows_its_fault_and_offers_touch_but_never_mock_pins(
    nattbord, tmp_path, monkeypatch, file, text, title
):
    seen = []

    def first_frame(box, *_, **__):
        box.step(0.0)
        seen.extend([box.stage.scene.title, box.stage.scene.footer[0].label, box.ports.rig])

    (tmp_path / file).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(play, "on_pi", lambda: True)
    monkeypatch.setattr(play, "run_live", first_frame)
    assert nattbord("play", "--data", tmp_path)[0] == 0
    assert seen == [title, "Play by touch", None]


def test_real_keys_in_a_real_window_deal_a_game_that_survives_a_kill(nattbord, tmp_path):
    need("Xvfb")
    need("xdotool")
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        display = f":{int(xvfb.stdout.readline())}"
        game = start("--data", tmp_path, DISPLAY=display, SDL_VIDEODRIVER="x11")

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=os.environ | {"DISPLAY": display}, timeout=60)

        def is_dealt():
            wal = tmp_path / "games.sqlite3-wal"
            return wal.exists() and b"villager" in wal.read_bytes()

        try:
            for _ in range(20):  # a round that comes too early does no harm
                xdotool("mousemove", "520", "270", "click", "1", "sleep", "0.3")
                xdotool("key", "--delay", "150", *"1234")
                for _ in range(3):  # slower than a double tap
                    xdotool("key", "Return", "sleep", "0.6")
                if is_dealt():
                    break
            time.sleep(0.5)
            assert "another console" in nattbord("demo", "--data", tmp_path)[2]
        finally:
            game.kill()
            game.communicate()
            xvfb.terminate()
    assert (
        len(json.loads(nattbord("demo", "--resume", "--json", "--data", tmp_path)[1])["roles"]) == 4
    )


def test_a_terminal_without_the_signs_gets_the_narration_anyway():
    process = start("demo", "--players", 4, "--seed", 1, "--lang", "sv", PYTHONIOENCODING="ascii")
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, "")
    assert "?gonen" in out


def test_the_service_fails_without_a_screen_rather_than_play_demos():
    process = start(SDL_VIDEODRIVER="kmsdrm", NOTIFY_SOCKET="none")
    out, err = process.communicate(timeout=120)
    assert (process.returncode, out) == (2, "")
    assert "no display" in err


def test_data_that_is_a_file_is_refused(nattbord, tmp_path):
    status, _, err = nattbord("demo", "--data", written(tmp_path, SCRIPT))
    assert status == 2
    assert "is a file" in err


HANG_UP = """
import atexit, os, signal, hardware.real
from console.handsets import wiring as rig
from hardware.mock import MockRig
from hardware.patterns import STEADY
from hardware.wiring import Line
mock = MockRig(rig.load_wiring("expanders21"))
hardware.real.open_handsets = lambda wiring: mock.handsets
atexit.register(lambda: print(mock.is_on(1, Line.BUZZER)))
handsets = rig.open_real(mock.wiring)
handsets.play(1, Line.BUZZER, STEADY, 0)
handsets.step(0)
print(mock.is_on(1, Line.BUZZER))
os.kill(os.getpid(), signal.SIGHUP)
"""


def test_a_dropped_terminal_stops_the_motors():
    done = subprocess.run([sys.executable, "-c", HANG_UP], capture_output=True, text=True)
    assert (done.stdout.split(), done.returncode) == (["True", "False"], 129)


@pytest.mark.parametrize(
    ("value", "flags", "status"), [(2, [], 0), (1, ["--strict"], 0), (2, ["--strict"], 1)]
)
def test_a_strict_bench_fails_on_a_miss(nattbord, monkeypatch, value, flags, status):
    from console.commands import bench

    monkeypatch.setattr(bench, "PARTS", {"one": lambda: [bench.Figure("One", value, "s", 1)]})
    result, out, _ = nattbord("bench", *flags)
    assert (result, "MISSED" in out) == (status, value == 2)


def test_the_demo_plays_a_named_setup(nattbord):
    _, out, _ = nattbord("demo", "--setup", "wild", "--players", "14", "--seed", "1", "--json")
    assert len(set(json.loads(out)["roles"])) == 12


def test_a_flag_before_its_command_is_told_its_place(nattbord):
    status, _, err = nattbord("--data", "somewhere", "history")
    assert (status, "the command comes before its flags" in err) == (2, True)


def test_the_version_is_the_one_that_the_changelog_leads_to(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    changelog = (assets.path().parent / "CHANGELOG.md").read_text(encoding="utf-8")
    assert f" to {capsys.readouterr().out.strip()}." in changelog


@pytest.mark.parametrize("words", [("--players", 99), ("--resume",), ("--away", "30:1-2")])
def test_an_old_trace_stays_until_there_is_a_new_one(nattbord, tmp_path, words):
    (trace := tmp_path / "trace").write_text("precious\n" * 100_000)
    assert nattbord("demo", "--trace", trace, *words)[0] == 2
    assert trace.read_text() == "precious\n" * 100_000
    assert nattbord("demo", "--trace", trace, "--script", written(tmp_path, SCRIPT))[0] == 0
    assert rows(trace)[0]["name"] == "lobby"


def test_pictures_of_an_earlier_demo_are_pointed_out(nattbord, tmp_path):
    (shots := tmp_path / "shots").mkdir()
    demo = ("demo", "--script", written(tmp_path, SCRIPT), "--screenshots", shots)
    for _ in range(2):
        assert "older" not in nattbord(*demo, "--size", "400x240")[2]
    (shots / "0002-talk.png").touch()
    assert "1 older picture" in nattbord(*demo, "--size", "400x240")[2]


@pytest.mark.parametrize("flag", [("--game", "voyage"), ("--players", 5)])
def test_a_resume_refuses_flags_that_mean_another_game(nattbord, tmp_path, flag):
    nattbord("demo", "--script", written(tmp_path, SCRIPT), "--data", tmp_path)
    status, _, err = nattbord("demo", "--resume", "--data", tmp_path, *flag)
    assert (status, "the saved game is mafia for 7" in err) == (2, True)
    assert nattbord("demo", "--resume", "--data", tmp_path, "--game", "mafia")[0] == 0


@pytest.mark.parametrize(("locked", "mode"), [("", 0o000), ("games.sqlite3", 0o400)])
def test_check_names_a_store_that_may_not_be_written(nattbord, tmp_path, locked, mode):
    data = tmp_path / "data"
    nattbord("demo", "--script", written(tmp_path, SCRIPT), "--data", data)
    (data / locked).chmod(mode)
    no_powers = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    check = [*no_powers, sys.executable, "-m", "console.main", "check", "--data", data]
    done = subprocess.run(check, capture_output=True, text=True, timeout=120)
    (data / locked).chmod(0o700)
    assert f"Games cannot be saved in {data / locked}." in done.stdout
    assert done.returncode != 0 and "Traceback" not in done.stderr

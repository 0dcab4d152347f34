"""The commands and the launcher on Windows, under Wine. docs/pc.md says how to run this."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

from console.bench.figures import PARTS
from console.store import files
from tests.store.disks import tamper
from tests.wine.windows import ROOT, Windows, on_drive_z

DEMO = ("demo", "--players", 5, "--seed", 1, "--json")
HALF_A_GAME = {
    "game": "mafia",
    "roles": ["mafia", "angel", "villager", "villager", "villager", "villager"],
    "moves": [{"ask": "mafia", "pick": [4]}, {"ask": "angel", "pick": []}],
}


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    python = os.environ.get("WINDOWS_PYTHON")
    assert python, "set WINDOWS_PYTHON to the folder that holds python.exe"
    windows = Windows(Path(python).resolve(), tmp_path_factory.mktemp("wine", numbered=False))
    try:
        windows.install()
        yield windows
    finally:
        windows.close()


def history(windows, data):
    return json.loads(windows.nattbord("history", "--json", "--data", data))


def test_a_game_is_saved_told_exported_refereed_and_deleted(windows):
    data = "Åsas spel #1"
    played = json.loads(windows.nattbord(*DEMO, "--data", data, "--screenshots", "shots"))
    assert list((windows.home / "shots").glob("*.png"))
    (game,) = history(windows, data)
    assert (game["winner"], game["roles"]) == (played["winner"], played["roles"])
    assert "Natt 1" in windows.nattbord("history", 1, "--data", data, "--lang", "sv")

    windows.nattbord("history", "--data", data, "--script", "game.json", "--html", "game.html")
    assert "data:font/ttf" in (windows.home / "game.html").read_text("utf-8")
    assert json.loads(windows.nattbord("referee", "game.json"))["winner"] == played["winner"]

    windows.nattbord("history", "--data", data, "--delete-player", game["names"][0])
    assert history(windows, data)[0]["names"] == ["", *game["names"][1:]]
    windows.nattbord("history", "--data", data, "--delete", 1)
    assert history(windows, data) == []


def test_a_game_resumes_from_a_network_share(windows):
    share = windows.home / "prefix/dosdevices/unc/server/share"  # a folder, to Wine
    share.mkdir(parents=True)
    data = r"\\server\share\games"
    (windows.home / "half.json").write_text(json.dumps(HALF_A_GAME))
    windows.nattbord("demo", "--script", "half.json", "--data", data)
    resumed = json.loads(windows.nattbord("demo", "--resume", "--json", "--data", data))
    assert resumed["roles"] == HALF_A_GAME["roles"]
    assert len(history(windows, data)) == 1
    assert (share / "games" / files.NAME).exists()


def test_a_store_that_is_found_damaged_while_open_is_set_aside(windows):
    windows.nattbord(*DEMO, "--data", "damaged")
    windows.nattbord(*DEMO, "--data", "damaged")
    tamper(windows.home / "damaged", "UPDATE games SET checksum = '' WHERE id = 2")
    windows.nattbord(*DEMO, "--data", "damaged")
    assert (windows.home / "damaged/games.damaged-1.sqlite3").exists()
    assert len(history(windows, "damaged")) == 2


def test_the_narration_survives_a_code_page(windows):
    assert "ögonen" in windows.nattbord("demo", "--players", 4, "--seed", 1, "--lang", "sv")


def test_workers_simulate_what_one_process_does(windows):
    words = ("simulate", "--games", 100, "--seed", 1, "--json", "--jobs")
    together = json.loads(windows.nattbord(*words, 2))
    assert together == json.loads(windows.nattbord(*words, 1))
    assert sum(together["wins"].values()) == 100


def test_check_finds_no_fault(windows):
    assert "screen" in windows.nattbord("check")


def test_the_voices_are_listed(windows):
    assert "espeak-ng" in windows.nattbord("voice", "--list")


def test_the_speech_process_gives_a_whole_clip(windows):
    """A stand-in for Piper takes the voice's place. Its samples are what text mode would spoil."""
    (windows.venv.parent / "Lib/site-packages/piper.py").write_text(
        "from types import SimpleNamespace as SynthesisConfig\n"
        "class PiperVoice:\n"
        "    config = SynthesisConfig(sample_rate=22050, length_scale=1, speaker_id_map={})\n"
        "    load = classmethod(lambda cls, model: cls())\n"
        "    def synthesize(self, *_): yield SynthesisConfig(audio_int16_bytes=b'\\n\\x1a' * 999)\n"
    )
    code = (
        "import pathlib, time; from console.audio import cache, renderer\n"
        "voice = renderer.Renderer(cache.Cache(pathlib.Path('clips')), 'sv', pathlib.Path('x'))\n"
        "order = voice.order('Åsa')\n"
        "while not order.done: time.sleep(0.1)\n"
        "voice.close(); print(order.clip.count(b'\\n\\x1a'))"
    )
    try:
        assert windows.says(windows.venv / "python.exe", "-c", code).strip() == "999"
    finally:
        (windows.venv.parent / "Lib/site-packages/piper.py").unlink()


def test_a_command_for_the_pi_is_no_traceback(windows):
    for words in (["install", "--dry-run"], ["off"], ["check", "--wiring", "header5"]):
        _, out, err = windows.run(windows.venv / "nattbord.exe", *words)
        assert out + err
        assert "Traceback" not in err, err


@pytest.mark.parametrize("part", [part for part in PARTS if part != "memory"])  # Linux only
def test_each_part_of_the_bench_runs(windows, part):
    figures = json.loads(windows.nattbord("bench", part, "--json"))
    assert figures
    assert all(figure["value"] > 0 for figure in figures)


def test_a_game_dealt_in_a_real_window_survives_a_kill(windows):
    nattbord = windows.venv / "nattbord.exe"
    code = "import os, console.main as nattbord; print(os.getpid(), flush=True); nattbord.main()"
    game = windows.start(windows.venv / "python.exe", "-c", code, "play", "--data", "window")
    pid = int(game.stdout.readline())
    window = windows.xdotool("search", "--sync", "--onlyvisible", "--name", "^Nattbord$").strip()
    log = windows.home / "window" / f"{files.NAME}-wal"
    for _ in range(30):  # a round that comes too early does no harm
        windows.xdotool("mousemove", "--window", window, 640, 300, "click", 1, "sleep", 0.3)
        windows.xdotool("windowfocus", window)
        windows.xdotool("key", "--delay", 300, *"1234", "Return", "Return", "Return")
        if b"villager" in log.read_bytes():
            break
    time.sleep(3)
    picture = windows.screenshot("deal.png")
    assert len(picture.getcolors(2**24)) > 200
    status, _, err = windows.run(nattbord, "demo", "--data", "window")
    assert (status, "another console" in err) == (2, True)
    assert history(windows, "window") == []

    windows.says("taskkill", "/f", "/pid", pid)
    assert b"Traceback" not in game.communicate(timeout=60)[1]
    assert log.stat().st_size > 0
    resumed = json.loads(windows.nattbord("demo", "--resume", "--json", "--data", "window"))
    assert len(resumed["roles"]) == 4
    assert history(windows, "window")[0]["winner"] == resumed["winner"]


def test_the_launcher_sets_up_passes_arguments_and_follows_its_folder(windows):
    checkout = windows.home / "Åsas mapp (ny)"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))

    def launch(*words, **env):
        env = {"WINEPATH": on_drive_z(windows.python.parent)} | env
        return windows.run("cmd", "/c", ".\\run.cmd", *words, cwd=checkout, encoding="utf-8", **env)

    status, _, err = launch("--help", PYTHON="C:\\no such\\python.exe")
    assert (status, "Python 3.11 or later is needed" in err) == (2, True)

    status, out, err = launch("demo", "--game", "traitor", "--players", 4, "--data", "two words")
    assert (status, "making .venv" in err, "winget install" in err) == (0, True, True), err
    assert "○" in out
    assert len(history(windows, f"{checkout.name}/two words")) == 1
    assert launch("demo", "--players", 99)[0] == 2

    checkout = checkout.rename(windows.home / "moved")
    status, out, err = launch("simulate", "--games", 50, "--json", PIP_FIND_LINKS="")
    assert (status, "installing" in err) == (0, False), err
    assert json.loads(out)["games"] == 50

    espeak = windows.home / "prefix/drive_c/Program Files/eSpeak NG/espeak-ng.exe"
    espeak.parent.mkdir()
    espeak.touch()
    assert "no voice" not in launch("voice", "--list")[1]
    espeak.unlink()
    assert "no voice" in launch("voice", "--list")[1]

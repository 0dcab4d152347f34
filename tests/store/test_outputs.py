"""No output lands on anything that the box keeps."""

import json
import shutil
from contextlib import closing

import pytest

import assets
from console.folders import cache_root, data_folder
from console.main import main
from console.store import files, open_store
from tests.accidents.host import bot_script
from tests.store.playing import finish

KEPT = [
    "games.damaged-1.sqlite3",
    "settings.toml",
    "pads.json",
    "wiring.toml",
    "buzzers.toml",
    "nattbord.log",
    "nattbord.log.1",
    "setups/mafia-1.json",
    "texts/de.toml",
    "voices/en/voice.onnx",
    "voices.lock",
]
NOT_THERE_YET = ["games.sqlite3-wal", "games.sqlite3-shm", "games.sqlite3.lock", "texts/fi.toml"]
DEMO = ["demo", "--players", "4", "--json"]


def furnish(folder):
    with closing(open_store(folder, threaded=False)) as store:
        finish(store)
    for name in KEPT:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("# kept\n")
    return folder


@pytest.fixture
def refused(tmp_path, capsys):
    def everything():
        homes = (tmp_path, data_folder(), cache_root())
        return {p: p.is_file() and p.read_bytes() for home in homes for p in home.rglob("*")}

    def run(*words):
        before = everything()
        assert main(list(map(str, words))) == 2, words
        out, err = capsys.readouterr()
        assert "Choose another name" in err and not out, words
        assert everything() == before, words

    return run


@pytest.mark.parametrize("which", ["named", "default", "unnamed"])
def test_no_flag_writes_on_a_kept_file(refused, folder, which):
    home = furnish(data_folder() if which == "default" else folder)
    data = ["--data", home] if which == "named" else []
    for name in (files.NAME, *KEPT, *NOT_THERE_YET, "SETTINGS.toml"):
        for flag in ([*DEMO, "--trace"], [*DEMO, "--screenshots"], ["history", "--script"]):
            refused(*flag, home / name, *data)
        refused("history", "--html", home / name, *data)
    refused("simulate", "--chart", home / "voices" / "chart.png")


def test_nor_by_another_name(refused, folder, tmp_path, monkeypatch):
    furnish(folder)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "door").symlink_to(folder)
    (tmp_path / "shots").mkdir()
    for name in (files.NAME, "pads.json", "setups/mafia-1.json"):
        for link in ("symlink_to", "hardlink_to"):
            getattr(other := tmp_path / "shots" / "0001-lobby.png", link)(folder / name)
            refused(*DEMO, "--data", folder, "--trace", other)
            refused(*DEMO, "--data", folder, "--screenshots", "shots")
            other.unlink()
        refused("history", "--data", "door", "--html", f"shots/../{folder.name}/./{name}")
    (tmp_path / "chart.png").symlink_to(folder / "games.sqlite3-wal")
    refused("simulate", "--chart", "chart.png")
    (folder / "pads.json").unlink()
    (folder / "pads.json").symlink_to(tmp_path / "mine")
    refused("history", "--data", folder, "--html", "mine")


def test_nor_on_the_wiring_an_input_or_another_output(refused, folder, tmp_path):
    furnish(folder)
    wiring = shutil.copy(assets.path("wiring", "expanders21.toml"), tmp_path / "mine.toml")
    refused(*DEMO, "--wiring", wiring, "--trace", wiring)
    (folder / "settings.toml").write_text('wiring = "../mine.toml"')
    refused("history", "--data", folder, "--script", wiring)
    (script := tmp_path / "game.json").write_text(json.dumps(bot_script("mafia", 6, 5)))
    refused("demo", "--script", script, "--trace", script)
    refused("history", "--data", folder, "--script", tmp_path / "x", "--html", tmp_path / "x")
    refused(*DEMO, "--trace", cache_root() / "wiring-in-use.toml")
    refused(*DEMO, "--trace", data_folder())


def test_a_harmless_output_may_lie_in_the_data_folder(folder):
    data = ["--data", str(furnish(folder))]
    for _ in range(2):  # also over its own earlier output
        assert main(["history", *data, "--html", str(folder / "games.html")]) == 0
    assert main([*DEMO, *data, "--trace", str(folder / "trace.jsonl")]) == 0
    assert (folder / "games.html").stat().st_size and (folder / "trace.jsonl").stat().st_size
    assert main(["history", *data, "--html", "/dev/null", "--script", "/dev/null"]) == 0

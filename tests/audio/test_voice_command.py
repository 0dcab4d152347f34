import shutil
import socket
from types import SimpleNamespace

import pytest

from console.audio import download
from console.audio.voices import has_piper, installed_voice, languages_in, piper_folder
from console.main import main
from tests.audio.conftest import ENGLISH, SWEDISH, put_voice

pytestmark = pytest.mark.usefixtures("pip", "hub")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def voice(data, capfd):
    def command(*words):
        status = main(["voice", "--data", str(data), *map(str, words)])
        return status, *capfd.readouterr()

    return command


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def test_a_voice_is_downloaded_listed_and_removed(voice, data):
    status, out, err = voice("--lang", "sv")
    assert (status, "100%" in err, "100%" in out) == (0, True, False)
    assert installed_voice(data, "sv").read_bytes() == b"good"
    assert installed_voice(data, "en") is None
    assert "sv  sv_SE-nst-medium\n" in voice("--list")[1]
    assert voice("--remove", "--lang", "sv")[0] == 0
    assert not (data / "voices/sv").exists()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, b"go", 4), "cut short at 2 of 4 bytes"),
        ((200, b"damaged", 7), "may be damaged"),
        ((404, b"", 0), "does not offer the voice sv_SE-nst-medium"),
        ((503, b"", 0), "HTTP 503"),
        ((None, b"", 0), "could not download"),
    ],
)
def test_a_broken_download_changes_nothing(voice, data, hub, answer, message):
    put_voice(data / "voices" / "sv", "sv_SE-old-low")
    assert voice("--mend")[0] == 0
    before = files_in(data / "voices")
    hub[SWEDISH] = answer
    status, _, err = voice("--lang", "sv")
    assert status == 2
    assert message in err
    assert files_in(data / "voices") == before


def test_a_voice_from_a_folder_replaces_the_old_one_of_its_language(voice, data, tmp_path):
    put_voice(data / "voices" / "nb", "no_NO-a-low")
    put_voice(data / "voices" / ".nb.new", "no_NO-b-low")
    put_voice(tmp_path / "stick", "no_NO-new-low")
    assert voice("--from", tmp_path / "stick")[0] == 0
    left = sorted(path.name for path in files_in(data / "voices") if ".piper" not in path.parts)
    assert left == ["nb", "no_NO-new-low.onnx", "no_NO-new-low.onnx.json"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--lang ../x --remove", "not a language code"),
        ("--lang de", "no default voice for de"),
        ("--name ../x", "not the name of a Piper voice"),
        ("--remove", "say which voice"),
        ("--remove --lang sv", "no voice is installed"),
        ("--from nowhere", "holds no Piper voice"),
        ("--from stick", "several voices"),
        ("--from stick --lang nb", "no voice for nb"),
        ("--lang sv --data stick/sv_SE-a-low.onnx", "could not install the voice"),
    ],
)
def test_bad_input_names_its_cause(voice, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    put_voice(tmp_path / "stick", "sv_SE-a-low")
    put_voice(tmp_path / "stick", "en_US-b-low")
    status, _, err = voice(*words.split())
    assert status == 2
    assert message in err


def test_a_failure_of_pip_is_named_and_installs_nothing(voice, data, pip):
    pip.behave("echo No space left; exit 1")
    status, out, err = voice("--lang", "sv")
    assert (status, out) == (2, "")
    assert "-m pip install -q --disable-pip-version-check piper-tts>=" in pip.asked()
    assert "pip could not install" in err
    assert "No space left" in err
    assert not files_in(data / "voices")


def test_all_goes_on_past_a_refused_voice_and_keeps_a_chosen_one(voice, data, hub, pip):
    put_voice(data / "voices/sv", "sv_SE-mine-low")
    del hub[ENGLISH]
    status, _, err = voice("--all")
    assert (status, "does not offer the voice en_US" in err) == (2, True)
    assert languages_in(data) == ["nb", "sv"]
    assert installed_voice(data, "sv").stem == "sv_SE-mine-low"
    assert len(pip.asked().splitlines()) == 1


def test_all_gives_up_at_once_on_a_network_that_never_answers(voice, monkeypatch, pip):
    monkeypatch.setattr(download, "ANSWER_WITHIN", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        status, _, err = voice("--all")
    assert (status, err.count("could not download"), pip.asked()) == (2, 1, "")


def test_piper_is_fetched_again_for_another_python_and_only_for_a_voice(voice, data, hub, pip):
    assert voice("--mend") == (0, "", "")
    assert pip.asked() == ""
    voice("--lang", "sv")
    home = piper_folder(data / "voices")
    home.rename(home.with_name("cpython-39"))
    assert not has_piper(data)
    hub.clear()
    assert voice("--mend")[0] == 0
    assert list(home.parent.iterdir()) == [home]


def test_a_disk_that_is_nearly_full_is_left_to_the_saved_games(voice, data, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=90_000_000))
    status, _, err = voice("--lang", "sv")
    assert (status, "90 MB are free" in err) == (2, True)
    assert not files_in(data / "voices")

import json
import os
import sys
from types import SimpleNamespace

import pytest

from console.appliance import boot_config, files, media, network_files
from console.audio import cards
from console.commands import check
from console.main import main
from hardware.mock import MockRig
from hardware.wiring import Line
from tests.audio.conftest import put_voice
from tests.audio.conftest import stand_in_piper as stand_in_piper
from tests.conftest import need
from tests.hardware.helpers import WIRINGS, lit, run
from tests.hardware.kernel import Kernel

pytestmark = pytest.mark.slow

TOUCH = 'N: Name="keys"\nB: PROP=0\n\nN: Name="Goodix TouchScreen"\nB: PROP=2\n'


def test_a_wiring_alone_is_printed_with_its_pins_spelled_one_way(tmp_path, capsys):
    (tmp_path / "settings.toml").write_text("[[broken")
    file = tmp_path / "w.toml"
    file.write_text('[[Seat]]\nblue_button = 5\nred_button = "20 gpa3"\nbuzzer_kind = "piezo"')
    assert main(["check", "--wiring", str(file), "--json", "--data", str(tmp_path)]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "seats": [{"blue_button": "GPIO5", "red_button": "0x20:A3"}]
    }


@pytest.mark.parametrize("name", ["w.toml", "gone.toml", "x" * 5000, "."], ids=range(4))
def test_a_bad_wiring_ends_with_status_2(tmp_path, capsys, name):
    (tmp_path / "w.toml").write_text("[[seat]]\nblue_button = 5\nred_button = 5")
    assert main(["check", "--wiring", str(tmp_path / name), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_a_pc_with_no_screen_has_notes_and_no_faults(tmp_path, capsys, monkeypatch, pi):
    need("espeak-ng")
    pi.write("/proc/device-tree/model", "A laptop")
    monkeypatch.setattr(check, "Machine", lambda: pi)
    assert main(["check", "--wiring", "header5", "--data", str(tmp_path)]) == 0
    out = capsys.readouterr().out
    for row in "ok     wiring", "note   pins", "note   screen", "note   sound", "ok     speech":
        assert row in out


@pytest.fixture
def box(pi, tmp_path, monkeypatch, capsys):
    """A healthy Pi with 21 handsets. Calling `box.check` gives the status and the faults."""
    pi.is_root = False
    pi.write("/proc/bus/input/devices", TOUCH)
    pi.fit_radios()
    pi.masked = True
    for path, text in network_files.wanted("ada").items():
        pi.write(path, text)
    pi.kernel = Kernel(monkeypatch, tmp_path / "dev", WIRINGS["expanders"])
    pi.drivers = {"panel": (True, "KMSDRM 800x480"), "sound": (True, "alsa")}
    pi.environment = {}

    def trial(name, environment):
        pi.environment |= environment
        return pi.drivers[name]

    def run_check():
        status = main(["check", "--data", str(tmp_path), "--json"])
        pi.findings = json.loads(capsys.readouterr().out)["findings"]
        return status, [row["text"] for row in pi.findings if row["verdict"] not in ("ok", "note")]

    (tmp_path / "settings.toml").write_text("wiring = expanders21")
    (tmp_path / "espeak-ng").write_text("#!/bin/sh\nprintf RIFF%050d 1")
    (tmp_path / "espeak-ng").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "getgroups", lambda: list(pi.groups().values()))
    monkeypatch.setattr(media, "_trial", trial)
    monkeypatch.setattr("console.handsets.phones.address.own_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr(check, "Machine", lambda: pi)
    pi.check, pi.data = run_check, tmp_path
    return pi


def test_a_healthy_box_is_checked_as_the_service_will_run(box):
    box.plug_in_speaker()
    assert box.check() == (0, [])
    assert {row["verdict"] for row in box.findings} == {"ok"}
    assert {"groups", "I2C", "touch"} <= {row["topic"] for row in box.findings}
    assert box.environment == {"ALSA_CARD": "UACDemoV10"}


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda b: b.write("/etc/group", b.read("/etc/group").replace("input", "x")), 1, "G input"),
        (lambda b: b.kernel.bus.chips.pop(0x21), 1, "0x21 (seats 4, 5, 6)"),
        (lambda b: (b.data / "dev/i2c-1").unlink(), 1, "I2C is off"),
        (lambda b: b.kernel.press(9, "red"), 1, "Seat 9's red button is down"),
        (lambda b: b.write("/proc/bus/input/devices", 'N: Name="keys"'), 1, "No touch screen"),
        (lambda b: b.write(files.UNIT, "Environment=ALSA_CARD=Old"), 1, "speaker is gone"),
        (lambda b: setattr(b, "restarts", 3), 1, "journalctl"),
        (lambda b: b.drivers.update(panel=(False, "kmsdrm not available")), 1, "not available"),
        (lambda b: b.drivers.update(sound=(False, "no device")), 1, "USB speaker"),
        (lambda b: (b.data / "espeak-ng").unlink(), 1, "apt install espeak-ng"),
        (lambda b: (b.data / "espeak-ng").write_text("#!/bin/sh\n"), 1, "cannot speak en, sv, nb"),
        (lambda b: b.write("/proc/mounts", "overlayroot / overlay rw 0 0"), 1, "overlay"),
        (lambda b: (b.data / "settings.toml").write_text("volume = 11"), 2, "from 0 to 10"),
        (lambda b: (b.data / "settings.toml").write_text("wiring = nope"), 2, "header5"),
    ],
)
def test_each_fault_is_found_with_its_mend(box, spoil, status, message):
    spoil(box)
    got, (fault,) = box.check()
    assert got == status
    assert message in fault


def test_a_speaker_that_is_new_since_the_install_is_played_on(pi, monkeypatch):
    monkeypatch.setenv("ALSA_CARD", "Old")
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    cards.prefer_usb_speaker(pi.path(cards.CARDS))
    assert os.environ["ALSA_CARD"] == "Old"
    pi.plug_in_speaker()
    cards.prefer_usb_speaker(pi.path(cards.CARDS))
    assert os.environ["ALSA_CARD"] == "UACDemoV10"


def slow_bus(box):
    box.write("/proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4")
    box.write(boot_config.PATH, "#core_freq_min=500\n")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (slow_bus, "40 kHz"),
        (lambda b: b.write("/sys/class/backlight/10-0045/brightness", "31"), "may not dim 10-0045"),
        (lambda b: b.write("/proc/bus/input/devices", "H: Handlers=mouse0 event2"), "a mouse was"),
        (lambda b: b.path("/proc/asound/card2/usbid").unlink(), "no USB speaker"),
        (lambda b: setattr(b, "is_root", True), "without sudo"),
        (lambda b: setattr(b, "restarts", 0), "The game is running"),
        (lambda b: (b.data / "settings.toml").unlink(), "None is chosen"),
    ],
)
def test_what_does_not_stop_a_game_is_a_note(box, spoil, message):
    box.plug_in_speaker()
    spoil(box)
    assert box.check() == (0, [])
    (note,) = [row["text"] for row in box.findings if row["verdict"] == "note"]
    assert message in note


def test_the_notes_go_once_the_installer_has_been(box):
    box.plug_in_speaker()
    slow_bus(box)
    boot_config.hold_clock(box, True)
    box.write(files.UNIT, "Environment=SDL_VIDEODRIVER=kmsdrm ALSA_CARD=UACDemoV10\n")
    box.write("/etc/group", box.read("/etc/group").replace(":900:", f":{os.getgid()}:"))
    box.write("/sys/class/backlight/10-0045/brightness", "31")
    box.path("/sys/class/backlight/10-0045/brightness").chmod(0o664)
    box.check()
    assert {row["verdict"] for row in box.findings} == {"ok"}


def test_a_wiring_that_will_surprise_has_notes(box):
    box.active = True
    (box.data / "w.toml").write_text("[[seat]]\nblue_button = 5\nred_button = 6\nbuzzer = 14")
    (box.data / "settings.toml").write_text("wiring = w.toml\nring = [1, 2]")
    box.check()
    assert "serial console holds high" in str(box.findings)
    assert "ring names port 2" in str(box.findings)


def test_a_header_that_cannot_be_opened_is_a_fault(box, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    (box.data / "settings.toml").write_text("wiring = header5")
    status, (fault,) = box.check()
    assert status == 1
    assert "python3-lgpio" in fault


def test_a_folder_that_cannot_hold_games_is_a_fault(box, capsys):
    assert main(["check", "--data", str(box.data / "espeak-ng/games")]) == 1
    assert "Games cannot be saved" in capsys.readouterr().out


@pytest.mark.parametrize(("model", "status"), [(b"good", 0), (b"damaged", 1)])
def test_an_installed_voice_is_made_to_speak(box, stand_in_piper, model, status):
    put_voice(box.data / "voices/en", model=model)
    assert box.check()[0] == status
    assert "en_US-test-low" in box.findings[-1]["text"]


def test_a_voice_for_any_other_language_is_made_to_speak_too(box, stand_in_piper):
    put_voice(box.data / "voices/da", "da_DK-test-low", b"damaged")
    assert box.check()[0] == 1
    assert "da_DK-test-low" in box.findings[-1]["text"]


def test_speech_is_tried_for_a_translation_in_the_data_folder(tmp_path, pi):
    need("espeak-ng")
    (tmp_path / "texts").mkdir()
    for code in "da", "se":
        (tmp_path / f"texts/{code}.toml").write_text(f'language = "{code}"')
    found = [finding.text for finding in media.speech(tmp_path, pi)]
    assert found[1] == "espeak-ng speaks da"
    assert found[2].startswith("se has no voice")


@pytest.mark.parametrize(("platform", "tool"), [("win32", "winget"), ("darwin", "brew")])
def test_another_system_gets_advice_of_its_own(box, monkeypatch, platform, tool):
    box.write("/proc/device-tree/model", "")
    box.drivers = {"window": (False, "no display"), "sound": (False, "no device")}
    (box.data / "espeak-ng").unlink()
    monkeypatch.setattr(media, "sys", SimpleNamespace(platform=platform))
    for name in "getuid", "getgid", "getgroups":
        monkeypatch.delattr(os, name)
    assert box.check() == (0, [])
    advice = " ".join(row["text"] for row in box.findings)
    assert f"{tool} install" in advice
    assert "sudo" not in advice


def test_the_pins_of_a_running_game_are_left_alone(box):
    box.active = True
    assert box.check() == (0, [])
    assert main(["check", "--handsets", "--wiring", "expanders21"]) == 2
    assert box.kernel.bus.bits == 0


def test_trying_the_handsets_names_a_press_and_answers_it():
    rig = MockRig(WIRINGS["mixed"])
    rig.press(2, "blue")
    (down,) = run(rig.handsets, 0, 0.1)
    assert check.answer(rig.handsets, down, 0.1) == "seat 2: blue (0x20:A0)"
    rig.handsets.step(0.1)
    assert lit(rig) == [(2, Line.BLUE_LED), (2, Line.BUZZER)]
    (up,) = run(rig.handsets, 0.1, 11)
    assert check.answer(rig.handsets, up, 11) == "seat 2: blue is stuck"
    rig.handsets.step(11)
    assert lit(rig) == []


def test_a_damaged_store_is_a_fault_and_is_left_as_it_is(tmp_path, capsys):
    (store := tmp_path / "games.sqlite3").write_bytes(b"junk" * 2000)
    assert main(["check", "--data", str(tmp_path)]) == 1
    assert "games.sqlite3 is damaged" in " ".join(capsys.readouterr().out.split())
    assert store.read_bytes() == b"junk" * 2000

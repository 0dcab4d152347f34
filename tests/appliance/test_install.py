import argparse
import re
import subprocess
from pathlib import Path

import pytest

from console.appliance import boot_config, files
from console.appliance.machine import Machine, StepFailed
from console.commands import install as command
from console.errors import BadInput
from console.settings import read_settings
from tests.conftest import need

DATA = "/home/ada/.local/share/nattbord"


@pytest.fixture
def install(pi, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "ada")
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return lambda *words: command.install(parser.parse_args(words), pi)


def test_one_command_makes_a_fresh_pi_boot_into_the_game(pi, install):
    pi.plug_in_speaker()
    assert install("--wiring", "Expanders21") == 0
    assert (pi.enabled, pi.root_owns_venv, pi.config["i2c"]) == (True, False, "0")
    assert pi.packages >= {"libgl1", "libegl1", "libgles2", "libgbm1", "libgl1-mesa-dri", "polkitd"}
    assert pi.packages >= {"espeak-ng", "fontconfig", "fonts-droid-fallback"}
    assert read_settings(pi.path(DATA)).wiring == "expanders21"
    assert f"chown -h ada: {DATA}/settings.toml" in pi.ran
    unit = pi.read(files.UNIT)
    assert set(unit.splitlines()) >= {
        "User=ada",
        "SupplementaryGroups=video render input audio gpio i2c",
        "Environment=SDL_VIDEODRIVER=kmsdrm ALSA_CARD=UACDemoV10",
        "Type=notify",
        "WatchdogSec=10",
        "Restart=always",
        "RuntimeDirectory=nattbord",
        "WorkingDirectory=/run/nattbord",
    }
    assert re.search(f'^ExecStopPost=".*/nattbord" off --data "{DATA}"$', unit, re.M)


def test_the_voices_are_fetched_last_and_as_the_user_unless_told_not_to(pi, install):
    install("--no-voice")
    assert not any(" voice " in command for command in pi.ran)
    install()
    assert re.fullmatch(f"runuser -u ada -- .*/nattbord voice --all --data {DATA}", pi.ran[-1])


def test_an_install_succeeds_without_its_voices(pi, install, capsys):
    pi.failing = "voice"
    assert install() == 0
    assert pi.enabled
    assert "espeak-ng speaks instead" in capsys.readouterr().err


def test_the_user_may_power_off_and_nothing_else(pi, install):
    install()
    assert re.findall('"(.*?)"', pi.read(files.POWER_RULE)) == [
        "ada",
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
    ]


def test_a_dry_run_lists_the_very_steps_and_changes_nothing(pi, install, capsys):
    before = pi.files()
    assert install("--wiring", "header5", "--dry-run") == 0
    assert (pi.files(), pi.ran) == (before, [])
    listed = [line.strip() for line in capsys.readouterr().out.splitlines()[1:]]
    install("--wiring", "header5")
    assert capsys.readouterr().err.replace("nattbord: ", "").splitlines() == listed


def test_a_second_run_does_nothing(pi, install):
    install("--wiring", "expanders21")
    before, pi.ran = pi.files(), []
    assert install("--wiring", "expanders21") == install() == 0
    assert (pi.files(), pi.ran) == (before, [])


def test_interfaces_follow_the_wiring_and_undo_puts_them_back(pi, install, capsys):
    pi.config["spi"] = "0"
    config, before = dict(pi.config), pi.files()
    install("--wiring", "header5", "--no-voice")
    assert pi.config == config | {"spi": "1", "serial_cons": "1"}
    install("--wiring", "expanders21", "--no-voice")
    assert pi.config == config | {"i2c": "0"}
    assert install("--undo") == 0
    assert (pi.config, pi.enabled) == (config, False)
    assert pi.files().keys() - before.keys() == {pi.path(DATA) / "settings.toml"}
    install("--undo")
    assert "Nothing to undo" in capsys.readouterr().out


@pytest.mark.parametrize("failing", ["update", "do_i2c", "off", "enable"])
def test_a_run_that_fails_can_be_run_again_and_undone(pi, install, failing, capsys):
    config, pi.failing = dict(pi.config), failing
    assert install("--wiring", "expanders21") == 1
    assert f"{failing} failed" in capsys.readouterr().err
    assert not pi.enabled
    assert pi.read(files.LOGINS) is None
    pi.failing = None
    assert install("--wiring", "expanders21") == 0
    assert pi.enabled
    install("--undo")
    assert pi.config == config


def boot_with(pi, config):
    path = pi.path(boot_config.PATH)
    path.parent.mkdir(parents=True)
    path.write_bytes(config)
    return path


@pytest.mark.parametrize("ending", [b"\n", b"", b"\r\n# p\xe5 Windows\r\n"])
@pytest.mark.parametrize("leaving", [["--undo"], ["--wiring", "header5"]])
def test_an_idle_pi_4_keeps_its_bus_speed_until_that_is_undone(pi, install, ending, leaving):
    config = b"dtparam=i2c_arm=off\n[all]" + ending
    path = boot_with(pi, config)
    install("--wiring", "expanders21")
    install("--wiring", "expanders21")
    assert path.read_bytes().startswith(config.replace(b"=off", b"=on"))
    assert path.read_bytes().endswith(b"\n[pi4]\ncore_freq_min=500\n[all]\n")
    assert path.read_bytes().count(b"core_freq_min") == 1
    install(*leaving)
    assert path.read_bytes() == config


def test_undo_keeps_what_was_added_to_config_txt_since(pi, install):
    path = boot_with(pi, b"arm_64bit=1")
    install("--wiring", "expanders21")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n") + b"dtoverlay=mine\r\n")
    install("--undo")
    assert path.read_bytes().splitlines() == [b"arm_64bit=1", b"dtoverlay=mine"]


def test_no_login_can_be_opened_behind_the_game(pi, install):
    install()
    assert pi.read(files.LOGINS).splitlines()[-3:] == ["[Login]", "NAutoVTs=0", "ReserveVT=0"]
    assert "Conflicts=getty@tty1.service" in pi.read(files.UNIT)


def test_the_game_has_the_terminal_that_knows_the_keyboards_layout(pi, install):
    install()
    lines = set(pi.read(files.UNIT).splitlines())
    assert lines >= {"StandardInput=tty-force", "TTYPath=/dev/tty1", "StandardOutput=journal"}


def test_the_activity_light_is_still_while_the_game_runs(pi, install):
    install()
    switches = re.findall(
        r"^(\w+)=-\+.*echo (\w+) >/sys/class/leds/ACT/", pi.read(files.UNIT), re.M
    )
    assert switches == [("ExecStartPre", "none"), ("ExecStopPost", "mmc0")]


@pytest.mark.parametrize("pi_os_does", [True, False])
def test_the_video_group_gets_the_backlight_unless_it_has_it(pi, install, pi_os_does):
    if pi_os_does:
        pi.write(files.PI_OS_LIGHT_RULE, "")
    install()
    assert ("chgrp video" in (pi.read(files.LIGHT_RULE) or "")) != pi_os_does


def test_a_group_that_does_not_exist_is_left_out_of_the_unit(pi, install):
    pi.write("/etc/group", "video:x:44:\ninput:x:102:\n")
    install()
    assert "SupplementaryGroups=video input\n" in pi.read(files.UNIT)


@pytest.mark.parametrize(
    ("spoil", "words", "message"),
    [
        (lambda pi: pi.write("/proc/device-tree/model", "A laptop"), [], "not a Raspberry Pi"),
        (lambda pi: setattr(pi, "is_root", False), ["--undo"], "sudo"),
        (lambda pi: pi.config.update(boot_cli="1"), [], "desktop"),
        (lambda pi: None, ["--user", "root"], "must not run as root"),
        (lambda pi: None, ["--user", "bob"], 'no user "bob"'),
        (lambda pi: None, ["--wiring", "header6"], "neither a file nor a preset"),
        (lambda pi: None, ["--data", "/srv/a$b"], "cannot use the path"),
    ],
)
def test_a_refusal_comes_before_any_change(pi, install, spoil, words, message):
    spoil(pi)
    before = pi.files()
    with pytest.raises(BadInput, match=message):
        install(*words)
    assert (pi.files(), pi.ran) == (before, [])


def test_systemd_accepts_the_unit_even_with_an_awkward_path(tmp_path):
    need("systemd-analyze")
    program = tmp_path / "spel på 100%hemma/nattbord"
    program.parent.mkdir()
    program.touch(0o755)
    unit = tmp_path / files.SERVICE
    unit.write_text(files.unit_text("ada", ["video"], program, Path("/srv/my games"), "Device"))
    done = subprocess.run(
        ["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True
    )
    assert (done.returncode, "nattbord" in done.stderr) == (0, False), done.stderr


def test_commands_report_their_failure(tmp_path):
    machine = Machine(tmp_path)
    assert (machine.ask("echo", "0"), machine.ask(str(tmp_path / "gone"))) == ("0", None)
    for program in "false", str(tmp_path / "gone"):
        with pytest.raises(StepFailed, match=program):
            machine.run(program)


def test_a_quiet_command_shows_only_its_errors(tmp_path, capfd):
    Machine(tmp_path).run("sh", "-c", "echo usage; echo why >&2", quiet=True)
    assert tuple(capfd.readouterr()) == ("", "why\n")

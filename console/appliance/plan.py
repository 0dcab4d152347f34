"""Works out the steps that are still needed. Planning changes nothing, which is the dry run."""

import json
import shlex
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from console.appliance import boot_config, files, network_files, radios
from console.appliance.machine import GROUPS, Account, Machine, StepFailed
from console.audio.natural import missing_mb
from console.audio.voices import VOICES
from console.network import HOTSPOT_UUID
from console.settings import FILE_NAME, read_settings, write_settings
from hardware.wiring import Wiring

PACKAGES = (
    *("libgl1", "libegl1", "libgles2", "libgbm1", "libgl1-mesa-dri"),  # SDL loads these for KMSDRM
    *("alsa-utils", "espeak-ng", "fontconfig", "fonts-droid-fallback"),
    "polkitd",  # without it, only root may power off
    *("dnsmasq-base", "rfkill"),  # for a hotspot, and to unblock Bluetooth
)
# raspi-config's name for each interface, and the GPIOs that it takes while it is on.
INTERFACES = {
    "i2c": {2, 3},
    "spi": {7, 8, 9, 10, 11},
    "onewire": {4},
    "serial_cons": {14, 15},
    "serial_hw": {14, 15},
}
ON = "0"  # raspi-config counts like the shell
OFF = "1"


@dataclass(frozen=True)
class Step:
    """One change to the system, and how it is told to the user."""

    text: str
    do: Callable[[], object]


@dataclass(frozen=True)
class Box:
    """What is to be installed, and for whom.

    The service runs as the checkout's owner: nobody else can read a Pi OS home folder.
    """

    account: Account
    checkout: Path
    program: Path
    data: Path
    wiring: Wiring
    remember: str | None = None  # a wiring to write into the settings
    voices: bool = True  # fetch the natural ones


def install_steps(machine: Machine, box: Box) -> list[Step]:
    user = box.account.name
    groups = [group for group in GROUPS if group in machine.groups()]  # a missing one is fatal
    unit = files.unit_text(user, groups, box.program, box.data, machine.usb_speaker())
    steps = [
        *_give_back(machine, box),
        *_packages(machine),
        *_remember_wiring(machine, box),
        *_switch(machine, wanted_interfaces(box.wiring)),
        *_hold_clock(machine, bool(box.wiring.expanders)),
        *_write(machine, files.POWER_RULE, files.power_rule_text(user)),
        *_write(machine, files.PADS_RULE, files.PADS_RULE_TEXT),
        *_open_radios(machine, user),
    ]
    if not machine.path(files.PI_OS_LIGHT_RULE).exists():
        steps += _write(machine, files.LIGHT_RULE, files.LIGHT_RULE_TEXT)
    new_unit = list(_write(machine, files.UNIT, unit))
    if new_unit or machine.ask("systemctl", "is-enabled", files.SERVICE) != "enabled":
        # A service that its user cannot start would take the login prompt and show nothing.
        trial = ("runuser", "-u", user, "--", str(box.program), "off", "-h")
        steps.append(Step(f"try the game as {user}", partial(machine.run, *trial, quiet=True)))
        steps += new_unit
        steps.append(_command(machine, "systemctl", "daemon-reload"))
        # Not --now: starting it would end the login that this may be typed in.
        steps.append(_command(machine, "systemctl", "enable", files.SERVICE))
    # Late, so that an install that fails leaves every login as it was.
    steps += _write(machine, files.LOGINS, files.LOGINS_TEXT)
    steps += _write(machine, files.KEY_BURST, files.KEY_BURST_TEXT)
    if not radios.restart_keys_are_off(machine):  # --force, since a first boot leaves a link there
        steps.append(_command(machine, "systemctl", "mask", "--force", files.RESTART_KEYS))
    steps += _voices(machine, box)  # it cannot fail the install, and may be cut short
    return steps


def undo_steps(machine: Machine) -> list[Step]:
    steps = list(_remove(machine, files.LOGINS))
    if machine.path(files.KEY_BURST).exists():
        steps.append(_command(machine, "systemctl", "unmask", files.RESTART_KEYS))
        steps += _remove(machine, files.KEY_BURST)
    if machine.path(files.UNIT).exists():
        steps.append(_command(machine, "systemctl", "disable", "--now", files.SERVICE))
        steps += _remove(machine, files.UNIT)
        steps.append(_command(machine, "systemctl", "daemon-reload"))
    steps += _remove(machine, files.POWER_RULE)
    steps += _remove(machine, files.LIGHT_RULE)
    steps += _remove(machine, files.PADS_RULE)
    steps += _hold_clock(machine, False)
    steps += _switch(machine, {})
    steps += _close_radios(machine)
    return steps


def wanted_interfaces(wiring: Wiring) -> dict[str, str]:
    used = set(wiring.header_pins)
    wanted = {name: OFF for name, gpios in INTERFACES.items() if gpios & used}
    return wanted | ({"i2c": ON} if wiring.expanders else {})


def _command(machine: Machine, *command: str) -> Step:
    return Step(shlex.join(command), partial(machine.run, *command))


def _write(machine: Machine, path: str, text: str) -> Iterator[Step]:
    if machine.read(path) != text:
        yield Step(f"write {path}", partial(machine.write, path, text))


def _remove(machine: Machine, path: str) -> Iterator[Step]:
    if machine.read(path) is not None:
        yield Step(f"remove {path}", machine.path(path).unlink)


def _hold_clock(machine: Machine, wanted: bool) -> Iterator[Step]:
    if boot_config.exists(machine) and boot_config.holds_clock(machine) != wanted:
        verb = "set" if wanted else "remove"
        text = f"{verb} core_freq_min=500 for a Pi 4 in {boot_config.PATH}"
        yield Step(text, partial(boot_config.hold_clock, machine, wanted))


def _open_radios(machine: Machine, user: str) -> Iterator[Step]:
    for path, text in network_files.wanted(user).items():
        yield from _write(machine, path, text)
    if radios.bluetooth_is_blocked(machine):
        yield from _write(machine, network_files.WAS_BLOCKED, network_files.WAS_BLOCKED_TEXT)
        yield _command(machine, "rfkill", "unblock", "bluetooth")


def _close_radios(machine: Machine) -> Iterator[Step]:
    for path in network_files.wanted(user=""):
        yield from _remove(machine, path)
    if machine.path(network_files.WAS_BLOCKED).exists():
        yield _command(machine, "rfkill", "block", "bluetooth")
        yield from _remove(machine, network_files.WAS_BLOCKED)
    if radios.has_a_hotspot(machine):  # last, since this may be typed over it
        yield _command(machine, "nmcli", "connection", "delete", "uuid", HOTSPOT_UUID)


def _give_back(machine: Machine, box: Box) -> Iterator[Step]:
    """Under sudo, ./run makes .venv as root, and its owner could never update it."""
    checkout = str(box.checkout)
    user = box.account.name
    owned = machine.ask("stat", "-c", "%u", checkout) == str(box.account.uid)
    if owned and machine.ask("find", checkout, "-user", "root", "-print", "-quit"):
        yield _command(machine, "chown", "-hR", "--from=root", f"{user}:", checkout)


def _packages(machine: Machine) -> Iterator[Step]:
    states = machine.ask("dpkg-query", "-W", "-f=${Package} ${db:Status-Status}\\n", *PACKAGES)
    present = (states or "").splitlines()
    if missing := [name for name in PACKAGES if f"{name} installed" not in present]:
        yield _command(machine, "apt-get", "update")
        yield _command(machine, "apt-get", "install", "-y", "--no-install-recommends", *missing)


def _voices(machine: Machine, box: Box) -> Iterator[Step]:
    """As the user, who can then mend or replace them from the screen."""
    data = machine.path(box.data)
    if box.voices and any(missing_mb(data, language) for language in VOICES):
        as_user = ("runuser", "-u", box.account.name, "--", str(box.program))
        step = _command(machine, *as_user, "voice", "--all", "--data", str(box.data))
        yield Step(step.text, partial(_try_voices, step))


def _try_voices(step: Step) -> None:
    try:
        step.do()
    except StepFailed:
        text = "a natural voice is missing. espeak-ng speaks instead, and the screen offers it."
        print(f"nattbord: {text}", file=sys.stderr)


def _remember_wiring(machine: Machine, box: Box) -> Iterator[Step]:
    """In the settings and not in the unit, so that `check` and the game agree."""
    data = machine.path(box.data)
    user = box.account.name
    settings = read_settings(data)
    if box.remember is None or box.remember == settings.wiring:
        return
    if not data.is_dir():
        yield _command(machine, "runuser", "-u", user, "--", "mkdir", "-p", str(box.data))
    yield Step(
        f'set wiring = "{box.remember}" in {box.data / FILE_NAME}',
        # The order round the table was that of the old wiring's ports.
        partial(write_settings, data, wiring=box.remember, ring=()),
    )
    yield _command(machine, "chown", "-h", f"{user}:", str(box.data / FILE_NAME))


def _switch(machine: Machine, wanted: dict[str, str]) -> Iterator[Step]:
    """Switches what is wanted, and puts back what an earlier run switched and is not."""
    before = _record(machine)
    record = dict(before)
    switches = []
    for name, state in (before | wanted).items():
        now = machine.ask("raspi-config", "nonint", f"get_{name}")
        if now != state:
            record.setdefault(name, ON if state == OFF else OFF)
            switches.append(_command(machine, "raspi-config", "nonint", f"do_{name}", state))
    if record != before:  # first, so that a run that is cut short can be undone
        yield from _write(machine, files.RECORD, json.dumps(record))
    yield from switches
    kept = {name: state for name, state in record.items() if name in wanted}
    if not kept:
        yield from _remove(machine, files.RECORD)
    elif kept != record:
        yield from _write(machine, files.RECORD, json.dumps(kept))


def _record(machine: Machine) -> dict[str, str]:
    try:
        record = json.loads(machine.read(files.RECORD) or "{}")
        return {name: record[name] for name in INTERFACES if record.get(name) in (ON, OFF)}
    except (ValueError, AttributeError):
        return {}

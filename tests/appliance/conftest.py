import re
import sys

import pytest

from console.appliance import boot_config, files, network_files
from console.appliance.machine import GROUPS, Machine, StepFailed
from console.audio.voices import VOICES, piper_folder
from console.network import HOTSPOT_UUID
from tests.audio.conftest import put_voice


class ScratchPi(Machine):
    """A fresh Pi OS Lite in a scratch folder. It acts its commands out, and runs none."""

    is_root = True

    def __init__(self, root):
        super().__init__(root)
        self.write("/proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
        self.write("/etc/passwd", "root:x:0:0::/root:/bin/sh\nada:x:1000:1000::/home/ada:/bin/sh\n")
        self.write("/etc/group", "".join(f"{g}:x:{900 + n}:ada\n" for n, g in enumerate(GROUPS)))
        self.config = dict.fromkeys(["i2c", "spi", "onewire", "serial_hw"], "1")
        self.config |= {"serial_cons": "0", "boot_cli": "0"}
        self.packages = {"alsa-utils"}
        self.enabled = self.active = False
        self.restarts = None  # a number while the service is starting
        self.root_owns_venv = True
        self.failing = None
        self.ran = []
        self.masked = self.hotspot = False
        self.stopped = set()  # of the system's own services

    def ask(self, *command):
        match command:
            case "raspi-config", "nonint", name:
                return self.config[name.removeprefix("get_")]
            case "dpkg-query", *_:
                return "\n".join(f"{name} installed" for name in self.packages)
            case "systemctl", "is-enabled", files.RESTART_KEYS:
                return "masked" if self.masked else "alias"
            case "systemctl", "is-active", ("NetworkManager" | "bluetooth") as name:
                return "inactive" if name in self.stopped else "active"
            case "nmcli", *_, "show":
                return HOTSPOT_UUID if self.hotspot else ""
            case "nmcli", *_, "permissions":
                answer = "yes" if self.read(network_files.RULE) else "auth"
                return "\n".join(f"{right}:{answer}" for right in network_files.RIGHTS)
            case "systemctl", "is-enabled", _:
                return "enabled" if self.enabled else "disabled"
            case "systemctl", "show", "-P", "NRestarts", _:
                return str(self.restarts)
            case "systemctl", "is-active", _ if self.restarts is not None:
                return "activating"
            case "systemctl", "is-active", _:
                return "active" if self.active else "inactive"
            case "stat", *_:
                return "1000"
            case "find", checkout, *_:
                return f"{checkout}/.venv" if self.root_owns_venv else ""
        pytest.fail(f"unexpected question {command}")

    def run(self, *command, quiet=False):
        if self.failing in command:
            raise StepFailed(f"{self.failing} failed")
        self.ran.append(" ".join(command))
        if "-h" in command[-1:] and not quiet:
            print("usage:", file=sys.stderr)
        match command:
            case "raspi-config", "nonint", name, state:
                self.config[name.removeprefix("do_")] = state
                self.edit_config(name, state)
            case "apt-get", "install", *names:
                self.packages |= set(names)
            case "systemctl", ("enable" | "disable") as verb, *_:
                self.enabled = verb == "enable"
            case "runuser", *_, "voice", "--all", "--data", data:
                piper_folder(self.path(data) / "voices").mkdir(parents=True)
                for language in VOICES:
                    put_voice(self.path(data) / "voices" / language)
            case "systemctl", ("mask" | "unmask") as verb, *_:
                self.masked = verb == "mask"
            case "rfkill", verb, "bluetooth":
                self.write("/sys/class/rfkill/rfkill0/soft", "1\n" if verb == "block" else "0\n")
            case "nmcli", "connection", "delete", *_:
                self.hotspot = False
            case "chown", "-hR", *_:
                self.root_owns_venv = False

    def edit_config(self, name, state):
        """Like raspi-config, it changes the line where it stands."""
        path = self.path(boot_config.PATH)
        if name == "do_i2c" and path.exists():
            line = b"i2c_arm=on" if state == "0" else b"i2c_arm=off"
            path.write_bytes(re.sub(rb"i2c_arm=\w+", line, path.read_bytes()))

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def fit_radios(self, blocked=False):
        self.write("/sys/class/net/wlan0/wireless/none", "")
        self.write("/sys/class/bluetooth/hci0/none", "")
        self.write("/sys/class/rfkill/rfkill0/type", "bluetooth\n")
        self.write("/sys/class/rfkill/rfkill0/soft", f"{int(blocked)}\n")
        self.write("/usr/sbin/dnsmasq", "")
        self.write("/boot/firmware/cmdline.txt", "rootwait cfg80211.ieee80211_regdom=SE\n")

    def plug_in_speaker(self):
        for card, name, parts in (
            (0, "vc4hdmi0", ["pcm0p/info"]),
            (1, "Camera", ["usbid", "pcm0c/info"]),
            (2, "UACDemoV10", ["usbid", "pcm0p/info"]),
        ):
            for part in "id", *parts:
                self.write(f"/proc/asound/card{card}/{part}", f"{name}\n")


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path / "root")

"""Finds the wiring, and opens the real handsets."""

import atexit
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import assets
from console.errors import BadInput
from console.folders import cache_root, callers_folders
from console.settings import Settings
from hardware.handsets import Handsets
from hardware.wiring import BuzzerKind, Wiring, WiringError
from hardware.wiring_file import read_preset, read_wiring, wiring_text

PRESETS = ("header5", "buttons12", "expanders21", "touch")
ENDINGS = [known for known in signal.Signals if known.name in ("SIGHUP", "SIGQUIT", "SIGTERM")]
MODEL = Path("/proc/device-tree/model")


def preset_file(name: str) -> Path | None:
    name = name.strip().lower()
    return assets.path("wiring", f"{name}.toml") if name in PRESETS else None


def load_wiring(preset_or_file: str, *, real: bool = False) -> Wiring:
    """A preset's mock handsets have motors. The `real` ones have whatever their maker fitted."""
    if preset := preset_file(preset_or_file):
        wiring = read_preset(preset)
        motors = dict.fromkeys(wiring.unknown_buzzers, BuzzerKind.MOTOR)
        return wiring if real else wiring.with_buzzers(motors)
    path = os.path.expanduser(preset_or_file)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise BadInput(
            f'The wiring "{preset_or_file}" is neither a file nor a preset. '
            f"Check the name, or use one of: {', '.join(PRESETS)}."
        )
    try:
        return read_wiring(path)
    except WiringError as error:
        raise BadInput(str(error)) from None


def chosen_wiring(flag: str | None, data: Path, settings: Settings) -> str | None:
    """A file named in the settings is looked for beside them, wherever the box was started."""
    if flag:
        return flag
    if settings.wiring:
        if preset_file(settings.wiring) or settings.wiring.startswith("~"):
            return settings.wiring
        return str(data / settings.wiring)
    own = data / "wiring.toml"
    return str(own) if os.path.exists(own) else None  # noqa: PTH110


def on_pi() -> bool:
    try:
        return b"Raspberry Pi" in MODEL.read_bytes()
    except OSError:
        return False


def open_real(wiring: Wiring) -> Handsets:
    """Raises HardwareError, saying why. All outputs go off when the program ends."""
    from hardware.real import open_handsets

    handsets = open_handsets(wiring)
    atexit.register(handsets.close)
    for ending in ENDINGS:  # by default they would end the program without running `atexit`
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    if wiring.handsets:
        # If it cannot be written, `off` still has the wiring file to go by.
        with suppress(OSError), callers_folders():
            note = wiring_in_use()
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(wiring_text(wiring), encoding="utf-8")
    return handsets


def wiring_in_use() -> Path:
    """A copy of the wiring last opened, so that `off` works even if the original is broken."""
    return cache_root() / "wiring-in-use.toml"

"""The system's files and commands, in one place, so that tests can use a scratch root."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from console.audio import cards
from console.disk import write_whole

GROUPS = ("video", "render", "input", "audio", "gpio", "i2c")


class StepFailed(Exception):
    """A command of the system failed, or a file of it could not be written."""


@dataclass(frozen=True)
class Account:
    """A user of the system."""

    name: str
    uid: int
    home: Path


class Machine:
    """The computer that is being installed or checked."""

    def __init__(self, root: Path = Path("/")) -> None:
        self.root = root

    def path(self, absolute: str | Path) -> Path:
        return self.root / Path(absolute).relative_to("/")

    def read(self, absolute: str) -> str | None:
        try:
            return self.path(absolute).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return None

    def write(self, absolute: str, text: str) -> None:
        path = self.path(absolute)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text, 0o644)

    def ask(self, *command: str) -> str | None:
        """What a command that changes nothing prints, or None if it cannot be run."""
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, errors="replace", timeout=30
            )
        except (OSError, subprocess.TimeoutExpired):
            return None
        return done.stdout.strip()

    def run(self, *command: str, quiet: bool = False) -> None:
        """A quiet command shows only its errors."""
        unasked = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        output = subprocess.DEVNULL if quiet else 2
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, env=unasked)
        except OSError as error:
            raise StepFailed(f"{command[0]} cannot be run: {error.strerror}") from None
        if done.returncode:
            raise StepFailed(f"{shlex.join(command)} ended with status {done.returncode}")

    @property
    def model(self) -> str:
        return self.read("/proc/device-tree/model") or ""

    @property
    def is_pi(self) -> bool:
        return "Raspberry Pi" in self.model

    @property
    def is_root(self) -> bool:
        return hasattr(os, "geteuid") and os.geteuid() == 0

    def accounts(self) -> list[Account]:
        rows = self._table("/etc/passwd", 7)
        return [Account(row[0], int(row[2]), Path(row[5])) for row in rows]

    def groups(self) -> dict[str, int]:
        return {row[0]: int(row[2]) for row in self._table("/etc/group", 4)}

    def usb_speaker(self) -> str | None:
        return cards.usb_speaker(self.path(cards.CARDS))

    def _table(self, absolute: str, width: int) -> list[list[str]]:
        rows = [line.split(":") for line in (self.read(absolute) or "").splitlines()]
        return [row for row in rows if len(row) == width and row[2].isdecimal()]

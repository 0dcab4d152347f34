"""Follows a headless game: the trace, the narration and the screenshots."""

import io
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from console.box import Box
from console.stage import Follower
from console.words.wording import Utterance


class Trace(Follower):
    """Pin rows are read off the mock pins themselves."""

    def __init__(self, box: Box) -> None:
        self.rows: list[dict[str, Any]] = []
        self._box = box

    def phase(self, now: float, name: str) -> None:
        self._add(now, "phase", name=name)

    def line(self, now: float, line: Utterance) -> None:
        self._add(now, "say", text=line.text)

    def phone_frame(self, seat: int, size: int, message: dict[str, Any]) -> None:
        self._add(self._box.stage.now, "phone", seat=seat, bytes=size, message=message)

    def read_pins(self) -> None:
        for port, line, on in self._box.ports.rig.changes() if self._box.ports.rig else ():
            self._add(self._box.stage.now, "pin", seat=port, line=str(line), on=on)

    def rumble(self, seat: int, on: bool) -> None:
        """As SDL has told a virtual pad's motor."""
        self._add(self._box.stage.now, "pin", seat=seat, line="buzzer", on=on)

    def write(self, file: TextIO) -> None:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in self.rows)

    def _add(self, now: float, kind: str, **facts: object) -> None:
        self.rows.append({"t": round(now, 3), "kind": kind, **facts})


class Narration(Follower):
    """The spoken lines as prose, with names that are read out gathered on one line."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._called: list[str] = []

    def phase(self, now: float, name: str) -> None:
        self.flush()
        if name not in ("lobby", "verdict"):
            print(f"\n{int(now) // 60}:{int(now) % 60:02}  {self._box.texts(f'phase.{name}')}")

    def line(self, now: float, line: Utterance) -> None:
        if line.aside:
            self._called.append(line.text)
        else:
            self.flush()
            print(f"    {line.text}")

    def flush(self) -> None:
        if self._called:
            print(f"    {' … '.join(self._called)}")
            self._called = []


class Screenshots(Follower):
    """A PNG of the table screen for each new prompt or announcement."""

    def __init__(self, box: Box, folder: Path, size: tuple[int, int]) -> None:
        import pygame

        from console.screen.painter import Painter

        self._box, self._folder = box, folder
        self._painter, self._surface = Painter(size), pygame.Surface(size, depth=32)
        self._phase, self._taken, self._due = "lobby", 0, False

    @staticmethod
    def places(folder: Path) -> list[Path]:
        """Where pictures may land: under a new name, or over those of an earlier run."""
        return [folder / "*.png", *_pictures_in(folder)]

    def older(self) -> int:
        """How many pictures of an earlier run lie among this one's."""
        return len(_pictures_in(self._folder)) - self._taken

    def phase(self, now: float, name: str) -> None:
        self._phase = name

    def beat(self) -> None:
        self._due = True

    def take(self) -> None:
        import pygame

        if self._due:
            self._due, self._taken = False, self._taken + 1
            self._painter.paint(self._surface, self._box.picture()._replace(progress=1.0))
            pygame.image.save(self._surface, png := io.BytesIO(), "png")  # so faults are OSErrors
            (self._folder / f"{self._taken:04}-{self._phase}.png").write_bytes(png.getvalue())


def _pictures_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.glob("[0-9][0-9][0-9][0-9]*-*.png"))
    return []

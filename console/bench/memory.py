"""Memory over a long evening. Run as a program of its own, so that nothing else is counted."""

import json
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import pygame

from console.audio.loudspeaker import open_speaker
from console.bench.live import full_lobby
from console.bench.rig import deal, mock_box
from console.loop.headless import run_headless
from console.store import open_store

GAMES = 100
SETTLED = 20


def megabytes(process: Path = Path("/proc/self"), *, peak: bool = False) -> float:
    """Resident memory, with that of the speech process. The kernel keeps the peak. Linux only."""
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    own = int(status.get("VmHWM" if peak else "VmRSS", "0").split()[0]) / 1024
    children = [pid for task in process.glob("task/*/children") for pid in task.read_text().split()]
    return own + sum(megabytes(Path("/proc", pid), peak=peak) for pid in children)


def main() -> None:
    pygame.display.init()
    with (
        TemporaryDirectory() as data,
        closing(open_speaker(Path(data), "en", 7)) as speaker,
        closing(open_store(Path(data), threaded=False)) as store,
    ):
        box = mock_box(store=store)
        window = full_lobby(box, (1280, 720))
        lobby = megabytes()
        # The real speaker cannot follow virtual time, so it is woken once and then left open.
        speaker.cover(True)
        speaker.say(f"The time is {monotonic():.0f}.")
        while speaker.speaking():
            speaker.tick(monotonic())
            sleep(0.02)
        steps = count()
        sizes: list[float] = []

        def draw_now_and_then() -> None:
            """All of the first game of each kind, and one step in a hundred of the others."""
            if len(sizes) < len(box.games) or next(steps) % 100 == 0:
                window.draw()

        for game in range(GAMES):
            lap, place = divmod(game, len(box.games))
            name = list(box.games)[place]
            deal(box, name, 7 if lap % 5 else box.games[name].sizes[-1])
            run_headless(box, draw_now_and_then)
            sizes.append(megabytes())
        peak = megabytes(peak=True)
    print(json.dumps([max(sizes[:SETTLED]), max(sizes), lobby, peak]))


if __name__ == "__main__":
    main()

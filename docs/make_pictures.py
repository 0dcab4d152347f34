"""Draws docs/pictures/scenes.png and reveal.gif from games played by bots.

Run it from the project's root: python -m docs.make_pictures
"""

# mypy: allow-untyped-calls
# The games are played by the tests' own party, which has no annotations.

from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image  # comes with matplotlib

from console.scenes import AnyRing, Picture, Ring
from console.screen.painter import Painter
from tests.console.gallery import EVERYDAY, deal
from tests.console.party import Party

FOLDER = Path(__file__).parent / "pictures"
SIZE = (800, 480)
FRAME = 0.08  # seconds

OTHERS: dict[str, dict[str, list[str]]] = {
    "voyage": {"roles": ["seer", "mutineer", "sailor", "lookout", "mimic", "sailor", "mutineer"]},
    "midnight": {
        "roles": ["seer", "werewolf", "thief", "villager", "trickster", "servant", "hunter"],
        "middle": ["werewolf", "villager", "villager"],
    },
}

Frames = list[tuple[Picture, Ring]]


def rings(game: str, screen: str) -> Frames:
    party = Party(screen=screen)
    frames: Frames = []
    if game in ("mafia", "traitor"):
        deal(party, game, 9)
    else:
        party.deal(game, **OTHERS[game], names=EVERYDAY[:7])
    while not party.box.finished:
        picture = party.wait(FRAME).box.picture()
        if isinstance(picture.scene, AnyRing):
            frames.append((picture, picture.scene))
    return frames


def image(painter: Painter, picture: Picture) -> Image.Image:
    surface = pygame.Surface(SIZE, depth=32)
    painter.paint(surface, picture)
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))


def fullest(frames: Frames, wanted: Callable[[Ring], object]) -> Picture:
    found = [frame for frame in frames if frame[0].subtitle and wanted(frame[1])]
    picture, _ = max(reversed(found), key=lambda frame: len(frame[1].arrows))
    return picture._replace(progress=1.0)


def last_talk(frames: Frames) -> Picture:
    return [picture for picture, ring in frames if ring.board][-1]._replace(progress=1.0)


def main() -> None:
    painter = Painter(SIZE)
    mafia = rings("mafia", "upright")
    traitor = rings("traitor", "flat")
    voyage = rings("voyage", "upright")
    midnight = rings("midnight", "upright")
    best = [
        fullest(mafia, lambda ring: ring.mood == "dawn" and ring.emblem == "sun"),
        fullest(mafia, lambda ring: ring.mood == "death" and ring.animation == "fall"),
        fullest(mafia, lambda ring: ring.animation == "count"),
        last_talk(traitor),
        last_talk(voyage),
        fullest(midnight, lambda ring: ring.mood == "night"),
    ]
    sheet = Image.new("RGB", (2 * 808 - 8, 3 * 488 - 8))
    for n, picture in enumerate(best):
        sheet.paste(image(painter, picture), (n % 2 * 808, n // 2 * 488))
    sheet.save(FOLDER / "scenes.png", optimize=True)

    death = next(n for n, (_, ring) in enumerate(mafia) if ring.mood == "death")
    clip = [picture for picture, _ in mafia[death - round(4 / FRAME) : death + round(7 / FRAME)]]
    first, *rest = (image(painter, picture).resize((480, 288)) for picture in clip)
    first.save(FOLDER / "reveal.gif", save_all=True, append_images=rest, duration=80, loop=0)


if __name__ == "__main__":
    main()

"""Every kind of scene, gathered by playing. `python -m tests.console.gallery DIR [LANGUAGE]`
draws them with contact sheets, and `--strip` draws a game of each kind beside its lines."""

import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pygame

from console.games import GAMES
from console.history.recap import recap
from console.lobby.history import scoreboard, tell_recap
from console.menus.story import pages_of
from console.scenes import AnyRing, Card, Menu, Picture, actions
from console.screen import palette
from console.screen.painter import Painter
from console.screen.text import block
from tests.console.lobby_tour import leaf
from tests.console.party import Party

LONGEST = [f"{'W' * 18}{n:02}" if n % 2 else f"Åsa-Märta Løvstrøm{n:02}" for n in range(21)]
LONGEST[2:8:2] = ["Владимир Ŋŧ", "محمد علي", "美咲 שרה अनु"]
EVERYDAY = [
    "Åsa", "Björn", "Kjell", "Søren", "Ingrid", "Göran", "Siv", "Tor", "Maja", "Leif", "Anne-Marie",
    "Nils", "Solveig", "Per", "Liv", "Ulf", "Tuva", "Emil", "Frøya", "Ola", "Alva",
]  # fmt: skip


MAFIA = ["mafia", "angel", "priest", "kurt", "detective", "sheriff", "mafia"]
TRAITOR = ["loyal", "head", "loyal", "loyal", "loyal", "traitor", "loyal", "traitor"]
WIRINGS = dict.fromkeys(GAMES, "expanders21") | {"traitor": "header5"}


def deal(party, game, seats, names=EVERYDAY):
    if game not in ("mafia", "traitor"):
        cast = list(GAMES[game].set_up(seats).cast)
        middle = {"middle": cast[-3:]} if cast[seats:] else {}
        return party.deal(game, cast[:seats], names=list(names[:seats]), **middle)
    special, rest = (MAFIA, "villager") if game == "mafia" else (TRAITOR, "loyal")
    roles = (special + [rest] * seats)[:seats]
    return party.deal(game, roles, names=list(names[:seats]))


@cache
def pictures(language, names=tuple(LONGEST)):
    """One picture of each kind, by name."""
    found = {}

    def party(*args):
        made = Party(*args, language=language)
        made.watchers.append(lambda: _keep(found, made, names))
        return made

    _wander(party().open())
    for game, wiring in WIRINGS.items():
        played = deal(party(wiring), game, GAMES[game].sizes[-1], names).play_out()
        story = recap(played.box.store.game(played.sitting.id), played.box.texts)
        ballots = [page for chapter in story for page in pages_of(chapter) if page.bars]
        for page in ballots[:2]:
            found[f"ballot-{game}-{len(page.bars)}"] = Picture(page)
        _after_the_game(played)
    return found


def _after_the_game(party):
    """The short story, and for one game the scores, the best moments and the champion."""
    box = party.box
    box.start(tell_recap(box, party.sitting.id))
    leaf(party.wait(0.1))
    if party.match.setup.game.name == "voyage":  # its lines hold the most names
        box.start(scoreboard(box, 1))
        party.wait(0.1).tap("crown").until(lambda: party.scene.emblem == "laurel")


def _wander(party, taps=150):
    """Through the lobby, by whatever has been tapped least."""
    tapped = Counter()
    for _ in range(taps):
        party.aim()
        offered = [one for one in actions(party.scene) if not one.startswith(_AVOIDED)]
        if offered:
            action = min(offered, key=lambda one: tapped[one.partition(":")[0]])
            tapped[action.partition(":")[0]] += 1
            party.tap(action)


_AVOIDED = ("power", "language", "solo", "start", "deal", "practise", "voice", "fetch", "phones")


def _keep(found, party, names):
    picture = party.box.picture()._replace(progress=1.0)
    if picture == getattr(party, "last_picture", None):
        return
    party.last_picture, scene = picture, picture.scene
    title = getattr(scene, "headline", getattr(scene, "title", ""))
    for name in (*names, *party.box.texts.each("bot_names")):
        title = title.replace(name, "")
    kind = [
        picture.game if isinstance(scene, Menu) or getattr(scene, "board", None) else "",
        type(scene).__name__,
        re.sub(r"\d+", "", title),
        getattr(scene, "emblem", ""),
    ]
    kind += sorted({action.partition(":")[0] for action in actions(scene)} - {"pause", "seat"})[:4]
    if isinstance(scene, Card):
        kind += [str("\n" in scene.text)]
    kind += [getattr(scene, "mood", ""), str(bool(getattr(scene, "arrows", ())))]
    kind += [str(scene.eyes is None), str(bool(picture.warning))]
    if isinstance(scene, Menu | AnyRing):
        kind.append(str(bool(getattr(scene, "balance", None) and scene.balance.share)))
    # Of two of a kind, the one with more to fit in.
    found["-".join(kind)] = max(picture, found.get("-".join(kind), picture), key=_wordiness)


def _wordiness(picture):
    return len(repr(picture))


def draw(folder, language="en", size=(800, 480), names=tuple(EVERYDAY), per_sheet=8):
    folder.mkdir(parents=True, exist_ok=True)
    painter, shots = Painter(size), []
    for number, (name, picture) in enumerate(pictures(language, names).items()):
        shots.append(pygame.Surface(size, depth=32))
        painter.paint(shots[-1], picture)
        pygame.image.save(
            shots[-1], folder / f"{number:03}-{re.sub(r'[^a-zA-Z_]+', '-', name)[:50]}.png"
        )
    for start in range(0, len(shots), per_sheet):
        sheet = pygame.Surface((2 * size[0] + 8, (size[1] + 8) * per_sheet // 2))
        sheet.fill("grey40")
        for n, shot in enumerate(shots[start : start + per_sheet]):
            sheet.blit(shot, (n % 2 * (size[0] + 8), n // 2 * (size[1] + 8)))
        pygame.image.save(sheet, folder / f"sheet-{start // per_sheet:02}.png")


def film(game, seats, language="en", **settings):
    """A whole game, as the picture at the start of each line."""
    party = Party(language=language, **settings)
    frames = []

    def watch():
        picture = party.box.picture()._replace(progress=1.0)
        if picture.subtitle and (not frames or frames[-1][1].subtitle != picture.subtitle):
            frames.append((party.stage.now, picture))

    party.watchers.append(watch)
    deal(party, game, seats).play_out()
    return frames


def strip(folder, language="en", across=4, down=6):
    folder.mkdir(parents=True, exist_ok=True)
    painter = Painter((800, 480))
    screen = pygame.Surface((800, 480), depth=32)
    for game in GAMES:
        frames = film(game, 9, language)
        for start in range(0, len(frames), across * down):
            sheet = pygame.Surface((404 * across, 284 * down))
            for n, (now, picture) in enumerate(frames[start : start + across * down]):
                painter.paint(screen, picture)
                corner = pygame.Vector2(n % across * 404, n // across * 284)
                sheet.blit(pygame.transform.smoothscale(screen, (400, 240)), corner)
                said = f"{now:.0f} s: {picture.subtitle}"
                line = block(said, (400, 42), 16, "plain", palette.CREAM, "left")
                sheet.blit(line.surface, corner + pygame.Vector2(0, 241))
            pygame.image.save(sheet, folder / f"{game}-{start // (across * down):02}.png")


if __name__ == "__main__":
    folder, *language = (word for word in sys.argv[1:] if word != "--strip")
    (strip if "--strip" in sys.argv else draw)(Path(folder), *language)

"""The games in the box, built in and installed. No other module of the console imports one."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import assets
from engine.game import Game
from engine.mafia import Mafia
from engine.midnight import Midnight
from engine.traitor import Traitor
from engine.voyage import Voyage

if TYPE_CHECKING:
    from engine.story import Narrator

GROUP = "nattbord.games"
DEFAULT = Mafia.name  # where a command or a benchmark is given none
GAMES: dict[str, Game] = {}
BROKEN: list[str] = []  # each installed game that is left out, and why


def narrator_of(name: str) -> "Narrator":
    """A game that is no longer installed is told plainly."""
    from engine.story import Narrator

    return GAMES[name].narrator() if name in GAMES else Narrator()


def _folder(game: Game) -> Path:
    return Path(str(sys.modules[type(game).__module__].__file__)).parent


def _add(game: Game) -> None:
    GAMES[game.name] = game
    assets.GAME_FOLDERS[game.name] = _folder(game)


def _any_is_installed() -> bool:
    """Spares most starts importlib.metadata, which is slow to import."""
    for folder in sys.path:
        with suppress(OSError):
            names = os.listdir(folder or ".")  # noqa: PTH208 (pathlib takes twice as long)
            if any(_lists_a_game(f"{folder or '.'}/{n}") for n in names if n.endswith("-info")):
                return True
    return False


def _lists_a_game(info: str) -> bool:
    with suppress(OSError), open(f"{info}/entry_points.txt", "rb") as file:  # noqa: PTH123
        return GROUP.encode() in file.read()
    return False


def _add_installed() -> None:
    from importlib.metadata import EntryPoint, distributions

    from console.words.vetting import vetted

    points: dict[str, EntryPoint] = {}
    for package in distributions():
        try:
            points |= {point.value: point for point in package.entry_points.select(group=GROUP)}
        except (OSError, TypeError, ValueError) as error:
            BROKEN.append(f"{package.name} is passed over: its entry points are damaged: {error}")
    for value, point in sorted(points.items()):
        try:
            game = point.load()
            if not (isinstance(game, type) and issubclass(game, Game)):
                raise TypeError("it is no subclass of engine.game.Game")
            if game.name in GAMES:
                raise ValueError(f"the name {game.name!r} is taken")
            _add(vetted(made := game(), _folder(made)))
        except (Exception, SystemExit) as error:  # whatever a stranger's code does
            BROKEN.append(f"{point.name} ({value}) is left out: {type(error).__name__}: {error}")


_add(Traitor())
_add(Mafia())
_add(Voyage())
_add(Midnight())
if _any_is_installed():
    _add_installed()

"""Texts, emblems, sounds, wiring presets and the service unit, and where each game has its own."""

import re
from functools import cache
from pathlib import Path

GAME_FOLDERS: dict[str, Path] = {}  # by the game's name, in the order of the title screen
# Not through importlib.resources, which takes longer to import than these files take to read.
_HERE = Path(__file__).parent


def path(*parts: str) -> Path:
    return _HERE.joinpath(*parts)


def folders(game: str) -> list[Path]:
    """Where to look, in order. A game never gets another's; with no game, any may answer."""
    if not game:
        return [_HERE, *GAME_FOLDERS.values()]
    return [GAME_FOLDERS[game], _HERE] if game in GAME_FOLDERS else [_HERE]


def art(name: str, game: str = "") -> Path:
    """A game may have a landscape of its own, under a common one's name."""
    files = (folder / "art" / f"{name}.svg" for folder in folders(game))
    return next(file for file in files if file.exists())


def emblem(name: str, game: str = "") -> Path:
    """A name with no picture gets a star. `GAME/NAME` is that game's, whichever is in view."""
    return _find_emblem(name, game) or path("emblems", "star.svg")


def has_emblem(name: str, game: str = "") -> bool:
    return _find_emblem(name, game) is not None


def _find_emblem(name: str, game: str) -> Path | None:
    if "/" in name:
        game, _, name = name.partition("/")
    return next(filter(None, (emblems_in(folder).get(name) for folder in folders(game))), None)


@cache
def emblems_in(folder: Path) -> dict[str, Path]:
    """An alias stands for a picture in the same folder, or for a common one."""
    import tomllib  # late: the speech process is the smaller without it

    own = {file.stem: file for file in folder.glob("emblems/*.svg")}
    listed = folder / "emblems" / "aliases.toml"
    aliases = tomllib.loads(listed.read_text("utf-8-sig")) if listed.exists() else {}
    return own | {name: own.get(to) or path(f"emblems/{to}.svg") for name, to in aliases.items()}


def symbol_id(picture: Path) -> str:
    """Its name on a page. The first picture of a name keeps it, and any other adds its game."""
    if emblem(picture.stem) == picture:
        return picture.stem
    game = next(name for name, folder in GAME_FOLDERS.items() if folder == picture.parent.parent)
    return f"{game}-{picture.stem}"


def symbol(picture: Path, prefix: str = "") -> str:
    """An emblem for a page to use many times, in the size and colour of each place of use."""
    _, _, drawing = " ".join(picture.read_text(encoding="utf-8").split()).partition("<svg")
    drawing = f'<symbol id="{prefix}{symbol_id(picture)}"{drawing}'.replace("svg>", "symbol>")
    return re.sub(r' (xmlns|width|height|fill)="[^"]*"', "", drawing)

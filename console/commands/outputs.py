"""The one guard that keeps a command's output off everything that the box keeps."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

import assets
from console.errors import BadInput
from console.folders import cache_root, data_folder
from console.handsets.wiring import chosen_wiring, preset_file
from console.settings import salvage_settings
from console.store import files

_GAMES = (f"{files.NAME}*", "games.damaged-*")  # names that are refused in any folder
_IN_THE_DATA_FOLDER = {
    **dict.fromkeys(_GAMES, "where games are saved"),
    "settings.toml*": "where the settings are kept",
    "pads.json*": "where the learnt pads are kept",
    "wiring.toml": "the wiring",
    "*buzzers.toml": "where the kinds of the buzzers are kept",
    "nattbord.log*": "the log",
    "setups": "where the saved setups are kept",
    "texts": "where the translations are kept",
    "voices": "where the voices are kept",
    "voices.lock": "the lock on the voices",
}

Kept = tuple[Path, str]  # a file, or a folder with all that is in it; and what it is


def guard_outputs(
    outputs: Iterable[tuple[str, Path | None]],
    data: Path | None = None,
    *,
    wiring: str | None = None,
    inputs: Sequence[Path] = (),
) -> None:
    """Raises BadInput if an output, given by its flag, would land on a kept file or an input."""
    given = [(flag, path) for flag, path in outputs if path is not None]
    if not given:
        return
    folders = _data_folders(data, (path for _, path in given))
    kept = [*_kept(folders, wiring), *((path, "this command's input") for path in inputs)]
    names = {mark: what for path, what in kept for each in _tree(path) for mark in _marks(each)}
    for flag, path in given:
        if what := _landing(path, folders, names):
            raise BadInput(f"{flag} cannot write {path}: that is {what}. Choose another name")
        names |= dict.fromkeys(_marks(path), f"written by {flag}")


def _data_folders(data: Path | None, outputs: Iterable[Path]) -> list[Path]:
    """Also one that no flag names, if an output leads into it and it holds a store."""
    around = {folder for path in outputs for folder in _way_to(path)}
    with_games = [folder for folder in around if os.path.lexists(folder / files.NAME)]
    return [data_folder(data), data_folder(), *with_games]


def _kept(folders: Sequence[Path], wiring: str | None) -> Iterator[Kept]:
    yield cache_root(), "in the box's cache"
    yield assets.path(), "a part of Nattbord"
    wirings = [wiring]
    for folder in dict.fromkeys(folders):
        wirings.append(chosen_wiring(None, folder, salvage_settings(folder)[0]))
        with suppress(OSError):
            yield from ((path, what) for path in folder.iterdir() if (what := _what(path.name)))
    for name in filter(None, wirings):
        yield preset_file(name) or Path(os.path.expanduser(name)), "the wiring"  # noqa: PTH111


def _landing(path: Path, folders: Sequence[Path], names: Mapping[object, str]) -> str | None:
    """What the output would overwrite, or take the place of."""
    homes = {mark for folder in folders for mark in _marks(folder)}
    for place in _way_to(path):
        for mark in _marks(place):
            if mark in names:
                return names[mark]
        is_at_home = homes.intersection(_marks(place.parent))
        if what := _what(place.name, _IN_THE_DATA_FOLDER if is_at_home else _GAMES):
            return what
    if homes.intersection(_marks(path)) and not os.path.lexists(path):
        return "the data folder"
    return None


def _what(name: str, patterns: Iterable[str] = _IN_THE_DATA_FOLDER) -> str | None:
    """In any case of letters, since many disks do not tell them apart."""
    return next((_IN_THE_DATA_FOLDER[p] for p in patterns if fnmatch(name.casefold(), p)), None)


def _way_to(path: Path) -> list[Path]:
    """Where a write really lands, and the folders around that place."""
    real = Path(os.path.realpath(path))
    return [real, *real.parents]


def _marks(path: Path) -> list[object]:
    """What all names of one file share. None for a device, which a write does not replace."""
    try:
        status = path.stat()
    except OSError:
        return [os.path.realpath(path)]
    return [(status.st_dev, status.st_ino)] if path.is_file() or path.is_dir() else []


def _tree(path: Path) -> Iterator[Path]:
    yield path
    for parent, folders, names in os.walk(path):
        yield from (Path(parent, name) for name in folders + names)

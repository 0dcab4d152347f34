"""Where the box keeps its files."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_ROOT = 0
_HOMES = {"XDG_DATA_HOME": ".local/share", "XDG_CACHE_HOME": ".cache"}


class _Caller(NamedTuple):
    """The user who typed sudo."""

    uid: int
    gid: int
    home: Path


def data_folder(chosen: Path | None = None) -> Path:
    """Saved games, settings, the wiring and the log: `--data`, or the platform's folder."""
    if chosen is not None:
        return chosen
    from platformdirs import user_data_path

    return user_data_path("nattbord", appauthor=False)


def cache_root() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("nattbord", appauthor=False)


@contextmanager
def callers_folders(*also_written: Path) -> Iterator[None]:
    """Under sudo, makes the data and cache folders those of the user who typed it.

    The program stays root, which `off` may need for the pins. What it has made in those folders,
    or in `also_written`, is handed to the user at the end.
    """
    caller = _caller()
    with ExitStack() as stack:
        if caller is not None:
            for name, path in _homes(caller).items():
                if not os.environ.get(name):
                    os.environ[name] = str(path)  # platformdirs goes by these, whoever asks it
                    stack.callback(os.environ.pop, name)
            for folder in (data_folder(), cache_root(), *also_written):
                stack.enter_context(_handed_over(folder.absolute(), caller))
        yield


def _caller() -> _Caller | None:
    if sys.platform == "win32" or os.geteuid() != _ROOT:
        return None
    import pwd

    try:
        account = pwd.getpwnam(os.environ["SUDO_USER"])
    except KeyError:
        return None
    return _Caller(account.pw_uid, account.pw_gid, Path(account.pw_dir))


def _homes(caller: _Caller) -> dict[str, Path]:
    if sys.platform == "darwin":  # there sudo keeps the user's home
        return {}
    return {name: caller.home / folder for name, folder in _HOMES.items()}


@contextmanager
def _handed_over(folder: Path, caller: _Caller) -> Iterator[None]:
    """Leaves alone a folder that is not the user's to begin with, such as one under /srv."""
    lineage = [folder, *folder.parents]
    missing = [path for path in lineage if not os.path.lexists(path)]
    nearest = lineage[len(missing)]
    is_callers = folder.is_relative_to(caller.home) or nearest.lstat().st_uid == caller.uid
    try:
        yield
    finally:
        if is_callers:
            for path in (*missing, *_tree(folder)):
                with suppress(OSError):  # it was never made, or its disk knows no owners
                    if path.lstat().st_uid == _ROOT:
                        os.lchown(path, caller.uid, caller.gid)


def _tree(folder: Path) -> Iterator[Path]:
    """The folder and all in it. Links inside it are not followed."""
    yield folder
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            yield Path(parent, name)

import gc
import os
import shutil
import signal
from tempfile import mkdtemp

import pytest
from hypothesis import settings

import console.games  # noqa: F401 (it tells `Texts` and `assets` where the games' folders are)

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# A run that is started in the background ignores Ctrl+C, and so would the programs that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """A game keeps long traces, which the collector would look through over and over."""
    gc.freeze()
    gc.set_threshold(100_000, 5, 5)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Apart from pytest's numbered folders, all of which it lists to make one more."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def private_home(homes, monkeypatch):
    """No test may touch the real saved games or the real speech cache."""
    home = mkdtemp(dir=homes)
    for kind in ("DATA", "CACHE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", f"{home}{os.sep}{kind.lower()}")


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Whatever network this machine is on, no test may listen there."""
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [])


@pytest.fixture(autouse=True)
def quick_meter(monkeypatch):
    """Or the lobby's balance meter would play hundreds of games at each setup that a test sees."""
    monkeypatch.setattr("console.lobby.balance.GAMES", 25)


def need(program):
    """Skips a test on a PC that lacks the program, and fails it in CI."""
    if shutil.which(program) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


@pytest.fixture(autouse=True)
def unplug_the_pads():
    from tests.pads.models import OPEN

    with OPEN:
        yield

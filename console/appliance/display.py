"""The one way to open the display. The game and `check` both come through here."""

import os
import warnings
from pathlib import Path

import pygame

CONNECTORS = Path("/sys/class/drm")
UNSEEN = ("offscreen", "dummy", "evdev")  # drivers that draw into memory
_DESKTOP_TAKES = (16, 80)  # a window's frame, its title bar and a task bar
# For a screen with no desktop, such as the box's.
_BARE_SCREEN = {
    "SDL_RENDER_DRIVER": "opengles2",  # SDL's own choice needs libGL, and is silent without it
    "SDL_RENDER_VSYNC": "1",  # asynchronous flips garble the official display
}


def open_display(full_screen: bool) -> str | None:
    """None, or why there is no display. What the user has set for SDL is left as it is."""
    on_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if full_screen and not on_desktop:  # else SDL would silently draw off-screen
        os.environ.setdefault("SDL_VIDEODRIVER", "kmsdrm")
        if panel := _panel():  # on a Pi 5 it has a card of its own
            os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", panel[0])
    try:
        pygame.display.init()
    except pygame.error as error:
        return str(error)
    driver = pygame.display.get_driver()
    if driver in UNSEEN and os.environ.get("SDL_VIDEODRIVER") != driver:
        pygame.display.quit()
        return "no screen was found"
    if driver.lower() == "kmsdrm":
        for name, value in _BARE_SCREEN.items():
            os.environ.setdefault(name, value)
    return None


def fill_display() -> pygame.Surface:
    """Takes the whole display, at the size that it has. The touch panel goes before HDMI."""
    sizes = [f"{width}x{height}" for width, height in pygame.display.get_desktop_sizes()]
    panel = _panel()
    place = sizes.index(panel[1]) if panel and panel[1] in sizes else 0
    return pygame.display.set_mode((0, 0), pygame.FULLSCREEN, display=place)


def _panel() -> tuple[str, str] | None:
    """The number of its card, and its size as in "800x480"."""
    for modes in sorted(CONNECTORS.glob("card*-DSI-*/modes")):
        if sizes := modes.read_text("ascii").split():  # none, where nothing is plugged in
            return modes.parent.name.partition("-")[0].removeprefix("card"), sizes[0]
    return None


def open_window(size: tuple[int, int], least: tuple[int, int] = (1, 1)) -> pygame.Surface:
    """Neither size is let past the edge of any display."""
    least = _fitted(least)
    width, height = _fitted(size)
    size = (max(width, least[0]), max(height, least[1]))
    screen = pygame.display.set_mode(size, pygame.RESIZABLE)
    own_window().minimum_size = least
    return screen


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    driver = pygame.display.get_driver().lower()
    if driver in UNSEEN:
        return size
    across, down = (0, 0) if driver == "kmsdrm" else _DESKTOP_TAKES
    width, height = size
    for display in pygame.display.get_desktop_sizes():
        width = min(width, display[0] - across)
        height = min(height, display[1] - down)
    return width, height


def own_window() -> pygame.Window:
    """The window that is open. `pygame.display` itself cannot give it a least size."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return pygame.Window.from_display_module()

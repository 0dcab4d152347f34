import os

import pygame
import pytest

from console.appliance import display
from console.appliance.display import fill_display, open_display


@pytest.mark.parametrize(
    ("driver", "own", "hints"),
    [
        ("KMSDRM", {}, {"SDL_RENDER_DRIVER": "opengles2", "SDL_RENDER_VSYNC": "1"}),
        (
            "KMSDRM",
            {"SDL_RENDER_VSYNC": "0"},
            {"SDL_RENDER_DRIVER": "opengles2", "SDL_RENDER_VSYNC": "0"},
        ),
        ("x11", {}, {}),
    ],
)
def test_a_bare_screen_is_drawn_with_gles_and_vsync(monkeypatch, driver, own, hints):
    monkeypatch.setattr(os, "environ", dict(own))
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    assert open_display(full_screen=False) is None
    assert os.environ == hints


@pytest.mark.parametrize(("modes", "card", "place"), [("720x1280\n", "2", 1), ("", None, 0)])
def test_the_panel_goes_before_hdmi(monkeypatch, tmp_path, modes, card, place):
    for name, text in ("card1-HDMI-A-1", "1920x1080\n"), ("card2-DSI-1", modes):
        (tmp_path / name).mkdir()
        (tmp_path / name / "modes").write_text(text)
    monkeypatch.setattr(display, "CONNECTORS", tmp_path)
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": "dummy"})
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080), (720, 1280)])
    monkeypatch.setattr(pygame.display, "set_mode", lambda size, flags, display: display)
    assert open_display(full_screen=True) is None
    assert (os.environ.get("SDL_KMSDRM_DEVICE_INDEX"), fill_display()) == (card, place)

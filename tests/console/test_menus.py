"""The menus as they are drawn at 800×480, with 21 seats."""

from dataclasses import replace
from functools import cache

import pygame
import pytest

from console.scenes import Balance, Button, Keyboard, Menu, Picture, Title
from console.screen import palette
from console.screen.painter import Painter, lay_out
from console.screen.text import block
from tests.console.lobby_tour import menus
from tests.console.party import Party
from tests.console.test_screens import faults

pytestmark = pytest.mark.slow

SIZE = (800, 480)
# The least height of a capital, in pixels.
INSTRUCTION = 17
LABEL = 14
NOTE = 12


@cache
def capitals(size):
    letter = block("H", (400, 400), size, "plain", palette.CREAM, "left")
    return letter.surface.get_bounding_rect(128).height


def least_heights(scene):
    if isinstance(scene, Title):
        return {scene.motto: INSTRUCTION} | {game.label: INSTRUCTION for game in scene.games}
    if isinstance(scene, Keyboard):
        keys = [key for row in scene.keys for key in row]
        return dict.fromkeys([scene.title, *(key.label for key in keys)], INSTRUCTION)
    heights = {item.note: NOTE for item in scene.items}
    heights |= {item.label: NOTE for item in scene.items if scene.columns > 2}  # under a picture
    heights |= {scene.balance.caption: NOTE} if scene.balance else {}
    heights |= {item.label: INSTRUCTION for item in scene.items if item.label.endswith(".")}
    return heights | {scene.title: INSTRUCTION, scene.text: INSTRUCTION}


def too_small(picture):
    least = least_heights(picture.scene)
    sprites = [piece.sprite for piece in lay_out(picture, SIZE).pieces if piece.sprite.text]
    largest = {sprite.text: sprite.size for sprite in sorted(sprites, key=lambda s: s.size)}
    for text, size in largest.items():
        if capitals(size) < least.get(text, LABEL):
            yield f"{text}: {capitals(size)} px"


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
def test_every_menu_can_be_read_and_touched(language):
    pictures = menus(Party(language=language), to_the_end=language == "sv")
    assert len(pictures) > 40
    found = {fault for each in pictures for fault in (*too_small(each), *faults(each, SIZE))}
    assert found == set()


def test_the_check_finds_an_instruction_that_has_shrunk():
    assert list(too_small(Picture(Menu(title="", text="Many words. " * 80))))


def title(languages=3, tools=4):
    scene = Party("touch", language="sv").open().scene
    names = ["Dansk", "Davvisámegiella", "Deutsch", "English", "Íslenska", "Norsk", "Suomi"] * 2
    return replace(
        scene,
        languages=tuple(Button(f"language:{n}", names[n]) for n in range(languages)),
        tools=(
            Button("resume", "Fortsätt", "resume", lit=True),
            *(Button(f"tool:{n}", emblem="gear") for n in range(tools)),
        ),
    )


@pytest.mark.parametrize("languages", [1, 5, 7, 12])
def test_the_title_holds_many_languages_beside_a_waiting_game(languages):
    assert list(faults(Picture(title(languages, tools=5)), SIZE)) == []


def columns_of(colour, scene):
    """Where on the screen, from left to right, a long run of this colour lies."""
    surface = pygame.Surface(SIZE, depth=32)
    Painter(SIZE).paint(surface, Picture(scene))
    mask = pygame.mask.from_threshold(surface, colour, (1, 1, 1, 255))
    return max(mask.get_bounding_rects(), key=lambda rect: rect.width)


def test_each_side_s_share_of_the_balance_bar_lies_under_its_name():
    scene = Menu(title="", balance=Balance("Town 80 %", "Mafia 20 %", 0.8, ""))
    blue = columns_of(palette.BLUE, scene)
    red = columns_of(palette.RED, scene)
    assert blue.right < red.left
    assert blue.width / (blue.width + red.width) == pytest.approx(0.8, abs=0.01)
    placed = {piece.sprite.text: piece.rect for piece in lay_out(Picture(scene), SIZE).pieces}
    assert blue.left - 5 < placed["○ Town 80 %"].left < blue.left + 5
    assert red.right - 5 < placed["Mafia 20 % ✕"].right < red.right + 5


def test_the_balance_gives_the_left_side_its_own_share():
    party = Party().open().tap("game:mafia").press(1).press(2).press(3).press(4).press(5)
    party.tap("next", "change_roles", "cast:mafia:+").until(lambda: party.scene.balance.share)
    balance = party.wait(1).scene.balance
    assert balance.share < 0.4
    assert balance.left == f"The town {round(100 * balance.share)} %"


def test_a_progress_bar_grows_from_the_left():
    bars = [columns_of(palette.GOLD, Menu(title="", done=done)) for done in (0.25, 1, 7)]
    assert bars[0].left == bars[1].left
    assert bars[0].width / bars[1].width == pytest.approx(0.25, abs=0.01)
    assert bars[2] == bars[1]


def test_a_switch_shows_its_state_by_the_side_of_its_knob():
    def knob(on):
        scene = Menu(title="", items=(Button("gentle", "Gentle", on=on),))
        pieces = lay_out(Picture(scene), SIZE).pieces
        return next(piece.rect for piece in pieces if piece.rect.size == (30, 30))

    assert knob(True).left > knob(False).right

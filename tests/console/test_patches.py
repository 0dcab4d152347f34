"""A frame that is patched looks exactly like one that is painted whole."""

from dataclasses import replace

import pygame
import pytest
from pygame import Rect

from console.scenes import Arrow, Chip, Picture, Ring
from console.screen import patches
from console.screen.painter import Painter, animation_of
from tests.console.gallery import deal
from tests.console.party import Party

pytestmark = pytest.mark.slow

SIZE = (500, 300)
SCREEN = Rect((0, 0), SIZE)
RING = Ring(chips=tuple(Chip(name) for name in "ABCDEFG"), headline="A")


def every_picture(game):
    """Each new picture of a game and its replay, and each animation at three stages."""
    party, seen = Party(), []

    def watch():
        picture = party.box.picture()._replace(progress=1.0)
        if picture not in seen[-1:]:
            if getattr(picture.scene, "animation", ""):
                seen.extend(picture._replace(progress=progress) for progress in (0.1, 0.6))
            seen.append(picture)

    party.watchers.append(watch)
    deal(party, game, 8).play_out()
    return seen


def first_difference(pictures, degrees):
    patcher, painter = Painter(SIZE, degrees), Painter(SIZE, degrees)
    patched, whole = (pygame.Surface(SIZE[::-1] if degrees else SIZE, depth=32) for _ in range(2))
    for picture in pictures:
        patcher.repaint(patched, picture)
        painter.paint(whole, picture)
        if patched.get_buffer().raw != whole.get_buffer().raw:
            return picture
    return None


@pytest.mark.parametrize(("game", "degrees"), [("mafia", 90), ("traitor", 0)])
def test_through_a_whole_game(game, degrees):
    pictures = every_picture(game)
    assert {"arrows", "win"} <= set(map(animation_of, pictures))
    assert first_difference(pictures, degrees) is None


def test_arrows_between_any_two_seats_leave_nothing_behind():
    pictures = [
        Picture(replace(RING, arrows=(Arrow(source, target),)), progress=progress)
        for source in range(1, 8)
        for target in range(1, 8)
        for progress in (0.05, 0.3, 1.0)
    ]
    assert first_difference(pictures, 90) is None


def test_a_dimmed_screen_is_dimmed_once():
    pictures = [
        Picture(RING, subtitle=said, dimmed=dimmed)
        for said, dimmed in [("one", False), ("one", True), ("two", True), ("two", False)]
    ]
    assert first_difference(pictures, 0) is None


def test_a_new_subtitle_leaves_the_rest_of_the_screen_alone():
    painter, surface = Painter(SIZE), pygame.Surface(SIZE, depth=32)
    painter.repaint(surface, Picture(RING, subtitle="one"))
    surface.set_at((1, 1), "magenta")
    painter.repaint(surface, Picture(RING, subtitle="two"))
    assert surface.get_at((1, 1)) == pygame.Color("magenta")
    painter.forget()
    painter.repaint(surface, Picture(RING, subtitle="two"))
    assert surface.get_at((1, 1)) != pygame.Color("magenta")


def test_two_things_that_swap_layers_are_drawn_again():
    marks = [("a", (0, 0, 9, 9)), ("b", (5, 5, 9, 9))]
    assert patches.between(marks, marks, SCREEN) == []
    assert patches.between(marks, marks[::-1], SCREEN) == [SCREEN]

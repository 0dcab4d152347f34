"""The short cuts in making a sprite give the pixels that the long way gives."""

import io

import pygame
import pytest

import assets
from console.screen import palette, sprites


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize("size", [(300, 72), (72, 300), (30, 200), (20, 20), (37, 38)])
@pytest.mark.parametrize(("line", "radius"), [(2.25, 15), (6, 21), (1.5, 0)])
def test_a_panel_made_from_its_corners_is_the_panel_drawn_whole(size, line, radius):
    width, height = size
    svg = (
        f'<svg width="{width}" height="{height}"><rect x="{line / 2}" y="{line / 2}" '
        f'width="{width - line}" height="{height - line}" rx="{radius}" fill="#102030" '
        f'stroke="#f0c040" stroke-width="{line}"/></svg>'
    )
    whole = pygame.image.load(io.BytesIO(svg.encode()), ".svg")
    made = sprites.panel(size, (0x10, 0x20, 0x30), (0xF0, 0xC0, 0x40), line, radius).surface
    assert seen(made) == pytest.approx(seen(whole), abs=2)


def seen(image):
    """On grey, since the colour of a clear pixel does not matter."""
    ground = pygame.Surface(image.size, depth=32)
    ground.fill("grey50")
    ground.blit(image)
    return list(pixels(ground))


@pytest.mark.parametrize("ink", [palette.GOLD, palette.RED])
def test_an_emblem_has_its_files_shape_in_the_ink_asked_for(ink):
    drawn = pixels(pygame.image.load_sized_svg(assets.emblem("candle"), (90, 90)))
    made = pixels(sprites.emblem("candle", 90, ink).surface)
    assert made[3::4] == drawn[3::4]
    assert set(zip(made[0::4], made[1::4], made[2::4], strict=True)) == {ink}


def test_coverage_counts_a_soft_pixel_for_less_light_than_value():
    image = pygame.Surface((4, 1), pygame.SRCALPHA)
    for x, alpha in enumerate([0, 255, 255, 128]):
        image.set_at((x, 0), (9, 9, 9, alpha))
    assert sprites.Sprite(image).coverage == pytest.approx((2.502, 2.220), abs=0.001)

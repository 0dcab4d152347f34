"""What lies behind a scene with open eyes: a pool of light, and a landscape for each mood."""

from functools import cache, lru_cache
from math import cos, pi, sin
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from console.scenes import AnyRing, Card, Mood, Scene
from console.screen import palette, sprites
from console.screen.easel import Easel
from console.screen.palette import Colour


class Ground(NamedTuple):
    """The colours at the edge and in the middle, and what is drawn on them."""

    colours: tuple[Colour, Colour]
    landscape: str = ""
    ornament: str = ""
    rays: bool = False


GROUNDS: dict[Mood, Ground] = {
    "": Ground(palette.CANDLE),
    "candle": Ground(palette.CANDLE, ornament="rosette"),
    "day": Ground(palette.DAY, "skyline"),
    "night": Ground(palette.NIGHT, "skyline", "stars"),
    "dawn": Ground(palette.DAWN, "skyline", rays=True),
    "suspense": Ground(palette.SUSPENSE),
    "death": Ground(palette.DEATH, "churchyard"),
    "saved": Ground(palette.SAVED, rays=True),
    "good": Ground(palette.GOOD, "skyline", rays=True),
    "evil": Ground(palette.EVIL, "flames"),
    "odd": Ground(palette.ODD, ornament="rosette", rays=True),
}
_ORNAMENT_TINTS = {"rosette": (0, 0, 0, 70), "stars": (200, 210, 255, 150)}
_SMALL = (320, 192)  # the light is drawn at this size, and stretched
_RAYS = 18
_SHADOW = (0, 0, 0, 120)


def mood_of(scene: Scene) -> Mood:
    if isinstance(scene, Card):
        return "day"
    if not isinstance(scene, AnyRing):
        return ""
    if scene.mood:
        return scene.mood
    if scene.night:
        return "night"
    return "day" if scene.mirrored else "candle"


def paint(surface: Surface, easel: Easel, mood: Mood, game: str) -> None:
    ground = GROUNDS[mood]
    light = easel.turn(_light(ground.colours, ground.rays))
    pygame.transform.smoothscale(light, surface.size, surface)
    if ground.ornament:
        surface.blit(*_ornament(easel, ground.ornament))
    if ground.landscape:
        _paint_landscape(surface, easel, ground.landscape, game)


@lru_cache(maxsize=len(_ORNAMENT_TINTS))
def _ornament(easel: Easel, name: str) -> tuple[Surface, Rect]:
    whole = Rect((0, 0), easel.size)
    side = round(min(whole.size) * 0.74)
    size = (side, side) if name == "rosette" else whole.size
    image = sprites.art(name, size, _ORNAMENT_TINTS[name]).surface
    return _packed(easel.turn(image)), easel.rect(image.get_rect(center=whole.center))


def _paint_landscape(surface: Surface, easel: Easel, name: str, game: str) -> None:
    """Shapes on the horizon, and the earth below it."""
    width, height = easel.size
    earth = Rect(0, 0, width, round(height * 0.14)).move_to(bottom=height)
    upright, size, alpha = _shapes(easel, name, game)
    place = upright.move_to(midbottom=earth.midtop)
    surface.blit(sprites.inked(size, alpha, _SHADOW[:3]), easel.rect(place))
    surface.fill([255 - _SHADOW[3]] * 3, easel.rect(earth), pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=3)  # one game's
def _shapes(easel: Easel, name: str, game: str) -> tuple[Rect, tuple[int, int], bytes]:
    """Their upright box, and their turned size and alpha, in a quarter of an image's memory."""
    width = easel.size[0]
    image = sprites.art(name, (width, width // 5), _SHADOW, game).surface
    turned = easel.turn(image)
    return image.get_rect(), turned.size, sprites.alpha_of(turned)


def _packed(image: Surface) -> Surface:
    """SDL then keeps only the pixels that show, so a sky of stars takes next to no memory."""
    image.set_alpha(255, pygame.RLEACCEL)
    return image


def _light(colours: tuple[Colour, Colour], rays: bool) -> Surface:
    light = pygame.transform.smoothscale(_tiny_light(colours), _SMALL)
    if rays:
        light.blit(_shadows_between_rays())
    return light


@cache
def _tiny_light(colours: tuple[Colour, Colour]) -> Surface:
    edge, middle = map(pygame.Color, colours)
    tiny = Surface((40, 24), depth=32)
    for x in range(40):
        for y in range(24):
            distance = ((x - 19.5) / 22) ** 2 + ((y - 11.5) / 14) ** 2
            tiny.set_at((x, y), edge.lerp(middle, 1 / (1 + 2.2 * distance**1.5)))
    return tiny


@cache
def _shadows_between_rays() -> Surface:
    shadows = Surface((2 * _SMALL[0], 2 * _SMALL[1]), pygame.SRCALPHA)
    x, y = shadows.width / 2, shadows.height * 0.42
    for n in range(_RAYS):
        angles = (2 * pi * n / _RAYS, 2 * pi * (n + 0.5) / _RAYS)
        tips = [(x + shadows.width * cos(a), y + shadows.width * sin(a)) for a in angles]
        pygame.draw.polygon(shadows, (0, 0, 0, 62), [(x, y), *tips])
    return pygame.transform.smoothscale(shadows, _SMALL)

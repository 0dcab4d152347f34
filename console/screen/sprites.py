"""Small ready-drawn images, kept for as long as a memory budget allows."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, cos, pi, sin
from pathlib import Path
from typing import Any

import pygame
from pygame import Surface

import assets
from console.screen.palette import Colour

GAMMA = 2.2
_QUIET_ZONE = 4  # modules, as the QR standard asks
_LIGHT = bytes(round(255 * (level / 255) ** GAMMA) for level in range(256))


@dataclass(eq=False, repr=False)
class Sprite:
    """An image, with what the tests and the ballast need to know of it."""

    surface: Surface
    text: str = ""
    ink: Colour | None = None
    size: int = 0  # of the letters, in pixels
    fits: bool = True

    @cached_property
    def coverage(self) -> tuple[float, float]:
        """How many whole pixels of ink it holds: by value, and by the light that they give."""
        alpha = alpha_of(self.surface)
        solid = alpha.count(255)
        soft = alpha.translate(None, b"\0\xff")
        return solid + sum(soft) / 255, solid + sum(soft.translate(_LIGHT)) / 255


def alpha_of(surface: Surface) -> bytes:
    """Several times faster than by pygame.image.tobytes."""
    whole = surface.copy() if surface.get_parent() else surface  # a part has gaps between its rows
    return whole.get_buffer().raw[3::4]


class _Shelf:
    """Sprites within a budget, from which the least recently used go first."""

    def __init__(self, screenfuls: float) -> None:
        self.sprites: dict[Any, Sprite] = {}  # least recently used first
        self._screenfuls = screenfuls
        self._bytes = 0

    def put(self, key: Any, sprite: Sprite) -> None:
        self._bytes += _weight(sprite)
        while self._bytes > self._screenfuls * _screenful and self.sprites:
            self._bytes -= _weight(self.sprites.pop(next(iter(self.sprites))))
        self.sprites[key] = sprite


# Headlines and panels are large and soon gone. On one shelf, they would push out the names.
_lasting = _Shelf(0.7)
_passing = _Shelf(0.3)
_screenful = 4 * 1280 * 720  # bytes


def kept(make: Callable[..., Sprite], *args: Any) -> Sprite:
    key = (make, args)
    for shelf in (_lasting, _passing):
        if sprite := shelf.sprites.pop(key, None):
            shelf.sprites[key] = sprite
            return sprite
    sprite = make(*args)
    (_passing if _weight(sprite) > _screenful / 100 else _lasting).put(key, sprite)
    return sprite


def fit_budget(screen: tuple[int, int]) -> None:
    global _screenful
    _screenful = 4 * max(1280 * 720, screen[0] * screen[1])


def _weight(sprite: Sprite) -> int:
    return 4 * sprite.surface.width * sprite.surface.height + 500


def emblem(name: str, size: int, ink: Colour, game: str = "") -> Sprite:
    return Sprite(inked(*_shape(assets.emblem(name, game), size), ink), ink=ink)


def inked(size: tuple[int, int], alpha: bytes, ink: Colour) -> Surface:
    pixels = bytearray((*ink[::-1], 0)) * len(alpha)
    pixels[3::4] = alpha
    return pygame.image.frombuffer(pixels, size, "BGRA")


@lru_cache(maxsize=100)
def _shape(picture: Path, size: int) -> tuple[tuple[int, int], bytes]:
    """It serves every ink, in a quarter of a sprite's memory, and so outlasts the sprites."""
    try:
        surface = pygame.image.load_sized_svg(picture, (size, size))
    except pygame.error:  # an installed game's must not stop the box
        surface = pygame.image.load_sized_svg(assets.emblem("star"), (size, size))
    return surface.size, alpha_of(surface)


def art(
    name: str, size: tuple[int, int], tint: tuple[int, int, int, int], game: str = ""
) -> Sprite:
    """It may be a screenful, so it is tinted in place."""
    surface = pygame.image.load_sized_svg(assets.art(name, game), size)
    surface.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    surface.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return Sprite(surface, ink=tint[:3])


def plain_art(name: str, size: tuple[int, int], tint: tuple[int, int, int, int]) -> Sprite:
    """For blitting as it is."""
    return Sprite(_plain(art(name, size, tint).surface), ink=tint[:3])


def panel(
    size: tuple[int, int], fill: Colour | None, edge: Colour | None, line: float, radius: float
) -> Sprite:
    def paint(colour: Colour | None) -> str:
        return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)

    # Only the corners are drawn, since SVG takes its time over every pixel.
    corners = 2 * ceil(radius + line) + 3
    width, height = min(size[0], corners), min(size[1], corners)
    svg = (
        f'<svg width="{width}" height="{height}"><rect x="{line / 2}" y="{line / 2}" '
        f'width="{width - line}" height="{height - line}" rx="{radius}" fill="{paint(fill)}" '
        f'stroke="{paint(edge)}" stroke-width="{line}"/></svg>'
    )
    return Sprite(_stretched(_drawn(svg), size), ink=edge or fill)


def _stretched(small: Surface, size: tuple[int, int]) -> Surface:
    """Its middle row and column are repeated, and the rest is kept as it is."""
    large = Surface(size, pygame.SRCALPHA)
    for x, width, to_x, to_width in _thirds(small.width, large.width):
        for y, height, to_y, to_height in _thirds(small.height, large.height):
            place = large.subsurface(to_x, to_y, to_width, to_height)
            pygame.transform.scale(small.subsurface(x, y, width, height), place.size, place)
    return large


def _thirds(short: int, long: int) -> list[tuple[int, int, int, int]]:
    """The start and length of each part, before and after."""
    if short == long:
        return [(0, short, 0, long)]
    end = short // 2
    return [(0, end, 0, end), (end, 1, end, long - 2 * end), (end + 1, end, long - end, end)]


def arc(side: int, share: float, line: float, ink: Colour) -> Sprite:
    """So much of a circle, clockwise from the top, on a thin track."""
    middle = side / 2
    radius = middle - line / 2 - 1
    angle = 2 * pi * min(share, 0.9999)
    end = f"{middle + radius * sin(angle)} {middle - radius * cos(angle)}"
    stroke = 'fill="none" stroke="#{:02x}{:02x}{:02x}"'.format(*ink)
    svg = (
        f'<svg width="{side}" height="{side}">'
        f'<circle cx="{middle}" cy="{middle}" r="{radius}" {stroke} stroke-width="{line / 7}"/>'
        f'<path d="M{middle} {middle - radius} A{radius} {radius} 0 {int(angle > pi)} 1 {end}" '
        f'{stroke} stroke-width="{line}" stroke-linecap="round"/></svg>'
    )
    return Sprite(_drawn(svg), ink=ink)


def veil(size: tuple[int, int], radius: int) -> Sprite:
    """A dark plate for text, through which an arrow can still be followed."""
    surface = Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(surface, (0, 0, 0, 205), surface.get_rect(), border_radius=radius)
    return Sprite(surface)


def code(rows: tuple[tuple[bool, ...], ...], side: int) -> Sprite:
    """A QR code with its quiet zone. Every module is the same whole number of pixels."""
    modules = len(rows) + 2 * _QUIET_ZONE
    small = Surface((modules, modules), pygame.SRCALPHA)
    small.fill("white")
    for y, row in enumerate(rows, start=_QUIET_ZONE):
        for x, dark in enumerate(row, start=_QUIET_ZONE):
            if dark:
                small.set_at((x, y), "black")
    return Sprite(pygame.transform.scale_by(small, max(1, side // modules)))


def _drawn(svg: str) -> Surface:
    return _plain(pygame.image.load(io.BytesIO(svg.encode()), ".svg"))


def turned(sprite: Sprite, degrees: int) -> Sprite:
    surface = turned_image(sprite.surface, degrees)
    return Sprite(surface, sprite.text, sprite.ink, sprite.size, sprite.fits)


def turned_image(image: Surface, degrees: int) -> Surface:
    """Anticlockwise, by a whole number of quarter turns."""
    if degrees == 0 or 0 in image.size:
        return image
    if abs(degrees) == 180:  # the same, and faster
        return pygame.transform.flip(image, True, True)
    return pygame.transform.rotate(image, degrees)


def _plain(surface: Surface) -> Surface:
    """In the pixel order that blits fastest."""
    return surface.convert(Surface((1, 1), pygame.SRCALPHA))

"""Puts an upright picture on a panel that lies turned, piece by piece.

Turning a whole screenful would take longer than drawing it. So each image is turned once, and kept
for as long as it is on the screen.
"""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface, Vector2

from console.screen.sprites import Sprite, turned_image

Blit = tuple[Surface, Rect]


class Easel:
    """Maps the upright picture of this `size` to a surface that is turned clockwise."""

    def __init__(self, size: tuple[int, int], degrees: int = 0) -> None:
        self.size = size
        self.degrees = degrees
        self.turned_size = size if degrees % 180 == 0 else (size[1], size[0])
        self._turned: dict[Sprite, Surface] = {}

    def point(self, upright: Sequence[float] | Vector2) -> tuple[float, float]:
        x, y = upright
        width, height = self.size
        for _ in range(self.degrees // 90):
            x, y = height - 1 - y, x
            width, height = height, width
        return x, y

    def rect(self, upright: Rect) -> Rect:
        width, height = self.size
        for _ in range(self.degrees // 90):
            upright = Rect(height - upright.bottom, upright.x, upright.height, upright.width)
            width, height = height, width
        return upright

    def turn(self, image: Surface) -> Surface:
        return turned_image(image, -self.degrees)

    def keep_only(self, sprites: Sequence[Sprite]) -> None:
        known = self._turned
        self._turned = {sprite: known[sprite] for sprite in sprites if sprite in known}

    def placed(self, sprite: Sprite, rect: Rect) -> Blit:
        """What to blit for a piece that is at rest."""
        if sprite not in self._turned:
            self._turned[sprite] = self.turn(sprite.surface)
        return self._turned[sprite], self.rect(rect)

    def fleeting(self, image: Surface, rect: Rect) -> Blit:
        """What to blit for an image that is seen in one frame only."""
        return self.turn(image), self.rect(Rect(rect.topleft, image.size))

    def polygon(self, surface: Surface, ink: Sequence[int], corners: Sequence[Vector2]) -> None:
        outline = [self.point(corner) for corner in corners]
        pygame.draw.polygon(surface, ink, outline)
        pygame.draw.aalines(surface, ink, True, outline)

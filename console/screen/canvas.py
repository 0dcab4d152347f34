"""Where a layout puts its sprites and touch targets. Its unit is a pixel of an 800×480 screen."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pygame import FRect, Rect

from console.screen import palette, sprites
from console.screen.fonts import Face
from console.screen.palette import Colour
from console.screen.sprites import Sprite, kept
from console.screen.text import Align, block, figure

TARGET = 48  # the least side of anything that is touched
GAP = 6


class Piece(NamedTuple):
    """A sprite in its place."""

    sprite: Sprite
    rect: Rect
    moves: bool = False  # takes part in the scene's animation
    backdrop: bool = False  # other pieces lie on it
    way_back: tuple[float, float] = (0, 0)  # to where it slides from


class Stroke(NamedTuple):
    """An arrow, in pixels."""

    start: tuple[float, float]
    end: tuple[float, float]
    ink: Colour
    new: bool


Drawn = dict[Hashable, tuple[list[Piece], list[tuple[Rect, str]]]]


class Canvas:
    """The pieces and touch targets of one picture, in the order in which they are drawn."""

    def __init__(self, size: tuple[int, int], *, moonlit: bool = False, scale: float = 0) -> None:
        """A `moonlit` canvas has one ink and no fills."""
        self.scale = scale or min(size[0] / 800, size[1] / 480)
        self.area = FRect(0, 0, size[0] / self.scale, size[1] / self.scale)
        self.moonlit = moonlit
        self.game = ""  # whose emblems it draws
        self.pieces: list[Piece] = []
        self.targets: list[tuple[Rect, str]] = []
        self.strokes: list[Stroke] = []  # they lie under the pieces
        self.earlier: Drawn = {}
        self.drawn: Drawn = {}
        self._turns: list[tuple[Rect, int]] = []

    def reuse(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Copies what the previous canvas drew under this key, since most seats stay the same."""
        key = (key, self.moonlit, self.game)
        if known := self.earlier.get(key):
            self.pieces += known[0]
            self.targets += known[1]
        else:
            pieces = len(self.pieces)
            targets = len(self.targets)
            draw()
            known = self.pieces[pieces:], self.targets[targets:]
        self.drawn[key] = known

    @contextmanager
    def turned(self, area: FRect, degrees: int) -> Iterator[FRect]:
        """Yields the area as it looks to somebody at that side; 90 is the right-hand side."""
        self._turns.append((self._pixels(area), degrees))
        seen = FRect(0, 0, *(area.size if degrees % 180 == 0 else area.size[::-1]))
        seen.center = area.center
        yield seen
        self._turns.pop()

    def text(
        self,
        text: str,
        area: FRect,
        size: float,
        ink: Colour = palette.CREAM,
        face: Face = "bold",
        align: Align = "centre",
        *,
        moves: bool = False,
        veiled: bool = False,
    ) -> None:
        if text:
            box = self._pixels(area)
            sprite = kept(
                block, text, box.size, round(size * self.scale), face, self._ink(ink), align
            )
            rect = sprite.surface.get_rect(center=box.center).clamp(box)
            if align != "centre":
                rect.x = box.x if align == "left" else box.right - rect.width
            if veiled:
                plate = rect.inflate(round(24 * self.scale), round(2 * self.scale))
                self._put(
                    kept(sprites.veil, plate.size, round(14 * self.scale)), plate, moves, True
                )
            self._put(sprite, rect, moves)

    def figure(self, digits: str, area: FRect, ink: Colour = palette.CREAM) -> None:
        """Digits as high as the area."""
        if digits:
            self._centre(kept(figure, digits, self._pixels(area).size, self._ink(ink)), area)

    def arc(self, share: float, area: FRect) -> None:
        """The ring that a held button fills."""
        if share:
            side = min(self._pixels(area).size)
            sprite = kept(sprites.arc, side, share, 8 * self.scale, self._ink(palette.CREAM))
            self._centre(sprite, area, backdrop=True)

    def code(self, rows: tuple[tuple[bool, ...], ...], area: FRect) -> None:
        self._centre(kept(sprites.code, rows, min(self._pixels(area).size)), area)

    def emblem(
        self, name: str, area: FRect, ink: Colour | None = None, *, moves: bool = False
    ) -> None:
        if name:
            box = self._pixels(area)
            ink = ink or palette.SIGNS.get(name, palette.GOLD)
            sprite = kept(sprites.emblem, name, max(1, min(box.size)), self._ink(ink), self.game)
            self._put(sprite, sprite.surface.get_rect(center=box.center), moves)

    def art(
        self, name: str, area: FRect, tint: tuple[int, int, int, int], degrees: int = 0
    ) -> None:
        box = self._pixels(area)
        sprite = kept(sprites.plain_art, name, box.size, (*self._ink(tint[:3]), tint[3]))
        if degrees:
            sprite = kept(sprites.turned, sprite, degrees)
        self._put(sprite, sprite.surface.get_rect(midbottom=box.midbottom), backdrop=True)

    def panel(
        self,
        area: FRect,
        fill: Colour | None,
        edge: Colour | None = None,
        line: float = 1.5,
        radius: float = 10,
        *,
        moves: bool = False,
    ) -> None:
        if self.moonlit:
            fill = None
            edge = edge and self._ink(edge)
        if (fill or edge) and min((box := self._pixels(area)).size) > 0:
            line = line * self.scale if edge else 0
            radius *= self.scale
            self._put(kept(sprites.panel, box.size, fill, edge, line, radius), box, moves, True)

    def target(self, area: FRect, action: str) -> None:
        if action:
            self.targets.append((self._placed(self._pixels(area)), action))

    def action_at(self, point: tuple[float, float]) -> str:
        hits = (action for rect, action in reversed(self.targets) if rect.collidepoint(point))
        return next(hits, "")

    def _ink(self, ink: Colour) -> Colour:
        if self.moonlit and ink not in palette.DIM_SIGNS.values():
            return palette.MOON
        return ink

    def _centre(self, sprite: Sprite, area: FRect, *, backdrop: bool = False) -> None:
        rect = sprite.surface.get_rect(center=self._pixels(area).center)
        self._put(sprite, rect, backdrop=backdrop)

    def _pixels(self, area: FRect) -> Rect:
        scale = self.scale
        x, y, width, height = area
        return Rect(round(x * scale), round(y * scale), round(width * scale), round(height * scale))

    def _placed(self, rect: Rect) -> Rect:
        for about, degrees in reversed(self._turns):
            for _ in range(degrees // 90):
                x = rect.x - about.centerx
                y = rect.y - about.centery
                rect = Rect(about.centerx + y, about.centery - x - rect.w, rect.h, rect.w)
        return rect

    def _put(self, sprite: Sprite, rect: Rect, moves: bool = False, backdrop: bool = False) -> None:
        if self._turns and (degrees := sum(turn for _, turn in self._turns) % 360):
            sprite = kept(sprites.turned, sprite, degrees)
        self.pieces.append(Piece(sprite, self._placed(rect), moves, backdrop))


def cut(area: FRect, side: str, length: float, gap: float = 0) -> FRect:
    """Takes a strip off one side of `area`, which shrinks."""
    strip = area.copy()
    if side in ("top", "bottom"):
        strip.height = length
        area.height -= length + gap
        if side == "top":
            area.y += length + gap
        else:
            strip.y += area.height + gap
    else:
        strip.width = length
        area.width -= length + gap
        if side == "left":
            area.x += length + gap
        else:
            strip.x += area.width + gap
    return strip


def row(area: FRect, count: int, widest: float = 9999, gap: float = GAP) -> list[FRect]:
    """Equal cells side by side, centred."""
    width = min(widest, (area.width - gap * (count - 1)) / max(count, 1))
    left = area.centerx - (width * count + gap * (count - 1)) / 2
    return [FRect(left + n * (width + gap), area.y, width, area.height) for n in range(count)]


def column(area: FRect, count: int, tallest: float = 9999, gap: float = GAP) -> list[FRect]:
    flipped = row(FRect(area.y, area.x, area.height, area.width), count, tallest, gap)
    return [FRect(cell.y, cell.x, cell.height, cell.width) for cell in flipped]


def centred(area: FRect, width: float, height: float) -> FRect:
    return FRect(0, 0, width, height).move_to(center=area.center)

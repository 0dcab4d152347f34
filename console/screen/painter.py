"""Turns a picture into pixels, and remembers what can be touched in it."""

import pygame
from pygame import Rect, Surface

from console.scenes import AnyRing, Card, Dark, Keyboard, Lobby, Menu, Mood, Picture, Poster, Title
from console.screen import ballast, bars, card, grounds, lobby, menu, motion, patches, ring, sprites
from console.screen.canvas import Canvas, Stroke
from console.screen.easel import Blit, Easel
from console.screen.patches import Mark

_DIM = (90, 90, 90)


def lay_out(picture: Picture, size: tuple[int, int], earlier: Canvas | None = None) -> Canvas:
    scene = picture.scene
    canvas = Canvas(size, moonlit=scene.eyes is not None)
    canvas.earlier = earlier.drawn if earlier else {}
    margin = 2.0 if isinstance(scene, AnyRing) else 14.0
    canvas.game = picture.game
    if canvas.moonlit:
        margin = ballast.frame_width(canvas.area.size) + 2
    area = canvas.area.inflate(-2 * margin, -2 * margin)
    match scene:
        case Lobby():
            lobby.lay_out(canvas, area, scene, picture)
        case AnyRing():
            ring.lay_out(canvas, area, scene, picture)
        case Card():
            card.lay_out_card(canvas, area, scene, picture)
        case Poster():
            card.lay_out_poster(canvas, area, scene, picture)
        case Dark():
            card.lay_out_dark(canvas, area, scene, picture)
        case Menu():
            menu.lay_out_menu(canvas, area, scene, picture)
            if scene.bars:
                bars.lay_out(canvas, canvas.area.inflate(-60, -176).move(0, 4), scene.bars)
        case Keyboard():
            menu.lay_out_keyboard(canvas, area, scene, picture)
        case Title():
            menu.lay_out_title(canvas, area, scene, picture)
    return canvas


def animation_of(picture: Picture) -> str:
    """Empty at rest."""
    scene = picture.scene
    return scene.animation if isinstance(scene, AnyRing) and picture.progress < 1 else ""


class Painter:
    """Draws pictures of one size. It keeps the last layout and ground, which seldom change.

    With `degrees`, the picture is turned clockwise on the surface, and `size` is its upright size.
    """

    def __init__(self, size: tuple[int, int], degrees: int = 0) -> None:
        self.size = size
        self.canvas = Canvas(size)
        self._easel = Easel(size, degrees)
        self._laid_out: Picture | None = None
        self._at_rest: list[Blit] = []  # one for each piece
        self._arrow_boxes: list[Rect] = []
        self._marks: list[Mark] = []  # of the last frame
        self._ground = Surface(self._easel.turned_size, depth=32)
        self._mood: tuple[Mood, str] | None = None  # and the game
        self._on_ground: list[Stroke] = []
        sprites.fit_budget(size)

    def paint(self, surface: Surface, picture: Picture) -> None:
        self.forget()
        self.repaint(surface, picture)

    def forget(self) -> None:
        """The surface no longer holds the last frame."""
        self._marks = []

    def repaint(self, surface: Surface, picture: Picture) -> None:
        """Draws only what has changed, on a surface that still holds the last frame."""
        if (still := picture._replace(progress=1.0)) != self._laid_out:
            self._lay_out(still)
        blits = self._blits(picture)
        marks = self._marks_of(picture, blits, tuple(surface.get_rect()))
        for patch in patches.between(self._marks, marks, surface.get_rect()):
            surface.set_clip(patch)
            self._paint_ground(surface, picture)
            self._paint_arrows(surface, picture.progress)
            surface.fblits([blit for blit in blits if patch.colliderect(blit[1])])
            if picture.dimmed:
                surface.fill(_DIM, patch, pygame.BLEND_RGB_MULT)
        surface.set_clip(None)
        self._marks = marks

    def _blits(self, picture: Picture) -> list[Blit]:
        animation = animation_of(picture)
        return [
            self._easel.fleeting(*motion.moved(piece, animation, picture.progress))
            if animation and piece.moves
            else at_rest
            for piece, at_rest in zip(self.canvas.pieces, self._at_rest, strict=True)
        ]

    def _marks_of(self, picture: Picture, blits: list[Blit], whole: tuple[int, ...]) -> list[Mark]:
        """An `object()` equals nothing in another frame, so its box is always drawn."""
        restless = self.canvas.moonlit or animation_of(picture) in motion.FLOURISHES
        ground = (
            object() if restless else (grounds.mood_of(picture.scene), picture.game, picture.dimmed)
        )
        marks: list[Mark] = [(ground, whole)]
        for stroke, box in zip(self.canvas.strokes, self._arrow_boxes, strict=True):
            marks.append((object() if stroke.new else stroke, tuple(box)))
        return marks + [(image, tuple(rect)) for image, rect in blits]

    def _paint_ground(self, surface: Surface, picture: Picture) -> None:
        canvas = self.canvas
        if canvas.moonlit:
            ballast.paint_ground(surface, canvas.pieces, self._easel)
            return
        old = [stroke for stroke in canvas.strokes if not stroke.new]
        surface.blit(self._ground_for(grounds.mood_of(picture.scene), old))
        motion.flourish(surface, self._easel, animation_of(picture), picture.progress, canvas.scale)

    def _paint_arrows(self, surface: Surface, progress: float) -> None:
        """Those that are not part of the ground."""
        canvas = self.canvas
        for stroke, box in zip(canvas.strokes, self._arrow_boxes, strict=True):
            if (stroke.new or canvas.moonlit) and box.colliderect(surface.get_clip()):
                motion.arrow(surface, self._easel, stroke, progress, canvas.scale)

    def _lay_out(self, still: Picture) -> None:
        self.canvas = lay_out(still, self.size, self.canvas)
        self._laid_out = still
        pieces = self.canvas.pieces
        self._easel.keep_only([piece.sprite for piece in pieces])
        self._at_rest = [self._easel.placed(piece.sprite, piece.rect) for piece in pieces]
        self._arrow_boxes = [
            self._easel.rect(motion.arrow_box(stroke, self.size, self.canvas.scale))
            for stroke in self.canvas.strokes
        ]

    def _ground_for(self, mood: Mood, strokes: list[Stroke]) -> Surface:
        """Arrows that no longer move become part of it, so that each is drawn once."""
        game = self.canvas.game
        if (mood, game) != self._mood or strokes[: len(self._on_ground)] != self._on_ground:
            grounds.paint(self._ground, self._easel, mood, game)
            self._mood = mood, game
            self._on_ground = []
        for stroke in strokes[len(self._on_ground) :]:
            motion.arrow(self._ground, self._easel, stroke, 1.0, self.canvas.scale)
        self._on_ground = strokes
        return self._ground

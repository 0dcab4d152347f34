"""The screens without a ring: a card for one seat or for all, and the dark between them."""

from dataclasses import replace

from pygame import FRect

from console.scenes import Card, Dark, Picture, Poster, Scene
from console.screen import controls, palette
from console.screen.canvas import TARGET, Canvas, centred, cut, row
from console.screen.seats import EDGES, ROW
from console.screen.text import INSTRUCTION, TO_ACT_ON, lines_needed

_FOOT = 64


def lay_out_dark(canvas: Canvas, area: FRect, dark: Dark, picture: Picture) -> None:
    # The pause button is where the ring has it, so that it does not jump as the two alternate.
    _tools(canvas, cut(area, "bottom", ROW).inflate(TARGET - ROW, 0), dark)
    area = area.inflate(-16, -16)
    far = cut(area, "top", 130)
    if picture.flat:
        with canvas.turned(far.inflate(-60, -20), 180) as seen:
            canvas.text(picture.subtitle, seen, 30, face="plain")
    near = cut(area, "bottom", 130).inflate(-60, -20)
    canvas.text("\n".join(filter(None, [picture.subtitle, dark.hint])), near, 30, face="plain")
    canvas.emblem("eye_closed", centred(area, 100, 100))


def lay_out_poster(canvas: Canvas, area: FRect, poster: Poster, picture: Picture) -> None:
    """A flat card has no place for a subtitle, so that joins the text."""
    said = f"\n{picture.subtitle}" if picture.flat and picture.subtitle else ""
    lay_out_card(canvas, area, replace(Card(**vars(poster)), text=poster.text + said), picture)


def lay_out_card(canvas: Canvas, area: FRect, card: Card, picture: Picture) -> None:
    canvas.target(area, card.action)
    if picture.flat:
        _for_every_side(canvas, area.inflate(-4, -4), card, picture)
        return
    area = area.inflate(-16, -16)
    for degrees, corner in ((0, "topleft"), (270, "topright")):
        place = FRect(0, 0, 44, 44).move_to(**{corner: getattr(area, corner)})
        canvas.art("corner", place, (*palette.GOLD, 255), degrees)
    _foot(canvas, cut(area, "bottom", _FOOT, 4), card, picture, picture.subtitle)
    area.inflate_ip(-16, -8)
    if card.hand:
        canvas.text(card.title, cut(area, "top", 54, 4).inflate(-50, 0), TO_ACT_ON, face="plain")
        canvas.text(card.text, cut(area, "bottom", 34), INSTRUCTION, face="plain")
        canvas.arc(picture.fill, centred(cut(area, "bottom", 60), 56, 56))
        _hand(canvas, area, card)
    else:
        _face(canvas, area, card, picture.fill)


def _foot(canvas: Canvas, area: FRect, card: Card, picture: Picture, said: str = "") -> None:
    """The tools, then the buttons or what is said, then the clock."""
    _tools(canvas, area, card)
    canvas.figure(picture.clock, centred(cut(area, "right", 72, 8), 72, 40))
    for button, place in zip(card.buttons, row(area, len(card.buttons), 260), strict=True):
        controls.pill(canvas, button, centred(place, place.width, 54))
    if not card.buttons:
        canvas.text(picture.warning or said, area, INSTRUCTION, face="plain")


def _face(canvas: Canvas, area: FRect, card: Card, fill: float) -> None:
    """The text's second paragraph is the team, which must be read at a glance."""
    text, _, team = card.text.partition("\n")
    if team:
        lines = min(2, lines_needed(team, area.width, TO_ACT_ON))
        canvas.text(team, cut(area, "bottom", lines * 55, 4), TO_ACT_ON, face="plain")
    side = 116 if team else 140
    area = centred(area, area.width - 60, min(area.height, 230))
    picture = cut(area, "left", side + 10, 8)
    canvas.arc(fill, centred(picture, side + 10, side + 10))
    canvas.emblem(card.emblem, centred(picture, side, side).scale_by(0.7 if fill else 1))
    title = cut(area, "top", 106, 4)
    canvas.text(card.title, title, 54 if team else 69, palette.GOLD, "title")
    canvas.text(text, area, INSTRUCTION if team else 30, face="plain")


def _for_every_side(canvas: Canvas, area: FRect, card: Card, picture: Picture) -> None:
    """The words stand once at each edge, so that a glimpse does not show where the reader sits."""
    depth = 120 if card.buttons else 184
    if card.hand:
        depth = 96
    for side, degrees in EDGES.items():
        with canvas.turned(cut(area, side, depth, 6), degrees) as seen:
            _words(canvas, seen, card)
    if card.hand or card.buttons:
        _foot(canvas, cut(area, "bottom", 56, 4), card, picture)
        canvas.arc(picture.fill, centred(cut(area.copy(), "right", 60), 56, 56))
        canvas.emblem(card.emblem, area)
        _hand(canvas, area.inflate(-128, 0), card)
    else:
        canvas.arc(picture.fill, centred(area, area.height, area.height))
        canvas.emblem(
            "" if picture.warning else card.emblem, area.scale_by(0.7 if picture.fill else 1)
        )
        _foot(canvas, area, card, picture)


def _words(canvas: Canvas, area: FRect, card: Card) -> None:
    text, _, team = card.text.partition("\n")
    title = cut(area, "top", 55 if team else max(55, area.height * 0.4))
    canvas.text(card.title, title, 54, palette.GOLD, "plain" if card.hand else "title")
    if team:
        share = 0.6 if lines_needed(team, area.width, INSTRUCTION) > 2 else 0.5
        canvas.text(team, cut(area, "bottom", area.height * share), TO_ACT_ON, face="plain")
    canvas.text(text, area, INSTRUCTION, face="plain")


def _hand(canvas: Canvas, area: FRect, card: Card) -> None:
    for held, place in zip(card.hand, row(area, len(card.hand), 116, 12), strict=True):
        place = centred(place, place.width, min(place.height, place.width * 1.4))
        ink = palette.DIM_SIGNS[held.emblem]
        canvas.target(place, held.action)
        canvas.panel(place, None, ink, 4 if held.lit else 2, 14)
        canvas.emblem(held.emblem, centred(place, 52, 52), ink)
        if any(other.lit for other in card.hand):
            canvas.emblem(held.value, cut(place.inflate(-12, -12), "top", 26))


def _tools(canvas: Canvas, area: FRect, scene: Scene) -> None:
    for tool in scene.tools:
        if tool.label:
            controls.pill(canvas, tool, cut(area, "right", 290, 8))
        else:
            controls.tool(canvas, tool, centred(cut(area, "left", TARGET, 8), TARGET, TARGET))

"""The screens without a ring: a card for one seat or for all, and the dark between them."""

from pygame import FRect

from console.scenes import Card, Dark, Picture, Scene
from console.screen import controls, palette
from console.screen.canvas import TARGET, Canvas, centred, cut, row
from console.screen.seats import ROW, sides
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


def lay_out_card(canvas: Canvas, area: FRect, card: Card, picture: Picture) -> None:
    canvas.target(area, card.action)
    if card.eyes is None and picture.flat and not (card.hand or card.buttons):
        _for_both_sides(canvas, area, card, picture)
        return
    degrees = sides(card.seats)[card.facing - 1] if picture.flat else 0
    with canvas.turned(area.inflate(-16, -16), degrees) as seen:
        for degrees, corner in ((0, "topleft"), (270, "topright")):
            place = FRect(0, 0, 44, 44).move_to(**{corner: getattr(seen, corner)})
            canvas.art("corner", place, (*palette.GOLD, 255), degrees)
        _foot(canvas, seen, card, picture)
        seen.inflate_ip(-16, -8)
        if card.hand:
            _hand(canvas, seen, card, picture.fill)
        else:
            _face(canvas, seen, card, picture.fill)


def _foot(canvas: Canvas, area: FRect, card: Card, picture: Picture) -> None:
    """The tools, then the buttons or the subtitle, then the clock."""
    foot = cut(area, "bottom", _FOOT, 4)
    _tools(canvas, foot, card)
    canvas.figure(picture.clock, centred(cut(foot, "right", 84, 8), 84, 46))
    for button, place in zip(card.buttons, row(foot, len(card.buttons), 260), strict=True):
        controls.pill(canvas, button, place.inflate(0, -8))
    if card.buttons:
        return
    if area.width < area.height:
        foot = cut(area, "bottom", 2 * 32, 4)
    canvas.text(picture.warning or picture.subtitle, foot, INSTRUCTION, face="plain")


def _face(canvas: Canvas, area: FRect, card: Card, fill: float) -> None:
    """The text's second paragraph is the team, which must be read at a glance."""
    text, _, team = card.text.partition("\n")
    wide = area.width > area.height
    if team:
        lines = min(2 if wide else 4, lines_needed(team, area.width, TO_ACT_ON))
        canvas.text(team, cut(area, "bottom", lines * 55, 4), TO_ACT_ON, face="plain")
    side = 116 if team else 170
    if wide:
        area = centred(area, area.width - 60, min(area.height, 230))
        picture = cut(area, "left", side + 10, 8)
    else:
        area = centred(area, area.width, min(area.height, side + 260))
        picture = cut(area, "top", side + 10, 4)
    canvas.arc(fill, centred(picture, side + 10, side + 10))
    canvas.emblem(card.emblem, centred(picture, side, side).scale_by(0.7 if fill else 1))
    title = cut(area, "top", 106, 4)
    canvas.text(card.title, title, 54 if team else 69, palette.GOLD, "title")
    canvas.text(text, area, INSTRUCTION if team else 30, face="plain")


def _for_both_sides(canvas: Canvas, area: FRect, card: Card, picture: Picture) -> None:
    """Like a court card: one half for each long side of the table."""
    canvas.panel(centred(area, area.width - 140, 2), palette.GOLD, radius=0)
    _tools(canvas, centred(area, area.width, TARGET), card)
    for side, degrees in (("top", 180), ("bottom", 0)):
        with canvas.turned(cut(area.copy(), side, area.height / 2 - 26), degrees) as seen:
            canvas.emblem(card.emblem, cut(seen, "left", 170, 8))
            canvas.figure(picture.clock, centred(cut(seen, "right", 100, 8), 100, 56))
            canvas.text(card.title, cut(seen, "top", 90), 69, palette.GOLD, "title")
            canvas.text(card.text, seen, 30, face="plain")


def _hand(canvas: Canvas, area: FRect, card: Card, fill: float) -> None:
    wide = area.width > area.height
    area = centred(area, area.width, min(area.height, 460))
    title = cut(area, "top", 54 if wide else 160, 4)
    canvas.text(card.title, title.inflate(-50 if wide else 0, 0), TO_ACT_ON, face="plain")
    canvas.text(card.text, cut(area, "bottom", 34 if wide else 66), INSTRUCTION, face="plain")
    canvas.arc(fill, centred(cut(area, "bottom", 60), 56, 56))
    for held, place in zip(card.hand, row(area, len(card.hand), 116, 12), strict=True):
        place = centred(place, place.width, min(place.height, place.width * 1.4))
        ink = palette.DIM_SIGNS[held.emblem]
        canvas.target(place, held.action)
        canvas.panel(place, None, ink, 4 if held.lit else 2, 14)
        canvas.emblem(held.emblem, centred(place, 72, 72), ink)
        if any(other.lit for other in card.hand):
            canvas.emblem(held.value, cut(place.inflate(-16, -16), "top", 28))


def _tools(canvas: Canvas, area: FRect, scene: Scene) -> None:
    for tool in scene.tools:
        if tool.label:
            controls.pill(canvas, tool, cut(area, "right", 290, 8))
        else:
            controls.tool(canvas, tool, centred(cut(area, "left", TARGET, 8), TARGET, TARGET))

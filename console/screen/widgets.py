"""Buttons and playing cards, which all layouts share."""

from pygame import FRect

from console.scenes import Button
from console.screen import fonts, palette
from console.screen.canvas import TARGET, Canvas, centred, cut
from console.screen.fonts import Face
from console.screen.palette import Colour
from console.words.signs import INK_OF

# Whatever can be tapped is a raised key of green felt or of gold. No seat is green or raised.
FELT = (22, 60, 48)
FELT_EDGE = (66, 128, 104)
_FELT_LIP = (8, 28, 22)
_GOLD_LIP = (150, 108, 44)
_LIP = 4
_NOTE = 20  # the size of the line under a label


def key(canvas: Canvas, area: FRect, *, lit: bool = False, radius: float = 12) -> FRect:
    """Draws a raised key, and returns its face."""
    if canvas.moonlit:
        canvas.panel(area, None, palette.MOON, radius=radius)
        return area.copy()
    face = FRect(area.x, area.y, area.width, area.height - _LIP)
    if lit:
        canvas.panel(area, _GOLD_LIP, radius=radius)
        canvas.panel(face, palette.GOLD, radius=radius)
    else:
        canvas.panel(area, _FELT_LIP, radius=radius)
        canvas.panel(face, FELT, FELT_EDGE, radius=radius)
    return face


def button(
    canvas: Canvas, button: Button, area: FRect, size: float = 22, *, listed: bool = False
) -> None:
    """A `listed` button has its label at the left, in line with those above and below."""
    face = _ground(canvas, button, area, listed)
    if not button.label:
        canvas.emblem(button.emblem, centred(face, 28, 28), _emblem_ink(button))
        return
    inside = face.inflate(-24 if listed else -20, -4)
    if button.emblem and not listed and not button.value:  # the two stay together in the middle
        width = _width(button.label, "bold", size) + 40
        inside = centred(inside, min(inside.width, max(width, 112)), inside.height)
    if button.emblem and inside.width > 110:
        side = min(inside.height * 0.8, 64 if listed else 24)
        place = cut(inside, "left", side, 12 if listed else 6)
        canvas.emblem(button.emblem, place, _emblem_ink(button))
    if button.steps is not None:
        inside.width += 8
        place = cut(inside, "right", 196 if _is_a_word(button, area) else 156, 4)
        _stepper(canvas, button, place)
        if button.explains:
            canvas.target(cut(area.copy(), "left", place.left - area.left), button.action)
    elif button.on is not None:
        _switch(canvas, button.on, cut(inside, "right", 72, 10))
    elif _is_a_choice(button):
        _choice(canvas, button, inside, size)
    elif button.value:
        _value(canvas, button, inside, size)
    _words(canvas, button, inside, size, listed)


def tile(canvas: Canvas, button: Button, area: FRect) -> None:
    """An upright button: the emblem above the label, with the value beside the emblem."""
    inside = _ground(canvas, button, area, listed=True).inflate(-8, -10)
    canvas.text(button.label, cut(inside, "bottom", 33), 27, _ink(button))
    picture = centred(inside, inside.width, min(inside.height, 84))
    if button.value:
        picture = centred(picture, min(picture.width, picture.height + 44), picture.height)
        canvas.text(button.value, cut(picture, "left", 42, 2), 34, _ink(button))
    canvas.emblem(button.emblem, picture, _emblem_ink(button))


def _width(text: str, face: Face, size: float) -> float:
    return fonts.width(text, fonts.main_file(face), "") * size


def _is_a_word(stepper: Button, area: FRect) -> bool:
    """Whether the value may be one, as in a wide row of settings, and not just a count."""
    return area.width > 500 and not stepper.emblem


def _is_a_choice(button: Button) -> bool:
    """A setting whose value changes at a tap."""
    return bool(button.action and button.value and not button.emblem)


def _has_a_control(button: Button) -> bool:
    return button.steps is not None or button.on is not None or _is_a_choice(button)


def _is_filled(button: Button) -> bool:
    return button.lit and bool(button.action) and not _has_a_control(button)


def _ink(button: Button) -> Colour:
    if _is_filled(button):
        return palette.DARK
    return palette.GOLD if button.lit else palette.CREAM


def _emblem_ink(button: Button) -> Colour | None:
    return palette.DARK if _is_filled(button) else INK_OF.get(button.emblem)


def _ground(canvas: Canvas, button: Button, area: FRect, listed: bool) -> FRect:
    """A row that holds a control or a value lies flat, so that the control stands out."""
    if button.steps is None:
        canvas.target(area, button.action)
    if _has_a_control(button) or (listed and button.value and not button.action):
        canvas.panel(area, palette.PANEL, palette.GOLD if button.lit else None, 3)
    elif button.action:
        return key(canvas, area, lit=button.lit)
    return area


def _words(canvas: Canvas, button: Button, area: FRect, size: float, listed: bool) -> None:
    if button.note:
        lines = 1 if _width(button.note, "plain", _NOTE) < area.width - 4 else 2
        area = centred(area, area.width, min(area.height, 34 + 25 * lines))
        label = cut(area, "top", min(33, area.height * 0.57))
        ink = palette.DARK if _is_filled(button) else palette.CREAM
        canvas.text(button.note, area, _NOTE, ink, "plain", "left" if listed else "centre")
        area = label
    face: Face = "bold" if button.action or button.lit or button.value else "plain"
    canvas.text(button.label, area, size, _ink(button), face, "left" if listed else "centre")


def _value(canvas: Canvas, button: Button, inside: FRect, size: float) -> None:
    ink = palette.DARK if _is_filled(button) else palette.GOLD
    share = 0.27 if button.note else 0.42
    canvas.text(
        button.value, cut(inside, "right", inside.width * share, 6), size, ink, align="right"
    )


def _choice(canvas: Canvas, button: Button, inside: FRect, size: float) -> None:
    inside.width += 6
    place = cut(inside, "right", min(192, inside.width * 0.48), 8)
    face = key(canvas, centred(place, place.width, min(place.height, TARGET + 2)))
    canvas.text(button.value, face.inflate(-12, -2), min(size, 24), palette.GOLD)


def _switch(canvas: Canvas, on: bool, area: FRect) -> None:
    """The knob's side and its tick say the same as the colour."""
    track = centred(area, 72, 38)
    knob = centred(cut(track.copy(), "right" if on else "left", 38), 30, 30)
    if on:
        canvas.panel(track, FELT_EDGE, radius=19)
        canvas.panel(knob, palette.CREAM, radius=15)
        canvas.emblem("check", centred(knob, 18, 18), FELT)
    else:
        canvas.panel(track, palette.SHADE, palette.EDGE, radius=19)
        canvas.panel(knob, palette.EDGE, radius=15)


def _stepper(canvas: Canvas, stepper: Button, area: FRect) -> None:
    area = centred(area, area.width, TARGET + 4)
    for step, side, emblem in (("-", "left", "minus"), ("+", "right", "plus")):
        place = cut(area, side, TARGET + 4)
        if step in (stepper.steps or ""):
            face = key(canvas, place.inflate(-4, -6))
            canvas.emblem(emblem, centred(face, 20, 20))
            canvas.target(place, f"{stepper.action}:{step}")
        else:
            canvas.emblem(emblem, centred(place, 20, 20), palette.EDGE)
            canvas.target(place, f"{stepper.action}:why{step}" if stepper.explains else "")
    canvas.text(stepper.value, area, 30, palette.GOLD)


def playing_card(
    canvas: Canvas, colour: str, area: FRect, *, line: float = 2, moves: bool = False
) -> None:
    fill = palette.BLUE_CARD if colour == "blue" else palette.RED_CARD
    canvas.panel(area, fill, palette.GOLD, line, area.width / 9, moves=moves)
    canvas.emblem(
        colour, centred(area, area.width * 0.72, area.width * 0.72), palette.CREAM, moves=moves
    )

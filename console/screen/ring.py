"""The table seen from above: seats round the edge, and the moment's news in the middle.

The middle is a band between two headlines, of which the far one is upside down, over a caption.
The band has the emblem, with the first buttons to its right and the score to its left.
"""

from functools import partial

from pygame import FRect, Vector2

from console.scenes import AnyRing, Board, Button, FaceUp, Picture, Replay, SecretRing
from console.screen import board, controls, palette, score, seats
from console.screen.canvas import TARGET, Canvas, Stroke, centred, column, cut, row
from console.screen.palette import Colour
from console.screen.text import INSTRUCTION, TO_ACT_ON, lines_needed
from engine.protocol import Place

_CORNERS = ("bottomleft", "bottomright", "topright", "topleft")
_WING = 184
_LINE = 31.5  # of the caption
_SMALL_PRINT = 20  # the least size of a subtitle
_BUTTON = 56
_SEAT_CARD = (52, 60)
_MIDDLE_CARD = (64, 76)
_ARROWS = {"gold": palette.GOLD, "blue": palette.BLUE, "red": palette.RED}
_EMBLEM_INKS = {"night": palette.CREAM, "death": palette.BONE, "saved": palette.CREAM}


def lay_out(canvas: Canvas, area: FRect, ring: AnyRing, picture: Picture) -> None:
    turns = seats.sides(len(ring.chips))
    places = seats.places(area, len(ring.chips))
    both_sides = picture.flat and ring.mirrored
    for chip, place, turn in zip(ring.chips, places, turns, strict=True):
        seats.seat(canvas, chip, place, turn, upside_down=both_sides and turn == 180)
    for tool, corner in zip(ring.tools, corners(area), strict=False):
        controls.tool(canvas, tool, corner)
    for arrow in ring.arrows:
        start, end = (
            seats.anchor(places[seat - 1], turns[seat - 1]) for seat in (arrow.source, arrow.target)
        )
        pixels = [(x * canvas.scale, y * canvas.scale) for x, y in (start, end)]
        canvas.strokes.append(Stroke(pixels[0], pixels[1], _ARROWS[arrow.colour], arrow.new))

    middle = middle_of(area)
    if isinstance(ring, Replay) and ring.face_up:
        _among_the_cards(canvas, middle, ring, picture, places)
        return
    across = picture.flat and ring.facing is not None and turns[ring.facing - 1] == 180
    with canvas.turned(middle, 180 if across else 0) as seen:
        if ring.board:
            _round_the_board(canvas, seen, ring, ring.board, picture, (both_sides, across))
        elif ring.arrows or _true_hand(ring):
            _between_arrows(canvas, seen, ring, picture, both_sides)
        else:
            _middle(canvas, seen, ring, picture, both_sides)


def corners(area: FRect) -> list[FRect]:
    """The places of the tools."""
    square = FRect(0, 0, seats.ROW, seats.ROW)
    squares = [square.move_to(**{corner: getattr(area, corner)}) for corner in _CORNERS]
    return [centred(place, TARGET, TARGET) for place in squares]


def middle_of(area: FRect) -> FRect:
    return area.inflate(-2 * seats.SIDE - 14, -2 * seats.ROW - 10)


def _middle(canvas: Canvas, area: FRect, ring: AnyRing, picture: Picture, both_sides: bool) -> None:
    """A scene that asks for something has one layout, so that its buttons never move."""
    asks = bool(ring.hint or ring.buttons)
    _caption(canvas, cut(area, "bottom", _LINE * (3 if asks else 2)), picture.subtitle, ring.hint)
    every_side = both_sides and canvas.moonlit
    for end in ("left", "right") if every_side else ():
        with canvas.turned(cut(area, end, 38, 2), seats.EDGES[end]) as seen:
            canvas.text(ring.headline, seen, 30, palette.GOLD, "title")
    notice = _notice_of(ring, picture)
    if both_sides:
        tall = min(76, (area.height - 122) / 2)
        far = cut(area, "top", tall)
        if notice:
            far = _beside_the_far_clock(canvas, far, picture.clock)
            with canvas.turned(far, 180 if every_side else 0) as seen:
                _notice(canvas, seen, notice)
        else:
            with canvas.turned(far, 180) as seen:
                _headline(canvas, seen, ring.headline, picture.clock)
    else:
        tall = 64 if ring.code or canvas.moonlit else 104
    _headline(canvas, cut(area, "bottom", tall), ring.headline, picture.clock)

    wing = _WING - 14 if ring.code or every_side else _WING
    wings = area.copy()
    if not both_sides:
        crowded = len(ring.buttons) > 4  # the buttons need the band's whole height
        if not crowded:
            cut(wings, "top", 40)
        if notice:
            top = cut(area, "top", 70 if crowded else 40)
            _notice(canvas, top.inflate(-2 * wing - 8, 0) if crowded else top, notice)
    left = cut(wings, "left", wing)
    right = cut(wings, "right", wing)
    centre = area.inflate(-2 * wing - 8, -6)
    if ring.places:  # they are tapped, so they need the left wing too
        centre = FRect(left.x, centre.y, centre.right - left.x - 6, centre.height)
    _centrepiece(canvas, centre, ring, picture.fill)
    if notice and every_side and not ring.places:  # the far one is upside down
        _notice(canvas, left, notice)
    if ring.tracks and not (canvas.moonlit or ring.places) and len(ring.buttons) <= 2:
        score.lay_out(canvas, left, ring.tracks, both_sides=both_sides)
    each = max(2, (len(ring.buttons) + 1) // 2)
    slots = [*column(right, each, _BUTTON, 6), *column(left, each, _BUTTON, 6)]
    for button, slot in zip(ring.buttons, slots, strict=False):
        controls.pill(canvas, button, slot)


def _round_the_board(
    canvas: Canvas,
    area: FRect,
    ring: AnyRing,
    evidence: Board,
    picture: Picture,
    view: tuple[bool, bool],
) -> None:
    """The evidence has the room. The clock and the buttons share a row beneath it."""
    both_sides, _ = view
    said = picture.subtitle if picture.subtitle not in ring.hint else ""
    is_long = lines_needed(ring.hint, area.width, INSTRUCTION) > 2
    caption = cut(area, "bottom", (3 if is_long else 2) * _LINE, 2)
    canvas.text(
        said or ring.hint, caption, INSTRUCTION, palette.CREAM if said else palette.GOLD, "plain"
    )
    foot = cut(area, "bottom", TARGET, 5)
    for button in ring.buttons:
        controls.pill(canvas, button, cut(foot, "right", _WING, 6))
    if picture.clock:
        canvas.figure(picture.clock, foot.inflate(-8, -4))
    if notice := _notice_of(ring, picture):
        _notice(canvas, cut(area, "top", 40) if picture.clock else foot, notice)

    has_cast = not ring.tracks or bool(picture.clock and not notice)
    has_headline = evidence.has_headline and not (notice and evidence.plays)  # cards need the room
    if has_headline or has_cast:
        head = cut(area, "top", 36 if ring.tracks and not has_headline else 56, 3)
        if has_headline:
            canvas.text(ring.headline, head, 45, palette.GOLD, "title")
        else:
            head = _beside_the_far_clock(canvas, head, picture.clock if both_sides else "", 96)
            canvas.reuse(
                (evidence.cast, *head, view), partial(board.cast, canvas, head, evidence.cast)
            )
    names = tuple((chip.name, chip.sign) for chip in ring.chips)
    key = (evidence, ring.tracks, ring.emblem, names, *area, view)
    canvas.reuse(key, partial(board.lay_out, canvas, area, ring, evidence))


def _notice_of(ring: AnyRing, picture: Picture) -> str:
    return picture.warning or (ring.reminder if isinstance(ring, SecretRing) else "")


def _headline(canvas: Canvas, area: FRect, headline: str, clock: str) -> None:
    """By day the clock is the largest thing. At night the marked name is."""
    if not clock:
        canvas.text(headline, area, 54 if canvas.moonlit else 78, palette.GOLD, "title")
    elif canvas.moonlit:
        width, gap = 70, 20
        canvas.figure(clock, centred(cut(area, "right", width, gap), width, 36))
        if lines_needed(headline, area.width - width - gap, TO_ACT_ON, "title") == 1:
            cut(area, "left", width, gap)  # which centres it
        canvas.text(headline, area, 54, palette.GOLD, "title")
    else:
        canvas.figure(clock, cut(area, "right", min(area.height * 2.9, 250), 8).inflate(0, -8))
        canvas.text(headline, area, 45, palette.GOLD, "title")


def _beside_the_far_clock(canvas: Canvas, area: FRect, clock: str, width: float = 130) -> FRect:
    if clock:
        with canvas.turned(cut(area, "left", width, 4), 180) as seen:
            canvas.figure(clock, centred(seen, seen.width, 36))
    return area


def _notice(canvas: Canvas, area: FRect, text: str) -> None:
    """A latecomer's greeting, a warning, or a lone player's own role."""
    canvas.panel(area.inflate(0, -4), palette.SEAT, radius=8)
    canvas.text(text, area.inflate(-8, -4), INSTRUCTION, palette.CREAM, "plain")


def _caption(canvas: Canvas, area: FRect, said: str, hint: str) -> None:
    """The instruction keeps its size, and the subtitle has the lines that are left."""
    if said in hint:  # it would stand twice
        said = ""
    left = round(area.height / _LINE) - min(2, lines_needed(hint, area.width, INSTRUCTION))
    if hint and not canvas.moonlit and lines_needed(said, area.width, _SMALL_PRINT) > left:
        hint = ""  # it is back as soon as the line has been said
    if said and hint:
        wanted = sum(lines_needed(text, area.width, INSTRUCTION) for text in (said, hint))
        area = centred(area, area.width, min(area.height, wanted * _LINE))
        lines = min(2, lines_needed(hint, area.width, INSTRUCTION))
        canvas.text(hint, cut(area, "bottom", lines * _LINE), INSTRUCTION, palette.GOLD, "plain")
    ink = palette.CREAM if said else palette.GOLD
    canvas.text(said or hint, area, INSTRUCTION, ink, "plain")


def _centrepiece(canvas: Canvas, area: FRect, ring: AnyRing, fill: float) -> None:
    if ring.code:
        canvas.code(ring.code, area.inflate(0, 6))
        return
    if ring.places:
        _places(canvas, area, ring, fill)
        return
    side = min(*area.size, 120) if canvas.moonlit else min(area.size)
    square = centred(area, side, side)
    canvas.arc(fill, square)
    moves = bool(ring.animation)
    if ring.emblem in (*palette.SIGNS, controls.FACE_DOWN):
        controls.playing_card(canvas, ring.emblem, area, moves=moves)
        return
    if fill or canvas.moonlit:
        square.scale_by_ip(0.7)
    canvas.emblem(ring.emblem, square, _emblem_ink(ring), moves=moves)


def _places(canvas: Canvas, area: FRect, ring: AnyRing, fill: float) -> None:
    """Outlines only, so that a marked card gives no more light than the others."""
    for card, place in zip(ring.places, row(area, len(ring.places), 72, 6), strict=True):
        place = centred(place, place.width, min(place.height, place.width * 1.4))
        canvas.target(place, card.action)
        canvas.panel(
            place, None, palette.GOLD if card.lit else palette.FADED, 4 if card.lit else 2, 8
        )
        sign = centred(place, place.width - 12, place.width - 12)
        canvas.arc(fill if card.lit else 0, sign)
        if card.on:
            canvas.emblem("check", sign.scale_by(0.7))
        else:
            canvas.text(card.label, sign, 42, palette.CREAM, "title")


def _emblem_ink(ring: AnyRing) -> Colour | None:
    return _EMBLEM_INKS.get("night" if ring.night else ring.mood)


def _true_hand(ring: AnyRing) -> tuple[Button, ...]:
    return ring.hand if isinstance(ring, Replay) else ()


def _between_arrows(
    canvas: Canvas, area: FRect, ring: AnyRing, picture: Picture, both_sides: bool
) -> None:
    """The words keep to the centre, so that both ends of every arrow show. It has no buttons."""
    said = picture.subtitle or ring.hint
    parts = [("headline", 58.0), ("caption", 3 * _LINE)]
    if hand := _true_hand(ring):
        parts.insert(1, ("hand", 104))
    elif both_sides:
        parts.insert(0, ("far", 58))
    stack = centred(area, area.width - 110, sum(height + 4 for _, height in parts))
    part = {name: cut(stack, "top", height, 4) for name, height in parts}
    if "far" in part:
        with canvas.turned(part["far"], 180) as seen:
            canvas.text(ring.headline, seen, 48, palette.GOLD, "title", veiled=True)
    canvas.text(ring.headline, part["headline"], 48, palette.GOLD, "title", veiled=True)
    if hand:
        for card, place in zip(hand, row(part["hand"], len(hand), 76, 8), strict=True):
            controls.playing_card(canvas, card.emblem, place.scale_by(1 if card.lit else 0.72))
    lines = min(3, lines_needed(said, stack.width, INSTRUCTION))
    caption = cut(part["caption"], "top", lines * _LINE)
    canvas.text(said, caption, INSTRUCTION, face="plain", veiled=True)


def _among_the_cards(
    canvas: Canvas, middle: FRect, ring: Replay, picture: Picture, plates: list[FRect]
) -> None:
    """Each seat's card lies before its name, and those off the table lie over the words."""
    spots: dict[Place, FRect] = {
        seat: centred(plate, *_SEAT_CARD).clamp(middle) for seat, plate in enumerate(plates, 1)
    }
    inside = middle.inflate(-2 * _SEAT_CARD[0] - 16, -2 * _SEAT_CARD[1] - 10)
    canvas.text(ring.headline, cut(inside, "top", 42, 4), 36, palette.GOLD, "title")
    off_table = [card.place for card in ring.face_up if isinstance(card.place, str)]
    cells = row(cut(inside, "top", _MIDDLE_CARD[1], 6), len(off_table), _MIDDLE_CARD[0] + 34, 12)
    for place, cell in zip(off_table, cells, strict=True):
        canvas.text(place.upper(), cut(cell, "left", 30, 4), 30, palette.CREAM, "title")
        spots[place] = cell
    canvas.text(picture.subtitle, inside, INSTRUCTION, face="plain")
    for card in sorted(ring.face_up, key=lambda card: card.lit):
        _face_up(canvas, card, spots[card.place], spots[card.comes_from or card.place])


def _face_up(canvas: Canvas, card: FaceUp, spot: FRect, start: FRect) -> None:
    first = len(canvas.pieces)
    canvas.panel(spot, palette.GOLD if card.lit else palette.SEAT, palette.GOLD, 2, 6)
    canvas.emblem(card.emblem, spot.inflate(-8, -8), palette.DARK if card.lit else palette.CREAM)
    if start != spot:
        x, y = (Vector2(start.center) - spot.center) * canvas.scale
        drawn = canvas.pieces[first:]
        canvas.pieces[first:] = [piece._replace(moves=True, way_back=(x, y)) for piece in drawn]
